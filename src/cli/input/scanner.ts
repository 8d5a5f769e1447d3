import { quote } from "../../display/words.ts";
import { Refusal } from "../refusal.ts";
import type { File } from "./file.ts";

/** Reads a judge's input as `cin` and `scanf` do, with any white space between its parts. */
export class Scanner {
  readonly #file: File;
  #at = 0;

  constructor(file: File) {
    this.#file = file;
  }

  atEnd(): boolean {
    const { text } = this.#file;
    while (this.#at < text.length && text[this.#at].trim() === "") this.#at++;
    return this.#at === text.length;
  }

  end(): void {
    if (!this.atEnd()) throw this.#refusal("the end of the input");
  }

  /** Which of `symbols` the next character is. */
  symbol(symbols: string): number {
    const index = this.atEnd() ? -1 : symbols.indexOf(this.#file.text[this.#at]);
    if (index < 0) throw this.#refusal([...symbols].map(quote).join(" or "));
    this.#at++;
    return index;
  }

  /** The next word, which by default must only be safe to print again. */
  word(what: string, fits = (word: string): boolean => /^\P{Cc}+$/u.test(word)): string {
    const word = this.#peek();
    if (!fits(word)) throw this.#refusal(what);
    this.#at += word.length;
    return word;
  }

  integer(what: string, least: number, most: number): number {
    const fits = (word: string): boolean => /^\+?\d+$/.test(word) && +word >= least && +word <= most;
    return +this.word(`${what}, from ${least} to ${most}`, fits);
  }

  #peek(): string {
    return this.atEnd() ? "" : (/\S+/.exec(this.#file.text.slice(this.#at))?.[0] ?? "");
  }

  #refusal(expected: string): Refusal {
    const found = this.atEnd() ? "the end of the input" : quote(this.#peek());
    const lines = this.#file.text.slice(0, this.#at).split(/\r\n?|\n/);
    const place = `${this.#file.name}:${lines.length}:${lines[lines.length - 1].length + 1}`;
    return new Refusal(`${place}: found ${found}, but expected ${expected}`);
  }
}
