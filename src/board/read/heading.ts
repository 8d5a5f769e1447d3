// Stage 2: what may stand above a board, which is a title and a size line.
import type { Shape } from "../types.ts";
import { isWord, namesWord } from "./cells.ts";
import { codeAt, plain } from "./characters.ts";
import type { Line } from "./lines.ts";

/** Longer lines are rows. */
const LONGEST_TITLE = 500;
const LONGEST_SIZE_LINE = 80;

/**
 * Any letter but b, w and x, which are symbols, and o, l and i, which get typed for 0 and 1. The ranges
 * stand in for `\p{L}`, which takes most of a millisecond to compile.
 */
const LETTER_OF_TEXT = /[ac-hjkmnp-vyz\xdf-\u02af\u0370-\u1fff\u3040-\ud7ff]/;

export interface Size {
  readonly shape: Shape;
  /** Written in numbers alone (`4 4`, `4`), so that it may as well be a row. */
  readonly bare: boolean;
}

/** The shape that a line gives if it is a size line. */
export function sizeIn(text: string, line: Line): Size | undefined {
  const digit = codeAt(text, line.first) - 48;
  if (digit < 1 || digit > 9 || line.end - line.first > LONGEST_SIZE_LINE) return undefined;
  const match =
    /^([1-9]\d*)(?:(\s*cells?)|(\s*[x\xd7*]\s*|[\s,;]+)([1-9]\d*)(?:\3([1-9]\d*))?)?[\s,;]*$/.exec(
      plain(text.slice(line.first, line.end)),
    );
  if (match === null) return undefined;
  const [, first, cells, mark = "", second = first, third] = match;
  const shape = cells ? [+first] : third ? [+first, +second, +third] : [+first, +second];
  return { shape, bare: !cells && !/[x\xd7*]/.test(mark) };
}

/** Whether a line is text that no board could have as a row. */
export function isTitle(text: string, line: Line, on: string | undefined): boolean {
  if (line.end - line.first > LONGEST_TITLE || text[line.first] === "[") return false;
  const content = plain(text.slice(line.first, line.end));
  if (!LETTER_OF_TEXT.test(content) || sizeIn(text, line) !== undefined) return false;
  if (/(?!\t)\p{Cc}/u.test(content)) return false;
  // Bars at even distances part the rows of a board on one line.
  if (line.rows > 1 && new Set(content.match(/[^|/]+/g)?.map((part) => part.trim().length)).size === 1)
    return false;
  const tokens = tokensOf(content).filter((token) => !isWord(token) && token !== on);
  if (namesWord(on)) return new Set(tokens).size > 1;
  return new Set(tokens.join("").replaceAll("_", "")).size > 2;
}

/** Whether a title is too like a row of `width` cells, written in `symbols` or else in digits, to be skipped. */
export function resemblesRow(title: string, symbols: readonly string[], width: number): boolean {
  const inWords = symbols.some((symbol) => /^\D{3}|^on$/.test(symbol));
  const cellsOf = (part: string): string[] => (inWords ? tokensOf(part) : [...tokensOf(part).join("")]);
  const isSymbol = (cell: string): boolean =>
    cell === "_" || (symbols.length > 0 ? symbols.includes(cell) : /^\d$/.test(cell));
  const cells = cellsOf(title);
  const known = cells.filter(isSymbol).length;
  const fits = Math.abs(cells.length - width) <= (inWords ? 0 : 1);
  // The rows below may lack the board's other symbol, which is then one of the strangers.
  const enough = inWords || (symbols.length === 1 && new Set(cells).size <= 3) ? 1 : cells.length / 2;
  if (known > cells.length * 0.7 || (fits && known >= enough)) return true;

  // A row with a word in one cell: `NaN 0 1`, `#REF!,0`.
  const tokens = tokensOf(title);
  const fields = plain(title)
    .split(/ *[,;\t] */)
    .filter(Boolean);
  if (2 * tokens.filter(isSymbol).length > tokens.length) return true;
  if (fields.length === width && fields.some(isSymbol)) return true;

  // A row with a remark after it, or a label before it: `101 (top)`, `board: 101`.
  const remark = tokens.findIndex((token) => !cellsOf(token).every(isSymbol));
  const parts = [tokens.slice(0, remark).join(" "), ...title.split(/[:=\uff1a]/).slice(1)];
  return parts.map(cellsOf).some((row) => row.length === width && row.every(isSymbol));
}

function tokensOf(text: string): string[] {
  return plain(text).match(/[^\s,;|/]+/g) ?? [];
}
