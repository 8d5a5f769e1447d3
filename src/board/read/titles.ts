// The titles above a board. One is skipped only if no row, board or size can be lost with it.
import { describe } from "../../base/checks.ts";
import type { Grid } from "../grid.ts";
import { isInWords, isWord, rowsIn, widthOf } from "./cells.ts";
import { FILLED, type Input, refusal, type Span, takeBlanks, tokensOf } from "./lines.ts";
import { type Reading, wrongShape } from "./reading.ts";
import { isSizeLine, sizeIn } from "./size-line.ts";
import { isBlank, isKnown } from "./symbols.ts";

export const IF_TITLE = " (put a size line under any title)";
/** Longer lines are rows, and more lines are prose. */
const MAX_LENGTH = 500;
const MAX_LINES = 20;
/**
 * Any letter but b, w and x, which are symbols, and o, l and i, which get typed for 0 and 1. The ranges
 * stand in for `\p{L}`, which takes most of a millisecond to compile.
 */
const LETTER = /[ac-hjkmnp-vyz\xdf-\u02af\u0370-\u1fff\u3040-\ud7ff\ufffd]/i;
/** A title's own number, as in `Level 10` or `Case 1-1`. One that further digits follow may start a row. */
const NUMBERED = /(level|stage|puzzle|day|case|test|board|par|#|\u7b2c) *\d+([-./]\d+)?(?![\s,;|/]*\d)/gi;
const UNDERLINE = /^ *(-{3,}|[=_~]{3,})\s*$/;

/** Whether the line at an offset is text that could be no row: it has a letter, and more symbols than a board has. */
function isTitle(input: Input, reading: Reading, at = input.at): boolean {
  const line = input.lineAt(at);
  if (line.length > MAX_LENGTH || !LETTER.test(line) || sizeIn(line, reading)) return false;
  if (/^\s*(\[|\S*[|/]\S*\s*$)|[^\t\n -~\xa0-\uffff]/.test(line)) return false;
  const below = input.lineAt(at + line.length);
  // Bytes that did not decode are a title, unless the next line has them too.
  if (/\ufffd/.test(line) && !/[a-z]{2}/i.test(line)) return !/\ufffd/.test(below);
  const { on, alphabet } = reading;
  const tokens = tokensOf(line).filter((token) => !isWord(token) && token !== on);
  const cells = (isInWords(reading) ? tokens : [...tokens.join("")]).filter((cell) => cell !== "_");
  return alphabet
    ? cells.some((cell) => !alphabet.values.has(cell))
    : new Set(cells).size > 2 - +isInWords(reading);
}

export const isHeading = (input: Input, reading: Reading, at = input.at): boolean =>
  isSizeLine(input.lineAt(at), reading) || isTitle(input, reading, at);

/** Takes the titles, and gives those that no size line vouches for. It leaves the blank lines below them. */
export function takeTitles(input: Input, reading: Reading, pack: boolean): Span[] {
  const titles: Span[] = [];
  for (let gap = "", count = 1, apart = 0; ; count++) {
    const title = { text: input.lineAt(), line: input.line };
    const below = input.lineAt(input.at + title.text.length);
    const isVouched = isSizeLine(below, reading) && !isSizeLine(title.text, reading);
    const isUnderline =
      count > 1 && !gap && UNDERLINE.test(title.text) && !isFirstRow(input, titles, reading);
    if (!isTitle(input, reading) && !isUnderline && !(isVouched && !mayBeBoard(title.text, reading, pack))) {
      input.unread(gap);
      // A size shows that no row is missing, but a title that stands apart may still be a whole board.
      return reading.shape || isSizeLine(title.text, reading) ? titles.slice(0, apart) : titles;
    }
    input.take();
    gap = takeBlanks(input);
    if (!input.lineAt() || count > MAX_LINES) {
      const cells = reading.alphabet ? "`symbols`" : "digits or of two symbols; list any others in `symbols`";
      const [top = title] = titles;
      throw refusal(top, `found ${describe(top.text.trim())}, but expected rows of ${cells}`);
    }
    if (
      !isVouched &&
      holdsBoard(title.text, input.lineAt(), pack && gap ? titles.at(-1) : undefined, title.line)
    )
      throw refusal(title, `this may be a title or a board${IF_TITLE}; list any other cells in \`symbols\``);
    titles.push(title);
    if (gap) apart = count;
  }
}

/** Whether a line above a size line, such as `#1` or `10`, may be a board itself. */
function mayBeBoard(line: string, { on, alphabet }: Reading, pack: boolean): boolean {
  const marks = [...new Set(tokensOf(line).join(""))];
  const isPair =
    marks.length === 1 || (marks.length === 2 && marks.some((mark) => isBlank(mark) || mark === on));
  const isRow = isPair || marks.every((mark) => alphabet?.values.has(mark) ?? /[\d_]/.test(mark));
  return /\[\W*\d/.test(line) || (isRow && (pack || rowsIn(line) > 1));
}

/** Dashes under a title are a row if the board then has the given height, or is square and the title is of another length. */
function isFirstRow(input: Input, titles: readonly Span[], { shape }: Reading): boolean {
  const dashes = input.lineAt();
  let [at, rows] = [input.at, 0];
  for (; /^[^\d\n]+$/m.test(input.lineAt(at)) && FILLED.test(input.lineAt(at)); rows++)
    at += input.lineAt(at).length;
  return shape
    ? rows === shape.at(-2)
    : rows === dashes.trim().length && dashes.length !== titles.at(-1)?.text.length;
}

/** Whether a title holds an array, a game ID or rows between bars, or makes a block of cells with the one above. */
function holdsBoard(title: string, next: string, above: Span | undefined, line: number): boolean {
  const text = title.toLowerCase().replace(NUMBERED, "t");
  const hasRows = /(?<![\w/|])[^\s/|]{2,}([/|][^\s/|]{2,})+/
    .exec(text)?.[0]
    .split(/[/|]/)
    .every((row, _, [first]) => row.length === first.length);
  const cells =
    above?.line === line - 1 && widthOf(above.text, {}) === widthOf(title, {})
      ? tokensOf(above.text + title)
      : [];
  const isBlock = cells.length === 2 || new Set(cells).size < cells.length;
  return (
    hasRows ||
    isBlock ||
    (rowsIn(title) > 1 && rowsIn(next) > 1) ||
    /[[{]\s*([["]|\d[\s,;]+\d)|x\d+:\w+,/.test(text)
  );
}

/** Refuses a title that names another size than the board's, or may be one of its rows. */
export function checkTitle(title: Span, grid: Grid, symbols: readonly string[], reading: Reading): void {
  const { shape, values } = grid;
  const sides = /\b[1-9]\d*( ?[x\xd7] ?\d+)+/i.exec(title.text)?.[0].match(/\d+/g);
  if (sides && `${[...sides].sort()}` !== `${[...shape].sort()}`)
    throw refusal(title, wrongShape(shape, sides.map(Number)) + IF_TITLE);
  const { colors = values instanceof Uint32Array ? 2 : 10, on, alphabet } = reading;
  // A board of one symbol may lack its other.
  const isCell = (cell: string): boolean =>
    (symbols.length > 0 ? symbols.includes(cell) : /^\d+$/.test(cell) && +cell < colors) ||
    (symbols.length === 1 && (isKnown(cell) || cell === on || cell === "\ufffd"));
  const words = tokensOf(title.text.replace(NUMBERED, "t"));
  const width = shape[shape.length - 1];
  const isUnderline = UNDERLINE.test(title.text);
  const isAsWide = words.length === 1 && Math.abs(words[0].length - width) <= +isUnderline;
  const isRow = isUnderline
    ? isAsWide && (isCell("-") || words[0][0] === "_")
    : (isAsWide && (alphabet || /\d/.test(words[0]))) || mayHoldRow(words, width, isCell);
  // Under one name too few, the first column may be the rows' numbers.
  const areNames = words.length === width - 1 && words.every((word) => /^[a-s]\d*$/.test(word));
  if (!isRow && !(areNames && width > 2)) return;
  const stray = [...title.text.matchAll(/[^\s,;|/]/gu)].find(([mark]) => !isCell(mark.toLowerCase()));
  const ways = isRow
    ? `${isUnderline ? "an underline" : "a title"} or a row`
    : "a title or the columns' names";
  throw refusal(title, `found ${describe(title.text.trim())}, which may be ${ways}${IF_TITLE}`, stray?.index);
}

/** Whether words are mostly cells, have a row's worth of cells together, or are as wide as a row and half cells. */
function mayHoldRow(words: string[], width: number, isCell: (cell: string) => boolean): boolean {
  const outline = (cells: Iterable<string>): string =>
    Array.from(cells, (cell) => (cell === "_" || isCell(cell) ? "c" : "t")).join("");
  const share = (marks: string): number => marks.replaceAll("t", "").length / marks.length;
  const isRow = (marks: string, i: number): boolean =>
    marks.includes("c".repeat(Math.min(width, MAX_LENGTH))) ||
    (marks.length === width && share(marks) >= 1 / 2 && (i === 0 || width > 2));
  const outlines = [words, ...words].map(outline);
  return outlines.some(isRow) || Math.max(share(outlines[0]), share(outlines.slice(1).join(""))) > 1 / 2;
}
