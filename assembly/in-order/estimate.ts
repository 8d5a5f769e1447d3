// Lower bounds on the length of a sequence that begins with given moves.
//
// The better one comes from the relaxation: the same puzzle with no order, modulo some number. The presses of any
// sequence add up to one of its solutions, so what is still missing from the nearest of those is a bound. Where they
// are too many to list, the bound is the cells' distance from a target, over the most that one press can gain.
//
// With two colours, and a rule by which a press flips its own cell and cells flip each other, there is an invariant too.
// Let P be the buttons pressed an odd number of times, and Q the pairs of neighbours in P plus the cells of P that began
// lit. A press changes the parity of Q if its cell is lit, and again if it leaves P. For a sequence of L presses that
// ends at the solution S, Q(S) therefore has the parity of the presses on lit cells plus (L - |S|) / 2. If all are on
// lit cells, that fixes L modulo 4. If they alternate, L drops out, and S is ruled out unless Q(S) + ⌈|S| / 2⌉ is even.
//
// The same holds for each connected piece of the buttons that are missing. If all presses are on lit cells, a piece of
// the wrong parity needs a pair of extra presses in it or beside it, and pieces that lie apart need a pair each.
import { carve, carveBytes, Span } from "../common/span";
import { ANY, ANY_VALUE, LIT, NEVER, Sequencing } from "./sequencing";

/** What is known of the length of a sequence that ends at a solution, if not its remainder modulo 4. */
const ANY_LENGTH: u8 = 4;
const NO_LENGTH: u8 = 5;

/** Every board that the search visits is compared with every solution. */
const MAX_SOLUTIONS: u32 = 1024;

@unmanaged
export class Relaxation {
  readonly modulus: u32;
  /** The targets that have solutions, and the quiet patterns that generate the others. */
  readonly starts: u32;
  readonly nullity: u32;
  /** A byte for each button of one solution for each of `starts`. Then each pattern, after a byte with its order. */
  readonly rows: Span<u8>;
}

@unmanaged
export class Estimate {
  job: Sequencing;
  modulus: u32;
  /** A row of `pitch` bytes for each solution of the relaxation: a multiple of 16, padded with zeros. */
  solutions: Span<u8>;
  solutionCount: u32;
  pitch: u32;
  /** A row like those: how often each button has been pressed on the way to the board at hand. */
  pressed: Span<u8>;
  /** For each solution: the presses that are missing at that board, and what is known of the length. */
  missing: Span<u32>;
  lengths: Span<u8>;
  /** For each solution: a bound from the pieces at that board, which holds for the boards after it too. */
  floors: Span<u32>;
  /** For each button, a bit for those whose cells it flips. */
  neighbours: Span<u64>;
  hasPieces: bool;
  /** The most that one press changes the distance by. */
  reach: u32;
  /** Of the last board that was judged: the bound, and a finer measure by which the least are the most promising. */
  bound: u32;
  rank: u32;
}

function flips(job: Sequencing, button: u32, other: u32): u32 {
  return job.steps[button * job.cells + job.cellOf[other]];
}

function hasInvariant(self: Estimate): bool {
  const job = self.job;
  if (self.modulus !== 2 || job.pressable === ANY) return false;
  for (let button: u32 = 0; button < job.buttons; button++) {
    if (flips(job, button, button) !== 1) return false;
    for (let other: u32 = 0; other < button; other++)
      if (flips(job, button, other) !== flips(job, other, button)) return false;
  }
  return true;
}

function lengthFor(job: Sequencing, solution: Span<u8>): u8 {
  let weight: u32 = 0;
  let q: u32 = 0;
  for (let button: u32 = 0; button < job.buttons; button++) {
    if (solution[button] === 0) continue;
    weight++;
    q += job.start[job.cellOf[button]];
    for (let other: u32 = 0; other < button; other++) q += flips(job, button, other) & solution[other];
  }
  if (job.pressable === LIT) return u8((weight + 2 * (q + weight)) & 3);
  return (q + (weight + 1) / 2) & 1 ? NO_LENGTH : ANY_LENGTH;
}

