// Writes presses as a PNG with a palette: white for none, black for the most, grey for holes and gaps.

import { sizeOf } from "../../formats/sizes.ts";
import type { Board } from "../../index.ts";
import { fs } from "../builtins.ts";
import { fileTrouble, Refusal } from "../refusal.ts";
import { checkReplaceable, replaceFile, statusOf } from "./file.ts";
import { FACES, type Look } from "./look.ts";

/** Small boards are scaled up to about this many pixels a side, with cells of at most `MAX_CELL_PIXELS`. */
const TARGET_SIDE = 800;
const MAX_CELL_PIXELS = 40;
/** Cells that are at least this many pixels wide get lines between them. */
const SMALLEST_RULED_CELL = 8;
/** Smaller hexagons would not show their shape, and are drawn as squares. */
const SMALLEST_HEXAGON = 4;
const SIGNATURE = Buffer.from([137, 80, 78, 71, 13, 10, 26, 10]);
const INDEXED_COLOR = 3;
const GAP = 255;
const GAP_COLOR = [150, 170, 200];

/** Refuses a path that cannot be written, before a long search rather than after it. */
export function checkWritable(path: string): void {
  if (/\.(?!png$)[a-z]\w*$/i.test(path))
    throw new Refusal(`${path}: pictures are written as PNG, so expected a name that ends in .png`);
  try {
    if (isStream(path)) return;
    checkReplaceable(path);
    if (!holdsNothingElse(path)) throw new Error("exists and is not a PNG picture, so it is left as it is");
  } catch (error) {
    throw fileTrouble(path, error);
  }
}

export function writeImage(path: string, presses: Board, look: Look): void {
  const png = encode(pictureOf(presses, look));
  // Another file may have taken the name during the search.
  checkWritable(path);
  try {
    if (isStream(path)) fs.writeFileSync(path, png);
    else replaceFile(path, png);
  } catch (error) {
    throw fileTrouble(path, error);
  }
}

/** A pipe or a device such as /dev/null, which holds nothing to lose. */
function isStream(path: string): boolean {
  const status = statusOf(path);
  return status !== undefined && (status.isFIFO() || status.isCharacterDevice());
}

/** Whether the file is missing, empty or a PNG. */
function holdsNothingElse(path: string): boolean {
  if (!statusOf(path)?.size) return true;
  const start = Buffer.alloc(SIGNATURE.length);
  const descriptor = fs.openSync(path, "r");
  fs.readSync(descriptor, start);
  fs.closeSync(descriptor);
  return start.equals(SIGNATURE);
}

interface Picture {
  readonly width: number;
  readonly height: number;
  readonly depth: 1 | 8;
  readonly palette: number[];
  /** Each line of pixels comes after a filter byte of 0. */
  readonly lines: Uint8Array;
}

/** Where the layers lie: the top left cell of each, and the cells that they span together. */
interface Arrangement {
  readonly corners: readonly { top: number; left: number }[];
  readonly across: number;
  readonly down: number;
}

function pictureOf(presses: Board, { colors = 2, rule }: Look): Picture {
  const [layers, rows, columns] = [1, 1, ...presses.shape].slice(-3);
  const scaleFor = (side: number): number => Math.min(MAX_CELL_PIXELS, Math.floor(TARGET_SIDE / side));
  const hexScale = scaleFor(columns + (rows - 1) / 2);
  if (rule === "hex" && hexScale >= SMALLEST_HEXAGON) return inHexagons(presses, colors, hexScale);

  // Layers stand side by side or on a net, a cell apart.
  const isNet = rule === "cube";
  const across = (isNet ? 4 : layers) * (columns + 1) - 1;
  const down = (isNet ? 3 : 1) * (rows + 1) - 1;
  const scale = Math.max(1, scaleFor(Math.max(across, down)));
  if (scale === 1 && colors === 2 && !isNet) return inBits(presses);
  const places = isNet ? FACES : Array.from({ length: layers }, (_, column) => ({ row: 0, column }));
  const corners = places.map(({ row, column }) => ({ top: row * (rows + 1), left: column * (columns + 1) }));
  return inBytes(presses, colors, scale, { corners, across, down });
}

