import type { Arena } from "./arena.ts";

/** Words of the state of `nextCombination` before its stack, and the one that reports a find. */
const STATE_WORDS = 3;
const FOUND_WORD = 2;

/** Quiet patterns and one solution in wasm memory, for as long as the job that made them lasts. */
export class PatternRows {
  readonly #arena: Arena;
  readonly #count: number;
  readonly #words: number;
  readonly #stride: number;
  readonly #rows: number;
  readonly #used: number;
  readonly #spare: number;
  readonly #state: number;

  /** Rows 0 to `count - 1` are the patterns, and row `count` is the solution. */
  constructor(arena: Arena, count: number, words: number) {
    this.#arena = arena;
    this.#count = count;
    this.#words = words;
    this.#stride = Math.ceil(words / 4) * 16;
    this.#rows = arena.zeroed((count + 1) * this.#stride);
    this.#used = arena.zeroed(this.#stride);
    this.#spare = arena.zeroed(this.#stride);
    this.#state = arena.zeroed((STATE_WORDS + count) * 4);
  }

  set(row: number, vector: Uint32Array): void {
    this.#arena.write(this.#rows + row * this.#stride, vector);
  }

  solution(): Uint32Array {
    return this.#arena.takeWords(this.#rows + this.#count * this.#stride, this.#words);
  }

  /** Lets every button be a pivot again. */
  forgetPivots(): void {
    this.#arena.u8.fill(0, this.#used, this.#used + this.#stride);
  }

  /** Makes a button that has not been a pivot yet one that only `row` has. False if it has none. */
  pivot(row: number, draw: number): boolean {
    return Boolean(
      this.#arena.kernels.pivotRow(this.#rows, this.#count, this.#stride, row, this.#used, draw),
    );
  }

  /** `presses`, of `weight` bits, plus each pattern in turn that makes it lighter; null if none does. */
  descend(presses: Uint32Array, weight: number): Uint32Array | null {
    const arena = this.#arena;
    arena.write(this.#spare, presses);
    const reached = arena.kernels.descendByRows(this.#rows, this.#count, this.#stride, this.#spare, weight);
    return reached < weight ? arena.takeWords(this.#spare, this.#words) : null;
  }

  /**
   * Tries up to `budget` more sums of the solution and 1 to `depth` patterns, and stops to `offer` one of at
   * most `limit` bits. Returns how many it tried; after 0 the next call starts again.
   */
  combine(depth: number, limit: number, budget: number, offer: (presses: Uint32Array) => void): number {
    const arena = this.#arena;
    const state = this.#state;
    const tried = arena.kernels.nextCombination(
      this.#rows,
      this.#count,
      this.#stride,
      depth,
      limit,
      budget,
      state,
      this.#spare,
    );
    if (arena.u32[state / 4 + FOUND_WORD] !== 0) offer(arena.takeWords(this.#spare, this.#words));
    if (tried === 0) arena.u8.fill(0, state, state + STATE_WORDS * 4);
    return tried;
  }
}
