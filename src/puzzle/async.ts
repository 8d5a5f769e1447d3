import { badOption, checkInteger } from "../base/checks.ts";
import type { BoardLike } from "../board/board.ts";
import type { PuzzleOptions, ReadOptions } from "../board/types.ts";
import type { Shortest } from "../solver/search/driver.ts";
import type { SearchState } from "../workers/ledger.ts";
import { solveOnThreads } from "../workers/team.ts";
import { Checkpoints } from "./checkpoint.ts";
import type { SolveRequest } from "./request.ts";
import { resultOf, solvedOf } from "./result.ts";
import { oneOffRequest } from "./solve.ts";
import type { AsyncOptions, Result, SolveOptions } from "./types.ts";

/** @internal */
export const ASYNC_OPTIONS = ["signal", "workers", "onProgress", "resume"];
const MAX_WORKERS = 1024;

/** `solve` without blocking: long work runs on workers, reports its progress and can be aborted. */
export async function solveAsync(
  board: BoardLike,
  options?: ReadOptions & PuzzleOptions & SolveOptions & AsyncOptions,
): Promise<Result> {
  return runRequestAsync(oneOffRequest(board, options, ASYNC_OPTIONS), options);
}

/** @internal */
export async function runRequestAsync(request: SolveRequest, options: AsyncOptions = {}): Promise<Result> {
  const { solver, board, goal, search, shard } = request;
  const { signal, workers, onProgress, resume } = options;
  if (workers !== undefined) checkInteger("workers", workers, 1, MAX_WORKERS);
  if (onProgress !== undefined && typeof onProgress !== "function")
    throw badOption("onProgress", onProgress, "a function");
  if (
    signal !== undefined &&
    [signal?.throwIfAborted, signal?.addEventListener, signal?.removeEventListener].some(
      (method) => typeof method !== "function",
    )
  )
    throw badOption("signal", signal, "an AbortSignal");
  const checkpoints = new Checkpoints(request);
  function report(fraction: number, best: Shortest, state: SearchState): void {
    const progress = { fraction, best: solvedOf(solver.layout, best, shard), checkpoint: "" };
    // Not enumerable, so that copying or logging a report does not make the text.
    const get = (): string => checkpoints.write(state);
    onProgress?.(Object.defineProperty(progress, "checkpoint", { get, enumerable: false }));
  }
  const answer = await solveOnThreads(solver, board, goal, {
    ...search,
    onProgress: onProgress && report,
    resume: resume === undefined ? undefined : checkpoints.read(resume),
    signal,
    workers,
  });
  return resultOf(solver.layout, answer, shard);
}
