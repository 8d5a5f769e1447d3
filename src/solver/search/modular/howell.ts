// The Howell form: the echelon form that works modulo any number. Each pivot divides the modulus, and any sum of
// rows that is zero at the first i pivots is a sum of the rows after them. Cost: rows² row additions.
// See Storjohann and Mulders, "Fast Algorithms for Linear Algebra Modulo N", 1998.

import { STEP_NS, type Work } from "../../../base/work.ts";
import type { Basis } from "../binary/echelon.ts";
import type { VectorSpace } from "../vectors.ts";

/** Bytes of rows that are added in a nanosecond. */
const BYTES_PER_NS = 6;

/** The rows that the form of `count` rows may need. A pivot adds one for each further prime factor of `colors`. */
export function howellCapacity(count: number, colors: number): number {
  let factors = 0;
  for (let prime = 2, rest = colors; rest > 1; prime++) for (; rest % prime === 0; rest /= prime) factors++;
  return factors === 1 ? count : 2 * factors * count;
}

/** Rows in wasm memory that can be reduced again and again, in place. */
export class HowellForm {
  /** The addresses of the first row and of the pivots' columns. */
  readonly block: number;
  readonly pivots: number;
  readonly #space: VectorSpace;
  readonly #state: number;

  /** `rows` lie one after another, in a block with room for `howellCapacity` of them. */
  constructor(space: VectorSpace, rows: readonly number[]) {
    const { arena, kernels, bytes, colors } = space;
    this.block = rows[0] ?? 0;
    this.pivots = arena.alloc(4 * howellCapacity(rows.length, colors));
    this.#space = space;
    this.#state = arena.alloc(kernels.HOWELL_BYTES.value);
    kernels.openHowell(this.#state, this.block, rows.length, bytes, colors, this.pivots);
  }

  get rows(): number[] {
    const { kernels, bytes } = this.#space;
    return Array.from({ length: kernels.howellRows(this.#state) }, (_, i) => this.block + i * bytes);
  }

  /** Takes pivots from `width` columns: the first ones, or those listed at `order`. Rows that are zero there are dropped. */
  *reduce(width = this.#space.length, order = 0): Work<Basis> {
    const { arena, kernels, bytes, colors } = this.#space;
    kernels.openHowell(this.#state, this.block, kernels.howellRows(this.#state), bytes, colors, this.pivots);
    for (let work = 1; work > 0; ) {
      work = kernels.continueHowell(this.#state, order, width, (STEP_NS / 4) * BYTES_PER_NS);
      yield 100 + work / BYTES_PER_NS;
    }
    const { rows } = this;
    return { rows, pivots: [...arena.takeWords(this.pivots, rows.length)] };
  }
}
