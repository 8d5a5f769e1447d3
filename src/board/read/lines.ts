// Text that may still be arriving, and places in it. Nothing is kept for each line, so a tall board takes no more
// memory than a wide one.
// Regular expressions here and in the command escape what is not ASCII: one such character in a bundle makes all of
// it a two-byte string, which is slower to load.
import { FlipError } from "../../base/errors.ts";

/** Some lines, and the number of the first. */
export interface Span {
  readonly text: string;
  readonly line: number;
}

/** Waits for more whole lines, which end in "\n". It gives undefined at the end of the text. */
export type More = () => string | undefined;

export class Input {
  /** The lines that came last, of which those from `at` on are unread. */
  text: string;
  at = 0;
  /** The number of the line at `at`. */
  line: number;
  readonly #more: More | undefined;

  constructor(text: string, more?: More, line = 1) {
    [this.text, this.#more, this.line] = [text, more, line];
  }

  /** Whether anything is unread. If nothing has come, this waits. */
  hasMore(): boolean {
    while (this.at === this.text.length) {
      const text = this.#more?.();
      if (text === undefined) return false;
      [this.text, this.at] = [text, 0];
    }
    return true;
  }

  /** The line that starts at an offset, with its line break. This never waits. */
  lineAt(at = this.at): string {
    return this.text.slice(at, this.text.indexOf("\n", at) + 1 || undefined);
  }

  /** The next line that has come, with its number. */
  here(): Span {
    return { text: this.lineAt(), line: this.line };
  }

  /** Up to `most` lines from an offset on, as far as the next blank one. */
  block(most: number, at = this.at): string[] {
    const lines: string[] = [];
    for (let line = ""; lines.length < most; at += line.length) {
      line = this.lineAt(at);
      if (!FILLED.test(line)) break;
      lines.push(line);
    }
    return lines;
  }

  /** The next line, or "" at the end. */
  peekLine(): string {
    return this.hasMore() ? this.lineAt() : "";
  }

  /** Takes so many characters, or else a line. */
  take(length = this.peekLine().length): string {
    const lines = this.text.slice(this.at, this.at + length);
    this.at += length;
    this.line += countBreaks(lines);
    return lines;
  }

  /** Puts back the lines that were taken last. */
  unread(lines: string): void {
    if (lines.length > this.at) [this.text, this.at] = [lines + this.text.slice(this.at), 0];
    else this.at -= lines.length;
    this.line -= countBreaks(lines);
  }
}

function countBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** A line is *blank* if it has nothing but separators. */
export const FILLED = /[^\s,;|/]/;

export const tokensOf = (text: string): string[] => text.toLowerCase().match(/[^\s,;|/]+/g) ?? [];

/** Takes the blank lines at the front. With `waits` false, only those that have come. */
export function takeBlanks(input: Input, waits = true): string {
  let blanks = "";
  while ((waits ? input.hasMore() : input.lineAt()) && !FILLED.test(input.lineAt())) blanks += input.take();
  return blanks;
}

/** Text with one kind of line break and of space, full-width forms as ASCII, and emoji without their style marks. */
export function narrow(text: string): string {
  if (!/[^\n\t -~]/.test(text)) return text;
  return text
    .replace(/\r\n?|[\x85\u2028\u2029]/g, "\n")
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/\ufe0e|\ufe0f/g, "")
    .replace(/[^\S\n\t ]/g, " ")
    .replaceAll("\u3001", ",");
}

/** Refuses a span at an offset, which is by default that of its first cell. */
export function refusal({ text, line }: Span, reason: string, at = text.search(FILLED)): FlipError {
  const before = text.slice(0, Math.max(at, 0));
  const column = before.slice(before.lastIndexOf("\n") + 1).replace(/[\udc00-\udfff]/g, "").length + 1;
  const place = { line: line + countBreaks(before), column };
  return new FlipError("BAD_BOARD", `line ${place.line}, column ${column}: ${reason}`, place);
}

/** A refusal's message without its place. */
export const reasonOf = ({ message }: Error): string => message.replace(/^line \d+, column \d+: /, "");
