// Symbols and single values, as the command and JSON jobs take them.
import { Board, type ReadOptions } from "../index.ts";

export { symbolList } from "../board/read/alphabet.ts";

/** The value of one cell that is written as in a board, or null for a hole. Anything else is refused. */
export function valueOfCell(cell: string | number, { on, colors, symbols }: ReadOptions): number | null {
  return Board.from(typeof cell === "number" ? [cell] : cell, { shape: [1], on, colors, symbols }).get([0]);
}
