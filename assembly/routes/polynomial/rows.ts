// Light chasing on packed rows. A row is a buffer of whole vectors, zero past its width, with a margin of
// 16 zero bytes after it, from which a shift takes its last carry. U is "shift left plus shift right".
// Every row is a polynomial in one generator, applied to cell 0: in U, or in the rotation if the row is a ring.
import { entryAt, fewBits, shiftedVector, xorBits, xorFewBits } from "../../common/runs";

// What a press changes in its own row, as a sum of these. src/solver/routes/polynomial/rows.ts has the same numbers.
const SELF: u32 = 1;
const BESIDE: u32 = 2;
/** With `BESIDE`: the two ends of the row are neighbours. */
const RING: u32 = 4;

/** A pass over rows of a packed board. Every row that it names has a margin. */
@unmanaged
export class RowChase {
  readonly board: usize;
  /** The bit at which row 0 of the pass starts, and the bits from one row to the next: negative to go upwards. */
  readonly from: u32;
  readonly stride: i32;
  readonly width: u32;
  /** What a press changes in its own row. */
  readonly rule: u32;
  /** The presses of the next row and of the one before it, which the pass carries on. */
  readonly row: usize;
  readonly above: usize;
  /** A row that is written over. */
  readonly swap: usize;
  /** 1 if the presses replace the lights. */
  readonly record: u32;
}

/**
 * The bytes of a row, without its margin.
 * @param width the bits of a row
 */
export function rowBytes(width: u32): usize {
  return ((width + 127) >> 7) << 4;
}

// Rows are read and written in whole vectors, with the carries in registers. A load that straddles recent stores stalls.

/** The high word of `low` and the low word of `high`, which hold the bits that a shift carries between the two. */
export function seamOf(low: v128, high: v128): v128 {
  return i64x2.shuffle(low, high, 1, 2);
}

/** `bits` moved one place up its row, given the seam below it. */
export function shiftedUp(bits: v128, seam: v128): v128 {
  return v128.or(i64x2.shl(bits, 1), i64x2.shr_u(seam, 63));
}

function shiftedDown(bits: v128, seam: v128): v128 {
  return v128.or(i64x2.shr_u(bits, 1), i64x2.shl(seam, 63));
}

/** Zeroes the last vector of `row` past its width. */
export function trim(row: usize, width: u32): void {
  const last = row + rowBytes(width) - 16;
  const kept = u64.MAX_VALUE >> ((0 - width) & 63);
  const mask = (width - 1) & 64 ? i64x2(-1, kept) : i64x2(kept, 0);
  v128.store(last, v128.and(v128.load(last), mask));
}

/** Adds cell `from` of `source` to cell `to` of `target`. */
function addCell(target: usize, to: u32, source: usize, from: u32): void {
  const word = target + ((to >> 6) << 3);
  store<u64>(word, load<u64>(word) ^ ((<u64>entryAt(source, from, 2)) << (to & 63)));
}

/** `target = generator·source + addend`, with `addend` taken `times` (0 or 1) times. */
export function stepRow(
  target: usize,
  source: usize,
  addend: usize,
  times: u32,
  width: u32,
  isRing: bool,
): void {
  const taken = i32x4.splat(0 - times);
  let seam = seamOf(i64x2.splat(0), v128.load(source));
  for (let at: usize = 0, end = rowBytes(width); at < end; at += 16) {
    const bits = v128.load(source + at);
    let product = shiftedUp(bits, seam);
    seam = seamOf(bits, v128.load(source + at, 16));
    if (!isRing) product = v128.xor(product, shiftedDown(bits, seam));
    v128.store(target + at, v128.xor(product, v128.and(v128.load(addend + at), taken)));
  }
  trim(target, width);
  if (isRing) addCell(target, 0, source, width - 1);
}

