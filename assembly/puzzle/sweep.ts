// Runs a planned chase. Step t solves equation `equations[t]`, a list of unknowns (see lists.ts), for
// `unknowns[t]`. Run backwards with cells and buttons swapped, the same steps solve the transposed system.
import { entryAt, item, placeEntry } from "./runs";

/** The entry of `sides` for `equation`, less the sum of its unknowns. */
function shortfall(
  starts: usize,
  items: usize,
  equation: u32,
  sides: usize,
  values: usize,
  colors: u32,
): u32 {
  const first = item(starts, equation);
  const end = item(starts, equation + 1);
  let sum: u64 = entryAt(sides, equation, colors);
  if (colors === 2) {
    for (let i = first; i < end; i++) sum ^= inline.always(entryAt(values, item(items, i), 2));
    return <u32>sum;
  }
  for (let i = first; i < end; i++) sum += colors - load<u8>(values + item(items, i));
  return <u32>(sum % colors);
}

/** Fills in the vector `values`, which is zero at every step's unknown, for the right-hand `sides`. */
export function sweepValues(
  starts: usize,
  items: usize,
  equations: usize,
  unknowns: usize,
  first: u32,
  stride: i32,
  steps: u32,
  sides: usize,
  values: usize,
  colors: u32,
): void {
  for (let i: u32 = 0, t = first; i < steps; i++, t += stride) {
    const value = shortfall(starts, items, item(equations, t), sides, values, colors);
    inline.always(placeEntry(values, item(unknowns, t), value, colors));
  }
}

/** Writes to the zeroed vector `result` what each of `count` equations still lacks. */
export function gatherShortfalls(
  starts: usize,
  items: usize,
  equations: usize,
  count: u32,
  sides: usize,
  values: usize,
  result: usize,
  colors: u32,
): void {
  for (let i: u32 = 0; i < count; i++) {
    placeEntry(result, i, shortfall(starts, items, item(equations, i), sides, values, colors), colors);
  }
}

/** Copies entry i of `given` to entry `unknowns[i]` of the zeroed `values`. */
export function scatterValues(unknowns: usize, count: u32, given: usize, values: usize, colors: u32): void {
  for (let i: u32 = 0; i < count; i++)
    placeEntry(values, item(unknowns, i), entryAt(given, i, colors), colors);
}

/** `a - b` in every lane: 128 bits, or 16 bytes modulo the bytes of `modulus`. */
function subtract(a: v128, b: v128, modulus: v128, bits: bool): v128 {
  return bits ? v128.xor(a, b) : i8x16.add(i8x16.sub(a, b), v128.and(i8x16.lt_u(a, b), modulus));
}

/** Writes to `target` minus the sum of a list's unknowns. Each has a slot of one vector, or four if `wide`. */
function negatedSum(
  items: usize,
  first: u32,
  end: u32,
  slots: usize,
  target: usize,
  modulus: v128,
  bits: bool,
  wide: bool,
): void {
  let a = i64x2.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let i = first; i < end; i++) {
    const slot = slots + (item(items, i) << (wide ? 6 : 4));
    a = inline.always(subtract(a, v128.load(slot), modulus, bits));
    if (!wide) continue;
    b = inline.always(subtract(b, v128.load(slot, 16), modulus, bits));
    c = inline.always(subtract(c, v128.load(slot, 32), modulus, bits));
    d = inline.always(subtract(d, v128.load(slot, 48), modulus, bits));
  }
  v128.store(target, a);
  if (!wide) return;
  v128.store(target, b, 16);
  v128.store(target, c, 32);
  v128.store(target, d, 48);
}

function solveLanes(
  starts: usize,
  items: usize,
  equation: u32,
  slots: usize,
  target: usize,
  width: u32,
  colors: u32,
): void {
  const first = item(starts, equation);
  const end = item(starts, equation + 1);
  const modulus = i8x16.splat(<i8>colors);
  const zero = i64x2.splat(0);
  // The target is among the unknowns summed, and holds what the last pass left.
  v128.store(target, zero);
  if (width === 16) {
    inline.always(negatedSum(items, first, end, slots, target, modulus, colors === 2, false));
    return;
  }
  v128.store(target, zero, 16);
  v128.store(target, zero, 32);
  v128.store(target, zero, 48);
  if (colors === 2) inline.always(negatedSum(items, first, end, slots, target, modulus, true, true));
  else inline.always(negatedSum(items, first, end, slots, target, modulus, false, true));
}

/**
 * `sweepValues` with zero sides, for many sets of values at once: each unknown has a slot of `width`
 * (16 or 64) bytes, and each bit of it, or each byte with more colours, is a lane with a chase of its own.
 */
export function sweepLanes(
  starts: usize,
  items: usize,
  equations: usize,
  unknowns: usize,
  first: u32,
  stride: i32,
  steps: u32,
  slots: usize,
  width: u32,
  colors: u32,
): void {
  for (let i: u32 = 0, t = first; i < steps; i++, t += stride) {
    inline.always(
      solveLanes(starts, items, item(equations, t), slots, slots + item(unknowns, t) * width, width, colors),
    );
  }
}

/** Gives each of `count` unknowns a lane of its own, in which it is -1, so that shortfalls come out as sums. */
export function openLanes(unknowns: usize, count: u32, slots: usize, width: u32, colors: u32): void {
  for (let i: u32 = 0; i < count; i++) placeEntry(slots + item(unknowns, i) * width, i, colors - 1, colors);
}

export function closeLanes(unknowns: usize, count: u32, slots: usize, width: u32): void {
  for (let i: u32 = 0; i < count; i++) memory.fill(slots + item(unknowns, i) * width, 0, width);
}

const lanes = memory.data(64, 16);

/** Copies the first `bytes` of the shortfall of each of `count` equations to a row of `matrix`. */
export function gatherLanes(
  starts: usize,
  items: usize,
  equations: usize,
  count: u32,
  slots: usize,
  width: u32,
  matrix: usize,
  rowBytes: u32,
  bytes: u32,
  colors: u32,
): void {
  for (let i: u32 = 0; i < count; i++) {
    solveLanes(starts, items, item(equations, i), slots, lanes, width, colors);
    memory.copy(matrix + i * rowBytes, lanes, bytes);
  }
}
