// Kernels on `count` quiet patterns that lie one after another from `rows`, each of `stride` bytes, a
// multiple of 16. A solution follows them as one more row.

function addRow(target: usize, source: usize, stride: usize): void {
  for (let at: usize = 0; at < stride; at += 16) {
    v128.store(target + at, v128.xor(v128.load(target + at), v128.load(source + at)));
  }
}

/** The number of bits in which two rows differ, or some number past `limit` as soon as it is passed. */
function distance(a: usize, b: usize, stride: usize, limit: i32): i32 {
  let sum = 0;
  for (let at: usize = 0; at < stride && sum <= limit; at += 16) {
    sum += i32(popcnt(load<u64>(a + at) ^ load<u64>(b + at)));
    sum += i32(popcnt(load<u64>(a + at, 8) ^ load<u64>(b + at, 8)));
  }
  return sum;
}

/**
 * Picks a button of pattern `row` that is not in `used`, by the random number `draw`; adds it to `used`,
 * and clears it from the other patterns and the solution. Returns false if there is none.
 */
export function pivotRow(rows: usize, count: u32, stride: usize, row: u32, used: usize, draw: u32): bool {
  const pivot = rows + usize(row) * stride;
  let at = usize((u64(draw) * (stride >> 2)) >> 32) << 2;
  for (let tried: usize = 0; tried < stride; tried += 4) {
    const free = load<u32>(pivot + at) & ~load<u32>(used + at);
    if (free !== 0) {
      const bit = rotl<u32>(1, ctz(rotr(free, draw)) + draw);
      store<u32>(used + at, load<u32>(used + at) | bit);
      for (let other = rows; other <= rows + usize(count) * stride; other += stride) {
        if (other !== pivot && (load<u32>(other + at) & bit) !== 0) addRow(other, pivot, stride);
      }
      return true;
    }
    at = at + 4 === stride ? 0 : at + 4;
  }
  return false;
}

/** Adds to `presses`, of `weight` bits, each pattern in turn that makes it lighter. Returns its new weight. */
export function descendByRows(rows: usize, count: u32, stride: usize, presses: usize, weight: i32): i32 {
  for (let row = rows; row < rows + usize(count) * stride; row += stride) {
    const changed = distance(presses, row, stride, weight);
    if (changed >= weight) continue;
    addRow(presses, row, stride);
    weight = changed;
  }
  return weight;
}

/**
 * Goes on through the solution plus every 1 to `depth` patterns, depth first, for at most `budget` of them.
 * It stops early at one of at most `limit` bits, which it writes to `found`.
 *
 * `state` starts as zeros and holds u32s: how many patterns are added to the solution at present, the next
 * one to try, whether `found` was written, then the added ones. Returns how many it tried: 0 at the end.
 */
export function nextCombination(
  rows: usize,
  count: u32,
  stride: usize,
  depth: u32,
  limit: i32,
  budget: u32,
  state: usize,
  found: usize,
): u32 {
  const sum = rows + usize(count) * stride;
  let added = load<u32>(state);
  let next = load<u32>(state, 4);
  let hit = false;
  let tried: u32 = 0;
  while (tried < budget && !hit) {
    if (next === count) {
      if (added === 0) break;
      next = load<u32>(state + (--added << 2), 12);
      addRow(sum, rows + usize(next++) * stride, stride);
      continue;
    }
    const row = rows + usize(next) * stride;
    tried++;
    hit = distance(sum, row, stride, limit) <= limit;
    if (hit) {
      memory.copy(found, sum, stride);
      addRow(found, row, stride);
    }
    if (added + 1 < depth) {
      store<u32>(state + (added++ << 2), next, 12);
      addRow(sum, row, stride);
    }
    next++;
  }
  store<u32>(state, added);
  store<u32>(state, next, 4);
  store<u32>(state, u32(hit), 8);
  return tried;
}
