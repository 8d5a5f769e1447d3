// What splitting into components does with two colours alone.

import type { Work } from "../../../base/work.ts";
import type { Component } from "../subproblem.ts";
import { VectorSpace } from "../vectors.ts";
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

/** Cuts rows down to the words that they touch. `marks` is room for a vector, left zero, and for a list of words. */
export function* binaryComponent(
  whole: VectorSpace,
  basis: Basis,
  marks: { touched: number; places: number },
): Work<Component> {
  const { arena, kernels, bytes } = whole;
  const { touched } = marks;
  let words = 0;
  for (const row of basis.rows) {
    words += kernels.touchUnits(row, touched, bytes, 2, marks.places);
    yield 3 * whole.passNs;
  }
  const space = new VectorSpace(arena, 32 * words, 2);
  const [mask, own, taken] = [space.zero(), space.zero(), space.zero()];
  kernels.listWords(touched, bytes, marks.places, mask);

  const rows: Uint32Array[] = [];
  const pivots: number[] = [];
  const weights: number[] = [];
  for (const row of basis.rows) {
    kernels.gatherUnits(own, row, marks.places, words, mask, 2);
    rows.push(space.take(own) as Uint32Array);
    pivots.push(kernels.leadingBit(own, 0, space.bytes));
    weights.push(space.weigh(own));
    yield 200 + 10 * space.passNs;
  }

  // Light rows go first, since they stand in the way of the fewest others.
  const disjointRows: number[] = [];
  for (const index of [...rows.keys()].sort((a, b) => weights[a] - weights[b])) {
    yield 3 * space.passNs;
    if (kernels.firstSharedBit(space.put(rows[index], own), taken, space.bytes, 0) >= 0) continue;
    space.add(taken, own);
    disjointRows.push(index);
  }
  return {
    rows,
    pivots,
    places: arena.takeWords(marks.places, words),
    mask: arena.takeWords(mask, words),
    disjointRows: disjointRows.length < MIN_DISJOINT_ROWS ? [] : disjointRows,
  };
}
