// A prepared inverse for boards and records of one word, sixteen boards at a time. A *plane* is a vector with the
// same byte of each board. A table of sixteen bytes fits in a vector too, so one `swizzle` looks up a nibble of
// every board. That applies the inverse, and then counts the presses of each solution.
// Records are as in tables/lookup.ts. Cost: 32 swizzles, and 8 for each quiet pattern, for sixteen boards.
import { item } from "../common/runs";
import { HEADER_BYTES, Inverse, STRIP } from "../tables/lookup";
import { zipHigh, zipLow } from "./slots";

/** The map from words to words: for each of 4 planes, a table for each of 8 nibbles. */
const MAP_BYTES: usize = 8 * 4 * 16;
/** For one quiet pattern: a table for each of 8 nibbles, of the bits in which it differs from the pattern. */
const WEIGHTS_BYTES: usize = 8 * 16;
/** A group of up to 16 quiet patterns: their 4 planes, and then the weights of each. */
const GROUP_BYTES: usize = 4 * 16 + 16 * WEIGHTS_BYTES;

/** Boards are taken in blocks of this many bytes, so that the passes over one stay in the first-level cache. */
const BLOCK_BYTES: usize = 1024;
const PLANES = memory.data(<i32>BLOCK_BYTES, 64);
const RIVAL_COUNTS = memory.data(<i32>BLOCK_BYTES, 64);
const RIVAL_PRESSES = memory.data(<i32>BLOCK_BYTES, 64);

/** The size of the tables of an `Inverse`. */
export function planeTablesBytes(inverse: usize): usize {
  const nullity = changetype<Inverse>(inverse).nullity;
  return HEADER_BYTES + MAP_BYTES + (((1 << nullity) + 15) >> 4) * GROUP_BYTES;
}

/** The XOR of the `records` that the bits of `subset` pick. */
function sumOf(records: usize, subset: u32): u32 {
  let sum: u32 = 0;
  for (; subset !== 0; subset &= subset - 1) sum ^= load<u32>(records + STRIP * ctz(subset));
  return sum;
}

/** Writes `word` to one lane of four planes that lie `stride` bytes apart. */
function storeLane(lane: usize, stride: u32, word: u32): void {
  for (let plane: u32 = 0; plane < 4; plane++) store<u8>(lane + stride * plane, word >> (8 * plane));
}

/**
 * @param header an `Inverse`, at the start of room for `planeTablesBytes`
 * @param ofCells a record for each of 32 cells
 * @param ofQuiet a record for each quiet generator, the one that matters least to the tie-break first
 */
export function fillPlaneTables(header: usize, ofCells: usize, ofQuiet: usize): void {
  const nullity = changetype<Inverse>(header).nullity;
  const tables = header + HEADER_BYTES;
  for (let i: u32 = 0; i < 8 * 16; i++) {
    storeLane(tables + i, 8 * 16, sumOf(ofCells, (i & 15) << (4 * (i >> 4))));
  }
  for (let index: u32 = 0; index < (<u32>1) << nullity; index++) {
    const pattern = sumOf(ofQuiet, index);
    const group = tables + MAP_BYTES + (index >> 4) * GROUP_BYTES;
    storeLane(group + (index & 15), 16, pattern);
    const weights = group + 64 + (index & 15) * WEIGHTS_BYTES;
    for (let i: u32 = 0; i < 8 * 16; i++)
      store<u8>(weights + i, popcnt(((pattern >> (4 * (i >> 4))) ^ i) & 15));
  }
}

