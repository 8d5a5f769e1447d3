// The reduced Howell form of rows of bytes, a column at a time and in place.
import { item, setItem } from "../../common/runs";
import { addRow, useModulus } from "../../modular/rows";
import { copyVector } from "../vectors";

/** The rows lie one after another: first the `rank` that have a pivot, then the open ones. */
@unmanaged
class Form {
  rows: usize;
  bytes: usize;
  count: u32;
  rank: u32;
  modulus: u32;
  /** A word for each row, for the column of its pivot. */
  pivots: usize;
  /** How many columns are done. */
  done: u32;

  row(index: u32): usize {
    return this.rows + index * this.bytes;
  }
}

export const HOWELL_BYTES: u32 = offsetof<Form>();

export function gcd(a: u32, b: u32): u32 {
  while (b !== 0) {
    const rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

/** Starts on `count` rows of `bytes` each. There must be room after them for the rows that the form adds. */
export function openHowell(
  form: usize,
  rows: usize,
  count: u32,
  bytes: usize,
  modulus: u32,
  pivots: usize,
): void {
  const self = changetype<Form>(form);
  self.rows = rows;
  self.count = count;
  self.bytes = bytes;
  self.modulus = modulus;
  self.pivots = pivots;
  self.rank = self.done = 0;
}

/** How many rows there are at present; at the end, the rank. */
export function howellRows(form: usize): u32 {
  return changetype<Form>(form).count;
}

function swapVectors(a: usize, b: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes && a !== b; at += 16) {
    const held = v128.load(a + at);
    v128.store(a + at, v128.load(b + at));
    v128.store(b + at, held);
  }
}

/** Makes the first open row the pivot of `column`. Returns its entry there, or the modulus if there is none. */
function choosePivot(self: Form, column: u32): u32 {
  const modulus = self.modulus;
  const pivot = self.row(self.rank);
  let step = modulus;
  for (let index = self.rank; index < self.count && step > 1; index++) {
    const entry = load<u8>(self.row(index) + column);
    if (entry === 0 || entry % step === 0) continue;
    if (step === modulus) swapVectors(pivot, self.row(index), self.bytes);
    step = gcd(step, entry);
    // Some multiple of this row always brings the pivot down to the common divisor.
    let times: u32 = 0;
    while (gcd(modulus, load<u8>(pivot + column) + times * entry) !== step) times++;
    if (times > 0) addRow(pivot, self.row(index), self.bytes, times);
  }
  if (step === modulus) return step;
  let unit: u32 = 1;
  while ((unit * load<u8>(pivot + column)) % modulus !== step || gcd(unit, modulus) > 1) unit++;
  if (unit > 1) addRow(pivot, pivot, self.bytes, unit - 1);
  return step;
}

/** Reduces `column` by its pivot, whose entry is `step`. Returns how many rows changed. */
function eliminate(self: Form, column: u32, step: u32): u32 {
  const pivot = self.row(self.rank);
  setItem(self.pivots, self.rank++, column);
  // The multiple that clears the pivot may leave something in other columns.
  if (step > 1) {
    const rest = self.row(self.count);
    memory.fill(rest, 0, self.bytes);
    if (addRow(rest, pivot, self.bytes, self.modulus / step) > 0) self.count++;
  }
  let changed: u32 = 0;
  for (let index = i32(self.count) - 1; index >= 0; index--) {
    const row = self.row(index);
    const entry: u32 = load<u8>(row + column);
    if (row === pivot || entry < step) continue;
    changed++;
    const isZero = addRow(row, pivot, self.bytes, self.modulus - entry / step) === 0;
    if (isZero) copyVector(row, self.row(--self.count), self.bytes);
  }
  return changed;
}

/**
 * Goes on for about `budget` bytes of work, and returns how many it took: 0 once the form is finished.
 * Pivots are taken from the `width` columns that `order` lists, or from the first ones if that is 0.
 * Rows that are zero in all of those are left out.
 */
export function continueHowell(form: usize, order: usize, width: u32, budget: u32): u32 {
  const self = changetype<Form>(form);
  useModulus(self.modulus);
  let work: u32 = 0;
  for (; self.done < width && self.rank < self.count && work < budget; self.done++) {
    const column = order === 0 ? self.done : item(order, self.done);
    const step = choosePivot(self, column);
    work += 16 * (self.count - self.rank);
    if (step < self.modulus) work += (2 + eliminate(self, column, step)) * (self.bytes + 64);
  }
  if (work === 0) self.count = self.rank;
  return work;
}

/** Writes to `order` all `width` columns, shuffled by `seed`. Those whose byte in `keys` is under `threshold` come first. */
export function orderColumns(order: usize, width: u32, seed: f64, keys: usize, threshold: u32): void {
  // Multiples of an irrational number spread the strides evenly.
  const turns = seed * Math.SQRT2;
  let stride = u32((turns - floor(turns)) * width);
  while (gcd(stride, width) > 1) stride++;
  for (let i: u32 = 0, column = u32(u64(seed) % width), count: u32 = 0; i < 2 * width; i++) {
    if (u32(load<u8>(keys + column)) < threshold === i < width) setItem(order, count++, column);
    column += stride;
    if (column >= width) column -= width;
  }
}
