// The rows or brackets of a board become a grid, once their shape agrees with all that is said of it.
import { flipBit, wordsFor } from "../../algebra/bits.ts";
import { checkLimit } from "../../base/checks.ts";
import { MAX_CELLS } from "../../base/limits.ts";
import { type Grid, makeGrid } from "../grid.ts";
import { sameShape, shapeName, sizeOf } from "../shape.ts";
import type { Shape } from "../types.ts";
import { readBrackets } from "./brackets.ts";
import { Cells, hasBars, isInWords, mayBeRows, namesWord, ragged } from "./cells.ts";
import { FILLED, refusal, type Span, tokensOf } from "./lines.ts";
import { type Reading, settleShape, sharedShape, wrongShape } from "./reading.ts";
import { padded, rangesOf } from "./staggered.ts";
import { HOLE, isBlank, isKnown, meaningOf } from "./symbols.ts";
import { IF_TITLE } from "./titles.ts";

const EMPTY_ROW = /(?<=[^\s,;|/][ \t,;]*[|/])[ \t,;]*[|/][ \t,;|/]*[^\s,;|/]/;
const MIXED = 'with two kinds of separator this may be one row or several (part rows with "/")';
const DIGITS = "this may be rows of single digits or a column of numbers; give a size line or `shape`";

/** A board that has been read. An array may hold several. */
export interface Body {
  readonly grids: Grid[];
  readonly symbols: readonly string[];
}

/** Reads plain rows, whose blocks make `axes`. `size` is what their size line says. */
export function readRows(span: Span, axes: number[], size: Shape | undefined, reading: Reading): Body {
  const { text } = span;
  const { on, staggered, colors = 2, shape = size } = reading;
  const ranges =
    axes.length === 1 && text.includes(" ") && (staggered ?? /\S +\S/.test(text))
      ? rangesOf(span)
      : undefined;
  if (staggered && ranges instanceof Error) throw ranges;
  if (!staggered && Array.isArray(ranges))
    throw refusal(span, "these rows may be hexagons or squares; say which with `staggered`");
  const isHex = Array.isArray(ranges);
  const wide = size !== undefined || colors > 10;
  const isColumn =
    wide && !reading.alphabet && (shape ? sizeOf(axes) === sizeOf(size ?? shape) : areNumbers(span, colors));
  const whole = isHex || isColumn || isInWords(reading);
  const cells = new Cells(span, reading);
  let width = 0;
  const gap = hasBars(text) ? text.search(EMPTY_ROW) : -1;
  if (gap >= 0) throw refusal(span, "found an empty row, but expected cells between the bars", gap);
  for (const { 0: row, index } of text.matchAll(/[^\n|/]+/g)) {
    const before = cells.count;
    const separators = cells.addRow(index, index + row.length, wide, whole);
    const count = cells.count - before;
    if (count === 0) continue;
    if (width > 0 && count !== width && !isHex) {
      // Above digits, other marks may be a title that is too short to be known for one.
      const hint =
        /[^\s\d,;_]/.test(text.slice(0, index)) && !hasBars(text) && /\d/.test(row) ? IF_TITLE : "";
      throw refusal(span, ragged(count, width) + hint, index);
    }
    if (mayBeRows(separators, shape !== undefined, axes.length === 0)) throw refusal(span, MIXED, index);
    width = count;
  }
  const { values, symbols } = valuesOf(cells, reading);
  // In a column of the user's words, an unknown one at the top may be a title, or cells that are run together.
  const isOdd =
    width === 1 && !shape && namesWord(on) && ![on, "no"].includes(symbols[0]) && !isKnown(symbols[0]);
  if (isOdd && new Set(values.slice(1)).size < 2)
    throw refusal(span, "this may be a title, a row or one cell (put a size line above it)");
  const [all, columns] = isHex ? padded(values, ranges) : [values, width];
  return { grids: [gridOf(all, shapeOf([...axes, columns], size, reading, span))], symbols };
}

/** Whether rows of digits that are run together are a column of numbers. They are refused if they may be either. */
function areNumbers(span: Span, colors: number): boolean {
  if (/\d{4}|(?<!\d)0\d|[^\s\d,;|/_]|[\d_][ \t,;]+[\d_]|_[\d_]|\d_/.test(span.text)) return false;
  const rows = tokensOf(span.text);
  if (rows.some((row) => +row >= colors)) return false;
  if (rows[0].length === 1 || rows.some((row) => row.length !== rows[0].length)) return true;
  throw refusal(span, DIGITS);
}

