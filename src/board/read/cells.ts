// The cells of a board as they are written, before it is known what they mean.
import { checkLimit, describe } from "../../base/checks.ts";
import { MAX_CELLS, MAX_COLORS } from "../../base/limits.ts";
import type { Line } from "./lines.ts";
import { misfitAt } from "./misfit.ts";
import type { Reading } from "./reading.ts";

/** A way to write a cell, in lower case, and where it was first met. */
export interface Token {
  readonly text: string;
  readonly line: Line;
  readonly at: number;
}

/** The separators between cells, by character code. Of those in one gap, the strongest counts. */
const SPACE = 1;
const TAB = 2;
const COMMA = 4;
const SEMICOLON = 8;
const separatorOf = (code: number): number =>
  code === 32 ? SPACE : code === 44 ? COMMA : code === 9 ? TAB : code === 59 ? SEMICOLON : 0;

export const isWord = (token: string): boolean => /^(on|off|true|false|null)$/i.test(token);

/** Whether `on` is a word of the user's own, which makes any word a symbol. */
export const namesWord = (on = ""): boolean => on.length > 1 && [...on].length > 1 && !isWord(on);

export function ragged(count: number, width: number): string {
  return `found a row of ${count} cell${count === 1 ? "" : "s"}, but the row above has ${width}`;
}

export class Cells {
  readonly tokens: Token[] = [];
  count = 0;
  /** For each cell, the index of its token. */
  #codes = new Uint8Array(64);
  /** The same for each token so far: a character by its code, or a longer one. */
  readonly #characters: number[] = [];
  readonly #words = new Map<string, number>();
  readonly #reading: Reading;

  constructor(reading: Reading) {
    this.#reading = reading;
  }

  get codes(): Uint8Array {
    return this.#codes.slice(0, this.count);
  }

  /** Adds the cell from `at` to `end` of `text`, which starts at `line`. With `wide`, it may have several digits. */
  add(line: Line, text: string, at: number, end: number, wide: boolean): void {
    const key = end - at === 1 ? text.charCodeAt(at) : text.slice(at, end);
    const known = typeof key === "number" ? this.#characters[key] : this.#words.get(key);
    const code = known ?? this.#learn(key, text.slice(at, end), line, at, wide);
    if (this.count === this.#codes.length) this.#grow();
    this.#codes[this.count++] = code;
  }

  /** Adds a row of a line. With `whole`, a lone token is one cell. Gives the set of separators between its cells. */
  addRow(line: Line, from: number, to: number, wide: boolean, whole: boolean): number {
    const { text } = line;
    const lone = whole ? null : /^([ \t]*)([^ \t,;]+)[ \t,;]*$/.exec(text.slice(from, to));
    if (lone && (this.#reading.alphabet || !isWord(lone[2]))) {
      this.#addRun(line, from + lone[1].length, from + lone[1].length + lone[2].length);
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
      if (isFirst ? strongest >= COMMA : isDouble)
        throw misfitAt(
          line,
          gap,
          'found an empty cell, which may mean off (write "0") or a hole (write "_")',
        );
      if (!isFirst) separators |= strongest;
      const start = at;
      while (at < to && separatorOf(text.charCodeAt(at)) === 0) at++;
      this.add(line, text, start, at, wide);
    }
  }

  /** The loop that reads big boards. */
  #addRun(line: Line, from: number, to: number): void {
    const { text } = line;
    const seen = this.#characters;
    for (let at = from; at < to; ) {
      const next = at + ((text.codePointAt(at) as number) > 0xffff ? 2 : 1);
      this.add(line, text, at, next, false);
      const codes = this.#codes;
      let { count } = this;
      for (at = next; at < to && count < codes.length; at++) {
        const code = seen[text.charCodeAt(at)];
        if (code === undefined || text.charCodeAt(at) > 0xd7ff) break;
        codes[count++] = code;
      }
      this.count = count;
    }
  }

  #grow(): void {
    checkLimit(this.count + 1, MAX_CELLS, (cells) => `the text has ${cells} cells or more`);
    const codes = new Uint8Array(Math.min(4 * this.count, MAX_CELLS));
    codes.set(this.#codes);
    this.#codes = codes;
  }

  #learn(key: string | number, written: string, line: Line, at: number, wide: boolean): number {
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
      throw misfitAt(line, at, `found ${describe(written)}; ${advice}`);
    }
    let code = this.tokens.findIndex((token) => token.text === text);
    if (code < 0) code = this.tokens.push({ text, line, at }) - 1;
    if (code > MAX_COLORS) throw misfitAt(line, at, "found text, but expected rows of cells");
    if (typeof key === "number") this.#characters[key] = code;
    else this.#words.set(key, code);
    return code;
  }
}

/** Whether a row with this set of separators may be several, as `1 0; 0 1`. Semicolons may follow decimals. */
export function mayBeRows(separators: number, isSized: boolean, isAlone: boolean): boolean {
  const least = isSized ? COMMA | SEMICOLON : isAlone ? 0 : COMMA;
  return (separators & (separators - 1)) !== 0 && separators >= least;
}
