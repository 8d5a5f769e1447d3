import { wordsFor } from "../../../algebra/bits.ts";
import { inSteps, type Work } from "../../../base/work.ts";
import { type Arena, withArena } from "../../../wasm/arena.ts";
import { RowChase } from "../../../wasm/records.ts";

/** The zeros after a row, which shifts read. */
const MARGIN_BYTES = 16;

// What a press changes in its own row, as a sum of these.
export const SELF = 1;
export const BESIDE = 2;
/** With `BESIDE`: the two ends of the row are neighbours. */
export const RING = 4;

/** The presses of a row and of the one before it, from which a chase goes on. */
export type RowPair = readonly [row: number, above: number];

/** `count` rows of a board, the first at bit `from` and each `stride` bits on. */
export type Stretch = readonly [from: number, stride: number, count: number];

/** Rows and polynomials of one width, as pointers that last for one job. See assembly/routes/polynomial/. */
export class Rows {
  readonly width: number;
  readonly #arena: Arena;
  readonly #rule: number;
  readonly #isRing: boolean;
  /** A row has room for a polynomial of degree `width`. */
  readonly #bytes: number;
  readonly #spare: number;

  constructor(arena: Arena, width: number, rule: number) {
    this.width = width;
    this.#arena = arena;
    this.#rule = rule;
    this.#isRing = (rule & RING) !== 0;
    this.#bytes = 16 * Math.ceil((width + 1) / 128);
    this.#spare = this.make();
  }

  /** A new row, of zeros unless `words` are given. */
  make(words?: Uint32Array): number {
    const row = this.#arena.zeroed(this.#bytes + MARGIN_BYTES);
    if (words) this.#arena.write(row, words);
    return row;
  }

  unit(bit: number): number {
    const row = this.make();
    this.#arena.kernels.placeEntry(row, bit, 1, 2);
    return row;
  }

  clear(row: number): number {
    this.#arena.u8.fill(0, row, row + this.#bytes);
    return row;
  }

  copy(target: number, source: number): number {
    this.#arena.u8.copyWithin(target, source, source + this.#bytes);
    return target;
  }

  add(target: number, source: number): void {
    this.#arena.kernels.addEntries(target, source, 0, this.width, 1, 2);
  }

  take(row: number): Uint32Array {
    return this.#arena.takeWords(row, wordsFor(this.width + 1));
  }

  /** The polynomial modulo which rows are read. */
  modulus(): number {
    const pastEnd = this.unit(this.width);
    if (!this.#isRing) return this.polynomialOf(pastEnd, this.width + 1);
    this.#arena.kernels.placeEntry(pastEnd, 0, 1, 2);
    return pastEnd;
  }

  polynomialOf(row: number, width = this.width): number {
    const result = this.make();
    if (this.#isRing) return this.copy(result, row);
    this.#arena.kernels.rowToPolynomial(row, width, result, this.make());
    return result;
  }

  /** The row `polynomial(generator)·row`. */
  apply(polynomial: number, row: number): number {
    const result = this.make();
    this.#arena.kernels.applyPolynomial(polynomial, row, this.width, this.#isRing, result, this.make());
    return result;
  }

  multiplyByPower(row: number, power: number): void {
    this.#arena.kernels.multiplyByPower(row, power, this.#spare, this.width, this.#isRing);
  }

  /** Multiplies `row` by the generator until its dot product with `other` is 1. */
  multiplyUntilOdd(row: number, other: number): void {
    this.#arena.kernels.multiplyUntilOdd(row, other, this.#spare, this.width, this.#isRing);
  }

  /** Chases a stretch of `board`, and moves the pair past it. With `record`, the presses replace the lights. */
  chase(board: number, stretch: Stretch, pair: RowPair, record: boolean): Work {
    return inSteps(stretch[2], 8 + this.width / 16, (first, count) =>
      withArena(({ kernels }) => kernels.chaseRows(this.#put(board, stretch, pair, record), first, count)),
    );
  }

  /** The diagonal rule's chase. `unknown` ends as the remainder; `row` is written over. */
  divide(board: number, stretch: Stretch, [unknown, row]: RowPair, record: boolean): Work {
    const [, , height] = stretch;
    const pair = [this.clear(row), unknown] as const;
    return inSteps(height + 1, 30 + this.width / 16, (first, count) =>
      withArena(({ kernels }) =>
        kernels.divideRows(this.#put(board, stretch, pair, record), first, count, height),
      ),
    );
  }

  #put(board: number, [from, stride]: Stretch, [row, above]: RowPair, record: boolean): number {
    const [width, rule, swap] = [this.width, this.#rule, this.#spare];
    return this.#arena.put(RowChase({ board, from, stride, width, rule, row, above, swap, record: +record }));
  }

  /** Takes the columns of `board` to the basis of powers, or back from it. */
  *changeBasis(board: number, height: number, isBack: boolean): Work {
    const cells = height * this.width;
    const spans: number[] = [];
    for (let span = this.width; 2 * span < cells; span *= 2) spans.push(span);
    for (const span of isBack ? spans.reverse() : spans) {
      const pairs = Math.ceil(cells / (2 * span)) - 1;
      const [start, step] = isBack ? [pairs - 1, -1] : [0, 1];
      yield* inSteps(pairs, 10 + span / 128, (first, count) =>
        this.#arena.kernels.changeBasis(board, cells, span, start + step * first, count, step),
      );
    }
  }
}
