// Reads boards as people type them; docs/formats.md has the rules. A board is titles, a size line and a body, of which
// only the body is needed. Its lines are first cut from the text and then read, so a bad cell costs a pack one board.
import { FlipError } from "../../base/errors.ts";
import type { Grid } from "../grid.ts";
import { shapeName } from "../shape.ts";
import { type Body, hasGaps, readArrays, readRows } from "./body.ts";
import { quotedRows } from "./brackets.ts";
import { type Extent, takeExtent } from "./extent.ts";
import { Input, type More, narrow, reasonOf, refusal, type Span, takeBlanks } from "./lines.ts";
import { type Reading, sharedShape } from "./reading.ts";
import { isClosing, type Size, takeSize } from "./size-line.ts";
import { checkTitle, takeTitles } from "./titles.ts";

/**
 * Gives each board that starts in a passage, or its refusal. It takes more passages only while a board may go on, and
 * throws if it cannot tell where the next board starts.
 */
export type Reader<Value> = (passage: Span, more?: More) => Iterable<Value | FlipError>;

const GAPS =
  'the gaps may be indentation or padding, or empty cells that are off; write "0", or give `shape`';

/** A reader for the passages of one text, in order. Unless it is a `pack`, it has only one board. */
export function textReader<Value>(
  reading: Reading,
  pack: boolean,
  wrap: (grid: Grid) => Value,
): Reader<Value> {
  let size: Size | undefined;
  let isRefused = false;
  return function* (passage, more) {
    const narrowed = (text?: string): string | undefined => text && narrow(text);
    const input = new Input(narrow(passage.text), () => narrowed(more?.()), passage.line);
    for (let above = takeBlanks(input, false); input.lineAt(); above = takeBlanks(input, false)) {
      if (size?.bare && isClosing(input)) return;
      const [top, mayBeRest] = [input.line, isRefused && size];
      const titles = takeTitles(input, reading, pack);
      if (input.line > top) above = takeBlanks(input);
      size = takeSize(input, reading, pack);
      if (mayBeRest && input.line === top)
        throw refusal(
          { text: "", line: top },
          "this may be a board or the rest of the one above; give it a size line",
        );
      const extent = takeExtent(input, size, reading, pack);
      const below = takeBlanks(input, !pack);
      const isGapped =
        extent.axes && !size && !reading.shape && hasGaps(extent.text, above + extent.text + below, reading);
      // An empty row of a spreadsheet may be within the board.
      if (isGapped && (!pack || /[^\n]/.test(below))) throw refusal(extent, GAPS, 0);
      if (!pack) checkEnd(input, below, extent, size, reading);
      let boards: (Value | FlipError)[];
      try {
        if (isGapped) throw refusal(extent, GAPS, 0);
        const { grids, symbols } = readBody(extent, size, reading, pack);
        for (const title of titles) checkTitle(title, grids[0], symbols, reading);
        [boards, isRefused] = [grids.map(wrap), false];
      } catch (error) {
        if (!(error instanceof FlipError && pack)) throw error;
        error.line ??= top;
        [boards, isRefused] = [[error], error.code === "BAD_BOARD"];
      }
      yield* boards;
      if (!pack) return;
      input.unread(below);
    }
  };
}

/** The boards of a whole text. The first refusal is thrown. */
export function readText(text: string, reading: Reading, pack = false): Grid[] {
  const span = { text: text.replace(/^\ufeff/, ""), line: 1 };
  const grids = Array.from(textReader(reading, pack, (grid) => grid)(span), (grid) => {
    if (grid instanceof FlipError) throw grid;
    return grid;
  });
  if (grids.length === 0) throw refusal(span, "found no board, but expected rows of cells");
  return grids;
}

function readBody(extent: Extent, size: Size | undefined, reading: Reading, pack: boolean): Body {
  // A size past the limit is refused before any cell is looked at.
  const shape = size && (size.bare ? size.shape : sharedShape(size.shape));
  if (extent.axes) return readRows(extent, extent.axes, shape, reading);
  const rows = quotedRows(extent.text);
  if (rows === undefined) return readArrays(extent, shape, reading, pack);
  try {
    return { grids: readText(shape ? `${shapeName(shape)}\n${rows}` : rows, reading), symbols: [] };
  } catch (error) {
    throw error instanceof FlipError && error.line ? refusal(extent, reasonOf(error)) : error;
  }
}

/** Refuses whatever follows a text's one board, below the blank lines of `gap`. */
function checkEnd(
  input: Input,
  gap: string,
  { axes }: Extent,
  size: Size | undefined,
  reading: Reading,
): void {
  if (size?.bare && isClosing(input)) input.take();
  takeBlanks(input);
  if (!input.lineAt()) return;
  const shape = size?.shape ?? reading.shape;
  const found = /[,;\t]/.test(gap)
    ? 'an empty row above this one, whose cells may be off (write "0")'
    : "a further block";
  const one = axes ? "layers (give a size line such as 3x7x7, or `shape`)" : "one board (put it in brackets)";
  const ways = shape ? `, but expected one board of ${shapeName(shape)}, not` : `; this may be ${one} or`;
  const reason = `found ${found}${ways} separate boards (read them with \`Board.parseAll\`)`;
  throw refusal({ text: input.lineAt(), line: input.line }, reason);
}
