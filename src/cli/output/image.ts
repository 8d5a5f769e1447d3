// Writes presses as a PNG with a palette: white for none, black for the most, grey for holes and gaps.

import { cellIn, type Geometry, geometryOf, HEX_RADIUS, sidesOf } from "../../display/geometry.ts";
import type { Board } from "../../index.ts";
import { fs } from "../builtins.ts";
import { fileTrouble, Refusal } from "../refusal.ts";
import { checkReplaceable, replaceFile, statusOf } from "./file.ts";
import type { Look } from "./look.ts";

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
  const png = encode(rasterOf(presses, look));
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

interface Raster {
  readonly width: number;
  readonly height: number;
  readonly depth: 1 | 8;
  readonly palette: number[];
  /** Each line of pixels comes after a filter byte of 0. */
  readonly lines: Uint8Array;
}

function rasterOf(presses: Board, { colors = 2, rule }: Look): Raster {
  const { shape } = presses;
  const [layers] = sidesOf(shape);
  const scaleFor = (side: number): number => Math.min(MAX_CELL_PIXELS, Math.floor(TARGET_SIDE / side));
  const isHex = rule === "hex" && scaleFor(geometryOf(shape, rule).width) >= SMALLEST_HEXAGON;
  const geometry = geometryOf(shape, (isHex || rule === "cube") && rule, layers);
  if (isHex) return inHexagons(presses, colors, scaleFor(geometry.width), geometry);
  const scale = Math.max(1, scaleFor(Math.max(geometry.width, geometry.height)));
  if (scale === 1 && colors === 2 && rule !== "cube") return inBits(presses);
  return inBytes(presses, colors, scale, geometry);
}

/** One bit a cell. Layers stand side by side, a white column apart. */
function inBits(presses: Board): Raster {
  const [layers, rows, columns] = sidesOf(presses.shape);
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
function inBytes(presses: Board, colors: number, scale: number, geometry: Geometry): Raster {
  const [layers, rows, columns] = sidesOf(presses.shape);
  const line = scale >= SMALLEST_RULED_CELL ? 1 : 0;
  const raster = blankRaster(geometry.width * scale + line, geometry.height * scale + line, colors);
  for (let index = 0; index < layers * rows * columns; index++) {
    const place = [Math.floor(index / columns / rows), Math.floor(index / columns) % rows, index % columns];
    const value = presses.get(cellIn(presses.shape, place)) ?? GAP;
    const [left, top] = geometry.pointOf(place);
    for (let y = line; y < scale; y++) {
      const start = (top * scale + y) * (raster.width + 1) + 1 + left * scale;
      raster.lines.fill(value, start + line, start + scale);
    }
  }
  return raster;
}

/** Hexagons that are `scale` pixels wide. */
function inHexagons(presses: Board, colors: number, scale: number, geometry: Geometry): Raster {
  const [, columns] = presses.shape;
  const radius = HEX_RADIUS * scale;
  const raster = blankRaster(Math.ceil(geometry.width * scale), Math.ceil(geometry.height * scale), colors);
  const { width, lines } = raster;
  const reach = scale / 2 - (scale >= SMALLEST_RULED_CELL ? 0.5 : 0);
  presses.values().forEach((value, index) => {
    const corner = geometry.pointOf([Math.floor(index / columns), index % columns]);
    const [centreX, centreY] = corner.map((at) => (at + 0.5) * scale);
    for (let y = Math.floor(centreY - radius); y < centreY + radius; y++) {
      // Half the width of the hexagon at this height: its upright sides, or else its slanted ones.
      const half = Math.min(reach, 2 * reach - Math.sqrt(3) * Math.abs(y + 0.5 - centreY));
      const middle = y * (width + 1) + 1 + centreX;
      if (half > 0) lines.fill(value ?? GAP, Math.round(middle - half), Math.round(middle + half));
    }
  });
  return raster;
}

/** All gap, with a byte a pixel. */
function blankRaster(width: number, height: number, colors: number): Raster {
  const lines = new Uint8Array(height * (width + 1)).fill(GAP);
  for (let y = 0; y < height; y++) lines[y * (width + 1)] = 0;
  const palette = Array.from({ length: GAP + 1 }, (_, value) =>
    value < colors ? Array(3).fill(Math.round(255 - (255 * value) / (colors - 1))) : GAP_COLOR,
  );
  return { width, height, depth: 8, palette: palette.flat(), lines };
}

function encode({ width, height, depth, palette, lines }: Raster): Buffer {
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
