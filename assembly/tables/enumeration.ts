// The 2^16 enumeration. A table has an entry for each board of up to 16 cells: the count of its shortest
// solution in the high half and the presses in the low half. An unsolvable board has count -1 and no press.
import { item, setItem } from "../common/runs";

export const UNSOLVABLE: u32 = 0xffff0000;

/** The entry with fewer presses, or else with no press at the first button where the two differ. */
export function better(a: u32, b: u32): u32 {
  const differing = a ^ b;
  if (differing >> 16 !== 0) return min(a, b);
  return a & differing & (0 - differing) ? b : a;
}

/**
 * Fills the table for all off by walking all press patterns in Gray-code order, one XOR of an effect a step.
 * @param table a word for each board
 * @param cells the cells of a board
 * @param effects for each button, a word with the cells that it flips
 * @param buttons how many buttons
 */
export function fillTable(table: usize, cells: u32, effects: usize, buttons: u32): void {
  for (let at: usize = 0; at < (<usize>4) << cells; at += 16) v128.store(table + at, i32x4.splat(UNSOLVABLE));
  setItem(table, 0, 0);
  let change: u32 = 0;
  for (let step: u32 = 1; step < (<u32>1) << buttons; step++) {
    const presses = step ^ (step >> 1);
    change ^= item(effects, ctz(step));
    setItem(table, change, inline.always(better(item(table, change), (popcnt(presses) << 16) | presses)));
  }
}
