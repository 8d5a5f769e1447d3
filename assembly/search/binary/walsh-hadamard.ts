// The score of a choice c of quiet patterns is the sum over all columns of ±weight, negative where
// signature & c has odd parity: the buttons left alone less the buttons pressed. The scores of all choices
// are the Walsh–Hadamard transform of the weights. A block fixes the high bits of c and holds the score of
// each value of the low bits, in order, as i16, or as i32 if `wide`.

import { item } from "../../common/runs";
import { COLUMN_BYTES } from "./columns";

/** Smaller blocks are not worth screening by `boundPeak`. */
const MIN_SCREENED_BYTES: usize = 8192;

@unmanaged
class ScoreBlocks {
  /** See columns.ts. */
  readonly columns: usize;
  /** Where each of the `runs` of columns ends. Each run but the first has a further pattern, taken if that is better. */
  readonly ends: usize;
  readonly runs: u32;
  /** What pressing every button that the columns stand for would cost. */
  readonly buttons: i32;
  /** A block has 2^bits choices. */
  readonly bits: u32;
  /** 1 if scores may pass 16 bits. */
  readonly wide: u32;
  /** Room for two blocks. The last that was scored is left at its start. */
  readonly scores: usize;

  /** Blocks are scored in whole cache lines. A smaller one repeats itself to fill one. */
  bytes(): usize {
    return (this.wide ? 4 : 2) << max<u32>(this.bits, 5);
  }
}

/** Row r has -1 in lane l where r & l has odd parity: the transform within one vector. */
// biome-ignore format: a matrix
const NARROW_SIGNS = memory.data<i16>([
  1,  1,  1,  1,  1,  1,  1,  1,
  1, -1,  1, -1,  1, -1,  1, -1,
  1,  1, -1, -1,  1,  1, -1, -1,
  1, -1, -1,  1,  1, -1, -1,  1,
  1,  1,  1,  1, -1, -1, -1, -1,
  1, -1,  1, -1, -1,  1, -1,  1,
  1,  1, -1, -1, -1, -1,  1,  1,
  1, -1, -1,  1, -1,  1,  1, -1,
], 16);
const WIDE_SIGNS = memory.data<i32>([1, 1, 1, 1, 1, -1, 1, -1, 1, 1, -1, -1, 1, -1, -1, 1], 16);

/** Adds each column to its vector with the lanes already transformed, so no later stage needs a shuffle. */
function spread<T>(columns: usize, end: usize, high: u64, scores: usize, bytes: usize): void {
  memory.fill(scores, 0, bytes);
  const signs = sizeof<T>() === 2 ? NARROW_SIGNS : WIDE_SIGNS;
  for (let at = columns; at < end; at += COLUMN_BYTES) {
    const signature = load<u64>(at);
    const weight = v128.load_splat<T>(at + ((usize(popcnt(signature & high)) & 1) << 2), 8);
    const lanes = v128.load((usize(signature) & (16 / sizeof<T>() - 1)) << 4, signs);
    const target = scores + ((usize(signature) * sizeof<T>()) & (bytes - 16));
    v128.store(target, v128.add<T>(v128.load(target), v128.mul<T>(weight, lanes)));
  }
}

/** One stage, between vectors `step` bytes apart. */
function oneStage<T>(scores: usize, end: usize, step: usize): void {
  for (let group = scores; group < end; group += step << 1) {
    for (let at = group; at < group + step; at += 16) {
      const a = v128.load(at);
      const b = v128.load(at + step);
      v128.store(at, v128.add<T>(a, b));
      v128.store(at + step, v128.sub<T>(a, b));
    }
  }
}

