// A job as a JSON object: "board", and the options of `solve`.
import { Board, type BoardLike, FlipError, type ReadOptions } from "../../index.ts";
import { Refusal, unknown } from "../refusal.ts";
import type { Job } from "./job.ts";

const KEYS = ["board", "shape", "on", "colors", "rule", "wrap", "locked", "goal", "timeLimit", "shard"];
/** Parsed JSON takes many times the memory of its text. This holds the 2^24 cells that JSON may have. */
const LONGEST_JSON = 2 ** 27;
/** An object, then three axes. */
const DEEPEST_JOB = 4;

type Written = Job["options"] & ReadOptions & { board?: BoardLike };

/** Whether a line is a whole job. */
export function isJobLine(line: string): boolean {
  return line.startsWith("{") && line.endsWith("}") && line.includes('"board"');
}

export function readJsonJob(place: string, text: string, given: ReadOptions): Job {
  const written = parseJson(place, text, DEEPEST_JOB) as Written | null;
  const stray = Object.keys(written ?? {}).find((key) => !KEYS.includes(key));
  if (written?.board === undefined || stray !== undefined) {
    const problem =
      stray && !Array.isArray(written) ? unknown("key", stray, KEYS).message : 'found no "board"';
    throw new Refusal(`${place}: ${problem}`);
  }
  if (written.timeLimit !== undefined && typeof written.timeLimit !== "number") {
    throw new Refusal(`${place}: "timeLimit" is no number, but expected milliseconds`);
  }
  const { board: input, shape, on, ...options } = written;
  const reading = {
    shape: given.shape ?? shape,
    on: given.on ?? on,
    colors: given.colors ?? options.colors ?? 2,
  };
  const shapeless = typeof options.rule === "object" && options.rule !== null && !("offsets" in options.rule);
  const board = readKey(place, "board", input, reading, shapeless);
  const { goal } = options;
  if (goal === undefined || goal === "off" || goal === "on" || goal === "uniform")
    return { board, options, on };
  return {
    board,
    on,
    options: { ...options, goal: readKey(place, "goal", goal, { ...reading, shape: board.shape }) },
  };
}

/** `JSON.parse`, for text that is short and shallow enough to be safe. */
export function parseJson(place: string, text: string, deepest: number): unknown {
  if (text.length > LONGEST_JSON) {
    throw new Refusal(`${place}: is too large; the limit for JSON is ${LONGEST_JSON / 2 ** 20} MiB`);
  }
  for (let at = 0, depth = 0, quoted = false; at < text.length; at++) {
    const mark = text[at];
    if (mark === "\\") at++;
    else if (mark === '"') quoted = !quoted;
    else if (!quoted && (mark === "]" || mark === "}")) depth--;
    else if (!quoted && (mark === "[" || mark === "{") && ++depth > deepest) {
      throw new Refusal(`${place}: found JSON nested too deep; a board has at most 3 axes`);
    }
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Refusal(
      `${place}: found broken or truncated JSON (${withLine(text, (error as Error).message)})`,
    );
  }
}

/** The engine's message, with a line and a column in place of its offset. */
function withLine(text: string, message: string): string {
  return message.replace(/ in JSON at position (\d+).*/, (_, offset) => {
    const lines = text.slice(0, +offset).split(/\r\n?|\n/);
    const line = lines.length > 1 ? `line ${lines.length}, ` : "";
    return ` at ${line}column ${lines[lines.length - 1].length + 1}`;
  });
}

function readKey(
  place: string,
  key: string,
  input: BoardLike,
  reading: ReadOptions,
  shapeless = false,
): Board {
  try {
    return Board.from(input, reading);
  } catch (error) {
    if (!(error instanceof FlipError)) throw error;
    // Edges and buttons know only indices, so a line that might be a square is read as a line.
    const cells = shapeless && /one line of (\d+) cells or/.exec(error.message)?.[1];
    if (cells) return readKey(place, key, input, { ...reading, shape: [+cells] });
    throw new Refusal(
      `${place}: ${error.code === "BAD_OPTION" ? "" : `"${key}": `}${error.message.replaceAll("`", '"')}`,
    );
  }
}
