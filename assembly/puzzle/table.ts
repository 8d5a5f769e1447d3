// The 2^16 enumeration. The table has an entry for each change of up to 16 cells: the count of its
// shortest solution in the high half, and the presses with their bits reversed in the low half, so that
// the least entry also wins the tie-break. A change that no presses make has all bits set.
import { item, setItem } from "./runs";

/** Walks all press patterns in Gray-code order, one XOR of a button's `effects` a step. */
export function fillTable(table: usize, cells: u32, effects: usize, buttons: u32): void {
  memory.fill(table, 0xff, 4 << cells);
  setItem(table, 0, 0);
  let change: u32 = 0;
  let reversed: u32 = 0;
  for (let step: u32 = 1; step < (<u32>1) << buttons; step++) {
    const button = ctz(step);
    change ^= item(effects, button);
    reversed ^= 0x8000 >> button;
    setItem(table, change, min(item(table, change), (popcnt(reversed) << 16) | reversed));
  }
}

/** The entries for four changes, each given as its offset in the table. */
function gather(table: usize, offsets: v128): v128 {
  let entries = v128.load32_zero(table + i32x4.extract_lane(offsets, 0));
  entries = v128.load32_lane(table + i32x4.extract_lane(offsets, 1), entries, 1);
  entries = v128.load32_lane(table + i32x4.extract_lane(offsets, 2), entries, 2);
  return v128.load32_lane(table + i32x4.extract_lane(offsets, 3), entries, 3);
}

/** Swaps the groups of `size` bits that `mask` marks with the groups above them. */
function swapGroups(lanes: v128, size: i32, mask: v128): v128 {
  return v128.bitselect(i16x8.shr_u(lanes, size), i16x8.shl(lanes, size), mask);
}

/** Solves `count` one-word boards, four a vector, for the nearest of the `targets`. `cared` masks the cells. */
export function solveByTable(
  table: usize,
  cared: u32,
  boards: usize,
  count: u32,
  targets: usize,
  targetCount: u32,
  counts: usize,
  presses: usize,
): void {
  const mask = i32x4.splat(cared);
  const lowHalves = i32x4.splat(0xffff);
  const nibbles = i8x16.splat(0x0f);
  const pairs = i8x16.splat(0x33);
  const bits = i8x16.splat(0x55);
  for (let at: usize = 0; at < count << 2; at += 16) {
    let best = i32x4.splat(-1);
    for (let target: u32 = 0; target < targetCount; target++) {
      const changes = v128.and(v128.xor(v128.load(boards + at), i32x4.splat(item(targets, target))), mask);
      best = i32x4.min_u(best, inline.always(gather(table, i32x4.shl(changes, 2))));
    }
    v128.store(counts + at, i32x4.shr_s(best, 16));
    let pattern = v128.andnot(v128.and(best, lowHalves), i32x4.shr_s(best, 31));
    pattern = v128.or(i16x8.shr_u(pattern, 8), i16x8.shl(pattern, 8));
    pattern = inline.always(swapGroups(pattern, 4, nibbles));
    pattern = inline.always(swapGroups(pattern, 2, pairs));
    v128.store(presses + at, inline.always(swapGroups(pattern, 1, bits)));
  }
}
