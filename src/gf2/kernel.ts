// A basis of the kernel (the null space), read from the free columns of the reduced echelon form.
// Cost: one back-substitution, and then a transpose for each 32 vectors.
import { flipBit, wordsFor } from "../algebra/bits.ts";
import { finish, type Work } from "../base/work.ts";
import { type Arena, withArena } from "../wasm/arena.ts";
import { transposeBits } from "./dense.ts";
import type { Factors } from "./factors.ts";

/** The kernel of an eliminated matrix. Vector i has a 1 in free column number i, and 0 in the other free columns. */
export class KernelBasis {
  readonly #factors: Factors;
  readonly #columns: number;
  readonly #ascendingPivots: Uint32Array;
  /** The panels, of 64 columns, that have a pivot. Only these take room in a transposed word. */
  readonly #panels: number[] = [];
  /** Each row's pivot column, counted in those panels alone. */
  readonly #places: Uint32Array;
  /** The reduced rows, from the first panel that has a free column. */
  readonly #firstPanel: number;
  #reduced: Uint32Array | undefined;
  #transposedWord = -1;
  #transposed: Uint32Array = new Uint32Array();

  constructor(factors: Factors, columns: number) {
    this.#factors = factors;
    this.#columns = columns;
    this.#ascendingPivots = factors.pivots.slice().sort();
    this.#firstPanel = this.#freeColumn(0) >>> 6;
    this.#places = factors.pivots.map((column) => {
      if (this.#panels.at(-1) !== column >>> 6) this.#panels.push(column >>> 6);
      return (this.#panels.length - 1) * 64 + (column & 63);
    });
  }

  /** Allocates at once, and returns a writer of the vectors that pauses, and may be dropped at any pause. */
  writer(arena: Arena): (index: number, target: number) => Work {
    const reduction = this.#reduced ? null : this.#factors.reduction(arena, this.#firstPanel);
    return function* (this: KernelBasis, index: number, target: number): Work {
      while (reduction && !this.#reduced) {
        const step = reduction.next();
        if (step.done) this.#reduced = step.value;
        else yield step.value;
      }
      arena.write(target, this.vector(index));
      yield 300 + this.#columns / 8;
    }.bind(this);
  }

  /** Columns are transposed 32 at a time, so ask for the vectors in order. */
  vector(index: number): Uint32Array {
    this.#reduced ??= withArena((arena) => finish(this.#factors.reduction(arena, this.#firstPanel)));
    const panels = this.#panels;
    const column = this.#freeColumn(index);
    if (this.#transposedWord !== column >>> 5) {
      const [reduced, places] = [this.#reduced, this.#places];
      const words = new Uint32Array(panels.length * 64);
      const rowWords = (reduced.length / places.length) | 0;
      const word = (column >>> 5) - 2 * this.#firstPanel;
      for (let row = 0; row < places.length; row++) words[places[row]] = reduced[row * rowWords + word];
      this.#transposed = transposeBits(words.length, 32, words);
      this.#transposedWord = column >>> 5;
    }
    const vector = new Uint32Array(wordsFor(this.#columns));
    const first = (column & 31) * panels.length * 2;
    for (let i = 0; i < panels.length * 2; i++) {
      const word = this.#transposed[first + i];
      // The second word of the last panel may lie past the vector's end.
      if (word !== 0) vector[panels[i >>> 1] * 2 + (i & 1)] = word;
    }
    flipBit(vector, column);
    return vector;
  }

  /** Column number `index` among those that have no pivot. */
  #freeColumn(index: number): number {
    const pivots = this.#ascendingPivots;
    let low = 0;
    for (let high = pivots.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (pivots[middle] - middle <= index) low = middle + 1;
      else high = middle;
    }
    return index + low;
  }
}
