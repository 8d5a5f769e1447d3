// Sorts the keys of a level, or of the object around the levels, into those that flipsolve knows and the game's own.
import { FormatError } from "./error.ts";
import { JOB_KEYS } from "./json-job.ts";
import { slipsBetween, unknownWord } from "./spelling.ts";
import { quote } from "./words.ts";

const BOARD_KEYS = ["board", "grid", "cells", "lights"];
/** In order of preference. */
const NAME_KEYS = ["name", "title", "id", "level"];
const SIZE_KEYS = ["size", "rows", "height", "columns", "cols", "width"];
/** A game's `timeLimit` is its player's, and neither of these changes an answer. */
const OPTION_KEYS = JOB_KEYS.filter((key) => !["board", "timeLimit", "shard"].includes(key));

/** What the name of a key says if the key may change the puzzle, and if it may be a par. */
const OF_THE_PUZZLE =
  /colou?r|state(?!ment)|modul[ou]|wrap|tor(us|oid)|rule|neighbo|goal|target|^(buttons|edges|matrix|offsets|legend|holes)$/i;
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

export interface Keys {
  /** Each key that holds a board, with its value. */
  readonly boards: [key: string, value: unknown][];
  readonly options: Record<string, unknown>;
  /** Under their names in lower case. */
  readonly sizes: Record<string, unknown>;
  readonly ignored: string[];
  /** The numbers of the lit cells. */
  lit?: unknown;
  /** An ignored key that may be the par, and one that may change the puzzle. */
  likelyPar?: string;
  doubtful?: string;
  name?: string;
  par?: number;
  /** The refusal of a key that is nearly an option. */
  slip?: FormatError;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function holdsBoard([key, value]: [string, unknown]): boolean {
  return BOARD_KEYS.includes(key.toLowerCase()) && (typeof value === "string" || Array.isArray(value));
}

/** With `names`, the user has looked at the file, so no other key is doubted or reported. */
export function sortKeys(entries: readonly [string, unknown][], names?: ReadonlyMap<string, string>): Keys {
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
    else {
      const option = named ?? optionMeantBy(key, value);
      if (option === key && OPTION_KEYS.includes(key)) keys.options[key] = value;
      else if (named) keys.slip ??= new FormatError(`${quote(written)} holds no ${named}`);
      else if (names) continue;
      else if (option)
        keys.slip ??= new FormatError(
          `unknown key ${quote(key)}; did you mean ${option}? If not, give \`keys\``,
        );
      else {
        keys.ignored.push(key);
        if (OF_A_PAR.test(key) && typeof value === "number") keys.likelyPar ??= key;
        else if (OF_THE_PUZZLE.test(key) && !isPaint(key, value)) keys.doubtful ??= key;
      }
    }
  }
  keys.name = titles.find((title) => title !== "");
  return keys;
}

/** The colour to draw something in. */
const isPaint = (key: string, value: unknown): boolean =>
  /colou?r$/i.test(key) && typeof value === "string" && !/^\d+$/.test(value);

/** Games have many keys of their own, such as "stars" and "unlocked", so only a very near miss counts. */
function optionMeantBy(key: string, value: unknown): string | undefined {
  const word = key
    .slice(0, 40)
    .toLowerCase()
    .replace(/[ _-]/g, "")
    .replace("colour", "color")
    .replace(/^(?:num|n)(?=colors)|(?<=^wrap)(?:around|ped|ping)$/, "");
  const option = OPTION_KEYS.find(
    (name) => slipsBetween(word, name.toLowerCase()) <= (name.length > 2 ? 1 : 0),
  );
  // These are a level that is not yet open, its price, and the colour to draw it in.
  if (option === "locked" && typeof value === "boolean") return undefined;
  // "steps" is one slip away.
  if (option === "stops" && typeof value !== "boolean") return undefined;
  if (option === "costs" && key !== option && typeof value === "number") return undefined;
  return isPaint(key, value) ? undefined : option;
}
