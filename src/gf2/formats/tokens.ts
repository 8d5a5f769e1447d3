import { describe } from "../../base/checks.ts";
import { FlipError } from "../../base/errors.ts";

/** The words of a matrix file, one at a time. A word that starts with `%` or `#` starts a comment, to the end of its line. */
export class Tokens {
  readonly #text: string;
  readonly #pattern = /[%#].*|\S+/g;
  /** The last word that was read, or "" at the end of the text. */
  #word = "";
  #index = 0;

  constructor(text: string, start = 0) {
    this.#text = text;
    this.#pattern.lastIndex = start;
  }

  next(): string {
    let match = this.#pattern.exec(this.#text);
    while (match && "%#".includes(match[0][0])) match = this.#pattern.exec(this.#text);
    this.#word = match?.[0] ?? "";
    this.#index = match?.index ?? this.#text.length;
    this.#pattern.lastIndex = this.#index + this.#word.length;
    return this.#word;
  }

  /** The next word, as a whole number. `what` says what it stands for: "a row". */
  integer(what: string, least = 0, most = Number.POSITIVE_INFINITY): number {
    this.next();
    return this.asInteger(what, least, most);
  }

  /** The same for the last word. */
  asInteger(what: string, least: number, most: number): number {
    const value = /^\d{1,20}$/.test(this.#word) ? Number(this.#word) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw this.unexpected(most === Number.POSITIVE_INFINITY ? what : `${what} from ${least} to ${most}`);
  }

  /** Refuses a text that is too short for `count` more words, before room is made for what they describe. */
  checkRoom(count: number): void {
    const left = this.#text.length - this.#pattern.lastIndex;
    if (left >= 2 * count) return;
    throw this.error(
      `found only ${left} more characters, but expected ${count} more numbers for these sizes`,
    );
  }

  /** The error for the last word. */
  unexpected(expected: string): FlipError {
    const found = this.#word === "" ? "the end of the text" : describe(this.#word);
    return this.error(`found ${found}, but expected ${expected}`);
  }

  /** An error at the last word. */
  error(message: string): FlipError {
    let line = 1;
    let start = 0;
    for (let end = this.#text.indexOf("\n"); end >= 0 && end < this.#index; line++) {
      start = end + 1;
      end = this.#text.indexOf("\n", start);
    }
    const column = this.#index - start + 1;
    return new FlipError("BAD_BOARD", `line ${line}, column ${column}: ${message}`, { line, column });
  }
}
