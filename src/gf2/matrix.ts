import { bitAt, listWords, MAX_EAGER_LENGTH, unlistWords, wordsFor } from "../algebra/bits.ts";
import { bitRing } from "../algebra/ring.ts";
import { asciiText } from "../base/ascii.ts";
import { badOption, checkLimit } from "../base/checks.ts";
import { FlipError } from "../base/errors.ts";
import { MAX_CELLS, MAX_LISTED_CELLS } from "../base/limits.ts";
import { Resident } from "../wasm/arena.ts";
import { multiplyBits, rankOfBits, reducedEchelon, solveBits, transposeBits } from "./dense.ts";
import { Factors } from "./factors.ts";
import { checkLength, checkPacked, packInto, packMatrix, packWord } from "./input.ts";
import { KernelBasis } from "./kernel.ts";
import { checkIndex, checkSize } from "./size.ts";
import {
  MAX_SMALL_REDUCED_SIDE,
  MAX_SMALL_SIDE,
  smallEchelon,
  smallProduct,
  smallRank,
  smallSolve,
} from "./small.ts";
import { MAX_SHORT_SIDE, multiplyShort, multiplyVector } from "./vector.ts";

/** Only this file holds it, so only this file can make a matrix of unchecked words. */
const CHECKED = Symbol();
const WORDS: PropertyDescriptor = {
  enumerable: true,
  get(this: BitMatrix): Uint32Array {
    return this.toBits();
  },
};

function unpack(words: Uint32Array, start: number, length: number): number[] {
  const entries = new Array<number>(length);
  for (let i = 0; i < length; i++) entries[i] = (words[start + (i >>> 5)] >>> i) & 1;
  return entries;
}

/**
 * A dense matrix over GF(2), where 1 + 1 = 0. It never changes: operations return new matrices.
 * It may have up to 2^30 entries (32,768²) and up to 2^26 rows or columns; either may be 0.
 */
export class BitMatrix {
  /** The number of rows. */
  readonly rows: number;
  /** The number of columns. */
  readonly columns: number;
  /** @internal For `structuredClone`, which keeps only own properties with names. A copy, so it changes no matrix. */
  declare readonly words: Uint32Array | number[];
  readonly #words: Uint32Array;
  /** From the first `solve` on. */
  #factors: Factors | undefined;
  /** From the first product with a vector on. */
  #resident: Resident<Uint32Array> | undefined;

  private constructor(rows: number, columns: number, words: Uint32Array, proof: symbol) {
    if (proof !== CHECKED) {
      throw new FlipError(
        "UNSUPPORTED",
        "found new BitMatrix(…), but expected BitMatrix.from, fromBits or identity",
      );
    }
    this.rows = rows;
    this.columns = columns;
    this.#words = words;
    if (words.length <= MAX_EAGER_LENGTH) this.words = listWords(words);
    else Object.defineProperty(this, "words", WORDS);
    Object.freeze(this);
  }

  /**
   * A matrix from rows of equal length, such as `["101", "011"]` or `[[1, 0, 1], [0, 1, 1]]`, from what
   * `toString` or `toJSON` gave, from the text of an alist or Matrix Market file, or from a cloned matrix.
   */
  static from(
    input:
      | readonly string[]
      | readonly ArrayLike<number>[]
      | string
      | ReturnType<BitMatrix["toJSON"]>
      | BitMatrix,
  ): BitMatrix {
    if (isMatrix(input)) return revived(input);
    const { rows, columns, words } = packMatrix(input);
    return matrixOf(rows, columns, words);
  }

  /**
   * A matrix from a copy of packed rows. Each row is `ceil(columns / 32)` words, and its column i is
   * bit `i & 31` of word `i >>> 5`. A bit past the last column is refused.
   */
  static fromBits(rows: number, columns: number, words: Uint32Array): BitMatrix {
    checkPacked(rows, columns, words);
    return matrixOf(rows, columns, new Uint32Array(words));
  }

  /** The `size`×`size` matrix with 1s on its diagonal. */
  static identity(size: number): BitMatrix {
    if (!Number.isInteger(size) || size < 0) throw badOption("size", size, "a whole number from 0");
    return identityOf(size);
  }

