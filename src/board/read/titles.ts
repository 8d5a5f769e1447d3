// Whether skipping a title would lose a row or a board, or overlook a size.
import { describe } from "../../base/checks.ts";
import { plain } from "./characters.ts";
import type { Entry, Source } from "./extent.ts";
import { tokensOf } from "./heading.ts";
import { contentOf, type Line } from "./lines.ts";
import { ParseError } from "./parse-error.ts";
import { type Reading, wrongShape } from "./reading.ts";
import { isKnown } from "./symbols.ts";

export const IF_TITLE = " (put a size line under any title)";

/** A title's own number, as in `Level 10` or `Case 1-1`. One that further digits follow may start a row. */
const NUMBERED = /(level|puzzle|case|test|board|par|#|\u7b2c) *\d{1,3}([-./]\d+)?(?![\s,;|/]*\d)/g;
/** Above a square board no row seems to be missing, so any word may have a number. */
const NUMBERED_ABOVE_SQUARE = /([a-z]|#|\u7b2c) *\d{1,3}([-./]\d+)?(?![\s,;|/]*\d)/g;

/** Whether a line has a mark that the rows under it, from `below` on, would not have. */
export function mayBeTitle(text: string, line: Line, below: Line): boolean {
  const rows = plain(text.slice(below.first, below.end + 200));
  const inSymbols = /[^\d\s,;_]/.test(contentOf(text, below));
  const marks = plain(contentOf(text, line).slice(0, 200)).match(/[^\d\s,;_]/gu) ?? [];
  return marks.some((mark) => !inSymbols || !(isKnown(mark) || rows.includes(mark)));
}

/** Refuses a title that holds a board of its own. `below` is the next line, and `above` the title before. */
export function checkNoBoard(
  { text, pack }: Source,
  title: Line,
  below: Line,
  above: Line | undefined,
): void {
  const content = plain(contentOf(text, title));
  // `Level 10/10` counts levels, unless boards are written that way here.
  const hasBars =
    title.rows > 1 &&
    (below.rows > 1 ? content : content.replace(NUMBERED, "t")).split(/[\s,;:="()]/).some((token) => {
      const rows = tokensOf(token);
      const cells = rows.join("");
      const even = rows[1]?.length > 1 && rows.every((row) => row.length === rows[0].length);
      return even && (below.rows > 1 || 2 * new Set(cells).size <= cells.length);
    });
  // Lines of one width that stand apart and repeat a cell, as `RGB` above `GBR`.
  const cells =
    pack && above?.width === title.width && title.gap === 0 && below.gap > 0
      ? tokensOf(text.slice(above.first, title.end))
      : [];
  const isBlock = cells.length === 2 || new Set(cells).size < cells.length;
  if (hasBars || isBlock || /[[{]\s*([["]|\d[\s,;]+\d)|x\d+:\w+,/.test(content)) {
    throw new ParseError(`this may be a title or a board${IF_TITLE}`, title.first, title.end);
  }
}

/** Refuses a title that names another size than the board's, or is too like one of its rows. */
export function checkTitle({ text, reading }: Source, title: Line, entry: Entry): void {
  const content = plain(contentOf(text, title));
  const { grid, symbols, next } = entry;
  const end = title.rows > 1 ? title.end : next ? next.start - 1 : text.length;
  const sides = /\b[1-9]\d*( ?[x\xd7] ?\d+)+/.exec(content)?.[0].match(/\d+/g);
  if (sides && `${[...sides].sort()}` !== `${[...grid.shape].sort()}`) {
    throw new ParseError(wrongShape(grid.shape, sides.map(Number)) + IF_TITLE, title.first, end);
  }
  if (!resemblesRow(content, entry, reading)) return;
  const known = symbols.join("") || "0123456789";
  const stray = [...contentOf(text, title).matchAll(/[^\s,;|/_]/gu)].find(
    ([mark]) => !known.includes(plain(mark)),
  );
  const written = symbols.map((symbol) => describe(symbol)).join(" and ") || "digits";
  throw new ParseError(
    `found ${describe(stray?.[0] ?? content)}, but this board is written with ${written}${IF_TITLE}`,
    title.first + (stray?.index ?? 0),
    end,
  );
}

function resemblesRow(title: string, { grid, symbols }: Entry, { on, colors = 2 }: Reading): boolean {
  const [width, height] = grid.shape.toReversed();
  const inWords = symbols.some((symbol) => /^\D{3}|^on$/.test(symbol));
  const isSymbol = (cell: string): boolean =>
    cell === "_" || (symbols.length > 0 ? symbols.includes(cell) : /^\d$/.test(cell));
  const tokens = tokensOf(title);
  const cells = inWords ? tokens : [...tokens.join("")];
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
  const binary = colors === 2 && grid.values instanceof Uint32Array;
  const isCell = (cell: string): boolean =>
    (isSymbol(cell) && !(binary && +cell > 1)) || cell === on || (symbols.length === 1 && isKnown(cell));
  const rest = title.replace(width === height ? NUMBERED_ABOVE_SQUARE : NUMBERED, "t");
  const outline = (inWords ? rest.split(/\W+/) : [...rest])
    .map((cell) => (isCell(cell) ? "c" : /\w/.test(cell) ? "t" : " "))
    .join("")
    .replace(/\b(\w) +(?=\w\b)/g, "$1");
  // A short row has no room for a slip, and may be part of any word.
  const slips = +(width > (symbols.length > 0 ? 3 : 2));
  return outline.split(" ").some((word) => {
    const runs = word.split("t");
    const isRow = (run: string): boolean => run.length === width || run.length === width + 1;
    return (
      (word.length === width && runs.length <= 1 + slips) || ((width > 2 || inWords) && runs.some(isRow))
    );
  });
}
