// What may stand above a board: titles, and a size line. A title is skipped only if no row or size is lost with it.
import { describe } from "../../base/checks.ts";
import type { Grid } from "../grid.ts";
import { sizeOf } from "../shape.ts";
import type { Shape } from "../types.ts";
import { isWord, namesWord } from "./cells.ts";
import { type Line, tokensOf } from "./lines.ts";
import { Misfit, misfitAt } from "./misfit.ts";
import { type Reading, wrongShape } from "./reading.ts";
import { isKnown, names } from "./symbols.ts";

export const IF_TITLE = " (put a size line under any title)";
/** Longer lines are rows. */
const MAX_LENGTH = 500;
/**
 * Any letter but b, w and x, which are symbols, and o, l and i, which get typed for 0 and 1. The ranges
 * stand in for `\p{L}`, which takes most of a millisecond to compile.
 */
const LETTER = /[ac-hjkmnp-vyz\xdf-\u02af\u0370-\u1fff\u3040-\ud7ff]/i;
/** A title's own number, as in `Level 10` or `Case 1-1`. One that further digits follow may start a row. */
const NUMBERED = /(level|stage|puzzle|day|case|test|board|par|#|\u7b2c) *\d+([-./]\d+)?(?![\s,;|/]*\d)/g;
/** Above a square board no row seems to be missing, so any word may have a number. */
const NUMBERED_ABOVE_SQUARE = /([a-z]{2}(?= )|[a-z](?= *\d{1,3}\b)|#|\u7b2c) *\d+([-./]\d+)?(?![\s,;|/]*\d)/g;

export interface Size {
  readonly shape: Shape;
  /** It may as well be a row: `4 4`, `4`, or with `on` even `1x1`, of the symbols 1 and x. */
  readonly bare: boolean;
}

/** The shape that a line gives if it is a size line. */
export function sizeIn({ content }: Line, { on }: Reading): Size | undefined {
  const SIZE = /^([1-9]\d*)(?:(\s*cells?)|(\s*[x\xd7*]\s*|[\s,;]+)([1-9]\d*)(?:\3([1-9]\d*))?)?[\s,;]*$/i;
  const [, first, cells, mark = "", second = first, third] =
    (content.length <= 80 && SIZE.exec(content)) || [];
  if (first === undefined) return undefined;
  const shape = cells ? [+first] : third ? [+first, +second, +third] : [+first, +second];
  return { shape, bare: !cells && (!/[x\xd7*]/i.test(mark) || (on?.length === 1 && sizeOf(shape) === 1)) };
}

/** Whether a line gives a size, and could not be a row. */
export const isSizeLine = (line: Line, reading: Reading): boolean => sizeIn(line, reading)?.bare === false;

export const isHeading = (line: Line, reading: Reading): boolean =>
  isTitle(line, reading) || isSizeLine(line, reading);

/** Whether a line is nothing but bytes that did not decode, and perhaps digits. */
const isGarbled = (line?: Line): boolean => !!line?.text.includes("\ufffd") && !/[a-z]{2}/i.test(line.text);

/** Whether a line is text that no board could have as a row. */
export function isTitle(line: Line, reading: Reading): boolean {
  const { content } = line;
  const { on, alphabet } = reading;
  if (content.length > MAX_LENGTH || content[0] === "[") return false;
  if (isGarbled(line)) return !isGarbled(line.below);
  if (!LETTER.test(content) || sizeIn(line, reading) || /[^\t -~\xa0-\uffff]/.test(content)) return false;
  // Bars at even distances part the rows of a board on one line.
  if (line.rows > 1 && new Set(content.match(/[^|/]+/g)?.map((part) => part.trim().length)).size === 1)
    return false;
  const tokens = tokensOf(content).filter((token) => !isWord(token) && token !== on);
  if (alphabet) {
    const { values, inWords } = alphabet;
    if ((inWords ? tokens : [...tokens.join("")]).every((cell) => cell === "_" || values.has(cell)))
      return false;
    // Any letter may be a symbol, so a line as wide as the row below it is a row too, if mistyped.
    const isAsWide = (row: Line): boolean =>
      inWords
        ? tokensOf(row.text).length === tokens.length
        : row.width === line.width && (tokens.length === 1 || tokens.every((token) => token.length < 3));
    const { below } = line;
    if (below && !isSizeLine(below, reading) && isAsWide(below)) return false;
  }
  return namesWord(on) ? new Set(tokens).size > 1 : new Set(tokens.join("").replaceAll("_", "")).size > 2;
}

/** Whether a line has a mark that the row under it would not have. */
export function mayBeTitle(line: Line, below: Line): boolean {
  const rows = `${below.text}${below.below?.text ?? ""}`.toLowerCase();
  const marks = line.content.toLowerCase().match(/[^\d\s,;_]/gu) ?? [];
  return marks.some((mark) => !/[^\d\s,;_]/.test(below.text) || !(isKnown(mark) || rows.includes(mark)));
}

/** Refuses a title that holds a board of its own. `above` is the title before it, in a pack. */
export function checkNoBoard(title: Line, next: Line, above: Line | undefined): void {
  const content = title.content.toLowerCase();
  // `Level 10/10` counts levels, unless boards are written that way here.
  const hasBars = (next.rows > 1 ? content : content.replace(NUMBERED, "t"))
    .split(/[\s,;:="()]/)
    .some((token) => {
      const rows = tokensOf(token);
      const cells = rows.join("");
      const isEven = rows[1]?.length > 1 && rows.every((row) => row.length === rows[0].length);
      return isEven && (next.rows > 1 || 2 * new Set(cells).size <= cells.length);
    });
  // Lines of one width that stand apart and repeat a cell, as `RGB` above `GBR`.
  const isApart = above?.width === title.width && !title.above && next.above;
  const cells = isApart ? tokensOf(`${above.text} ${content}`) : [];
  const isBlock = cells.length === 2 || new Set(cells).size < cells.length;
  if (!hasBars && !isBlock && !/[[{]\s*([["]|\d[\s,;]+\d)|x\d+:\w+,/.test(content)) return;
  const advice = isBlock ? "; list its cells in `symbols`" : "";
  throw new Misfit(`this may be a title or a board${IF_TITLE}${advice}`, title, title);
}

/** Refuses a title that names another size than the board's, or is too like one of its rows. */
export function checkTitle(
  title: Line,
  { values, shape }: Grid,
  symbols: readonly string[],
  reading: Reading,
): void {
  const content = title.content.toLowerCase();
  const sides = /\b[1-9]\d*( ?[x\xd7] ?\d+)+/.exec(content)?.[0].match(/\d+/g);
  if (sides && `${[...sides].sort()}` !== `${[...shape].sort()}`)
    throw new Misfit(wrongShape(shape, sides.map(Number)) + IF_TITLE, title);
  const labels = tokensOf(content).join("");
  if (labels.length + 1 === shape.at(-1) && /^a\W+b\W/.test(`${content} `))
    throw new Misfit(
      `these may be the columns' names, above rows that start with their numbers${IF_TITLE}`,
      title,
    );
  const highest = (reading.colors ?? 2) === 2 && values instanceof Uint32Array ? 1 : 9;
  if (!resemblesRow(title, shape, symbols, highest, reading.on)) return;
  const known = symbols.join("") || "0123456789";
  const stray = [...title.text.matchAll(/[^\s,;|/_]/gu)].find(
    ([mark]) => !known.includes(mark.toLowerCase()),
  );
  const found = `found ${describe(stray?.[0] ?? content)}`;
  const message = `${found}, but this board is written with ${names(symbols) || "digits"}${IF_TITLE}`;
  throw misfitAt(title, stray?.index, message);
}

function resemblesRow(
  line: Line,
  shape: Shape,
  symbols: readonly string[],
  highest: number,
  on?: string,
): boolean {
  const [width, height] = shape.toReversed();
  const title = line.content.toLowerCase();
  const rest = title.replace(width === height ? NUMBERED_ABOVE_SQUARE : NUMBERED, "t");
  if (rest !== title && /^(?:[a-z]{2,} +#?|level|stage|\u7b2c *)\d+\D?$/.test(title.replace(/[\s,;]+$/, "")))
    return false;
  const inWords = symbols.some((symbol) => /^\D{3}|^on$/.test(symbol));
  const isSymbol = (cell: string): boolean =>
    cell === "_" || (symbols.length > 0 ? symbols.includes(cell) : /^\d$/.test(cell));
  const tokens = tokensOf(title);
  const cells = inWords ? tokens : [...tokens.join("")];
  if (isGarbled(line)) {
    // A cell that did not decode has left one or two marks.
    const marks = tokensOf(line.text).join("").length / width;
    return symbols.length > 0 ? marks >= 1 && marks <= 2 : width !== height && (marks === 1 || marks === 2);
  }
  const known = cells.filter(isSymbol).length;
  const fits = Math.abs(cells.length - width) <= (inWords ? 0 : 1);
  // The rows below may lack the board's other symbol, which is then one of the strangers.
  const enough = inWords || (symbols.length === 1 && new Set(cells).size <= 3) ? 1 : cells.length / 2;
  if (known > cells.length * 0.7 || (fits && known >= enough)) return true;

  // A row with a word in one cell: `NaN 0 1`, `#REF!,0`.
  const fields = title.split(/ *[,;\t] */).filter(Boolean);
  if (2 * tokens.filter(isSymbol).length > tokens.length) return true;
  if (fields.length === width && fields.some(isSymbol)) return true;

  // A row among other text: `Input 101 (top)`. The outline has "c" for a cell and "t" for a letter of text.
  const isCell = (cell: string): boolean =>
    (isSymbol(cell) && !(+cell > highest)) || cell === on || (symbols.length === 1 && isKnown(cell));
  const outline = (inWords ? rest.split(/\W+/) : [...rest])
    .map((cell) => (isCell(cell) ? "c" : /\w/.test(cell) ? "t" : " "))
    .join("")
    .replace(/\b(\w) +(?=\w\b)/g, "$1");
  // A short row has no room for a slip, and may be part of any word.
  const slips = +(width > (symbols.length > 0 ? 3 : 2));
  const isRow = (run: string): boolean => run.length === width || run.length === width + 1;
  return outline.split(" ").some((word) => {
    const runs = word.split("t");
    return (
      (word.length === width && runs.length <= 1 + slips) || ((width > 2 || inWords) && runs.some(isRow))
    );
  });
}