/** Three stages for one load and store of each vector. A fourth would not fit in sixteen registers. */
function threeStages<T>(scores: usize, end: usize, step: usize): void {
  for (let group = scores; group < end; group += step << 3) {
    for (let at0 = group; at0 < group + step; at0 += 16) {
      const at1 = at0 + step;
      const at2 = at1 + step;
      const at3 = at2 + step;
      const at4 = at3 + step;
      const at5 = at4 + step;
      const at6 = at5 + step;
      const at7 = at6 + step;
      const a0 = v128.load(at0);
      const a1 = v128.load(at1);
      const a2 = v128.load(at2);
      const a3 = v128.load(at3);
      const a4 = v128.load(at4);
      const a5 = v128.load(at5);
      const a6 = v128.load(at6);
      const a7 = v128.load(at7);
      const b0 = v128.add<T>(a0, a1);
      const b1 = v128.sub<T>(a0, a1);
      const b2 = v128.add<T>(a2, a3);
      const b3 = v128.sub<T>(a2, a3);
      const b4 = v128.add<T>(a4, a5);
      const b5 = v128.sub<T>(a4, a5);
      const b6 = v128.add<T>(a6, a7);
      const b7 = v128.sub<T>(a6, a7);
      const c0 = v128.add<T>(b0, b2);
      const c1 = v128.add<T>(b1, b3);
      const c2 = v128.sub<T>(b0, b2);
      const c3 = v128.sub<T>(b1, b3);
      const c4 = v128.add<T>(b4, b6);
      const c5 = v128.add<T>(b5, b7);
      const c6 = v128.sub<T>(b4, b6);
      const c7 = v128.sub<T>(b5, b7);
      v128.store(at0, v128.add<T>(c0, c4));
      v128.store(at1, v128.add<T>(c1, c5));
      v128.store(at2, v128.add<T>(c2, c6));
      v128.store(at3, v128.add<T>(c3, c7));
      v128.store(at4, v128.sub<T>(c0, c4));
      v128.store(at5, v128.sub<T>(c1, c5));
      v128.store(at6, v128.sub<T>(c2, c6));
      v128.store(at7, v128.sub<T>(c3, c7));
    }
  }
}

/** The stages between vectors from `step` bytes apart to less than `part`. */
function stages<T>(scores: usize, end: usize, step: usize, part: usize): void {
  for (; step << 3 <= part; step <<= 3) threeStages<T>(scores, end, step);
  for (; step < part; step <<= 1) oneStage<T>(scores, end, step);
}

/** Adds the size of each of `extra` to `scores`: the better of taking one more pattern and leaving it. */
function addMagnitudes<T>(scores: usize, extra: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(scores + at, v128.add<T>(v128.load(scores + at), v128.abs<T>(v128.load(extra + at))));
  }
}

function peak<T>(scores: usize, bytes: usize): i32 {
  let most = v128.load(scores);
  for (let at = scores; at < scores + bytes; at += 64) {
    const low = v128.max<T>(v128.load(at), v128.load(at, 16));
    const high = v128.max<T>(v128.load(at, 32), v128.load(at, 48));
    most = v128.max<T>(most, v128.max<T>(low, high));
  }
  if (sizeof<T>() === 2) most = i32x4.max_s(i32x4.extend_low_i16x8_s(most), i32x4.extend_high_i16x8_s(most));
  return max(
    max(i32x4.extract_lane(most, 0), i32x4.extract_lane(most, 1)),
    max(i32x4.extract_lane(most, 2), i32x4.extract_lane(most, 3)),
  );
}

function addMagnitude(sum: usize, scores: v128): void {
  v128.store(sum, i16x8.add(v128.load(sum), i16x8.abs(scores)));
}

/**
 * A bound on the peak of a spread block of 16-bit scores, which is left with all stages done but the last six.
 * The last four only add and subtract its sixteenths, so they give at most the sum of their magnitudes. That takes
 * each sixteenth just once, while it is in the first-level cache. The two stages before those are not stored.
 */
