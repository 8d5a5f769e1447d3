// Every flag: how its value is read, and what help says of it.

import { symbolList, valueOfCell } from "../display/symbols.ts";
import { quote } from "../display/words.ts";
import type { Choices } from "../formats/format.ts";
import { readKeyNames } from "../formats/level-keys.ts";
import { Board, FlipError, type Lists, type Rule, type Shape } from "../index.ts";
import { naming, Refusal, unknown } from "./refusal.ts";

interface Flag<Value> {
  /** What help calls its value. A switch has none. */
  readonly value?: string;
  readonly about: string;
  /** `symbols` are those of `--symbols`. */
  read(text: string, flag: string, symbols?: readonly string[]): Value;
}

/** What a press reaches under each rule. */
export const RULES = {
  cross: "the cell and its 4 neighbours",
  "cross-no-self": "only the neighbours",
  king: "the cell and the 8 around it",
  diagonal: "the cell and the 4 at its corners",
  knight: "the cell and those a knight's move away",
  lines: "the cell's row and its column at once",
  row: "the cell's row",
  column: "the cell's column",
  "rows-and-columns": "one row or one column; each has a button",
  hex: "a hexagon and the 6 around it",
  cube: "the cell and its 4 neighbours on a cube's six faces",
} satisfies Record<Extract<Rule, string>, string>;

export const DEFAULT_TIME_LIMIT = 10_000;

export const FLAGS = {
  goal: valued(
    "GOAL",
    "off (default), on, uniform (all one colour), one value for all cells, or the board to reach, as a file or as 010/111/010",
    nonEmpty,
  ),
  rule: valued("NAME", "one of the rules below; cross by default", readRule),
  buttons: valued(
    "LISTS",
    'in place of a rule: the cells that each button steps, as "1,2 1,2,3" or "AB ABC"; -2 steps cell 2 back, and 3x4 steps cell 3 four times',
    readButtons,
  ),
  edges: valued("FILE", "a graph, with one edge a line; takes no rule but cross-no-self", nonEmpty),
  locked: valued("CELLS", 'the buttons that cannot be pressed, as "1,1 2,3"', readLists),
  costs: valued("FILE", "what a press of each button costs; finds the cheapest solution", nonEmpty),
  "two-way": toggle("a button may turn either way"),
  wrap: toggle("join opposite edges"),
  stops: toggle("values stop at their ends, and no press may pass one"),
  pressable: valued("WHICH", "any (default), lit, or alternating between lit and unlit cells", readPressable),
  colors: valued(
    "K",
    "the number of colours, 2 (default) to 255; to solve, also each cell's, as 3,4,5",
    (text, flag) => Math.max(...text.split(",").map((size) => whole(2, 255)(size.trim(), flag))),
  ),
  on: valued("SYMBOL", "the symbol that means lit, for a pair such as O and X", nonEmpty),
  symbols: valued("LIST", "how the values are written, as 1234, NESW or low,mid,high", readSymbols),
  size: valued("SIZE", "5x6 (rows, columns), 3x7x7 (layers, rows, columns) or 20cells", readSize),
  encoding: valued(
    "NAME",
    "of files with no byte-order mark: utf-8 (default), gbk, utf-16le, …",
    readEncoding,
  ),
  header: toggle("the first line is a heading: column numbers, or a count of boards or of a graph's cells"),
  "no-header": toggle("the first line is data"),
  from: valued(
    "0|1",
    "what a file's cell numbers count from",
    (text, flag) => whole(0, 1)(text, flag) as 0 | 1,
  ),
  keys: valued("NAMES", "a level file's own keys, as board=initialState,par=best", (text, flag) =>
    naming(flag, () => readKeyNames(text)),
  ),
  fill: valued("V", "with --size, in place of a file: every cell has this value", readValue),
  nearest: toggle("leave the fewest cells wrong, for a board that may have no solution"),
  each: toggle("solve every board of a pack"),
  "time-limit": valued("SECONDS", "how long to search for the shortest (default 10), or none", readSeconds),
  workers: valued("N", "threads for a long search (default: one a core)", whole(1, 1024)),
  shard: valued(
    "I/N",
    "search only slice I of N, counted from 0, with no time limit; see flipsolve merge",
    readShard,
  ),
  checkpoint: valued("FILE", "save the search to this file, and go on from it if it exists", nonEmpty),
  count: toggle(
    "print only the number of presses (or their cost, or the cells left wrong), <=N if unproven, or Impossible",
  ),
  steps: toggle("draw the board after each press"),
  json: toggle("print JSON, one value a line"),
  image: valued("FILE.png", "write the presses as a picture", nonEmpty),
  residual: toggle("with --size: read the last row that a chase left, and print the first row's presses"),
  presses: valued(
    "N",
    "the shortest solution has exactly N presses; a range such as 3-12 gives rising pars",
    readPars,
  ),
  distinct: toggle("no board is a turn or reflection of another"),
  unique: toggle("each board has exactly one shortest solution, and they are distinct"),
  seed: valued("SEED", "a number or any text; the same seed always gives the same boards", readSeed),
  number: valued("N", "how many boards (default 1)", whole(1)),
  "level-file": toggle("print a JSON level file, with the puzzle's options and each par"),
  "quiet-patterns": toggle("list a basis of the press patterns that change nothing"),
  "chase-table": toggle("list which first row clears which last row"),
  census: toggle("count the boards by the length of their shortest solution"),
  port: valued("N", "the port to listen on, or 0 for any free one", whole(0, 65_535)),
  help: toggle("print this help"),
  version: toggle("print the version"),
};

