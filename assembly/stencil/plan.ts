// The plan of a stencil's chase, as 32-bit numbers: see `wordsOf` in src/solver/routes/stencil/chase.ts.
// The decided buttons fill a box. The equation of each is a list of steps from it: first the zero step, then the
// steps back along its own row, then those to earlier rows. One more step, after these, leads to the equation's cell.
// The core has a column for each free button, and a row for the equation at that button's mirror image.
import { item } from "../common/runs";
import { sideOf, wraps } from "../common/stencil";

export function termsOf(plan: usize): u32 {
  return item(plan, 0);
}

/** How many steps of an equation stay in its row, the zero step included. */
export function rowTermsOf(plan: usize): u32 {
  return item(plan, 1);
}

export function boxStart(plan: usize, axis: u32): i32 {
  return item(plan, 2 + axis);
}

export function boxEnd(plan: usize, axis: u32): i32 {
  return item(plan, 5 + axis);
}

/** The sides and the steps, as ../common/stencil.ts lays them out. */
export function stencilOf(plan: usize): usize {
  return plan + 32;
}

/** Coordinate `at`, reflected in the middle of the box. It may lie off the board, unless the axis wraps. */
export function mirrored(plan: usize, axis: u32, at: i32): i32 {
  const image = boxStart(plan, axis) + boxEnd(plan, axis) - 1 - at;
  return wraps(stencilOf(plan), axis) ? image % sideOf(stencilOf(plan), axis) : image;
}

/** One coordinate of free button `index`. The list has three for each, and is in the order of the board. */
export function freeAt(free: usize, index: u32, axis: u32): i32 {
  return item(free, 3 * index + axis);
}
