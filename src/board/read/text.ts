// Reads boards as people type them; docs/formats.md has the rules. A board is titles, a size line and a body, of
// which only the body is needed. Where lines have two readings, both are tried, and exactly one must hold.
import { describe } from "../../base/checks.ts";
import { diagnose, FlipError } from "../../base/errors.ts";
import type { Grid } from "../grid.ts";
import { sameShape, shapeName, sizeOf } from "../shape.ts";
import type { Shape } from "../types.ts";
import { type Body, readArrays, readRows } from "./body.ts";
import { bracketsAt, quotedRows } from "./brackets.ts";
import { type Context, extentOf, isClosing, mayStart } from "./extent.ts";
import { firstLine, footOf, type Line, type More, type Passage } from "./lines.ts";
import { Ambiguity, attempt, errorOf, Misfit } from "./misfit.ts";
import { type Reading, sharedShape } from "./reading.ts";
import {
  checkNoBoard,
  checkTitle,
  IF_TITLE,
  isHeading,
  isSizeLine,
  isTitle,
  mayBeTitle,
  sizeIn,
} from "./titles.ts";

/** More lines of text than this are prose, not a title. */
const MAX_TITLE_LINES = 20;

/** A board or its refusal, with the first and the last of its lines. */
export interface Entry<Value> {
  readonly board: Value | FlipError;
  readonly lines: readonly [number, number];
}

/** Gives the boards that start in a passage. It takes more passages only while a board may go on. */
export type Reader<Value> = (passage: Passage, more: More) => Iterable<Entry<Value>>;

/** A reader for the passages of one text, in order. Unless it is a `pack`, it has only one board. */
export function textReader<Value>(
  reading: Reading,
  pack: boolean,
  wrap: (grid: Grid) => Value,
): Reader<Value> {
  const context = { ...reading, pack };
  let isContest = false;
  return function* (passage, more) {
    for (let top = firstLine(passage, more); top; ) {
      if (isContest && isClosing(top)) return;
      let boards: (Value | FlipError)[];
      let last: Line;
      try {
        const body = readBoard(top, context);
        isContest = body.isContest ?? false;
        [boards, last] = [body.grids.map(wrap), body.last];
      } catch (error) {
        if (!(error instanceof Misfit || error instanceof FlipError)) throw error;
        last = error instanceof Misfit ? (error.last ?? footOf(error.line)) : footOf(top);
        boards = [error instanceof Misfit ? errorOf(error) : error];
      }
      // What is left of a broken array is no board.
      const { indent, content } = top;
      const isInside = (line?: Line): boolean => !!line && (line.indent > indent || line.content[0] === "]");
      while (content[0] === "[" && boards[0] instanceof FlipError && isInside(last.next(false)))
        last = last.next() as Line;
      for (const board of boards) yield { board, lines: [top.number, last.number] };
      top = pack ? last.next(false) : undefined;
    }
  };
}

/** The boards of a whole text. The first refusal is thrown. */
export function readText(text: string, reading: Reading, pack = false): Grid[] {
  const grids: Grid[] = [];
  for (const { board, lines } of textReader(reading, pack, (grid) => grid)(wholeOf(text), () => undefined)) {
    if (board instanceof FlipError) {
      if (pack) diagnose(board, {}).message += ` (in the board on lines ${lines[0]} to ${lines[1]})`;
      throw board;
    }
    grids.push(board);
  }
  if (grids.length > 0) return grids;
  const place = { line: 1, column: 1 };
  throw new FlipError("BAD_BOARD", "line 1, column 1: found no board, but expected rows of cells", place);
}

const wholeOf = (text: string): Passage => ({
  text: text.replace(/^\ufeff/, ""),
  numberOf: (index) => index + 1,
});

/** `isContest` if it has a size line of bare numbers, so that `0 0` may end the text. */
type Found = Body & { readonly isContest?: boolean };

