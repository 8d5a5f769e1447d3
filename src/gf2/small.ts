// The jobs of dense.ts for matrices so small that strips and tables would cost more than they save.
// No side may be 0.
import { listWords, wordsFor } from "../algebra/bits.ts";
import { type Arena, withArena } from "../wasm/arena.ts";

/** The longest side for `smallRank` and `smallProduct`. */
export const MAX_SMALL_SIDE = 128;
/** The same for `smallEchelon` and `smallSolve`, which clear the rows above a pivot too. */
export const MAX_SMALL_REDUCED_SIDE = 96;

/** The bytes of a run: the same word of every row, as assembly/gf2/packed.ts has them. */
const runBytes = (rows: number): number => (4 * rows + 15) & ~15;

/** Copies packed rows to `runs`, and returns where those end. Rows of one word are a run already. */
function putRuns(arena: Arena, rows: number, words: Uint32Array, runs: number): number {
  const run = runBytes(rows);
  if (words.length === rows) {
    arena.u32.set(words, runs >>> 2);
    return runs + run;
  }
  const width = words.length / rows;
  const packed = arena.alloc(4 * words.length);
  arena.write(packed, words);
  arena.kernels.gf2ToRuns(packed, rows, width, runs, run);
  return runs + width * run;
}

export function smallRank(rows: number, columns: number, words: Uint32Array): number {
  const run = runBytes(rows);
  return withArena((arena) => {
    const runs = arena.alloc(wordsFor(columns) * run);
    return arena.kernels.gf2EliminateRuns(runs, putRuns(arena, rows, words, runs), run, rows, false);
  });
}

export function smallEchelon(
  rows: number,
  columns: number,
  words: Uint32Array,
): { words: Uint32Array; pivots: number[] } {
  const run = runBytes(rows);
  return withArena((arena) => {
    const runs = arena.alloc(wordsFor(columns) * run);
    const end = putRuns(arena, rows, words, runs);
    const sorted = arena.zeroed(4 * (words.length + columns));
    const pivots = sorted + 4 * words.length;
    const rank = arena.kernels.gf2EchelonOfRuns(runs, end, run, rows, sorted, pivots);
    return { words: arena.takeWords(sorted, words.length), pivots: listWords(arena.takeWords(pivots, rank)) };
  });
}

export function smallSolve(
  rows: number,
  columns: number,
  a: Uint32Array,
  bColumns: number,
  b: Uint32Array,
): Uint32Array | null {
  const run = runBytes(rows);
  const length = columns * wordsFor(bColumns);
  return withArena((arena) => {
    const runs = arena.alloc((wordsFor(columns) + wordsFor(bColumns)) * run);
    const right = putRuns(arena, rows, a, runs);
    const end = putRuns(arena, rows, b, right);
    const x = arena.zeroed(4 * length);
    return arena.kernels.gf2SolveRuns(runs, right, end, run, rows, x) ? arena.takeWords(x, length) : null;
  });
}

export function smallProduct(
  rows: number,
  inner: number,
  columns: number,
  a: Uint32Array,
  b: Uint32Array,
): Uint32Array {
  const width = wordsFor(columns);
  return withArena((arena) => {
    const product = arena.alloc(4 * (rows * width + 4 + a.length + b.length));
    const left = product + 4 * (rows * width + 4);
    const right = left + 4 * a.length;
    arena.u32.set(a, left >>> 2);
    arena.u32.set(b, right >>> 2);
    arena.kernels.gf2MultiplyNarrow(left, inner, right, 4 * width, product);
    return arena.takeWords(product, rows * width);
  });
}
