// Reads boards as people type them; docs/formats.md has the rules. Where a text has two readings, both
// are tried, and it is refused unless exactly one holds.
import { describe } from "../../base/checks.ts";
import { diagnose, FlipError } from "../../base/errors.ts";
import type { Grid } from "../grid.ts";
import { shapeName, sizeOf } from "../shape.ts";
import type { Shape } from "../types.ts";
import { readBody } from "./body.ts";
import { quotedRows } from "./brackets.ts";
import { plain } from "./characters.ts";
import { type Entry, type Extent, extentOf, type Source } from "./extent.ts";
import { isSizeLine, isTitle, type Size, sizeIn } from "./heading.ts";
import { blockFrom, contentOf, type Line, lineAfter, lineFrom } from "./lines.ts";
import { Ambiguity, attempt, ParseError, positionOf, toFlipError } from "./parse-error.ts";
import { type Reading, sharedShape } from "./reading.ts";
import { OUT_OF_REACH, withRhombi } from "./staggered.ts";
import { checkNoBoard, checkTitle, IF_TITLE, mayBeTitle } from "./titles.ts";

/** More lines of text than this are prose, not a title. */
const MAX_TITLE_LINES = 20;
/** A staggered pack is padded in growing parts, so that refusing an early board does not cost a pass over all. */
const FIRST_REACH = 256;

export function readText(text: string, reading: Reading): Grid {
  return readBoards(text, reading, false, text.length)[0];
}

export function readPack(text: string, reading: Reading): Grid[] {
  return readBoards(text, reading, true, FIRST_REACH);
}

function readBoards(input: string, given: Reading, pack: boolean, reach: number): Grid[] {
  const typed = input[0] === "\ufeff" ? input.slice(1) : input;
  const on = given.on && plain(given.on);
  const reading = on === given.on ? given : { ...given, on };
  const rhombi = reading.staggered ? withRhombi(typed, reading, reach) : undefined;
  const text = rhombi?.text ?? typed;
  const source = { text, reading, pack };
  const grids: Grid[] = [];
  let line = lineFrom(text, 0);
  if (!line) throw toFlipError(text, new ParseError("found no board, but expected rows of cells", 0));
  try {
    while (line) {
      const entry: Entry = rhombi
        ? rhombi.checked(line, (top) => readEntry(source, top))
        : readEntry(source, line);
      grids.push(entry.grid);
      line = entry.next;
    }
    return grids;
  } catch (error) {
    if (error === OUT_OF_REACH) return readBoards(input, given, pack, 8 * reach);
    const refusal =
      error instanceof ParseError
        ? toFlipError(typed, { ...error, at: rhombi?.typedOffset(error.at) ?? error.at })
        : error;
    if (pack && line && refusal instanceof FlipError) {
      const { at = 0, end = blockFrom(text, line).end } = error as Partial<ParseError>;
      const [from, to] = [line.first, Math.max(end, at)].map((at) => positionOf(text, at).line);
      diagnose(refusal, { lines: [from, to] }).message += ` (in the board on lines ${from} to ${to})`;
    }
    throw refusal;
  }
}

/** Reads a heading and the board below it. `titles` are the lines of the heading that have been passed. */
function readEntry(source: Source, top: Line, titles: Line[] = []): Entry {
  const { text, reading } = source;
  let line = top;
  while (isTitle(text, line, reading)) {
    const next = lineAfter(text, line.end);
    if (!next || titles.push(line) > MAX_TITLE_LINES) {
      const found = describe(contentOf(text, top));
      const cells = reading.alphabet ? "`symbols`" : "digits or of two symbols";
      throw new ParseError(
        `found ${found}, but expected rows of ${cells}`,
        top.first,
        blockFrom(text, line).end,
      );
    }
    if (next.gap > 0 || !isSizeLine(text, next, reading.on)) checkNoBoard(source, line, next, titles.at(-2));
    line = next;
  }
  const title = titles.at(-1);
  if (title && line.gap === 0 && /^(-{3,}|[=_~]{3,}) *$/.test(contentOf(text, line))) {
    return readUnderlined(source, line, title, titles);
  }
  try {
    return readUnder(source, line, titles);
  } catch (error) {
    if (!(error instanceof ParseError) || isSizeLine(text, line, reading.on)) throw error;
    return readPastShortTitle(source, line, error);
  }
}

/** Reads the board that starts at `line`, and makes sure that its titles are no part of it. */
function readUnder(source: Source, line: Line, titles: Line[]): Entry {
  const { text, reading } = source;
  const size = sizeIn(text, line, reading.on);
  const entry = size ? readSized(source, line, size) : readRows(source, line);
  // A size shows that no row is missing, but in a pack a whole board may still be.
  const sized = size?.bare === false || reading.shape;
  for (const title of titles) {
    if (sized && lineAfter(text, title.end)?.gap === 0) continue;
    checkTitle(source, title, entry);
  }
  return entry;
}

