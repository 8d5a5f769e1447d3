import { badOption, checkInteger } from "../base/checks.ts";
import type { BoardLike } from "../board/board.ts";
import type { PuzzleOptions, ReadOptions } from "../board/types.ts";
import { solveOnThreads } from "../workers/call.ts";
import type { UnitQueue } from "../workers/queue.ts";
import { readCheckpoint, writeCheckpoint } from "./checkpoint.ts";
import { resultOf, solvedOf } from "./result.ts";
import { jobId } from "./shard.ts";
import { oneOffRequest, type SolveRequest } from "./solve.ts";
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
  const { solver, shard } = request;
  const { signal, workers, onProgress, resume } = options;
  if (workers !== undefined) checkInteger("workers", workers, 1, MAX_WORKERS);
  if (onProgress !== undefined && typeof onProgress !== "function")
    throw badOption("onProgress", onProgress, "a function");
  const methods = [signal?.throwIfAborted, signal?.addEventListener, signal?.removeEventListener];
  if (signal !== undefined && methods.some((method) => typeof method !== "function"))
    throw badOption("signal", signal, "an AbortSignal");
  let id: string | undefined;
  const job = (): string => (id ??= jobId(solver.layout, request.board, request.goal));
  function report(queue: UnitQueue): void {
    const { state, best } = queue;
    const progress = {
      fraction: queue.fraction(),
      best: solvedOf(solver.layout, best, shard),
      checkpoint: "",
    };
    // Not enumerable, so that copying or logging a report does not make the text.
    const get = (): string => writeCheckpoint(request, job(), state);
    onProgress?.(Object.defineProperty(progress, "checkpoint", { get, enumerable: false }));
  }
  const answer = await solveOnThreads(solver, request, {
    onProgress: onProgress && report,
    resume: resume === undefined ? undefined : readCheckpoint(request, job(), resume),
    signal,
    workers,
  });
  return resultOf(solver.layout, answer, shard);
}
