import type { Board, PuzzleOptions, SolveOptions } from "../../index.ts";

/** A board, with whatever else its file says about the puzzle. Flags override it. */
export interface Job {
  readonly board: Board;
  /** Jobs that share this object, and a shape, share a prepared puzzle. */
  readonly options: PuzzleOptions & SolveOptions;
  /** The rule lists the buttons, but button i is cell i. */
  readonly buttonsAreCells?: boolean;
  /** The board is known to have no holes, which saves looking. */
  readonly solid?: boolean;
}

/** The lines of a text that are not blank, each with its number. */
export function* numberedLines(text: string): Iterable<[line: string, number: number]> {
  let number = 0;
  for (const [, line] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    number++;
    if (line.trim() !== "") yield [line.trim(), number];
  }
}
