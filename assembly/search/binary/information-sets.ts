// Information-set decoding with two colours: choosing the pivots of a basis, and trying sums of a few of its rows.
import { entryAt, item, setItem } from "../../common/runs";
import { copyVector, hammingDistance, xorVector } from "../vectors";

@unmanaged
class InformationSet {
  /** `count` quiet patterns and then a solution, each of `stride` bytes, a multiple of 16. */
  readonly rows: usize;
  readonly count: u32;
  readonly stride: usize;
  /** Room for a word a pattern, and for a vector. */
  readonly stack: usize;
  readonly found: usize;
  /** Where `nextCombination` has come to: how many patterns it has added to the solution, and the next to try. */
  added: u32;
  next: u32;
}

/**
 * Picks a button of pattern `row` that is not in `used`, by the random number `draw`; adds it to `used`,
 * and clears it from the other patterns and the solution. Returns false if there is none.
 */
export function pivotRow(set: usize, row: u32, used: usize, draw: u32): bool {
  const rows = changetype<InformationSet>(set).rows;
  const count = changetype<InformationSet>(set).count;
  const stride = changetype<InformationSet>(set).stride;
  const pivot = rows + usize(row) * stride;
  let at = usize((u64(draw) * (stride >> 2)) >> 32) << 2;
  for (let tried: usize = 0; tried < stride; tried += 4) {
    const free = load<u32>(pivot + at) & ~load<u32>(used + at);
    if (free !== 0) {
      const bit = rotl<u32>(1, ctz(rotr(free, draw)) + draw);
      store<u32>(used + at, load<u32>(used + at) | bit);
      for (let other = rows; other <= rows + usize(count) * stride; other += stride) {
        if (other !== pivot && (load<u32>(other + at) & bit) !== 0) xorVector(other, pivot, stride);
      }
      return true;
    }
    at = at + 4 === stride ? 0 : at + 4;
  }
  return false;
}

/**
 * Takes the buttons of `total` keys, from `end` backwards. Each that a pattern from `rank` on has becomes the next pivot,
 * and gets its likelier value in the solution. Returns the new rank.
 */
export function pivotOnRanked(set: usize, end: usize, total: u32, rank: u32): u32 {
  const self = changetype<InformationSet>(set);
  const stride = self.stride;
  const solution = self.rows + self.count * stride;
  for (let i: u32 = 1; i <= total && rank < self.count; i++) {
    const key = load<u32>(end - 8 * i);
    const pivot = self.rows + rank * stride;
    let found = pivot;
    while (found < solution && entryAt(found, key >> 1, 2) === 0) found += stride;
    if (found === solution) continue;
    if (found !== pivot) xorVector(pivot, found, stride);
    for (let other = self.rows; other <= solution; other += stride) {
      const wanted = other === solution ? key & 1 : u32(other === pivot);
      if (entryAt(other, key >> 1, 2) !== wanted) xorVector(other, pivot, stride);
    }
    rank++;
  }
  return rank;
}

/** The first of the patterns `from` to `to` that differs from `sum` in at most `limit` bits, or else `to`. */
function firstWithin(sum: usize, rows: usize, from: u32, to: u32, stride: usize, limit: i32): u32 {
  const low = load<u64>(sum);
  const high = load<u64>(sum, 8);
  for (let row = rows + usize(from) * stride; from < to; from++, row += stride) {
    const room = limit - i32(popcnt(low ^ load<u64>(row)) + popcnt(high ^ load<u64>(row, 8)));
    if (room >= 0 && inline.always(hammingDistance(sum + 16, row + 16, stride - 16, room)) <= room) break;
  }
  return from;
}

/**
 * Goes on through the solution plus every 1 to `depth` patterns, depth first, for at most `budget` of them.
 * Returns how many it tried, which is 0 at the end. If it stops early at a sum of at most `limit` bits, it writes
 * that to `found` and returns minus that number.
 */
export function nextCombination(set: usize, depth: u32, limit: i32, budget: i32): i32 {
  const state = changetype<InformationSet>(set);
  const rows = state.rows;
  const count = state.count;
  const stride = state.stride;
  const stack = state.stack;
  const sum = rows + usize(count) * stride;
  let added = state.added;
  let next = state.next;
  let hit = false;
  let tried = 0;
  while (tried < budget && !hit) {
    if (next === count) {
      if (added === 0) break;
      next = item(stack, --added);
      inline.always(xorVector(sum, rows + usize(next++) * stride, stride));
      continue;
    }
    // Most sums are at the last level, where all further patterns are tried in one go.
    const isLast = added + 1 >= depth;
    const end = isLast ? min(count, next + budget - tried) : next + 1;
    const near = inline.always(firstWithin(sum, rows, next, end, stride, limit));
    hit = near < end;
    if (hit) {
      copyVector(state.found, sum, stride);
      xorVector(state.found, rows + usize(near) * stride, stride);
    }
    if (!isLast) {
      setItem(stack, added++, next);
      inline.always(xorVector(sum, rows + usize(next) * stride, stride));
    }
    const reached = hit ? near + 1 : end;
    tried += reached - next;
    next = reached;
  }
  state.added = added;
  state.next = tried === 0 ? 0 : next;
  return hit ? -tried : tried;
}