/** Turns `above` into the presses below `row`, and leaves lights + presses in `swap`. */
function chaseOneRow(self: RowChase, from: u32, row: usize, above: usize): void {
  const swap = self.swap;
  const width = self.width;
  const rule = self.rule;
  const lights = self.board + (from >> 3);
  let seam = seamOf(i64x2.splat(0), v128.load(row));
  for (let at: usize = 0, end = rowBytes(width); at < end; at += 16) {
    const lit = inline.always(shiftedVector(lights + at, from & 7));
    const presses = v128.load(row + at);
    const both = v128.xor(lit, presses);
    const up = shiftedUp(presses, seam);
    seam = seamOf(presses, v128.load(row + at, 16));
    v128.store(swap + at, both);
    let below = v128.xor(rule & SELF ? both : lit, v128.load(above + at));
    if (rule & BESIDE) below = v128.xor(below, v128.xor(up, shiftedDown(presses, seam)));
    v128.store(above + at, below);
  }
  trim(above, width);
  if (rule & RING) {
    addCell(above, 0, row, width - 1);
    addCell(above, width - 1, row, 0);
  }
}

/** A row of up to 56 bits stays in a register, which is several times faster than a trip through memory. */
function chaseNarrow(self: RowChase, from: u32, count: u32): void {
  const board = self.board;
  const step = self.stride;
  const width = self.width;
  const rule = self.rule;
  const record = self.record;
  const mask = ((<u64>1) << width) - 1;
  let current = load<u64>(self.row);
  let previous = load<u64>(self.above);
  for (let i: u32 = 0; i < count; i++, from += step) {
    const both = inline.always(fewBits(board, from, width)) ^ current;
    if (record) inline.always(xorFewBits(board, from, both));
    let next = both ^ previous ^ (current << 1) ^ (current >> 1);
    // The cross, which is the commonest, pays one branch for all the others.
    if (rule !== (SELF | BESIDE)) {
      if (!(rule & SELF)) next ^= current;
      if (!(rule & BESIDE)) next ^= (current << 1) ^ (current >> 1);
      if (rule & RING) next ^= (current << (width - 1)) ^ (current >> (width - 1));
    }
    previous = current;
    current = next & mask;
  }
  store<u64>(self.row, current);
  store<u64>(self.above, previous);
}

/**
 * Chases `count` rows from `first` on: x[i+1] = b[i] + rule·x[i] + x[i-1], where b is the lights and x the presses.
 * Past the last row of the board, `row` is the residual.
 */
export function chaseRows(chase: usize, first: u32, count: u32): void {
  const self = changetype<RowChase>(chase);
  const width = self.width;
  const row = self.row;
  const above = self.above;
  const swap = self.swap;
  let from = self.from + first * self.stride;
  if (width <= 56) {
    chaseNarrow(self, from, count);
    return;
  }
  for (let i: u32 = 0; i < count; i++, from += self.stride) {
    chaseOneRow(self, from, i & 1 ? above : row, i & 1 ? row : above);
    if (self.record) xorBits(self.board, from, swap, 0, width);
  }
  if (count & 1) {
    memory.copy(swap, row, rowBytes(width));
    memory.copy(row, above, rowBytes(width));
    memory.copy(above, swap, rowBytes(width));
  }
}

/**
 * Multiplies `row` by a power of the generator.
 * @param row a row with its margin
 * @param power how many times
 * @param spare another row, which is written over
 * @param width the bits of a row
 * @param isRing whether the ends of a row are joined
 */
export function multiplyByPower(row: usize, power: u32, spare: usize, width: u32, isRing: bool): void {
  for (let i: u32 = 0; i < power; i++)
    stepRow(i & 1 ? row : spare, i & 1 ? spare : row, row, 0, width, isRing);
  if (power & 1) memory.copy(row, spare, rowBytes(width));
}

/**
 * Multiplies `row` by the generator until its dot product with `other` is 1, as the caller knows it will.
 * @param row a row with its margin
 * @param other a row that stays as it is
 * @param spare another row, which is written over
 * @param width the bits of a row
 * @param isRing whether the ends of a row are joined
 */
export function multiplyUntilOdd(row: usize, other: usize, spare: usize, width: u32, isRing: bool): void {
  for (let power: u32 = 0; power < width; power++) {
    let common: u64 = 0;
    for (let at: usize = 0; at < rowBytes(width); at += 8)
      common ^= load<u64>(row + at) & load<u64>(other + at);
    if (popcnt(common) & 1) return;
    multiplyByPower(row, 1, spare, width, isRing);
  }
  unreachable();
}
