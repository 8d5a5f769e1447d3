// How far the rows of a board reach. A *block* is rows that follow one another, or one line that holds several.
// What is refused here leaves in doubt where the next board starts, and so ends a pack.
import { shapeName, sizeOf } from "../shape.ts";
import { takeBrackets } from "./brackets.ts";
import { rowsIn, widthOf } from "./cells.ts";
import { FILLED, type Input, refusal, type Span, takeBlanks } from "./lines.ts";
import type { Reading } from "./reading.ts";
import { isClosing, isSizeLine, mayStart, type Size, sizeIn } from "./size-line.ts";
import { isHeading } from "./titles.ts";

export interface Extent extends Span {
  /** The axes that the blocks and rows make, which is all but the last. Brackets show their own. */
  readonly axes?: number[];
}

const ONE_OR_SEVERAL =
  "this may be one board (write a row a line) or separate boards (put blank lines between)";
const here = (input: Input): Span => ({ text: input.lineAt(), line: input.line });

/** Takes the rows or the brackets of a board. */
export function takeExtent(input: Input, size: Size | undefined, reading: Reading, pack: boolean): Extent {
  const inBrackets = /^[\s,;|/]*\[/.test(input.lineAt());
  const extent: Extent = inBrackets ? takeBrackets(input) : takeRows(input, size, reading, pack);
  const { text } = extent;
  if (pack && inBrackets && !size && !reading.shape && /\][\s,]*\][\s,]*\[/.test(text))
    throw refusal(extent, "this may be several boards or one with layers; say which with `shape`");
  const next = input.lineAt();
  if (!pack || !FILLED.test(next) || isHeading(input, reading)) return extent;
  if (size && (startsNext(input, input.at, reading) || isClosing(input))) return extent;
  // Only boards that show their rows, in brackets or within one line, need no blank line between them.
  if (inBrackets ? /\[[^\]]*[[;\n"]/.test(text) : rowsIn(next) > 1 && /[^\s|/] *[^\s|/]/.test(text))
    return extent;
  throw refusal(here(input), ONE_OR_SEVERAL);
}

/** Blocks are layers if the size has three axes. Blocks of one row each are rows with blank lines between them. */
function takeRows(input: Input, size: Size | undefined, reading: Reading, pack: boolean): Extent {
  const span = { text: "", line: input.line };
  const shape = size?.shape ?? reading.shape;
  const first = input.lineAt();
  const [width, columns] = [widthOf(first, reading), shape?.at(-1)];
  // A line with every cell is the whole board, unless it is the first number of a column.
  const isFlat = shape && rowsIn(first) === 1 && width === sizeOf(shape) && !(size && columns === 1);
  const wanted = !shape ? Number.POSITIVE_INFINITY : isFlat ? 1 : sizeOf(shape) / (columns as number);
  const [length, height] = blockAt(input, size, wanted, reading, pack);
  span.text = input.take(length);
  let blocks = 1;
  for (let spacing = 0; blocks * height < wanted && (shape || height === 1); blocks++) {
    const line = input.line;
    const gap = takeBlanks(input);
    spacing ||= input.line - line;
    const left = wanted - blocks * height;
    const [length, rows] = blockAt(input, size, left, reading, pack);
    const isAsWide = (reading.colors ?? 2) > 10 || widthOf(input.lineAt(), reading) === width;
    const isPart = shape
      ? rows <= left || shape.length === 3
      : rows === 1 && spacing === input.line - line && (isAsWide || !pack);
    if (
      length === 0 ||
      !isPart ||
      isHeading(input, reading) ||
      (size?.bare && startsNext(input, input.at, reading) && !isAsWide)
    ) {
      input.unread(gap);
      break;
    }
    if (pack && !shape)
      throw refusal(
        span,
        "this may be the rows of one board or separate boards; give a size line or `shape`",
      );
    if (shape && (rows !== height || (rows > 1 && shape.length < 3)))
      throw refusal(
        here(input),
        `found blocks of ${height} and ${rows} rows, but expected one board of ${shapeName(shape)}`,
      );
    span.text += gap + input.take(length);
  }
  const rows = blocks * height;
  // So many rows may hide another board.
  if (pack && shape && rows > (size ? wanted + +!size.bare : 2 * wanted - 1))
    throw refusal(
      span,
      `found ${rows} rows, but expected a board of ${shapeName(shape)} and then a blank line`,
    );
  if (shape?.length === 3 && height > 1 && (blocks > 1 || shape[0] === 1))
    return { ...span, axes: [blocks, height] };
  if (shape?.length === 3 && blocks === shape[0] * shape[1]) return { ...span, axes: shape.slice(0, 2) };
  return { text: span.text, line: span.line, axes: rows === 1 ? [] : [rows] };
}

/** The length and the rows of the next block. Under a size line, the next board may start once `due` rows have come. */
function blockAt(
  input: Input,
  size: Size | undefined,
  due: number,
  reading: Reading,
  pack: boolean,
): [number, number] {
  const first = input.lineAt();
  if (rowsIn(first) > 1) return [first.length, rowsIn(first)];
  let [end, rows] = [input.at + first.length, 1];
  for (let line = input.lineAt(end); FILLED.test(line); line = input.lineAt(end)) {
    const isDue = size && rows >= due;
    if (isDue && size.bare && isClosing(input, end)) break;
    if (isDue && pack && (startsNext(input, end, reading) || isHeading(input, reading, end))) break;
    const isSized = pack && isSizeLine(line, reading);
    if (isSized && size) break;
    if (isSized || rowsIn(line) > 1) throw refusal({ text: line, line: input.line + rows }, ONE_OR_SEVERAL);
    end += line.length;
    rows++;
  }
  return [end - input.at, rows];
}

/** Whether the line at an offset is a size that the line below it fits. A lone 1 is a row. */
function startsNext(input: Input, at: number, reading: Reading): boolean {
  const line = input.lineAt(at);
  const size = line.trim() !== "1" && sizeIn(line, reading);
  return !!size && mayStart(input.lineAt(at + line.length), size.shape, reading);
}
