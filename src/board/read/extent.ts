// How far the rows of a board reach. A *block* is rows that follow one another, or one line that holds several.
// What is refused here leaves in doubt where the next board starts, and so ends a pack.
import { shapeName, sizeOf } from "../shape.ts";
import { takeBrackets } from "./brackets.ts";
import { rowsIn, widthOf } from "./cells.ts";
import { FILLED, type Input, refusal, type Span, takeBlanks } from "./lines.ts";
import type { Reading } from "./reading.ts";
import { isClosing, isSizeLine, mayBeAsWide, mayStart, type Size, sizeIn } from "./size-line.ts";
import { isHeading } from "./titles.ts";

export interface Extent extends Span {
  /** The axes that the blocks and rows make, which is all but the last. Brackets show their own. */
  readonly axes?: number[];
  /** It may be a part of a board: it has fewer rows than its size, or only one. */
  readonly isPiece?: boolean;
}

const SEVERAL = "this may be one board (write a row a line) or separate boards (put blank lines between)";
const LONE_ROWS = "this may be the rows of one board or separate boards; give a size line or `shape`";

/** Takes the rows or the brackets of a board. */
export function takeExtent(input: Input, size: Size | undefined, reading: Reading): Extent {
  const inBrackets = /^[\s,;|/]*\[/.test(input.lineAt());
  const extent: Extent = inBrackets ? takeBrackets(input) : takeRows(input, size, reading);
  const [{ text }, next] = [extent, input.lineAt()];
  if (reading.pack && inBrackets && !size && !reading.shape && /\][\s,]*\][\s,]*\[/.test(text))
    throw refusal(extent, "this may be several boards or one with layers; say which with `shape`");
  if (!reading.pack || !FILLED.test(next)) return extent;
  const isTable = rowsIn(next) > 1 && (/^\s*\|| \|/m.test(text + next) || !/[^\s|/] *[^\s|/]/.test(text));
  // Only boards that show their rows, in brackets or within one line, need no blank line between them.
  const showsRows = inBrackets ? /\[[^\]]*[[;\n"]/.test(text) : rowsIn(next) > 1;
  if (!isTable && (showsRows || startsNext(input, input.at, size, reading))) return extent;
  throw refusal(input.here(), SEVERAL);
}

/** Blocks are layers if the size has three axes. Blocks of one row each are rows with blank lines between them. */
function takeRows(input: Input, size: Size | undefined, reading: Reading): Extent {
  const { pack } = reading;
  const shape = size?.shape ?? reading.shape;
  const first = input.here();
  const [cells, columns] = shape ? [sizeOf(shape), shape[shape.length - 1]] : [Number.POSITIVE_INFINITY, 1];
  // A line with every cell is the whole board, unless it is the first number of a column.
  const isFlat = shape && widthOf(first.text, reading) === cells && !(size && columns === 1);
  const wanted = isFlat ? 1 : cells / columns;
  const [length, height] = blockAt(input, size, wanted, reading);
  let [text, rows] = [input.take(length), height];
  for (let spacing = 0; rows < wanted && (shape || height === 1); rows += height) {
    const gap = takeBlanks(input);
    const [length, more] = blockAt(input, size, wanted - rows, reading);
    spacing ||= gap.split("\n").length;
    const isRow = more === 1 && spacing === gap.split("\n").length;
    const isPart = shape ? rows + more <= wanted || shape.length === 3 : isRow;
    const isApart = pack && !shape && !mayBeAsWide(first.text, input.lineAt(), reading);
    if (length === 0 || !isPart || isApart || isHeading(input, reading)) {
      input.unread(gap);
      break;
    }
    if (pack && !shape) throw refusal(first, LONE_ROWS);
    if (shape && (more !== height || (more > 1 && shape.length < 3)))
      throw refusal(
        input.here(),
        `found blocks of ${height} and ${more} rows for a ${shapeName(shape)} board`,
      );
    text += gap + input.take(length);
  }
  // So many rows may hide another board.
  if (pack && shape && rows > (size ? wanted + +!size.bare : 2 * wanted - 1))
    throw refusal(first, `found ${rows} rows, but expected ${shapeName(shape)} and then a blank line`);
  let axes = rows === 1 ? [] : [rows];
  if (shape?.length === 3 && height > 1 && (rows > height || shape[0] === 1)) axes = [rows / height, height];
  else if (shape?.length === 3 && rows === cells / columns && height === 1) axes = shape.slice(0, 2);
  return { text, line: first.line, axes, isPiece: shape ? rows < wanted : rows === 1 };
}

/** The length and the rows of the next block. Under a size line, the next board may start once `due` rows have come. */
function blockAt(input: Input, size: Size | undefined, due: number, reading: Reading): [number, number] {
  const first = input.lineAt();
  if (rowsIn(first) > 1) return [first.length, rowsIn(first)];
  let [end, rows] = [input.at + first.length, 1];
  for (let line = input.lineAt(end); FILLED.test(line); line = input.lineAt(end), rows++) {
    const isSized = reading.pack && isSizeLine(line, reading);
    if (size && (isSized || (rows >= due && startsNext(input, end, size, reading)))) break;
    const isEarly = size?.bare && /[2-9]/.test(line) && !mayBeAsWide(first, line, reading);
    if (isSized || (isEarly && startsNext(input, end, size, reading)) || rowsIn(line) > 1)
      throw refusal({ text: line, line: input.line + rows }, SEVERAL);
    end += line.length;
  }
  return [end - input.at, rows];
}

/** Whether a heading is at an offset, or below a board with a size, bare numbers that the next line fits, or `0 0`. */
function startsNext(input: Input, at: number, above: Size | undefined, reading: Reading): boolean {
  const lines = input.block(2, at);
  if (above?.bare && isClosing(lines)) return true;
  const size = above && lines[0].trim() !== "1" && sizeIn(lines[0], reading);
  const isSized = size && mayStart(lines[1] ?? "", size.shape, reading);
  return !!reading.pack && (isSized || isHeading(input, reading, at));
}
