// Checks what users pass against a puzzle, and turns it into what the solver takes.
import { nextBit } from "../algebra/bits.ts";
import { bitRing, byteRing, type Ring, type Vector } from "../algebra/ring.ts";
import { badOption, checkBoolean, describe } from "../base/checks.ts";
import { FlipError } from "../base/errors.ts";
import { MAX_COLORS } from "../base/limits.ts";
import { type BoardLike, boardOf, type Reading, readGrid } from "../board/board.ts";
import { type Grid, makeGrid } from "../board/grid.ts";
import type { Layout } from "../board/layout.ts";
import { valueIn } from "../board/read/alphabet.ts";
import { cellAt } from "../board/shape.ts";
import type { SearchOptions } from "../solver/search/driver.ts";
import { WHOLE } from "../solver/search/slices.ts";
import type { CheckedGoal, Solver } from "../solver/solver.ts";
import type { Goal, SolveOptions } from "./types.ts";

export const SOLVE_OPTIONS = ["goal", "timeLimit", "shard", "canonical"];

const DEFAULT_TIME_LIMIT = 1000;
/** Well within the 2^32 slices that a method can cut. */
const MAX_SHARDS = 2 ** 22;
export const TO_THE_END: SearchOptions = { timeLimit: Number.POSITIVE_INFINITY, slice: WHOLE };
const DEFAULT_SEARCH: SearchOptions = { timeLimit: DEFAULT_TIME_LIMIT, canonical: true, slice: WHOLE };
const OFF: CheckedGoal = { targets: [0], free: null };
const ON: CheckedGoal = { targets: [1], free: null };

/** Whether text is read as staggered, unless the options say. */
export function isHex({ incidence }: Layout): boolean {
  return incidence.kind === "stencil" && incidence.name === "hex";
}

/** The values of `input`, which must have this shape and no other holes. Values at these holes are dropped. */
export function readVector(
  input: BoardLike,
  { shape, cells, holes }: Pick<Layout, "shape" | "cells" | "holes">,
  ring: Ring,
  staggered = false,
): Vector {
  // With holes, the range is checked once they are cleared. Text has cells of several digits only past ten colours.
  const colors = holes === null ? ring.colors : ring.colors > 10 ? MAX_COLORS : undefined;
  let grid = readGrid(input, { shape, staggered, colors });
  if (holes !== null) {
    const values = grid.values.slice();
    (values instanceof Uint8Array ? byteRing(MAX_COLORS) : bitRing).clear(values, holes);
    grid = readGrid(boardOf(makeGrid(shape, values, grid.holes)), { colors: ring.colors });
  }
  const strays = holesBeyond(grid, holes);
  if (strays === null) return ring.adopt(grid.values, cells);
  const cell = describe(cellAt(shape, nextBit(strays, 0)));
  throw new FlipError("BAD_BOARD", `cell ${cell} is a hole, but this puzzle expects a value there`);
}

/** The holes of `grid` that the puzzle does not have, or null if there are none. */
function holesBeyond(grid: Grid, holes: Uint32Array | null): Uint32Array | null {
  const others = grid.holes?.map((word, i) => word & ~(holes?.[i] ?? 0));
  return others && nextBit(others, 0) >= 0 ? others : null;
}

/** `reading` says how the board was written, which holds for the goal too. */
export function readGoal(
  goal: Goal | undefined,
  { layout, ring }: Pick<Solver, "layout" | "ring">,
  reading?: Reading,
): CheckedGoal {
  // A lone symbol is its value in every cell, even if it is "on" or "off".
  const symbol =
    reading?.alphabet && typeof goal === "string" ? (valueIn(reading.alphabet, goal) as number) : -1;
  if (symbol >= 0) return { targets: [symbol], free: null };
  if (goal === undefined || goal === "off") return OFF;
  if (goal === "on") return ON;
  const { shape, cells, colors, holes } = layout;
  if (goal === "uniform") {
    const targets: number[] = [];
    for (let color = 0; color < colors; color++) targets.push(color);
    return { targets, free: null };
  }
  const { on, alphabet, staggered = isHex(layout) } = reading ?? {};
  if (typeof goal === "number") {
    const value = alphabet ? (valueIn(alphabet, goal) as number) : goal;
    if (Number.isInteger(value) && value >= 0 && value < colors) return { targets: [value], free: null };
    throw badOption("goal", goal, alphabet?.inDigits ? alphabet.expected : `a value from 0 to ${colors - 1}`);
  }
  try {
    const grid = readGrid(goal, { shape, colors, on, alphabet, staggered });
    return { targets: [ring.adopt(grid.values, cells)], free: holesBeyond(grid, holes) };
  } catch (error) {
    if (!(error instanceof FlipError)) throw error;
    const isWord = typeof goal === "string" && /^[a-z]*$/i.test(goal);
    if (isWord || (Object(goal) !== goal && typeof goal !== "string"))
      throw badOption("goal", goal, '"off", "on", "uniform", a value or a board');
    throw new FlipError(error.code, `goal: ${error.message}`, error);
  }
}

export function readTimeLimit(timeLimit: number = DEFAULT_TIME_LIMIT): number {
  if (typeof timeLimit === "number" && timeLimit >= 0) return timeLimit;
  throw badOption("timeLimit", timeLimit, "milliseconds from 0, or Infinity");
}

export function readSearch(options: SolveOptions | undefined): SearchOptions {
  if (!options) return DEFAULT_SEARCH;
  const timeLimit = readTimeLimit(options.timeLimit);
  const canonical = checkBoolean("canonical", options.canonical, true);
  const { shard } = options;
  if (shard === undefined) return { timeLimit, canonical, slice: WHOLE };
  const [index, total] = Array.isArray(shard) && shard.length === 2 ? shard : [0, 0];
  const isSlice = [index, total].every(Number.isInteger) && index >= 0 && index < total;
  if (isSlice && total <= MAX_SHARDS) return { timeLimit, canonical, slice: [index, total] };
  throw badOption("shard", shard, `[index, total], whole numbers with 0 <= index < total <= ${MAX_SHARDS}`);
}
