// Stage 5: how far a board reaches below its heading, and its shape.
import { countBits } from "../../bits.ts";
import { type Grid, makeGrid } from "../grid.ts";
import { sameShape, shapeName, sizeOf } from "../shape.ts";
import type { Shape } from "../types.ts";
import { bracketEnd, opensBracket, walkBrackets } from "./brackets.ts";
import { isWord, namesWord, type Spelling, walkRows } from "./cells.ts";
import { BREAK, kindAt, plain } from "./characters.ts";
import { Doubt, Fault } from "./fault.ts";
import { isTitle, sizeIn } from "./heading.ts";
import { blockFrom, type Line, lineAfter, lineFrom } from "./lines.ts";
import { type Reading, settleShape, sharedShape, wrongShape } from "./reading.ts";
import { type Cells, readCells } from "./symbols.ts";

export interface Source {
  readonly text: string;
  /** Its `on` is in plain spelling. */
  readonly reading: Reading;
  /** Other boards may follow. */
  readonly pack: boolean;
}

/** The part of the text that one board takes. */
export interface Extent {
  readonly first: Line;
  readonly end: number;
  readonly next: Line | undefined;
  /** The axes that the blocks and rows make, which is all but the last. Absent in brackets. */
  readonly axes?: number[];
  /** What is wrong with the blocks. */
  readonly fault?: Fault;
}

export interface Body {
  readonly grid: Grid;
  readonly symbols: readonly string[];
}

/** Finds the blocks of the board that starts at `first`, under a size line that gives `size`, if any. */
export function extentOf({ text, reading, pack }: Source, first: Line, size: Shape | undefined): Extent {
  if (opensBracket(text, first.first)) {
    const end = bracketEnd(text, first.first);
    return { first, end, next: lineFrom(text, end) };
  }
  const shape = size ?? reading.shape;
  const continues = (line: Line | undefined): line is Line =>
    line !== undefined && !isTitle(text, line, reading.on) && sizeIn(text, line)?.bare !== false;
  let { end, rows, next } = blockFrom(text, first);
  let fault: Fault | undefined;
  let wanted = shape?.length === 3 ? shape[0] : 1;

  // Blocks of one row each are the rows of a board with blank lines between them, unless one is a whole board.
  if (rows === 1 && shape !== undefined) {
    const columns = shape[shape.length - 1];
    const flat = first.width === sizeOf(shape) && !(columns === 1 && size !== undefined && continues(next));
    wanted = flat ? 1 : sizeOf(shape) / columns;
  } else if (
    rows === 1 &&
    next?.rows === 1 &&
    (!pack || mayBeAsWide(text, first, next, reading)) &&
    continues(next)
  ) {
    wanted = Number.POSITIVE_INFINITY;
    if (pack && blockFrom(text, next).rows > 1) wanted = 1;
    else if (pack)
      fault = new Doubt(
        `these lines may be the rows of one board or separate boards; give a size line or \`shape\``,
        first.first,
      );
  }

  let blocks = 1;
  for (const gap = next?.gap; blocks < wanted && continues(next); blocks++) {
    const block = blockFrom(text, next);
    if (shape === undefined && (block.rows > 1 || next.gap !== gap)) break;
    if (block.rows !== rows) {
      fault ??= new Fault(`found a block of ${block.rows} rows, but the one above has ${rows}`, next.first);
    }
    ({ end, next } = block);
  }
  const layered = shape?.length === 3 && (rows > 1 || blocks === shape[0] * shape[1]);
  const axes = !layered ? [blocks * rows] : rows > 1 ? [blocks, rows] : shape.slice(0, 2);
  return { first, end, next, axes: !layered && axes[0] === 1 ? [] : axes, fault };
}

/** Whether two rows may have as many cells as each other. A word, or a number of several digits, may be one. */
function mayBeAsWide(text: string, a: Line, b: Line, { on, colors = 2 }: Reading): boolean {
  const mayBeOneCell = ({ first, end, width }: Line): boolean =>
    width <= (colors > 10 ? 3 : 1) ||
    namesWord(on) ||
    isWord(plain(text.slice(first, end)).split(/[\s,;|/]/, 1)[0]);
  return a.width === b.width || (mayBeOneCell(a) && mayBeOneCell(b));
}

