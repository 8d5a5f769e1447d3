import { countBits } from "../algebra/bits.ts";
import { pressCounts } from "../algebra/objective.ts";
import { checkLimit } from "../base/checks.ts";
import { FlipError } from "../base/errors.ts";
import { MAX_CENSUS_BOARDS } from "../base/limits.ts";
import { ROUNDING } from "../random/dealer.ts";
import { bitCensus } from "../solver/binary/census.ts";
import { byteCensus } from "../solver/modular/census.ts";
import type { CheckedGoal, Solver } from "../solver/solver.ts";
import { quietBits } from "../solver/system.ts";

/** The base-2 logarithm of the number of solvable boards. */
export function solvableBits(solver: Solver, goal: CheckedGoal): number {
  const equations = solver.equations(goal);
  const { targets, free } = goal;
  // Targets that presses turn into one another have the same solvable boards.
  const alike = targets.length === 1 ? 1 : solver.starts(solver.spread(0), goal, equations).starts.length;
  const choices = equations.liveCount + (free ? countBits(free) : 0);
  return (
    choices * Math.log2(solver.ring.colors) - quietBits(equations.system) + Math.log2(targets.length / alike)
  );
}

/** The product of two polynomials, as lists of coefficients. */
function times(a: readonly number[], b: readonly number[]): number[] {
  const product = new Array<number>(a.length + b.length - 1).fill(0);
  for (let i = 0; i < a.length; i++) for (let j = 0; j < b.length; j++) product[i + j] += a[i] * b[j];
  return product;
}

/**
 * With no quiet pattern, each way to press solves one board, so the census is the weight enumerator of all presses.
 * Null where there is no such formula, or a count is no safe integer.
 */
function censusByFormula(solver: Solver, goal: CheckedGoal, fillings: number): number[] | null {
  const equations = solver.equations(goal);
  if (equations.system.nullity > 0 || equations.liveCount === 0) return null;
  const { colors, objective } = solver.layout;
  const oneButton: number[] = [];
  for (const presses of pressCounts(objective, colors)) oneButton[presses] = (oneButton[presses] ?? 0) + 1;
  const withButtons = (counts: number[], buttons: number): number[] => {
    for (let i = 0; i < buttons && counts.every(Number.isSafeInteger); i++) counts = times(counts, oneButton);
    return counts;
  };
  const [, swap] = goal.targets.length === 1 ? [] : solver.starts(solver.spread(0), goal, equations).starts;
  if (swap && colors > 2) return null;
  // Where n presses swap the two targets, pressing k of those solves the same two boards as pressing the other n - k.
  const n = swap ? solver.ring.weight(swap) : 0;
  const halves = withButtons([1], n).slice(0, 1 + (n >> 1));
  if (!halves.every(Number.isSafeInteger) || halves.length <= n >> 1) return null;
  if (n > 0 && n % 2 === 0) halves[n / 2] /= 2;
  const copies = fillings * goal.targets.length;
  const counts = withButtons(times(halves, [copies]), equations.liveCount - n);
  return counts.every(Number.isSafeInteger) ? counts : null;
}

export function census(solver: Solver, goal: CheckedGoal): number[] {
  const fillings = solver.ring.colors ** (goal.free ? countBits(goal.free) : 0);
  const byFormula = censusByFormula(solver, goal, fillings);
  if (byFormula) return byFormula;
  const bits = solvableBits(solver, goal);
  const mostBits = Math.log2(MAX_CENSUS_BOARDS);
  if (bits > mostBits + ROUNDING) {
    throw new FlipError(
      "TOO_LARGE",
      `this puzzle has 2^${Number(bits.toFixed(2))} solvable boards, but the limit of a census is 2^${mostBits}, or with no quiet pattern counts below 2^53`,
    );
  }
  const { ring, algebra } = solver;
  const equations = solver.equations(goal);
  checkLimit(
    equations.liveCount * equations.layout.cells,
    algebra.maxSide ** 2,
    (entries) => `this census needs a matrix of ${entries} entries`,
  );
  const nextColor = goal.targets.length === 1 ? null : solver.change(solver.spread(0), 1, equations);
  let moves = equations.effects(equations.liveButtons);
  if (solver.layout.objective.twoWay) {
    // A turn back is one more button.
    const entries = new Uint8Array(2 * moves.entries.length);
    entries.set(moves.entries);
    entries.set(ring.negated(moves.entries), moves.entries.length);
    moves = { ...moves, rows: 2 * moves.rows, entries };
  }
  const counts =
    ring.colors === 2
      ? bitCensus(moves, nextColor as Uint32Array | null)
      : byteCensus(moves, ring.colors, nextColor as Uint8Array | null);
  return counts.map((count) => count * fillings);
}
