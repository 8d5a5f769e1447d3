// Chases one packed board, a whole row of buttons at a time.
import { entryAt, placeEntry, xorBits } from "../../common/runs";
import { moved, movedRow, sideOf, stepOf, wraps } from "../../common/stencil";
import { StencilBox } from "./plan";

/** Adds to `sum` what `term` reaches on `board` from the decided buttons of one row. */
function addTerm(plan: StencilBox, term: u32, layer: i32, row: i32, board: usize, sum: usize): void {
  const stencil = plan.stencil;
  const rowStart = inline.always(movedRow(stencil, term, layer, row));
  if (rowStart < 0) return;
  const columns = sideOf(stencil, 2);
  const from = plan.start(2) + stepOf(stencil, term, 2);
  const to = plan.end(2) + stepOf(stencil, term, 2);
  // Past the end of a ring, the row comes a second time.
  for (let lap = 0; lap <= (wraps(stencil, 2) ? columns : 0); lap += columns) {
    const first = max(from, lap);
    const length = min(to, lap + columns) - first;
    if (length > 0) xorBits(sum, first - from, board, rowStart + first - lap, length);
  }
}

/**
 * Divides the plan's `sum` by the polynomial p(x) of the steps within a row, which settles each button from those before it.
 * Over GF(2), 1/p(x) = p(x)·p(x²)·p(x⁴)·…, so that takes a few shifts of the row and no loop over its cells.
 */
function divide(plan: StencilBox, length: i32): void {
  const sum = plan.sum;
  const copy = plan.copy;
  const stencil = plan.stencil;
  const ring = wraps(stencil, 2) ? sideOf(stencil, 2) : 0;
  for (let power = 0, shifted = plan.rowTerms > 1; shifted; power++) {
    shifted = false;
    memory.copy(copy, sum, (length + 7) >> 3);
    for (let term: u32 = 1; term < plan.rowTerms; term++) {
      const back = ring - stepOf(stencil, term, 2);
      if (back > (length - 1) >> power) break;
      xorBits(sum, back << power, copy, 0, length - (back << power));
      shifted = true;
    }
  }
}

/**
 * Decides the buttons of some rows of the box. The rows before them must be done.
 * @param box a `StencilBox`
 * @param first the first row, counted within the box
 * @param count how many rows
 * @param change a packed board, or 0 for zeros
 * @param presses a packed board, zero at the buttons to decide
 */
export function chaseStencil(box: usize, first: i32, count: i32, change: usize, presses: usize): void {
  const plan = changetype<StencilBox>(box);
  const sum = plan.sum;
  const stencil = plan.stencil;
  const rows = plan.end(1) - plan.start(1);
  const length = plan.end(2) - plan.start(2);
  for (let i = first; i < first + count; i++) {
    const layer = plan.start(0) + i / rows;
    const row = plan.start(1) + (i % rows);
    for (let at = 0; at < length; at += 128) v128.store(sum + (at >> 3), i64x2.splat(0));
    if (change !== 0) addTerm(plan, plan.terms, layer, row, change, sum);
    for (let term: u32 = 1; term < plan.terms; term++) addTerm(plan, term, layer, row, presses, sum);
    divide(plan, length);
    xorBits(presses, movedRow(stencil, 0, layer, row) + plan.start(2), sum, 0, length);
  }
}

/**
 * Puts the values of the free buttons on a board.
 * @param box a `StencilBox`
 * @param values a bit for each
 * @param presses a packed board of zeros
 */
export function placeFreeButtons(box: usize, values: usize, presses: usize): void {
  const plan = changetype<StencilBox>(box);
  for (let i: u32 = 0; i < plan.freeCount; i++) {
    const rowStart = movedRow(plan.stencil, 0, plan.freeAt(i, 0), plan.freeAt(i, 1));
    placeEntry(presses, rowStart + plan.freeAt(i, 2), entryAt(values, i, 2), 2);
  }
}

/**
 * Evaluates the equations of the core after a chase.
 * @param box a `StencilBox`
 * @param change a packed board, or 0 for zeros
 * @param presses a packed board
 * @param residuals a zeroed bit for each equation
 */
export function stencilResiduals(box: usize, change: usize, presses: usize, residuals: usize): void {
  const plan = changetype<StencilBox>(box);
  const stencil = plan.stencil;
  for (let i: u32 = 0; i < plan.freeCount; i++) {
    const layer = plan.mirrored(i, 0);
    const row = plan.mirrored(i, 1);
    const column = plan.mirrored(i, 2);
    let sum: u32 = 0;
    for (let term: u32 = 0; term <= plan.terms; term++) {
      const board = term < plan.terms ? presses : change;
      const rowStart = movedRow(stencil, term, layer, row);
      const to = moved(stencil, term, 2, column);
      if (board !== 0 && (rowStart | to) >= 0) sum ^= entryAt(board, rowStart + to, 2);
    }
    placeEntry(residuals, i, sum, 2);
  }
}
