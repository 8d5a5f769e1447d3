// Reads boards as people type them; docs/formats.md has the rules. A board is titles, a size line and a body, of which
// only the body is needed. Its lines are first cut from the text and then read, so a bad cell costs a pack one board.
import { FlipError } from "../../base/errors.ts";
import type { Grid } from "../grid.ts";
import { shapeName } from "../shape.ts";
import type { Shape } from "../types.ts";
import { type Body, hasGaps, readArrays, readRows } from "./body.ts";
import { quotedRows } from "./brackets.ts";
import { type Extent, takeExtent } from "./extent.ts";
import { Input, type More, narrow, reasonOf, refusal, type Span, takeBlanks } from "./lines.ts";
import type { Reading } from "./reading.ts";
import { isClosing, type Size, takeSize } from "./size-line.ts";
import { checkTitle, takeTitles } from "./titles.ts";

/**
 * Gives each board that starts in a passage, or its refusal. It takes more passages only while a board may go on, and
 * throws if it cannot tell where the next board starts.
 */
export type Reader<Value> = (passage: Span, more?: More) => Iterable<Value | FlipError>;

const GAPS = 'the gaps may be indentation, padding or empty cells that are off; write "0", or give `shape`';
const REST = "this may be a board or the rest of the one above; mend that one first";

/** A reader for the passages of one text, in order. */
export function textReader<Value>(reading: Reading, wrap: (grid: Grid) => Value): Reader<Value> {
  const { pack } = reading;
  const narrowed = (text?: string): string | undefined => text && narrow(text);
  let size: Size | undefined;
  /** The board before, if it was refused. */
  let refused: Extent | undefined;
  return function* (passage, more) {
    const input = new Input(narrow(passage.text), () => narrowed(more?.()), passage.line);
    for (let above = takeBlanks(input, false); input.lineAt(); above = takeBlanks(input, false)) {
      if (size?.bare && isClosing(input.block(2))) return;
      const [top, wasSized] = [input.here(), size !== undefined];
      const titles = takeTitles(input, reading);
      if (input.line > top.line) above = takeBlanks(input);
      size = takeSize(input, reading);
      const extent = takeExtent(input, size, reading);
      const mayBeRest = refused?.isPiece ? wasSized || !reading.shape : refused && wasSized && extent.isPiece;
      if (mayBeRest && extent.line === top.line) throw refusal(top, REST);
      if (!pack && size?.bare && isClosing(input.block(2))) input.take();
      const [below, shape] = [takeBlanks(input, !pack), size?.shape ?? reading.shape];
      const isGapped = extent.axes && !shape && hasGaps(extent.text, above + extent.text + below, reading);
      // An empty row of a spreadsheet may be within the board.
      if (isGapped && (!pack || /[^\n]/.test(below))) throw refusal(extent, GAPS, 0);
      if (!pack && input.lineAt()) throw refusal(input.here(), leftOver(below, extent, shape));
      input.unread(below);
      try {
        if (isGapped) throw refusal(extent, GAPS, 0);
        const { grids, symbols } = readBody(extent, size?.shape, reading);
        for (const title of titles) checkTitle(title, grids[0], symbols, reading);
        refused = undefined;
        yield* grids.map(wrap);
      } catch (error) {
        if (!(error instanceof FlipError && pack)) throw error;
        error.line ??= top.line;
        if (refused && (refused.isPiece || extent.isPiece)) throw refusal(top, REST);
        refused = extent;
        yield error;
      }
    }
  };
}

/** The boards of a whole text. The first refusal is thrown. */
export function readText(text: string, reading: Reading): Grid[] {
  const span = { text: text.replace(/^\ufeff/, ""), line: 1 };
  const grids = Array.from(textReader(reading, (grid) => grid)(span), (grid) => {
    if (grid instanceof FlipError) throw grid;
    return grid;
  });
  if (grids.length === 0) throw refusal(span, "found no board, but expected rows of cells");
  return grids;
}

function readBody(extent: Extent, size: Shape | undefined, reading: Reading): Body {
  if (extent.axes) return readRows(extent, extent.axes, size, reading);
  const rows = quotedRows(extent.text);
  if (rows === undefined) return readArrays(extent, size, reading);
  try {
    const text = size ? `${shapeName(size)}\n${rows}` : rows;
    return { grids: readText(text, { ...reading, pack: false }), symbols: [] };
  } catch (error) {
    throw error instanceof FlipError && error.line ? refusal(extent, reasonOf(error)) : error;
  }
}

/** Why more may not follow a text's one board, below the blank lines of `gap`. */
function leftOver(gap: string, { axes }: Extent, shape: Shape | undefined): string {
  const found = /[,;\t]/.test(gap) ? 'an empty row above, which may be off (write "0")' : "a further block";
  const one = axes ? "layers (give a size line such as 3x7x7, or `shape`)" : "one board (put it in brackets)";
  const ways = shape ? `, but expected one board of ${shapeName(shape)}, not` : `; this may be ${one} or`;
  return `found ${found}${ways} separate boards (read them with \`Board.parseAll\`)`;
}
