// Two columns of a basis are parallel if they are equal up to their sign: every quiet pattern changes both
// buttons by one amount, or by opposite ones. What a class of such buttons costs at least is a lower bound.
import { item, setItem } from "../../common/runs";
import { carveBytes, carvedEnd, carveFrom } from "../../common/span";
import { priceOf } from "../objective";
import { gcd } from "./howell";

/** A longer class would make one step of the bound take too long, so it is cut into several. */
const MAX_CLASS: u32 = 2048;

@unmanaged
class Column {
  /** The common divisor of its entries, or the modulus less that if its sign is negative. */
  scale: u16;
  /** The number of columns in its class if it is the first of them, or else 0. */
  members: u16;
  next: u32;
}

@unmanaged
class ColumnClasses {
  readonly objective: usize;
  /** `count` rows of `bytes` each. */
  readonly rows: usize;
  readonly count: u32;
  readonly bytes: usize;
  readonly modulus: u32;
  /** A `Column` for each column. */
  columns: usize;
  /** A hash table of 2^`slotBits` words, more than there are columns. */
  slots: usize;
  slotBits: u32;
}

export function carveClasses(classes: usize, block: usize): f64 {
  const self = changetype<ColumnClasses>(classes);
  carveFrom(block);
  self.slotBits = 33 - clz(u32(self.bytes));
  self.columns = carveBytes(self.bytes * offsetof<Column>());
  self.slots = carveBytes(4 << self.slotBits);
  return carvedEnd();
}

function columnAt(columns: usize, index: u32): Column {
  return changetype<Column>(columns + index * offsetof<Column>());
}

/** Whether the first entry that differs from its negative is the larger of the two. */
function isNegative(top: usize, end: usize, bytes: usize, modulus: u32): bool {
  for (let at = top; at < end; at += bytes) {
    const twice = u32(load<u8>(at)) << 1;
    if (twice !== 0 && twice !== modulus) return twice > modulus;
  }
  return false;
}

function signed(entry: u32, negative: bool, modulus: u32): u32 {
  return negative && entry !== 0 ? modulus - entry : entry;
}

/** Sorts columns `from` to `to` into classes. */
export function classifyColumns(classes: usize, from: u32, to: u32): void {
  const self = changetype<ColumnClasses>(classes);
  const rows = self.rows;
  const bytes = self.bytes;
  const modulus = self.modulus;
  const columns = self.columns;
  const slots = self.slots;
  const end = rows + self.count * bytes;
  for (let index = from; index < to; index++) {
    const negative = isNegative(rows + index, end, bytes, modulus);
    let divisor = modulus;
    let hash: u32 = 0;
    for (let at = rows + index; at < end; at += bytes) {
      if (divisor > 1) divisor = gcd(divisor, load<u8>(at));
      hash = (hash ^ (hash >> 15) ^ signed(load<u8>(at), negative, modulus)) * 0x9e3779b9 + 1;
    }
    const column = columnAt(columns, index);
    column.scale = u16(signed(divisor, negative, modulus));

    let slot = hash >> (32 - self.slotBits);
    for (; item(slots, slot) !== 0; slot = (slot + 1) & ((1 << self.slotBits) - 1)) {
      const other = item(slots, slot) - 1;
      const opposite = negative !== isNegative(rows + other, end, bytes, modulus);
      let row = rows;
      while (row < end && load<u8>(row + other) === signed(load<u8>(row + index), opposite, modulus))
        row += bytes;
      if (row === end) break;
    }
    if (item(slots, slot) === 0 || columnAt(columns, item(slots, slot) - 1).members === MAX_CLASS) {
      setItem(slots, slot, index + 1);
    }
    const first = columnAt(columns, item(slots, slot) - 1);
    column.next = first.next;
    first.next = index;
    first.members++;
  }
}

/** The least that the classes that begin in columns `from` to `to` can cost, in the coset of `start`. */
export function boundClasses(classes: usize, from: u32, to: u32, start: usize): f64 {
  const objective = changetype<ColumnClasses>(classes).objective;
  const columns = changetype<ColumnClasses>(classes).columns;
  const modulus = changetype<ColumnClasses>(classes).modulus;
  let sum: f64 = 0;
  for (let first = from; first < to; first++) {
    const members: u32 = columnAt(columns, first).members;
    let least = f64.MAX_VALUE;
    for (let times: u32 = 0; times < modulus && least > 0; times++) {
      let cost: f64 = 0;
      for (
        let i: u32 = 0, index = first;
        i < members && cost < least;
        i++, index = columnAt(columns, index).next
      ) {
        cost += priceOf(
          objective,
          index,
          (load<u8>(start + index) + times * columnAt(columns, index).scale) % modulus,
        );
      }
      least = min(least, cost);
    }
    sum += least;
  }
  return sum;
}
