// Text in square brackets: JSON, and the matrices of MATLAB and NumPy.
import { describe } from "../../base/checks.ts";
import { type Cells, ragged } from "./cells.ts";
import type { Line } from "./lines.ts";
import { Misfit, misfitAt } from "./misfit.ts";

/** The text from the start of `first` to the bracket that closes its own, and the line of that. */
export function bracketsAt(first: Line): { text: string; last: Line } {
  let text = "";
  let depth = 0;
  for (let line: Line | undefined = first; line; line = line.next()) {
    if (text) text += `\n${line.above}`;
    for (const { 0: bracket, index } of line.text.matchAll(/[[\]]/g)) {
      depth += bracket === "[" ? 1 : -1;
      if (depth > 3) throw misfitAt(line, index, "found brackets nested 4 deep, but expected at most 3 axes");
      if (depth > 0) continue;
      const more = line.text.slice(index + 1).search(/[^\s,;|/]/);
      if (more < 0) return { text: text + line.text.slice(0, index + 1), last: line };
      throw misfitAt(line, index + 1 + more, 'found further text after "]", but expected a new line');
    }
    text += line.text;
  }
  throw new Misfit('found a "[" that is never closed', first);
}

/** Adds the cells of such a text, and gives their shape. */
export function readBrackets(first: Line, text: string, cells: Cells): number[] {
  const CELL = /[^\s,;|/[\]]+/y;
  const NO_AXES: number[] = [];
  let at = first.indent;
  const nameOf = (shape: number[]): string => (shape.length ? `an array of ${shape.join("x")}` : "a cell");

  const readCell = (): number[] => {
    CELL.lastIndex = at;
    if (!CELL.test(text)) throw misfitAt(first, at, `found ${describe(text[at])}, but expected a cell`);
    const end = CELL.lastIndex;
    // A string of several digits may be a row, so it is not taken for a number.
    const quotes = +(end - at > 2 && text[at] === '"' && text[end - 1] === '"');
    cells.add(first, text, at + quotes, end - quotes, !quotes);
    at = end;
    return NO_AXES;
  };

  const readList = (): number[] => {
    let inner: number[] | undefined;
    let [count, rows, width] = [0, 0, 0];
    let [comma, newLine] = [false, false];
    const endRow = (): void => {
      if (count === 0) return;
      if (rows++ > 0 && count !== width) throw misfitAt(first, at, ragged(count, width));
      [width, count, comma] = [count, 0, false];
    };
    for (at++; text[at] !== "]"; ) {
      const mark = text[at];
      if (" \t\n;".includes(mark) || (mark === "," && !comma && count > 0)) {
        if (mark === ";" && !inner?.length) endRow();
        comma ||= mark === ",";
        newLine ||= mark === "\n";
        at++;
        continue;
      }
      // MATLAB starts a row with each line; in JSON a comma carries the row on.
      if (newLine && !comma && !inner?.length) endRow();
      const item = at;
      const shape = mark === "[" ? readList() : readCell();
      inner ??= shape;
      if (shape !== inner && `${shape}` !== `${inner}`)
        throw misfitAt(first, item, `found ${nameOf(shape)}, but the one before is ${nameOf(inner)}`);
      count++;
      comma = newLine = false;
    }
    endRow();
    if (inner === undefined) throw misfitAt(first, at, "found empty brackets, but expected cells");
    at++;
    return rows > 1 ? [rows, width] : [width, ...inner];
  };

  return readList();
}

/** The rows of a JSON array of strings, or undefined for any other text. */
export function quotedRows(text: string): string | undefined {
  if (!/^\s*\[\s*"/.test(text)) return undefined;
  try {
    const rows: unknown[] = JSON.parse(text);
    return rows.every((row) => typeof row === "string" && !row.includes("[")) ? rows.join("\n") : undefined;
  } catch {
    return undefined;
  }
}
