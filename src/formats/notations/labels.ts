// The numbers or letters of the columns above a board, and those of the rows beside it.
import { FormatError } from "../error.ts";
import { blanks, byRuns, type Context, type Lines, type Notation, sidesIn } from "./notation.ts";

export const labels: Notation = {
  // A label that is second or third in order, or the heading of two columns from 0 with an empty corner.
  sign: /(?<![^\s,;])(?:[a-z_]*2|b)(?=[ \t,;]|$)|^[ \t,;]+0[ \t,;]+1[ \t]*$/im,
  rewrite: (lines, context) => byRuns(lines, /^(?!.*[[|/]).*[^\s,;]/, (run, top) => bare(run, top, context)),
};

/** The lines without their labels. They may start with titles. */
function bare(lines: string[], top: number, { colors = 2, symbols, header, shape }: Context): Lines {
  const width = cellsIn(lines[lines.length - 1]).length;
  const body = lines.findLastIndex((line) => cellsIn(line).length !== width) + 1;
  const above = cellsIn(lines[body - 1] ?? "");
  const first = above.length === width - 1 && (countUp(above) || areShuffled(above)) ? body - 1 : body;
  const isBelowRows = lines.some((line, i) => i < first && /^[\d\s,;]+$/.test(line));
  if (width < 2 || first === lines.length - 1 || isBelowRows) return lines;
  const [heading, ...rows] = lines.slice(first).map(cellsIn);
  const [height, columns] = (sidesIn(lines[first - 1]) ?? shape)?.slice(-2) ?? [];
  const mayBeCell = (label: string): boolean => symbols?.includes(label) ?? +label < colors;
  const doubt = (ways: string): FormatError => new FormatError(`this may be ${ways}`, top + first);
  const sideless = lines.map((line, i) => (i < first ? line : line.replace(/[^\s,;]+ *[,;\t]?/, blanks)));
  const side = rows.map(([label]) => label);
  if (!symbols && (areShuffled(heading) || areShuffled(heading.slice(1))))
    throw doubt("the labels of the columns, but they are out of order");
  // Both kinds, with an empty corner or a word in it.
  const hasCorner = heading.length < width || (!mayBeCell(heading[0]) && !countUp(heading));
  const isLabelled = countUp(heading.slice(1 - width)) || (height && columns === width - 1);
  if (hasCorner && isLabelled && countUp(side)) return (sideless as Lines).with(first, null);
  // In a contest's pack, `1 2` is a size line.
  const isSize = `${heading}` === "1,2" && (rows.length === 1 || /[2-9]/.test(`${rows[1]}`));
  if (heading.length === width && countUp(heading) && header !== false && !isSize) {
    if (header || (height ? height === rows.length : !heading.every(mayBeCell)))
      return (lines as Lines).with(first, null);
    if (!height && width > 2) throw doubt("the numbers of the columns or a row; say which with `header`");
  }
  // With no labels above them, only a size shows that the numbers of the rows are no cells.
  const numbers = hasCorner && countUp(side) ? side : [heading[0], ...side];
  if (numbers.length < 3 || !countUp(numbers)) return lines;
  if (height) return height === numbers.length && columns === width - 1 ? sideless : lines;
  if (numbers.every(mayBeCell) && width !== numbers.length + 1) return lines;
  throw doubt("a board whose rows start with their numbers, or with cells; say which with `shape`");
}

const cellsIn = (line: string): string[] => line.match(/[^\s,;]+/g) ?? [];

/** The number of a label such as `B`, `2` or `c2`. */
const numberOf = (label: string): number =>
  /^[a-z]$/i.test(label) ? Number.parseInt(label, 36) - 9 : Number(/^[a-z_]*(0|[1-9]\d*)$/i.exec(label)?.[1]);

const countUp = (labels: string[]): boolean =>
  labels.length > 1 && labels.map(numberOf).every((number, i, [start]) => start <= 1 && number === start + i);

/** Whether letters or names would count up in another order. */
const areShuffled = (labels: string[]): boolean =>
  !/(^|,)\d/.test(`${labels}`) &&
  !countUp(labels) &&
  countUp(labels.toSorted((a, b) => numberOf(a) - numberOf(b)));
