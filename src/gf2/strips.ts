import { wordsFor } from "../algebra/bits.ts";
import type { Arena } from "../wasm/arena.ts";

/** Rows pass through a window this small, so that memory never holds a matrix in both layouts. */
const WINDOW_WORDS = 16384;

/** The panels of a strip, which is one cache line of each row. */
export const STRIP_PANELS = 8;

export const panelsFor = (columns: number): number => Math.ceil(columns / 64);

/**
 * How many panels of `rows` rows to update together. A block of about 4 MiB stays in cache from one pass to the
 * next. Each pass first lists its rows, which a block of only a strip or two would not repay.
 */
export const blockPanels = (rows: number): number =>
  STRIP_PANELS * Math.max(4, Math.floor(2 ** 16 / Math.max(1, rows)));

/** A matrix in wasm memory, as assembly/gf2/strips.ts describes it. It lasts for one job. */
export class Strips {
  readonly pointer: number;
  readonly #arena: Arena;
  readonly #rows: number;
  readonly #panels: number;
  readonly #bytes: number;

  /** A matrix of zeros, or the one whose saved block lies at `pointer`. */
  constructor(arena: Arena, rows: number, panels: number, pointer?: number) {
    this.#arena = arena;
    this.#rows = rows;
    this.#panels = panels;
    this.#bytes = arena.kernels.gf2LayOut(0, rows, panels);
    this.pointer = pointer ?? arena.zeroed(this.#bytes);
    arena.kernels.gf2LayOut(this.pointer, rows, panels);
  }

  get rank(): number {
    return this.#arena.kernels.gf2Rank(this.pointer);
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
      arena.kernels.gf2MoveRows(this.pointer, first, count, panel, window, width * 4, true);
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
      arena.kernels.gf2MoveRows(this.pointer, first, count, panel, window, width * 4, false);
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
    const { kernels } = this.#arena;
    // One call a panel lets the engine switch to optimised code early in the first job.
    for (let panel = 0, rank = 0; panel < panels && rank < this.#rows; ) {
      // The columns past one block wait until all its panels are done, and so pass through the cache just once.
      const first = rank;
      const end = Math.min(this.#panels, panel + blockPanels(this.#rows - rank));
      for (; panel < Math.min(end, panels) && rank < this.#rows; panel++) {
        rank = kernels.gf2EliminatePanel(this.pointer, panel, end);
      }
      this.#forward(this, first, rank, end);
    }
    return this;
  }

  /** After `eliminate`, does the same steps to right-hand sides that were not there at the time. */
  repeatOn(right: Strips): void {
    this.#arena.kernels.gf2RepeatSwaps(this.pointer, right.pointer);
    this.#forward(right, 0, this.rank, 0);
  }

  /** After `eliminate`, brings the free columns to reduced echelon form, or does those steps to `target`. */
  reduceFreeColumns(target: Strips = this): void {
    const { kernels } = this.#arena;
    const { rank } = this;
    for (let from = 0, step = blockPanels(rank); from < target.#panels; from += step) {
      const to = Math.min(target.#panels, from + step);
      for (let end = rank; end > 0; )
        end = kernels.gf2ReducePanel(this.pointer, target.pointer, end, from, to);
    }
  }

  /**
   * The `rows`×`columns` solution whose free variables are 0, or null. The right-hand sides lie in `right` from
   * `panel` on, and have been through this matrix's elimination.
   */
  backSubstitute(right: Strips, panel: number, rows: number, columns: number): Uint32Array | null {
    if (!this.#arena.kernels.gf2IsConsistent(right.pointer, this.rank, panel)) return null;
    this.reduceFreeColumns(right);
    return right.take(rows, columns, panel, this.pivots());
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

  /** Repeats the operations of the pivot rows `first` to `end` on `target`, from `panel` on. */
  #forward(target: Strips, first: number, end: number, panel: number): void {
    const { kernels } = this.#arena;
    for (let from = panel, step = blockPanels(this.#rows - first); from < target.#panels; from += step) {
      const to = Math.min(target.#panels, from + step);
      for (let row = first; row < end; )
        row = kernels.gf2ForwardPanel(this.pointer, target.pointer, row, from, to);
    }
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
