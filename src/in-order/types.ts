import type { Cell, PuzzleOptions, ReadOptions } from "../board/types.ts";
import type { GoalOptions } from "../puzzle/types.ts";

/** What `solveInOrder` takes. */
export interface InOrderOptions extends Omit<ReadOptions & PuzzleOptions, "colors" | "costs">, GoalOptions {
  /** The number of colours, 2 (the default) to 255; or one for each cell, in index order. */
  colors?: number | readonly number[];
  /** Whether values stop at their ends. A press that would take any cell past one is then not allowed. */
  stops?: boolean;
  /** Which cells may be pressed: any (the default), those that are not 0, or a lit and an unlit one in turn. */
  pressable?: "any" | "lit" | "alternating";
  /** Milliseconds for the whole search: 1000 by default, `Infinity` allowed. */
  timeLimit?: number;
}

/** Presses that reach the goal in this order. */
export interface SolvedInOrder {
  /** Tells the two kinds of result apart. */
  solvable: true;
  /** The presses, first to last. Only with `twoWay` can one turn its button `back`. */
  sequence: { button: Cell; back: boolean }[];
  /** The length of `sequence`. */
  count: number;
  /** Whether `lowerBound` has reached the count. Then `sequence` is the same on every machine. */
  optimal: boolean;
  /** No sequence is shorter than this. */
  lowerBound: number;
}

/** What `solveInOrder` gives. `JSON.stringify` works on it. */
export type InOrderResult = SolvedInOrder | { solvable: false; reason: string };
