// `--nearest`. A long search runs on a thread of its own, so that this one can answer a signal.
import { hasSmallMemories } from "../../base/address-space.ts";
import { Board, type Goal, type Nearest, type PuzzleOptions, type Result } from "../../index.ts";
import { flush } from "../output/streams.ts";
import { Refusal } from "../refusal.ts";
import type { Setup } from "../setup.ts";
import { STOP_SIGNALS } from "../signals.ts";

/** Milliseconds of search on this thread, which are enough for most boards. */
const FIRST_RUN = 200;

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
  // Under a cap on address space there may be no room for a thread.
  const spent = hasSmallMemories() || timeLimit < 2 * FIRST_RUN ? timeLimit : FIRST_RUN;
  flush();
  const nearest = puzzle.nearest(board, { goal, timeLimit: spent });
  if (nearest.optimal || spent === timeLimit) return { nearest };
  return improve(nearest, { board, puzzleOptions, goal, spent, timeLimit: timeLimit - spent });
}

function improve(first: Nearest, job: NearestJob): Promise<Outcome> {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const thread = new Worker(new URL("./cli-nearest-thread.js", import.meta.url), { workerData: job });
  let nearest = first;
  let stoppedBy: NodeJS.Signals | undefined;
  const stop = (signal: NodeJS.Signals): void => {
    stoppedBy ??= signal;
    thread.terminate();
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  return new Promise((resolve, reject) => {
    thread
      .on("message", (clone: Nearest) => {
        // A later run is longer, and so nearly always better.
        const best = nearest.left < clone.left ? nearest : clone;
        const [wrong, suspects, presses] = [best.wrong, best.suspects, best.presses].map((each) =>
          Board.from(each),
        );
        nearest = {
          ...best,
          wrong,
          suspects,
          presses,
          lowerBound: Math.max(nearest.lowerBound, clone.lowerBound),
        };
      })
      .on("error", ({ message }) => reject(new Refusal(message)))
      .on("exit", () => {
        // One signal may come twice, and must not cut the answer short.
        if (!stoppedBy) for (const signal of STOP_SIGNALS) process.off(signal, stop);
        resolve({ nearest, stoppedBy });
      });
  });
}
