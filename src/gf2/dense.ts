// Whole jobs on dense matrices over GF(2). Each takes and gives packed rows, every row starting on a new word.
// Elimination and products go by the Method of Four Russians, in n³/log n bit operations: see assembly/gf2/, and
// Albrecht, Bard and Hart, "Efficient multiplication of dense matrices over GF(2)", 2010.
import { wordsFor } from "../algebra/bits.ts";
import { withArena } from "../wasm/arena.ts";
import { panelsFor, Strips, stripsOf } from "./strips.ts";

/** Rows transposed in one call: they fill one cache line of each row of the result. */
const BAND_ROWS = 512;
/** Strassen's method halves a product this large. The tables cost as much as several hundred rows, so halves stay tall. */
const MIN_HALVED_ROWS = 6144;
const MIN_HALVED_COLUMNS = 2048;
/** A prime, so that the samples fall in all columns. */
const DENSITY_SAMPLES = 1021;

export function rankOfBits(rows: number, columns: number, words: Uint32Array): number {
  return withArena((arena) => stripsOf(arena, rows, columns, words).eliminate(panelsFor(columns)).rank);
}

/** The reduced row echelon form, in the same shape with the zero rows last, and its pivot columns. */
export function reducedEchelon(
  rows: number,
  columns: number,
  words: Uint32Array,
): { words: Uint32Array; pivots: number[] } {
  const panels = panelsFor(columns);
  return withArena((arena) => {
    const matrix = stripsOf(arena, rows, columns, words).eliminate(panels);
    arena.kernels.gf2Reduce(matrix.pointer, matrix.pointer);
    arena.kernels.gf2ClearRecords(matrix.pointer);
    const found = matrix.pivots();
    const pivots = Array.from(found.slice().sort());
    // Rows are out of order only within a panel, so each is at most 63 places from its own.
    const places = found.map((column, row) => pivots.indexOf(column, Math.max(0, row - 63)));
    return { words: matrix.take(rows, columns, 0, places), pivots };
  });
}

/** As `Factors.solveAll`, but eliminates A and B side by side, which up to a few hundred rows is a seventh faster. */
export function solveBits(
  rows: number,
  columns: number,
  a: Uint32Array,
  bColumns: number,
  b: Uint32Array,
): Uint32Array | null {
  const panels = panelsFor(columns);
  return withArena((arena) => {
    const matrix = new Strips(arena, rows, panels + panelsFor(bColumns));
    matrix.put(a, columns).put(b, bColumns, panels).eliminate(panels);
    return matrix.backSubstitute(matrix.pointer, matrix.pivots(), panels, columns, bColumns);
  });
}

/** The tables skip words of zeros, and the sums of Strassen's method would fill those in. */
function isDense(words: Uint32Array): boolean {
  let zeros = 0;
  for (let i = 0; i < DENSITY_SAMPLES; i++)
    if (words[Math.floor((i * words.length) / DENSITY_SAMPLES)] === 0) zeros++;
  return zeros < DENSITY_SAMPLES / 4;
}

/** A·B, where A is `rows`×`inner` and B is `inner`×`columns`. */
export function multiplyBits(
  rows: number,
  inner: number,
  columns: number,
  a: Uint32Array,
  b: Uint32Array,
): Uint32Array {
  let halvings = 0;
  while (rows >> halvings >= MIN_HALVED_ROWS && Math.min(inner, columns) >> halvings >= MIN_HALVED_COLUMNS)
    halvings++;
  if (halvings > 0 && !(isDense(a) && isDense(b))) halvings = 0;
  return withArena((arena) => {
    const [left, right] = [stripsOf(arena, rows, inner, a), stripsOf(arena, inner, columns, b)];
    const product = new Strips(arena, rows, panelsFor(columns));
    arena.kernels.gf2Multiply(product.pointer, left.pointer, right.pointer, halvings);
    return product.take(rows, columns);
  });
}

/** The `columns`×`rows` transpose. */
export function transposeBits(rows: number, columns: number, words: Uint32Array): Uint32Array {
  const fromWidth = wordsFor(columns);
  const toWidth = wordsFor(rows);
  return withArena((arena) => {
    const band = arena.alloc(Math.min(rows, BAND_ROWS) * fromWidth * 4);
    const result = arena.alloc(columns * toWidth * 4);
    for (let first = 0; first < rows; first += BAND_ROWS) {
      const count = Math.min(BAND_ROWS, rows - first);
      arena.write(band, words.subarray(first * fromWidth, (first + count) * fromWidth));
      arena.kernels.gf2Transpose(band, count, columns, result + first / 8, toWidth * 4);
    }
    return arena.takeWords(result, columns * toWidth);
  });
}
