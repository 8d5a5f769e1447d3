// Reduced row echelon form over GF(2), for rows that stay in wasm memory.

import { STEP_NS, type Work } from "../../../base/work.ts";
import type { VectorSpace } from "../vectors.ts";

/**
 * The addresses of rows in reduced form, and the first button of each, which no other row has.
 * With two colours the latest pivot comes first. Take a solution that is zero on the pivots, and let bit i of a
 * number, a *choice*, say whether row i is added: the tie-break is then the order of the choices.
 */
export interface Basis {
  readonly rows: readonly number[];
  readonly pivots: readonly number[];
}

export function subBasis({ rows, pivots }: Basis, members: readonly number[]): Basis {
  return { rows: members.map((i) => rows[i]), pivots: members.map((i) => pivots[i]) };
}

/** Reduces independent `rows` in place. The buttons of the vector `early` count as coming before all others. */
export function* reducedEchelon(space: VectorSpace, rows: readonly number[], early = 0): Work<Basis> {
  const { arena, kernels, bytes, passNs } = space;
  const slotBits = 33 - Math.clz32(rows.length);
  const slots = arena.zeroed(kernels.PIVOT_SLOT_BYTES.value << slotBits);
  for (const row of rows) yield 2 * passNs * kernels.insertRow(row, early, bytes, slots, slotBits);

  const pivots: number[] = [];
  for (const row of rows) {
    pivots.push(kernels.leadingBit(row, early, bytes));
    yield passNs;
  }
  const keys = pivots.map((pivot) => (early && space.entry(early, pivot) ? pivot : pivot + space.length));
  const basis = subBasis(
    { rows, pivots },
    [...rows.keys()].sort((a, b) => keys[b] - keys[a]),
  );
  const done = space.zero();
  for (const [i, row] of basis.rows.entries()) {
    yield passNs * kernels.clearPivots(row, done, bytes, slots, slotBits);
    space.flip(done, basis.pivots[i]);
  }
  return basis;
}

/** Adds to the vector `presses` the rows that make it zero on every pivot, and returns it. */
export function* clearPivots(space: VectorSpace, presses: number, { rows, pivots }: Basis): Work<number> {
  // Short rows are the common case, and a pause would cost more than they do.
  const pauses = rows.length * space.passNs > STEP_NS / 16;
  for (let i = 0; i < rows.length; i++) {
    if (space.entry(presses, pivots[i]) === 0) continue;
    space.add(presses, rows[i]);
    if (pauses) yield space.passNs;
  }
  return presses;
}
