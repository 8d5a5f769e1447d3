import { Board, type Goal, type Nearest, type PuzzleOptions, type Result } from "../../index.ts";
import { flush } from "../output/streams.ts";
import type { Setup } from "../setup.ts";
import { firstRunOf, onThread } from "./thread.ts";

export interface NearestJob {
  readonly board: Board;
  readonly puzzleOptions: PuzzleOptions;
  readonly goal: Goal | undefined;
  /** The milliseconds of the run before, and those that are left. */
  readonly spent: number;
  readonly timeLimit: number;
}

interface Outcome {
  readonly nearest: Nearest;
  readonly stoppedBy?: NodeJS.Signals;
}

/** `result` is that of solving the board. A solution, which every core has searched for, is the nearest too. */
export function findNearest(board: Board, result: Result, setup: Setup): Outcome | Promise<Outcome> {
  const { puzzle, puzzleOptions } = setup;
  const { goal, timeLimit } = setup.options;
  if (result.solvable) {
    const { count, presses, canonical: optimal } = result;
    return { nearest: { ...puzzle.nearest(board, { goal, timeLimit: 0 }), count, presses, optimal } };
  }
  const spent = firstRunOf(timeLimit);
  flush();
  const nearest = puzzle.nearest(board, { goal, timeLimit: spent });
  if (nearest.optimal || spent === timeLimit) return { nearest };
  return improve(nearest, { board, puzzleOptions, goal, spent, timeLimit: timeLimit - spent });
}

async function improve(first: Nearest, job: NearestJob): Promise<Outcome> {
  let nearest = first;
  const stoppedBy = await onThread(job, (clone: Nearest) => {
    // A later run is longer, and so nearly always better.
    const best = nearest.left < clone.left ? nearest : clone;
    nearest = {
      ...best,
      wrong: Board.from(best.wrong),
      suspects: Board.from(best.suspects),
      presses: Board.from(best.presses),
      lowerBound: Math.max(nearest.lowerBound, clone.lowerBound),
    };
  });
  return { nearest, stoppedBy };
}