/** Reads on from a line of dashes under a title, which may be its underline or a row. */
function readUnderlined(source: Source, line: Line, title: Line, titles: Line[]): Entry {
  const below = lineAfter(source.text, line.end);
  const asRow = (): Entry => readUnder(source, line, titles);
  const asLong = line.width === title.end - title.first;
  // A row of blanks with one too many or too few is a slip.
  if (!below || (!asLong && below.gap === 0 && Math.abs(line.width - below.width) === 1)) return asRow();
  const entry = attempt(asRow);
  if (!asLong && !(entry instanceof ParseError) && entry.grid.shape.at(-2) === line.width) return entry;
  const ways = "an underline or a row (put a size line above it)";
  return either(() => readEntry(source, below, titles), asRow, ways, line);
}

/** After an `error`: a line too short to be known for a title, such as `#1`, is one above a size line. */
function readPastShortTitle(source: Source, line: Line, error: ParseError): Entry {
  const { text, reading, pack } = source;
  const next = lineAfter(text, line.end);
  if (!next || (pack && next.gap > 0)) throw error;
  if (isSizeLine(text, next, reading.on)) {
    const alone = {
      ...source,
      text: text.slice(0, line.end),
      reading: { on: reading.on, alphabet: reading.alphabet, shapeless: true },
    };
    const mayBeBoard = pack || next.gap > 0 || /[[|/]/.test(contentOf(text, line));
    if (mayBeBoard && !(attempt(() => readRows(alone, line)) instanceof ParseError)) throw error;
    return readUnder(source, next, []);
  }
  // The second row is blamed for differing from the first, which may be no row at all.
  if (error.at <= next.first && line.width !== next.width && mayBeTitle(text, line, next))
    error.message += IF_TITLE;
  throw error;
}

/** Reads a board whose first line is a size line, or else a row that looks like one. */
function readSized(source: Source, line: Line, { shape, bare }: Size): Entry {
  const { text, reading } = source;
  const below = lineAfter(text, line.end);
  const asRow = (): Entry => readRows(source, line);
  if (!below) {
    if (bare) return asRow();
    throw new ParseError("found a size line, but no rows under it", line.first);
  }
  if (!bare) {
    // Refuses a size past the limit before any row is looked at.
    sharedShape(shape);
    return readRows(source, below, shape);
  }
  const columns = shape[shape.length - 1];
  const mayFit =
    below.rows > 1 ||
    text[below.first] === "[" ||
    [1, below.width].includes(columns) ||
    below.width === sizeOf(shape);
  // Of two failures, the one to report is the size line's if the line is plainly no row.
  const noRow = line.width !== below.width && /[2-9]/.test(contentOf(text, line));
  if (!mayFit && !noRow) return asRow();
  const ways = `a size line (write ${shapeName(shape)}) or a row (put a size line above it)`;
  const asSize = (): Entry => {
    const entry = readRows(source, below, shape);
    if (!reading.shape && /^1( *[,;\t] *2|\W+2\W+3)\W*$/.test(contentOf(text, line))) {
      throw new Ambiguity(`this may be column numbers, ${ways}`, line.first);
    }
    // A line that may be a row does not show where a board ends.
    return entry.next?.gap === 0 && below.rows === 1 ? asRow() : entry;
  };
  return noRow ? either(asSize, asRow, ways, line) : either(asRow, asSize, ways, line);
}

function readRows(source: Source, first: Line, size?: Shape): Entry {
  const extent = extentOf(source, first, size);
  try {
    return readExtent(source, extent, size);
  } catch (error) {
    if (error instanceof ParseError) error.end ??= extent.end;
    throw error;
  }
}

function readExtent(source: Source, extent: Extent, size: Shape | undefined): Entry {
  const { text, reading } = source;
  const { first, end, next, axes } = extent;
  const read = (whole: boolean): Entry => readBody(source, extent, size, whole);
  if (!axes) {
    const rows = quotedRows(text.slice(first.first, end));
    if (rows === undefined || (next && !source.pack)) return read(false);
    const inner = {
      text: size ? `${shapeName(size)}\n${rows}` : rows,
      reading,
      pack: false,
    };
    try {
      const top = lineFrom(inner.text, 0);
      return top ? { ...readEntry(inner, top), next } : read(false);
    } catch (error) {
      throw error instanceof ParseError
        ? new ParseError(error.message, first.first, undefined, error.clash)
        : error;
    }
  }
  const shape = size ?? reading.shape;
  if (shape) return read(sizeOf(axes) === sizeOf(shape));
  if ((reading.colors ?? 2) <= 10) return read(false);
  const ways = "rows of single digits or a column of numbers; give a size line or `shape`";
  return either(
    () => read(false),
    () => read(true),
    ways,
    first,
  );
}

/** The one of two readings that holds. If neither does, the error is the first one's. */
function either(likelier: () => Entry, other: () => Entry, ways: string, line: Line): Entry {
  const [a, b] = [likelier, other].map(attempt);
  if (a instanceof ParseError) {
    if (b instanceof ParseError) throw a;
    return b;
  }
  if (b instanceof ParseError || `${a.grid.shape} ${a.next?.start}` === `${b.grid.shape} ${b.next?.start}`)
    return a;
  throw new Ambiguity(`this may be ${ways}`, line.first);
}
