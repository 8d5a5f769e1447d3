import { countBits } from "../algebra/bits.ts";
import type { Vector } from "../algebra/ring.ts";
import { FlipError } from "../base/errors.ts";
import { MAX_CANDIDATES } from "../base/limits.ts";
import type { Board } from "../board/board.ts";
import { countCheapest } from "../solver/search/counting.ts";
import { findShortest } from "../solver/search/driver.ts";
import { everySum, ties } from "../solver/search/ties.ts";
import type { CheckedGoal, Solver } from "../solver/solver.ts";
import { costOf, countOrders, type QuietSpace, quietBits } from "../solver/system.ts";
import { TO_THE_END } from "./inputs.ts";
import { pressBoard } from "./result.ts";

/** Refuses a search that has no time limit and might not end. */
export function checkCandidates(quiet: QuietSpace, call: string): void {
  const bits = quietBits(quiet);
  if (bits <= Math.log2(MAX_CANDIDATES)) return;
  const found = `${call} would compare 2^${Number(bits.toFixed(2))} candidates`;
  throw new FlipError("TOO_LARGE", `${found}, but the limit is 2^${Math.log2(MAX_CANDIDATES)}`);
}

/** One solution for each target. No solution serves two targets, unless the board is all holes. */
function distinctStarts(solver: Solver, board: Vector, goal: CheckedGoal): Vector[] {
  const equations = solver.equations(goal);
  const { starts } = solver.starts(board, goal, equations);
  return equations.ignored !== null && countBits(equations.ignored) === equations.layout.cells
    ? starts.slice(0, 1)
    : starts;
}

export function countSolutions(solver: Solver, board: Vector, goal: CheckedGoal, shortest: boolean): bigint {
  const equations = solver.equations(goal);
  const starts = distinctStarts(solver, board, goal);
  const count = shortest
    ? countCheapest(equations.code, starts)
    : countOrders(equations.system).reduce(
        (all, [order, generators]) => all * BigInt(order) ** BigInt(generators),
        BigInt(starts.length),
      );
  if (count !== null) return count;
  const found = `this puzzle has 2^${Number(quietBits(equations.system).toFixed(2))} solutions, and is too wide or has too many ties for tables`;
  const limit = `the limit for counting the shortest by comparing is 2^${Math.log2(MAX_CANDIDATES)}`;
  throw new FlipError("TOO_LARGE", `${found}; ${limit}`);
}

/** Refuses at once, and then yields lazily. */
export function solutions(
  solver: Solver,
  board: Vector,
  goal: CheckedGoal,
  shortest: boolean,
): IterableIterator<Board> {
  const { code, system } = solver.equations(goal);
  const starts = distinctStarts(solver, board, goal);
  const isSearch = shortest && starts.length > 0;
  if (isSearch) checkCandidates(system, "finding all shortest solutions");
  function* boards(): IterableIterator<Board> {
    const cost = isSearch ? costOf(findShortest(code, starts, TO_THE_END)) : 0;
    for (const start of starts)
      for (const presses of isSearch ? ties(code, start, cost) : everySum(solver.ring, system, start))
        yield pressBoard(solver.layout, presses);
  }
  return boards();
}
