// Recognises the rules that have packed routes, by their offsets and not by their names: on a thin or wrapped board
// one rule often becomes another. Write U for "one cell left plus one cell right", and V and W for the same along
// the columns and through the layers. The cross on a rectangle is then 1 + U + V, and the diagonal rule 1 + U·V.
import type { Sides } from "../../../algebra/incidence.ts";
import type { Layout } from "../../../board/layout.ts";

/** A rule with two colours, as a sum of products of U, V and W. */
export interface Terms {
  readonly sides: Sides;
  /** A side of 1 or 2 is never a ring: wrap gives its cells no new neighbour. */
  readonly isRing: readonly boolean[];
  /** Bit t is set if the product t is in the sum. A product has bit 0 for U, bit 1 for V and bit 2 for W. */
  readonly sum: number;
}

/** Null if the puzzle has more colours, holes or locks, or if its rule is no such sum. */
export function termsOf({ incidence, colors, idle }: Layout, ignored: Uint32Array | null): Terms | null {
  if (incidence.kind !== "stencil" || colors !== 2 || idle || ignored) return null;
  const { sides, wrap, steps } = incidence;
  // For each product, the share of its offsets that the rule has.
  const shares = [0, 0, 0, 0, 0, 0, 0, 0];
  for (let at = 0; at < steps.length; at += 3) {
    let product = 0;
    let share = 1;
    for (let axis = 0; axis < 3; axis++) {
      const step = Math.abs(steps[at + axis]);
      if (step === 0) continue;
      if (step > 1 && !(wrap[axis] && step === sides[axis] - 1)) return null;
      product |= 4 >> axis;
      if (!wrap[axis] || sides[axis] > 2) share /= 2;
    }
    shares[product] += share;
  }
  if (shares.some((share) => share % 1 !== 0)) return null;
  const sum = shares.reduce((bits, share, product) => bits | (share << product), 0);
  return { sides, isRing: sides.map((side, axis) => wrap[axis] && side > 2), sum };
}