/** Reads the cells of an extent. With `whole`, a row of digits run together is one number. */
export function readBody(source: Source, extent: Extent, size: Shape | undefined, whole: boolean): Body {
  const { text, reading } = source;
  const { first, end, axes } = extent;
  const { on, colors = 2 } = reading;
  if (extent.fault !== undefined) throw extent.fault;
  if (!source.pack && extent.next !== undefined) throw leftOver(extent.next, size ?? reading.shape);

  const unsized = size === undefined && reading.shape === undefined;
  const words = namesWord(on);
  const wide = axes === undefined || size !== undefined || colors > 10;
  const spelling: Spelling = {
    whole: words || (whole && wide),
    wide,
    words,
    lone: unsized && axes?.length === 0,
  };
  let found: number[] = [];
  const cells = readCells(
    (visit) => {
      found =
        axes === undefined
          ? walkBrackets(text, first.first, spelling, visit)
          : [...axes, walkRows(text, first.start, end, spelling, visit)];
    },
    end - first.first,
    reading,
  );
  const grid = shapedGrid(cells, found, size, reading, first.first);
  if (source.pack) checkApart(text, extent, found);
  if (unsized && axes !== undefined) checkSpacing(text, extent, grid);
  return { grid, symbols: cells.symbols };
}

/** The grid of cells that were laid out as `found`, once that agrees with the size line and the options. */
function shapedGrid(
  cells: Cells,
  found: number[],
  size: Shape | undefined,
  reading: Reading,
  at: number,
): Grid {
  const refuse = (message: string): Fault => new Fault(message, at);
  if (found.length > 3) throw refuse(`found ${found.length} axes, but expected at most 3`);
  if (size === undefined) return makeGrid(settleShape(found, reading, refuse), cells.values, cells.holes);
  if (found.length === 1 ? found[0] !== sizeOf(size) : !sameShape(found, size)) {
    throw refuse(`found a board of ${shapeName(found)}, but its size line says ${shapeName(size)}`);
  }
  if (reading.shape !== undefined && !reading.anyShape && !sameShape(size, reading.shape)) {
    throw refuse(wrongShape(size, reading.shape));
  }
  return makeGrid(sharedShape(size), cells.values, cells.holes);
}

function leftOver(line: Line, shape: Shape | undefined): Fault {
  const several = `separate boards (read them with \`Board.parseAll\`)`;
  const message =
    shape === undefined
      ? `found a further block; the blocks may be layers (give a size line such as 3x7x7, or \`shape\`) or ${several}`
      : `found a further block, but expected one board of ${shapeName(shape)}, not ${several}`;
  return new Fault(message, line.first);
}

/** In a pack, only boards that show their rows within one line or in brackets need no blank line between. */
function checkApart(text: string, { first, end, next, axes }: Extent, found: number[]): void {
  if (next === undefined) return;
  if (axes === undefined) {
    if (found.length > 1 || next.gap > 1) return;
  } else if (next.gap > 0 || (first.rows > 1 && next.rows > 1 && found[found.length - 1] > 1)) return;
  const fault = new Fault(
    `these lines may be one board (write a row a line) or separate boards (put blank lines between)`,
    next.first,
  );
  while (kindAt(text, end) !== BREAK) end++;
  for (let line = lineAfter(text, end); line?.gap === 0; line = lineAfter(text, end)) end = line.end;
  fault.end = end;
  throw fault;
}

/** Refuses a drawing of lit cells alone, in which the spaces or tabs around them stand for cells. */
function checkSpacing(text: string, { first, end }: Extent, { shape, values }: Grid): void {
  if (!(values instanceof Uint32Array) || countBits(values) < sizeOf(shape)) return;
  let staggered = false;
  for (
    let line: Line | undefined = first;
    line !== undefined && line.start < end;
    line = lineAfter(text, line.end)
  ) {
    if (line.end - line.start !== first.end - first.start) return;
    staggered ||= line.first - line.start !== first.first - first.start;
  }
  if (staggered) {
    throw new Fault(
      'the gaps may be indentation (line the rows up) or cells that are off (write "0")',
      first.start,
    );
  }
}
