// The numbers or letters of the columns above a board, and those of the rows beside it.
import { FormatError } from "../error.ts";
import { blanks, byRuns, type Context, type Lines, type Notation, sidesIn } from "./notation.ts";

export const labels: Notation = {
  // The second or third label, or the heading of two columns from 0 with an empty corner.
  sign: /(?<![^\s,;])(?:[a-z_]*2|b)(?=[ \t,;]|$)(?<=[ \t,;]\w+|^2)|^[ \t,;]+0[ \t,;]+1[ \t]*$/im,
  rewrite: (lines, context) => byRuns(lines, /^(?!.*[[|/]).*[^\s,;]/, (run, top) => bare(run, top, context)),
};

/** The lines without their labels. They may start with titles. */
function bare(lines: string[], top: number, { colors = 2, symbols, header, shape }: Context): Lines {
  const width = cellsIn(lines[lines.length - 1]).length;
  const isHeading = (row: string[]): boolean =>
    row.length === width - 1 && (countUp(row) || areShuffled(row));
  const first = lines.findIndex((line) => cellsIn(line).length === width || isHeading(cellsIn(line)));
  if (
    width < 2 ||
    first === lines.length - 1 ||
    lines.some((line, i) => i > first && cellsIn(line).length !== width)
  )
    return lines;
  const [heading, ...rows] = lines.slice(first).map(cellsIn);
  const size = sidesIn(lines[first - 1]) ?? shape;
  const mayBeCell = (label: string): boolean => symbols?.includes(label) ?? +label < colors;
  const doubt = (ways: string): FormatError => new FormatError(`this may be ${ways}`, { line: top + first });
  const sideless = lines.map((line, i) => (i < first ? line : line.replace(/[^\s,;]+ *[,;\t]?/, blanks)));
  const side = rows.map(([label]) => label);

  if (!symbols && (areShuffled(heading) || areShuffled(heading.slice(1))))
    throw new FormatError("found the labels of the columns out of order", { line: top + first });
  // Both kinds, with an empty corner or a word in it.
  const hasCorner = heading.length < width || (!mayBeCell(heading[0]) && !countUp(heading));
  if (hasCorner && countUp(heading.slice(1 - width)) && countUp(side))
    return (sideless as Lines).with(first, null);
  // In a contest's pack, `1 2` is a size line.
  const isSize = `${heading}` === "1,2" && (rows.length === 1 || /[2-9]/.test(`${rows[1]}`));
  if (heading.length === width && countUp(heading) && header !== false && !isSize) {
    if (header || (size ? size.at(-2) === rows.length : !heading.every(mayBeCell)))
      return (lines as Lines).with(
        first,
        rows.length === 1 && !size && /^ /.test(lines[first]) ? `1x${width}` : null,
      );
    if (!size && width > 2) throw doubt("the numbers of the columns or a row; say which with `header`");
  }
  // With no labels above them, only a size shows that the numbers of the rows are no cells.
  const numbers = hasCorner && !countUp([heading[0], ...side]) ? side : [heading[0], ...side];
  if (numbers.length < 3 || !countUp(numbers)) return lines;
  if (size)
    return size.at(-1) === width - 1
      ? sideless.map((line, i) => (i === first && numbers === side ? null : line))
      : lines;
  if (numbers.every(mayBeCell) && width !== numbers.length + 1) return lines;
  throw doubt("a board whose rows start with their numbers, or with cells; say which with `shape`");
}

const cellsIn = (line: string): string[] => line.match(/[^\s,;]+/g) ?? [];

/** Whether letters or names such as `c1` would count up in another order. */
const areShuffled = (labels: string[]): boolean =>
  labels.every((label) => /^[a-z]/i.test(label)) &&
  !countUp(labels) &&
  countUp(labels.toSorted(new Intl.Collator("en", { numeric: true }).compare));

/** Whether labels count up: `A B C`, `1 2 3`, `0 1 2` or `c1 c2 c3`. */
function countUp(labels: readonly string[]): boolean {
  const numbers = labels.map((label) =>
    /^[a-z]$/i.test(label)
      ? Number.parseInt(label, 36) - 9
      : Number(/^[a-z_]*(0|[1-9]\d*)$/i.exec(label)?.[1]),
  );
  return numbers.length > 1 && numbers[0] <= 1 && numbers.every((number, i) => number === numbers[0] + i);
}
