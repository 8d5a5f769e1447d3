// Branch and bound over one solution plus every sum of the rows of a Howell form. Level i of the tree
// chooses the value at row i's pivot, least first. A row taken as often as its pivot has values is a sum
// of later rows, so nothing is ever undone: one vector serves every level, and the digits are the whole state.
import { weighSums } from "./patterns";
import { addRow, useModulus, weigh } from "./rows";

// A level is eight words. One more follows the last, with the width as its FROM.
const LEVEL = 32;
/** The column of the pivot. */
const PIVOT = 0;
/** The pivot's entry, a divisor of the modulus. */
const STEP = 4;
/** The columns from here to the next level's are touched by no later row; those before, not by this one. */
const FROM = 8;
/** The least that the columns of later levels can cost. */
const FLOOR = 12;
/** The next leaf to visit, and the first one not to. */
const DIGIT = 16;
const STOP = 20;
/** The cost of the columns of earlier levels, and of their pivots alone. */
const COST = 24;
const SPENT = 28;

const PAUSED = 0;
const FOUND = 1;
const FINISHED = 2;
/** A node's own work, in vectors. */
const NODE = 8;

/**
 * Goes on to the next solution of at most `limit` presses, at most `budget` of them on pivots, and leaves it
 * in `vector`. Returns 4 × the work done, counted in vectors, plus why it stopped; it pauses past `allowed`.
 * Rows are padded to `stride` with zeros.
 *
 * Nearly all nodes are in the last levels, so those from `block` on are entered only if a quick look at all
 * their leaves finds a good one. `leaves` has `groups` of the sums of their rows, from the vector that holds
 * their first column on, after room for a weight each.
 */
export function modWalk(
  rows: usize,
  stride: u32,
  levels: usize,
  depth: u32,
  vector: usize,
  modulus: i32,
  limit: i32,
  budget: i32,
  allowed: i32,
  block: u32,
  leaves: usize,
  groups: u32,
): i32 {
  useModulus(modulus);
  const last = levels + (depth - 1) * LEVEL;
  let level = levels;
  let work = 0;
  // Above this level the digits are those of the stop.
  let edge = levels;
  // The first descent follows the stored digits; later ones start from 0.
  let resuming = true;
  while (true) {
    const digit = load<i32>(level, DIGIT);
    if (level <= edge) {
      const past = digit - load<i32>(level, STOP);
      if (past > 0 || (past === 0 && level === last)) return work * 4 + FINISHED;
      if (past === 0) edge = level + LEVEL;
    }
    const step = load<i32>(level, STEP);
    const held: i32 = load<u8>(vector + load<u32>(level, PIVOT));
    const times = digit - (step === 1 ? held : held / step);
    const value = held + times * step;
    const spent = load<i32>(level, SPENT) + value;
    const room = limit - load<i32>(level, FLOOR);
    let cost = load<i32>(level, COST);
    work += NODE;

    if (value >= modulus || spent > budget || cost + value > room) {
      if (level === levels) return work * 4 + FINISHED;
      level -= LEVEL;
    } else {
      const from = load<u32>(level, FROM);
      const skipped = from & ~15;
      const row = rows + ((level - levels) / LEVEL) * stride;
      let sum = 0;
      if (times !== 0 || level === last) {
        sum = addRow(vector + skipped, row + skipped, stride - skipped, times < 0 ? times + modulus : times);
        work += (stride - skipped) >> 4;
      }
      // Most nodes are leaves, whose columns the addition has already weighed.
      if (level === last) cost += sum - weigh(vector + skipped, from - skipped);
      else {
        const settled = load<u32>(level, LEVEL + FROM) - from;
        if (settled !== 0) cost += weigh(vector + from, settled);
        work += settled >> 4;
      }
      let isOpen = cost <= room;
      if (isOpen && level + LEVEL === levels + block * LEVEL) {
        const first = load<i32>(level, LEVEL + FROM);
        const likely = ((load<i32>(last, FROM) - first) * (modulus - 1)) / 2 + load<i32>(last - LEVEL, FLOOR);
        // Where average values would be pruned before the last level, the plain walk is quicker.
        if (cost + likely <= limit) {
          const rest = vector + (first & ~15);
          const length = stride - (first & ~15);
          const least = weighSums(rest, length, leaves + groups * 16, groups, modulus, leaves);
          isOpen = cost + least - weigh(rest, first & 15) <= limit;
          work += groups * (NODE + (length >> 3));
        }
      }
      if (isOpen) {
        if (level === last) {
          store<i32>(level, digit + 1, DIGIT);
          return work * 4 + FOUND;
        }
        level += LEVEL;
        store<i32>(level, cost, COST);
        store<i32>(level, spent, SPENT);
        if (!resuming) store<i32>(level, 0, DIGIT);
        continue;
      }
    }

    resuming = false;
    store<i32>(level, load<i32>(level, DIGIT) + 1, DIGIT);
    if (work > allowed) {
      for (level += LEVEL; level <= last; level += LEVEL) store<i32>(level, 0, DIGIT);
      return work * 4 + PAUSED;
    }
  }
}
