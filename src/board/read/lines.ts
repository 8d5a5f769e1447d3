// The lines of a text that may still be arriving. A `Line` is a place that reading can go on from, or come back to.
// Nothing is kept for each line, so a tall board takes no more memory than a wide one.
// Regular expressions here and in the command escape what is not ASCII: one such character in a bundle makes all of
// it a two-byte string, which is slower to load.

/** Whole lines of a text. */
export interface Passage {
  readonly text: string;
  /** The number in the user's text of each of its lines. */
  numberOf(index: number): number;
}

/** Waits for the next passage, if there is one. */
export type More = () => Passage | undefined;

interface Part extends Passage {
  readonly more: More;
  /** Null at the end of the text. */
  next?: Part | null;
}

/** A line that holds more than separators. */
export class Line {
  /** The offset of its first cell, and its text from there on. */
  readonly indent: number;
  readonly content: string;
  /** More than one if `|` or `/` parts it. */
  readonly rows: number;
  readonly text: string;
  /** The blank lines above it. */
  readonly above: string;
  readonly #part: Part;
  readonly #end: number;
  readonly #index: number;

  constructor(part: Part, text: string, end: number, index: number, above: string) {
    this.text = text;
    this.above = above;
    this.indent = text.search(FILLED);
    this.content = text.slice(this.indent);
    this.rows = /[|/]/.test(text) ? text.split(/[|/]/).filter((row) => FILLED.test(row)).length : 1;
    this.#part = part;
    this.#end = end;
    this.#index = index;
  }

  get number(): number {
    return this.#part.numberOf(this.#index);
  }

  /** Its cells, if it is one row. */
  get width(): number {
    let tokens = 0;
    for (const token = /[^\s,;|/]+/g; token.test(this.text); ) tokens++;
    return tokens > 1 ? tokens : this.text.replace(/[\s,;|/\udc00-\udfff]/g, "").length;
  }

  /** The line directly below. This never waits. */
  get below(): Line | undefined {
    const line = lineFrom(this.#part, this.#end + 1, this.#index + 1, false);
    return line?.above === "" ? line : undefined;
  }

  /** The blank lines below it, as far as they have come. */
  get blanks(): string {
    return /^(?:[ \t,;|/]*(?:\n|$))*/.exec(this.#part.text.slice(this.#end + 1, this.#end + 999))?.[0] ?? "";
  }

  /** The next line. With `waits` false, only one that has come already. */
  next(waits = true): Line | undefined {
    return lineFrom(this.#part, this.#end + 1, this.#index + 1, waits);
  }
}

const FILLED = /[^\s,;|/]/;

export function firstLine(passage: Passage, more: More): Line | undefined {
  return lineFrom(partOf(passage, more), 0, 0, false);
}

function partOf({ text, numberOf }: Passage, more: More): Part {
  const isPlain = !/[^\n\t -~]/.test(text);
  const lines = isPlain ? text : text.replace(/\r\n?|[\x85\u2028\u2029]/g, "\n");
  return { text: isPlain ? text : narrow(lines).replace(/[^\S\n\t ]/g, " "), numberOf, more };
}

function lineFrom(from: Part, offset: number, first: number, waits: boolean): Line | undefined {
  let above = "";
  for (let part: Part | null | undefined = from, at = offset, index = first; part; at = index = 0) {
    const { text } = part;
    const top = at;
    for (; at < text.length; index++) {
      const end = (text.indexOf("\n", at) + 1 || text.length + 1) - 1;
      const line = text.slice(at, end);
      if (FILLED.test(line)) return new Line(part, line, end, index, above + text.slice(top, at));
      at = end + 1;
    }
    above += text.slice(top);
    if (waits && part.next === undefined) {
      const passage: Passage | undefined = part.more();
      part.next = passage ? partOf(passage, part.more) : null;
    }
    part = part.next;
  }
  return undefined;
}

/** Full-width forms as ASCII, and emoji without their style marks. */
function narrow(text: string): string {
  if (!/\u3001|[\ufe0e-\uff5e]/.test(text)) return text;
  return text
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/\ufe0e|\ufe0f/g, "")
    .replaceAll("\u3001", ",");
}

/** Text in the one spelling that symbols are compared in. */
export function plain(text: string): string {
  return narrow(text).toLowerCase();
}

export function tokensOf(text: string): string[] {
  return text.toLowerCase().match(/[^\s,;|/]+/g) ?? [];
}

export function* linesOf(first: Line, last: Line): Iterable<Line> {
  for (let line = first; line.number < last.number; line = line.next() as Line) yield line;
  yield last;
}

/** The last of the lines that follow `line` with no blank one between. */
export function footOf(line: Line): Line {
  for (let below = line.below; below; below = line.below) line = below;
  return line;
}
