// Draws a board of any size on a canvas: a pixel a cell from afar, and every detail close up.

import { FACES, type Geometry, geometryOf, HEX_RADIUS } from "../../display/geometry.ts";
import type { Cell } from "../../index.ts";
import { cellIn, range, sidesOf } from "../model/boards.ts";
import { countColor, fillOf, inkOf, MARK, TRAY, WITNESS } from "./palette.ts";
import { arrowAt, digitsOf, type Scene, showsLock } from "./scene.ts";

/** Where the picture lies on a canvas: its corner, and the pixels per cell. */
export interface Frame {
  x: number;
  y: number;
  scale: number;
}

/** Pixels per cell from which rings and numerals can be made out. */
export const DETAIL_SCALE = 12;
/** Below this there is room for one number, so a mark hides the value and holds its own count. */
const BADGE_SCALE = 32;
/** For values of one, two and three digits: the size of the type and the radius of each mark, in cells. */
const SIZES = [
  { numeral: 0.36, ring: 0.29, diamond: 0.34 },
  { numeral: 0.27, ring: 0.36, diamond: 0.41 },
  { numeral: 0.22, ring: 0.36, diamond: 0.41 },
];

function rgba(color: string, alpha: number): number {
  const bytes = [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(...bytes, alpha).buffer)[0];
}

export function canvasOf(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d") as CanvasRenderingContext2D;
}

type Pen = CanvasRenderingContext2D;

/** Paints over the first `width` by `height` pixels. */
type Painter = (pen: Pen, frame: Frame, width: number, height: number) => void;

export function painterOf(scene: Scene): Painter {
  const geometry = geometryOf(scene.board.shape, scene.rule);
  const { pitch, cellAt, pointOf } = geometry;
  let overview: HTMLCanvasElement | undefined;
  return (pen, { x, y, scale }, width, height) => {
    const frameOf = (cell: Cell): Frame => {
      const [left, top] = pointOf(cell);
      return { x: x + left * scale, y: y + top * scale, scale };
    };
    pen.fillStyle = TRAY;
    pen.fillRect(0, 0, width, height);
    if (scale < DETAIL_SCALE) {
      overview ??= overviewOf(scene, geometry);
      pen.imageSmoothingEnabled = scale < 1;
      pen.imageSmoothingQuality = "high";
      pen.drawImage(overview, x, y, geometry.width * scale, geometry.height * scale);
    } else {
      for (let row = Math.floor(-y / scale / pitch) - 1; y + row * pitch * scale < height; row++) {
        for (let column = Math.floor(-x / scale) - 1; x + (column - 1) * scale < width; column++) {
          const cell = cellAt(column + 0.25, row * pitch + 0.5);
          if (cell) paintCell(pen, scene, cell, frameOf(cell));
        }
      }
    }
    for (const [face, { name }] of scene.rule === "cube" ? FACES.entries() : []) {
      const [middle, size] = [frameOf([face, 0, scene.board.shape[2] / 2]), Math.max(12, scale / 2)];
      setType(pen, "white", size);
      pen.fillText(name, middle.x, Math.max(middle.y - size / 2, size / 2));
    }
    for (const cell of scene.suspects ?? []) paintSuspect(pen, frameOf(cell));
  };
}

/** From afar, only this tells one count from another. */
export function markColor({ marks }: Scene, count: number): string {
  return count > 1 ? countColor(count) : marks?.kind === "witness" ? WITNESS : MARK;
}

function setType(pen: Pen, fillStyle: string, pixels: number): void {
  const font = `700 ${pixels}px system-ui, sans-serif`;
  Object.assign(pen, { font, fillStyle, textAlign: "center", textBaseline: "middle" });
}

/** It keeps its size from afar, since suspects are few and must be found. */
function paintSuspect(pen: Pen, { x, y, scale }: Frame): void {
  const radius = Math.max(7, 0.2 * scale);
  pen.fillStyle = "white";
  pen.beginPath();
  pen.arc(x + scale / 4, y + scale / 4, radius, 0, 2 * Math.PI);
  pen.fill();
  setType(pen, TRAY, 1.6 * radius);
  pen.fillText("?", x + scale / 4, y + scale / 4);
}

