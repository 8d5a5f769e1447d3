// Every cell whose change alone makes a board solvable. A slip of v in a cell explains a change only if each witness
// sums to the same on both, so each witness that is found strikes off slips.
// Cost: one solve for each such witness, and at most `TRIALS` more after the last.
import type { Vector } from "../../algebra/ring.ts";
import type { Equations } from "../equations.ts";
import type { CheckedGoal, Solver } from "../solver.ts";

/** Up to this many slips are checked one by one. More are checked in random sums, each of which a false one fails at least half the time. */
const TRIALS = 96;

interface Slip {
  readonly cell: number;
  readonly value: number;
}

/** Marks those cells of `board`, which has no solution. */
export function suspectsOf(solver: Solver, board: Vector, goal: CheckedGoal): Vector {
  const equations = solver.equations(goal);
  const marks = solver.spread(0);
  for (const target of goal.targets)
    for (const { cell } of slipsBehind(equations, solver.change(board, target, equations)))
      solver.ring.set(marks, cell, 1);
  return marks;
}

function slipsBehind({ algebra: { ring }, layout, system }: Equations, change: Vector): Slip[] {
  const { cells, colors } = layout;
  /** Null if presses can make the sum, over `slips`, of `times` × (change − slip). */
  function witnessAgainst(slips: readonly Slip[], times: () => number): Vector | null {
    const sum = ring.filled(cells, 0);
    let total = 0;
    for (const { cell, value } of slips) {
      const factor = times();
      ring.set(sum, cell, (ring.get(sum, cell) + factor * (colors - value)) % colors);
      total += factor;
    }
    ring.addMultiple(sum, change, total % colors);
    const outcome = system.solve(sum);
    return "witness" in outcome ? outcome.witness : null;
  }
  function agreesWith(witness: Vector): (slip: Slip) => boolean {
    const sum = ring.dot(witness, change);
    return ({ cell, value }) => (ring.get(witness, cell) * value) % colors === sum;
  }

  const { witness: first } = system.solve(change) as { witness: Vector };
  const agrees = agreesWith(first);
  let slips: Slip[] = [];
  for (let cell = 0; cell < cells; cell++) {
    for (let value = 1; value < colors && ring.get(first, cell) !== 0; value++)
      if (agrees({ cell, value })) slips.push({ cell, value });
  }
  for (let passed = 0; passed < Math.min(slips.length, TRIALS); passed++) {
    const witness =
      slips.length <= TRIALS
        ? witnessAgainst([slips[passed]], () => 1)
        : witnessAgainst(slips, () => Math.floor(Math.random() * colors));
    if (witness) [slips, passed] = [slips.filter(agreesWith(witness)), -1];
  }
  return slips;
}
