// Checks what users hand to BitMatrix, and packs it.
import { lastWordMask, nextBit, wordsFor } from "../algebra/bits.ts";
import { describe, isTyped } from "../base/checks.ts";
import { FlipError } from "../base/errors.ts";
import { MAX_MATRIX_SIDE } from "../base/limits.ts";
import { isAlist, readAlist } from "./formats/alist.ts";
import { isMatrixMarket, readMatrixMarket } from "./formats/matrix-market.ts";
import { checkSize } from "./size.ts";

function badEntries(name: string, found: unknown, expected: string): FlipError {
  return new FlipError("BAD_BOARD", `${name} is ${describe(found)}, but expected ${expected}`);
}

function lengthOf(name: string, vector: unknown): number {
  if (Array.isArray(vector)) return vector.length;
  const { length } = Object(vector);
  if (typeof vector !== "function" && Number.isInteger(length) && length >= 0) return length;
  throw badEntries(name, vector, "a list of 0s and 1s");
}

/** The 32 entries of `vector` from `first` on, or as many as there are. */
export function packWord(name: string, vector: ArrayLike<number> | string, first: number): number {
  const end = Math.min(vector.length, first + 32);
  if (typeof vector === "string") return packDigits(name, vector, first, end);
  let word = 0;
  for (let i = first; i < end; i++) {
    const entry = vector[i];
    // Comparing with 0 and then with 1 would branch on every entry, and be mispredicted for half of them.
    if (typeof entry !== "number" || (entry & 1) !== entry) throw badEntry(name, vector, i);
    word |= entry << i;
  }
  return word;
}

function packDigits(name: string, text: string, first: number, end: number): number {
  let word = 0;
  for (let i = first; i < end; i++) {
    const entry = text.charCodeAt(i) ^ 48;
    if (entry > 1) throw badEntry(name, text, i);
    word |= entry << i;
  }
  return word;
}

function badEntry(name: string, vector: ArrayLike<unknown>, index: number): FlipError {
  return badEntries(`${name}[${index}]`, vector[index], "0 or 1");
}

export function packInto(
  words: Uint32Array,
  start: number,
  name: string,
  vector: ArrayLike<number> | string,
): void {
  for (let i = 0, { length } = vector; i < length; i += 32) words[start++] = packWord(name, vector, i);
}

/** Refuses a vector that does not have `length` entries, one for `each` row or column of a matrix. */
export function checkLength(
  name: string,
  vector: ArrayLike<number>,
  length: number,
  each: "row" | "column",
): void {
  if (lengthOf(name, vector) === length) return;
  const expected = `${length}: one entry for each ${each}`;
  throw new FlipError("BAD_OPTION", `${name} has length ${vector.length}, but expected ${expected}`);
}

interface PackedRows {
  rows: number;
  columns: number;
  words: Uint32Array;
}

/** Packs an array of rows, the text of `toString` or of a file, or the object of `toJSON`. */
export function packMatrix(input: unknown): PackedRows {
  if (Array.isArray(input)) return packRows("rows", input);
  if (typeof input === "string") {
    if (isMatrixMarket(input)) return readMatrixMarket(input);
    return isAlist(input) ? readAlist(input) : packRows("rows", linesOf(input));
  }
  const { rows, columns, bits } = Object(input);
  if (!Array.isArray(bits)) {
    const expected = 'an array of rows, such as ["101", "011"], lines of text, or { rows, columns, bits }';
    throw badEntries("the matrix", input, expected);
  }
  checkSize("the matrix", rows, columns);
  const packed = packRows("bits", bits);
  if (packed.rows !== rows || (rows > 0 && packed.columns !== columns)) {
    const found = `bits holds a ${packed.rows}×${packed.columns} matrix`;
    throw new FlipError("BAD_BOARD", `${found}, but expected ${rows}×${columns}, as rows and columns say`);
  }
  return { rows, columns, words: packed.words };
}

/** A file may end its last row with a line break. Line breaks alone are the text of a matrix with no columns. */
function linesOf(text: string): string[] {
  if (text === "") return [];
  // One line past the limit and a final line break are enough to be refused.
  const lines = text.split(text.includes("\r\n") ? "\r\n" : "\n", MAX_MATRIX_SIDE + 2);
  if (lines[0] !== "" && lines.at(-1) === "") lines.pop();
  return lines;
}

function packRows(name: string, rows: readonly (ArrayLike<number> | string)[]): PackedRows {
  const columns = rows.length > 0 ? lengthOf(`${name}[0]`, rows[0]) : 0;
  checkSize("the matrix", rows.length, columns);
  const width = wordsFor(columns);
  const words = new Uint32Array(rows.length * width);
  for (let row = 0; row < rows.length; row++) {
    const rowName = `${name}[${row}]`;
    const length = lengthOf(rowName, rows[row]);
    if (length !== columns) {
      const expected = `${columns}, like ${name}[0]`;
      throw new FlipError("BAD_BOARD", `${rowName} has length ${length}, but expected ${expected}`);
    }
    packInto(words, row * width, rowName, rows[row]);
  }
  return { rows: rows.length, columns, words };
}

/** Refuses anything but `rows` packed rows of `columns` bits. */
export function checkPacked(rows: number, columns: number, words: Uint32Array): void {
  checkSize("the matrix", rows, columns);
  if (!isTyped(words, "Uint32Array")) throw badEntries("words", words, "a Uint32Array");
  const width = wordsFor(columns);
  if (words.length !== rows * width) {
    const expected = `${rows * width}: ${width} for each row of a ${rows}×${columns} matrix`;
    throw new FlipError("BAD_BOARD", `words has length ${words.length}, but expected ${expected}`);
  }
  const stray = ~lastWordMask(columns);
  for (let row = 0; stray !== 0 && row < rows; row++) {
    if ((words[(row + 1) * width - 1] & stray) === 0) continue;
    const column = nextBit(words.subarray(row * width), columns);
    const expected = `only bits 0 to ${columns - 1} in a matrix of ${columns} columns`;
    throw new FlipError("BAD_BOARD", `row ${row} has bit ${column} set, but expected ${expected}`);
  }
}
