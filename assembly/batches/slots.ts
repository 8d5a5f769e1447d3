// Turns packed boards into bit slices and back. A *slot* of 64 bytes holds one cell of 512 boards: board
// 128 q + 16 k + i is bit k of byte 16 q + i. The transposition takes two passes of byte shuffles and one of masked swaps.

export const SLOT: u32 = 64;
export const STEP_BOARDS: u32 = 8 * SLOT;
/** One word of each board. */
const COLUMN: u32 = 4 * STEP_BOARDS;
const COLUMNS = memory.data(4 * COLUMN, 64);

export function zipLow(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

export function zipHigh(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/** Interleaves the bytes of four vectors. */
function zipBytes(from: usize, fromStep: u32, to: usize, toStep: u32): void {
  const a = v128.load(from);
  const b = v128.load(from + fromStep);
  const c = v128.load(from + 2 * fromStep);
  const d = v128.load(from + 3 * fromStep);
  const e = zipLow(a, c);
  const f = zipHigh(a, c);
  const g = zipLow(b, d);
  const h = zipHigh(b, d);
  v128.store(to, zipLow(e, g));
  v128.store(to + toStep, zipHigh(e, g));
  v128.store(to + 2 * toStep, zipLow(f, h));
  v128.store(to + 3 * toStep, zipHigh(f, h));
}

/** Interleaves the words of four vectors. */
function zipWords(from: usize, fromStep: u32, to: usize, toStep: u32): void {
  const a = v128.load(from);
  const b = v128.load(from + fromStep);
  const c = v128.load(from + 2 * fromStep);
  const d = v128.load(from + 3 * fromStep);
  const e = i32x4.shuffle(a, c, 0, 4, 1, 5);
  const f = i32x4.shuffle(a, c, 2, 6, 3, 7);
  const g = i32x4.shuffle(b, d, 0, 4, 1, 5);
  const h = i32x4.shuffle(b, d, 2, 6, 3, 7);
  v128.store(to, i32x4.shuffle(e, g, 0, 4, 1, 5));
  v128.store(to + toStep, i32x4.shuffle(e, g, 2, 6, 3, 7));
  v128.store(to + 2 * toStep, i32x4.shuffle(f, h, 0, 4, 1, 5));
  v128.store(to + 3 * toStep, i32x4.shuffle(f, h, 2, 6, 3, 7));
}

/** Where the upper bits of `upper` and the lower ones of `lower` differ, in the places of the latter. */
function delta(upper: v128, lower: v128, size: i32, mask: v128): v128 {
  return v128.and(v128.xor(i32x4.shr_u(upper, size), lower), mask);
}

/**
 * Transposes each 8×8 square of bits, which is one byte of eight vectors that lie 64 bytes apart. It does so for
 * four bytes of four quarters of the boards; the other arguments are the distances from one of those to the next.
 */
function swapBits(
  from: usize,
  fromByte: u32,
  fromQuarter: u32,
  to: usize,
  toByte: u32,
  toQuarter: u32,
): void {
  const fours = i8x16.splat(0x0f);
  const twos = i8x16.splat(0x33);
  const ones = i8x16.splat(0x55);
  for (let i: u32 = 0; i < 16; i++) {
    const source = from + (i >> 2) * fromByte + (i & 3) * fromQuarter;
    const target = to + (i >> 2) * toByte + (i & 3) * toQuarter;
    let a = v128.load(source);
    let b = v128.load(source, 64);
    let c = v128.load(source, 128);
    let d = v128.load(source, 192);
    let e = v128.load(source, 256);
    let f = v128.load(source, 320);
    let g = v128.load(source, 384);
    let h = v128.load(source, 448);
    let change = delta(a, e, 4, fours);
    a = v128.xor(a, i32x4.shl(change, 4));
    e = v128.xor(e, change);
    change = delta(b, f, 4, fours);
    b = v128.xor(b, i32x4.shl(change, 4));
    f = v128.xor(f, change);
    change = delta(c, g, 4, fours);
    c = v128.xor(c, i32x4.shl(change, 4));
    g = v128.xor(g, change);
    change = delta(d, h, 4, fours);
    d = v128.xor(d, i32x4.shl(change, 4));
    h = v128.xor(h, change);
    change = delta(a, c, 2, twos);
    a = v128.xor(a, i32x4.shl(change, 2));
    c = v128.xor(c, change);
    change = delta(b, d, 2, twos);
    b = v128.xor(b, i32x4.shl(change, 2));
    d = v128.xor(d, change);
    change = delta(e, g, 2, twos);
    e = v128.xor(e, i32x4.shl(change, 2));
    g = v128.xor(g, change);
    change = delta(f, h, 2, twos);
    f = v128.xor(f, i32x4.shl(change, 2));
    h = v128.xor(h, change);
    change = delta(a, b, 1, ones);
    a = v128.xor(a, i32x4.shl(change, 1));
    b = v128.xor(b, change);
    change = delta(c, d, 1, ones);
    c = v128.xor(c, i32x4.shl(change, 1));
    d = v128.xor(d, change);
    change = delta(e, f, 1, ones);
    e = v128.xor(e, i32x4.shl(change, 1));
    f = v128.xor(f, change);
    change = delta(g, h, 1, ones);
    g = v128.xor(g, i32x4.shl(change, 1));
    h = v128.xor(h, change);
    v128.store(target, a);
    v128.store(target, b, 64);
    v128.store(target, c, 128);
    v128.store(target, d, 192);
    v128.store(target, e, 256);
    v128.store(target, f, 320);
    v128.store(target, g, 384);
    v128.store(target, h, 448);
  }
}

/** Writes a slot for each bit of 512 boards of `words` words. It reads up to 12 bytes past them. */
export function toSlots(boards: usize, words: u32, slots: usize): void {
  const stride = 4 * words;
  for (let first: u32 = 0; first < words; first += 4) {
    let board = boards + 4 * first;
    for (let at = COLUMNS; at < COLUMNS + COLUMN; at += 16, board += 4 * stride)
      inline.always(zipBytes(board, stride, at, COLUMN));
    for (let word = first; word < min(words, first + 4); word++) {
      const column = COLUMNS + (word - first) * COLUMN;
      for (let at = column; at < column + COLUMN; at += 64) inline.always(zipWords(at, 16, at, 16));
      swapBits(column, 16, COLUMN / 4, slots + 32 * SLOT * word, 8 * SLOT, 16);
    }
  }
}

/** Undoes `toSlots`. The last words go first, since each board's may reach 12 bytes into the next. */
export function fromSlots(slots: usize, words: u32, boards: usize): void {
  const stride = 4 * words;
  for (let first = (words - 1) & ~3; <i32>first >= 0; first -= 4) {
    for (let word = first; word < min(words, first + 4); word++) {
      const column = COLUMNS + (word - first) * COLUMN;
      swapBits(slots + 32 * SLOT * word, 8 * SLOT, 16, column, 16, COLUMN / 4);
      for (let at = column; at < column + COLUMN; at += 64) inline.always(zipBytes(at, 16, at, 16));
    }
    let board = boards + 4 * first;
    for (let at = COLUMNS; at < COLUMNS + COLUMN; at += 16, board += 4 * stride)
      inline.always(zipWords(at, COLUMN, board, stride));
  }
}
