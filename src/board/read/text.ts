// Reads boards as people type them; docs/formats.md has the rules. Where a text has two readings, both
// are tried, and it is refused unless exactly one holds.
import { describe } from "../../checks.ts";
import type { Grid } from "../grid.ts";
import { shapeName, sizeOf } from "../shape.ts";
import type { Shape } from "../types.ts";
import { type Body, readBody } from "./body.ts";
import { quotedRows } from "./brackets.ts";
import { plain } from "./characters.ts";
import { type Extent, extentOf, type Source } from "./extent.ts";
import { Doubt, errorOf, Fault, placeOf } from "./fault.ts";
import { isTitle, resemblesRow, type Size, sizeIn } from "./heading.ts";
import { blockFrom, type Line, lineAfter, lineFrom } from "./lines.ts";
import { type Reading, sharedShape } from "./reading.ts";

/** More lines of text than this are prose, not a title. */
const MOST_TITLE_LINES = 20;

/** A board that has been read, and the line after it. */
interface Entry extends Body {
  readonly next: Line | undefined;
}

export function readText(text: string, reading: Reading): Grid {
  return readBoards(text, reading, false)[0];
}

export function readPack(text: string, reading: Reading): Grid[] {
  return readBoards(text, reading, true);
}

function readBoards(input: string, reading: Reading, pack: boolean): Grid[] {
  const text = input[0] === "\ufeff" ? input.slice(1) : input;
  const on = reading.on === undefined ? undefined : plain(reading.on);
  const source = { text, reading: on === reading.on ? reading : { ...reading, on }, pack };
  const grids: Grid[] = [];
  let line = lineFrom(text, 0);
  if (line === undefined) throw errorOf(text, new Fault("found no board, but expected rows of cells", 0));
  try {
    while (line !== undefined) {
      const entry = readEntry(source, line);
      grids.push(entry.grid);
      line = entry.next;
    }
    return grids;
  } catch (fault) {
    if (!(fault instanceof Fault) || line === undefined) throw fault;
    if (!pack) throw errorOf(text, fault);
    // The command reads this span, to carry on with the rest of a pack.
    const end = fault.end ?? blockFrom(text, line).end;
    const [from, to] = [line.first, Math.max(end, fault.at)].map((at) => placeOf(text, at).line);
    throw errorOf(text, fault, ` (in the board on lines ${from} to ${to})`);
  }
}

/** Reads a heading and the board below it. */
function readEntry(source: Source, top: Line): Entry {
  const { text, reading } = source;
  const titles: Line[] = [];
  let line = top;
  while (isTitle(text, line, reading.on)) {
    const next = lineAfter(text, line.end);
    if (next === undefined || titles.push(line) > MOST_TITLE_LINES) {
      const found = describe(text.slice(top.first, top.end));
      const fault = new Fault(`found ${found}, but expected rows of digits or of two symbols`, top.first);
      if (source.pack) fault.end = blockFrom(text, line).end;
      throw fault;
    }
    line = next;
  }

  const size = sizeIn(text, line);
  const entry = size === undefined ? readRows(source, line, undefined) : readSized(source, line, size);
  const { shape } = entry.grid;
  // A size shows that no row is missing, but in a pack a whole board may still be.
  const sized = size?.bare === false || reading.shape !== undefined;
  for (const title of titles) {
    if (sized && lineAfter(text, title.end)?.gap === 0 && title.rows === 1) continue;
    const content = text.slice(title.first, title.end);
    if (resemblesRow(content, entry.symbols, shape[shape.length - 1])) throw mistyped(source, title, entry);
  }
  return entry;
}

