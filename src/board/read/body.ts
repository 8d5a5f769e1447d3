// Stage 6: the cells of an extent become a grid, once its shape agrees with all that is said of it.
import { countBits } from "../../bits.ts";
import { type Grid, makeGrid } from "../grid.ts";
import { sameShape, shapeName, sizeOf } from "../shape.ts";
import type { Shape } from "../types.ts";
import { walkBrackets } from "./brackets.ts";
import { namesWord, type Spelling, walkRows } from "./cells.ts";
import { checkApart, type Extent, type Source } from "./extent.ts";
import { Fault } from "./fault.ts";
import { type Line, lineAfter } from "./lines.ts";
import { type Reading, settleShape, sharedShape, wrongShape } from "./reading.ts";
import { type Cells, readCells } from "./symbols.ts";

export interface Body {
  readonly grid: Grid;
  readonly symbols: readonly string[];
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
  const several = "separate boards (read them with `Board.parseAll`)";
  const message =
    shape === undefined
      ? `found a further block; the blocks may be layers (give a size line such as 3x7x7, or \`shape\`) or ${several}`
      : `found a further block, but expected one board of ${shapeName(shape)}, not ${several}`;
  return new Fault(message, line.first);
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