  /** The entry, 0 or 1, at a row and a column counted from 0. */
  get(row: number, column: number): number {
    checkIndex("row", row, this.rows);
    checkIndex("column", column, this.columns);
    return bitAt(this.#words, row * wordsFor(this.columns) * 32 + column);
  }

  /** The number of independent rows. */
  rank(): number {
    if (this.#factors) return this.#factors.pivots.length;
    return (this.#isWithin(MAX_SMALL_SIDE) ? smallRank : rankOfBits)(this.rows, this.columns, this.#words);
  }

  /** The reduced row echelon form, with the zero rows last, and the column of each other row's leading 1. */
  rref(): { matrix: BitMatrix; pivots: number[] } {
    const reduce = this.#isWithin(MAX_SMALL_REDUCED_SIDE) ? smallEchelon : reducedEchelon;
    const { words, pivots } = reduce(this.rows, this.columns, this.#words);
    return { matrix: matrixOf(this.rows, this.columns, words), pivots };
  }

  /**
   * The x with A·x = b whose free variables are 0, or null if there is no solution. The first call eliminates the
   * matrix and keeps the factors, which take as much memory again, so that later calls only substitute.
   */
  solve(b: ArrayLike<number>): number[] | null;
  /** Solves for all columns of B at once: the X with A·X = B, or null if any has no solution. */
  solve(b: BitMatrix): BitMatrix | null;
  solve(b: ArrayLike<number> | BitMatrix): number[] | BitMatrix | null {
    const { rows, columns } = this;
    if (isMatrix(b)) {
      b = revived(b);
      if (b.rows !== rows) throw this.#mismatch("solve", b, rows);
      checkSize("the solution", columns, b.columns);
      const words =
        this.#isWithin(MAX_SMALL_REDUCED_SIDE) && b.#isWithin(MAX_SMALL_REDUCED_SIDE)
          ? smallSolve(rows, columns, this.#words, b.columns, b.#words)
          : this.#factored().solveAll(b.#words, b.columns);
      return words && matrixOf(columns, b.columns, words);
    }
    checkLimit(columns, MAX_LISTED_CELLS, (count) => `the solution would be an array of ${count} entries`);
    checkLength("b", b, rows, "row");
    const right = new Uint32Array(wordsFor(rows));
    packInto(right, 0, "b", b);
    const outcome = this.#factored().solve(right);
    return "presses" in outcome ? unpack(outcome.presses, 0, columns) : null;
  }

  /** A matrix whose rows, perhaps none, are a basis of the x with A·x = 0: one for each free column. */
  kernel(): BitMatrix {
    const { rows, columns } = this;
    // A wide matrix has a large kernel whatever its entries are.
    checkSize("even the smallest kernel", Math.max(0, columns - rows), columns);
    const factors = this.#factors ?? new Factors(rows, columns, this.#words);
    const nullity = columns - factors.pivots.length;
    checkSize("the kernel", nullity, columns);
    const basis = new KernelBasis(factors, columns);
    const width = wordsFor(columns);
    const words = new Uint32Array(nullity * width);
    for (let i = 0; i < nullity; i++) words.set(basis.vector(i), i * width);
    return matrixOf(nullity, columns, words);
  }

  /** The inverse, or null if the matrix is singular. A matrix that is not square is refused. */
  inverse(): BitMatrix | null {
    if (this.rows !== this.columns) {
      const found = `this matrix is ${this.rows}×${this.columns}`;
      throw new FlipError("BAD_OPTION", `${found}, but inverse expected a square one`);
    }
    const size = this.rows;
    const identity = identityOf(size).#words;
    const solve = this.#isWithin(MAX_SMALL_REDUCED_SIDE) ? smallSolve : solveBits;
    const words = solve(size, size, this.#words, size, identity);
    return words && matrixOf(size, size, words);
  }

  /** The sum with a matrix of the same size: the XOR of their entries. */
  add(other: BitMatrix): BitMatrix {
    other = revived(other);
    const { rows, columns } = this;
    if (other.rows !== rows || other.columns !== columns) throw this.#mismatch("add", other, rows, columns);
    const words = this.#words.slice();
    bitRing.addMultiple(words, other.#words, 1);
    return matrixOf(rows, columns, words);
  }

  /** The product with `other` on the right, which has a row for each column of this matrix. */
  multiply(other: BitMatrix): BitMatrix;
  /** The product A·x with a vector of 0s and 1s, which has an entry for each column. */
  multiply(vector: ArrayLike<number>): number[];
  multiply(other: BitMatrix | ArrayLike<number>): BitMatrix | number[] {
    const { rows, columns } = this;
    if (!isMatrix(other)) return this.#multiplyVector(other);
    other = revived(other);
    if (other.rows !== columns) throw this.#mismatch("multiply", other, columns);
    const isSmall = this.#isWithin(MAX_SMALL_SIDE) && other.#isWithin(MAX_SMALL_SIDE);
    if (!isSmall) checkSize("the product", rows, other.columns);
    const multiply = isSmall ? smallProduct : multiplyBits;
    const words = multiply(rows, columns, other.columns, this.#words, other.#words);
    return matrixOf(rows, other.columns, words);
  }

  /** The matrix whose rows are the columns of this one. */
  transpose(): BitMatrix {
    return matrixOf(this.columns, this.rows, transposeBits(this.rows, this.columns, this.#words));
  }

  /** Whether `other` has the same size and the same entries. */
  equals(other: BitMatrix): boolean {
    other = revived(other);
    if (other.rows !== this.rows || other.columns !== this.columns) return false;
    return bitRing.compare(this.#words, other.#words) === 0;
  }

  /** The rows as arrays of 0 and 1, for up to 2^24 entries. */
  toArray(): number[][] {
    this.#checkWritable("toArray", MAX_LISTED_CELLS);
    const width = wordsFor(this.columns);
    return Array.from({ length: this.rows }, (_, row) => unpack(this.#words, row * width, this.columns));
  }

  /** A copy of the packed rows, as `fromBits` takes them. */
  toBits(): Uint32Array {
    return this.#words.slice();
  }

  /** One line of digits for each row, for up to 2^27 entries. */
  toString(): string {
    return this.#text("toString");
  }

  /** The size, and each row as a string of digits, for up to 2^27 entries. `BitMatrix.from` reads it back. */
  toJSON(): { rows: number; columns: number; bits: string[] } {
    const { rows, columns } = this;
    return { rows, columns, bits: this.#text("toJSON").split("\n", rows) };
  }

  #multiplyVector(vector: ArrayLike<number>): number[] {
    const { rows, columns } = this;
    if (!isVector(vector)) throw badOption("other", vector, "a BitMatrix, or a list of 0s and 1s");
    checkLength("vector", vector, columns, "column");
    if (this.#isWithin(MAX_SHORT_SIDE)) {
      const low = packWord("vector", vector, 0);
      return multiplyShort(this.#words, rows, low, columns > 32 ? packWord("vector", vector, 32) : 0);
    }
    checkLimit(rows, MAX_LISTED_CELLS, (count) => `the product would be an array of ${count} entries`);
    this.#resident ??= new Resident(this.#words);
    return multiplyVector(this.#resident, rows, wordsFor(columns), (word) =>
      packWord("vector", vector, 32 * word),
    );
  }

  /** Whether it has entries, and no side longer than `side`. */
  #isWithin(side: number): boolean {
    return this.#words.length > 0 && this.rows <= side && this.columns <= side;
  }

  #factored(): Factors {
    this.#factors ??= new Factors(this.rows, this.columns, this.#words);
    return this.#factors;
  }

  #text(method: string): string {
    const { rows, columns } = this;
    this.#checkWritable(method, MAX_CELLS);
    const text = new Uint8Array(rows * (columns + 1)).fill(10);
    const rowBits = 32 * wordsFor(columns);
    for (let row = 0, at = 0; row < rows; row++, at++) {
      for (let column = 0; column < columns; column++)
        text[at++] = 48 + bitAt(this.#words, row * rowBits + column);
    }
    return asciiText(text.subarray(0, -1));
  }

  #checkWritable(method: string, limit: number): void {
    const { rows, columns } = this;
    checkLimit(rows * columns, limit, (count) => `${method} would write ${count} entries`);
    checkLimit(
      Math.max(rows, columns),
      MAX_LISTED_CELLS,
      (count) => `${method} would write a side of ${count}`,
    );
  }

  #mismatch(method: string, other: BitMatrix, rows: number, columns = other.columns): FlipError {
    const found = `${method} on a ${this.rows}×${this.columns} matrix got a ${other.rows}×${other.columns} one`;
    return new FlipError("BAD_OPTION", `${found}, but expected ${rows}×${columns}`);
  }
}

// These stand outside the class, because the bundler renames a class that mentions itself.

function matrixOf(rows: number, columns: number, words: Uint32Array): BitMatrix {
  return Reflect.construct(BitMatrix, [rows, columns, words, CHECKED]);
}

function identityOf(size: number): BitMatrix {
  checkSize("the matrix", size, size);
  const width = wordsFor(size);
  const words = new Uint32Array(size * width);
  for (let i = 0; i < size; i++) words[i * width + (i >>> 5)] = 1 << i;
  return matrixOf(size, size, words);
}

/** A clone counts too. It has the data but no methods. */
function isMatrix(value: unknown): value is BitMatrix {
  return typeof value === "object" && value !== null && "words" in value;
}

/** Nested rows are a matrix that was never made into one, rather than a vector with bad entries. */
function isVector(value: ArrayLike<unknown> | undefined): boolean {
  return typeof value?.length === "number" && typeof value[0] !== "object";
}

/** The matrix itself, or a checked copy of a clone. */
function revived(other: unknown): BitMatrix {
  if (other instanceof BitMatrix) return other;
  if (!isMatrix(other)) throw badOption("other", other, "a BitMatrix");
  const { rows, columns, words } = Object(other);
  return BitMatrix.fromBits(rows, columns, unlistWords(words) as Uint32Array);
}
