import { inSteps, type Work } from "../../../base/work.ts";
import type { Arena } from "../../../wasm/arena.ts";
import { clear, vectorBytes } from "../../../wasm/vectors.ts";

/** The kernel takes this many rows at once, and fewer cost it as much. */
const BAND_ROWS = 32;

/** Writes the transpose of a packed board over `target`. */
export function* transpose(arena: Arena, board: number, rows: number, columns: number, target: number): Work {
  yield* clear(arena, target, vectorBytes(rows * columns, 2));
  yield* inSteps(Math.ceil(rows / BAND_ROWS), BAND_ROWS * (16 + columns / 3), (first, count) => {
    const top = first * BAND_ROWS;
    arena.kernels.transposeBoard(board, rows, columns, top, Math.min(count * BAND_ROWS, rows - top), target);
  });
}
