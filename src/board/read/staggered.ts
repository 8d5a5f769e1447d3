// Before stage 1: rows that are indented as hexagons are typed become the rows of a rhombus, padded with holes.
import { checkLimit } from "../../base/checks.ts";
import { MAX_LISTED_CELLS } from "../../base/limits.ts";
import type { Entry } from "./extent.ts";
import { isSizeLine, isTitle } from "./heading.ts";
import { contentOf, type Line, lineAfter, lineFrom } from "./lines.ts";
import { attempt, ParseError } from "./parse-error.ts";
import type { Reading } from "./reading.ts";

/** Unlike "_", this cannot be taken for a blank. */
const HOLE = " null ";

export interface Rhombi {
  /** It has the same lines as the typed text, up to the first rows that are not read. */
  readonly text: string;
  /** Where an offset of `text` lies in the typed text. */
  typedOffset(at: number): number;
  /** What `read` gives at `top`, unless that board is badly staggered. The boards before it are still read. */
  checked(top: Line, read: (top: Line) => Entry): Entry;
}

/** What `checked` throws at a board past the offset `reach`. */
export const OUT_OF_REACH = {};

export function withRhombi(typed: string, reading: Reading, reach: number): Rhombi {
  let text = "";
  let copied = 0;
  let cells = 0;
  /** From each of these offsets on, `text` is ahead of `typed` by so much. */
  const leads: [from: number, lead: number][] = [];
  let fault = OUT_OF_REACH;
  let end = typed.length;
  let faultStart = Number.POSITIVE_INFINITY;
  for (const rows of runsOfRows(typed, reading)) {
    const isFar = rows[0]?.start > reach;
    if (!isFar && rows.every((row) => indentOf(row) === indentOf(rows[0]))) continue;
    const spans = isFar ? undefined : attempt(() => spansOf(typed, rows));
    if (!Array.isArray(spans)) {
      const lead = text.length - copied;
      faultStart = rows[0].start + lead;
      end = rows[rows.length - 1].end;
      if (spans) fault = new ParseError(spans.message, spans.at + lead, end + lead);
      break;
    }
    const left = spans.reduce((least, [from]) => Math.min(least, from), 0);
    const right = spans.reduce((most, [, to]) => Math.max(most, to), 0);
    cells += rows.length * (right - left);
    checkLimit(cells, MAX_LISTED_CELLS, (amount) => `these staggered rows make ${amount} cells and holes`);
    rows.forEach((row, i) => {
      text += typed.slice(copied, row.start) + HOLE.repeat(spans[i][0] - left);
      leads.push([text.length, text.length - row.first]);
      text += contentOf(typed, row) + HOLE.repeat(right - spans[i][1]);
      copied = row.end;
      leads.push([text.length, text.length - copied]);
    });
  }
  return {
    text: text + typed.slice(copied, end),
    checked(top: Line, read: (top: Line) => Entry): Entry {
      const entry = attempt(() => read(top));
      const past = entry instanceof ParseError ? entry.at + 1 : (entry.next?.start ?? Number.MAX_VALUE);
      if (past > faultStart) throw fault;
      if (entry instanceof ParseError) throw entry;
      return entry;
    },
    typedOffset(at: number): number {
      const next = leads.findIndex(([from]) => from > at);
      const [from, lead] = leads[next] ?? [Number.POSITIVE_INFINITY, 0];
      // An offset among the added holes stops at the typed text that follows them.
      return Math.min(at - (leads.findLast(([start]) => start <= at)?.[1] ?? 0), from - lead);
    },
  };
}

const indentOf = (row: Line): number => row.first - row.start;

/** The rows of each board: lines at even distances that are no headings, brackets or whole boards. */
function* runsOfRows(text: string, reading: Reading): Iterable<Line[]> {
  let rows: Line[] = [];
  for (let line = lineFrom(text, 0); line; line = lineAfter(text, line.end)) {
    const isRow =
      line.rows === 1 &&
      !/[[\]\t]/.test(contentOf(text, line).trimEnd()) &&
      !isTitle(text, line, reading) &&
      !isSizeLine(text, line, reading.on);
    if (!isRow || (rows.length > 1 && line.gap !== rows[1].gap)) {
      yield rows;
      rows = [];
    }
    if (isRow) rows.push(line);
  }
  yield rows;
}

/** The columns of the rhombus that each row starts at and ends before, where the first row starts at 0. */
function spansOf(text: string, rows: readonly Line[]): [from: number, to: number][] {
  let gap = 0;
  let pitch = Number.POSITIVE_INFINITY;
  const widths = rows.map((row) => {
    let width = 1;
    for (const [both, space] of contentOf(text, row)
      .trimEnd()
      .matchAll(/\S+(\s*)/g)) {
      if (!space) break;
      gap ||= space.length;
      if (space.length !== gap)
        throw new ParseError(
          'found uneven gaps, but expected evenly spaced cells (a hole is "_")',
          row.first,
        );
      pitch = Math.min(pitch, both.length);
      width++;
    }
    return width;
  });
  let from = 0;
  return rows.map((row, i) => {
    const shift = i > 0 ? indentOf(row) - indentOf(rows[i - 1]) : 1;
    // Emoji and words cannot be indented by exactly half a cell, so any part of one counts as that.
    const step = gap > 0 ? pitch : 2;
    const halves = Math.abs(shift) < step ? Math.sign(shift) : (2 * shift) / step;
    if (Math.abs(halves % 2) !== 1) {
      throw new ParseError(
        "found a row in line with the one above, but expected it half a cell aside",
        row.first,
      );
    }
    from += (halves - 1) / 2;
    return [from, from + widths[i]];
  });
}