/** Writes the records of `bytes` bytes of boards, each XOR `target`, to PLANES. */
function mapBoards(map: usize, cells: u32, target: u32, boards: usize, bytes: usize): void {
  const usesLastNibble = cells > 28;
  const shift = i32x4.splat(target);
  const nibble = i8x16.splat(15);
  for (let at: usize = 0; at < bytes; at += 64) {
    let a = v128.xor(v128.load(boards + at), shift);
    let b = v128.xor(v128.load(boards + at, 16), shift);
    let c = v128.xor(v128.load(boards + at, 32), shift);
    let d = v128.xor(v128.load(boards + at, 48), shift);
    // Four perfect shuffles of the 64 bytes turn words into planes, and two more would turn them back.
    for (let twice = 0; twice < 2; twice++) {
      const e = zipLow(a, c);
      const f = zipHigh(a, c);
      const g = zipLow(b, d);
      const h = zipHigh(b, d);
      a = zipLow(e, g);
      b = zipHigh(e, g);
      c = zipLow(f, h);
      d = zipHigh(f, h);
    }
    const a0 = v128.and(a, nibble);
    const a1 = v128.and(i16x8.shr_u(a, 4), nibble);
    const b0 = v128.and(b, nibble);
    const b1 = v128.and(i16x8.shr_u(b, 4), nibble);
    const c0 = v128.and(c, nibble);
    const c1 = v128.and(i16x8.shr_u(c, 4), nibble);
    const d0 = v128.and(d, nibble);
    const d1 = v128.and(i16x8.shr_u(d, 4), nibble);
    for (let plane: usize = 0; plane < 64; plane += 16) {
      const tables = map + 8 * plane;
      let sum = i8x16.swizzle(v128.load(tables), a0);
      sum = v128.xor(sum, i8x16.swizzle(v128.load(tables, 16), a1));
      sum = v128.xor(sum, i8x16.swizzle(v128.load(tables, 32), b0));
      sum = v128.xor(sum, i8x16.swizzle(v128.load(tables, 48), b1));
      sum = v128.xor(sum, i8x16.swizzle(v128.load(tables, 64), c0));
      sum = v128.xor(sum, i8x16.swizzle(v128.load(tables, 80), c1));
      sum = v128.xor(sum, i8x16.swizzle(v128.load(tables, 96), d0));
      if (usesLastNibble) sum = v128.xor(sum, i8x16.swizzle(v128.load(tables, 112), d1));
      v128.store(at + plane, sum, PLANES);
    }
  }
}

/** Writes four answers. A record with a syndrome gives count -1 and no press. */
function storeAnswers(counts: usize, presses: usize, weights: v128, records: v128, syndrome: v128): void {
  const solvable = i32x4.eq(v128.and(records, syndrome), i32x4.splat(0));
  v128.store(counts, v128.or(weights, v128.not(solvable)));
  v128.store(presses, v128.and(records, solvable));
}

/** For each record in PLANES, writes the first of its lightest sums with the `patterns` patterns of `group`. */
function pickLightest(
  group: usize,
  patterns: u32,
  buttons: u32,
  bytes: usize,
  counts: usize,
  presses: usize,
): void {
  const nibble = i8x16.splat(15);
  const usesLastNibble = buttons > 28;
  const mask = i32x4.splat(<u32>((<u64>-1) << buttons));
  const end = group + 64 + patterns * WEIGHTS_BYTES;
  for (let at: usize = 0; at < bytes; at += 64, counts += 64, presses += 64) {
    let a = v128.load(at, PLANES);
    let b = v128.load(at, PLANES + 16);
    let c = v128.load(at, PLANES + 32);
    let d = v128.load(at, PLANES + 48);
    const a0 = v128.and(a, nibble);
    const a1 = v128.and(i16x8.shr_u(a, 4), nibble);
    const b0 = v128.and(b, nibble);
    const b1 = v128.and(i16x8.shr_u(b, 4), nibble);
    const c0 = v128.and(c, nibble);
    const c1 = v128.and(i16x8.shr_u(c, 4), nibble);
    const d0 = v128.and(d, nibble);
    const d1 = v128.and(i16x8.shr_u(d, 4), nibble);
    let fewest = i8x16.splat(127);
    let best = i8x16.splat(0);
    let index = best;
    for (let tables = group + 64; tables < end; tables += WEIGHTS_BYTES) {
      let sum = i8x16.swizzle(v128.load(tables), a0);
      sum = i8x16.add(sum, i8x16.swizzle(v128.load(tables, 16), a1));
      sum = i8x16.add(sum, i8x16.swizzle(v128.load(tables, 32), b0));
      sum = i8x16.add(sum, i8x16.swizzle(v128.load(tables, 48), b1));
      sum = i8x16.add(sum, i8x16.swizzle(v128.load(tables, 64), c0));
      sum = i8x16.add(sum, i8x16.swizzle(v128.load(tables, 80), c1));
      sum = i8x16.add(sum, i8x16.swizzle(v128.load(tables, 96), d0));
      if (usesLastNibble) sum = i8x16.add(sum, i8x16.swizzle(v128.load(tables, 112), d1));
      best = i8x16.max_u(best, v128.and(index, i8x16.gt_s(fewest, sum)));
      fewest = i8x16.min_u(fewest, sum);
      index = i8x16.add(index, i8x16.splat(1));
    }
    a = v128.xor(a, i8x16.swizzle(v128.load(group), best));
    b = v128.xor(b, i8x16.swizzle(v128.load(group, 16), best));
    c = v128.xor(c, i8x16.swizzle(v128.load(group, 32), best));
    d = v128.xor(d, i8x16.swizzle(v128.load(group, 48), best));
    const e = zipLow(a, c);
    const f = zipHigh(a, c);
    const g = zipLow(b, d);
    const h = zipHigh(b, d);
    const low = i16x8.extend_low_i8x16_u(fewest);
    const high = i16x8.extend_high_i8x16_u(fewest);
    inline.always(storeAnswers(counts, presses, i32x4.extend_low_i16x8_u(low), zipLow(e, g), mask));
    inline.always(
      storeAnswers(counts + 16, presses + 16, i32x4.extend_high_i16x8_u(low), zipHigh(e, g), mask),
    );
    inline.always(
      storeAnswers(counts + 32, presses + 32, i32x4.extend_low_i16x8_u(high), zipLow(f, h), mask),
    );
    inline.always(
      storeAnswers(counts + 48, presses + 48, i32x4.extend_high_i16x8_u(high), zipHigh(f, h), mask),
    );
  }
}

