import type { Vector } from "../algebra/ring.ts";
import { checkColors, checkOptionNames } from "../base/checks.ts";
import { type BoardLike, checkReadOptions, READ_OPTIONS, type Reading, readGrid } from "../board/board.ts";
import type { Grid } from "../board/grid.ts";
import { makeLayout, PUZZLE_OPTIONS } from "../board/layout.ts";
import { isShapeless } from "../board/rules.ts";
import { sizeOf } from "../board/shape.ts";
import type { PuzzleOptions, ReadOptions } from "../board/types.ts";
import { Solver } from "../solver/solver.ts";
import type { Assignment } from "../workers/messages.ts";
import { readGoal, readSearch, SOLVE_OPTIONS } from "./inputs.ts";
import { resultOf } from "./result.ts";
import { type ShardName, shardName } from "./shard.ts";
import type { Result, SolveOptions } from "./types.ts";

type Options = ReadOptions & PuzzleOptions & SolveOptions;

/** @internal One checked call of a solve. */
export interface SolveRequest extends Assignment {
  readonly solver: Solver;
  readonly shard: ShardName | undefined;
}

/** Small puzzles are kept, since a loop over `solve` would otherwise spend most of its time preparing them. */
const MAX_KEPT_CELLS = 4096;
const MAX_KEPT_SOLVERS = 8;
const kept = new Map<string, Solver>();

/**
 * The fewest presses that take `board` to the goal, or a proof that there are none.
 * For many boards of one kind, prepare a `Puzzle`.
 */
export function solve(board: BoardLike, options?: ReadOptions & PuzzleOptions & SolveOptions): Result {
  return runRequest(oneOffRequest(board, options, []));
}

/** @internal `others` names the options that the caller checks itself. */
export function oneOffRequest(
  board: BoardLike,
  given: Options | undefined,
  others: readonly string[],
): SolveRequest {
  checkOptionNames(given, [...READ_OPTIONS, ...PUZZLE_OPTIONS, ...SOLVE_OPTIONS, ...others]);
  const options = given ?? {};
  checkColors(options.colors ?? 2);
  const reading = checkReadOptions(options);
  reading.colors ??= 2;
  if (options.rule !== undefined) reading.staggered ??= options.rule === "hex";
  reading.shapeless = isShapeless(options.rule);
  const grid = readGrid(board, reading);
  const solver = solverFor(grid, reading.alphabet ? { ...options, colors: reading.colors } : options);
  return makeRequest(solver, solver.ring.adopt(grid.values, solver.layout.cells), options, reading);
}

/** @internal `reading` says how the board was written, which holds for the goal too. */
export function makeRequest(
  solver: Solver,
  board: Vector,
  options?: SolveOptions,
  reading?: Reading,
): SolveRequest {
  const search = readSearch(options);
  const goal = readGoal(options?.goal, solver, reading);
  const shard = options?.shard && shardName(solver.layout, board, goal, search.slice);
  return { solver, board, goal, search, shard };
}

/** @internal */
export function runRequest({ solver, board, goal, search, shard }: SolveRequest): Result {
  return resultOf(solver.layout, solver.solve(board, goal, search), shard);
}

function solverFor({ shape, holes }: Grid, options: PuzzleOptions): Solver {
  const { rule = "cross", wrap = false, colors = 2, locked, costs, twoWay } = options;
  const isNamed =
    typeof rule === "string" &&
    typeof wrap === "boolean" &&
    [locked, costs, twoWay].every((option) => option === undefined) &&
    holes === null;
  if (!isNamed || sizeOf(shape) > MAX_KEPT_CELLS) return new Solver(makeLayout(shape, holes, options));
  const key = `${shape} ${wrap} ${colors} ${rule}`;
  let solver = kept.get(key);
  if (solver === undefined) {
    solver = new Solver(makeLayout(shape, null, options));
    if (kept.size === MAX_KEPT_SOLVERS) kept.clear();
    kept.set(key, solver);
  }
  return solver;
}
