// The thread of a long `--nearest`. That search tells nothing until it ends, so it is run for longer and longer,
// and each answer is posted.
import { parentPort, workerData } from "node:worker_threads";
import { Puzzle } from "../index.ts";
import type { NearestJob } from "./commands/nearest.ts";

/** Each run is this many times as long as the one before. */
const GROWTH = 4;
/** A run that would take more than this share of the time left takes it all. */
const MAX_SHARE = 1 / 8;

const { board, puzzleOptions, goal, spent, timeLimit }: NearestJob = workerData;
const puzzle = new Puzzle(board, puzzleOptions);
const end = performance.now() + timeLimit;
for (let run = GROWTH * spent, isLast = false; !isLast; run *= GROWTH) {
  const left = Math.max(0, end - performance.now());
  isLast = run > MAX_SHARE * left;
  const found = puzzle.nearest(board, { goal, timeLimit: isLast ? left : run });
  parentPort?.postMessage(found);
  isLast ||= found.optimal;
}
