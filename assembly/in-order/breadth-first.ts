// Breadth-first search over every board, which is exact and also proves that there is no sequence. A board is a number
// in mixed radix. Its digits are taken in groups, and a table for each group gives its share of the number after every
// move, so all of a board's neighbours are the sum of a few rows. Cost: 12 bits a board, and a lookup for each move.
import { carve, carveBytes, carvedEnd, carveFrom, Span } from "../common/span";
import { ANY, NEVER, PAUSED, PROVEN, Sequencing } from "./sequencing";

/** The most rows in a group's table. Two groups in a row have more between them, so 2^27 boards make at most 6. */
const MAX_ROWS: u32 = 512;
const MAX_GROUPS: u32 = 8;
/** The share of a move that is not allowed: past every board, and too small for the sum to overflow. */
const BLOCKED: u32 = 1 << 28;
/** With so many bits, a product with a reciprocal gives the exact quotient of 2^27 boards by 2^9 rows. */
const RECIPROCAL_BITS: u64 = 36;

@unmanaged
class Group {
  reciprocal: u64;
  first: u32;
  end: u32;
  rows: u32;
  /** For each phase and each value of the group: a share for each move, then the target that the value matches. */
  table: usize;
}

/** The boards at one depth: a bit for each, and a list of the words that have any, so that a thin layer costs little. */
@unmanaged
class Layer {
  bits: Span<u64>;
  words: Span<u32>;
  length: u32;
}

@unmanaged
class BreadthFirst {
  readonly job: Sequencing;
  boards: u32;
  /** Boards times phases. This one more state stands for every move that is not allowed, and starts as seen. */
  states: u32;
  columns: u32;
  rowBytes: u32;
  groups: usize;
  groupCount: u32;
  seen: Span<u64>;
  /** The column by which each state was reached: its low byte, and its ninth bit. */
  via: Span<u8>;
  viaHigh: Span<u64>;
  layer: Layer;
  next: Layer;
  /** The row of each group for the board at hand, and some of its neighbours. */
  rows: Span<usize>;
  around: Span<u32>;
  depth: u32;
  done: u32;

  @inline
  group(index: u32): Group {
    return changetype<Group>(this.groups + index * offsetof<Group>());
  }
}

function groupEnd(job: Sequencing, first: u32): u32 {
  let end = first;
  for (let rows: u32 = 1; end < job.cells && rows * job.sizes[end] <= MAX_ROWS; end++) rows *= job.sizes[end];
  return end;
}

function product(job: Sequencing, first: u32, end: u32): u32 {
  let result: u32 = 1;
  for (let cell = first; cell < end; cell++) result *= job.sizes[cell];
  return result;
}

function decode(job: Sequencing, number: u32, first: u32, end: u32): void {
  for (let cell = first; cell < end; cell++) {
    job.board[cell] = u8(number % job.sizes[cell]);
    number /= job.sizes[cell];
  }
}

function encode(job: Sequencing, board: Span<u8>): u32 {
  let number: u32 = 0;
  for (let cell = job.cells; cell-- > 0; ) number = number * job.sizes[cell] + board[cell];
  return number;
}

/** The value of `group` after `move`, from the digits in `job.board`; or -1. */
function groupAfter(job: Sequencing, group: Group, move: u32, phase: u32): i32 {
  const own = job.cellOf[move >> 1];
  const isOwn = job.pressable !== ANY && own >= group.first && own < group.end;
  if (isOwn && !job.admits(job.board[own], phase)) return -1;
  let number = 0;
  for (let cell = group.end; cell-- > group.first; ) {
    const value = job.turned(move, cell, job.board[cell]);
    if (value < 0) return -1;
    number = number * job.sizes[cell] + value;
  }
  return number;
}

function fillTable(self: BreadthFirst, group: Group): void {
  const job = self.job;
  const weight = product(job, 0, group.first);
  let row = group.table;
  for (let phase: u32 = 0; phase < job.phases; phase++) {
    const nextPhase = group.first === 0 ? ((phase + 1) % job.phases) * self.boards : 0;
    for (let value: u32 = 0; value < group.rows; value++, row += self.rowBytes) {
      decode(job, value, group.first, group.end);
      for (let column: u32 = 0; column < self.columns; column++) {
        const after = groupAfter(job, group, column * job.stride, phase);
        store<u32>(row + 4 * column, after < 0 ? BLOCKED : after * weight + nextPhase);
      }
      store<i32>(row + 4 * self.columns, job.targetAt(job.board, group.first, group.end));
    }
  }
}

function mark(bits: Span<u64>, state: u32): void {
  bits[state >> 6] |= u64(1) << state;
}

function bitAt(bits: Span<u64>, state: u32): u32 {
  return u32(bits[state >> 6] >> state) & 1;
}

function carveLayer(words: u32, isReal: bool): Layer {
  const layer = changetype<Layer>(carveBytes(offsetof<Layer>()));
  const bits = carve<u64>(words);
  const list = carve<u32>(words + 1);
  if (isReal) {
    layer.bits = bits;
    layer.words = list;
  }
  return layer;
}

