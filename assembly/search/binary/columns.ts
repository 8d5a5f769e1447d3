// A column stands for the buttons that every quiet pattern treats alike. It takes 16 bytes:
//
//   0   u64  signature: bit i says whether pattern i presses these buttons
//   8   i32  weight: the cost of those that the start leaves alone, less that of those that it presses
//   12  i32  the weight negated, so that a sign can be chosen by address
import { item } from "../../common/runs";
import { TILE, tileColumn, transposeTile } from "../../common/transpose";
import { priceOf } from "../objective";
import { copyVector, xorVector } from "../vectors";

export const COLUMN_BYTES: usize = 16;

export function writeColumn(column: usize, signature: u64, weight: i32): void {
  store<u64>(column, signature);
  store<i32>(column, weight, 8);
  store<i32>(column, -weight, 12);
}

/** The solutions `start` plus any sum of `count` patterns, at most 64. */
@unmanaged
class Coset {
  readonly objective: usize;
  readonly start: usize;
  /** The address of each pattern. */
  readonly rows: usize;
  readonly count: u32;
}

/** Writes to `target` the solution of a `Coset` whose patterns are the bits of `choice`, and returns `target`. */
export function writeChoice(coset: usize, choice: u64, bytes: usize, target: usize): usize {
  const self = changetype<Coset>(coset);
  copyVector(target, self.start, bytes);
  for (; choice !== 0; choice &= choice - 1) xorVector(target, item(self.rows, u32(ctz(choice))), bytes);
  return target;
}

/** Writes a column of a `Coset` at `out` for each button in words `from` to `to` of `mask`, and returns how many. */
export function gatherColumns(coset: usize, mask: usize, from: u32, to: u32, out: usize): u32 {
  const self = changetype<Coset>(coset);
  const objective = self.objective;
  const rows = self.rows;
  const count = self.count;
  let end = out;
  for (let word = from; word < to; word++) {
    if (item(mask, word) === 0) continue;
    // The first two squares of the tile become the low and high halves of the signatures.
    for (let row: u32 = 0; row < 32; row++) {
      store<u32>(TILE + row * 16, row < count ? item(item(rows, row), word) : 0);
      store<u32>(TILE + row * 16, row + 32 < count ? item(item(rows, row + 32), word) : 0, 4);
    }
    transposeTile();
    const pressed = item(self.start, word);
    for (let bits = item(mask, word); bits !== 0; bits &= bits - 1, end += COLUMN_BYTES) {
      const signature = u64(tileColumn(ctz(bits))) | (u64(tileColumn(32 + ctz(bits))) << 32);
      const weight = objective === 0 ? 1 : i32(priceOf(objective, (word << 5) + ctz(bits), 1));
      writeColumn(end, signature, select<i32>(-weight, weight, (pressed >> ctz(bits)) & 1));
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
    writeColumn(kept, load<u64>(at), weight);
    if (weight !== 0) kept += COLUMN_BYTES;
  }
  return u32((kept - columns) / COLUMN_BYTES);
}

/** The highest score that `count` columns could have: the sum of their weights without signs. */
export function sumMagnitudes(columns: usize, count: usize): f64 {
  let sum: u64 = 0;
  for (let at = columns; at < columns + count * COLUMN_BYTES; at += COLUMN_BYTES)
    sum += abs(load<i32>(at, 8));
  return f64(sum);
}
