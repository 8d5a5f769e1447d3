// JSON as people save it: with comments and trailing commas, and one value after another.
import { MAX_JSON_LENGTH } from "../base/limits.ts";
import type { Input } from "../board/read/lines.ts";
import { FormatError } from "./error.ts";

/** A game's own keys may nest deeper than a board does. */
const MAX_DEPTH = 16;
/** A string, which its line may cut short, or a comment. */
const STRING_OR_COMMENT = /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
const STRING_OR_TRAILER = /("[^"\\]*(?:\\.[^"\\]*)*")|,(?=\s*(?:[\]}]|$))|;\s*$/g;

export function parseJson(text: string): unknown {
  if (text.length > MAX_JSON_LENGTH)
    throw new FormatError(`is too large; the limit for JSON is ${MAX_JSON_LENGTH / 2 ** 20} MiB`);
  depthAfter(text, 0);
  try {
    return JSON.parse(strict(text));
  } catch (error) {
    throw new FormatError(`found broken or truncated JSON (${withLine(text, (error as Error).message)})`);
  }
}

/** Spaces take the place of what is not JSON, so that an error keeps its place. */
const strict = (text: string): string =>
  withoutComments(text).replace(STRING_OR_TRAILER, (_, string) => string ?? " ");

const withoutComments = (text: string): string =>
  text.replace(STRING_OR_COMMENT, (part) => (part[0] === '"' ? part : part.replace(/./g, " ")));

function depthAfter(text: string, before: number): number {
  const code = text.replace(STRING_OR_COMMENT, "");
  let depth = before;
  for (let at = 0; at < code.length; at++) {
    const mark = code[at];
    if (mark === "]" || mark === "}") depth--;
    else if ((mark === "[" || mark === "{") && ++depth > MAX_DEPTH)
      throw new FormatError("found JSON nested too deep; a board has at most 3 axes");
  }
  return depth;
}

/** The text of each value with its first line, as soon as it has come. A value starts on a line of its own. */
export function* jsonTexts(input: Input): Iterable<[text: string, line: number]> {
  let [text, first, depth, inComment] = ["", 1, 0, false];
  while (input.hasMore()) {
    if (text === "") first = input.line;
    const line = input.take().replace(/^```\w*/, "");
    const whole: string = inComment ? `/*${line}` : line;
    inComment =
      whole.includes("/*") && /^\/\*(?![\s\S]*\*\/$)/.test(whole.match(STRING_OR_COMMENT)?.at(-1) ?? "");
    const code = (whole.includes("/") ? withoutComments(whole) : whole).trim();
    if (code === "" && text === "") continue;
    text += text === "" ? whole : line;
    depth = depthAfter(code, depth);
    // A broken job ends with its line if the next one starts another, so that it takes no others with it.
    const isBroken =
      depth > 0 && first === input.line - 1 && /^\{.*[^,:[{]$/.test(code) && input.peekLine()[0] === "{";
    if ((depth > 0 || inComment) && !isBroken && text.length <= MAX_JSON_LENGTH) continue;
    yield [text, first];
    [text, depth] = ["", 0];
  }
  if (text !== "") yield [text, first];
}

/** The engine's message, with a line and a column in place of its offset. */
function withLine(text: string, message: string): string {
  return message.replace(/ in JSON at position (\d+).*/, (_, offset) => {
    const lines = text.slice(0, +offset).split("\n");
    const line = lines.length > 1 ? `line ${lines.length}, ` : "";
    return ` at ${line}column ${lines[lines.length - 1].length + 1}`;
  });
}
