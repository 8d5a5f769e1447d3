// Rows that are indented as hexagons are typed. With holes at their ends, they are the rows of a rhombus.
import { checkLimit } from "../../base/checks.ts";
import { MAX_LISTED_CELLS } from "../../base/limits.ts";
import { type Line, linesOf } from "./lines.ts";
import { attempt, Misfit } from "./misfit.ts";
import { HOLE } from "./symbols.ts";

/** The columns of the rhombus that a row starts at and ends before. */
export type Span = readonly [from: number, to: number];

/** The span of each row, from column 0 on. Undefined if the rows are not indented, or hold tabs or bars. */
export function spansOf(first: Line, last: Line): Span[] | undefined {
  let isIndented = false;
  for (const { rows, content, indent } of linesOf(first, last)) {
    if (rows > 1 || /\t./.test(content)) return undefined;
    isIndented ||= indent !== first.indent;
  }
  if (!isIndented) return undefined;
  const rows = [...linesOf(first, last)];
  let gap = 0;
  let pitch = Number.POSITIVE_INFINITY;
  for (const row of rows) {
    for (const [both, space] of row.content.matchAll(/(?<!\S)\S+( +)(?=\S)/g)) {
      gap ||= space.length;
      if (space.length !== gap)
        throw new Misfit('found uneven gaps, but expected evenly spaced cells (a hole is "_")', row);
      pitch = Math.min(pitch, both.length);
    }
  }
  const step = gap > 0 ? pitch : 2;
  let [from, left] = [0, 0];
  const spans = rows.map((row, i): Span => {
    const shift = i > 0 ? row.indent - rows[i - 1].indent : 1;
    // Emoji and words cannot be indented by exactly half a cell, so any part of one counts as that.
    const halves = Math.abs(shift) < step ? Math.sign(shift) : (2 * shift) / step;
    if (Math.abs(halves % 2) !== 1)
      throw new Misfit("found a row in line with the one above, but expected it half a cell aside", row);
    from += (halves - 1) / 2;
    left = Math.min(left, from);
    return [from, from + row.content.trimEnd().split(/ +/).length];
  });
  return spans.map(([from, to]) => [from - left, to - left]);
}

/** Whether rows of spaced cells could be read so. */
export function mayBeStaggered(first: Line, last: Line): boolean {
  const isSpaced = /\S +\S/.test(`${first.content}\n${last.content}`) && !/^\S{3,}$/.test(first.content);
  if (!isSpaced || first.next(false)?.indent === first.indent) return false;
  return Array.isArray(attempt(() => spansOf(first, last)));
}

/** The values of the rhombus, and its width. */
export function padded(values: Uint8Array, spans: readonly Span[]): [values: Uint8Array, width: number] {
  const width = spans.reduce((most, [, to]) => Math.max(most, to), 0);
  const size = spans.length * width;
  checkLimit(size, MAX_LISTED_CELLS, (cells) => `these staggered rows make ${cells} cells and holes`);
  const rhombus = new Uint8Array(size).fill(HOLE);
  let end = 0;
  spans.forEach(([from, to], row) => {
    rhombus.set(values.subarray(end, end + to - from), row * width + from);
    end += to - from;
  });
  return [rhombus, width];
}
