// A job as a JSON object: "board", and the options of `solve`.

import { listsCells } from "../display/sizes.ts";
import { unknownWord } from "../display/spelling.ts";
import { symbolList, valueOfCell } from "../display/symbols.ts";
import {
  Board,
  type BoardLike,
  FlipError,
  type Goal,
  type InOrderOptions,
  type ReadOptions,
} from "../index.ts";
import { FormatError, orError } from "./error.ts";
import { type Given, inOrderOf, type Job } from "./format.ts";

export const JOB_KEYS = [
  "board",
  "shape",
  "on",
  "symbols",
  "staggered",
  "colors",
  "rule",
  "wrap",
  "locked",
  "costs",
  "twoWay",
  "stops",
  "pressable",
  "goal",
  "nearest",
  "timeLimit",
  "shard",
];

export type Written = Omit<NonNullable<Job["options"]>, "colors"> & InOrderOptions & { board?: BoardLike };

export function readJsonJob(written: Written, given: Given): Job {
  const stray = Object.keys(written).find((key) => !JOB_KEYS.includes(key));
  if (stray !== undefined) throw new FormatError(unknownWord("key", stray, JOB_KEYS));
  const shape = given.blank ? (given.shape ?? written.shape) : undefined;
  const { board = shape && inKey("shape", () => Board.filled(shape, 0)) } = written;
  if (board === undefined) throw new FormatError(`found no "board"${given.blank ? ' or "shape"' : ""}`);
  if (written.nearest !== undefined && typeof written.nearest !== "boolean")
    throw new FormatError('"nearest" is no boolean, but expected true or false');
  if (written.timeLimit !== undefined && typeof written.timeLimit !== "number") {
    throw new FormatError('"timeLimit" is no number, but expected milliseconds');
  }
  return jobOf({ ...written, board }, given);
}

/** The job that known keys describe. The library checks their values. */
export function jobOf(written: Written, given: Given): Job {
  const { board: input, shape, on, symbols: listed, staggered: saysStaggered, goal, ...rest } = written;
  const { colors: each, stops, pressable, ...options } = rest;
  const { rule } = options;
  const sizes = Array.isArray(each) ? each : undefined;
  const colors = sizes?.reduce((a, b) => Math.max(a, +b || 2), 2) ?? (each as number | undefined);
  const { symbols = listed, staggered = rule === undefined ? undefined : rule === "hex" } = given;
  const reading = {
    shape: given.shape ?? shape,
    on: given.on ?? on,
    colors: given.colors ?? colors ?? (symbols === undefined ? given.defaultColors : undefined),
    symbols,
    staggered: saysStaggered ?? staggered,
    shapeless: given.shapeless || listsCells(rule),
  };
  const board = inKey("board", () => Board.from(input as BoardLike, reading));
  const list = symbols === undefined ? undefined : symbolList(symbols);
  return {
    board,
    on,
    symbols: list,
    staggered: reading.staggered,
    options: {
      ...options,
      colors: list?.length ?? colors,
      inOrder: inOrderOf(sizes, stops, pressable),
      goal: inKey("goal", () => readGoal(goal, { ...reading, shape: board.shape })),
    },
  };
}

function readGoal(goal: Goal | undefined, reading: ReadOptions): Goal | undefined {
  const { symbols } = reading;
  if (typeof goal === "number") return symbols ? (valueOfCell(goal, reading) as number) : goal;
  const value = symbols && typeof goal === "string" && orError(() => valueOfCell(goal, reading));
  if (typeof value === "number") return value;
  const isName = goal === undefined || goal === "off" || goal === "on" || goal === "uniform";
  return isName ? goal : Board.from(goal, reading);
}

/** Runs `read`, and has its errors name `key`. */
function inKey<Value>(key: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof FlipError)) throw error;
    throw new FormatError(
      `${error.code === "BAD_OPTION" ? "" : `"${key}": `}${error.message.replaceAll("`", '"')}`,
    );
  }
}
