// Stage 4: the cells of plain rows.
import { describe } from "../../base/checks.ts";
import { MAX_COLORS } from "../../base/limits.ts";
import {
  BAR,
  BREAK,
  CELL,
  COMMA,
  codeAt,
  continuesSymbol,
  kindAt,
  plain,
  SEMICOLON,
  TAB,
} from "./characters.ts";
import { ParseError } from "./parse-error.ts";

/** As a set of separators. Together they may be decimal commas, or rows on one line. */
export const COMMA_AND_SEMICOLON = (1 << COMMA) | (1 << SEMICOLON);

export interface Visit {
  /** Takes each cell in turn, as a number or as a symbol in plain spelling, with its offset. */
  (cell: number | string, at: number): void;
  /** A short cut for big boards: takes the ASCII digits that a run starts with, and counts them. */
  digits?(text: string, start: number, end: number): number;
}

/** How to take a token, which is what stands between separators. */
export interface Spelling {
  /** A row's only token is one cell, not cells run together. */
  readonly whole: boolean;
  /** A number may have several digits. */
  readonly wide: boolean;
  /** Any word may be a symbol. */
  readonly words: boolean;
  /** The user has listed the symbols, so every token is passed on as it stands. */
  readonly listed: boolean;
  /**
   * The least set of mixed separators that may part rows as well as cells: any in a lone line of unknown
   * shape, any with a comma or a semicolon in other rows of unknown shape, and else those two together.
   */
  readonly mixed: number;
}

export function isWord(token: string): boolean {
  return /^(on|off|true|false|null)$/.test(token);
}

/** Whether `on` is a word of the user's own, which makes any word a symbol. */
export function namesWord(on: string | undefined): boolean {
  return on !== undefined && [...on].length > 1 && !isWord(on);
}

export function ragged(count: number, width: number): string {
  return `found a row of ${count} cell${count === 1 ? "" : "s"}, but the row above has ${width}`;
}

/** The cell that the token from `start` to `end` stands for. */
export function cellOf(text: string, start: number, end: number, spelling: Spelling): number | string {
  if (end - start > 1) return longCellOf(text, start, end, spelling);
  const code = codeAt(text, start);
  if (code >= 48 && code <= 57) return code - 48;
  if (code < 128) return String.fromCharCode(code >= 65 && code <= 90 ? code + 32 : code);
  return String.fromCharCode(code).toLowerCase();
}

function longCellOf(text: string, start: number, end: number, spelling: Spelling): number | string {
  if (spelling.listed) return plain(text.slice(start, Math.min(end, start + 100)));
  let number = 0;
  for (let at = start; at < end && number >= 0; at++) {
    const digit = codeAt(text, at) - 48;
    number = digit >= 0 && digit <= 9 ? number * 10 + digit : -1;
  }
  if (spelling.wide && number >= 0 && number < MAX_COLORS && codeAt(text, start) !== 48) return number;
  const written = text.slice(start, end);
  const token = number < 0 ? plain(written.slice(0, 100)) : "";
  if (number < 0 && (spelling.words || isWord(token) || /^\D$/u.test(token))) return token;
  const cell =
    number < 0 ? "name a word with `on`" : "a number past 9 needs `colors` above 10 or a size line";
  const advice = spelling.wide
    ? `expected a symbol or a whole number from 0 to ${MAX_COLORS - 1}`
    : `it may be one cell (${cell}) or several (part rows with line breaks, "|" or "/")`;
  throw new ParseError(`found ${describe(written)}; ${advice}`, start);
}

/** Visits the cells of the rows from `start` to `end`, and returns how many each row has. */
export function walkRows(text: string, start: number, end: number, spelling: Spelling, visit: Visit): number {
  let width = 0;
  let rowsInLine = 0;
  let emptyRow = -1;
  for (let at = start; at < end; at++) {
    const rowStart = at;
    let count = 0;
    let separators = 0;
    for (;;) {
      const gapStart = at;
      let strongest = CELL;
      let repeated = false;
      let kind = kindAt(text, at);
      for (; kind !== CELL && kind < BAR; kind = kindAt(text, ++at)) {
        repeated ||= kind >= COMMA ? strongest >= COMMA : kind === TAB && strongest === TAB;
        strongest = Math.max(strongest, kind);
      }
      if (kind !== CELL) break;
      if (count === 0 ? strongest >= COMMA : repeated) {
        throw new ParseError(
          'found an empty cell, which may mean off (write "0") or a hole (write "_")',
          gapStart,
        );
      }
      if (count > 0) separators |= 1 << strongest;

      const token = at;
      while (kindAt(text, at) === CELL) at++;
      if (count > 0 || spelling.whole || !runsTogether(text, token, at, spelling)) {
        visit(cellOf(text, token, at, spelling), token);
        count++;
        continue;
      }
      count = walkRun(text, token, at, spelling, visit);
    }

    if (count > 0) {
      if (emptyRow >= 0)
        throw new ParseError("found an empty row, but expected cells between the bars", emptyRow);
      if (width > 0 && count !== width) {
        throw new ParseError(ragged(count, width), rowStart);
      }
      if ((separators & (separators - 1)) !== 0 && separators >= spelling.mixed) {
        throw new ParseError(
          'with two kinds of separator this may be one row or several (part rows with "/")',
          rowStart,
        );
      }
      width = count;
      rowsInLine++;
    } else if (rowsInLine > 0) emptyRow = rowStart;
    if (kindAt(text, at) === BREAK) {
      rowsInLine = 0;
      emptyRow = -1;
    }
  }
  return width;
}

/** Visits cells that are run together, and counts them. */
function walkRun(text: string, start: number, end: number, spelling: Spelling, visit: Visit): number {
  let count = visit.digits?.(text, start, end) ?? 0;
  for (let at = start + count, next = at; at < end; at = next, count++) {
    do next++;
    while (next < end && continuesSymbol(text.charCodeAt(next)));
    visit(cellOf(text, at, next, spelling), at);
  }
  return count;
}

/** Whether a row's first token is also its last, and no word. */
function runsTogether(text: string, start: number, end: number, { listed }: Spelling): boolean {
  let at = end;
  while (kindAt(text, at) !== CELL && kindAt(text, at) < BAR) at++;
  if (kindAt(text, at) === CELL) return false;
  // Rows of digits, and of "b" and "w", are told from words without making a string of them.
  const letter = codeAt(text, start) | 32;
  return listed || end - start > 5 || letter < 102 || letter > 116 || !isWord(plain(text.slice(start, end)));
}
