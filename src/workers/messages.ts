// What passes between the pool and a worker: one reply for each request, and one request at a time.
import type { Vector } from "../algebra/ring.ts";
import { inThisRealm } from "../base/checks.ts";
import type { FlipErrorCode } from "../base/errors.ts";
import type { Layout } from "../board/layout.ts";
import type { Slice } from "../solver/search/slices.ts";
import type { Turn, TurnReport } from "../solver/search/unit-search.ts";
import type { Answer, CheckedGoal } from "../solver/solver.ts";
import type { Candidate } from "../solver/system.ts";

/** One slice of one board. */
export interface Assignment {
  readonly board: Vector;
  readonly goal: CheckedGoal;
  readonly slice: Slice;
  readonly canonical?: boolean;
}

/** The puzzles that a worker is to keep prepared. The first is the assignment's, and comes with its layout if it is new. */
export interface Puzzles {
  readonly keys: readonly string[];
  readonly layout?: Layout;
}

/** A whole solve with a short time limit. */
export interface LookRequest {
  readonly assignment: Assignment;
  readonly puzzles: Puzzles;
  readonly timeLimit: number;
  /** Whether the worker's paused search, if it has one, is still wanted. */
  readonly keepsSearch: boolean;
}

/** A turn of the worker's search, or of a new one that takes its place. */
export interface TurnRequest {
  readonly opens?: { readonly assignment: Assignment; readonly puzzles: Puzzles; readonly seed: number };
  readonly turn: Turn;
  /** As `Date.now` tells it, which is the one clock that all threads share. */
  readonly deadline: number;
}

/** The first request brings the kernels. */
export type Request = (LookRequest | TurnRequest) & { readonly module?: WebAssembly.Module };

export type Reply =
  | { readonly answer: Answer }
  | { readonly report: TurnReport }
  | { readonly failure: string; readonly code: FlipErrorCode | undefined };

/** Node makes a message's arrays in the main realm, also for code in a sandbox such as Jest's. */
export function received(reply: Reply): Reply {
  const adopt = <Best extends Candidate>(best: Best): Best => ({
    ...best,
    presses: inThisRealm(best.presses),
  });
  if ("failure" in reply) return reply;
  if ("report" in reply)
    return { report: { ...reply.report, best: reply.report.best && adopt(reply.report.best) } };
  const { answer } = reply;
  return {
    answer: "presses" in answer ? adopt(answer) : { witnesses: Array.from(answer.witnesses, inThisRealm) },
  };
}
