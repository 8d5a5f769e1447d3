// The line above a board that gives its size. Bare numbers such as `3 3` may be a row as well.
import { MAX_COLORS } from "../../base/limits.ts";
import { sameShape, shapeName, sizeOf } from "../shape.ts";
import type { Shape } from "../types.ts";
import { rowsIn, widthOf } from "./cells.ts";
import { FILLED, type Input, refusal, takeBlanks, tokensOf } from "./lines.ts";
import { type Reading, sharedShape } from "./reading.ts";

export interface Size {
  readonly shape: Shape;
  /** `4 4`, `4`, or with `on` even `1x1`, of the symbols 1 and x. */
  readonly bare: boolean;
}

const SIZE = /^\s*([1-9]\d*)(?:(\s*cells?)|(\s*[x\xd7*]\s*|[\s,;]+)([1-9]\d*)(?:\3([1-9]\d*))?)?[\s,;]*$/i;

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

/** Whether the lines are just the `0 0` with which a contest ends its input. */
export const isClosing = (lines: string[]): boolean => lines.length === 1 && /^ *0 +0\s*$/.test(lines[0]);

/** Takes the size line, if there is one. Bare numbers are refused if they fit both as a size and as a row. */
export function takeSize(input: Input, reading: Reading): Size | undefined {
  const line = input.here();
  const size = sizeIn(line.text, reading);
  const { shape, staggered, pack } = reading;
  if (!size) return undefined;
  const isBinary = !/[2-9]/.test(line.text);
  const isOther = shape && !sameShape(shape, size.shape);
  if (size.bare && isBinary && isOther) return undefined;
  const taken = input.take() + takeBlanks(input);
  const row = input.lineAt();
  if (!size.bare && !row) throw refusal(line, "found a size line, but no rows under it");
  // A size past the limit is refused before any row is looked at.
  if (!size.bare) return { shape: sharedShape(size.shape), bare: false };

  const [columns, rows, layers = 1] = size.shape.toReversed();
  const isStaggered = staggered && row.search(FILLED) !== line.text.search(FILLED);
  const fits = row && (isStaggered ? widthOf(row, reading) <= columns : mayStart(row, size.shape, reading));
  const isAsWide = isStaggered || !row || mayBeAsWide(line.text, row, reading);
  // `1 1` above `1` may be the lit cells alone of a larger board.
  const areLit = isBinary && /^\s*1[\s,;]*$/.test(row) && !isAsWide && !(pack && line.text === "1 1\n");
  const isRow = areLit || (isAsWide && mayBeCells(line.text, row, reading));
  if (!isRow && (fits || (!isBinary && !isAsWide))) return size;
  if (fits && !areLit && !isOther && (layers === 1 || pack || shape)) {
    const block = input.block(rows + 2);
    const after = block.slice(rows);
    const mayEnd = after.length === 0 || isClosing(after) || (after[0] === line.text && !isBinary);
    if ((block.length >= rows && mayEnd) || (taken !== line.text && !isBinary)) {
      if (shape) return size;
      const ways = `column numbers, a size line (write ${shapeName(size.shape)}) or a row`;
      throw refusal(line, `this may be ${ways} (put a size line above it)`);
    }
  }
  input.unread(taken);
  return undefined;
}

/** With more than ten colours, digits that are run together may be one cell. */
export const mayBeAsWide = (a: string, b: string, reading: Reading): boolean =>
  widthOf(a, reading) === widthOf(b, reading) || ((reading.colors ?? 2) > 10 && !/\d\W+\d/.test(a));

/** Whether numbers may be cells above `row`, or the numbers of its columns. */
function mayBeCells(line: string, row: string, { colors = MAX_COLORS, alphabet, on = "" }: Reading): boolean {
  const most = /^\d$/.test(on) ? 10 : /[\d_]/.test(row) ? colors : 2;
  const isCell = (cell: string): boolean =>
    alphabet?.values.has(cell) ?? (/^[01]+$/.test(cell) || +cell < most);
  return rowsIn(row) === 1 && (tokensOf(line).every(isCell) || /^ *1( *[,;\t] *2|\W+2\W+3)\W*$/.test(line));
}
