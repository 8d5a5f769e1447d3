// Runs a planned chase for hundreds of sets of values at once. A value has a slot of `slotBytes` (16 or 64)
// bytes, and each bit of it, or each byte with more colours, is a lane with a chase of its own.
// A program is a run of instructions of 32-bit numbers: a target slot, a count, and that many source slots.
// The target becomes minus the sum of the sources.
import { placeEntry } from "../../common/runs";
import { Span } from "../../common/span";
import { Triangle } from "./substitute";

/** Bytes of a program that one call runs. An engine never optimises a call that is already running. */
const BYTES_A_CALL: usize = 1 << 19;

/** Slots from 1 hold the free unknowns, and the next ones the equations left over. */
@unmanaged
class LaneProgram {
  readonly triangle: Triangle;
  /** Room for the core, and its size. */
  readonly core: usize;
  readonly rows: u32;
  readonly columns: u32;
  readonly rowBytes: u32;
  /** A zeroed word for each unknown. */
  readonly slotOf: Span<u32>;
  /** Room for a word a step, to stack the slots that have been given back. */
  readonly spares: Span<u32>;
  /** The end of room for the program: a word for each button–cell pair, and two for each equation. */
  readonly end: usize;
  start: usize;
  slots: u32;
  spareCount: u32;
  /** The first column of the pass under way, and its next instruction. */
  column: u32;
  next: usize;
}

/** Writes one instruction before those so far. The unknown `own` is left out of its sources. */
function emit(self: LaneProgram, equation: u32, own: u32, target: u32): void {
  const starts = self.triangle.starts;
  const items = self.triangle.items;
  const slotOf = self.slotOf;
  let at = self.start;
  for (let i = starts[equation], end = starts[equation + 1]; i < end; i++) {
    const unknown = items[i];
    if (unknown === own) continue;
    if (slotOf[unknown] === 0)
      slotOf[unknown] = self.spareCount > 0 ? self.spares[--self.spareCount] : self.slots++;
    at -= 4;
    store<u32>(at, slotOf[unknown]);
  }
  store<u32>(at - 8, target);
  store<u32>(at - 4, <u32>(self.start - at) >> 2);
  self.start = at - 8;
}

/**
 * Writes the program, and returns how many slots it needs. Going from the last step to the first, a value takes a slot
 * at its last use and gives it back where it is made. So only the front of the chase has slots, and they stay in cache.
 */
export function compileLanes(program: usize): u32 {
  const self = changetype<LaneProgram>(program);
  const equations = self.triangle.equations;
  const unknowns = self.triangle.unknowns;
  const steps = self.triangle.steps;
  for (let column: u32 = 0; column < self.columns; column++)
    self.slotOf[unknowns[steps + column]] = 1 + column;
  self.slots = 1 + self.columns + self.rows;
  self.start = self.end;
  for (let row: u32 = 0; row < self.rows; row++)
    emit(self, equations[steps + row], u32.MAX_VALUE, 1 + self.columns + row);
  for (let i: u32 = 0; i < steps; i++) {
    const step = self.triangle.backwards ? i : steps - 1 - i;
    const equation = equations[step];
    const unknown = unknowns[step];
    const slot = self.slotOf[unknown];
    if (slot === 0) continue;
    self.spares[self.spareCount++] = slot;
    inline.always(emit(self, equation, unknown, slot));
  }
  self.next = self.start;
  return self.slots;
}

/** `a - b` in every lane: 128 bits, or 16 bytes modulo the bytes of `modulus`. */
function subtract(a: v128, b: v128, modulus: v128, bits: bool): v128 {
  return bits ? v128.xor(a, b) : i8x16.add(i8x16.sub(a, b), v128.and(i8x16.lt_u(a, b), modulus));
}

function run(at: usize, stop: usize, slots: usize, modulus: v128, bits: bool, wide: bool): usize {
  const zero = i64x2.splat(0);
  while (at < stop) {
    const target = slots + (load<u32>(at) << (wide ? 6 : 4));
    const end = at + 8 + (load<u32>(at, 4) << 2);
    let a = zero;
    let b = zero;
    let c = zero;
    let d = zero;
    for (at += 8; at < end; at += 4) {
      const source = slots + (load<u32>(at) << (wide ? 6 : 4));
      a = inline.always(subtract(a, v128.load(source), modulus, bits));
      if (!wide) continue;
      b = inline.always(subtract(b, v128.load(source, 16), modulus, bits));
      c = inline.always(subtract(c, v128.load(source, 32), modulus, bits));
      d = inline.always(subtract(d, v128.load(source, 48), modulus, bits));
    }
    v128.store(target, a);
    if (!wide) continue;
    v128.store(target, b, 16);
    v128.store(target, c, 32);
    v128.store(target, d, 48);
  }
  return at;
}

/**
 * Goes on making the core for a short while, and returns false once it is whole.
 * @param program a compiled one
 * @param slots zeroed room for its slots
 * @param slotBytes 16 or 64
 */
export function continueLanes(program: usize, slots: usize, slotBytes: u32): bool {
  const self = changetype<LaneProgram>(program);
  const colors = self.triangle.colors;
  const column = self.column;
  const count = min<u32>(colors === 2 ? 8 * slotBytes : slotBytes, self.columns - column);
  const free = slots + (1 + column) * slotBytes;
  // Each free unknown is -1 in a lane of its own, so that the rows come out as sums.
  for (let i: u32 = 0; i < count && self.next === self.start; i++)
    placeEntry(free + i * slotBytes, i, colors - 1, colors);

  const modulus = i8x16.splat(<i8>colors);
  const at = self.next;
  const stop = at + min(self.end - at, BYTES_A_CALL);
  if (slotBytes === 16) self.next = inline.always(run(at, stop, slots, modulus, colors === 2, false));
  else if (colors === 2) self.next = inline.always(run(at, stop, slots, modulus, true, true));
  else self.next = inline.always(run(at, stop, slots, modulus, false, true));
  if (self.next < self.end) return true;

  const firstByte = colors === 2 ? column >> 3 : column;
  const bytes = min(slotBytes, self.rowBytes - firstByte);
  for (let row: u32 = 0; row < self.rows; row++)
    memory.copy(
      self.core + row * self.rowBytes + firstByte,
      slots + (1 + self.columns + row) * slotBytes,
      bytes,
    );
  memory.fill(free, 0, count * slotBytes);
  self.next = self.start;
  self.column += count;
  return self.column < self.columns;
}
