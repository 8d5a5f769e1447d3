// Sorts the keys of a level, or of the object around the levels, into those that flipsolve knows and the game's own.

import { slipsBetween, unknownWord } from "../display/spelling.ts";
import { quote } from "../display/words.ts";
import { FormatError } from "./error.ts";
import { JOB_KEYS } from "./json-job.ts";

const BOARD_KEYS = ["board", "grid", "cells", "lights"];
/** In order of preference. */
const NAME_KEYS = ["name", "title", "id", "level"];
const SIZE_KEYS = ["size", "rows", "height", "columns", "cols", "width"];
/** A game's `timeLimit` is its player's, and neither of these changes an answer. */
const OPTION_KEYS = JOB_KEYS.filter((key) => !["board", "timeLimit", "shard"].includes(key));

/** What the name of a key says if the key may change the puzzle, and if it may be a par. */
const OF_THE_PUZZLE =
  /colou?r|state(?!ment)|modul[ou]|wrap|tor(us|oid)|rule|neighbo|goal|target|stops|pressable|^(buttons|edges|matrix|offsets|legend|holes)$/i;
const OF_A_PAR = /move|step|click|press|taps|optim|best|fewest|shortest|^min|(^|_)par|par$/i;

/** Reads `board=initialState,par=best`, into the file's name for each of our keys. */
export function readKeyNames(text: string): ReadonlyMap<string, string> {
  const known = ["board", "lit", "size", "rows", "columns", "name", "par", ...OPTION_KEYS];
  const pairs = text.split(",").map((pair): [string, string] => {
    const [, ours, theirs] = /^\s*(\w+)\s*=\s*(\S.*)$/.exec(pair) ?? [];
    if (ours === undefined)
      throw new FormatError(`found ${quote(pair)}, but expected names such as board=initialState,par=best`);
    if (!known.includes(ours)) throw new FormatError(unknownWord("key", ours, known));
    return [ours, theirs.trim()];
  });
  return new Map(pairs);
}

export type Entry = [key: string, value: unknown];

export interface Keys {
  /** Each key that holds a board, with its value. */
  readonly boards: Entry[];
  readonly options: Record<string, unknown>;
  /** Under their names in lower case. */
  readonly sizes: Record<string, unknown>;
  readonly ignored: Entry[];
  /** The numbers of the lit cells. */
  lit?: unknown;
  name?: string;
  par?: number;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function holdsBoard([key, value]: Entry): boolean {
  return BOARD_KEYS.includes(key.toLowerCase()) && (typeof value === "string" || Array.isArray(value));
}

/** With `names`, the user has looked at the file, so no other key is reported. */
export function sortKeys(entries: readonly Entry[], names?: ReadonlyMap<string, string>): Keys {
  const keys: Keys = { boards: [], options: {}, sizes: {}, ignored: [] };
  const titles = NAME_KEYS.map(() => "");
  for (const [written, value] of entries) {
    const named = [...(names ?? [])].find(([, theirs]) => theirs === written)?.[0];
    const key = named ?? written;
    const lower = key.toLowerCase();
    const isBoard = holdsBoard([key, value]);
    const isScalar = typeof value === "string" || typeof value === "number";
    const isReplaced =
      !named && (isBoard ? names?.has("board") || names?.has("lit") : names?.has(key) || names?.has(lower));
    if (value === null || isReplaced) continue;
    if (isBoard) keys.boards.push([key, value]);
    else if (named === "lit") keys.lit = value;
    else if (NAME_KEYS.includes(lower) && isScalar) titles[NAME_KEYS.indexOf(lower)] = `${value}`;
    else if (lower === "par" && isScalar && /^\d+$/.test(`${value}`)) keys.par = +value;
    else if (SIZE_KEYS.includes(lower)) keys.sizes[lower] = value;
    else if (OPTION_KEYS.includes(key) && !isOwn(key, value)) keys.options[key] = value;
    else if (named) throw new FormatError(`${quote(written)} holds no ${named}`);
    else if (!names) keys.ignored.push([key, value]);
  }
  keys.name = titles.find((title) => title !== "");
  return keys;
}

/** A game's own use of an option's name: a level that is not yet open, its price, or the colour to draw it in. */
const isOwn = (key: string, value: unknown): boolean =>
  (/^locked$/i.test(key) && typeof value === "boolean") ||
  (/^cost$/i.test(key) && typeof value === "number") ||
  (/colou?r$/i.test(key) && typeof value === "string" && !/^\d+$/.test(value));

export const mayBePar = ([key, value]: Entry): boolean => OF_A_PAR.test(key) && typeof value === "number";

/** Whether an ignored key speaks of the puzzle, or is one slip from an option. A par's "steps" is not "stops". */
export function mayChangePuzzle([key, value]: Entry): boolean {
  const word = key.slice(0, 40).toLowerCase();
  const isSlip = OPTION_KEYS.some((name) => slipsBetween(word, name.toLowerCase()) <= +(name.length > 2));
  return !isOwn(key, value) && !mayBePar([key, value]) && (isSlip || OF_THE_PUZZLE.test(key));
}