/** The steps that take a cell `apart` further, by the shorter way round if it has two. */
function gap(job: Sequencing, cell: u32, apart: i32): u32 {
  return job.stops ? abs(apart) : min(abs(apart), i32(job.sizes[cell]) - abs(apart));
}

/** Lists no solution if they are too many. */
function listSolutions(self: Estimate, relaxation: Relaxation): void {
  const buttons = self.job.buttons;
  const pitch = self.pitch;
  const solutions = self.solutions;
  let count = relaxation.starts;
  let at: u32 = 0;
  memory.fill(changetype<usize>(solutions), 0, count * pitch);
  for (let i: u32 = 0; i < count; i++)
    for (let button: u32 = 0; button < buttons; button++)
      solutions[i * pitch + button] = relaxation.rows[at++];
  for (let pattern: u32 = 0; pattern < relaxation.nullity; pattern++, at += buttons) {
    const total = count * relaxation.rows[at++];
    if (total > MAX_SOLUTIONS) return;
    for (let i = count; i < total; i++) {
      for (let button: u32 = 0; button < pitch; button++) {
        const step = button < buttons ? u32(relaxation.rows[at + button]) : 0;
        solutions[i * pitch + button] = u8((step + solutions[(i - count) * pitch + button]) % self.modulus);
      }
    }
    count = total;
  }
  self.solutionCount = count;
}

/** Carves an estimate. A `relaxation` at address 0 is none. */
export function openEstimate(job: Sequencing, relaxation: Relaxation): Estimate {
  const self = changetype<Estimate>(carveBytes(offsetof<Estimate>()));
  self.job = job;
  self.pitch = (job.buttons + 15) & ~15;
  self.solutions = carve<u8>(MAX_SOLUTIONS * self.pitch);
  self.pressed = carve<u8>(self.pitch);
  self.missing = carve<u32>(MAX_SOLUTIONS);
  self.lengths = carve<u8>(MAX_SOLUTIONS);
  self.floors = carve<u32>(MAX_SOLUTIONS);
  self.neighbours = carve<u64>(job.buttons);
  self.solutionCount = self.modulus = 0;
  if (changetype<usize>(relaxation) !== 0) {
    self.modulus = relaxation.modulus;
    if (relaxation.starts === 0) job.raiseBound(NEVER);
    listSolutions(self, relaxation);
  }
  const isKnown = hasInvariant(self);
  for (let i: u32 = 0; i < self.solutionCount; i++) {
    const solution = changetype<Span<u8>>(changetype<usize>(self.solutions) + i * self.pitch);
    self.lengths[i] = isKnown ? lengthFor(job, solution) : ANY_LENGTH;
  }
  self.hasPieces = isKnown && job.pressable === LIT && job.buttons <= 64;
  for (let button: u32 = 0; self.hasPieces && button < job.buttons; button++) {
    self.neighbours[button] = 0;
    for (let other: u32 = 0; other < job.buttons; other++)
      self.neighbours[button] |= u64(flips(job, button, other)) << other;
  }
  self.reach = 1;
  for (let button: u32 = 0; button < job.buttons; button++) {
    let sum: u32 = 0;
    for (let cell: u32 = 0; cell < job.cells; cell++)
      sum += gap(job, cell, job.steps[button * job.cells + cell]);
    self.reach = max(self.reach, sum);
  }
  return self;
}

export function forgetMoves(self: Estimate): void {
  memory.fill(changetype<usize>(self.pressed), 0, self.pitch);
}

function timesAfter(self: Estimate, move: u32): u32 {
  const times = u32(self.pressed[move >> 1]) + select<u32>(self.modulus - 1, 1, move & 1);
  return select<u32>(times - self.modulus, times, times >= self.modulus);
}

export function noteMove(self: Estimate, move: u32): void {
  self.pressed[move >> 1] = u8(timesAfter(self, move));
}

