// From chunks of a file to whole lines, and from those to passages.
import { MAX_TEXT } from "../base/limits.ts";
import { Input, type More } from "../board/read/lines.ts";
import { finalError } from "./error.ts";

/** A whole board on one line, with rows of two cells or more. */
const ONE_LINE = /^[\w.#*]{2,}(?:[/|][\w.#*]{2,})+\s*$/;

const withLineFeeds = (text: string): string => (text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text);

/** The lines of a whole text, or of one whose chunks may end anywhere. */
export function inputOf(source: string | More): Input {
  if (typeof source === "string") return new Input(withLineFeeds(source));
  let tail = "";
  return new Input("", () => {
    const chunk = source();
    if (chunk === undefined && tail === "") return undefined;
    // A carriage return at the end may be half of a line break.
    let end = (chunk?.lastIndexOf("\n") ?? -1) + 1;
    end += (chunk?.slice(end, -1).lastIndexOf("\r") ?? -1) + 1;
    const lines = end > 0 || chunk === undefined ? tail + (chunk ?? "").slice(0, end) : "";
    tail = checked((lines ? "" : tail) + (chunk ?? "").slice(end));
    return withLineFeeds(lines);
  });
}

/** The lines up to the next empty one, or `height` lines. Boards on one line each need no empty line between. */
export function takePassage(input: Input, height?: number): string {
  let passage = "";
  while (/^ *\n/.test(input.peekLine())) passage = checked(passage + input.take());
  const first = input.take();
  passage += first;
  for (let row = 1; row < (height ?? 0); row++) passage += input.take();
  if (height || (ONE_LINE.test(first) && ONE_LINE.test(input.peekLine()))) return passage;
  for (let empty: RegExpExecArray | null = null; !empty && input.hasMore(); ) {
    const unread = input.text.slice(input.at);
    empty = /^ *\n/.exec(unread) ?? /\n *\n/.exec(unread);
    passage = checked(passage + input.take(empty ? empty.index + empty[0].length : unread.length));
  }
  return passage;
}

export function takeRest(input: Input): string {
  let rest = "";
  while (input.hasMore()) rest = checked(rest + input.take(input.text.length - input.at));
  return rest;
}

function checked(text: string): string {
  if (text.length <= MAX_TEXT) return text;
  throw finalError(`is too large; the limit is ${MAX_TEXT / 2 ** 20} MiB`);
}

/** The lines that are not blank, trimmed, each with its number. A Markdown code block's fences are left out. */
export function* numberedLines(text: string | Input): Iterable<[line: string, number: number]> {
  const input = typeof text === "string" ? inputOf(text) : text;
  while (input.hasMore()) {
    const number = input.line;
    const line = input.take().trim();
    if (!/^(```\w*)?$/.test(line)) yield [line, number];
  }
}