function overviewOf(scene: Scene, { width, height, pitch, pointOf }: Geometry): HTMLCanvasElement {
  const { board, colors } = scene;
  const [values, counts] = [board.values(), scene.marks?.board.values()];
  const [layers, rows, columns] = sidesOf(board.shape);
  // Rows of hexagons lie half a cell apart, so each takes two pixels.
  const wide = scene.rule === "hex" ? 2 : 1;
  const image = new ImageData(width * wide, Math.round(height / pitch));
  const pixels = new Uint32Array(image.data.buffer);
  // Under marks the lights are dimmed, so that the two differ in brightness and not just in hue.
  const fills = range(colors).map((value) => rgba(fillOf(value), counts && value > 0 ? 70 : 255));
  const marks = range(colors).map((count) => rgba(markColor(scene, count), 255));
  for (let line = 0; line < layers * rows; line++) {
    const [x, y] = pointOf(cellIn(board.shape, [Math.floor(line / rows), line % rows, 0]));
    const first = Math.round(y / pitch) * image.width + x * wide;
    for (let column = 0, i = line * columns; column < columns; column++, i++) {
      const value = values[i];
      if (value === null) continue;
      const [at, count] = [first + column * wide, counts?.[i]];
      pixels[at] = pixels[at + wide - 1] = count ? marks[count] : fills[value];
    }
  }
  const pen = canvasOf(image.width, image.height);
  pen.putImageData(image, 0, 0);
  return pen.canvas;
}

function paintCell(pen: Pen, scene: Scene, cell: Cell, { x, y, scale }: Frame): void {
  const { board, colors, marks, rule } = scene;
  const value = board.get(cell);
  const mark = marks?.board.get(cell) ?? 0;
  if (value === null) return;
  const write = (text: string, color: string, size: number, at: number, widest: number): void => {
    setType(pen, color, size * scale);
    pen.fillText(text, x + at * scale, y + at * scale, widest * scale);
  };
  const polygon = (corners: number, radius: number): void => {
    for (const angle of range(corners).map((corner) => (2 * Math.PI * corner) / corners))
      pen.lineTo(x + (0.5 + radius * Math.sin(angle)) * scale, y + (0.5 + radius * Math.cos(angle)) * scale);
    pen.closePath();
  };
  const stroke = (strokeStyle: string, width: number): void =>
    Object.assign(pen, { strokeStyle, lineWidth: width * scale }).stroke();

  const arrow = arrowAt(scene, cell);
  const hidesValue = mark > 0 && colors > 2 && scale < BADGE_SCALE;
  pen.fillStyle = hidesValue || arrow ? TRAY : fillOf(value);
  pen.beginPath();
  if (rule === "hex") polygon(6, 0.92 * HEX_RADIUS);
  else pen.roundRect(x + 0.04 * scale, y + 0.04 * scale, 0.92 * scale, 0.92 * scale, 0.16 * scale);
  pen.fill();
  if (hidesValue) {
    stroke(markColor(scene, mark), 0.08);
    write(String(mark), markColor(scene, mark), 0.7, 0.5, 0.75);
    return;
  }
  if (showsLock(scene, cell)) {
    pen.fillStyle = inkOf(value);
    pen.fillRect(x + 0.15 * scale, y + 0.74 * scale, 0.7 * scale, 0.1 * scale);
  }
  const { numeral, ring, diamond } = SIZES[digitsOf(colors) - 1];
  if (colors > 2 || arrow) write(arrow?.sign ?? `${value}`, inkOf(value), numeral, 0.5, 0.42);
  if (mark === 0) return;
  pen.beginPath();
  if (marks?.kind === "press") pen.arc(x + scale / 2, y + scale / 2, ring * scale, 0, 2 * Math.PI);
  else polygon(4, diamond);
  stroke(TRAY, 0.17);
  stroke(markColor(scene, 1), 0.08);
  if (mark === 1) return;
  pen.fillStyle = markColor(scene, 1);
  pen.fillRect(x + 0.6 * scale, y + 0.64 * scale, 0.36 * scale, 0.3 * scale);
  write(`×${mark}`, TRAY, 0.25, 0.79, 0.33);
}
