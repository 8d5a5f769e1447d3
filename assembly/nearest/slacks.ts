// Lists the error patterns of a given size that have a given syndrome. A *slip* is one cell with one value that is not 0,
// and is numbered cell × (colours − 1) + value − 1. All slips of a pattern but the last are tried depth first, in rising
// cells, and the last is looked up by what they leave of the syndrome.
import { entryAt, placeEntry } from "../common/runs";
import { carve, carveBytes, carvedEnd, carveFrom, Span } from "../common/span";
import { addLanes } from "../modular/rows";

/** A syndrome is a vector of this size. */
const SYNDROME_BYTES: usize = 32;
const TRIAL = memory.data(32, 16);

@unmanaged
class SlackList {
  readonly cells: u32;
  readonly colors: u32;
  /** A bit for each cell that does not matter, or 0 if all do. */
  readonly ignored: usize;
  /** The addresses of `count` parity checks, whose products with a vector are its syndrome. */
  readonly checks: Span<usize>;
  readonly count: u32;
  /** The vector whose syndrome is wanted, and the cells that a pattern has. */
  readonly change: usize;
  readonly size: u32;

  /** The syndrome of the value 1 in each cell, and what the chosen slips leave of the wanted one. */
  syndromes: usize;
  rest: usize;
  /** A hash table of chains of slips, the latest first. Each link is a slip plus 1, or 0 at the end. */
  slotBits: u32;
  slots: Span<u32>;
  links: Span<u32>;
  /** The cells whose slips are in the table. */
  tabulated: u32;
  chosen: Span<u32>;
  depth: u32;
  /** The first slip that may follow the chosen ones, and where the look-up of the last has come to. */
  next: u32;
  link: u32;
  isLookingUp: bool;
}

export function carveSlacks(list: usize, block: usize): f64 {
  const self = changetype<SlackList>(list);
  const slips = self.cells * (self.colors - 1);
  carveFrom(block);
  self.slotBits = 32 - clz(slips);
  self.syndromes = carveBytes(self.cells * SYNDROME_BYTES);
  self.rest = carveBytes(SYNDROME_BYTES);
  self.slots = carve<u32>(1 << self.slotBits);
  self.links = carve<u32>(slips);
  self.chosen = carve<u32>(self.size);
  return carvedEnd();
}

function isIgnored(self: SlackList, cell: u32): bool {
  return self.ignored !== 0 && entryAt(self.ignored, cell, 2) === 1;
}

/** By doubling, since the table of products in rows.ts belongs to the main module. */
function addCell(self: SlackList, syndrome: usize, cell: u32, times: u32): void {
  const wrap = i8x16.splat(i8(self.colors));
  for (let at: usize = 0; at < SYNDROME_BYTES; at += 16) {
    let sum = v128.load(syndrome + at);
    let term = v128.load(self.syndromes + cell * SYNDROME_BYTES + at);
    for (let rest = times; rest !== 0; rest >>= 1, term = addLanes(term, term, wrap))
      if (rest & 1) sum = self.colors === 2 ? v128.xor(sum, term) : addLanes(sum, term, wrap);
    v128.store(syndrome + at, sum);
  }
}

/** Adds the syndrome of `slip` to `syndrome`, or takes it off. */
function addSlip(self: SlackList, syndrome: usize, slip: u32, isTakenOff: bool): void {
  const value = (slip % (self.colors - 1)) + 1;
  addCell(self, syndrome, slip / (self.colors - 1), isTakenOff ? self.colors - value : value);
}

function slotOf(self: SlackList, syndrome: usize): u32 {
  let hash: u64 = 0;
  for (let at: usize = 0; at < SYNDROME_BYTES; at += 8)
    hash = (hash ^ (hash >> 29) ^ load<u64>(syndrome + at)) * 0x9e3779b97f4a7c15;
  return u32(hash >> (64 - self.slotBits));
}

function setTrial(low: v128, high: v128): void {
  v128.store(TRIAL, low);
  v128.store(TRIAL, high, 16);
}

function tabulate(self: SlackList, cell: u32): void {
  const colors = self.colors;
  if (isIgnored(self, cell)) return;
  for (let i: u32 = 0; i < self.count; i++)
    placeEntry(self.syndromes + cell * SYNDROME_BYTES, i, entryAt(self.checks[i], cell, colors), colors);
  addCell(self, self.rest, cell, entryAt(self.change, cell, colors));
  setTrial(i32x4.splat(0), i32x4.splat(0));
  for (let slip = cell * (colors - 1); slip < (cell + 1) * (colors - 1); slip++) {
    addCell(self, TRIAL, cell, 1);
    const slot = slotOf(self, TRIAL);
    self.links[slip] = self.slots[slot];
    self.slots[slot] = slip + 1;
  }
}

/** Whether `last` has just the syndrome that is left. If so, the pattern that it completes is written. */
function completes(self: SlackList, last: u32, slack: usize): bool {
  setTrial(v128.load(self.rest), v128.load(self.rest, 16));
  addSlip(self, TRIAL, last, true);
  if (v128.any_true(v128.or(v128.load(TRIAL), v128.load(TRIAL, 16)))) return false;
  const values = self.colors - 1;
  self.chosen[self.depth] = last;
  memory.fill(slack, 0, values === 1 ? (self.cells + 7) >> 3 : self.cells);
  for (let i: u32 = 0; i < self.size; i++)
    placeEntry(slack, self.chosen[i] / values, (self.chosen[i] % values) + 1, self.colors);
  return true;
}

/** Goes on for about `steps`. Returns 1 once it has written a pattern to `slack`, 0 for a pause, and -1 at the end. */
export function nextSlack(list: usize, steps: i32, slack: usize): i32 {
  const self = changetype<SlackList>(list);
  const values = self.colors - 1;
  for (; steps > 0 && self.tabulated < self.cells; steps -= self.colors) tabulate(self, self.tabulated++);
  for (; steps > 0; steps--) {
    const isLast = self.depth + 1 === self.size;
    if (isLast && !self.isLookingUp) {
      self.link = self.slots[slotOf(self, self.rest)];
      self.isLookingUp = true;
    } else if (isLast && self.link > self.next) {
      const slip = self.link - 1;
      self.link = self.links[slip];
      if (completes(self, slip, slack)) return 1;
    } else if (isLast || self.next === self.cells * values) {
      if (self.depth === 0) return -1;
      self.next = self.chosen[--self.depth];
      addSlip(self, self.rest, self.next++, false);
      self.isLookingUp = false;
    } else if (isIgnored(self, self.next / values)) self.next += values;
    else {
      self.chosen[self.depth++] = self.next;
      addSlip(self, self.rest, self.next, true);
      self.next += values - (self.next % values);
    }
  }
  return 0;
}
