// Text that may still be arriving, taken a line or a passage at a time.
import { FormatError } from "./error.ts";

/** The most that is read as a whole: room for the largest board, with a separator after each cell. */
export const MAX_TEXT = 2 ** 28 + 2 ** 24;
const LINE = /[^\r\n]*(?:\r\n?|\n)?/y;
/** Up to the end of an empty line, if that is the first or follows a line break. */
const EMPTY_LINE = /(?:^|\n|\r(?!\n)) *(?:\r\n?|\n)/g;
/** A whole board on one line, with rows of two cells or more. */
const ONE_LINE = /^[\w.#*]{2,}(?:[/|][\w.#*]{2,})+\s*$/;

export class Input {
  /** Whole lines that have come, of which those from `at` on are unread. */
  text: string;
  at = 0;
  /** The number of the line at `at`. */
  line = 1;
  readonly #more: (() => string | undefined) | undefined;
  /** The start of a line that has not ended yet. */
  #tail = "";

  /** `more` waits for what follows `text`, and gives undefined at the end. */
  constructor(text: string, more?: () => string | undefined) {
    this.text = text;
    this.#more = more;
  }

  /** Whether anything is unread. If nothing has come, this waits. */
  hasMore(): boolean {
    while (this.at === this.text.length) {
      const chunk = this.#more?.();
      if (chunk === undefined && this.#tail === "") return false;
      // A carriage return at the end may be half of a line break.
      let end = (chunk?.lastIndexOf("\n") ?? -1) + 1;
      end += (chunk?.slice(end, -1).lastIndexOf("\r") ?? -1) + 1;
      const hasLine = end > 0 || chunk === undefined;
      this.text = hasLine ? this.#tail + (chunk ?? "").slice(0, end) : "";
      this.#tail = checked((hasLine ? "" : this.#tail) + (chunk ?? "").slice(end));
      this.at = 0;
    }
    return true;
  }

  /** The next line with its line break, or "" at the end. */
  peekLine(): string {
    if (!this.hasMore()) return "";
    LINE.lastIndex = this.at;
    return (LINE.exec(this.text) as RegExpExecArray)[0];
  }

  takeLine(): string {
    return this.#take(this.peekLine().length);
  }

  /** The lines up to the next empty one, or `height` lines. Boards on one line each need no empty line between. */
  takePassage(height?: number): string {
    let passage = "";
    while (/^ *[\r\n]/.test(this.peekLine())) passage = checked(passage + this.takeLine());
    const first = this.takeLine();
    passage += first;
    if (height) {
      for (let row = 1; row < height; row++) passage += this.takeLine();
      return passage;
    }
    if (ONE_LINE.test(first) && ONE_LINE.test(this.peekLine())) return passage;
    while (this.hasMore()) {
      const unread = this.text.slice(this.at);
      EMPTY_LINE.lastIndex = 0;
      const isFound = EMPTY_LINE.test(unread);
      passage = checked(passage + this.#take(isFound ? EMPTY_LINE.lastIndex : unread.length));
      if (isFound) break;
    }
    return passage;
  }

  takeRest(): string {
    let rest = "";
    while (this.hasMore()) rest = checked(rest + this.#take(this.text.length - this.at));
    return rest;
  }

  /** Puts back the lines that were taken last. */
  unread(lines: string): void {
    this.text = lines + this.text.slice(this.at);
    this.at = 0;
    this.line -= countLines(lines);
  }

  #take(length: number): string {
    const lines = this.text.slice(this.at, this.at + length);
    this.at += length;
    this.line += countLines(lines);
    return lines;
  }
}

function checked(text: string): string {
  if (text.length <= MAX_TEXT) return text;
  throw new FormatError(`is too large; the limit is ${MAX_TEXT / 2 ** 20} MiB`, { isFinal: true });
}

function countLines(text: string): number {
  let count = 0;
  for (const lineBreak = /\r\n?|\n/g; lineBreak.test(text); ) count++;
  return count;
}

/** The lines that are not blank, trimmed, each with its number. A Markdown code block's fences are left out. */
export function* numberedLines(text: string | Input): Iterable<[line: string, number: number]> {
  const input = typeof text === "string" ? new Input(text) : text;
  while (input.hasMore()) {
    const number = input.line;
    const line = input.takeLine().trim();
    if (!/^(```\w*)?$/.test(line)) yield [line, number];
  }
}
