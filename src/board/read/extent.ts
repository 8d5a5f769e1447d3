// How far the rows of a board reach. A *block* is rows that follow one another, or one line that holds several.
import { sizeOf } from "../shape.ts";
import type { Shape } from "../types.ts";
import { isWord, namesWord } from "./cells.ts";
import { type Line, tokensOf } from "./lines.ts";
import { Ambiguity, Misfit } from "./misfit.ts";
import type { Reading } from "./reading.ts";
import { isHeading, sizeIn } from "./titles.ts";

export interface Context extends Reading {
  /** Other boards may follow. */
  readonly pack: boolean;
}

export interface Extent {
  readonly last: Line;
  /** The axes that the blocks and rows make, which is all but the last. */
  readonly axes: number[];
}

/** The line with which a contest ends its input. */
export const isClosing = (line: Line): boolean => /^0 +0 *$/.test(line.content) && !line.below;

/** Whether `line` is where rows of this shape could start. */
export function mayStart(line: Line | undefined, shape: Shape): boolean {
  if (!line || line.rows > 1 || line.content[0] === "[") return line !== undefined;
  return [1, line.width].includes(shape[shape.length - 1]) || line.width === sizeOf(shape);
}

/** The extent of the board that starts at `first`, under a size line that gives `size`, if any. */
export function extentOf(first: Line, size: Shape | undefined, context: Context): Extent {
  const shape = size ?? context.shape;
  const top = blockAt(first, size, context);
  const wanted = blocksWanted(first, top.rows, size, context);
  let { last } = top;
  let blocks = 1;
  let fault: Misfit | undefined;
  for (let gap: number | undefined; blocks < wanted; blocks++) {
    const next = last.next();
    if (!next || isHeading(next, context)) break;
    const block = blockAt(next, size, context);
    gap ??= gapAbove(next);
    if (!shape && (block.rows > 1 || gapAbove(next) !== gap)) break;
    if (block.rows !== top.rows)
      fault ??= new Misfit(`found a block of ${block.rows} rows, but the one above has ${top.rows}`, next);
    last = block.last;
  }
  if (context.pack && !shape && blocks > 1)
    fault = new Ambiguity(
      "this may be the rows of one board or separate boards; give a size line or `shape`",
      first,
    );
  if (fault) throw Object.assign(fault, { last });
  const { rows } = top;
  if (shape?.length === 3 && rows > 1 && (blocks > 1 || shape[0] === 1))
    return { last, axes: [blocks, rows] };
  if (shape?.length === 3 && blocks === shape[0] * shape[1]) return { last, axes: shape.slice(0, 2) };
  return { last, axes: blocks * rows === 1 ? [] : [blocks * rows] };
}

const gapAbove = (line: Line): number => line.above.split("\n").length;

function blockAt(first: Line, size: Shape | undefined, context: Context): { last: Line; rows: number } {
  let [last, rows] = [first, first.rows];
  for (let line = first.below; first.rows === 1 && line?.rows === 1; line = line.below) {
    if (size && endsSized(line, rows >= (size.at(-2) ?? 1), context)) break;
    last = line;
    rows++;
  }
  return { last, rows };
}

/** Under a size line, the next board's heading may follow at once. `isDue` once all the rows have come. */
function endsSized(line: Line, isDue: boolean, context: Context): boolean {
  if (isDue && (isClosing(line) || (context.pack && isHeading(line, context)))) return true;
  // Before its time, only a line with a high digit and another width than the next is taken for a size.
  const isOdd = (): boolean => /[2-9] +\d|\d +[2-9]/.test(line.text) && line.width !== line.below?.width;
  const size = context.pack && (isDue ? line.content.trim() !== "1" : isOdd()) && sizeIn(line, context);
  return !!size && mayStart(line.below, size.shape);
}

/** Blocks are layers, but blocks of one row each are the rows of a board with blank lines between them. */
function blocksWanted(first: Line, rows: number, size: Shape | undefined, context: Context): number {
  const shape = size ?? context.shape;
  if (rows > 1) return shape?.length === 3 ? shape[0] : 1;
  if (shape) {
    // A line with every cell is the whole board, unless it is the first number of a column.
    const columns = shape[shape.length - 1];
    return first.width === sizeOf(shape) && !(columns === 1 && size && first.next())
      ? 1
      : sizeOf(shape) / columns;
  }
  const next = first.next();
  if (next?.rows !== 1) return 1;
  // A word, or a number of several digits, may be one cell.
  const { on, alphabet, colors = 2 } = context;
  const mayBeOneCell = (line: Line): boolean =>
    line.width <= (colors > 10 ? 3 : 1) ||
    namesWord(on) ||
    !!alphabet?.inWords ||
    isWord(tokensOf(line.text)[0]);
  const mayBeAsWide = first.width === next.width || (mayBeOneCell(first) && mayBeOneCell(next));
  return context.pack && !mayBeAsWide ? 1 : Number.POSITIVE_INFINITY;
}
