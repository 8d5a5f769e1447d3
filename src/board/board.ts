import { bitAt, lastWordMask, MAX_EAGER_LENGTH, nextBit, wordsFor } from "../algebra/bits.ts";
import { bitRing, byteRing, type Ring, type Vector } from "../algebra/ring.ts";
import { checkInteger, checkLimit, checkOptionNames, describe, isTyped } from "../base/checks.ts";
import { FlipError } from "../base/errors.ts";
import { MAX_COLORS, MAX_LISTED_CELLS } from "../base/limits.ts";
import { copyOf, isClone, type Packed, readClone } from "./clone.ts";
import { firstAtLeast, type Grid, makeGrid } from "./grid.ts";
import { readArray } from "./read/array.ts";
import {
  badBoard,
  checkReadOptions,
  READ_OPTIONS,
  type Reading,
  tooManyColors,
  wrongShape,
} from "./read/reading.ts";
import { type Reader, readText, textReader } from "./read/text.ts";
import { cellAt, checkShape, indexOf, sameShape, shapeName, sizeOf } from "./shape.ts";
import type { Cell, NestedArray, ReadOptions, Shape } from "./types.ts";
import { writeGrid } from "./write.ts";

/** @internal */
export { checkReadOptions, READ_OPTIONS, type Reading } from "./read/reading.ts";

/** Whatever can be read as a board: text, rows of text, nested or flat arrays, a byte per cell, or a cloned `Board`. */
export type BoardLike =
  Board | string | readonly string[] | readonly (readonly (string | null)[])[] | NestedArray | Uint8Array;

const GRID = Symbol("grid");
/** Cells of the largest board that Node's console prints in full. */
const MAX_CELLS_SHOWN = 4096;
const PACKED: PropertyDescriptor = {
  enumerable: true,
  get(this: Board): Packed {
    return copyOf(this[GRID]);
  },
};

/** An immutable board: a shape, and a value or a hole in each cell. */
export class Board {
  /** @internal Not a private field, which a proxy such as Vue's could not reach. */
  declare readonly [GRID]: Grid;
  /** @internal For `structuredClone`, which keeps only own properties with names. A copy, so it changes no board. */
  declare readonly packed: Packed;

  private constructor(grid: Grid, key: typeof GRID) {
    if (key !== GRID) throw badBoard("found new Board(…), but expected Board.from(…)");
    this[GRID] = grid;
    if (grid.values.length <= MAX_EAGER_LENGTH) this.packed = copyOf(grid);
    else Object.defineProperty(this, "packed", PACKED);
  }

  /** Reads one board. Input that has two readings is refused, with both named. */
  static from(input: BoardLike, options?: ReadOptions): Board {
    return boardOf(readGrid(input, readingOf(options)));
  }

  /** Reads a level pack: boards parted by blank lines, each with a title and a size line if it likes. */
  static parseAll(text: string, options?: ReadOptions): Board[] {
    const reading = readingOf(options);
    if (typeof text !== "string") throw badBoard(`found ${describe(text)}, but expected text`);
    return readText(text, { ...reading, pack: true }).map(boardOf);
  }

  /** @internal The reader of `from` and `parseAll`, for text that comes in passages. It reads on after a bad board. */
  static reader(options: ReadOptions, pack: boolean): Reader<Board> {
    return textReader({ ...readingOf(options), pack }, boardOf);
  }

  /** A board with `value` in every cell. */
  static filled(shape: Shape, value: number): Board {
    const sides = checkShape(shape);
    const ring = checkValue(value) > 1 ? byteRing(MAX_COLORS) : bitRing;
    return boardOf({ shape: sides, values: ring.filled(sizeOf(sides), value), holes: null });
  }

  /** A board from a copy of packed bits: cell i is bit `i & 31` of word `i >>> 5`. */
  static fromBits(shape: Shape, words: Uint32Array): Board {
    const sides = checkShape(shape);
    const size = sizeOf(sides);
    const length = wordsFor(size);
    if (!isTyped(words, "Uint32Array") || words.length !== length) {
      const found = isTyped(words, "Uint32Array") ? `${words.length} words` : describe(words);
      throw badBoard(`found ${found}, but a board of ${shapeName(sides)} is a Uint32Array of ${length}`);
    }
    if ((words[length - 1] & ~lastWordMask(size)) !== 0) {
      throw badBoard(`bit ${nextBit(words, size)} is set, but the board has only bits 0 to ${size - 1}`);
    }
    return boardOf({ shape: sides, values: new Uint32Array(words), holes: null });
  }

  /** `[cells]`, `[rows, columns]` or `[layers, rows, columns]`. */
  get shape(): Shape {
    return this[GRID].shape;
  }

  /** The value of a cell, or null at a hole. */
  get(cell: Cell): number | null {
    return valueAt(this[GRID], indexOf(this.shape, cell));
  }

  /** A copy of this board with one cell changed. `null` makes it a hole. */
  with(cell: Cell, value: number | null): Board {
    const { shape, values, holes } = this[GRID];
    const index = indexOf(shape, cell);
    const stored = value === null ? 0 : checkValue(value);
    const ring: Ring = stored > 1 || values instanceof Uint8Array ? byteRing(MAX_COLORS) : bitRing;
    const newValues = ring.adopt(values.slice(), sizeOf(shape));
    ring.set(newValues, index, stored);
    const newHoles = holes?.slice() ?? (value === null ? new Uint32Array(wordsFor(sizeOf(shape))) : null);
    if (newHoles !== null) bitRing.set(newHoles, index, value === null ? 1 : 0);
    return boardOf(makeGrid(shape, newValues, newHoles));
  }

