// What passes between the pool and a worker: one reply for each request, and one request at a time.
import type { Vector } from "../algebra/ring.ts";
import { inThisRealm } from "../base/checks.ts";
import type { FlipErrorCode } from "../base/errors.ts";
import type { Layout } from "../board/layout.ts";
import type { SearchOptions } from "../solver/search/driver.ts";
import { type Turn, type TurnReport, UnitSearch } from "../solver/search/unit-search.ts";
import type { Answer, CheckedGoal, Solver } from "../solver/solver.ts";

/** The longest that a worker goes without hearing of better solutions, an abort or another call. */
export const TURN_MS = 100;

/** One slice of one board. */
export interface Assignment {
  readonly board: Vector;
  readonly goal: CheckedGoal;
  readonly search: SearchOptions;
}

/** The board must be solvable. */
export function openSearch(solver: Solver, { board, goal, search }: Assignment, seed: number): UnitSearch {
  const equations = solver.equations(goal);
  return new UnitSearch(equations.code, solver.starts(board, goal, equations).starts, search.slice, seed);
}

/** The puzzles that a worker is to keep prepared. The first is the assignment's, and comes with its layout if it is new. */
export interface Puzzles {
  readonly keys: readonly string[];
  readonly layout?: Layout;
}

/** A whole solve with a short time limit. */
interface WholeRequest {
  readonly assignment: Assignment;
  readonly puzzles: Puzzles;
  /** Whether the worker's paused search, if it has one, is still wanted. */
  readonly keepsSearch: boolean;
}

/** A turn of the worker's search, or of a new one that takes its place. */
interface TurnRequest {
  readonly opens?: { readonly assignment: Assignment; readonly puzzles: Puzzles; readonly seed: number };
  readonly turn: Turn;
  /** As `Date.now` tells it, which is the one clock that all threads share. */
  readonly deadline: number;
}

/** The first request brings the kernels. */
export type Request = (WholeRequest | TurnRequest) & { readonly module?: WebAssembly.Module };

export type Reply =
  | { readonly answer: Answer }
  | { readonly report: TurnReport }
  | { readonly failure: string; readonly code: FlipErrorCode | undefined };

/** Node makes a message's arrays in the main realm, also for code in a sandbox such as Jest's. */
export function adoptArrays(reply: Reply): void {
  const found = "answer" in reply ? reply.answer : "report" in reply && reply.report.best;
  if (found && "presses" in found) Object.assign(found, { presses: inThisRealm(found.presses) });
  else if (found) Object.assign(found, { witnesses: Array.from(found.witnesses, inThisRealm) });
}
