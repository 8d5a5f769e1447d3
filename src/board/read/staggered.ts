// Rows that are indented as hexagons are typed. With holes at their ends, they are the rows of a rhombus.
import { checkLimit } from "../../base/checks.ts";
import { MAX_LISTED_CELLS } from "../../base/limits.ts";
import { refusal, type Span } from "./lines.ts";
import { HOLE } from "./symbols.ts";

/** The columns of the rhombus that a row starts at and ends before. */
export type Range = readonly [from: number, to: number];

/** The range of each row, or why there is none. Undefined if the rows are evenly indented, or hold tabs or bars. */
export function rangesOf(span: Span): Range[] | Error | undefined {
  const { text } = span;
  if (!(text[0] === " " || text.includes("\n "))) return undefined;
  if (!/^( *)(?! )[^\n]+\n\s*^(?!\1\S) *\S/m.test(text) || /[|/]|\S *\t./.test(text)) return undefined;
  const rows = [...text.matchAll(/^([ \t]*)([^\s,;].*)/gm)];
  const gaps = [...text.matchAll(/(?<!\S)\S+( +)(?=\S)/g)];
  const uneven = gaps.find((gap) => gap[1] !== gaps[0][1]);
  if (uneven)
    return refusal(span, 'found uneven gaps, but expected evenly spaced cells (a hole is "_")', uneven.index);
  const step = gaps.reduce((least, [both]) => Math.min(least, both.length), gaps[0]?.[0].length ?? 2);
  const ranges: Range[] = [];
  let [from, left] = [0, 0];
  for (const [i, { 1: indent, 2: cells, index }] of rows.entries()) {
    const shift = i > 0 ? indent.length - rows[i - 1][1].length : 1;
    // Emoji and words cannot be indented by exactly half a cell, so any part of one counts as that.
    const halves = Math.abs(shift) < step ? Math.sign(shift) : (2 * shift) / step;
    if (Math.abs(halves % 2) !== 1)
      return refusal(
        span,
        "found a row in line with the one above, but expected it half a cell aside",
        index + indent.length,
      );
    from += (halves - 1) / 2;
    left = Math.min(left, from);
    ranges.push([from, from + cells.trimEnd().split(/ +/).length]);
  }
  return ranges.map(([from, to]) => [from - left, to - left]);
}

/** The values of the rhombus, and its width. */
export function padded(values: Uint8Array, ranges: readonly Range[]): [values: Uint8Array, width: number] {
  const width = ranges.reduce((most, [, to]) => Math.max(most, to), 0);
  const size = ranges.length * width;
  checkLimit(size, MAX_LISTED_CELLS, (cells) => `these staggered rows make ${cells} cells and holes`);
  const rhombus = new Uint8Array(size).fill(HOLE);
  let end = 0;
  ranges.forEach(([from, to], row) => {
    rhombus.set(values.subarray(end, end + to - from), row * width + from);
    end += to - from;
  });
  return [rhombus, width];
}
