// Rows of a two-colour basis that need no search: those that are never used, and those that share no button.
import type { Vector } from "../../../algebra/ring.ts";
import type { Work } from "../../../base/work.ts";
import type { VectorSpace } from "../vectors.ts";
import { type Basis, subBasis } from "./echelon.ts";

/** With fewer disjoint rows, choosing each on its own costs more than it saves. */
const MIN_DISJOINT_ROWS = 3;

/** Sets aside the rows whose pivot does nothing, or just what a later button does, which the tie-break prefers. */
export function* dropNeedless(
  space: VectorSpace,
  basis: Basis,
): Work<[needed: Basis, needless: { row: Uint32Array; pivot: number }[]]> {
  const { kernels, bytes } = space;
  const needed: number[] = [];
  const needless: { row: Uint32Array; pivot: number }[] = [];
  const byTail = new Map<number, number>();
  for (const [i, row] of basis.rows.entries()) {
    const pivot = basis.pivots[i];
    const hash = kernels.hashWithout(row, bytes, pivot);
    const twin = byTail.get(hash);
    if (space.weigh(row) <= 2 || (twin !== undefined && kernels.hammingDistance(row, twin, bytes, 2) === 2)) {
      needless.push({ row: space.take(row) as Uint32Array, pivot });
    } else {
      needed.push(i);
      if (twin === undefined) byTail.set(hash, row);
    }
    yield 100 + 5 * space.passNs;
  }
  return [subBasis(basis, needed), needless];
}

/** Picks rows that share no button. Light ones go first, since they stand in the way of the fewest others. */
export function* pickDisjoint(
  space: VectorSpace,
  rows: readonly Vector[],
  weights: number[],
): Work<number[]> {
  const [row, taken] = [space.allocate(), space.zero()];
  const picked: number[] = [];
  for (const index of [...rows.keys()].sort((a, b) => weights[a] - weights[b])) {
    yield 3 * space.passNs;
    if (space.kernels.firstSharedBit(space.put(rows[index], row), taken, space.bytes, 0) >= 0) continue;
    space.add(taken, row);
    picked.push(index);
  }
  return picked.length < MIN_DISJOINT_ROWS ? [] : picked;
}
