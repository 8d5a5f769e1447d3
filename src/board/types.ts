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
  /** How the values 0, 1, 2, … are written, as `"NESW"` or `["north", "east"]`. It sets `colors`. */
  symbols?: string | readonly string[];
  /** Reads indented rows as hexagons, and pads them with holes to a rhombus. The default under `"hex"`. */
  staggered?: boolean;
  /** @internal The rule is `edges`, `buttons` or `matrix`, so a lone line of square length is one axis. */
  shapeless?: boolean;
}

/** Lists of numbers: offsets, edges, the cell indices of buttons, or the rows of a matrix. */
export type Lists = readonly (readonly number[])[];

/** A rule for each cell. */
export interface Tiles {
  /** A character for each cell. Rows are lines, or items of the array. */
  tiles: string | readonly string[];
  /** The rule of each character: `{ offsets }`, or any name but `"cube"` and `"rows-and-columns"`. */
  legend: Readonly<Record<string, Rule>>;
}

/** Which cells a press reaches. */
export type Rule =
  | "cross"
  | "king"
  | "diagonal"
  | "cross-no-self"
  | "lines"
  | "row"
  | "column"
  | "rows-and-columns"
  | "knight"
  | "hex"
  | "cube"
  | { offsets: Lists }
  | Tiles
  | { edges: Lists }
  | { buttons: Lists }
  | { matrix: Lists };

/** What makes a puzzle, besides its shape and holes. */
export interface PuzzleOptions {
  /** Which cells a press reaches; `"cross"` by default. */
  rule?: Rule;
  /** Whether a press reaches round the edge: for all axes, or for each. */
  wrap?: boolean | readonly boolean[];
  /** The number of colours, 2 (the default) to 255. */
  colors?: number;
  /** Buttons that cannot be pressed. */
  locked?: readonly Cell[];
  /** A whole number from 0 to 1,000,000 for each button, nested like the presses or flat. Shortest then means cheapest. */
  costs?: NestedArray;
  /** Whether a button turns either way, so that the value v of k counts as `min(v, k - v)` presses. */
  twoWay?: boolean;
}
