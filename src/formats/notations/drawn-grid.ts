// Grids that are drawn with bars and borders, in box-drawing characters or ASCII, and Markdown tables.
import { EMPTY_CELL } from "../../board/read/cells.ts";
import { FormatError, finalError } from "../error.ts";
import { byRuns, type Context, type Lines, type Notation } from "./notation.ts";

const BAR = /[|\u2502\u2503\u2551]/;
const BORDER = /^[\s|:+=\-\u2500-\u257f]*$/;
/** What a border has, and a row of `-` for off has not. */
const STROKE = /[-=:][-=]|-:|\+-|[\u2500\u2501\u250c-\u2550\u2552-\u2570]/;

const DRAWN = new RegExp(`${BAR.source}|(?=${BORDER.source}).*(${STROKE.source})`);

const isBorder = (line = ""): boolean => BORDER.test(line) && STROKE.test(line);

export const drawnGrid: Notation = {
  sign: BAR,
  rewrite(lines, context) {
    // Two borders in a row are the foot of one grid and the head of the next, so the foot parts them.
    const isFoot = (i: number): boolean =>
      isBorder(lines[i]) && isBorder(lines[i + 1]) && /[+\u2500-\u257f]/.test(lines[i]);
    return byRuns(
      lines.map((line, i) => (isFoot(i) ? "" : line)),
      DRAWN,
      (run, top) => plainRows(run, top, context) ?? run,
    );
  },
};

/** Undefined if the lines are no grid. */
function plainRows(lines: readonly string[], top: number, { colors = 2 }: Context): Lines | undefined {
  const rows = lines.flatMap((text, line) => (isBorder(text) ? [] : [{ line, cells: text.split(BAR) }]));
  const isFramed = rows.every(({ cells }) => cells.length > 2 && (cells[0] + cells.at(-1)).trim() === "");
  if (rows.length === 0 || (rows.length === lines.length && (!isFramed || rows.length < 2))) return undefined;
  for (const row of rows)
    row.cells = row.cells.slice(+isFramed, isFramed ? -1 : undefined).map((cell) => cell.trim());
  // Bars also part the rows of a board on one line.
  const isRow = (cell: string): boolean =>
    /\s/.test(cell) || (colors <= 10 && /^[01bwxo.#*_-]{2,}$/i.test(cell));
  if (rows.slice(+(rows.length > 1)).some(({ cells }) => cells.length > 1 && cells.some(isRow)))
    return undefined;
  // Borders stand between all rows, or under a heading alone.
  const borders = rows.slice(1).filter((row, i) => row.line > rows[i].line + 1);
  if (borders.length > +(borders[0] === rows[1]) && borders.length < rows.length - 1)
    throw finalError(
      "this border may part two boards, or two rows of one",
      top + borders[borders.length - 1].line - 1,
    );
  if (rows.length > 2 && rows[1].line === 1 && rows[1].cells.every((cell) => cell === "-")) {
    // Markdown's `|-|-|` under a heading, unless `-` is a cell of this board.
    const others = new Set(rows.toSpliced(1, 1).flatMap(({ cells }) => cells));
    if (others.has("-") ? others.size > 2 : others.size < 2)
      throw new FormatError("this may be a row that is off, or the line under a heading", top + 1);
    if (!others.has("-")) rows.splice(1, 1);
  }
  const hasHeading = rows[1]?.line > rows[0].line + 1;
  if (hasHeading && rows[0].cells.every((cell) => cell === "")) rows.shift();
  const plain: (string | null)[] = lines.map(() => null);
  for (const { line, cells } of rows) {
    // The corner above the rows' numbers may be empty.
    if (cells.includes("", +(line === rows[0].line && new Set(cells).size === cells.length)))
      throw new FormatError(EMPTY_CELL, top + line);
    plain[line] = lines[line].split(BAR).join(" ");
  }
  return plain;
}
