// One call of `solveAsync`: a short solve, and then a search that the pool's workers share. They share no memory.
import { pairsOf } from "../algebra/incidence.ts";
import { clock } from "../base/clock.ts";
import { sideOf } from "../solver/routes/table.ts";
import type { Turn, UnitSearch } from "../solver/search/unit-search.ts";
import type { Answer, CheckedGoal, Solver } from "../solver/solver.ts";
import { type Assignment, openSearch, TURN_MS } from "./messages.ts";
import { hasWorkers, submit } from "./pool.ts";
import { bulkOf } from "./prepared.ts";
import { type SearchState, UnitQueue, WorkerState } from "./queue.ts";
import { coreCount } from "./thread.ts";

interface CallOptions {
  readonly signal?: AbortSignal;
  readonly workers?: number;
  /** Where an earlier call had come to. */
  readonly resume?: SearchState;
  readonly onProgress?: (queue: UnitQueue) => void;
}

/** A solve this long comes first. Most searches end in it, for less than it costs to start one more worker. */
const FIRST_SOLVE_MS = 25;
/** However many workers report, the caller hears no more often than this. */
const PROGRESS_EVERY_MS = 30;
/** Each worker holds the whole puzzle, so by default they have at most this many pairs among them. */
const MAX_PAIRS_IN_ALL = 2 ** 27;

/** Whether preparing and a first solution take only milliseconds, even if nothing peels. */
function isLight(solver: Solver, goal: CheckedGoal): boolean {
  const { colors, incidence } = solver.layout;
  if (pairsOf(incidence) * goal.targets.length > 2 ** 17) return false;
  const { route, isPrepared } = solver.equations(goal);
  // Elimination is cubic, and eight times or more as costly in bytes as in bits.
  const side = sideOf(solver.layout) * Math.min(colors - 1, 4);
  return side <= (route.isPacked || isPrepared ? 2 ** 15 : 2048);
}

/**
 * Like `solver.solve`, but the calling thread is held for only a frame or two. If the host has no room for a worker,
 * it is held to the end, and only `onProgress` can abort the call.
 */
export async function solveOnThreads(
  solver: Solver,
  { board, goal, search }: Assignment,
  { signal, workers, resume, onProgress }: CallOptions,
): Promise<Answer> {
  signal?.throwIfAborted();
  const { layout } = solver;
  const short = { ...search, timeLimit: Math.min(search.timeLimit, FIRST_SOLVE_MS) };
  const job = { layout, assignment: { board, goal, search: short }, signal };
  const first =
    (!isLight(solver, goal) && hasWorkers() && (await submit(job))) || solver.solve(board, goal, short);
  if ("witnesses" in first) return first;

  const queue = new UnitQueue(solver.ring, search, first, resume);
  let reportedAt = 0;
  function report(): void {
    reportedAt = Date.now();
    onProgress?.(queue);
    signal?.throwIfAborted();
  }
  function onReport(): void {
    if (Math.abs(Date.now() - reportedAt) >= PROGRESS_EVERY_MS) report();
  }

  const left = search.timeLimit - FIRST_SOLVE_MS;
  if (!queue.isOver && left > 0) {
    report();
    queue.workers = workers ?? Math.min(coreCount(), Math.ceil(MAX_PAIRS_IN_ALL / bulkOf(layout)));
    const deadline = Date.now() + left;
    if (!hasWorkers() || !(await submit({ ...job, queue, deadline, onReport }))) {
      const own = openSearch(solver, job.assignment, queue.nextSeed());
      searchHere(own, queue, clock.now() + deadline - Date.now(), report);
    }
  }
  report();
  return queue.best;
}

/** The host's `Date` may stand still, so this goes by `clock`, and reports every turn. */
function searchHere(search: UnitSearch, queue: UnitQueue, deadline: number, report: () => void): void {
  const state = new WorkerState();
  queue.workers = 1;
  try {
    for (; ; report()) {
      queue.record(
        state,
        search.run(queue.turnFor(state) as Turn, Math.min(TURN_MS, deadline - clock.now())),
      );
      if (queue.isOver || clock.now() >= deadline) return;
    }
  } finally {
    search.close();
  }
}
