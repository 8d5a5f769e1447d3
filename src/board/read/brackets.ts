// Stage 4 for text in square brackets: JSON, and the matrices of MATLAB and NumPy.
import { describe } from "../../base/checks.ts";
import { cellOf, ragged, type Spelling, type Visit } from "./cells.ts";
import { BAR, BREAK, CELL, COMMA, codeAt, kindAt, SEMICOLON } from "./characters.ts";
import { ParseError } from "./parse-error.ts";

const OPEN = 91;
const CLOSE = 93;

export function opensBracket(text: string, at: number): boolean {
  return codeAt(text, at) === OPEN;
}

/** The offset just past the bracket that closes the one at `start`. */
export function bracketEnd(text: string, start: number): number {
  for (let at = start, depth = 0; at < text.length; at++) {
    const code = codeAt(text, at);
    if (code === CLOSE && --depth === 0) return at + 1;
    if (code === OPEN && ++depth > 3) {
      throw new ParseError("found brackets nested 4 deep, but expected at most 3 axes", at);
    }
  }
  throw new ParseError('found a "[" that is never closed', start);
}

/** Visits the cells of the balanced brackets at `start`, and returns their shape. */
export function walkBrackets(text: string, start: number, spelling: Spelling, visit: Visit): number[] {
  let at = start;

  const walkList = (): number[] => {
    let inner: number[] | undefined;
    let count = 0;
    let rows = 0;
    let width = 0;
    let comma = false;
    let newLine = false;
    const endRow = (): void => {
      if (count === 0) return;
      if (rows++ > 0 && count !== width) {
        throw new ParseError(ragged(count, width), at);
      }
      width = count;
      count = 0;
      comma = false;
    };

    for (at++; codeAt(text, at) !== CLOSE; ) {
      const kind = kindAt(text, at);
      if (kind !== CELL) {
        if (kind === BAR || (kind === COMMA && (comma || count === 0))) {
          throw new ParseError(`found ${describe(text[at])}, but expected a cell`, at);
        }
        if (kind === SEMICOLON && !inner?.length) endRow();
        comma ||= kind === COMMA;
        newLine ||= kind === BREAK;
        at++;
        continue;
      }
      // MATLAB starts a row with each line; in JSON a comma carries the row on.
      if (newLine && !comma && !inner?.length) endRow();
      const item = at;
      const shape = opensBracket(text, at) ? walkList() : walkCell();
      inner ??= shape;
      if (shape !== inner && `${shape}` !== `${inner}`) {
        throw new ParseError(`found ${nameOf(shape)}, but the one before is ${nameOf(inner)}`, item);
      }
      count++;
      comma = newLine = false;
    }
    endRow();
    if (inner === undefined) throw new ParseError("found empty brackets, but expected cells", at);
    at++;
    return rows > 1 ? [rows, width] : [width, ...inner];
  };

  const noAxes: number[] = [];
  const walkCell = (): number[] => {
    const token = at;
    while (kindAt(text, at) === CELL && codeAt(text, at) !== OPEN && codeAt(text, at) !== CLOSE) at++;
    // A string of several digits may be a row, so it is not taken for a number.
    const quotes = +(at - token > 2 && text[token] === '"' && text[at - 1] === '"');
    visit(cellOf(text, token + quotes, at - quotes, quotes ? { ...spelling, wide: false } : spelling), token);
    return noAxes;
  };

  return walkList();
}

function nameOf(shape: number[]): string {
  return shape.length === 0 ? "a cell" : `an array of ${shape.join("x")}`;
}

/** The rows of a JSON array of strings, or undefined for any other text. */
export function quotedRows(text: string): string | undefined {
  if (!/^\[\s*"/.test(text)) return undefined;
  try {
    const rows: unknown[] = JSON.parse(text);
    return rows.every((row) => typeof row === "string" && !row.includes("[")) ? rows.join("\n") : undefined;
  } catch {
    return undefined;
  }
}
