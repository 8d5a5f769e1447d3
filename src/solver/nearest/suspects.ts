// Every cell whose change alone makes a board solvable: the single errors that have its syndrome. Each witness is a
// parity check, so each one that is found rules out some of the candidate *slips*, and never a true one.
// Cost: one solve for each such witness, and at most `TRIALS` more after the last.
import type { Vector } from "../../algebra/ring.ts";
import { clock } from "../../base/clock.ts";
import type { Equations } from "../equations.ts";

/**
 * Up to this many slips are checked one by one. That would take quadratic time for more, so they are checked in random
 * sums (Freivalds's test). A false one fails each at least half the time, so it stays with odds of at most 2^-96.
 */
const TRIALS = 96;

export interface Slip {
  readonly cell: number;
  readonly value: number;
}

/** The slips that alone explain `change`, which presses cannot make; null if the clock passes `end`. */
export function slipsBehind(equations: Equations, change: Vector, end: number): Slip[] | null {
  if (clock.now() > end) return null;
  const { algebra, layout, system } = equations;
  const { ring } = algebra;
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
    if (clock.now() > end) return null;
    const witness =
      slips.length <= TRIALS
        ? witnessAgainst([slips[passed]], () => 1)
        : witnessAgainst(slips, () => Math.floor(Math.random() * colors));
    if (witness) [slips, passed] = [slips.filter(agreesWith(witness)), -1];
  }
  return slips;
}