/** Reads titles and what is under them. `titles` are those that have been passed. */
function readBoard(top: Line, context: Context, titles: Line[] = []): Found {
  let line = top;
  while (isTitle(line, context)) {
    const next = line.next();
    if (!next || titles.push(line) > MAX_TITLE_LINES) {
      const cells = context.alphabet ? "`symbols`" : "digits or of two symbols; list any others in `symbols`";
      throw new Misfit(`found ${describe(top.content)}, but expected rows of ${cells}`, top, footOf(line));
    }
    if (next.above || !isSizeLine(next, context))
      checkNoBoard(line, next, context.pack ? titles.at(-2) : undefined);
    line = next;
  }
  const asRow = (): Found => readUnder(titles, line, context);
  const title = titles.at(-1);
  if (!title || line.above || !/^(-{3,}|[=_~]{3,}) *$/.test(line.content)) return asRow();
  // Dashes under a title may be its underline or a row. With one too many or too few, they are a mistyped row.
  const next = line.next();
  const isAsLong = line.width === title.content.length;
  if (!next || (!isAsLong && !next.above && Math.abs(line.width - next.width) === 1)) return asRow();
  const body = attempt(asRow);
  if (!isAsLong && !(body instanceof Misfit) && body.grids[0].shape.at(-2) === line.width) return body;
  const ways = "an underline or a row (put a size line above it)";
  return either(() => readBoard(next, context, [...titles]), asRow, ways, line);
}

