import { countBits } from "../algebra/bits.ts";
import type { Vector } from "../algebra/ring.ts";
import { FlipError } from "../base/errors.ts";
import { MAX_CANDIDATES } from "../base/limits.ts";
import { countCheapest } from "../solver/search/counting.ts";
import { findShortest } from "../solver/search/driver.ts";
import type { Code } from "../solver/search/subproblem.ts";
import { everySum, ties } from "../solver/search/ties.ts";
import type { CheckedGoal, Solver } from "../solver/solver.ts";
import { costOf, countOrders, type QuietSpace, quietBits } from "../solver/system.ts";
import { TO_THE_END } from "./inputs.ts";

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

function countShortest(code: Code, starts: readonly Vector[]): bigint {
  const count = countCheapest(code, starts);
  if (count !== null) return count;
  const found = `this puzzle has 2^${Number(quietBits(code.quiet).toFixed(2))} solutions, and is too wide or has too many ties for tables`;
  const limit = `the limit for counting the shortest by comparing is 2^${Math.log2(MAX_CANDIDATES)}`;
  throw new FlipError("TOO_LARGE", `${found}; ${limit}`);
}

export function countSolutions(solver: Solver, board: Vector, goal: CheckedGoal, shortest: boolean): bigint {
  const starts = distinctStarts(solver, board, goal);
  if (shortest) return countShortest(solver.equations(goal).code, starts);
  const targets = BigInt(starts.length);
  return countOrders(solver.equations(goal).system).reduce(
    (count, [order, generators]) => count * BigInt(order) ** BigInt(generators),
    targets,
  );
}

/** Refuses at once, and then yields lazily. */
export function solutions(
  solver: Solver,
  board: Vector,
  goal: CheckedGoal,
  shortest: boolean,
): Iterable<Vector>[] {
  const { ring } = solver;
  const equations = solver.equations(goal);
  const starts = distinctStarts(solver, board, goal);
  if (!shortest || starts.length === 0) return starts.map((start) => everySum(ring, equations.system, start));
  checkCandidates(equations.system, "finding all shortest solutions");
  function* allTies(): Generator<Vector, void> {
    const cost = costOf(findShortest(equations.code, starts, TO_THE_END));
    for (const start of starts) yield* ties(equations.code, start, cost);
  }
  return [allTies()];
}
