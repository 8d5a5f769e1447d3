// Text in square brackets: JSON, and the matrices of MATLAB and NumPy.
import { describe } from "../../base/checks.ts";
import { type Cells, ragged } from "./cells.ts";
import { FILLED, type Input, refusal, type Span } from "./lines.ts";

/** Takes the lines up to the bracket that closes the first one. */
export function takeBrackets(input: Input): Span {
  const span = { text: "", line: input.line };
  for (let depth = 0; input.hasMore(); ) {
    const [line, start] = [input.take(), span.text.length];
    span.text += line;
    for (const { 0: bracket, index } of line.matchAll(/[[\]]/g)) {
      depth += bracket === "[" ? 1 : -1;
      if (depth > 3)
        throw refusal(span, "found brackets nested 4 deep, but expected at most 3 axes", start + index);
      if (depth > 0) continue;
      if (!FILLED.test(line.slice(index + 1))) return span;
      throw refusal(span, 'found further text after "]", but expected a new line', start + index + 1);
    }
  }
  throw refusal(span, 'found a "[" that is never closed');
}

/** Adds the cells of such lines, and gives their shape. */
export function readBrackets(cells: Cells): number[] {
  const { span } = cells;
  const { text } = span;
  const CELL = /[^\s,;|/[\]]+/y;
  const NO_AXES: number[] = [];
  let at = text.indexOf("[");
  const nameOf = (shape: number[]): string => (shape.length ? `an array of ${shape.join("x")}` : "a cell");

  const readCell = (): number[] => {
    CELL.lastIndex = at;
    if (!CELL.test(text)) throw refusal(span, `found ${describe(text[at])}, but expected a cell`, at);
    const end = CELL.lastIndex;
    // A string of several digits may be a row, so it is not taken for a number.
    const quotes = +(end - at > 2 && text[at] === '"' && text[end - 1] === '"');
    cells.add(at + quotes, end - quotes, !quotes);
    at = end;
    return NO_AXES;
  };

  const readList = (): number[] => {
    let inner: number[] | undefined;
    let [count, rows, width] = [0, 0, 0];
    let [comma, newLine] = [false, false];
    const endRow = (): void => {
      if (count === 0) return;
      if (rows++ > 0 && count !== width) throw refusal(span, ragged(count, width), at);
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
        throw refusal(span, `found ${nameOf(shape)}, but the one before is ${nameOf(inner)}`, item);
      count++;
      comma = newLine = false;
    }
    endRow();
    if (inner === undefined) throw refusal(span, "found empty brackets, but expected cells", at);
    at++;
    return rows > 1 ? [rows, width] : [width, ...inner];
  };

  return readList();
}

/** The rows of a JSON array of strings, or undefined for any other text. */
export function quotedRows(text: string): string | undefined {
  if (!/^\s*\[\s*"/.test(text)) return undefined;
  try {
    const rows: unknown[] = JSON.parse(text.slice(0, text.lastIndexOf("]") + 1));
    return rows.every((row) => typeof row === "string" && !row.includes("[")) ? rows.join("\n") : undefined;
  } catch {
    return undefined;
  }
}
