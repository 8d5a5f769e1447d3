// The searching end of a shared search: a worker, or the calling thread where there can be none.
import { type Turn, type TurnReport, UnitSearch } from "../solver/search/unit-search.ts";
import type { Solver } from "../solver/solver.ts";
import type { Assignment } from "./messages.ts";

/** The longest that a worker goes without hearing of better solutions, an abort or another call. */
export const TURN_MS = 100;

/** The board must be solvable. */
export function openSearch(solver: Solver, { board, goal, search }: Assignment, seed: number): UnitSearch {
  const equations = solver.equations(goal);
  return new UnitSearch(equations.code, solver.starts(board, goal, equations).starts, search.slice, seed);
}

export function takeTurn(search: UnitSearch, turn: Turn, millisecondsLeft: number): TurnReport {
  return search.run(turn, Math.min(TURN_MS, millisecondsLeft));
}