/** Replaces each answer by its rival if that has fewer presses, or as few and wins the tie-break. */
function keepBetter(bytes: usize, counts: usize, presses: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const count = v128.load(counts + at);
    const rivalCount = v128.load(at, RIVAL_COUNTS);
    const kept = v128.load(presses + at);
    const rival = v128.load(at, RIVAL_PRESSES);
    const differing = v128.xor(kept, rival);
    const winsTie = i32x4.eq(v128.and(rival, v128.and(differing, i32x4.neg(differing))), i32x4.splat(0));
    // Read without a sign, -1 is more than any count.
    const wins = v128.bitselect(winsTie, i32x4.lt_u(rivalCount, count), i32x4.eq(rivalCount, count));
    v128.store(counts + at, i32x4.min_u(count, rivalCount));
    v128.store(presses + at, v128.bitselect(rival, kept, wins));
  }
}

/**
 * Solves boards of one word. It reads and writes whole runs of sixteen.
 * @param header what `fillPlaneTables` has written
 * @param targets packed boards, any one of which will do
 * @param targetCount how many targets
 * @param boards packed boards
 * @param count how many boards
 * @param counts room for a word a board
 * @param presses room for a solution a board
 */
export function solveByPlanes(
  header: usize,
  targets: usize,
  targetCount: u32,
  boards: usize,
  count: u32,
  counts: usize,
  presses: usize,
): void {
  const inverse = changetype<Inverse>(header);
  const cells = inverse.cells;
  const buttons = inverse.buttons;
  const patterns: u32 = 1 << inverse.nullity;
  const tables = header + HEADER_BYTES;
  for (let at: usize = 0; at < count << 2; at += BLOCK_BYTES) {
    const bytes = min(BLOCK_BYTES, <usize>(count << 2) - at);
    for (let target: u32 = 0; target < targetCount; target++) {
      mapBoards(tables, cells, item(targets, target), boards + at, bytes);
      for (let done: u32 = 0, group = tables + MAP_BYTES; done < patterns; done += 16, group += GROUP_BYTES) {
        const isFirst = (target | done) === 0;
        const foundCounts = isFirst ? counts + at : RIVAL_COUNTS;
        const foundPresses = isFirst ? presses + at : RIVAL_PRESSES;
        pickLightest(group, min(patterns, 16), buttons, bytes, foundCounts, foundPresses);
        if (!isFirst) keepBetter(bytes, counts + at, presses + at);
      }
    }
  }
}
