// The cells of a board as they are written, before it is known what they mean.
import { describe } from "../../base/checks.ts";
import { MAX_CELLS, MAX_COLORS } from "../../base/limits.ts";
import { FILLED, refusal, type Span } from "./lines.ts";
import type { Reading } from "./reading.ts";

/** A way to write a cell, in lower case, and where it was first met. */
export interface Token {
  readonly text: string;
  readonly at: number;
}

/** The separators between cells, by character code. Of those in one gap, the strongest counts. */
const SPACE = 1;
const TAB = 2;
const COMMA = 4;
const SEMICOLON = 8;
const separatorOf = (code: number): number =>
  code === 32 ? SPACE : code === 44 ? COMMA : code === 9 ? TAB : code === 59 ? SEMICOLON : 0;

export const EMPTY_CELL = 'found an empty cell, which may mean off (write "0") or a hole (write "_")';

export const isWord = (token: string): boolean => /^(on|off|true|false|null)$/i.test(token);

/** Whether `on` is a word of the user's own, which makes any word a symbol. */
export const namesWord = (on = ""): boolean => on.length > 1 && [...on].length > 1 && !isWord(on);

/** Whether cells are never run together. */
export const isInWords = ({ alphabet, on }: Reading): boolean => alphabet?.inWords ?? namesWord(on);

export const hasBars = (text: string): boolean => text.includes("/") || text.includes("|");

/** More than one if `|` or `/` parts a line. */
export const rowsIn = (line: string): number =>
  hasBars(line) ? line.split(/[|/]/).filter((row) => FILLED.test(row)).length : 1;

/** The cells in a row. */
export function widthOf(row: string, reading: Reading): number {
  let tokens = 0;
  for (const token = /[^\s,;|/]+/g; token.test(row); ) tokens++;
  if (tokens !== 1 || isInWords(reading)) return tokens;
  const run = row.replace(/[\s,;|/\udc00-\udfff]/g, "");
  return !reading.alphabet && isWord(run) ? 1 : run.length;
}

export function ragged(count: number, width: number): string {
  return `found a row of ${count} cell${count === 1 ? "" : "s"}, but the row above has ${width}`;
}

export class Cells {
  readonly span: Span;
  readonly tokens: Token[] = [];
  count = 0;
  /** For each cell, the index of its token. */
  readonly codes: Uint8Array;
  /** The same for each token so far: a character by its code, or a longer one. */
  readonly #characters: number[] = [];
  readonly #words = new Map<string, number>();
  readonly #reading: Reading;

  constructor(span: Span, reading: Reading) {
    [this.span, this.#reading] = [span, reading];
    this.codes = new Uint8Array(Math.min(span.text.length, MAX_CELLS));
  }

  /** Adds the cell from `at` to `end`. With `wide`, it may have several digits. */
  add(at: number, end: number, wide: boolean): void {
    const { text } = this.span;
    const known =
      end - at === 1 ? this.#characters[text.charCodeAt(at)] : this.#words.get(text.slice(at, end));
    this.codes[this.count++] = known ?? this.#learn(text.slice(at, end), at, wide);
  }

  /** Adds a row. With `whole`, a lone token is one cell. Gives the set of separators between its cells. */
  addRow(from: number, to: number, wide: boolean, whole: boolean): number {
    const { text } = this.span;
    const lone = whole ? null : /^([ \t]*)([^ \t,;]+)[ \t,;]*$/.exec(text.slice(from, to));
    if (lone && (this.#reading.alphabet || !isWord(lone[2]))) {
      for (let at = from + lone[1].length, end = at + lone[2].length, next = 0; at < end; at = next) {
        next = at + ((text.charCodeAt(at) & 0xfc00) === 0xd800 && at + 1 < end ? 2 : 1);
        this.add(at, next, false);
      }
      return 0;
    }
    let separators = 0;
    for (let at = from, isFirst = true; ; isFirst = false) {
      const gap = at;
      let strongest = 0;
      let isDouble = false;
      for (let kind = 0; at < to; at++) {
        kind = separatorOf(text.charCodeAt(at));
        if (kind === 0) break;
        isDouble ||= kind >= COMMA ? strongest >= COMMA : kind === TAB && strongest === TAB;
        strongest = Math.max(strongest, kind);
      }
      if (at === to) return separators;
      if (isFirst ? strongest >= COMMA : isDouble) throw refusal(this.span, EMPTY_CELL, gap);
      if (!isFirst) separators |= strongest;
      const start = at++;
      while (at < to && separatorOf(text.charCodeAt(at)) === 0) at++;
      this.add(start, at, wide);
    }
  }

  #learn(written: string, at: number, wide: boolean): number {
    const { alphabet, on } = this.#reading;
    const text = written.slice(0, 100).toLowerCase();
    const isNumber = /^\d+$/.test(text);
    const isCell = isNumber ? wide && text[0] !== "0" && +text < MAX_COLORS : namesWord(on) || isWord(text);
    if (!alphabet && !isCell && !/^.$/su.test(written)) {
      const one = isNumber
        ? "a number past 9 needs `colors` above 10 or a size line"
        : "name a word with `on`";
      const advice = wide
        ? `expected a symbol or a whole number from 0 to ${MAX_COLORS - 1}`
        : `it may be one cell (${one}) or several (part rows with line breaks, "|" or "/")`;
      throw refusal(this.span, `found ${describe(written)}; ${advice}`, at);
    }
    let code = this.tokens.findIndex((token) => token.text === text);
    if (code < 0) code = this.tokens.push({ text, at }) - 1;
    if (code > MAX_COLORS) throw refusal(this.span, "found text, but expected rows of cells", at);
    if (written.length === 1) this.#characters[written.charCodeAt(0)] = code;
    else this.#words.set(written, code);
    return code;
  }
}

/** Whether a row with this set of separators may be several, as `1 0; 0 1`. Semicolons may follow decimals. */
export function mayBeRows(separators: number, isSized: boolean, isAlone: boolean): boolean {
  const least = isSized ? COMMA | SEMICOLON : isAlone ? 0 : COMMA;
  return (separators & (separators - 1)) !== 0 && separators >= least;
}
