// The whole solve for a small puzzle, from tables that stay in cache.
import { addRow, useModulus, weigh } from "./rows";

/** Whether `a` is less than `b` where they first differ. */
function precedes(a: usize, b: usize, length: usize): bool {
  for (let at: usize = 0; at < length; at += 16) {
    const differing = i8x16.bitmask(i8x16.ne(v128.load(a + at), v128.load(b + at)));
    if (differing !== 0) return load<u8>(a + at + ctz(differing)) < load<u8>(b + at + ctz(differing));
  }
  return false;
}

/**
 * `vector` holds a change in `cells` bytes, then zeros for `buttons` bytes; both are multiples of 16.
 * `table` has `rank` rows of that layout, a Howell form in which a row's presses undo its cells; then
 * the `tour`, quiet patterns whose running sums are all the non-zero ones; then each row's pivot column.
 * Returns the fewest presses and leaves them at `best`, or returns -1 if the rows cannot clear the change.
 */
export function modShortest(
  table: usize,
  rank: u32,
  tour: u32,
  cells: u32,
  buttons: u32,
  modulus: u32,
  vector: usize,
  best: usize,
): i32 {
  useModulus(modulus);
  const width = cells + buttons;
  const pivots = table + rank * width + tour * buttons;
  for (let i: u32 = 0; i < rank; i++, table += width) {
    const pivot = load<u8>(pivots + i);
    const held: u32 = load<u8>(vector + pivot);
    const step: u32 = load<u8>(table + pivot);
    const times = step === 1 ? held : held / step;
    addRow(vector, table, width, times === 0 ? 0 : modulus - times);
  }
  if (weigh(vector, cells) !== 0) return -1;

  const presses = vector + cells;
  let fewest = i32.MAX_VALUE;
  for (; ; table += buttons) {
    const count = weigh(presses, buttons);
    if (count < fewest || (count === fewest && precedes(presses, best, buttons))) {
      fewest = count;
      for (let at: u32 = 0; at < buttons; at += 16) v128.store(best + at, v128.load(presses + at));
    }
    if (table === pivots) break;
    addRow(presses, table, buttons, 1);
  }
  return fewest;
}