export type FlagName = keyof typeof FLAGS;
export type Flags = { readonly [Name in FlagName]?: ReturnType<(typeof FLAGS)[Name]["read"]> } & {
  /** The list of `--colors 3,4,5`, whose `colors` is the largest. */
  readonly sizes?: readonly number[];
};

/** What the buttons are and do. */
export const PUZZLE_FLAGS = ["rule", "buttons", "edges", "locked", "two-way", "wrap", "colors"] as const;

/** The flags that say how to read a text with two readings. */
export const TEXT_FLAGS = ["encoding", "header", "no-header", "from", "keys"] as const;

export function choicesOf(flags: Flags): Choices {
  atMostOne(flags, "header", "no-header");
  return { header: flags["no-header"] ? false : flags.header, from: flags.from, keys: flags.keys };
}

/** Refuses more than one of `names`. */
export function atMostOne(flags: Flags, ...names: FlagName[]): void {
  const [first, second] = names.filter((name) => flags[name] !== undefined);
  if (second !== undefined) throw new Refusal(`--${first} and --${second} cannot be used together`);
}

/** The shape of `--size`, for a command that has no board to hold it against. */
export function requireSize({ size }: Flags, asker: string): Shape {
  if (size === undefined) throw new Refusal(`${asker} needs --size, such as --size 5x5`);
  const [side] = size.shape;
  if (size.bare)
    throw new Refusal(`--size ${side} may be a square or a line; write ${side}x${side} or ${side}cells`);
  return size.shape;
}

function toggle(about: string): Flag<true> {
  return { about, read: () => true };
}

function valued<Value>(value: string, about: string, read: Flag<Value>["read"]): Flag<Value> {
  return { value, about, read };
}

function badValue(flag: string, text: string, expected: string): Refusal {
  return new Refusal(`${flag} is ${quote(text)}, but expected ${expected}`);
}

function nonEmpty(text: string, flag: string): string {
  if (text === "") throw badValue(flag, text, "a value");
  return text;
}

function whole(least: number, most = Number.MAX_SAFE_INTEGER): Flag<number>["read"] {
  return (text, flag) => {
    if (/^\d+$/.test(text) && +text >= least && +text <= most) return +text;
    const upTo = most < Number.MAX_SAFE_INTEGER || +text > most ? ` to ${most}` : "";
    throw badValue(flag, text, `a whole number from ${least}${upTo}`);
  };
}

function readRule(text: string): keyof typeof RULES {
  if (!Object.hasOwn(RULES, text)) throw unknown("rule", text, Object.keys(RULES));
  return text as keyof typeof RULES;
}

function readPressable(text: string, flag: string): "any" | "lit" | "alternating" {
  if (text === "any" || text === "lit" || text === "alternating") return text;
  throw badValue(flag, text, "any, lit or alternating");
}

function readEncoding(text: string, flag: string): string {
  try {
    return new TextDecoder(text).encoding;
  } catch {
    throw badValue(flag, text, "the name of an encoding, such as gbk, shift_jis, windows-1252 or utf-16le");
  }
}

