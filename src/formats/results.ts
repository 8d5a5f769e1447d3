// Reads what `--json` wrote.
import { Board, type NestedArray, type Result } from "../index.ts";
import { FormatError, orError } from "./error.ts";
import { numberedLines } from "./input.ts";
import { parseJson } from "./json.ts";

/** The results in a shard's text, each with its line unless that is the first. */
export function resultsIn(text: string): { result: Result; line?: number }[] {
  const lines = [...numberedLines(text)];
  if (lines.length === 0) throw new FormatError("is empty, so its shard was truncated or never finished");
  // A result that has been indented, as by jq, takes many lines.
  if (lines[0][0] === "{") return [{ result: readResult(text) }];
  return lines.map(([json, number]) => {
    const line = number > 1 ? number : undefined;
    const result = orError(() => readResult(json), line);
    if (result instanceof FormatError) throw result;
    return { result, line };
  });
}

/** The colours of a two-way search, in which the id of its shards ends. */
export function twoWayColorsIn(id: string | undefined): number | undefined {
  return Number(id?.match(/-two-way-(\d+)$/)?.[1]) || undefined;
}

function readResult(text: string): Result {
  const saved = Object(parseJson(text));
  const board = (cells: NestedArray): Board =>
    Board.from(cells, Array.isArray(cells) && !Array.isArray(cells[0]) ? { shape: [cells.length] } : {});
  if (saved.solvable === false && typeof saved.reason === "string" && Array.isArray(saved.witnesses)) {
    if (!/\p{Cc}/u.test(saved.reason))
      return { solvable: false, reason: saved.reason, witnesses: saved.witnesses.map(board) };
  }
  // Results of 0.1 have no `canonical`, and their `optimal` meant that.
  const { solvable, count, cost, lowerBound, optimal, canonical = optimal, shard } = saved;
  const least = cost === undefined ? count : cost;
  if (solvable !== true || !isCount(count) || !isCount(least) || !isCount(lowerBound) || lowerBound > least) {
    throw new FormatError("found other JSON, but expected a result of flipsolve --json");
  }
  const { index, total, id, complete } = Object(shard);
  const isSlice = isCount(index) && isCount(total) && index < total;
  if (!isSlice || typeof id !== "string" || typeof complete !== "boolean")
    throw new FormatError("is a foreign result, not made with --shard");
  const presses = board(saved.presses);
  const colors = twoWayColorsIn(id) ?? Number.POSITIVE_INFINITY;
  const turns = presses.values().map((value) => Math.min(value ?? 0, colors - (value ?? 0)));
  const sum = turns.reduce((total, times) => total + times, 0);
  if (sum !== count) throw new FormatError(`is damaged: its count is ${count}, but it has ${sum} presses`);
  const price = cost === undefined ? {} : { cost };
  const proof = { optimal: lowerBound === least, canonical: canonical === true, lowerBound };
  return { solvable, count, ...price, presses, ...proof, shard: { index, total, id, complete } };
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}