/** One bit a cell. Layers stand side by side, a white column apart. */
function inBits(presses: Board): Picture {
  const [layers, rows, columns] = [1, 1, ...presses.shape].slice(-3);
  const width = layers * (columns + 1) - 1;
  const stride = 1 + Math.ceil(width / 8);
  const lines = new Uint8Array(rows * stride);
  const words = presses.toBits();
  for (let layer = 0, index = 0; layer < layers; layer++) {
    for (let row = 0; row < rows; row++) {
      const start = row * stride + 1;
      for (let x = layer * (columns + 1), end = x + columns; x < end; x++, index++) {
        lines[start + (x >>> 3)] |= ((words[index >>> 5] >>> (index & 31)) & 1) << (7 - (x & 7));
      }
    }
  }
  return { width, height: rows, depth: 1, palette: [255, 255, 255, 0, 0, 0], lines };
}

/** A square of `scale` pixels a cell. */
function inBytes(
  presses: Board,
  colors: number,
  scale: number,
  { corners, across, down }: Arrangement,
): Picture {
  const { shape } = presses;
  const [, rows, columns] = [1, 1, ...shape].slice(-3);
  const rule = scale >= SMALLEST_RULED_CELL ? 1 : 0;
  const picture = blankPicture(across * scale + rule, down * scale + rule, colors);
  const { width, lines } = picture;
  for (let index = 0, size = sizeOf(shape); index < size; index++) {
    const cell = [Math.floor(index / columns / rows), Math.floor(index / columns) % rows, index % columns];
    const value = presses.get(cell.slice(-shape.length)) ?? GAP;
    const corner = corners[cell[0]];
    const left = 1 + (corner.left + cell[2]) * scale;
    for (let y = rule; y < scale; y++) {
      const start = ((corner.top + cell[1]) * scale + y) * (width + 1) + left;
      lines.fill(value, start + rule, start + scale);
    }
  }
  return picture;
}

/** Hexagons that stand on a corner, `scale` pixels wide. */
function inHexagons(presses: Board, colors: number, scale: number): Picture {
  const [rows, columns] = presses.shape;
  const radius = scale / Math.sqrt(3);
  const size = [(columns + (rows - 1) / 2) * scale, (1.5 * rows + 0.5) * radius].map(Math.ceil);
  const picture = blankPicture(size[0], size[1], colors);
  const { width, lines } = picture;
  const reach = scale / 2 - (scale >= SMALLEST_RULED_CELL ? 0.5 : 0);
  presses.values().forEach((value, index) => {
    const row = Math.floor(index / columns);
    const [centreX, centreY] = [((index % columns) + (row + 1) / 2) * scale, (1.5 * row + 1) * radius];
    for (let y = Math.floor(centreY - radius); y < centreY + radius; y++) {
      // Half the width of the hexagon at this height: its upright sides, or else its slanted ones.
      const half = Math.min(reach, 2 * reach - Math.sqrt(3) * Math.abs(y + 0.5 - centreY));
      const middle = y * (width + 1) + 1 + centreX;
      if (half > 0) lines.fill(value ?? GAP, Math.round(middle - half), Math.round(middle + half));
    }
  });
  return picture;
}

/** All gap, with a byte a pixel. */
function blankPicture(width: number, height: number, colors: number): Picture {
  const lines = new Uint8Array(height * (width + 1)).fill(GAP);
  for (let y = 0; y < height; y++) lines[y * (width + 1)] = 0;
  const palette = Array.from({ length: GAP + 1 }, (_, value) =>
    value < colors ? Array(3).fill(Math.round(255 - (255 * value) / (colors - 1))) : GAP_COLOR,
  );
  return { width, height, depth: 8, palette: palette.flat(), lines };
}

function encode({ width, height, depth, palette, lines }: Picture): Buffer {
  const zlib = process.getBuiltinModule("node:zlib");
  const word = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer).swap32();
  const chunk = (type: string, data: Uint8Array): Buffer[] => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return [word(data.length), body, word(zlib.crc32(body))];
  };
  return Buffer.concat([
    SIGNATURE,
    ...chunk("IHDR", Buffer.concat([word(width), word(height), Buffer.of(depth, INDEXED_COLOR, 0, 0, 0)])),
    ...chunk("PLTE", Buffer.from(palette)),
    ...chunk("IDAT", zlib.deflateSync(lines)),
    ...chunk("IEND", Buffer.of()),
  ]);
}
