// What every format gives, and what several of them share.

import type { Input } from "../board/read/lines.ts";
import { shapeName } from "../display/words.ts";
import type { Board, InOrderOptions, PuzzleOptions, ReadOptions, Shape, SolveOptions } from "../index.ts";
import { FormatError, orError } from "./error.ts";
import { numberedLines } from "./input.ts";

/** A board, with whatever else its text says about the puzzle. */
export interface Job {
  readonly board: Board;
  /** Absent if the text holds only a board. */
  readonly options?: PuzzleOptions &
    SolveOptions & { readonly nearest?: boolean; readonly inOrder?: InOrder };
  /** The lit symbol that the text names, which holds for a goal file too. */
  readonly on?: string;
  /** Likewise, the symbols that it lists, and whether it says that rows are staggered. */
  readonly symbols?: readonly string[];
  readonly staggered?: boolean;
  /** The rule lists the buttons, but button i is cell i. */
  readonly buttonsAreCells?: boolean;
  /** The board is known to have no holes, which saves looking. */
  readonly solid?: boolean;
  /** What a level file calls the level, and the fewest presses that it states. */
  readonly name?: string;
  readonly par?: number;
  /** What the user should be told about how the text was read. */
  readonly notice?: string;
}

/** The options that only `solveInOrder` takes. */
export type InOrder = Pick<InOrderOptions, "stops" | "pressable"> & { colors?: readonly number[] };

/** Undefined if all are as by default, so that `solve` will do. The library checks their values. */
export function inOrderOf(
  colors: InOrder["colors"],
  stops = false,
  pressable: InOrder["pressable"] = "any",
): InOrder | undefined {
  if (colors) return { colors, stops, pressable };
  return stops !== false || pressable !== "any" ? { stops, pressable } : undefined;
}

/** Boards of one shape, with two colours and no holes, packed as for `solveMany`. Valid until the next is read. */
export interface Batch {
  readonly shape: Shape;
  readonly count: number;
  readonly words: Uint32Array;
}

export type Item = Job | Batch | FormatError;

/** What settles a text that has two readings. */
export interface Choices {
  /** Whether the first line is a heading or counts, or else data. */
  readonly header?: boolean;
  /** The number of the first cell. */
  readonly from?: 0 | 1;
  /** A level file's own name for each of our keys. */
  readonly keys?: ReadonlyMap<string, string>;
}

/** What the user has said about a text, in flags or fields. It overrides the text. */
export interface Given extends ReadOptions, Choices {
  /** The colours, if neither `colors` nor the text gives them. */
  readonly defaultColors: number;
  /** Blank lines part boards, not layers. */
  readonly each?: boolean;
  /** A JSON job may have a shape and no board. */
  readonly blank?: boolean;
  /** Plain boards may come in batches. */
  readonly batches?: boolean;
}

export interface Format {
  /** Whether a text is in this format, judged by its start: no comment, and a line that is more than brackets. */
  matches(head: string): boolean;
  /** Each puzzle as soon as it has come, or an error in its place. It throws if the whole text is refused. */
  read(input: Input, given: Given): Iterable<Item>;
}

/** A format with a job on each line. */
export function lineFormat(matches: Format["matches"], read: (line: string, given: Given) => Job): Format {
  return {
    matches,
    *read(input: Input, given: Given): Iterable<Item> {
      for (const [line, number] of numberedLines(input)) yield orError(() => read(line, given), number);
    },
  };
}

/** Refuses a shape or a lit symbol that contradicts a format which has its own. */
export function checkGiven({ shape }: Board, given: ReadOptions, lit: string): void {
  if (given.shape !== undefined && `${given.shape}` !== `${shape}`) {
    throw new FormatError(`found a board of ${shapeName(shape)}, but expected ${shapeName(given.shape)}`);
  }
  if (given.symbols !== undefined)
    throw new FormatError("this format has its own symbols, so `symbols` cannot be used");
  if (given.on !== undefined && given.on !== lit) {
    throw new FormatError(`in this format ${lit} is lit, so \`on\` cannot be used`);
  }
}