/** Lays the search out in a `block` of zeros, and returns its end. With block 0 it only measures. */
export function openBreadthFirst(state: usize, block: usize): f64 {
  const self = changetype<BreadthFirst>(state);
  const job = self.job;
  self.boards = product(job, 0, job.cells);
  self.states = self.boards * job.phases;
  self.columns = (2 * job.buttons) / job.stride;
  self.rowBytes = (4 * self.columns + 4 + 15) & ~15;
  const words = (self.states >> 6) + 1;
  carveFrom(block);
  self.groups = carveBytes(MAX_GROUPS * offsetof<Group>());
  self.rows = carve<usize>(MAX_GROUPS);
  self.around = carve<u32>(64);
  self.seen = carve<u64>(words);
  self.via = carve<u8>(self.states);
  self.viaHigh = carve<u64>(self.columns > 256 ? words : 0);
  self.layer = carveLayer(words, block !== 0);
  self.next = carveLayer(words, block !== 0);
  for (let first: u32 = 0; first < job.cells; first = groupEnd(job, first)) {
    const end = groupEnd(job, first);
    const rows = product(job, first, end);
    const table = carveBytes(job.phases * rows * self.rowBytes);
    if (block === 0) continue;
    const group = self.group(self.groupCount++);
    group.first = first;
    group.end = end;
    group.rows = rows;
    group.reciprocal = ((u64(1) << RECIPROCAL_BITS) + rows - 1) / rows;
    group.table = table;
    fillTable(self, group);
  }
  if (block !== 0) {
    const start = encode(job, job.start);
    mark(self.seen, self.states);
    mark(self.seen, start);
    mark(self.layer.bits, start);
    self.layer.words[self.layer.length++] = start >> 6;
  }
  return carvedEnd();
}

/** Puts the new neighbours of `state` in the next layer. True, instead, if it is a target. */
function expand(self: BreadthFirst, state: u32, phase: u32): bool {
  const rowBytes = self.rowBytes;
  const columns = self.columns;
  const rows = self.rows;
  const last = self.groupCount - 1;
  let rest = state - phase * self.boards;
  let target = 0;
  for (let index: u32 = 0; index <= last; index++) {
    const group = self.group(index);
    const higher = u32((u64(rest) * group.reciprocal) >> RECIPROCAL_BITS);
    const row = group.table + (rest + (phase - higher) * group.rows) * rowBytes;
    rest = higher;
    rows[index] = row;
    const matched = load<i32>(row + 4 * columns);
    target = select<i32>(matched, -1, (index === 0) | (matched === target));
  }
  if (target >= 0) return true;

  // Whether a neighbour is new cannot be predicted, so up to 64 are sifted into a mask with no branch.
  const seen = self.seen;
  const states = i32x4.splat(self.states);
  const around = self.around;
  for (let first: u32 = 0; first < columns; first += 64) {
    const count = min(columns - first, 64);
    let known: u64 = 0;
    for (let i: u32 = 0; i < count; i += 4) {
      const at = 4 * (first + i);
      let sums = v128.load(rows[0] + at);
      for (let index: u32 = 1; index <= last; index++) sums = i32x4.add(sums, v128.load(rows[index] + at));
      sums = i32x4.min_u(sums, states);
      v128.store(changetype<usize>(around) + 4 * i, sums);
      const low = bitAt(seen, i32x4.extract_lane(sums, 0)) + 2 * bitAt(seen, i32x4.extract_lane(sums, 1));
      const high = bitAt(seen, i32x4.extract_lane(sums, 2)) + 2 * bitAt(seen, i32x4.extract_lane(sums, 3));
      known |= u64(low + 4 * high) << i;
    }
    for (let fresh = ~known & (u64.MAX_VALUE >> (64 - count)); fresh !== 0; fresh &= fresh - 1) {
      const i = u32(ctz(fresh));
      const neighbour = around[i];
      inline.always(reach(self, neighbour, first + i));
    }
  }
  return false;
}

/** Puts a state in the next layer. Where two moves of one board do the same, either will do. */
function reach(self: BreadthFirst, state: u32, column: u32): void {
  const layer = self.next;
  const word = state >> 6;
  const bit = u64(1) << state;
  const bits = layer.bits[word];
  layer.bits[word] = bits | bit;
  layer.words[layer.length] = word;
  layer.length += u32(bits === 0);
  self.seen[word] |= bit;
  self.via[state] = u8(column);
  // Columns come in rising order, so the bit never has to be cleared.
  if (column > 255) self.viaHigh[word] |= bit;
}

function retrace(self: BreadthFirst, state: u32): void {
  const job = self.job;
  job.count = self.depth;
  if (self.depth > job.room) return;
  decode(job, state % self.boards, 0, job.cells);
  for (let depth = self.depth; depth-- > 0; ) {
    const high = self.columns > 256 ? bitAt(self.viaHigh, state) : 0;
    const move = (256 * high + self.via[state]) * job.stride;
    job.sequence[depth] = move;
    job.turn(job.board, move ^ 1);
    state = encode(job, job.board) + (depth % job.phases) * self.boards;
  }
}

/** Goes on for about `nanoseconds`. */
export function advanceBreadthFirst(state: usize, nanoseconds: i32): u32 {
  const self = changetype<BreadthFirst>(state);
  const job = self.job;
  while (nanoseconds > 0) {
    const layer = self.layer;
    if (self.done === layer.length) {
      nanoseconds -= 20;
      self.layer = self.next;
      self.next = layer;
      self.done = layer.length = 0;
      self.depth++;
      if (job.raiseBound(self.layer.length === 0 ? NEVER : self.depth)) return PROVEN;
      continue;
    }
    const word = layer.words[self.done++];
    const phase = self.depth & (job.phases - 1);
    let bits = layer.bits[word];
    layer.bits[word] = 0;
    nanoseconds -= i32(popcnt(bits)) * (20 + 2 * self.columns);
    for (; bits !== 0; bits &= bits - 1) {
      const board = 64 * word + u32(ctz(bits));
      if (!inline.always(expand(self, board, phase))) continue;
      retrace(self, board);
      job.raiseBound(self.depth);
      return PROVEN;
    }
  }
  return PAUSED;
}
