// Beam search with iterative widening, for puzzles with too many boards to number. Each round is a breadth-first search
// that prunes what cannot beat the best sequence, and keeps only the most promising boards of each layer. A narrow round
// finds some sequence at once, and wider ones shorten it. No sequence is shorter than the least bound of a board that a
// round dropped, so a round that drops none is a proof. Cost: the width times the depth times the moves, for each round.
import { carve, carveBytes, carvedEnd, carveFrom, Span } from "../common/span";
import {
  countMissing,
  Estimate,
  forgetMoves,
  judgeByDistance,
  judgeByRelaxation,
  noteMove,
  openEstimate,
  Relaxation,
} from "./estimate";
import { ANY, ANY_VALUE, FULL, LIT, NEVER, PAUSED, PROVEN, Sequencing } from "./sequencing";

const FIRST_WIDTH: u32 = 16;
const WIDENING: u32 = 3;
const FIRST_SLOTS: u32 = 1024;
/** Ranks that are told apart, from the least of a layer up. */
const RANKS: u32 = 256;

/** A board that has been reached. Its key follows: the phase, then a field of bits for each cell. */
@unmanaged
class Node {
  parent: u32;
  move: u32;
  bound: u32;
  rank: u32;

  @inline
  get key(): Span<u64> {
    return changetype<Span<u64>>(changetype<usize>(this) + offsetof<Node>());
  }
}

@unmanaged
class Beam {
  readonly job: Sequencing;
  readonly relaxation: Relaxation;
  estimate: Estimate;
  /** The bit of the key at which each cell's field starts. None straddles two words. */
  places: Span<u32>;
  keyWords: u32;
  /** The cells that each button turns, from `firstTurned[button]` on. */
  firstTurned: Span<u32>;
  turned: Span<u8>;
  child: Span<u8>;
  histogram: Span<u32>;
  /** Nodes count from 1, layer after layer. */
  nodes: usize;
  capacity: u32;
  /** The nodes by their keys, with linear probing. */
  slots: Span<u32>;
  slotCount: u32;
  width: u32;
  /** The layer at `depth` ends at `layerEnd`, and is expanded up to `at`. The next one ends at `end`. */
  depth: u32;
  at: u32;
  layerEnd: u32;
  end: u32;
  /** The node whose moves the estimate has. */
  noted: u32;
  /** The least bound of a board that this round has dropped. */
  dropped: u32;

  @inline
  node(index: u32): Node {
    return changetype<Node>(this.nodes + index * (offsetof<Node>() + 8 * this.keyWords));
  }
}

function fieldBits(job: Sequencing, cell: u32): u32 {
  return 32 - clz(u32(job.sizes[cell]) - 1);
}

/** Whether any move may lead to a target. None lights every cell, for one, if only lit cells may be pressed. */
function hasLastMove(job: Sequencing): bool {
  for (let target: u32 = 0; target < job.targetCount; target++) {
    for (let move: u32 = 0; move < 2 * job.buttons; move += job.stride) {
      let cell: u32 = 0;
      for (; cell < job.cells; cell++) {
        const wanted = job.targets[target * job.cells + cell];
        if (wanted === ANY_VALUE) continue;
        const before = job.turned(move ^ 1, cell, wanted);
        if (before < 0 || (before === 0 && job.pressable === LIT && cell === job.cellOf[move >> 1])) break;
      }
      if (cell === job.cells) return true;
    }
  }
  return false;
}

/** Starts a search in `block`, which may hold anything. Called again with a larger block, it goes on from its width. */
export function openBeam(state: usize, block: usize, bytes: u32): void {
  const self = changetype<Beam>(state);
  const job = self.job;
  carveFrom(block);
  self.estimate = openEstimate(job, self.relaxation);
  self.places = carve<u32>(job.cells);
  self.firstTurned = carve<u32>(job.buttons + 1);
  self.turned = carve<u8>(job.buttons * job.cells);
  self.child = carve<u8>(job.cells);
  self.histogram = carve<u32>(RANKS);
  let place: u32 = 1;
  for (let cell: u32 = 0; cell < job.cells; cell++) {
    if ((place & 63) + fieldBits(job, cell) > 64) place = (place + 63) & ~63;
    // A hole has no bits, and must not point past the key.
    self.places[cell] = job.sizes[cell] > 1 ? place : 0;
    place += fieldBits(job, cell);
  }
  self.keyWords = (place + 63) >> 6;
  let pairs: u32 = 0;
  self.firstTurned[0] = 0;
  for (let button: u32 = 0; button < job.buttons; button++) {
    for (let cell: u32 = 0; cell < job.cells; cell++)
      if (job.steps[button * job.cells + cell] !== 0) self.turned[pairs++] = u8(cell);
    self.firstTurned[button + 1] = pairs;
  }
  const mostSlots: u32 = 1 << (31 - clz(bytes / 16));
  self.slots = carve<u32>(mostSlots);
  self.nodes = carveBytes(0);
  const left = u32(f64(block + bytes) - carvedEnd());
  self.capacity = min(left / (offsetof<Node>() + 8 * self.keyWords), (mostSlots / 4) * 3);
  self.width = max(self.width, FIRST_WIDTH);
  if (job.targetAt(job.start, 0, job.cells) >= 0) job.count = 0;
  else if (!hasLastMove(job)) job.raiseBound(NEVER);
  startRound(self);
}