/** The pairs of extra presses that the pieces of `missing` need, at least. */
function extraPairs(self: Estimate, missing: u64, lit: u64): u32 {
  let pairs: u32 = 0;
  let taken: u64 = 0;
  for (let rest = missing; rest !== 0; ) {
    let piece: u64 = 0;
    let reached = rest & -rest;
    let edges: u64 = 0;
    for (let open = reached; open !== 0; open = reached & missing & ~piece) {
      const neighbours = self.neighbours[u32(ctz(open))];
      edges += popcnt(neighbours & piece);
      piece |= open & -open;
      reached |= neighbours;
    }
    rest &= ~piece;
    const isStuck = (piece & lit) === 0 || ((edges + popcnt(piece & ~lit)) & 1) !== 0;
    if (!isStuck || (reached & taken) !== 0) continue;
    taken |= reached;
    pairs++;
  }
  return pairs;
}

/** Compares the moves that were noted, which lead to `job.board` at `depth`, with each solution. */
export function countMissing(self: Estimate, depth: u32): void {
  const job = self.job;
  let lit: u64 = 0;
  if (self.hasPieces)
    for (let button: u32 = 0; button < job.buttons; button++)
      lit |= u64(job.board[job.cellOf[button]]) << button;
  const modulus = i8x16.splat(i8(self.modulus));
  let row = changetype<usize>(self.solutions);
  for (let i: u32 = 0; i < self.solutionCount; i++, row += self.pitch) {
    let sums = i16x8.splat(0);
    let missing: u64 = 0;
    for (let at: u32 = 0; at < self.pitch; at += 16) {
      const wanted = v128.load(row + at);
      const pressed = v128.load(changetype<usize>(self.pressed) + at);
      let left = i8x16.add(i8x16.sub(wanted, pressed), v128.and(modulus, i8x16.lt_u(wanted, pressed)));
      if (job.twoWay) left = i8x16.min_u(left, i8x16.sub(modulus, left));
      sums = i16x8.add(sums, i16x8.extadd_pairwise_i8x16_u(left));
      missing |= u64(i8x16.bitmask(i8x16.neg(left))) << at;
    }
    const four = i32x4.extadd_pairwise_i16x8_u(sums);
    self.missing[i] =
      i32x4.extract_lane(four, 0) +
      i32x4.extract_lane(four, 1) +
      i32x4.extract_lane(four, 2) +
      i32x4.extract_lane(four, 3);
    self.floors[i] = self.hasPieces ? depth + self.missing[i] + 2 * extraPairs(self, missing, lit) : 0;
  }
}

function pressesBetween(self: Estimate, pressed: u32, wanted: u32): u32 {
  const left = wanted - pressed + select<u32>(self.modulus, 0, wanted < pressed);
  return self.job.twoWay ? min(left, self.modulus - left) : left;
}

/** Judges, by the relaxation, the board at `depth` that the noted moves and then `move` lead to. */
export function judgeByRelaxation(self: Estimate, move: u32, depth: u32): void {
  const before = u32(self.pressed[move >> 1]);
  const after = timesAfter(self, move);
  let least = NEVER;
  let rank = NEVER;
  for (let i: u32 = 0; i < self.solutionCount; i++) {
    const length = u32(self.lengths[i]);
    if (length === NO_LENGTH) continue;
    const wanted = u32(self.solutions[i * self.pitch + (move >> 1)]);
    const missing =
      self.missing[i] + pressesBetween(self, after, wanted) - pressesBetween(self, before, wanted);
    const floor = max(depth + missing, self.floors[i]);
    const bound = floor + (length === ANY_LENGTH ? 0 : (length - floor) & 3);
    least = min(least, bound);
    rank = min(rank, bound + missing);
  }
  self.bound = least;
  self.rank = rank;
}

export function judgeByDistance(self: Estimate, board: Span<u8>, depth: u32): void {
  const job = self.job;
  let least = NEVER;
  for (let target: u32 = 0; target < job.targetCount; target++) {
    let sum: u32 = 0;
    for (let cell: u32 = 0; cell < job.cells; cell++) {
      const wanted = job.targets[target * job.cells + cell];
      if (wanted !== ANY_VALUE) sum += gap(job, cell, i32(wanted) - i32(board[cell]));
    }
    least = min(least, sum);
  }
  self.bound = depth + (least + self.reach - 1) / self.reach;
  self.rank = least;
}
