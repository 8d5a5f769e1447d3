import { wordsFor } from "../algebra/bits.ts";
import type { Arena } from "../wasm/arena.ts";

/** Rows pass through a window this small, so that memory never holds a matrix in both layouts. */
const WINDOW_WORDS = 16384;

export const panelsFor = (columns: number): number => Math.ceil(columns / 64);

/** A matrix in wasm memory, as assembly/gf2/strips.ts describes it. It lasts for one job. */
export class Strips {
  readonly pointer: number;
  /** How many rows have a pivot, once it is eliminated. */
  rank = 0;
  readonly #arena: Arena;
  readonly #rows: number;
  readonly #bytes: number;

  /** A matrix of zeros. */
  constructor(arena: Arena, rows: number, panels: number) {
    this.#arena = arena;
    this.#rows = rows;
    this.#bytes = arena.kernels.gf2LayOut(0, rows, panels);
    this.pointer = arena.zeroed(this.#bytes);
    arena.kernels.gf2LayOut(this.pointer, rows, panels);
  }

  /** Fills the panels from `panel` on with packed rows of `columns` bits. */
  put(words: Uint32Array, columns: number, panel = 0): this {
    const arena = this.#arena;
    const width = wordsFor(columns);
    this.#inWindows(this.#rows, width, (window, first, count) => {
      arena.write(
        window,
        count === this.#rows ? words : words.subarray(first * width, (first + count) * width),
      );
      arena.kernels.gf2PutRows(this.pointer, first, count, panel, window, width * 4);
    });
    return this;
  }

  /**
   * Packed rows of `columns` bits, read from `panel` on. With `places`, row i goes to row `places[i]` of
   * `rows` rows, and the others are zero.
   */
  take(rows: number, columns: number, panel = 0, places?: ArrayLike<number>): Uint32Array {
    const arena = this.#arena;
    const width = wordsFor(columns);
    const words = new Uint32Array(rows * width);
    this.#inWindows(places?.length ?? rows, width, (window, first, count) => {
      arena.kernels.gf2TakeRows(this.pointer, first, count, panel, window, width * 4);
      const run = places ? 1 : count;
      for (let row = 0, from = window / 4; row < count; row += run, from += width) {
        words.set(
          arena.u32.subarray(from, from + run * width),
          (places ? places[first + row] : first) * width,
        );
      }
    });
    return words;
  }

  /** Forward elimination, with pivots in the first `panels` panels only. */
  eliminate(panels: number): this {
    this.rank = this.#arena.kernels.gf2Eliminate(this.pointer, panels);
    return this;
  }

  /**
   * The `rows`×`columns` solution whose free variables are 0, or null. The right-hand sides lie in this matrix from
   * `panel` on, and have been through the elimination of the one at `eliminated`, which has these `pivots`.
   */
  backSubstitute(
    eliminated: number,
    pivots: Uint32Array,
    panel: number,
    rows: number,
    columns: number,
  ): Uint32Array | null {
    const { kernels } = this.#arena;
    if (!kernels.gf2IsConsistent(this.pointer, pivots.length, panel)) return null;
    kernels.gf2Reduce(eliminated, this.pointer);
    return this.take(rows, columns, panel, pivots);
  }

  /** The pivot column of each row that has one. */
  pivots(): Uint32Array {
    const columns = this.#arena.alloc(4 * this.rank);
    this.#arena.kernels.gf2Pivots(this.pointer, columns);
    return this.#arena.takeWords(columns, this.rank);
  }

  /** A copy of the whole block, which works wherever it is put back. */
  save(): Uint32Array {
    return this.#arena.takeWords(this.pointer, this.#bytes / 4);
  }

  #inWindows(
    rows: number,
    width: number,
    move: (window: number, first: number, count: number) => void,
  ): void {
    if (width === 0) return;
    const step = Math.min(rows, Math.ceil(WINDOW_WORDS / width));
    const window = this.#arena.alloc(step * width * 4);
    for (let first = 0; first < rows; first += step) move(window, first, Math.min(step, rows - first));
  }
}

/** A copy of packed rows of `columns` bits. */
export function stripsOf(arena: Arena, rows: number, columns: number, words: Uint32Array): Strips {
  return new Strips(arena, rows, panelsFor(columns)).put(words, columns);
}