/** The slot that holds the board of `node`, or the empty one where it belongs. */
function slotOf(self: Beam, node: Node): u32 {
  const words = self.keyWords;
  let hash: u64 = 0;
  for (let word: u32 = 0; word < words; word++)
    hash = ((hash >> 32) ^ hash ^ node.key[word]) * 0x9e3779b97f4a7c15;
  let slot = u32(((hash >> 32) * self.slotCount) >> 32);
  for (; self.slots[slot] !== 0; slot = (slot + 1) & (self.slotCount - 1)) {
    const other = self.node(self.slots[slot]).key;
    let word: u32 = 0;
    while (word < words && other[word] === node.key[word]) word++;
    if (word === words) break;
  }
  return slot;
}

function rehash(self: Beam, slotCount: u32): void {
  self.slotCount = slotCount;
  memory.fill(changetype<usize>(self.slots), 0, 4 * slotCount);
  for (let index: u32 = 1; index < self.end; index++) self.slots[slotOf(self, self.node(index))] = index;
}

function startRound(self: Beam): void {
  const job = self.job;
  const root = self.node(1);
  for (let word: u32 = 0; word < self.keyWords; word++) root.key[word] = 0;
  for (let cell: u32 = 0; cell < job.cells; cell++)
    root.key[self.places[cell] >> 6] |= u64(job.start[cell]) << self.places[cell];
  self.depth = 0;
  self.at = self.noted = 1;
  forgetMoves(self.estimate);
  self.layerEnd = self.end = 2;
  self.dropped = NEVER;
  rehash(self, FIRST_SLOTS);
}

function retrace(self: Beam, last: Node): void {
  const job = self.job;
  job.count = self.depth + 1;
  if (job.count > job.room) return;
  for (let depth = job.count, node = last; depth-- > 0; node = self.node(node.parent))
    job.sequence[depth] = node.move;
}

/** Writes the key of the board after `move` from that of `parent`, which is in `job.board`. False at an end stop. */
function keyAfter(self: Beam, parent: Node, move: u32, node: Node): bool {
  const job = self.job;
  for (let word: u32 = 0; word < self.keyWords; word++) node.key[word] = parent.key[word];
  node.key[0] ^= job.phases - 1;
  for (let i = self.firstTurned[move >> 1], end = self.firstTurned[(move >> 1) + 1]; i < end; i++) {
    const cell = u32(self.turned[i]);
    const value = job.turned(move, cell, job.board[cell]);
    if (value < 0) return false;
    node.key[self.places[cell] >> 6] ^= u64(value ^ job.board[cell]) << self.places[cell];
  }
  return true;
}

function unpack(self: Beam, node: Node, board: Span<u8>): void {
  for (let cell: u32 = 0; cell < self.job.cells; cell++) {
    const place = self.places[cell];
    board[cell] = u8(u32(node.key[place >> 6] >> place) & ((1 << fieldBits(self.job, cell)) - 1));
  }
}

/** Tells the estimate the moves that lead to a node. It knows those of the one before, which is mostly close kin. */
function noteMovesTo(self: Beam, index: u32): void {
  // Nodes come after their parents, so the later of two is no ancestor of the other.
  for (let to = index, from = self.noted; to !== from; ) {
    const isForwards = to > from;
    const node = self.node(max(to, from));
    noteMove(self.estimate, node.move ^ u32(!isForwards));
    if (isForwards) to = node.parent;
    else from = node.parent;
  }
  self.noted = index;
}