/** Reads the board that starts at `line`, and makes sure that its titles are no part of it. */
function readUnder(titles: readonly Line[], line: Line, context: Context): Found {
  const isSized = isSizeLine(line, context);
  const found = attempt(() => readSized(line, context));
  if (found instanceof Misfit) {
    const next = isSized ? undefined : context.pack ? line.below : line.next();
    if (next && isSizeLine(next, context)) {
      // A line too short to be known for a title, such as `#1`, is one above a size line, unless it may be a board.
      const alone = { on: context.on, alphabet: context.alphabet, shapeless: true, pack: false };
      const mayBeBoard = context.pack || next.above || /[[|/]/.test(line.content);
      if (!mayBeBoard || attempt(() => readApart(line.text, line, alone)) instanceof Misfit)
        return readSized(next, context);
    } else if (
      next &&
      found.line.number <= next.number &&
      line.width !== next.width &&
      mayBeTitle(line, next)
    ) {
      found.message += IF_TITLE;
    }
    throw found;
  }
  // A size shows that no row is missing, but in a pack a whole board may still be.
  for (const title of titles) {
    const fault =
      !((isSized || context.shape) && title.below) &&
      attempt(() => checkTitle(title, found.grids[0], found.symbols, context));
    if (fault) throw Object.assign(fault, { last: title.rows > 1 ? title : found.last });
  }
  return found;
}

/** Reads a board whose first line may be a size line. */
function readSized(line: Line, context: Context): Found {
  const asRow = (): Found => readBody(line, undefined, context);
  const size = sizeIn(line, context);
  if (!size) return asRow();
  const { shape, bare } = size;
  const hasHighDigit = /[2-9]/.test(line.text);
  if (bare && !hasHighDigit && context.shape && !sameShape(shape, context.shape)) return asRow();
  const next = line.next();
  if (!bare) {
    if (!next) throw new Misfit("found a size line, but no rows under it", line);
    // A size past the limit is refused before any row is looked at.
    return readBody(next, sharedShape(shape), context);
  }
  const isStaggered = context.staggered && next?.indent !== line.indent;
  const fits = isStaggered ? hasHighDigit : mayStart(next, shape);
  // Of two failures, the one to report is the size line's if the line is plainly no row.
  const isNoRow =
    hasHighDigit && (line.width !== next?.width || (fits && Math.max(...shape) >= (context.colors ?? 255)));
  if (!next || !(fits || isNoRow)) return asRow();
  const ways = `a size line (write ${shapeName(shape)}) or a row (put a size line above it)`;
  const asSize = (): Found => {
    const body = readBody(next, shape, context, true);
    // `1 2` may number the columns, and `1 1` above `1` may be the lit cells alone of a larger board.
    const areColumns = !context.shape && /^1( *[,;\t] *2|\W+2\W+3)\W*$/.test(line.content);
    const areLit = /^1[1\s,;]*$/.test(line.content) && sizeOf(shape) === 1 && body.grids[0].values[0] === 1;
    if (areColumns || (areLit && !(context.pack && /^1 1 *$/.test(line.content))))
      throw new Ambiguity(`this may be ${areColumns ? "column numbers, " : ""}${ways}`, line, body.last);
    // A line that may be a row does not show where a board ends.
    const { below } = body.last;
    const isFollowed = below && next.rows === 1 && !isNoRow && !isClosing(below);
    if (isFollowed && !(line.width > 1 && sizeIn(below, context)?.bare)) return asRow();
    return { ...body, isContest: true };
  };
  // Reading on as rows would pass over the whole rest of a contest's pack, for each of its boards.
  const { colors = 255, alphabet } = context;
  const isSure = isNoRow && fits && !isStaggered && (colors <= 10 || /\d\W+\d/.test(line.text));
  if (isSure && next.rows === 1 && (line.width !== next.width || !alphabet)) return asSize();
  return isNoRow ? either(asSize, asRow, ways, line) : either(asRow, asSize, ways, line);
}

/** Reads rows or brackets, and checks what follows them. With `mayClose`, that may be a contest's last line. */
function readBody(first: Line, size: Shape | undefined, context: Context, mayClose = false): Body {
  const shape = size ?? context.shape;
  const brackets = first.content[0] === "[" ? bracketsAt(first) : undefined;
  const extent = brackets ? { last: brackets.last, axes: [] } : extentOf(first, size, context);
  const { last, axes } = extent;
  try {
    const next = context.pack ? last.below : last.next();
    const isFollowed = next && !(mayClose && isClosing(next) && !next.next());
    if (isFollowed && !context.pack) throw leftOver(next, shape, brackets !== undefined);
    const read = (numbers: boolean): Body => readRows(first, extent, size, context, numbers);
    let body: Body;
    if (brackets) {
      const rows = quotedRows(brackets.text);
      body = rows?.trim()
        ? { ...readApart(size ? `${shapeName(size)}\n${rows}` : rows, first, context), last }
        : readArrays(first, last, brackets.text, size, context);
    } else if (shape || (context.colors ?? 2) <= 10) body = read(sizeOf(axes) === sizeOf(shape ?? [0]));
    else {
      const ways = "rows of single digits or a column of numbers; give a size line or `shape`";
      body = either(
        () => read(false),
        () => read(true),
        ways,
        first,
      );
    }
    if (!isFollowed || isHeading(next, context) || (!brackets && first.rows === 1 && next.rows === 1))
      return body;
    // Only boards that show their rows, within one line or in brackets, need no blank line between them.
    const sides = body.grids[0].shape;
    if (
      brackets ? /\[[^\]]*[[;\n"]/.test(brackets.text) : first.rows > 1 && next.rows > 1 && sides.at(-1) !== 1
    )
      return body;
    const ways = "one board (write a row a line) or separate boards (put blank lines between)";
    throw new Misfit(`this may be ${ways}`, next, footOf(next));
  } catch (error) {
    if (error instanceof Misfit) error.last ??= last;
    throw error;
  }
}

/** The one board of a text that was cut out of `line`, which is blamed for any fault. */
function readApart(text: string, line: Line, context: Context): Body {
  try {
    const top = firstLine(wholeOf(text), () => undefined);
    if (!top) throw new Misfit("found no board, but expected rows of cells", line);
    return readBoard(top, { ...context, pack: false });
  } catch (error) {
    throw error instanceof Misfit
      ? Object.assign(new Misfit(error.message, line), { clash: error.clash })
      : error;
  }
}

function leftOver(line: Line, shape: Shape | undefined, inBrackets: boolean): Misfit {
  const several = "separate boards (read them with `Board.parseAll`)";
  const one = inBrackets
    ? "one board (put it in brackets)"
    : "layers (give a size line such as 3x7x7, or `shape`)";
  const found = /[,;\t]/.test(line.above)
    ? 'an empty row above this one, whose cells may be off (write "0")'
    : "a further block";
  const ways = shape ? `, but expected one board of ${shapeName(shape)}, not` : `; this may be ${one} or`;
  const clash = shape && { kind: "further block", shape };
  return Object.assign(new Misfit(`found ${found}${ways} ${several}`, line), { clash });
}

/** The one of two readings that holds. If neither does, the fault is the likelier one's. */
function either(likelier: () => Found, other: () => Found, ways: string, line: Line): Found {
  const [a, b] = [likelier, other].map(attempt);
  if (a instanceof Misfit && b instanceof Misfit) throw a;
  if (a instanceof Misfit || b instanceof Misfit) return (a instanceof Misfit ? b : a) as Found;
  if (sameShape(a.grids[0].shape, b.grids[0].shape) && a.last.number === b.last.number) return a;
  throw new Ambiguity(`this may be ${ways}`, line, (a.last.number > b.last.number ? a : b).last);
}