/** Reads brackets. In a pack with a `shape`, they may hold an array of boards. */
export function readArrays(span: Span, size: Shape | undefined, reading: Reading): Body {
  const cells = new Cells(span, reading);
  const found = readBrackets(cells);
  const { values, symbols } = valuesOf(cells, reading);
  const [[count, ...inner], cellsEach] = [found, sizeOf(reading.shape ?? [0])];
  const isList = reading.pack && !size && count > 1 && found.length > 1 && sizeOf(inner) === cellsEach;
  const shape = shapeOf(isList ? inner : found, size, reading, span);
  const length = sizeOf(shape);
  const gridAt = (_: unknown, i: number): Grid => gridOf(values.slice(i * length, (i + 1) * length), shape);
  return { grids: Array.from({ length: isList ? count : 1 }, gridAt), symbols };
}

function valuesOf(cells: Cells, reading: Reading): { values: Uint8Array; symbols: string[] } {
  checkLimit(cells.count, MAX_CELLS, (count) => `the text has ${count} cells`);
  const { values: table, symbols } = meaningOf(cells, reading);
  const values = cells.codes.slice(0, cells.count);
  for (let i = 0; i < values.length; i++) values[i] = table[values[i]];
  return { values, symbols };
}

export function gridOf(values: Uint8Array, shape: Shape): Grid {
  let holes: Uint32Array | null = null;
  for (let i = values.indexOf(HOLE); i >= 0; i = values.indexOf(HOLE, i)) {
    holes ??= new Uint32Array(wordsFor(values.length));
    flipBit(holes, i);
    values[i] = 0;
  }
  return makeGrid(shape, values, holes);
}

/** The shape of cells that were laid out as `found`, if that agrees with the size line and the options. */
function shapeOf(found: number[], size: Shape | undefined, reading: Reading, span: Span): Shape {
  const { shape, anyShape } = reading;
  if (found.length > 3) throw refusal(span, `found ${found.length} axes, but expected at most 3`);
  if (!size) return settleShape(found, reading, (reason) => refusal(span, reason));
  if (found.length === 1 ? found[0] !== sizeOf(size) : !sameShape(found, size))
    throw refusal(span, `found a board of ${shapeName(found)}, but its size line says ${shapeName(size)}`);
  if (shape && !anyShape && !sameShape(size, shape)) throw refusal(span, wrongShape(size, shape));
  return sharedShape(size);
}

/**
 * Whether the gaps in rows of no known size may be cells that are off. They may if tabs part the cells and indent the
 * rows unevenly, or if only lit cells are written and they do not fill a rectangle. `around` has the blank lines too.
 */
export function hasGaps(rows: string, around: string, { on, alphabet, staggered }: Reading): boolean {
  const isTabbed = rows.includes("\t") && /\S *\t/.test(rows);
  const isUneven = (): boolean => new Set(rows.match(/^[ \t|]*(?=[^\s|])/gm)).size > 1;
  if (isTabbed && isUneven()) return true;
  const mark = /true|on|[^\s,;|/]/iu.exec(rows)?.[0] ?? "";
  const isLit = on ? on === mark.toLowerCase() : !isBlank(mark.toLowerCase()) && !/[2-9_]/.test(mark);
  if (!isLit || alphabet || rows.includes("0") || FILLED.test(rows.replaceAll(mark, ""))) return false;
  const [first] = rows.split("\n", 1);
  const width = first.split(mark).length - 1;
  const emptyCell = isTabbed || width === 1 ? /^ *[,;\t]|[,;\t] *[,;\t]|\t *$/m : /^ *[,;]|[,;] *[,;]/m;
  // Padding at the sides could make a narrow board square.
  const isNarrow = width < rows.trim().split(/\n+/).length || (width === 1 && first.length > 2);
  if (emptyCell.test(around) || (isNarrow && /[,;] *$/m.test(rows))) return true;
  // Whoever writes 1 or b mostly writes 0 or w too, but beside a mark such as # a space is as good as a blank.
  if (staggered || (/[1b]/i.test(mark) && width > 1)) return false;
  const hasSpaceRow = around.split("\n").includes(" ".repeat(first.length));
  return hasSpaceRow || isUneven() || (isNarrow && /^ | $/m.test(rows));
}
