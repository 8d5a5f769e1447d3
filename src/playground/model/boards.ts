// Small tools on boards of two or three axes, which is all that the page shows.

import { sidesOf } from "../../display/geometry.ts";
import { sizeOf } from "../../display/sizes.ts";
import { grouped } from "../../display/words.ts";
import { Board, type Cell, type Shape } from "../../index.ts";

export { cellIn, indexOf, placeOf, sidesOf } from "../../display/geometry.ts";

export type Value = number | null;

/** Past this the page, which lists a board's values to draw it, no longer answers at once. */
const MAX_PAGE_CELLS = 4_000_000;
export const MAX_SIDE = 2000;

export const range = (length: number): number[] => Array.from({ length }, (_, i) => i);

export const firstCell = (board: Board): Cell | undefined => board.cells().next().value;

export const cellsOf = (shape: Shape): Cell[] => [...Board.filled(shape, 1).cells()];

/** A value in words: `lit`, or a numeral where there are more than two colours. */
export const colorName = (value: number, colors: number): string =>
  colors > 2 ? `${value}` : ["off", "lit"][value];

export function checkFits(shape: Shape): Shape {
  if (sizeOf(shape) <= MAX_PAGE_CELLS && shape.every((side) => side <= MAX_SIDE)) return shape;
  const limits = `up to ${grouped(MAX_SIDE)} a side and ${grouped(MAX_PAGE_CELLS)} cells`;
  throw new Error(
    `${shape.join("×")} is more than this page draws: ${limits}. The flipsolve command takes larger boards`,
  );
}

export const boardOf = (shape: Shape, values: readonly Value[]): Board => Board.from(values, { shape });

export function mapped(board: Board, change: (value: Value, index: number) => Value): Board {
  return boardOf(board.shape, board.values().map(change));
}

/** A board of `shape` with what `valueAt` gives for each layer, row and column. */
export function drawn(shape: Shape, valueAt: (layer: number, row: number, column: number) => Value): Board {
  const [, rows, columns] = sidesOf(shape);
  const values = Array.from({ length: sizeOf(shape) }, (_, i) =>
    valueAt(Math.floor(i / (rows * columns)), Math.floor(i / columns) % rows, i % columns),
  );
  return boardOf(shape, values);
}

/** Keeps what still fits. New cells are off, unless every old cell has one value. */
export function resized(board: Board, shape: Shape): Board {
  const values = board.values();
  if (values.every((value) => value === values[0])) return Board.filled(shape, values[0] ?? 0);
  const [layers, rows, columns] = sidesOf(board.shape);
  return drawn(shape, (layer, row, column) =>
    layer < layers && row < rows && column < columns ? values[(layer * rows + row) * columns + column] : 0,
  );
}

/** `board` with `amount` added to one cell, modulo `colors`. */
export function stepped(board: Board, cell: Cell, amount: number, colors: number): Board {
  return board.with(cell, ((board.get(cell) ?? 0) + amount + colors) % colors);
}