/** Adds the children of a node to the next layer. True if one of them is a target, and so the best sequence. */
function expand(self: Beam, index: u32): bool {
  const job = self.job;
  const estimate = self.estimate;
  const parent = self.node(index);
  const isRelaxed = estimate.solutionCount > 0;
  const depth = self.depth + 1;
  const best = job.count;
  unpack(self, parent, job.board);
  if (isRelaxed) {
    noteMovesTo(self, index);
    countMissing(estimate, self.depth);
  }
  for (let move: u32 = 0; move < 2 * job.buttons; move += job.stride) {
    if (job.pressable !== ANY && !job.admits(job.board[job.cellOf[move >> 1]], self.depth)) continue;
    if (isRelaxed) {
      inline.always(judgeByRelaxation(estimate, move, depth));
      if (estimate.bound >= best) continue;
    }
    const node = self.node(self.end);
    if (!inline.always(keyAfter(self, parent, move, node))) continue;
    const slot = slotOf(self, node);
    if (self.slots[slot] !== 0) continue;
    if (!isRelaxed || estimate.bound === depth) unpack(self, node, self.child);
    if (!isRelaxed) judgeByDistance(estimate, self.child, depth);
    if (estimate.bound >= best) continue;
    node.parent = index;
    node.move = move;
    node.bound = estimate.bound;
    node.rank = estimate.rank;
    if (estimate.bound === depth && job.targetAt(self.child, 0, job.cells) >= 0) {
      retrace(self, node);
      return true;
    }
    self.slots[slot] = self.end++;
  }
  return false;
}

/** Keeps the `width` boards of the next layer that have the least ranks. */
function narrow(self: Beam): void {
  let least = NEVER;
  for (let index = self.layerEnd; index < self.end; index++) least = min(least, self.node(index).rank);
  memory.fill(changetype<usize>(self.histogram), 0, 4 * RANKS);
  // Slots are emptied in the reverse of the order in which they were filled, which breaks no chain of probes.
  for (let index = self.end; index-- > self.layerEnd; ) {
    const node = self.node(index);
    node.rank = min(node.rank - least, RANKS - 1);
    self.histogram[node.rank]++;
    self.slots[slotOf(self, node)] = 0;
  }
  let lastRank: u32 = 0;
  let room = self.width;
  while (self.histogram[lastRank] < room) room -= self.histogram[lastRank++];
  // Boards that lie side by side are much alike, so those of the last rank are taken at even intervals.
  const tied = self.histogram[lastRank];
  let credit: u32 = 0;
  let kept = self.layerEnd;
  for (let index = self.layerEnd; index < self.end; index++) {
    const node = self.node(index);
    if (node.rank === lastRank) credit += room;
    if (node.rank > lastRank || (node.rank === lastRank && credit < tied)) {
      self.dropped = min(self.dropped, node.bound);
      continue;
    }
    if (node.rank === lastRank) credit -= tied;
    const place = self.node(kept);
    memory.copy(changetype<usize>(place), changetype<usize>(node), offsetof<Node>() + 8 * self.keyWords);
    self.slots[slotOf(self, place)] = kept++;
  }
  self.end = kept;
}

/** Steps down to the next layer, and returns whether the round goes on. */
function descend(self: Beam): bool {
  const job = self.job;
  let least = self.dropped;
  for (let index = self.layerEnd; index < self.end; index++) least = min(least, self.node(index).bound);
  if (job.raiseBound(least) || self.end === self.layerEnd) return false;
  if (self.end - self.layerEnd > self.width) narrow(self);
  self.layerEnd = self.end;
  self.depth++;
  // A beam that has lost its way would wander for as long as there are boards.
  return self.dropped === NEVER || self.depth < 2 * job.lowerBound + job.cells + self.width;
}

/** Goes on for about `nanoseconds`. */
export function advanceBeam(state: usize, nanoseconds: i32): u32 {
  const self = changetype<Beam>(state);
  const job = self.job;
  const estimate = self.estimate;
  const perMove =
    20 + (estimate.solutionCount > 0 ? 2 * estimate.solutionCount : job.cells * (1 + job.targetCount));
  while (!job.raiseBound(0)) {
    if (nanoseconds <= 0) return PAUSED;
    let goesOn = true;
    if (self.at === self.layerEnd) {
      goesOn = descend(self);
    } else {
      const needed = self.end + 2 * job.buttons + 1;
      if (needed > self.capacity) return FULL;
      if (needed > (self.slotCount / 4) * 3) rehash(self, 2 * self.slotCount);
      // The way from the node before may be as long as the beam is deep.
      nanoseconds -= 4 * (job.cells + self.depth) + job.buttons * perMove;
      if (expand(self, self.at++)) {
        job.raiseBound(self.dropped);
        goesOn = false;
      }
    }
    if (goesOn) continue;
    self.width = min(self.width * WIDENING, 1 << 28);
    startRound(self);
  }
  return PROVEN;
}
