// Level files as games store them: a JSON array of levels, or an object that holds one. A level is a JSON job
// under looser names, among keys that are the game's own.

import type { Input } from "../board/read/lines.ts";
import { listsCells, sizeOf } from "../display/sizes.ts";
import { boardName, quote } from "../display/words.ts";
import { Board, type Shape } from "../index.ts";
import { FormatError, orError } from "./error.ts";
import type { Format, Given, Item, Job } from "./format.ts";
import { jsonTexts, parseJson } from "./json.ts";
import { JOB_KEYS, jobOf, readJsonJob, type Written } from "./json-job.ts";
import {
  type Entry,
  holdsBoard,
  isObject,
  type Keys,
  mayBePar,
  mayChangePuzzle,
  sortKeys,
} from "./level-keys.ts";

const MAX_KEYS_NAMED = 8;

/** JSON objects, one after another, or an array of them. Each is a job, a level or a file of levels. */
export const json: Format = {
  // Braces around rows or numbers are an array in C.
  matches: (head) => /^\[\s*\{\s*["}]|^\{(?!\s*(?:[{\d]|true\b|false\b|"[^"\n]*"\s*(?:[,}]|$)))/i.test(head),
  *read(input: Input, given: Given): Iterable<Item> {
    const told = new Set<string>();
    for (const [text, line] of jsonTexts(input)) {
      const isLine = !/[\r\n]/.test(text.trim());
      const file = orError(() => parseJson(text), isLine ? line : undefined);
      if (file instanceof FormatError)
        yield Object.assign(file, { isFinal: !isLine || text.trim()[0] === "[" });
      else if (isJob(file, given))
        yield orError(() => readJsonJob(Object(file), given), isLine ? line : undefined);
      else yield* readLevels(file as object, given, told);
    }
  },
};

/** A job has no key of a level's own, and is read strictly. */
function isJob(file: unknown, { keys }: Given): boolean {
  if (!isObject(file)) return !Array.isArray(file);
  const others = Object.entries(file).filter(([key]) => !JOB_KEYS.includes(key));
  const { boards, name, par, sizes } = sortKeys(others);
  const isLevel = boards.length > 0 || (name ?? par) !== undefined || Object.keys(sizes).length > 0;
  return (
    others.length === 0 ||
    (!keys && !isLevel && "board" in file && !others.some((entry) => isLevelList(entry, true)))
  );
}

/** The levels of a file, and the keys around them, which hold for all. */
function levelsIn(file: object, { keys }: Given): [levels: readonly unknown[], shared: Entry[]] {
  if (Array.isArray(file)) return [file, []];
  const entries = Object.entries(file);
  const own = keys?.get("board") ?? keys?.get("lit");
  const [board] = entries.find((entry) => (own ? entry[0] === own : holdsBoard(entry))) ?? [];
  const lists = entries.filter((entry) => isLevelList(entry, board !== undefined, own));
  if (lists.length === 0) return [[file], []];
  const holders = [...(board ? [board] : []), ...lists.map(([key]) => key)];
  if (holders.length > 1) throw new FormatError(`found ${listed(holders)}, but expected one array of levels`);
  return [lists[0][1], entries.filter((entry) => entry !== lists[0])];
}

/** Under "levels" or "stages", a level may be a bare board. Elsewhere such an array is more likely one board. */
function isLevelList([key, value]: Entry, isBesideBoard: boolean, own = ""): boolean {
  if (!Array.isArray(value) || value.length === 0) return false;
  if (value.some((level) => isObject(level) && (own in level || Object.entries(level).some(holdsBoard))))
    return true;
  return !isBesideBoard && /^(levels|stages|puzzles|boards)$/i.test(key);
}

/** `told` has the keys that a notice has named. */
function* readLevels(file: object, given: Given, told: Set<string>): Iterable<Job | FormatError> {
  const [levels, around] = levelsIn(file, given);
  const entries = levels.map((level): Entry[] =>
    isObject(level) ? Object.entries(level) : [[given.keys?.get("lit") ?? "board", level]],
  );
  const [shared, ...sorted] = [around, ...entries].map((each) => sortKeys(each, given.keys));
  const others = [shared, ...sorted].flatMap((keys) => keys.ignored);
  const ignored = [...new Set(others.map(([key]) => key))];
  const present = new Set([around, ...entries].flat().map(([key]) => key));
  const absent = [...(given.keys?.values() ?? [])].find((name) => !present.has(name));
  if (absent !== undefined && levels[0] !== file)
    throw new FormatError(`found no key ${quote(absent)}, which \`keys\` names`);
  if (sorted.every((keys) => keys.boards.length === 0 && !keys.lit)) {
    const among = ignored.length > 0 ? ` among the keys ${listed(ignored)}` : "";
    throw new FormatError(`found no board${among}; name its key with \`keys\`, as board=KEY or lit=KEY`);
  }
  const [doubtful] = others.find(mayChangePuzzle) ?? [];
  if (doubtful) {
    const advice = "say what it is with `keys`, as colors=KEY, or have it ignored by naming only other keys";
    throw new FormatError(`the key ${quote(doubtful)} may change the puzzle; ${advice}`);
  }
  const fresh = ignored.filter((key) => !told.has(key) && told.add(key));
  const [par] = others.find(mayBePar) ?? [];
  const hint = par ? `; if ${quote(par)} is the par, say so with \`keys\`, as par=KEY` : "";
  let notice = fresh.length > 0 ? `ignored the key${fresh[1] ? "s" : ""} ${listed(fresh)}${hint}` : undefined;
  const from = given.from ?? firstCellOf(sorted, shared, given);
  let last: { puzzle: string; options: Job["options"] } | undefined;
  for (const [index, keys] of sorted.entries()) {
    const job = orError(() => readLevel(keys, shared, given, from));
    if (job instanceof FormatError) {
      job.message = `${boardName(index + 1, keys.name)}: ${job.message}`;
      yield job;
      continue;
    }
    // Levels with the very same options share a prepared puzzle.
    const puzzle = JSON.stringify([job.board.shape, keys.options]);
    if (puzzle !== last?.puzzle) last = { puzzle, options: job.options };
    yield { ...job, options: last.options, name: keys.name, par: keys.par ?? shared.par, notice };
    notice = undefined;
  }
}

const sizeFor = (keys: Keys, shared: Keys, { shape }: Given): Shape | undefined =>
  shape ?? shapeIn(keys.sizes, true) ?? shapeIn(shared.sizes, true);

/** What lists of lit cells count from: only a 0, or the number of the last cell, shows it. */
function firstCellOf(levels: readonly Keys[], shared: Keys, given: Given): number {
  const has = (cell: (keys: Keys) => number): boolean =>
    levels.some((keys) => Array.isArray(keys.lit) && keys.lit.includes(cell(keys)));
  if (!given.keys?.has("lit") || has(() => 0)) return 0;
  if (has((keys) => sizeOf(sizeFor(keys, shared, given) ?? [0]))) return 1;
  throw new FormatError("the numbers of the lit cells may count from 0 or from 1; say which with `from`");
}

function boardOfLit(lit: unknown, shape: Shape | undefined, from: number): Board {
  if (!shape) throw new FormatError('found lit cells, but no "size" such as 5 or [rows, columns]');
  const words = Board.filled(shape, 0).toBits();
  for (const number of Array.isArray(lit) ? lit : [null]) {
    const cell = Number.isInteger(number) ? number - from : -1;
    if (cell < 0 || cell >= sizeOf(shape) || (words[cell >>> 5] >>> cell) & 1) {
      const expected = `a list of different numbers from ${from} to ${sizeOf(shape) - 1 + from}`;
      throw new FormatError(`found the lit cell ${quote(JSON.stringify(number))}, but expected ${expected}`);
    }
    words[cell >>> 5] |= 1 << cell;
  }
  return Board.fromBits(shape, words);
}

function readLevel(keys: Keys, shared: Keys, given: Given, from: number): Job {
  const options = { ...shared.options, ...keys.options };
  if (keys.lit)
    return jobOf({ ...options, board: boardOfLit(keys.lit, sizeFor(keys, shared, given), from) }, given);
  if (keys.boards.length !== 1) {
    const found = keys.boards.length === 0 ? "no board" : listed(keys.boards.map(([key]) => key));
    throw new FormatError(`found ${found}, but expected one of "board", "grid", "cells" and "lights"`);
  }
  const board = withCellsAsText(keys.boards[0][1]);
  const isFlat = Array.isArray(board)
    ? board.every((cell) => !Array.isArray(cell) && typeof cell !== "string")
    : !/[\n\r/|[]/.test(`${board}`.trim());
  // Many games list the row and column of each lit cell, which only a size tells from a board of two columns.
  const mayBePairs = Array.isArray(board) && board.every((row) => Array.isArray(row) && row.length === 2);
  const needsSize = isFlat || mayBePairs;
  const size = shapeIn(keys.sizes, needsSize) ?? (needsSize ? shapeIn(shared.sizes, needsSize) : undefined);
  if (isFlat && !size && !options.shape && !given.shape && !given.shapeless && !listsCells(options.rule))
    throw new FormatError('found a board without rows, but no "size" such as 5 or [rows, columns]');
  return jobOf({ shape: size, ...options, board } as Written, given);
}

/** The library takes a string in an array for a row. Where each is one cell, the board becomes text. */
function withCellsAsText(board: unknown): unknown {
  if (!Array.isArray(board)) return board;
  if (Array.isArray(board[0])) return typeof board[0].flat()[0] === "string" ? JSON.stringify(board) : board;
  const isCell = (cell: unknown): boolean => typeof cell === "string" && /^\S$/u.test(cell);
  return board.length > 0 && board.every(isCell) ? board.join(" ") : board;
}

/** The shape that a level's keys give. Beside a board with rows, a width may be in pixels and a size a word. */
function shapeIn(sizes: Keys["sizes"], needsSize: boolean): Shape | undefined {
  const { size, rows = sizes.height, columns = sizes.cols ?? sizes.width } = sizes;
  if (isObject(size)) return shapeIn({ ...sortKeys(Object.entries(size)).sizes, size: undefined }, needsSize);
  if (needsSize && rows !== undefined && columns !== undefined) return sidesIn([rows, columns]);
  const sides = sidesIn(Array.isArray(size) ? size : `${size}`.split(/[x\xd7]/i));
  return sides?.length === 1 ? [sides[0], sides[0]] : sides;
}

function sidesIn(values: readonly unknown[]): Shape | undefined {
  const areSides = values.every((side) => typeof side !== "object" && /^ *[1-9]\d* *$/.test(`${side}`));
  return areSides && values.length > 0 ? values.map(Number) : undefined;
}

function listed(keys: readonly string[]): string {
  const names = keys.slice(0, MAX_KEYS_NAMED).map(quote);
  const last = keys.length > names.length ? `${keys.length - names.length} more` : names.pop();
  return names.length > 0 ? `${names.join(", ")} and ${last}` : `${last}`;
}
