// A column stands for the buttons that every quiet pattern treats alike. It takes 16 bytes:
//
//   0   u64  signature: bit i says whether pattern i presses these buttons
//   8   i32  weight: how many of them the start leaves alone, less how many it presses
//   12  i32  the weight negated, so that a sign can be chosen by address

export const COLUMN_BYTES: usize = 16;

/** Transposes the two 32×32 bit matrices in the low and high halves of 32 signatures, by swapping corners. */
function transposeHalves(columns: usize): void {
  for (let size: u64 = 16, mask: u64 = 0x0000ffff0000ffff; size > 0; size >>= 1, mask ^= mask << size) {
    const step = usize(size) * COLUMN_BYTES;
    for (let at: usize = 0; at < 32 * COLUMN_BYTES; at = (at + step + COLUMN_BYTES) & ~step) {
      const upper = load<u64>(columns + at);
      const lower = load<u64>(columns + at + step);
      const change = ((upper >> size) ^ lower) & mask;
      store<u64>(columns + at, upper ^ (change << size));
      store<u64>(columns + at + step, lower ^ change);
    }
  }
}

/**
 * Writes a column at `out` for each bit of `mask`, and returns how many. `mask`, `start` and the `count`
 * patterns lie one after another from `mask`, each of `words` words. `out` needs room for 32 spare columns.
 */
export function gatherColumns(mask: usize, count: usize, words: u32, out: usize): u32 {
  const stride = usize(words) << 2;
  let end = out;
  for (let at = mask; at < mask + stride; at += 4) {
    const wanted = load<u32>(at);
    if (wanted === 0) continue;
    // Columns are built at the place of their bit in the word, then closed up.
    const places = end;
    for (let row: usize = 0; row < 32; row++) {
      const low = row < count ? load<u32>(at + (row + 2) * stride) : 0;
      const high = row + 32 < count ? load<u32>(at + (row + 34) * stride) : 0;
      store<u64>(places + row * COLUMN_BYTES, u64(low) | (u64(high) << 32));
    }
    transposeHalves(places);
    const pressed = load<u32>(at + stride);
    for (let bits = wanted; bits !== 0; bits &= bits - 1) {
      store<u64>(end, load<u64>(places + usize(ctz(bits)) * COLUMN_BYTES));
      store<i32>(end, 1 - 2 * i32((pressed >> ctz(bits)) & 1), 8);
      end += COLUMN_BYTES;
    }
  }
  return u32((end - out) / COLUMN_BYTES);
}

/**
 * Sums the columns of equal signature in place, drops those that cancel, and returns how many are left.
 * `slots` is a zeroed hash table of 2^`slotBits` words, more than there are columns.
 */
export function mergeColumns(columns: usize, count: usize, slots: usize, slotBits: u32): u32 {
  let merged = columns;
  for (let at = columns; at < columns + count * COLUMN_BYTES; at += COLUMN_BYTES) {
    const signature = load<u64>(at);
    let slot = u32((signature * 0x9e3779b97f4a7c15) >> (64 - slotBits));
    let twin = load<usize>(slots + (slot << 2));
    while (twin !== 0 && load<u64>(twin) !== signature) {
      slot = (slot + 1) & ((1 << slotBits) - 1);
      twin = load<usize>(slots + (slot << 2));
    }
    if (twin !== 0) {
      store<i32>(twin, load<i32>(twin, 8) + load<i32>(at, 8), 8);
    } else {
      store<usize>(slots + (slot << 2), merged);
      store<i32>(merged, load<i32>(at, 8), 8);
      store<u64>(merged, signature);
      merged += COLUMN_BYTES;
    }
  }
  let kept = columns;
  for (let at = columns; at < merged; at += COLUMN_BYTES) {
    const weight = load<i32>(at, 8);
    store<u64>(kept, load<u64>(at));
    store<i32>(kept, weight, 8);
    store<i32>(kept, -weight, 12);
    if (weight !== 0) kept += COLUMN_BYTES;
  }
  return u32((kept - columns) / COLUMN_BYTES);
}
