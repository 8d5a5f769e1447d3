// How many boards need each number of presses: the weight distribution of the coset leaders, by dynamic programming
// over a table of all boards that presses reach. Cost: a pass over its 2^rank bytes for each button outside a basis.
import censusPart from "../../../build/parts/census.js";
import { bitAt, wordsFor } from "../../algebra/bits.ts";
import { finish, inSteps } from "../../base/work.ts";
import { reducedEchelon, transposeBits } from "../../gf2/dense.ts";
import { withArena } from "../../wasm/arena.ts";
import { partKernels } from "../../wasm/parts.ts";
import type { Matrix } from "../system.ts";

/** Entry k counts the changes that take k presses, given that the change `free` takes none. The rank is at most 28. */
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
  const rank = basis.length;
  // If no presses make the free move, it leads to a second set of boards just like the first.
  const copies = rank < pivots.length ? 2 : 1;
  return withArena((arena) => {
    const kernels = partKernels(arena, censusPart);
    const [distances, counts] = [arena.alloc(2 ** rank), arena.zeroed(4 * 32)];
    kernels.fillDistances(distances, rank);
    for (const name of names) if (name & (name - 1)) kernels.allowMove(distances, rank, name, 1);
    if (free && copies === 1) kernels.allowMove(distances, rank, nameOf(buttons), 0);
    finish(inSteps(2 ** rank, 8, (first, count) => kernels.tallyDistances(distances + first, count, counts)));
    // The only zeros are at the end.
    return Array.from(arena.takeWords(counts, 32), (count) => count * copies).filter(Boolean);
  });
}
