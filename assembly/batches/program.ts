// Compiles a planned chase to lists of XORs on slots (slots.ts). An instruction is 32-bit numbers: its target, how many
// bytes of sources follow the first, and an odd number of sources. All are offsets from the first slot, which stays zero.
//
// The chase takes the free buttons as it finds them, and leaves a residual for each equation left over. The core's
// inverse corrects the free buttons by those, and a second chase then gives a solution, or residuals if there is none.
import { entryAt, placeEntry, xorBits } from "../common/runs";
import { Span } from "../common/span";
import { Triangle } from "../routes/peel/substitute";
import { leadingBit } from "../search/binary/echelon";
import { SLOT, STEP_BOARDS } from "./slots";

/** What a program starts with. Its other fields are offsets from its own start, so it may be moved. */
@unmanaged
export class Program {
  /** The plan. It serves only for compiling, and has at most 512 free buttons and 2^10 quiet patterns. */
  readonly triangle: Triangle;
  readonly free: u32;
  /** The equations left over, those of isolated cells included. */
  readonly residuals: u32;
  /** The puzzle's cells and buttons, and the plan's buttons, of which there are more under `lines`. */
  readonly cells: u32;
  readonly buttons: u32;
  readonly unknowns: u32;
  /** The first slots of the presses, of the residuals and of the bits that choose a quiet pattern. The cells come first. */
  pressSlots: u32;
  residualSlots: u32;
  choiceSlots: u32;
  nullity: u32;
  /** Whether some boards have no solution. */
  hasChecks: bool;
  /** The lists that follow the chase. Two of them take the presses at the pivots as a choice, and add its pattern. */
  correction: u32;
  readPivots: u32;
  addPattern: u32;
  /** For each button that a pattern touches, its slot and its *class*: a bit for each generator that has it. */
  classes: u32;
  /** A word for each pattern: its presses. */
  weights: u32;
  end: u32;
  /** The instruction that is being written. */
  open: u32;
}
export const CHASE: u32 = 128;
export const MAX_NULLITY: u32 = 10;

/** Rows of a reduced echelon form. Each is a slot, and then a bit for each independent slot of which it is the sum. */
const ROW: u32 = 2 * SLOT;
const ROWS = memory.data((STEP_BOARDS + 1) * ROW + 32, 64);
/** For each row its leading bit, and the slot with which it came. */
const LEADS = memory.data(4 * STEP_BOARDS, 4);
const ORIGINS = memory.data(4 * STEP_BOARDS, 4);

/** Sets out the slots, and returns their bytes. */
export function slotBytes(program: usize): u32 {
  const self = changetype<Program>(program);
  self.pressSlots = SLOT * (1 + ((self.cells + 31) & ~31));
  self.residualSlots = self.pressSlots + SLOT * (self.unknowns + 32);
  self.choiceSlots = self.residualSlots + SLOT * self.residuals;
  return self.choiceSlots + SLOT * MAX_NULLITY;
}

/** The most that a program takes, for a plan of so many button–cell `pairs`. */
export function programRoom(program: usize, pairs: u32): u32 {
  const self = changetype<Program>(program);
  const chase = pairs + 4 * (self.triangle.steps + self.residuals);
  const patterns = (MAX_NULLITY + 6) * self.buttons + 3 * MAX_NULLITY + (1 << MAX_NULLITY);
  return CHASE + 4 * (chase + self.free * (self.free + 4) + patterns);
}

/** Runs the instructions from `at` to `stop`. */
export function run(at: usize, stop: usize, slots: usize): void {
  while (at < stop) {
    const target = slots + load<u32>(at);
    const end = at + 12 + load<u32>(at, 4);
    const first = slots + load<u32>(at, 8);
    let a = v128.load(first);
    let b = v128.load(first, 16);
    let c = v128.load(first, 32);
    let d = v128.load(first, 48);
    for (at += 12; at < end; at += 8) {
      const one = slots + load<u32>(at);
      const other = slots + load<u32>(at, 4);
      a = v128.xor(a, v128.xor(v128.load(one), v128.load(other)));
      b = v128.xor(b, v128.xor(v128.load(one, 16), v128.load(other, 16)));
      c = v128.xor(c, v128.xor(v128.load(one, 32), v128.load(other, 32)));
      d = v128.xor(d, v128.xor(v128.load(one, 48), v128.load(other, 48)));
    }
    v128.store(target, a);
    v128.store(target, b, 16);
    v128.store(target, c, 32);
    v128.store(target, d, 48);
  }
}

function append(self: Program, word: u32): void {
  store<u32>(changetype<usize>(self) + self.end, word);
  self.end += 4;
}

function openInstruction(self: Program, target: u32, source: u32): void {
  self.open = self.end;
  append(self, target);
  append(self, 0);
  append(self, source);
}

function closeInstruction(self: Program): void {
  if (((self.end - self.open) & 4) === 0) append(self, 0);
  store<u32>(changetype<usize>(self) + self.open, self.end - self.open - 12, 4);
}

/** Those past the puzzle's buttons keep clear of its last word. */
function slotOf(self: Program, unknown: u32): u32 {
  return self.pressSlots + SLOT * (unknown < self.buttons ? unknown : unknown + 32);
}

