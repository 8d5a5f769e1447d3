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
import { Span } from "../common/span";
import { ANY, ANY_VALUE, LIT, NEVER, Sequencing } from "./sequencing";

/** What is known of the length of a sequence that ends at a solution, if not its remainder modulo 4. */
const ANY_LENGTH: u8 = 4;
const NO_LENGTH: u8 = 5;

@unmanaged
export class Estimate {
  readonly job: Sequencing;
  readonly modulus: u32;
  /** A row of `pitch` bytes for each solution of the relaxation: a multiple of 16, padded with zeros. */
  readonly solutions: Span<u8>;
  readonly solutionCount: u32;
  readonly pitch: u32;
  /** A row like those: how often each button has been pressed on the way to the board at hand. */
  readonly pressed: Span<u8>;
  /** For each solution: the presses that are missing at that board, and what is known of the length. */
  readonly missing: Span<u32>;
  readonly lengths: Span<u8>;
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

export function openEstimate(self: Estimate): void {
  const job = self.job;
  const isKnown = hasInvariant(self);
  for (let i: u32 = 0; i < self.solutionCount; i++) {
    const solution = changetype<Span<u8>>(changetype<usize>(self.solutions) + i * self.pitch);
    self.lengths[i] = isKnown ? lengthFor(job, solution) : ANY_LENGTH;
  }
  self.reach = 1;
  for (let button: u32 = 0; button < job.buttons; button++) {
    let sum: u32 = 0;
    for (let cell: u32 = 0; cell < job.cells; cell++)
      sum += gap(job, cell, job.steps[button * job.cells + cell]);
    self.reach = max(self.reach, sum);
  }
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

/** Compares the moves that were noted with each solution. */
export function countMissing(self: Estimate): void {
  const modulus = i8x16.splat(i8(self.modulus));
  let row = changetype<usize>(self.solutions);
  for (let i: u32 = 0; i < self.solutionCount; i++, row += self.pitch) {
    let sums = i16x8.splat(0);
    for (let at: u32 = 0; at < self.pitch; at += 16) {
      const wanted = v128.load(row + at);
      const pressed = v128.load(changetype<usize>(self.pressed) + at);
      let left = i8x16.add(i8x16.sub(wanted, pressed), v128.and(modulus, i8x16.lt_u(wanted, pressed)));
      if (self.job.twoWay) left = i8x16.min_u(left, i8x16.sub(modulus, left));
      sums = i16x8.add(sums, i16x8.extadd_pairwise_i8x16_u(left));
    }
    const four = i32x4.extadd_pairwise_i16x8_u(sums);
    self.missing[i] =
      i32x4.extract_lane(four, 0) +
      i32x4.extract_lane(four, 1) +
      i32x4.extract_lane(four, 2) +
      i32x4.extract_lane(four, 3);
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
    const bound = depth + missing + (length === ANY_LENGTH ? 0 : (length - depth - missing) & 3);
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