function boundPeak(scores: usize, bytes: usize): i32 {
  const part = bytes >> 6;
  const sums = scores + bytes;
  memory.fill(sums, 0, 4 * part);
  for (let first = scores; first < sums; first += 4 * part) {
    stages<i16>(first, first + 4 * part, 16, part);
    for (let at = first, sum = sums; at < first + part; at += 16, sum += 64) {
      const a0 = v128.load(at);
      const a1 = v128.load(at + part);
      const a2 = v128.load(at + 2 * part);
      const a3 = v128.load(at + 3 * part);
      const b0 = i16x8.add(a0, a1);
      const b1 = i16x8.sub(a0, a1);
      const b2 = i16x8.add(a2, a3);
      const b3 = i16x8.sub(a2, a3);
      inline.always(addMagnitude(sum, i16x8.add(b0, b2)));
      inline.always(addMagnitude(sum + 16, i16x8.add(b1, b3)));
      inline.always(addMagnitude(sum + 32, i16x8.sub(b0, b2)));
      inline.always(addMagnitude(sum + 48, i16x8.sub(b1, b3)));
    }
  }
  return peak<i16>(sums, 4 * part);
}

function scan<T>(self: ScoreBlocks, first: u64, count: u32, least: i32): u32 {
  const columns = self.columns;
  const ends = self.ends;
  const runs = self.runs;
  const scores = self.scores;
  const bytes = self.bytes();
  const extra = scores + bytes;
  // Screening is wasted where it fails, so it waits for a block with no find, and ever longer after each failure.
  let screensFrom: u32 = sizeof<T>() === 2 && runs === 1 && bytes >= MIN_SCREENED_BYTES ? 1 : count;
  for (let done: u32 = 0, wait: u32 = 1; done < count; done++) {
    const high = (first + done) << self.bits;
    spread<T>(columns, columns + item(ends, 0) * COLUMN_BYTES, high, scores, bytes);
    const isScreened = done >= screensFrom;
    if (isScreened) {
      if (boundPeak(scores, bytes) < least) continue;
      wait *= 4;
      screensFrom = done + wait;
    }
    stages<T>(scores, extra, isScreened ? bytes >> 6 : 16, bytes);
    for (let run: u32 = 1; run < runs; run++) {
      const from = columns + item(ends, run - 1) * COLUMN_BYTES;
      spread<T>(from, columns + item(ends, run) * COLUMN_BYTES, high, extra, bytes);
      stages<T>(extra, extra + bytes, 16, bytes);
      addMagnitudes<T>(scores, extra, bytes);
    }
    if (peak<T>(scores, bytes) >= least) return done;
  }
  return count;
}

/** Scores `count` blocks from `first` on, until one has a score of at least `least`. Returns how many came before it. */
export function scoreBlocks(blocks: usize, first: f64, count: u32, least: i32): u32 {
  const self = changetype<ScoreBlocks>(blocks);
  return self.wide ? scan<i32>(self, u64(first), count, least) : scan<i16>(self, u64(first), count, least);
}

/**
 * Writes a pair of i32, place and presses, for each score of the last block that is at least `least`, which must fit
 * in a lane; with `onlyBest`, for each that is the highest. Returns how many pairs.
 */
export function collectScores(blocks: usize, least: i32, onlyBest: bool, out: usize): u32 {
  const self = changetype<ScoreBlocks>(blocks);
  const scores = self.scores;
  const wide = self.wide;
  const count: u32 = 1 << self.bits;
  if (onlyBest) least = wide ? peak<i32>(scores, self.bytes()) : peak<i16>(scores, self.bytes());
  const shift: u32 = wide ? 2 : 1;
  const floor = wide ? i32x4.splat(least) : i16x8.splat(i16(least));
  let end = out;
  for (let first: u32 = 0; first < count; first += 16 >> shift) {
    const lanes = v128.load(scores + (first << shift));
    let found = wide ? i32x4.bitmask(i32x4.ge_s(lanes, floor)) : i16x8.bitmask(i16x8.ge_s(lanes, floor));
    for (; found !== 0; found &= found - 1) {
      const place = first + ctz(found);
      if (place >= count) break;
      store<u32>(end, place);
      const value = wide ? load<i32>(scores + (place << 2)) : load<i16>(scores + (place << 1));
      store<i32>(end, (self.buttons - value) >> 1, 4);
      end += 8;
    }
  }
  return u32((end - out) >> 3);
}
