// Reads what `--json` wrote.
import { Board, type NestedArray, type Result } from "../../index.ts";
import { naming, Refusal } from "../refusal.ts";
import { readFile } from "./file.ts";
import { numberedLines } from "./job.ts";
import { parseJson } from "./json.ts";

/** An object, its witnesses, then three axes. */
const DEEPEST_RESULT = 5;

export interface Saved {
  /** The file, with the line if it is not the first. */
  readonly place: string;
  readonly result: Result;
}

export function readResults(path: string): Saved[] {
  const { name, text } = readFile(path);
  const lines = [...numberedLines(text)];
  if (lines.length === 0)
    throw new Refusal(`${name}: is empty, so its shard was truncated or never finished`);
  // A result that has been indented, as by jq, takes many lines.
  if (lines[0][0] === "{") return [{ place: name, result: readResult(name, text) }];
  return lines.map(([line, number]) => {
    const place = number > 1 ? `${name}:${number}` : name;
    return { place, result: readResult(place, line) };
  });
}

function readResult(place: string, text: string): Result {
  const saved = Object(parseJson(place, text, DEEPEST_RESULT));
  const board = (cells: NestedArray): Board =>
    naming(place, () =>
      Board.from(cells, Array.isArray(cells) && !Array.isArray(cells[0]) ? { shape: [cells.length] } : {}),
    );
  if (saved.solvable === false && typeof saved.reason === "string" && Array.isArray(saved.witnesses)) {
    if (!/\p{Cc}/u.test(saved.reason))
      return { solvable: false, reason: saved.reason, witnesses: saved.witnesses.map(board) };
  }
  const { solvable, count, lowerBound, optimal, shard } = saved;
  if (solvable !== true || !isCount(count) || !isCount(lowerBound) || lowerBound > count) {
    throw new Refusal(`${place}: found other JSON, but expected a result of flipsolve --json`);
  }
  const { index, total, id, complete } = Object(shard);
  if (
    !isCount(index) ||
    !isCount(total) ||
    index >= total ||
    typeof id !== "string" ||
    typeof complete !== "boolean"
  ) {
    throw new Refusal(`${place}: is a foreign result, not made with --shard`);
  }
  const presses = board(saved.presses);
  const sum = presses.values().reduce<number>((all, times) => all + (times ?? 0), 0);
  if (sum !== count)
    throw new Refusal(`${place}: is damaged: its count is ${count}, but it has ${sum} presses`);
  return {
    solvable,
    count,
    presses,
    optimal: optimal === true,
    lowerBound,
    shard: { index, total, id, complete },
  };
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}
