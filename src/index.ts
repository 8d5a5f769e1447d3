export { Board, type BoardLike } from "./board/board.ts";
export type { Cell, NestedArray, ReadOptions, Shape } from "./board/types.ts";
export { type Configuration, configure } from "./configure.ts";
export { FlipError, type FlipErrorCode } from "./errors.ts";
