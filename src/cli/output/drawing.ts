import { FACES, sidesOf } from "../../display/geometry.ts";
import { sizeOf } from "../../display/sizes.ts";
import type { Board, Cell, Shape } from "../../index.ts";
import { axesOf, type Look, numbered, turnsOf } from "./look.ts";
import { isTerminal } from "./streams.ts";

/** 80×80: more is no use to a person at a terminal. */
export const MAX_CELLS_DRAWN = 6400;
/** Spaces between the faces of a net. */
const FACE_GAP = 2;

export function isDrawable(shape: Shape): boolean {
  return sizeOf(shape) <= MAX_CELLS_DRAWN;
}

/**
 * A board with numbered rows and columns and labelled layers. Cells that are not zero in `marks` stand in
 * brackets, with `×2` for a 2. Without symbols, two colours are drawn as `#` and `.`, and more as numerals.
 * Holes are left blank.
 */
export function draw(board: Board, marks: Board | undefined, look: Look = {}): string {
  const { colors = 2, symbols, rule, firstCell = 1 } = look;
  const [layers, rows, columns] = sidesOf(board.shape);
  const times = marks?.values() ?? [];
  const cells = board.values().map((value, i) => {
    const symbol = value === null ? " " : (symbols?.[value] ?? (colors > 2 ? `${value}` : ".#"[value]));
    const turns = turnsOf(times[i] ?? 0, look);
    return turns ? `[${symbol}]${turns < 0 ? "back" : ""}${repeats(turns)}` : ` ${symbol}`;
  });
  const isHex = rule === "hex";
  const widest = Math.max(
    3,
    `${columns}`.length + (isHex ? 2 : 1),
    ...cells.map((cell) => widthOf(cell) + (colors > 2 ? 1 : 0)),
  );
  const width = isHex ? widest + (widest % 2) : widest;
  const slant = isHex ? width / 2 : 0;
  const margin = board.shape.length === 1 ? 0 : `${rows}`.length + 1;
  const terminal = isTerminal(1);
  const colored = terminal && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  const room =
    terminal && process.stdout.columns ? process.stdout.columns - margin : Number.POSITIVE_INFINITY;

  /** The column numbers of a layer, and then its rows. */
  const block = (layer: number, from: number, length: number): string[] => {
    const numbers = Array.from(
      { length },
      (_, i) => `${from + i + firstCell}`.padStart(2) + (isHex ? "\\" : ""),
    );
    const body = Array.from({ length: rows }, (_, row) => {
      const start = (layer * rows + row) * columns + from;
      return cells.slice(start, start + length);
    });
    return [numbers, ...body].map(
      (texts, i) => " ".repeat(i * slant) + texts.map((text) => padded(text, width)).join(""),
    );
  };
  /** Numbers the rows, which are the last of the lines. */
  const part = (lines: string[]): string =>
    lines
      .map((line, i) => {
        const row = i - (lines.length - rows);
        const text = (
          (margin > 0 && row >= 0 ? `${row + firstCell} ` : "").padStart(margin) + line
        ).trimEnd();
        return colored ? text.replace(/\[.+?\](back)?(\xd7\d+)?/g, "\x1b[1;32m$&\x1b[0m") : text;
      })
      .join("\n");

  const faceName = (layer: number): string => `${layer + 1}: ${FACES[layer].name}`;
  const faceWidth = Math.max(columns * width, faceName(2).length) + FACE_GAP;
  if (rule === "cube" && 4 * faceWidth <= room) {
    const strips = [0, 1, 2].map(() => Array<string>(rows + 2).fill(""));
    FACES.forEach(({ row, column }, layer) => {
      const lines = [` ${faceName(layer)}`, ...block(layer, 0, columns)];
      strips[row] = strips[row].map((left, i) => padded(left, column * faceWidth) + lines[i]);
    });
    return strips.map(part).join("\n\n");
  }

  // A board wider than the terminal is drawn in bands, one under another.
  const band = Math.max(1, Math.floor(Math.max(room - rows * slant, room / 2) / width));
  const parts: string[] = [];
  for (let layer = 0; layer < layers; layer++) {
    const title = rule === "cube" ? `Face ${faceName(layer)}\n` : `Layer ${layer + 1}\n`;
    for (let from = 0; from < columns; from += band) {
      const lines = block(layer, from, Math.min(band, columns - from));
      parts.push((board.shape.length === 3 && from === 0 ? title : "") + part(lines));
    }
  }
  return parts.join("\n\n");
}

/**
 * The cells that are not zero, in lines of up to 80 characters: `Press (row,column): (1,2) (3,4)×2`.
 * `single` is what they are called on one axis.
 */
export function listCells(
  verb: string,
  marks: Board,
  look: Look = {},
  single = "cells",
  cells: Iterable<Cell> = marks.cells(),
): string {
  const axes = axesOf(marks.shape, look, single);
  const lines = [axes.length > 1 ? `${verb} (${axes}):` : `${verb} ${axes}:`];
  for (const cell of cells) {
    const place = numbered(cell, look).join(",");
    const item = (cell.length > 1 ? `(${place})` : place) + repeats(turnsOf(marks.get(cell) ?? 0, look));
    if (lines[lines.length - 1].length + item.length >= 80) lines.push(" ");
    lines[lines.length - 1] += ` ${item}`;
  }
  return lines.join("\n");
}

function repeats(turns: number): string {
  return Math.abs(turns) > 1 ? `×${Math.abs(turns)}` : "";
}

function padded(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - widthOf(text)));
}

/** The columns that a terminal gives a text: two for an emoji or an East Asian character, and none for an accent. */
function widthOf(text: string): number {
  if (!/[^ -\xff]/.test(text)) return text.length;
  const wide = /.\ufe0f|[\p{Emoji_Presentation}\u2e80-\ud7a3\uff01-\uff60]/gu;
  return [
    ...text
      .replace(/\u200d./gu, "")
      .replace(wide, "..")
      .replace(/\p{M}/gu, ""),
  ].length;
}
