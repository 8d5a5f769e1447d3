// The titles above a board. One is skipped only if no row, board or size can be lost with it.
import { describe } from "../../base/checks.ts";
import type { Grid } from "../grid.ts";
import { isInWords, isWord, rowsIn, widthOf } from "./cells.ts";
import { type Input, refusal, type Span, takeBlanks, tokensOf } from "./lines.ts";
import { type Reading, wrongShape } from "./reading.ts";
import { isSizeLine, sizeIn } from "./size-line.ts";
import { isKnown } from "./symbols.ts";

export const IF_TITLE = " (put a size line under any title)";
/** Longer lines are rows, and more lines are prose. */
const MAX_LENGTH = 500;
const MAX_LINES = 20;
/**
 * Any letter but b, w and x, which are symbols, and o, l and i, which get typed for 0 and 1. The ranges
 * stand in for `\p{L}` and the flag i, which take most of a millisecond to compile.
 */
const LETTER = /[ac-hjkmnp-vyzAC-HJKMNP-VYZ\xc0-\xd6\xd8-\u02af\u0370-\u1fff\u3040-\ud7ff\ufffd]/;
/** A title's own number, as in `Level 10` or `Case 1-1`. One that further digits follow may start a row. */
const NUMBERED = /(level|stage|puzzle|day|case|test|board|par|#|\u7b2c) *\d+([-./]\d+)?(?![\s,;|/]*\d)/gi;
const UNDERLINE = /^ *(-{3,}|[=_~]{3,})\s*$/;
/** An array, a game ID, or rows between bars. */
const BOARD = /[[{]\s*([["]|\d[\s,;]+\d)|x\d+:\w+,|(?<![\w/])[01bwx.#*]{2,}[|/][01bwx.#*]{2}/i;

/** Whether the line at an offset is text that could be no row: it has a letter, and more symbols than a board has. */
function isTitle(input: Input, reading: Reading, at = input.at): boolean {
  const line = input.lineAt(at);
  if (line.length > MAX_LENGTH || !LETTER.test(line) || sizeIn(line, reading)) return false;
  if (/^\s*(\[|\S*[|/]\S*\s*$)|[^\t\n -~\xa0-\uffff]/.test(line)) return false;
  // Bytes that did not decode are a title, unless the next line has them too.
  if (/\ufffd/.test(line) && !/[a-z]{2}/i.test(line)) return !/\ufffd/.test(input.lineAt(at + line.length));
  const { on, alphabet } = reading;
  const tokens = tokensOf(line).filter((token) => !isWord(token) && token !== on);
  const cells = (isInWords(reading) ? tokens : [...tokens.join("")]).filter((cell) => cell !== "_");
  if (alphabet) return cells.some((cell) => !alphabet.values.has(cell));
  return new Set(cells).size > (isInWords(reading) ? 1 : 2);
}

export const isHeading = (input: Input, reading: Reading, at = input.at): boolean =>
  isSizeLine(input.lineAt(at), reading) || isTitle(input, reading, at);

/** Takes the titles, and gives those that no size vouches for. It leaves the blank lines below them. */
export function takeTitles(input: Input, reading: Reading): Span[] {
  const titles: Span[] = [];
  for (let gap = "", apart = 0; ; ) {
    const [title, above] = [input.here(), gap ? undefined : titles.at(-1)?.text];
    const { text } = title;
    const isVouched = isSizeLine(input.lineAt(input.at + text.length), reading) && !isSizeLine(text, reading);
    // Above a size line even `#1` is a title, unless it may be a board.
    const isShort = isVouched && (reading.pack ? /^#\d/.test(text) : rowsIn(text) === 1 && !BOARD.test(text));
    if (!isShort && !isTitle(input, reading) && !(above && isUnderline(input, above, reading))) {
      input.unread(gap);
      // A size shows that no row is missing, but a title that stands apart may still be a whole board.
      return reading.shape || isSizeLine(text, reading) ? titles.slice(0, apart) : titles;
    }
    input.take();
    gap = takeBlanks(input);
    if (titles.push(title) > MAX_LINES || !input.lineAt()) {
      const cells = reading.alphabet ? "`symbols`" : "digits or of two symbols; list any others in `symbols`";
      throw refusal(titles[0], `found ${describe(titles[0].text.trim())}, but expected rows of ${cells}`);
    }
    const hasBoard = rowsIn(input.lineAt()) > 1 ? rowsIn(text) > 1 : BOARD.test(text.replace(NUMBERED, "t"));
    if ((hasBoard && !isVouched) || (reading.pack && gap && above && areRows(above, text)))
      throw refusal(title, `this may be a title or a board${IF_TITLE}; list any other cells in \`symbols\``);
    if (gap) apart = titles.length;
  }
}

/** Dashes are a row instead if that gives the board its `shape`, or makes it square under a title of another length. */
function isUnderline(input: Input, title: string, { shape }: Reading): boolean {
  const line = input.lineAt();
  if (!UNDERLINE.test(line)) return false;
  const height = shape?.at(-2) ?? (line.length === title.length ? 0 : line.trim().length);
  const rows = input.block(height + 1);
  return rows.length !== height || /\d/.test(rows.join(""));
}

/** Whether two lines are as wide, and are one word each or repeat one: `RGB` above `GBR`, or `yes no` above `no no`. */
function areRows(a: string, b: string): boolean {
  const words = tokensOf(a + b);
  return widthOf(a, {}) === widthOf(b, {}) && (words.length === 2 || new Set(words).size < words.length);
}

/** Refuses a title that names another size than the board's, or may be one of its rows. */
export function checkTitle(title: Span, grid: Grid, symbols: readonly string[], reading: Reading): void {
  const { shape, values } = grid;
  const { colors = values instanceof Uint32Array ? 2 : 10, on, alphabet } = reading;
  const sides = /\b[1-9]\d*( ?[x\xd7] ?\d+)+/i.exec(title.text)?.[0].match(/\d+/g);
  if (sides && `${[...sides].sort()}` !== `${[...shape].sort()}`)
    throw refusal(title, wrongShape(shape, sides.map(Number)) + IF_TITLE);
  // A board of one symbol may lack its other.
  const isCell = (cell: string): boolean =>
    (symbols.length > 0 ? symbols.includes(cell) : +cell < colors && !/^0./.test(cell)) ||
    (symbols.length === 1 && (isKnown(cell) || cell === on || cell === "\ufffd"));
  const words = tokensOf(title.text.replace(NUMBERED, "t"));
  const [[first], width] = [words, shape[shape.length - 1]];
  const isUnderline = UNDERLINE.test(title.text);
  const excess = widthOf(title.text, reading) - width;
  const isRow = isUnderline
    ? Math.abs(excess) < 2 && (isCell(first[0]) || first[0] === "_")
    : mayHoldRow(words, width, isCell) ||
      (words.length === 1 && excess === 0 && (alphabet || /\d/.test(first)));
  // Under one name too few, the first column may be the rows' numbers.
  const areNames = width > 2 && words.length === width - 1 && words.every((word) => /^[a-s]\d*$/.test(word));
  if (!isRow && !areNames) return;
  const stray = [...title.text.matchAll(/[^\s,;|/]/gu)].find(([mark]) => !isCell(mark.toLowerCase()));
  const ways = `${isUnderline ? "an underline" : "a title"} or ${isRow ? "a row" : "the columns' names"}`;
  throw refusal(title, `found ${describe(title.text.trim())}, which may be ${ways}${IF_TITLE}`, stray?.index);
}

/** Whether words are mostly cells, have a row's worth of cells together, or are as wide as a row and half cells. */
function mayHoldRow(words: string[], width: number, isCell: (cell: string) => boolean): boolean {
  const outline = (cells: Iterable<string>): string =>
    Array.from(cells, (cell) => (cell === "_" || isCell(cell) ? "c" : "t")).join("");
  const share = (marks: string): number => marks.replaceAll("t", "").length / marks.length;
  const isRow = (marks: string): boolean =>
    [width, width + 1].includes(marks.length) && share(marks) >= 1 / 2;
  const [whole, ...parts] = [words, ...words].map(outline);
  const hasRun = [whole, ...parts].some((marks) => marks.split("t").some((run) => run.length >= width));
  const isMostly = share(whole) > 1 / 2 || share(parts.join("")) > 1 / 2;
  return isMostly || hasRun || isRow(whole) || (width > 2 && parts.some(isRow));
}
