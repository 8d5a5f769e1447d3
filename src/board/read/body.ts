// The rows or brackets of a board become a grid, once their shape agrees with all that is said of it.
import { flipBit, wordsFor } from "../../algebra/bits.ts";
import type { ShapeClash } from "../../base/errors.ts";
import { type Grid, makeGrid } from "../grid.ts";
import { sameShape, shapeName, sizeOf } from "../shape.ts";
import type { Shape } from "../types.ts";
import { readBrackets } from "./brackets.ts";
import { Cells, mayBeRows, namesWord, ragged } from "./cells.ts";
import type { Context, Extent } from "./extent.ts";
import { type Line, linesOf } from "./lines.ts";
import { Ambiguity, Misfit, misfitAt } from "./misfit.ts";
import { settleShape, sharedShape, wrongShape } from "./reading.ts";
import { mayBeStaggered, padded, spansOf } from "./staggered.ts";
import { HOLE, isKnown, meaningOf } from "./symbols.ts";

/** A board that has been read. An array may hold several. */
export interface Body {
  readonly grids: Grid[];
  readonly symbols: readonly string[];
  readonly last: Line;
}

/** Reads plain rows. With `numbers`, a row of digits that are run together is one cell. */
export function readRows(
  first: Line,
  { last, axes }: Extent,
  size: Shape | undefined,
  context: Context,
  numbers: boolean,
): Body {
  const { on, alphabet, staggered, colors = 2 } = context;
  const isSized = (size ?? context.shape) !== undefined;
  if (staggered === undefined && axes.length === 1 && mayBeStaggered(first, last))
    throw new Ambiguity("these rows may be hexagons or squares; say which with `staggered`", first);
  const spans = staggered && axes.length === 1 ? spansOf(first, last) : undefined;
  const wide = size !== undefined || colors > 10;
  const whole = spans !== undefined || (alphabet ? alphabet.inWords : namesWord(on) || (numbers && wide));
  const cells = new Cells(context);
  let width = 0;
  for (const line of linesOf(first, last)) {
    const { text } = line;
    const gap = line.rows > 1 ? line.content.search(/[|/][\s,;]*[|/][\s,;]*[^\s,;|/]/) : -1;
    if (gap >= 0)
      throw misfitAt(line, line.indent + gap + 1, "found an empty row, but expected cells between the bars");
    for (let from = 0, to = 0; from < text.length; from = to + 1) {
      const bar = text.slice(from).search(/[|/]/);
      to = bar < 0 ? text.length : from + bar;
      const before = cells.count;
      const separators = cells.addRow(line, from, to, wide, whole);
      const count = cells.count - before;
      if (count === 0) continue;
      if (width > 0 && count !== width && !spans) throw misfitAt(line, from, ragged(count, width));
      if (mayBeRows(separators, isSized, axes.length === 0))
        throw misfitAt(
          line,
          from,
          'with two kinds of separator this may be one row or several (part rows with "/")',
        );
      width = count;
    }
  }
  const { values, symbols } = valuesOf(cells, context);
  if (!isSized) checkGaps(first, last, width, values, symbols, context);
  const [all, columns] = spans ? padded(values, spans) : [values, width];
  return { grids: [gridOf(all, shapeOf([...axes, columns], size, context, first))], symbols, last };
}

/** Reads the `text` of some brackets. In a pack, it may be an array of boards. */
export function readArrays(
  first: Line,
  last: Line,
  text: string,
  size: Shape | undefined,
  context: Context,
): Body {
  const cells = new Cells(context);
  const found = readBrackets(first, text, cells);
  const { values, symbols } = valuesOf(cells, context);
  const { shape, pack } = context;
  const [count, ...inner] = found;
  if (pack && !size && !shape && inner.length === 2 && count > 1) {
    const ways = `${count} boards of ${shapeName(inner)} or one with layers; say which with \`shape\``;
    throw Object.assign(new Ambiguity(`this may be ${ways}`, first), {
      clash: { kind: "boards", shape: found },
    });
  }
  const isList = pack && !size && shape && inner.length > 0 && count > 1 && sizeOf(inner) === sizeOf(shape);
  const each = shapeOf(isList ? inner : found, size, context, first);
  const length = sizeOf(each);
  const grids = Array.from({ length: isList ? count : 1 }, (_, i) =>
    gridOf(isList ? values.slice(i * length, (i + 1) * length) : values, each),
  );
  return { grids, symbols, last };
}