  /** The cells that are not zero, in index order. Of a solution, these are the cells to press. */
  *cells(): IterableIterator<Cell> {
    const { shape, values } = this[GRID];
    if (values instanceof Uint32Array) {
      for (let i = nextBit(values, 0); i >= 0; i = nextBit(values, i + 1)) yield cellAt(shape, i);
    } else {
      for (let i = 0; i < values.length; i++) if (values[i] !== 0) yield cellAt(shape, i);
    }
  }

  /** Whether `other` has the same shape, values and holes. Flat input is read in this board's shape. */
  equals(other: BoardLike): boolean {
    const { shape, values, holes } = this[GRID];
    const colors = values instanceof Uint8Array && firstAtLeast(values, 10) >= 0 ? MAX_COLORS : undefined;
    const grid = gridOf(other) ?? readInput(other, { shape, colors, anyShape: true });
    return sameShape(shape, grid.shape) && sameVector(values, grid.values) && sameVector(holes, grid.holes);
  }

  /** Every value in index order, with null at holes. */
  values(): (number | null)[] {
    const grid = this[GRID];
    const size = sizeOf(grid.shape);
    checkLimit(size, MAX_LISTED_CELLS, (cells) => `this board would be an array of ${cells} cells`);
    const list = new Array<number | null>(size);
    for (let i = 0; i < size; i++) list[i] = valueAt(grid, i);
    return list;
  }

  /** The values as arrays, one level per axis, with null at holes. */
  toArray(): NestedArray {
    let nested: NestedArray = this.values();
    for (const side of this.shape.slice(1).reverse()) {
      const flat = nested;
      nested = Array.from({ length: flat.length / side }, (_, i) => flat.slice(i * side, (i + 1) * side));
    }
    return nested;
  }

  /** The same as `toArray`, for `JSON.stringify`. */
  toJSON(): NestedArray {
    return this.toArray();
  }

  /** The board as packed bits, with 0 at holes. Only for boards whose values are 0 and 1. */
  toBits(): Uint32Array {
    const { shape, values } = this[GRID];
    if (values instanceof Uint32Array) return values.slice();
    const index = firstAtLeast(values, 2);
    const found = `cell ${describe(cellAt(shape, index))} holds ${values[index]}`;
    throw new FlipError("UNSUPPORTED", `${found}, but toBits packs only 0 and 1; use values()`);
  }

  /** A size line, then the rows, spaced if a value passes 9. `Board.from` reads it back. */
  toString(): string {
    return writeGrid(this[GRID]);
  }

  /** @internal How Node's console shows a board. */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    if (sizeOf(this.shape) > MAX_CELLS_SHOWN) return `Board ${shapeName(this.shape)}`;
    return `Board ${this.toString().replace(/\n(?=.)/g, "\n  ")}`;
  }
}

/** @internal Wraps `grid` with no check and no copy. */
export function boardOf(grid: Grid): Board {
  return new (Board as unknown as new (grid: Grid, key: symbol) => Board)(grid, GRID);
}

/** @internal The grid of a board or of a clone of one; undefined for anything else. */
export function gridOf(input: unknown): Grid | undefined {
  if (input instanceof Board) return input[GRID];
  return isClone(input) ? readClone(input) : undefined;
}

/** @internal The grid of `input`, which must have the reading's shape and colours. */
export function readGrid(input: BoardLike, reading: Reading): Grid {
  const grid = gridOf(input);
  if (!grid) return readInput(input, reading);
  const { shape, colors } = reading;
  if (shape !== undefined && !sameShape(shape, grid.shape)) throw badBoard(wrongShape(grid.shape, shape));
  if (colors !== undefined && grid.values instanceof Uint8Array) {
    if (firstAtLeast(grid.values, colors) >= 0) throw tooManyColors(grid.shape, grid.values, colors);
  }
  return grid;
}

function readInput(input: unknown, reading: Reading): Grid {
  if (typeof input === "string") return readText(input, reading)[0];
  if (Array.isArray(input) && typeof input[0] === "string") {
    const stray = input.findIndex((row) => typeof row !== "string");
    if (stray < 0) return readText(input.join("\n"), reading)[0];
    throw badBoard(`row [${stray}] is ${describe(input[stray])}, but expected text like the first row`);
  }
  if (Array.isArray(input) || isTyped(input, "Uint8Array")) return readArray(input, reading);
  throw badBoard(`the board is ${describe(input)}, but expected text, an array, a Uint8Array or a Board`);
}

function readingOf(options: ReadOptions | undefined): Reading {
  checkOptionNames(options, [...READ_OPTIONS, "colors"], "shapeless");
  return checkReadOptions(options ?? {});
}

function checkValue(value: number): number {
  return checkInteger("value", value, 0, MAX_COLORS - 1);
}

function valueAt({ values, holes }: Grid, index: number): number | null {
  if (holes !== null && bitAt(holes, index) === 1) return null;
  return values instanceof Uint8Array ? values[index] : bitAt(values, index);
}

function sameVector(a: Vector | null, b: Vector | null): boolean {
  if (a === null || b === null || a.BYTES_PER_ELEMENT !== b.BYTES_PER_ELEMENT) return a === b;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
