import { bitAt, wordsFor } from "../../algebra/bits.ts";
import { reducedEchelon, transposeBits } from "../../gf2/dense.ts";
import type { Matrix } from "../system.ts";
import { type BitMove, countBitDistances } from "./census-kernels.ts";

/** See `LinearAlgebra.census`. The rank of `effects` is at most 28. */
export function bitCensus(
  { rows: buttons, columns: cells, entries }: Matrix,
  free: Uint32Array | null,
): number[] {
  const moves = new Uint32Array((buttons + 1) * wordsFor(cells));
  moves.set(entries);
  if (free) moves.set(free, entries.length);
  // With the moves as columns, each reduced column names its move by the basis buttons that make it.
  const { words, pivots } = reducedEchelon(cells, buttons + 1, transposeBits(buttons + 1, cells, moves));
  const basis = pivots.filter((pivot) => pivot < buttons);
  const rowBits = 32 * wordsFor(buttons + 1);
  const nameOf = (move: number): number =>
    basis.reduce((name, _, row) => name | (bitAt(words, row * rowBits + move) << row), 0);

  const names = new Set(Array.from({ length: buttons }, (_, button) => nameOf(button)));
  const others: BitMove[] = [...names]
    .filter((name) => (name & (name - 1)) !== 0)
    .map((name) => ({ name, cost: 1 }));
  // If no presses make the free move, it leads to a second set of boards just like the first.
  const copies = basis.length < pivots.length ? 2 : 1;
  if (free && copies === 1) others.push({ name: nameOf(buttons), cost: 0 });
  return countBitDistances(basis.length, others).map((count) => count * copies);
}
