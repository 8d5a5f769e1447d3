import type { Board, BoardLike } from "../board/board.ts";

/**
 * What to reach: all off, all 1, all of whichever one colour is cheapest, all of one value, or a board.
 * A hole in a goal board means any value there.
 */
export type Goal = "off" | "on" | "uniform" | number | BoardLike;

/** The goal, for calls that take nothing else. */
export interface GoalOptions {
  /** `"off"` by default. */
  goal?: Goal;
}

/** What to solve for, and how long to look for the shortest solution. */
export interface SolveOptions extends GoalOptions {
  /** Milliseconds for making the solution shortest: 1000 by default, 0 to skip that, `Infinity` to finish. */
  timeLimit?: number;
  /** Whether to settle the tie-break too; true by default. If false, the search stops once it is `optimal`. */
  canonical?: boolean;
  /** Searches only one of `total` slices of the solutions, counted from 0. */
  shard?: readonly [index: number, total: number];
}

/** What `solveAsync` takes besides the options of `solve`. */
export interface AsyncOptions {
  /** Aborting rejects the call with `signal.reason`. */
  signal?: AbortSignal;
  /** The most threads to search on; one a core by default. */
  workers?: number;
  /**
   * Called with the first solution, as the search goes on, and with its last state. `fraction` runs from 0 to 1.
   * `checkpoint` is text for `resume`, made only if it is read.
   */
  onProgress?: (progress: { fraction: number; best: Solved; readonly checkpoint: string }) => void;
  /** A `checkpoint` of the same job, from which the search goes on. */
  resume?: string;
}

/** Which board `Puzzle.generate` draws. */
export interface GenerateOptions extends GoalOptions {
  /** The exact length of the board's shortest solution. */
  presses?: number;
  /** Text, or a safe integer from 0. One seed gives one board, on every platform and in every release. */
  seed?: number | string;
  /** Milliseconds to look for a board of that length: 1000 by default, `Infinity` allowed. */
  timeLimit?: number;
}

/** Which pack `Puzzle.levels` draws. */
export interface LevelsOptions extends GoalOptions {
  /** How many levels. */
  number: number;
  /** The par of every level, or the range over which the pars are spread. */
  presses: number | readonly [least: number, most: number];
  /** Text, or a safe integer from 0. One seed gives one pack, on every platform and in every release. */
  seed?: number | string;
  /** Whether each level must have exactly one shortest solution. */
  unique?: boolean;
  /** Milliseconds for the whole pack: 1000 by default, `Infinity` allowed. */
  timeLimit?: number;
}

/** A solution. */
export interface Solved {
  /** Tells the two kinds of result apart. */
  solvable: true;
  /** The number of presses in total. */
  count: number;
  /** Only with `costs`: the sum of cost times presses. */
  cost?: number;
  /** How often to press each button, in any order. */
  presses: Board;
  /** Whether `lowerBound` has reached the count, or with `costs` the cost. */
  optimal: boolean;
  /** Whether the tie-break is settled too, so that `presses` is the same on every machine. */
  canonical: boolean;
  /** No solution has fewer presses than this; with `costs`, none costs less. */
  lowerBound: number;
  /** The slice that was searched, and whether to its end. All slices of one job have the same `id`. */
  shard?: { index: number; total: number; id: string; complete: boolean };
}

/** A proof that there is no solution. */
export interface Unsolvable {
  /** Tells the two kinds of result apart. */
  solvable: false;
  /** What the witnesses show, in one sentence. */
  reason: string;
  /** For each target, weights on the cells whose weighted sum no press changes, though the target's differs. */
  witnesses: readonly Board[];
}

/** What a solve gives. `JSON.stringify` works on it. */
export type Result = Solved | Unsolvable;

/** The presses that come nearest to the goal. */
export interface Nearest {
  /** How many cells they leave wrong; 0 if the board has a solution. */
  left: number;
  /** 1 at those cells. */
  wrong: Board;
  /** Where `left` is 1, every cell whose change alone makes the board solvable. Otherwise it is `wrong`. */
  suspects: Board;
  /** The number of presses in total. */
  count: number;
  /** How often to press each button, in any order. */
  presses: Board;
  /** Whether `left`, the count and the tie-break are all proven. */
  optimal: boolean;
  /** No presses leave fewer cells wrong than this. */
  lowerBound: number;
}
