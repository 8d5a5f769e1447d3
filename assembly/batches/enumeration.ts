// Batches by the table of tables/enumeration.ts.
import { item, setItem } from "../common/runs";
import { better, UNSOLVABLE } from "../tables/enumeration";

/**
 * Fills `retargeted` with the table for the nearest of the `targets`, in the cells that `cared` marks.
 * @param table a word for each board
 * @param cells the cells of a board
 * @param cared a bit for each cell that matters
 * @param targets packed boards, any one of which will do
 * @param targetCount how many targets
 * @param retargeted room for a word a board
 */
export function retargetTable(
  table: usize,
  cells: u32,
  cared: u32,
  targets: usize,
  targetCount: u32,
  retargeted: usize,
): void {
  for (let board: u32 = 0; board < (<u32>1) << cells; board++) {
    let best = UNSOLVABLE;
    for (let i: u32 = 0; i < targetCount; i++)
      best = inline.always(better(best, item(table, (board ^ item(targets, i)) & cared)));
    setItem(retargeted, board, best);
  }
}

/**
 * Solves `count` boards with one load each, four a vector.
 * @param table a word for each board
 * @param boards packed boards, followed by zeros
 * @param count how many boards
 * @param counts room for a word a board, in whole vectors
 * @param presses room for a solution a board, in whole vectors
 */
export function solveByTable(table: usize, boards: usize, count: u32, counts: usize, presses: usize): void {
  for (let at: usize = 0; at < count << 2; at += 16) {
    let entries = v128.load32_zero(table + ((<u32>load<u16>(boards + at)) << 2));
    entries = v128.load32_lane(table + ((<u32>load<u16>(boards + at, 4)) << 2), entries, 1);
    entries = v128.load32_lane(table + ((<u32>load<u16>(boards + at, 8)) << 2), entries, 2);
    entries = v128.load32_lane(table + ((<u32>load<u16>(boards + at, 12)) << 2), entries, 3);
    v128.store(counts + at, i32x4.shr_s(entries, 16));
    v128.store(presses + at, i32x4.shr_u(i32x4.shl(entries, 16), 16));
  }
}
