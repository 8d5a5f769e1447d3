import { withArena } from "../../wasm/arena.ts";

/** Going `shift[i]` along each axis i costs `cost`. Axes past the end of `shift` are still untouched. */
export interface Move {
  readonly shift: readonly number[];
  readonly cost: number;
}

/** Above any distance: 28 bits of group hold no more than four axes of 255. */
const FARTHEST = 1024;
/** The least length of a block. A much longer one would leave the first-level cache. */
const BLOCK = 1024;

/** For each element of these axes, in order, the offset of the element `shift` further on. */
function shifted(radices: readonly number[], shift: readonly number[], bytes: number): Uint32Array {
  const offsets = new Uint32Array(radices.reduce((size, radix) => size * radix, 1));
  let size = 1;
  radices.forEach((radix, axis) => {
    for (let digit = radix - 1; digit >= 0; digit--) {
      const offset = ((digit + shift[axis]) % radix) * size * bytes;
      for (let i = 0; i < size; i++) offsets[digit * size + i] = offsets[i] + offset;
    }
    size *= radix;
  });
  return offsets;
}

/** How many elements of a sum of cyclic groups lie at each distance from 0, each move being offered once. */
export function countDistances(radices: readonly number[], moves: Iterable<Move>): number[] {
  return withArena((arena) => {
    const size = radices.reduce((product, radix) => product * radix, 1);
    const distances = arena.alloc(size * 2);
    arena.u8.fill(255, distances, distances + size * 2).fill(0, distances, distances + 2);
    for (const { shift, cost } of moves) {
      let split = 0;
      for (let length = 1; split < shift.length && length < BLOCK; split++) length *= radices[split];
      const places = shifted(radices.slice(0, split), shift, 2);
      const blocks = shifted(radices.slice(split, shift.length), shift.slice(split), places.length * 2);
      withArena(() =>
        arena.kernels.modRelax(
          distances,
          arena.put(blocks),
          blocks.length,
          arena.put(places),
          places.length,
          cost,
        ),
      );
    }
    const counts = arena.zeroed(FARTHEST * 4);
    arena.kernels.modTally(distances, size, counts);
    // One press less leads from any distance to the one before it, so the only zeros are at the end.
    return [...arena.takeWords(counts, FARTHEST)].filter((count) => count > 0);
  });
}
