/** `[cells]`, `[rows, columns]` or `[layers, rows, columns]`. */
export type Shape = readonly number[];

/** Coordinates counted from 0, in the order of the shape. */
export type Cell = readonly number[];

/** A board as arrays, one level per axis. `null` is a hole. */
export type NestedArray = readonly (number | boolean | null | NestedArray)[];

/** How to read a board that is not yet a `Board`. */
export interface ReadOptions {
  /** The board's shape, for input that does not show it. */
  shape?: Shape;
  /** The symbol that means lit, for a pair such as `O X` that has no blank. */
  on?: string;
  /** The number of colours, 2 to 255. Values run from 0 to `colors - 1`. */
  colors?: number;
}
