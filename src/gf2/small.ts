// The jobs of dense.ts for matrices so small that strips and tables would cost more than they save.
// No side may be 0.
import { wordsFor } from "../algebra/bits.ts";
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

/** The column of the first 1 of the row whose words lie `step` apart from `at` on, or -1. */
function leadingColumn(memory: Uint32Array, at: number, step: number, width: number): number {
  for (let i = 0; i < width; i++) {
    const word = memory[at + i * step];
    if (word !== 0) return 32 * i + 31 - Math.clz32(word & -word);
  }
  return -1;
}

export function smallEchelon(
  rows: number,
  columns: number,
  words: Uint32Array,
): { words: Uint32Array; pivots: number[] } {
  const width = wordsFor(columns);
  const step = runBytes(rows) / 4;
  return withArena((arena) => {
    const runs = arena.alloc(4 * width * step);
    arena.kernels.gf2EliminateRuns(runs, putRuns(arena, rows, words, runs), 4 * step, rows, true);
    const { u32 } = arena;
    const starts = new Array<number>(columns).fill(0);
    for (let at = runs / 4; at < runs / 4 + rows; at++) {
      const column = leadingColumn(u32, at, step, width);
      if (column >= 0) starts[column] = at;
    }
    const sorted = new Uint32Array(words.length);
    const pivots: number[] = [];
    for (let column = 0, to = 0; column < columns; column++) {
      if (starts[column] === 0) continue;
      pivots.push(column);
      for (let i = 0; i < width; i++) sorted[to++] = u32[starts[column] + i * step];
    }
    return { words: sorted, pivots };
  });
}

export function smallSolve(
  rows: number,
  columns: number,
  a: Uint32Array,
  bColumns: number,
  b: Uint32Array,
): Uint32Array | null {
  const left = wordsFor(columns);
  const right = wordsFor(bColumns);
  const step = runBytes(rows) / 4;
  return withArena((arena) => {
    const runs = arena.alloc(4 * (left + right) * step);
    const end = putRuns(arena, rows, b, putRuns(arena, rows, a, runs));
    let pivots = arena.kernels.gf2EliminateRuns(runs, end, 4 * step, rows, true);
    const { u32 } = arena;
    const x = new Uint32Array(columns * right);
    for (let at = runs / 4; at < runs / 4 + rows; at++) {
      const column = leadingColumn(u32, at, step, left);
      if (column < 0) continue;
      pivots--;
      for (let i = 0; i < right; i++) x[column * right + i] = u32[at + (left + i) * step];
    }
    // Any other pivot lies in B, and its row says that 0 = 1.
    return pivots === 0 ? x : null;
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
    arena.kernels.gf2MultiplyNarrow(left, 4 * wordsFor(inner), right, 4 * width, product);
    return arena.takeWords(product, rows * width);
  });
}
