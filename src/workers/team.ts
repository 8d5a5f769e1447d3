// One call of `solveAsync`: a first look, and then a search that the pool's workers share. They share no memory.
import { pairsOf } from "../algebra/incidence.ts";
import type { Vector } from "../algebra/ring.ts";
import { clock } from "../base/clock.ts";
import type { SearchOptions, Shortest } from "../solver/search/driver.ts";
import type { Turn } from "../solver/search/unit-search.ts";
import type { Answer, CheckedGoal, Solver } from "../solver/solver.ts";
import { Account, Ledger, type SearchState } from "./ledger.ts";
import { type Look, type SharedSearch, submit } from "./pool.ts";
import { bulkOf } from "./prepared.ts";
import { coreCount } from "./thread.ts";
import { openSearch, takeTurn } from "./turns.ts";

export interface TeamOptions extends SearchOptions {
  readonly signal: AbortSignal | undefined;
  readonly workers: number | undefined;
  /** Where an earlier call had come to. */
  readonly resume: SearchState | undefined;
  readonly onProgress: ((fraction: number, best: Shortest, state: SearchState) => void) | undefined;
}

/** A search this long comes first. Most end in it, for less than it costs to start one more worker. */
const FIRST_LOOK_MS = 25;
/** Workers stop this long before the time is up, so that their last reports are in time. */
const LAST_REPORT_MS = 5;
/** However many workers report, the caller hears no more often than this. */
const PROGRESS_EVERY_MS = 30;
/** The longest delay that a timer takes. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** Each worker holds the whole puzzle, so by default they have at most this many pairs among them. */
const MAX_PAIRS_IN_ALL = 2 ** 27;

/** Whether preparing and a first solution take only milliseconds, even if nothing peels. */
function isLight(solver: Solver, goal: CheckedGoal): boolean {
  const { cells, buttons, colors, incidence } = solver.layout;
  if (pairsOf(incidence) * goal.targets.length > 2 ** 17) return false;
  const { route, isPrepared } = solver.equations(goal);
  // Elimination is cubic, and eight times or more as costly in bytes as in bits.
  const side = Math.max(cells, buttons) * Math.min(colors - 1, 4);
  return side <= (route.isPacked || isPrepared ? 2 ** 15 : 2048);
}

/** Like `solver.solve`, but the calling thread is held for only a frame or two, if the host has room for a worker. */
export function solveOnThreads(
  solver: Solver,
  board: Vector,
  goal: CheckedGoal,
  options: TeamOptions,
): Promise<Answer> {
  const { layout } = solver;
  const { signal, timeLimit, slice, canonical, onProgress } = options;
  const assignment = { board, goal, slice, canonical };
  const left = timeLimit - FIRST_LOOK_MS;
  const cleanUps: (() => void)[] = [];

  return new Promise<Answer>((resolve, reject) => {
    signal?.throwIfAborted();
    const onAbort = (): void => reject(signal?.reason);
    signal?.addEventListener("abort", onAbort);
    cleanUps.push(() => signal?.removeEventListener("abort", onAbort));
    const client = { layout, assignment, onFailure: reject };
    let reportedAt = Number.NEGATIVE_INFINITY;

    /** For what the pool or a timer calls, where a throw would not reach the caller. */
    function guarded<Values extends unknown[]>(
      step: (...values: Values) => void,
    ): (...values: Values) => void {
      return (...values) => {
        try {
          step(...values);
        } catch (error) {
          reject(error);
        }
      };
    }

    /** Tells the caller how it stands, and with `isOver` ends the call. */
    function report(ledger: Ledger, isOver = ledger.isOver): void {
      if (isOver || Math.abs(Date.now() - reportedAt) >= PROGRESS_EVERY_MS) {
        reportedAt = Date.now();
        onProgress?.(ledger.fraction(), ledger.best, ledger.state);
      }
      if (isOver) resolve(ledger.best);
    }

    function afterFirstLook(first: Answer): void {
      if ("witnesses" in first) {
        resolve(first);
        return;
      }
      const ledger = new Ledger(solver.ring, options, first, options.resume);
      const isOver = ledger.isOver || left <= 0;
      report(ledger, isOver);
      if (!isOver && !signal?.aborted) share(ledger);
    }

    function share(ledger: Ledger): void {
      ledger.workers = options.workers ?? Math.min(coreCount(), Math.ceil(MAX_PAIRS_IN_ALL / bulkOf(layout)));
      const deadline = Date.now() + left - LAST_REPORT_MS;
      // Workers may be slow to start or busy with other calls, so it is this timer that keeps the limit.
      if (Number.isFinite(left)) endAfter(left, ledger);
      const search: SharedSearch = {
        ...client,
        ledger,
        deadline,
        onReport: guarded(() => report(ledger)),
        onNoRoom: guarded(() => searchHere(ledger, deadline - Date.now())),
      };
      cleanUps.push(submit(search));
    }

    function endAfter(milliseconds: number, ledger: Ledger): void {
      const rest = milliseconds - LONGEST_TIMER_MS;
      const onTime = guarded(() => (rest > 0 ? endAfter(rest, ledger) : report(ledger, true)));
      const timer = setTimeout(onTime, Math.min(milliseconds, LONGEST_TIMER_MS));
      cleanUps.push(() => clearTimeout(timer));
    }

    /** With no worker to be had, the search holds this thread, and only `onProgress` can abort it. */
    function searchHere(ledger: Ledger, milliseconds: number): void {
      const deadline = clock.now() + milliseconds;
      const account = new Account();
      const search = openSearch(solver, assignment, ledger.nextSeed());
      ledger.workers = 1;
      try {
        for (let isOver = false; !isOver; signal?.throwIfAborted()) {
          ledger.record(account, takeTurn(search, ledger.turnFor(account) as Turn, deadline - clock.now()));
          isOver = ledger.isOver || clock.now() >= deadline;
          // The host's clock may stand still, so every turn is reported.
          reportedAt = Number.NEGATIVE_INFINITY;
          report(ledger, isOver);
        }
      } finally {
        search.close();
      }
    }

    const lookMs = Math.min(timeLimit, FIRST_LOOK_MS);
    const lookHere = guarded(() =>
      afterFirstLook(solver.solve(board, goal, { slice, canonical, timeLimit: lookMs })),
    );
    const look: Look = {
      ...client,
      timeLimit: lookMs,
      onAnswer: guarded(afterFirstLook),
      onNoRoom: lookHere,
    };
    if (isLight(solver, goal)) lookHere();
    else cleanUps.push(submit(look));
  }).finally(() => {
    for (const cleanUp of cleanUps) cleanUp();
  });
}