/** The fault in a line that passed for a title but is too like the rows below. */
function mistyped({ text }: Source, title: Line, { symbols, next }: Entry): Fault {
  const content = text.slice(title.first, title.end);
  const known = symbols.join("") || "0123456789";
  const stray = [...content.matchAll(/[^\s,;|/_]/gu)].find(([mark]) => !known.includes(plain(mark)));
  const written = symbols.map((symbol) => describe(symbol)).join(" and ") || "digits";
  const fault = new Fault(
    `found ${describe(stray?.[0] ?? content)}, but this board is written with ${written} (if this line is a title, put a size line under it)`,
    title.first + (stray?.index ?? 0),
  );
  fault.end = title.rows > 1 ? title.end : next === undefined ? text.length : next.start - 1;
  return fault;
}

/** Reads a board whose first line is a size line, or else a row that looks like one. */
function readSized(source: Source, line: Line, { shape, bare }: Size): Entry {
  const { text, reading } = source;
  const below = lineAfter(text, line.end);
  const asRow = (): Entry => readRows(source, line, undefined);
  // With `on`, even 1x1 may be a row: of the symbols 1 and x.
  const mayBeRow = bare || (reading.on !== undefined && /^[1,]+$/.test(`${shape}`));
  if (below === undefined) {
    if (mayBeRow) return asRow();
    throw new Fault("found a size line, but no rows under it", line.first);
  }
  const asSize = (): Entry => readRows(source, below, shape);
  if (!mayBeRow) {
    // Refuses a size past the limit before any row is looked at.
    sharedShape(shape);
    return asSize();
  }
  const columns = shape[shape.length - 1];
  const mayFit =
    !bare ||
    below.rows > 1 ||
    text[below.first] === "[" ||
    [1, below.width].includes(columns) ||
    below.width === sizeOf(shape);
  // Of two failures, the one to report is the size line's if the line is plainly no row.
  const noRow = !bare || (line.width !== below.width && /[2-9]/.test(text.slice(line.first, line.end)));
  if (!mayFit && !noRow) return asRow();
  const ways = `a size line (write ${shapeName(shape)}) or a row (put a size line above it)`;
  return noRow ? either(asSize, asRow, ways, line) : either(asRow, asSize, ways, line);
}

function readRows(source: Source, first: Line, size: Shape | undefined): Entry {
  const extent = extentOf(source, first, size);
  try {
    return readExtent(source, extent, size);
  } catch (fault) {
    if (fault instanceof Fault) fault.end ??= extent.end;
    throw fault;
  }
}

function readExtent(source: Source, extent: Extent, size: Shape | undefined): Entry {
  const { text, reading } = source;
  const { first, end, next, axes } = extent;
  const read = (whole: boolean): Entry => {
    const { grid, symbols } = readBody(source, extent, size, whole);
    return { grid, symbols, next };
  };
  if (axes === undefined) {
    const rows = quotedRows(text.slice(first.first, end));
    if (rows === undefined || (next !== undefined && !source.pack)) return read(false);
    const inner = { text: size === undefined ? rows : `${shapeName(size)}\n${rows}`, reading, pack: false };
    try {
      const top = lineFrom(inner.text, 0);
      return top === undefined ? read(false) : { ...readEntry(inner, top), next };
    } catch (fault) {
      throw fault instanceof Fault ? new Fault(fault.message, first.first) : fault;
    }
  }
  const shape = size ?? reading.shape;
  if (shape !== undefined) return read(sizeOf(axes) === sizeOf(shape));
  if ((reading.colors ?? 2) <= 10) return read(false);
  const ways = "rows of single digits or a column of numbers; give a size line or `shape`";
  return either(
    () => read(false),
    () => read(true),
    ways,
    first,
  );
}

/** The one of two readings that holds. If neither does, the fault is the first one's. */
function either(likelier: () => Entry, other: () => Entry, ways: string, line: Line): Entry {
  const [a, b] = [likelier, other].map((read) => {
    try {
      return read();
    } catch (fault) {
      if (fault instanceof Fault && !(fault instanceof Doubt)) return fault;
      throw fault;
    }
  });
  if (a instanceof Fault) {
    if (b instanceof Fault) throw a;
    return b;
  }
  if (b instanceof Fault || `${a.grid.shape}` === `${b.grid.shape}`) return a;
  throw new Doubt(`this may be ${ways}`, line.first);
}
