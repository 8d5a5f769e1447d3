// Arithmetic on the search's vectors: packed bits with two colours, and a byte an entry with more.
// `bytes` is always a multiple of 16, and a vector is zero from its last entry up to there.
import { item, setItem } from "../common/runs";
import { modAdd } from "../modular/rows";
import { costOfVector } from "./objective";

export function xorVector(target: usize, source: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(target + at, v128.xor(v128.load(target + at), v128.load(source + at)));
  }
}

/** The number of bits in which two vectors differ, or some number past `limit` as soon as it is passed. */
export function hammingDistance(a: usize, b: usize, bytes: usize, limit: i32): i32 {
  let sum = 0;
  for (let at: usize = 0; at < bytes && sum <= limit; at += 16) {
    sum += i32(popcnt(load<u64>(a + at) ^ load<u64>(b + at)));
    sum += i32(popcnt(load<u64>(a + at, 8) ^ load<u64>(b + at, 8)));
  }
  return sum;
}

/** The sum of the entries. */
export function weighVector(vector: usize, bytes: usize, colors: u32): f64 {
  return costOfVector(0, vector, bytes, colors);
}

/** Adds `times` × `source` to `target`. */
export function addVector(target: usize, source: usize, bytes: usize, times: u32, colors: u32): void {
  if (colors !== 2) modAdd(target, source, bytes, times, colors);
  else if (times !== 0) xorVector(target, source, bytes);
}

export function copyVector(target: usize, source: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) v128.store(target + at, v128.load(source + at));
}

/** The tie-break: negative if `a` is less at the first entry where the two differ. */
export function compareVectors(a: usize, b: usize, bytes: usize, colors: u32): i32 {
  for (let at: usize = 0; at < bytes; at += 8) {
    const ours = load<u64>(a + at);
    const theirs = load<u64>(b + at);
    if (ours === theirs) continue;
    const first = ctz(ours ^ theirs);
    const entry = colors === 2 ? u64(1) << first : u64(255) << (first & ~7);
    return (ours & entry) < (theirs & entry) ? -1 : 1;
  }
  return 0;
}

/** Zeroes the entries of `target` where `pattern` is not zero. */
export function clearWhere(target: usize, pattern: usize, bytes: usize, colors: u32): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const entries = v128.load(pattern + at);
    const cleared = colors === 2 ? entries : i8x16.ne(entries, i8x16.splat(0));
    v128.store(target + at, v128.andnot(v128.load(target + at), cleared));
  }
}

/** What the vectors of one search have in common. */
@unmanaged
class VectorKind {
  readonly objective: usize;
  readonly bytes: usize;
  readonly colors: u32;
}

/**
 * Adds to `presses` whichever of 0 to `multiples` times `pattern` leaves the lowest cost, and returns that.
 * `cost` is the cost before.
 */
export function addBestMultiple(kind: usize, presses: usize, pattern: usize, multiples: u32, cost: f64): f64 {
  const objective = changetype<VectorKind>(kind).objective;
  const bytes = changetype<VectorKind>(kind).bytes;
  const colors = changetype<VectorKind>(kind).colors;
  if (colors === 2 && objective === 0) {
    const changed = f64(hammingDistance(presses, pattern, bytes, i32(cost)));
    if (changed < cost) xorVector(presses, pattern, bytes);
    return min(changed, cost);
  }
  let best: u32 = 0;
  for (let times: u32 = 1; times <= multiples; times++) {
    addVector(presses, pattern, bytes, 1, colors);
    const changed = costOfVector(objective, presses, bytes, colors);
    if (changed < cost) best = times;
    cost = min(cost, changed);
  }
  if (best !== multiples) addVector(presses, pattern, bytes, colors + best - multiples, colors);
  return cost;
}

// A component's vectors hold only some units of the puzzle's: words with two colours, and bytes with more.
// `places` lists `count` of them, and with two colours `mask` marks the component's own bits in each.

/** Copies a component's entries from `whole` to `part`. */
export function gatherUnits(
  part: usize,
  whole: usize,
  places: usize,
  count: u32,
  mask: usize,
  colors: u32,
): void {
  for (let i: u32 = 0; i < count; i++) {
    if (colors === 2) setItem(part, i, item(whole, item(places, i)) & item(mask, i));
    else store<u8>(part + i, load<u8>(whole + item(places, i)));
  }
}

/** Copies a component's entries from `part` to `whole`. */
export function scatterUnits(
  part: usize,
  whole: usize,
  places: usize,
  count: u32,
  mask: usize,
  colors: u32,
): void {
  for (let i: u32 = 0; i < count; i++) {
    const place = item(places, i);
    if (colors === 2) setItem(whole, place, (item(whole, place) & ~item(mask, i)) | item(part, i));
    else store<u8>(whole + place, load<u8>(part + i));
  }
}
