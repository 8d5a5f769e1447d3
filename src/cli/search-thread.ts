// The thread of a long search for `--nearest`, or for presses in order.
import { parentPort, workerData } from "node:worker_threads";
import { type Board, type InOrderOptions, Puzzle, solveInOrder } from "../index.ts";
import type { NearestJob } from "./commands/nearest.ts";

type ThreadJob = NearestJob | { readonly board: Board; readonly inOrder: InOrderOptions };

/** Each run is this many times as long as the one before. */
const GROWTH = 4;
/** A run that would take more than this share of the time left takes it all. */
const MAX_SHARE = 1 / 8;

/** That search tells nothing until it ends, so it is run for longer and longer, and each answer is posted. */
function postNearest({ board, puzzleOptions, goal, spent, timeLimit }: NearestJob): void {
  const puzzle = new Puzzle(board, puzzleOptions);
  const end = performance.now() + timeLimit;
  for (let run = GROWTH * spent, isLast = false; !isLast; run *= GROWTH) {
    const left = Math.max(0, end - performance.now());
    isLast = run > MAX_SHARE * left;
    const found = puzzle.nearest(board, { goal, timeLimit: isLast ? left : run });
    parentPort?.postMessage(found);
    isLast ||= found.optimal;
  }
}

const job: ThreadJob = workerData;
if ("inOrder" in job) parentPort?.postMessage(solveInOrder(job.board, job.inOrder));
else postNearest(job);
