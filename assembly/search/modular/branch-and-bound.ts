// Branch and bound over one solution plus every sum of the rows of a Howell form. Level i of the tree
// chooses the value at row i's pivot, least first. A row taken as often as its pivot has values is a sum
// of later rows, so nothing is ever undone: one vector serves every level, and the digits are the whole state.
import { item } from "../../common/runs";
import { carveBytes, carvedEnd, carveFrom } from "../../common/span";
import { extendPatterns, patternTableBytes, weighSums } from "../../modular/patterns";
import { addRow, useModulus, weigh } from "../../modular/rows";
import { costOfRange, pressesOf } from "../objective";

/**
 * Nearly all nodes are in the last levels, so those are entered only if a quick look at all their leaves finds a good
 * one. That takes a table of the sums of their rows (see patterns.ts), from the vector that holds their first column on.
 */
@unmanaged
class LeafTable {
  /** The first of those levels. */
  readonly level: u32;
  /** How many leaves they have, and the bytes of a row. */
  readonly total: u32;
  readonly bytes: u32;
  /** The table, a weight for each sum, and room for one row. */
  sums: usize;
  weights: usize;
  spare: usize;
  isFilled: bool;
}

export function carveLeaves(table: usize, block: usize): f64 {
  const self = changetype<LeafTable>(table);
  carveFrom(block);
  self.sums = carveBytes(u64(patternTableBytes(self.total, self.bytes)));
  self.weights = carveBytes(4 * self.total);
  self.spare = carveBytes(self.bytes + 32);
  return carvedEnd();
}

@unmanaged
class BranchTree {
  readonly objective: usize;
  /** At most `capacity` rows of `bytes` each, and a word for the column of each one's pivot. */
  readonly rows: usize;
  readonly bytes: u32;
  readonly capacity: u32;
  readonly pivots: usize;
  /** Any solution. The search changes it to the one at the present node. */
  readonly vector: usize;
  readonly modulus: i32;
  /** Or 0. */
  readonly leaves: LeafTable;
  leafLevel: u32;
  /** How many rows there are, and the most presses on all their pivots together. */
  depth: u32;
  budget: i32;
  levels: usize;
}

@unmanaged
class Level {
  /** The column of the pivot, and its entry, a divisor of the modulus. */
  pivot: u32;
  step: i32;
  /** The columns from here to the next level's are touched by no later row; those before, not by this one. */
  first: u32;
  /** The least that the columns of later levels can cost. */
  floor: i64;
  /** The next leaf to visit, and the first one not to. */
  digit: i32;
  stop: i32;
  /** The cost of the columns of earlier levels, and the presses on their pivots. */
  cost: i64;
  spent: i32;
}

const LEVEL_BYTES: usize = offsetof<Level>();

/** Why `searchTree` stopped, in the low two bits of what it returns. */
const TREE_PAUSED = 0;
export const TREE_FOUND = 1;
export const TREE_FINISHED = 2;
/** A node's own work, in vectors. */
const NODE_WORK = 8;

function levelAt(levels: usize, index: u32): Level {
  return changetype<Level>(levels + index * LEVEL_BYTES);
}

export function carveLevels(tree: usize, block: usize): f64 {
  const self = changetype<BranchTree>(tree);
  self.levels = block;
  return f64(block) + self.capacity * LEVEL_BYTES;
}

/** Starts at the first leaf, with no bounds. See `BranchTree` for `depth` and `budget`. */
export function openTree(tree: usize, depth: u32, budget: i32): void {
  const self = changetype<BranchTree>(tree);
  const levels = self.levels;
  self.depth = depth;
  self.budget = budget;
  memory.fill(levels, 0, depth * LEVEL_BYTES);
  for (let i: u32 = 0; i < self.depth; i++) {
    levelAt(levels, i).pivot = item(self.pivots, i);
    levelAt(levels, i).step = load<u8>(self.rows + i * self.bytes + item(self.pivots, i));
  }
  levelAt(levels, 0).stop = self.modulus;

  const leaves = self.leaves;
  if (changetype<usize>(leaves) === 0) return;
  self.leafLevel = leaves.level;
  const skipped = item(self.pivots, leaves.level) & ~15;
  for (let i = leaves.level, count: u32 = 1; i < self.depth && !leaves.isFilled; i++) {
    const radix = self.modulus / levelAt(levels, i).step;
    const row = self.rows + i * self.bytes + skipped;
    extendPatterns(leaves.sums, self.bytes - skipped, count, row, radix, self.modulus, leaves.spare);
    count *= radix;
  }
  leaves.isFilled = true;
}

