// The line above a board that gives its size. Bare numbers such as `3 3` may be a row as well.
import { MAX_COLORS } from "../../base/limits.ts";
import { sameShape, shapeName, sizeOf } from "../shape.ts";
import type { Shape } from "../types.ts";
import { rowsIn, widthOf } from "./cells.ts";
import { FILLED, type Input, refusal, takeBlanks, tokensOf } from "./lines.ts";
import type { Reading } from "./reading.ts";

export interface Size {
  readonly shape: Shape;
  /** `4 4`, `4`, or with `on` even `1x1`, of the symbols 1 and x. */
  readonly bare: boolean;
}

const SIZE =
  /^[\s,;|/]*([1-9]\d*)(?:(\s*cells?)|(\s*[x\xd7*]\s*|[\s,;]+)([1-9]\d*)(?:\3([1-9]\d*))?)?[\s,;]*$/i;

/** The size that a line would give. */
export function sizeIn(line: string, { on }: Reading): Size | undefined {
  const match = line.length <= 80 && SIZE.exec(line);
  if (!match) return undefined;
  const [, first, cells, mark = "", second = first, third] = match;
  const shape = cells ? [+first] : third ? [+first, +second, +third] : [+first, +second];
  return { shape, bare: !cells && (!/[x\xd7*]/i.test(mark) || (on?.length === 1 && sizeOf(shape) === 1)) };
}

/** Whether a line gives a size, and could not be a row. */
export const isSizeLine = (line: string, reading: Reading): boolean =>
  /[x\xd7*c]/i.test(line) && sizeIn(line, reading)?.bare === false;

/** Whether a board of this shape could start with `row`. */
export function mayStart(row: string, shape: Shape, reading: Reading): boolean {
  const [width, columns] = [widthOf(row, reading), shape[shape.length - 1]];
  const isNumber = columns === 1 && /^\s*\d+[\s,;]*$/.test(row);
  return width === columns || width === sizeOf(shape) || isNumber || rowsIn(row) > 1 || row.includes("[");
}

/** Takes the size line, if there is one. Bare numbers are one if the rows fit them, and refused if they fit as a row too. */
export function takeSize(input: Input, reading: Reading, pack: boolean): Size | undefined {
  const span = { text: input.lineAt(), line: input.line };
  const { text } = span;
  const size = sizeIn(text, reading);
  if (!size) return undefined;
  const { shape, colors = MAX_COLORS, alphabet, on = "" } = reading;
  const isBinary = !/[2-9]/.test(text);
  if (size.bare && isBinary && shape && !sameShape(shape, size.shape)) return undefined;
  const taken = input.take() + takeBlanks(input);
  const row = input.lineAt();
  if (!size.bare && !row) throw refusal(span, "found a size line, but no rows under it");
  if (!size.bare) return size;

  const [width, columns] = [widthOf(row, reading), size.shape[size.shape.length - 1]];
  const isStaggered = reading.staggered && row.search(FILLED) !== text.search(FILLED);
  const fits = row && (isStaggered ? width <= columns : mayStart(row, size.shape, reading));
  const isColumn = (reading.colors ?? 2) > 10 && tokensOf(`${text} ${row}`).length === 2;
  const isAsWide = isStaggered || isColumn || widthOf(text, reading) === width;
  const isCell = (cell: string): boolean =>
    alphabet?.values.has(cell) ?? (isBinary || /^\d$/.test(on) || (+cell < colors && /[\d_]/.test(row)));
  // `1 1` above `1` may be the lit cells alone of a larger board.
  const areLit = isBinary && /^[\s,;]*1[\s,;]*$/.test(row) && !(pack && text === "1 1\n") && !isAsWide;
  const mayBeRow = areLit || (isAsWide && rowsIn(row) === 1 && tokensOf(text).every(isCell));
  // `1,2,3` may number the columns.
  const mayBeHeading = !shape && isAsWide && /^\W*1( *[,;\t] *2|\W+2\W+3)\W*$/.test(text);
  if (!mayBeRow && !mayBeHeading && (fits || (row && !isBinary && !isAsWide))) return size;
  // Outside a pack, the further blocks of a board with layers would show that it had a size line.
  const hasBlocks = pack || shape || size.shape.length < 3 || size.shape[0] === 1;
  const isBoth =
    fits && !areLit && hasBlocks && ((taken !== text && !isBinary) || hasRows(input, size.shape, text));
  if (isBoth && (!shape || sameShape(shape, size.shape))) {
    if (shape) return size;
    const ways = `a size line (write ${shapeName(size.shape)}) or a row (put a size line above it)`;
    throw refusal(span, `this may be ${mayBeHeading ? "column numbers, " : ""}${ways}`);
  }
  input.unread(taken);
  return undefined;
}

/** Whether the lines ahead could be the rows of `shape`: as many, and then nothing, `0 0` or the same size line again. */
function hasRows(input: Input, shape: Shape, sizeLine: string): boolean {
  let at = input.at;
  for (let rows = shape[shape.length - 2]; rows > 0; rows--) {
    if (!FILLED.test(input.lineAt(at))) return false;
    at += input.lineAt(at).length;
  }
  const next = input.lineAt(at);
  return !FILLED.test(next) || isClosing(input, at) || (next === sizeLine && /[2-9]/.test(next));
}

/** Whether the line at an offset is the `0 0` with which a contest ends its input. */
export function isClosing(input: Input, at = input.at): boolean {
  const line = input.lineAt(at);
  return /^ *0 +0\s*$/.test(line) && !FILLED.test(input.lineAt(at + line.length));
}
