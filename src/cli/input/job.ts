import type { Board, PuzzleOptions, ReadOptions, SolveOptions } from "../../index.ts";
import { shapeName } from "../output/words.ts";
import { Refusal } from "../refusal.ts";

/** A board, with whatever else its file says about the puzzle. Flags override it. */
export interface Job {
  readonly board: Board;
  /** Jobs that share this object, and a shape, share a prepared puzzle. */
  readonly options: PuzzleOptions & SolveOptions;
  /** The lit symbol that the file names, which holds for a goal file too. */
  readonly on?: string;
  /** The rule lists the buttons, but button i is cell i. */
  readonly buttonsAreCells?: boolean;
  /** The board is known to have no holes, which saves looking. */
  readonly solid?: boolean;
}

/** Refuses flags that contradict a format which has its own shape and symbols. */
export function checkGiven(place: string, { shape }: Board, given: ReadOptions, lit: string): void {
  if (given.shape !== undefined && `${given.shape}` !== `${shape}`) {
    throw new Refusal(
      `${place}: found a board of ${shapeName(shape)}, but expected ${shapeName(given.shape)}`,
    );
  }
  if (given.on !== undefined && given.on !== lit) {
    throw new Refusal(`${place}: in this format ${lit} is lit, so --on cannot be used`);
  }
}

/** The lines of a text that are not blank, each with its number. */
export function* numberedLines(text: string): Iterable<[line: string, number: number]> {
  let number = 0;
  for (const [, line] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    number++;
    if (line.trim() !== "") yield [line.trim(), number];
  }
}