/** Narrows the search at one level; see `Level`. */
export function boundLevel(tree: usize, index: u32, first: u32, floor: f64, digit: i32, stop: i32): void {
  const level = levelAt(changetype<BranchTree>(tree).levels, index);
  level.first = first;
  level.floor = i64(floor);
  level.digit = digit;
  level.stop = stop;
}

/** Which of its values the pivot of a level has come to. */
export function digitAt(tree: usize, index: u32): i32 {
  return levelAt(changetype<BranchTree>(tree).levels, index).digit;
}

/**
 * Goes on to the next solution that costs at most `maxCost`, and leaves it in the tree's vector.
 * Returns 4 × the work done, counted in vectors, plus why it stopped; it pauses past `allowed`.
 */
export function searchTree(tree: usize, maxCost: f64, allowed: i32): i32 {
  const limit = i64(maxCost);
  const self = changetype<BranchTree>(tree);
  const levels = self.levels;
  const objective = self.objective;
  const bytes = self.bytes;
  const vector = self.vector;
  const modulus = self.modulus;
  const last = self.depth - 1;
  useModulus(modulus);
  let index: u32 = 0;
  let work = 0;
  // Above this level the digits are those of the stop.
  let edge: u32 = 0;
  // The first descent follows the stored digits; later ones start from 0.
  let resuming = true;
  while (true) {
    const level = levelAt(levels, index);
    const next = levelAt(levels, index + 1);
    if (index <= edge) {
      const past = level.digit - level.stop;
      if (past > 0 || (past === 0 && index === last)) return work * 4 + TREE_FINISHED;
      if (past === 0) edge = index + 1;
    }
    const held: i32 = load<u8>(vector + level.pivot);
    const times = level.digit - (level.step === 1 ? held : held / level.step);
    const value = held + times * level.step;
    const spent = level.spent + i32(objective === 0 ? value : pressesOf(objective, level.pivot, value));
    const room = limit - level.floor;
    let cost = level.cost;
    work += NODE_WORK;

    // With a plain objective, the later values of this pivot only cost more.
    if (value >= modulus || (objective === 0 && (spent > self.budget || cost + value > room))) {
      if (index === 0) return work * 4 + TREE_FINISHED;
      index--;
    } else if (spent <= self.budget) {
      const first = level.first;
      const skipped = first & ~15;
      const row = self.rows + index * bytes;
      let sum = 0;
      if (times !== 0 || index === last) {
        sum = addRow(vector + skipped, row + skipped, bytes - skipped, times < 0 ? times + modulus : times);
        work += (bytes - skipped) >> 4;
      }
      // Most nodes are leaves, whose columns the addition has already weighed.
      const end = index === last ? bytes : next.first;
      if (index === last && objective === 0) cost += sum - weigh(vector + skipped, first - skipped);
      else if (end !== first) {
        cost += inline.always(costOfRange(objective, vector, first, end));
        work += (end - first) >> (objective === 0 ? 4 : 0);
      }
      let isOpen = cost <= room;
      if (isOpen && index + 1 === self.leafLevel) {
        const likely =
          i64((levelAt(levels, last).first - next.first) * (modulus - 1)) / 2 +
          levelAt(levels, last - 1).floor;
        // Where average values would be pruned before the last level, the plain search is quicker.
        if (cost + likely <= limit) {
          const rest = vector + (next.first & ~15);
          const length = bytes - (next.first & ~15);
          const groups = (self.leaves.total + 3) >> 2;
          const least = weighSums(rest, length, self.leaves.sums, groups, modulus, self.leaves.weights);
          isOpen = cost + least - weigh(rest, next.first & 15) <= limit;
          work += groups * (NODE_WORK + (length >> 3));
        }
      }
      if (isOpen) {
        if (index === last) {
          level.digit++;
          return work * 4 + TREE_FOUND;
        }
        index++;
        next.cost = cost;
        next.spent = spent;
        if (!resuming) next.digit = 0;
        continue;
      }
    }

    resuming = false;
    levelAt(levels, index).digit++;
    if (work > allowed) {
      for (index++; index <= last; index++) levelAt(levels, index).digit = 0;
      return work * 4 + TREE_PAUSED;
    }
  }
}