function readSymbols(text: string, flag: string): readonly string[] {
  const [, first, last] = /^([\da-z]|\d+)-([\da-z]|\d+)$/i.exec(text) ?? [];
  // Read a character at a time, a range would be a puzzle of three colours.
  if (first !== undefined && /\d/.test(first) === /\d/.test(last))
    throw badValue(flag, text, `every symbol and no range, as 1234; if "-" is a symbol, use commas`);
  const words = text.trim().split(/\s*,\s*|\s+/);
  const symbols = words.length > 1 ? words : symbolList(text);
  // The library refuses a list that is not sound.
  Board.from(Board.filled([1], 0), { symbols });
  return symbols;
}

function readValue(text: string, flag: string, symbols?: readonly string[]): number {
  if (symbols === undefined) return whole(0, 254)(text, flag);
  try {
    const value = valueOfCell(text, { symbols });
    if (value !== null) return value;
  } catch (error) {
    if (!(error instanceof FlipError)) throw error;
  }
  throw badValue(flag, text, `one of ${symbols.join(", ")}`);
}

/** Groups of items. Only inside brackets may a space follow a comma, which else could part two groups. */
function groupsIn(text: string): string[][] {
  return text
    .replace(
      /\(([^()]*)\),?/g,
      (_, list: string) => ` ${list.replace(/,\s+/g, ",").trim().replace(/\s+/g, "?")} `,
    )
    .trim()
    .split(/\s+/)
    .map((group) => group.split(","));
}

function readLists(text: string, flag: string): Lists {
  const groups = groupsIn(text);
  if (groups.flat().every((item) => /^\d+$/.test(item))) return groups.map((group) => group.map(Number));
  throw badValue(flag, text, 'numbers with commas within a group and spaces between groups, as "1,2 2,3"');
}

/** For each button, its cells, counted from 1, and the steps that it gives each. */
function readButtons(text: string, flag: string): { cell: number; steps: number }[][] {
  const cellOf = (name: string): number => (/\d/.test(name) ? +name : Number.parseInt(name, 36) - 9);
  return groupsIn(text).map((group, i) =>
    group.flatMap((item) => {
      if (/^[a-z]+$/i.test(item)) return [...item].map((letter) => ({ cell: cellOf(letter), steps: 1 }));
      // A sign or a repeat beside several letters could be for one or for all, and A-C could be a range.
      const [, minus, name, times = 1] = /^([-−]?)(\d+|[a-z])(?:[x×*]([1-9]\d{0,5}))?$/i.exec(item) ?? [];
      if (name !== undefined) return { cell: cellOf(name), steps: minus ? -times : +times };
      const expected = `cells such as 1,2 or AB or 1,-2 or 3x4 for button ${i + 1}, and spaces between buttons`;
      throw badValue(flag, text, expected);
    }),
  );
}

/** A range of square sides gives its first square and `lastSide`. */
function readSize(text: string, flag: string): { shape: Shape; bare: boolean; lastSide?: number } {
  const shape = text.match(/\d+/g)?.map(Number) ?? [];
  if (/^\d+\.\.\d+$/.test(text)) {
    const [first, lastSide] = shape;
    if (first >= 1 && first <= lastSide) return { shape: [first, first], bare: false, lastSide };
    throw badValue(flag, text, "a rising range of sides from 1, such as 1..100");
  }
  if (!/^\d+( ?cells?|( ?[x\xd7*] ?\d+){0,2})$/i.test(text) || shape.includes(0)) {
    throw badValue(flag, text, "sides from 1, such as 5x6, 3x7x7 or 20cells");
  }
  return { shape, bare: /^\d+$/.test(text) };
}

function readPars(text: string, flag: string): number | [number, number] {
  const range = /^(\d{1,15})(?:-|\.\.)(\d{1,15})$/.exec(text);
  if (range === null) return whole(0)(text, flag);
  if (+range[1] <= +range[2]) return [+range[1], +range[2]];
  throw badValue(flag, text, "a rising range, such as 3-12");
}

/** What looks like a number must be a sound one, so that a slip does not pass for text. */
function readSeed(text: string, flag: string): number | string {
  return /^[+-]?\d*(\.\d*)?$/.test(text) ? whole(0)(text, flag) : text;
}

/** In milliseconds. */
function readSeconds(text: string, flag: string): number {
  if (text === "none") return Number.POSITIVE_INFINITY;
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text)) throw badValue(flag, text, "a number of seconds, or none");
  return 1000 * +text;
}

function readShard(text: string, flag: string): [number, number] {
  const [index, total] = text.split("/").map(Number);
  if (/^\d+\/\d+$/.test(text) && index < total && total <= 2 ** 22) return [index, total];
  throw badValue(flag, text, "I/N with I from 0 to N - 1, such as 0/8, and N up to 4194304");
}