function writeChase(self: Program): void {
  const triangle = self.triangle;
  for (let step: u32 = 0; step < triangle.steps + self.residuals; step++) {
    const equation = triangle.equations[step];
    const target =
      step < triangle.steps
        ? slotOf(self, triangle.unknowns[step])
        : self.residualSlots + SLOT * (step - triangle.steps);
    openInstruction(self, target, equation < self.cells ? SLOT * (1 + equation) : 0);
    for (let i = triangle.starts[equation]; i < triangle.starts[equation + 1]; i++) {
      const source = slotOf(self, triangle.items[i]);
      if (source !== target) append(self, source);
    }
    closeInstruction(self);
  }
}

/** Reduces a slot by the first `rank` rows, as the next row. Returns whether it is independent of them, and so stays. */
function insertRow(slots: usize, slot: u32, rank: u32): bool {
  const leads = changetype<Span<u32>>(LEADS);
  const row = ROWS + rank * ROW;
  memory.copy(row, slots + slot, SLOT);
  memory.fill(row + SLOT, 0, SLOT);
  for (let i: u32 = 0; i < rank; i++)
    if (entryAt(row, leads[i], 2)) xorBits(row, 0, ROWS + i * ROW, 0, 8 * ROW);
  const lead = leadingBit(row, 0, SLOT);
  if (lead < 0) return false;
  placeEntry(row + SLOT, rank, 1, 2);
  for (let other = ROWS; other < row; other += ROW)
    if (entryAt(other, lead, 2)) xorBits(other, 0, row, 0, 8 * ROW);
  leads[rank] = lead;
  changetype<Span<u32>>(ORIGINS)[rank] = slot;
  return true;
}

/** The residuals must be the rows of the core. */
function writeCorrection(self: Program, slots: usize): void {
  let rank: u32 = 0;
  for (let slot = self.residualSlots; slot < self.choiceSlots && rank < self.free; slot += SLOT)
    rank += u32(insertRow(slots, slot, rank));
  self.nullity = self.free - rank;
  self.hasChecks = rank < self.residuals;
  for (let i: u32 = 0; i < rank; i++) {
    const target = slotOf(
      self,
      self.triangle.unknowns[self.triangle.steps + changetype<Span<u32>>(LEADS)[i]],
    );
    openInstruction(self, target, target);
    for (let j: u32 = 0; j < rank; j++)
      if (entryAt(ROWS + i * ROW + SLOT, j, 2)) append(self, changetype<Span<u32>>(ORIGINS)[j]);
    closeInstruction(self);
  }
}

/**
 * The lanes of the presses must span the quiet patterns. The *pivots* are the first buttons that tell those apart.
 * The first is the highest bit of a choice, so that the order of the choices is the tie-break.
 */
function writePatterns(self: Program, slots: usize): void {
  const nullity = self.nullity;
  const end = self.pressSlots + SLOT * self.buttons;
  for (let slot = self.pressSlots, rank: u32 = 0; rank < nullity; slot += SLOT) {
    if (!insertRow(slots, slot, rank)) continue;
    openInstruction(self, self.choiceSlots + SLOT * (nullity - ++rank), slot);
    closeInstruction(self);
  }
  self.addPattern = self.end;
  for (let slot = self.pressSlots; slot < end; slot += SLOT) {
    insertRow(slots, slot, nullity);
    const pivots = load<u32>(ROWS + nullity * ROW + SLOT);
    // The slot has served, and now keeps the class.
    store<u32>(slots + slot, 0);
    if (pivots === 0) continue;
    openInstruction(self, slot, slot);
    for (let rest = pivots; rest !== 0; rest &= rest - 1) {
      const bit = nullity - 1 - ctz(rest);
      append(self, self.choiceSlots + SLOT * bit);
      placeEntry(slots + slot, bit, 1, 2);
    }
    closeInstruction(self);
  }
  self.classes = self.end;
  for (let slot = self.pressSlots; slot < end; slot += SLOT) {
    if (load<u32>(slots + slot) === 0) continue;
    append(self, slot);
    append(self, load<u32>(slots + slot));
  }
  self.weights = self.end;
  const program = changetype<usize>(self);
  for (let choice: u32 = 0; choice < (<u32>1) << nullity; choice++) {
    let weight: u32 = 0;
    for (let at = program + self.classes; at < program + self.weights; at += 8)
      weight += popcnt(load<u32>(at, 4) & choice) & 1;
    append(self, weight);
  }
}

/**
 * Writes the program, and returns its bytes. The lists run as they are written, on an empty board with each
 * free button pressed in a lane of its own: the first chase then gives the core, and the second the quiet patterns.
 * @param program its record, at the start of `programRoom`
 * @param slots zeroed room for `slotBytes`
 */
export function compileProgram(program: usize, slots: usize): u32 {
  const self = changetype<Program>(program);
  for (let i: u32 = 0; i < self.free; i++)
    placeEntry(slots + slotOf(self, self.triangle.unknowns[self.triangle.steps + i]), i, 1, 2);
  self.end = CHASE;
  writeChase(self);
  self.correction = self.end;
  run(program + CHASE, program + self.correction, slots);
  writeCorrection(self, slots);
  self.readPivots = self.end;
  run(program + self.correction, program + self.readPivots, slots);
  run(program + CHASE, program + self.correction, slots);
  writePatterns(self, slots);
  return self.end;
}