function valuesOf(cells: Cells, context: Context): { values: Uint8Array; symbols: string[] } {
  const { values: table, symbols } = meaningOf(cells, context);
  const values = cells.codes;
  for (let i = 0; i < values.length; i++) values[i] = table[values[i]];
  return { values, symbols };
}

function gridOf(values: Uint8Array, shape: Shape): Grid {
  let holes: Uint32Array | null = null;
  for (let i = values.indexOf(HOLE); i >= 0; i = values.indexOf(HOLE, i)) {
    holes ??= new Uint32Array(wordsFor(values.length));
    flipBit(holes, i);
    values[i] = 0;
  }
  return makeGrid(shape, values, holes);
}

/** The shape of cells that were laid out as `found`, if that agrees with the size line and the options. */
function shapeOf(found: number[], size: Shape | undefined, context: Context, line: Line): Shape {
  const refuse = (message: string, clash?: ShapeClash): Misfit =>
    Object.assign(new Misfit(message, line), { clash });
  const { shape, anyShape } = context;
  if (found.length > 3) throw refuse(`found ${found.length} axes, but expected at most 3`);
  if (!size) return settleShape(found, context, refuse);
  if (found.length === 1 ? found[0] !== sizeOf(size) : !sameShape(found, size))
    throw refuse(`found a board of ${shapeName(found)}, but its size line says ${shapeName(size)}`);
  if (shape && !anyShape && !sameShape(size, shape))
    throw refuse(wrongShape(size, shape), { kind: "other shape", shape });
  return sharedShape(size);
}

/** Refuses rows of no known size whose gaps may stand for cells, as in a spreadsheet or a drawing of lit cells alone. */
function checkGaps(
  first: Line,
  last: Line,
  width: number,
  values: Uint8Array,
  [symbol = "1"]: readonly string[],
  context: Context,
): void {
  const { on, pack, alphabet, staggered } = context;
  // In a column of the user's words, an unknown one at the top may be a title, or cells that are run together.
  if (
    width === 1 &&
    namesWord(on) &&
    symbol !== on &&
    symbol !== "no" &&
    !isKnown(symbol) &&
    new Set(values.slice(1)).size < 2
  )
    throw new Ambiguity("this may be a title, a row or one cell (put a size line above it)", first);
  const allLit = values.every((value) => value === 1);
  if (!allLit && !first.text.includes("\t")) return;
  const height = values.length / width;
  let rows = "";
  for (const line of linesOf(first, last))
    if (rows.length < 1e6) rows += `${rows && line.above}${line.text}\n`;
  const isTabbed = /\S\t/.test(rows);
  // In a pack, an empty row above or below may just part the boards.
  const all = pack && !isTabbed && width > 1 && height > 1 ? rows : first.above + rows + last.blanks;
  // Whoever writes 1 or b mostly writes 0 or w too, but beside a mark such as # a gap is as good as a blank.
  const isDrawn = allLit && !alphabet && /^[^1b]$/u.test(symbol);
  // A paste often loses the indentation of its first line alone.
  const indents = rows.match(/^[ \t|]*(?=[^\s|])/gm)?.slice(+(!isTabbed && width === height && width > 2));
  const isUneven = new Set(indents).size > 1 && (isTabbed || !staggered);
  const hasEmptyCells =
    /^ *[,;]|[,;] *[,;]/m.test(all) ||
    ((isTabbed || width === 1) && /^\t|\t\t|\t *$/m.test(all)) ||
    (width !== height && height > 1 && /[,;].*[,;] *$|^[^,;]+[,;] *$/m.test(rows));
  const { length } = first.text;
  const isPadded =
    `\n${first.above}${rows}${last.blanks}\n`.includes(`\n${" ".repeat(length)}\n`) ||
    (width < height && length === height && /^ | $/m.test(rows)) ||
    (width === 1 && length > 2);
  const isRagged = isUneven && (isTabbed || isDrawn || (allLit && (width === 1 || / $/m.test(rows))));
  if (isRagged || (allLit && hasEmptyCells) || (isDrawn && isPadded)) {
    const ways =
      'indentation or padding, or empty cells that are off; write "0", or give a size line or `shape`';
    throw new Ambiguity(`the gaps may be ${ways}`, first, undefined, 0);
  }
}
