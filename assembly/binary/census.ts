// Distances over all changes that presses can make, a byte each. A change is named by which buttons of a
// basis make it, so with those buttons alone its distance is the number of bits in its name.

/**
 * Gives each change its distance by the basis buttons alone.
 * @param distances a byte for each change
 * @param rank there are 2^rank changes
 */
export function fillDistances(distances: usize, rank: u32): void {
  const first = i8x16(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
  for (let at: u32 = 0; at < (<u32>1) << rank; at += 16) {
    v128.store(distances + at, i8x16.add(first, i8x16.splat(<i8>popcnt(at))));
  }
}

/**
 * Allows one more move, the change named `move`, at `cost`. Nothing is gained by making a move twice.
 * @param distances a byte for each change
 * @param rank there are 2^rank changes
 * @param move the name of the change that it makes
 * @param cost its presses
 */
export function allowMove(distances: usize, rank: u32, move: u32, cost: u32): void {
  const lanes = v128.xor(
    i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
    i8x16.splat(<i8>(move & 15)),
  );
  const price = i8x16.splat(<i8>cost);
  for (let at: u32 = 0; at < (<u32>1) << rank; at += 16) {
    const viaMove = i8x16.add(i8x16.swizzle(v128.load(distances + (at ^ (move & ~15))), lanes), price);
    v128.store(distances + at, i8x16.min_u(v128.load(distances + at), viaMove));
  }
}

/** Eight histograms of 32 entries, so that equal neighbours need not wait for one another. */
const HISTOGRAMS = memory.data(8 * 32 * 4, 16);

/** Adds `count` `distances` to `counts`, which has a word for each distance below 32. */
export function tallyDistances(distances: usize, count: u32, counts: usize): void {
  memory.fill(HISTOGRAMS, 0, 8 * 32 * 4);
  for (let at: u32 = 0; at < count; at++) {
    const entry = ((at & 7) << 7) + ((<u32>load<u8>(distances + at)) << 2);
    store<u32>(entry, load<u32>(entry, HISTOGRAMS) + 1, HISTOGRAMS);
  }
  for (let at: usize = 0; at < 8 * 32 * 4; at += 4)
    store<u32>(counts + (at & 127), load<u32>(counts + (at & 127)) + load<u32>(at, HISTOGRAMS));
}
