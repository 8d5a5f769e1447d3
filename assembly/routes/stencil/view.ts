// Copies a packed board with its axes swapped or reflected. A view has three 32-bit numbers for each axis of the
// copy: its side, its stride in the source, and the coordinate that a reflection takes to 0, or -1 for no reflection.
import { entryAt, item, xorFewBits } from "../../common/runs";

function sourceOf(view: usize, axis: u32, at: i32): u32 {
  const mirror = <i32>item(view, 3 * axis + 2);
  if (mirror >= 0) at = mirror - at + (at > mirror ? item(view, 3 * axis) : 0);
  return at * item(view, 3 * axis + 1);
}

/**
 * Copies some rows.
 * @param view as above
 * @param first the first row of the copy, counted through all layers
 * @param count how many rows
 * @param source a packed board
 * @param target the copy, zero in these rows
 */
export function viewRows(view: usize, first: u32, count: u32, source: usize, target: usize): void {
  const rows = item(view, 3);
  const columns = item(view, 6);
  for (let row = first; row < first + count; row++) {
    const start = sourceOf(view, 0, row / rows) + sourceOf(view, 1, row % rows);
    for (let left: u32 = 0; left < columns; left += 32) {
      let bits: u32 = 0;
      for (let i: u32 = 0, end = min<u32>(32, columns - left); i < end; i++)
        bits |= inline.always(entryAt(source, start + inline.always(sourceOf(view, 2, left + i)), 2)) << i;
      xorFewBits(target, row * columns + left, bits);
    }
  }
}
