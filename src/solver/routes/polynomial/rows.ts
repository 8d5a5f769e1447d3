import { wordsFor } from "../../../algebra/bits.ts";
import { inSteps, type Work } from "../../../base/work.ts";
import type { Arena } from "../../../wasm/arena.ts";

// What a press changes in its own row, as a sum of these.
export const SELF = 1;
export const BESIDE = 2;
/** With `BESIDE`: the two ends of the row are neighbours. */
export const RING = 4;

/** The presses of a row and of the one before it, from which a chase goes on. */
export type RowPair = readonly [row: number, above: number];

/** `count` rows of a board, the first at bit `from` and each `stride` bits on. */
export type Stretch = readonly [from: number, stride: number, count: number];

/** Rows and polynomials of one width, as pointers that last for one job. See assembly/polynomial/. */
export class Rows {
  readonly width: number;
  readonly #arena: Arena;
  readonly #rule: number;
  readonly #isRing: boolean;
  readonly #marginBytes: number;
  /** A row has room for a polynomial of degree `width`. */
  readonly #bytes: number;
  readonly #spare: number;

  constructor(arena: Arena, width: number, rule: number) {
    this.width = width;
    this.#arena = arena;
    this.#rule = rule;
    this.#isRing = (rule & RING) !== 0;
    this.#marginBytes = arena.kernels.rowMarginBytes();
    this.#bytes = arena.kernels.rowBytes(width + 1);
    this.#spare = this.make();
  }

  /** A new row, of zeros unless `words` are given. */
  make(words?: Uint32Array): number {
    const row = this.#arena.zeroed(this.#bytes + 2 * this.#marginBytes) + this.#marginBytes;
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
    this.#arena.kernels.addRun(target, 0, source, 0, this.width, 1, 2);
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

  /** Multiplies `row` by the generator until it meets `other` in an odd number of cells. */
  multiplyUntilOdd(row: number, other: number): void {
    this.#arena.kernels.multiplyUntilOdd(row, other, this.#spare, this.width, this.#isRing);
  }

  /** Chases a stretch of `board`, and moves the pair past it. With `record`, the presses replace the lights. */
  chase(board: number, [from, stride, total]: Stretch, [row, above]: RowPair, record: boolean): Work {
    const { width } = this;
    return inSteps(total, 8 + width / 16, (first, count) => {
      const at = from + first * stride;
      this.#arena.kernels.chaseRows(
        board,
        at,
        stride,
        count,
        width,
        this.#rule,
        row,
        above,
        this.#spare,
        record,
      );
    });
  }

  /** The diagonal rule's chase, over `height` rows. `unknown` ends as the remainder; `row` is written over. */
  divide(board: number, stride: number, height: number, [unknown, row]: RowPair, record: boolean): Work {
    const { width } = this;
    this.clear(row);
    return inSteps(height + 1, 30 + width / 16, (first, count) =>
      this.#arena.kernels.divideRows(
        board,
        stride,
        first,
        count,
        height,
        width,
        unknown,
        row,
        this.#spare,
        record,
      ),
    );
  }

  /** Takes the columns of `board` to the basis of powers, or back from it. */
  *changeBasis(board: number, height: number, isBack: boolean): Work {
    const cells = height * this.width;
    const spans: number[] = [];
    for (let span = this.width; 2 * span < cells; span *= 2) spans.push(span);
    for (const span of isBack ? spans.reverse() : spans) {
      const pairs = Math.ceil(cells / (2 * span)) - 1;
      yield* inSteps(pairs, 10 + span / 128, (first, count) =>
        this.#arena.kernels.changeBasis(
          board,
          cells,
          span,
          isBack ? pairs - 1 - first : first,
          count,
          isBack ? -1 : 1,
        ),
      );
    }
  }
}
