import { countBits } from "../algebra/bits.ts";
import { checkLimit } from "../base/checks.ts";
import { FlipError } from "../base/errors.ts";
import { MAX_CENSUS_BOARDS } from "../base/limits.ts";
import { ROUNDING } from "../random/dealer.ts";
import { bitCensus } from "../solver/binary/census.ts";
import type { Equations } from "../solver/equations.ts";
import { byteCensus } from "../solver/modular/census.ts";
import type { CheckedGoal, Solver } from "../solver/solver.ts";
import { quietBits } from "../solver/system.ts";

/** The base-2 logarithm of the number of changes that presses can make. */
function changeBits({ ring }: Solver, equations: Equations): number {
  return equations.liveCount * Math.log2(ring.colors) - quietBits(equations.system);
}

/** The base-2 logarithm of the number of solvable boards. */
export function solvableBits(solver: Solver, goal: CheckedGoal): number {
  const equations = solver.equations(goal);
  const { targets, free } = goal;
  // Targets that presses turn into one another have the same solvable boards.
  const alike = targets.length === 1 ? 1 : solver.starts(solver.spread(0), goal, equations).starts.length;
  return (
    changeBits(solver, equations) +
    Math.log2(targets.length / alike) +
    (free ? countBits(free) : 0) * Math.log2(solver.ring.colors)
  );
}

export function census(solver: Solver, goal: CheckedGoal): number[] {
  const bits = solvableBits(solver, goal);
  const mostBits = Math.log2(MAX_CENSUS_BOARDS);
  if (bits > mostBits + ROUNDING) {
    throw new FlipError(
      "TOO_LARGE",
      `this puzzle has 2^${Number(bits.toFixed(2))} solvable boards, but the limit of a census is 2^${mostBits}`,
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
  const fillings = ring.colors ** (goal.free ? countBits(goal.free) : 0);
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
