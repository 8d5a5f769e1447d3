export { FlipError, type FlipErrorCode } from "./base/errors.ts";
export { Board, type BoardLike } from "./board/board.ts";
export type { Cell, Lists, NestedArray, PuzzleOptions, ReadOptions, Rule, Shape } from "./board/types.ts";
export { solveInOrder } from "./in-order/solve.ts";
export type { InOrderOptions, InOrderResult, SolvedInOrder } from "./in-order/types.ts";
export { solveAsync } from "./puzzle/async.ts";
export { Puzzle } from "./puzzle/puzzle.ts";
export { solve } from "./puzzle/solve.ts";
export type {
  AsyncOptions,
  GenerateOptions,
  Goal,
  GoalOptions,
  LevelsOptions,
  Nearest,
  Result,
  Solved,
  SolveOptions,
  Unsolvable,
} from "./puzzle/types.ts";
export { type Configuration, configure } from "./wasm/configure.ts";
