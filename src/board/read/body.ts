// Stage 6: the cells of an extent become a grid, once its shape agrees with all that is said of it.
import type { ShapeClash } from "../../base/errors.ts";
import { type Grid, makeGrid } from "../grid.ts";
import { sameShape, shapeName, sizeOf } from "../shape.ts";
import type { Shape } from "../types.ts";
import { inValues } from "./alphabet.ts";
import { walkBrackets } from "./brackets.ts";
import { COMMA_AND_SEMICOLON, namesWord, type Spelling, walkRows } from "./cells.ts";
import { COMMA } from "./characters.ts";
import { checkApart, type Entry, type Extent, type Source } from "./extent.ts";
import type { CellWalk } from "./gather.ts";
import type { Line } from "./lines.ts";
import { Ambiguity, ParseError } from "./parse-error.ts";
import { type Reading, settleShape, sharedShape, wrongShape } from "./reading.ts";
import { checkSpacing } from "./spacing.ts";
import { type Cells, isKnown, readCells } from "./symbols.ts";

/** Reads the cells of an extent. With `whole`, a row of digits run together is one number. */
export function readBody(source: Source, extent: Extent, size: Shape | undefined, whole: boolean): Entry {
  const { text, reading } = source;
  const { first, end, axes } = extent;
  const { on, alphabet, colors = 2 } = reading;
  if (extent.error) throw extent.error;
  if (!source.pack && extent.next) throw leftOver(extent, extent.next, size ?? reading.shape);

  const unsized = !size && !reading.shape;
  const words = namesWord(on);
  const wide = !axes || size !== undefined || colors > 10;
  const spelling: Spelling = {
    whole: alphabet ? alphabet.inWords : words || (whole && wide),
    listed: alphabet !== undefined,
    wide,
    words,
    mixed: unsized ? (axes?.length ? 1 << COMMA : 0) : COMMA_AND_SEMICOLON,
  };
  let found: number[] = [];
  const walk: CellWalk = (visit) => {
    found =
      axes === undefined
        ? walkBrackets(text, first.first, spelling, visit)
        : [...axes, walkRows(text, first.start, end, spelling, visit)];
  };
  const cells = readCells(alphabet ? inValues(walk, alphabet) : walk, end - first.first, reading);
  const grid = shapedGrid(cells, found, size, reading, first.first);
  const entry = { grid, symbols: alphabet ? [...alphabet.values.keys()] : cells.symbols, next: extent.next };
  if (source.pack) checkApart(text, extent, found);
  if (unsized && axes) {
    const word = cells.symbols[0];
    // In a column of words, one for off that is all there is, or stands only at the top, is ambiguous.
    if (
      words &&
      found[found.length - 1] === 1 &&
      word &&
      word !== on &&
      word !== "no" &&
      !isKnown(word) &&
      new Set(cells.values.slice(1)).size < 2
    ) {
      throw new Ambiguity("this may be a title, a row or one cell (put a size line above it)", first.first);
    }
    checkSpacing(source, extent, entry);
  }
  return entry;
}

/** The grid of cells that were laid out as `found`, once that agrees with the size line and the options. */
function shapedGrid(
  cells: Cells,
  found: number[],
  size: Shape | undefined,
  reading: Reading,
  at: number,
): Grid {
  const refuse = (message: string, clash?: ShapeClash): ParseError =>
    new ParseError(message, at, undefined, clash);
  if (found.length > 3) throw refuse(`found ${found.length} axes, but expected at most 3`);
  if (!size) return makeGrid(settleShape(found, reading, refuse), cells.values, cells.holes);
  if (found.length === 1 ? found[0] !== sizeOf(size) : !sameShape(found, size)) {
    throw refuse(`found a board of ${shapeName(found)}, but its size line says ${shapeName(size)}`);
  }
  if (reading.shape && !reading.anyShape && !sameShape(size, reading.shape)) {
    throw refuse(wrongShape(size, reading.shape), { kind: "other shape", shape: reading.shape });
  }
  return makeGrid(sharedShape(size), cells.values, cells.holes);
}

function leftOver({ axes }: Extent, line: Line, shape: Shape | undefined): ParseError {
  const several = "separate boards (read them with `Board.parseAll`)";
  const one = axes ? "layers (give a size line such as 3x7x7, or `shape`)" : "one board (put it in brackets)";
  const message =
    shape === undefined
      ? `found a further block; this may be ${one} or ${several}`
      : `found a further block, but expected one board of ${shapeName(shape)}, not ${several}`;
  return new ParseError(message, line.first, undefined, shape && { kind: "further block", shape });
}
