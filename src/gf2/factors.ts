import { wordsFor } from "../algebra/bits.ts";
import { inSteps, itemsPerStep, type Work } from "../base/work.ts";
import { type Arena, Resident, withArena } from "../wasm/arena.ts";
import { Uploads } from "../wasm/uploads.ts";
import { panelsFor, stripsOf } from "./strips.ts";

/** The PLE decomposition of a matrix, which is one forward elimination, kept outside wasm memory for later calls. */
export class Factors {
  /** The pivot column of each row of the echelon form; ascending only from panel to panel. */
  readonly pivots: Uint32Array;
  readonly #rows: number;
  readonly #columns: number;
  readonly #block: Resident;

  constructor(rows: number, columns: number, words: Uint32Array) {
    const panels = panelsFor(columns);
    [this.pivots, this.#block] = withArena((arena) => {
      const matrix = stripsOf(arena, rows, columns, words).eliminate(panels);
      return [matrix.pivots(), new Resident(matrix.save())] as const;
    });
    this.#rows = rows;
    this.#columns = columns;
  }

  /** The x with A·x = b whose free variables are 0, or else a y with y·A = 0 and y·b = 1. */
  solve(b: Uint32Array): { presses: Uint32Array } | { witness: Uint32Array } {
    return withArena((arena) => {
      const matrix = arena.locate(this.#block);
      const right = arena.put(b);
      const x = arena.zeroed(panelsFor(this.#columns) * 8);
      return arena.kernels.gf2Solve(matrix, right, x, arena.zeroed(this.#rows))
        ? { presses: arena.takeWords(x, wordsFor(this.#columns)) }
        : { witness: arena.takeWords(right, wordsFor(this.#rows)) };
    });
  }

  /** The X with A·X = B whose free variables are 0, or null. B is packed rows of `bColumns` bits. */
  solveAll(b: Uint32Array, bColumns: number): Uint32Array | null {
    return withArena((arena) => {
      const matrix = arena.locate(this.#block);
      const right = stripsOf(arena, this.#rows, bColumns, b);
      arena.kernels.gf2RepeatOn(matrix, right.pointer);
      return right.backSubstitute(matrix, this.pivots, 0, this.#columns, bColumns);
    });
  }

  /**
   * Allocates at once, and returns the work that gives the pivot rows of the reduced echelon form, packed, from
   * `firstPanel` on. Only their free columns mean anything. It costs at most another elimination.
   */
  reduction(arena: Arena, firstPanel: number): Work<Uint32Array> {
    const { kernels } = arena;
    const rank = this.pivots.length;
    const panels = panelsFor(this.#columns);
    const rowBytes = 8 * (panels - firstPanel);
    const uploads = new Uploads(arena);
    const matrix = uploads.put(this.#block.data);
    const window = arena.alloc(Math.min(rank, itemsPerStep(rowBytes)) * rowBytes);
    // A row takes about a nanosecond a panel. Fewer than 8 panels, a cache line, would take no less.
    const panelsPerCall = 8 * itemsPerStep(8 * (rank + 1));
    return (function* (): Work<Uint32Array> {
      yield* uploads.copy();
      for (let from = firstPanel & ~7; from < panels; from += panelsPerCall) {
        const to = Math.min(panels, from + panelsPerCall);
        for (let end = rank; end > 0; yield 200 + end * (4 + to - from))
          end = kernels.gf2ReducePanel(matrix, matrix, end, from, to);
      }
      const words = new Uint32Array((rank * rowBytes) / 4);
      yield* inSteps(rank, rowBytes, (first, count) => {
        kernels.gf2TakeRows(matrix, first, count, firstPanel, window, rowBytes);
        words.set(arena.u32.subarray(window / 4, (window + count * rowBytes) / 4), (first * rowBytes) / 4);
      });
      return words;
    })();
  }
}
