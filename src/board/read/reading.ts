// What the readers of text and of arrays share: their options, and the rules for shapes and colours.
import { badOption, checkBoolean, checkInteger, describe } from "../../base/checks.ts";
import { FlipError } from "../../base/errors.ts";
import { MAX_COLORS } from "../../base/limits.ts";
import { firstAtLeast } from "../grid.ts";
import { cellAt, checkShape, sameShape, shapeName, sizeOf } from "../shape.ts";
import type { ReadOptions, Shape } from "../types.ts";
import { type Alphabet, alphabetOf, plain } from "./alphabet.ts";

/** The names of `ReadOptions`, but for `colors`, which a puzzle has too. */
export const READ_OPTIONS = ["shape", "on", "symbols", "staggered"];

/** `ReadOptions` whose values are known to be sound, with `on` in plain spelling. */
export interface Reading extends Omit<ReadOptions, "symbols"> {
  alphabet?: Alphabet;
  /** `shape` only settles ambiguities: input of another shape is read, not refused. */
  anyShape?: boolean;
  /** The text may have several boards. */
  pack?: boolean;
}

/** Checks the values, but not for unknown names: callers have options of their own. */
export function checkReadOptions({ shape, on, colors, symbols, staggered, shapeless }: ReadOptions): Reading {
  if (on !== undefined && (typeof on !== "string" || !/^[^\s,;|/_]+$/.test(on))) {
    throw badOption("on", on, 'the symbol that means lit, such as "X"');
  }
  checkBoolean("staggered", staggered);
  const alphabet = symbols === undefined ? undefined : alphabetOf(symbols);
  const listed = alphabet?.values.size;
  if (listed && on !== undefined) throw badOption("on", on, "none with `symbols`");
  if (listed && (colors ?? listed) !== listed)
    throw badOption("colors", colors, `${listed}, as in \`symbols\``);
  return {
    alphabet,
    staggered,
    shapeless,
    shape: shape === undefined ? undefined : checkShape(shape),
    on: on && plain(on),
    colors: colors === undefined ? listed : checkInteger("colors", colors, 2, MAX_COLORS),
  };
}

export const badBoard = (message: string): FlipError => new FlipError("BAD_BOARD", message);

export function wrongShape(found: Shape, expected: Shape): string {
  return `found a board of ${shapeName(found)}, but expected ${shapeName(expected)}`;
}

/** The shape of a board whose cells were laid out as `found`. One axis means flat input. */
export function settleShape(found: Shape, reading: Reading, refuse = badBoard): Shape {
  const { shape } = reading;
  const flat = found.length === 1;
  if (shape !== undefined) {
    if (flat ? found[0] === sizeOf(shape) : sameShape(found, shape)) return shape;
    if (!reading.anyShape) throw refuse(wrongShape(found, shape));
  } else if (flat && !reading.shapeless) {
    const side = Math.sqrt(found[0]);
    if (side > 1 && Number.isInteger(side)) {
      const ways = `one line of ${found[0]} cells or a ${side}x${side} board`;
      throw refuse(`this may be ${ways}; say which with \`shape\``);
    }
  }
  return sharedShape(found);
}

let lastShape: Shape = [];

/** A checked, frozen shape. The boards of a pack mostly have one, and then share it. */
export function sharedShape(sides: Shape): Shape {
  if (!sameShape(sides, lastShape)) lastShape = checkShape(sides);
  return lastShape;
}

/** Why `value` does not fit, and what a board of these values needs. With no 0, it may count from 1. */
export function colorsNeeded(value: number, values: number[], colors: number): string {
  const most = Math.max(...values);
  const fromOne = most < 10 ? "123456789".slice(0, most) : `1,2,…,${most}`;
  const first = values.includes(0)
    ? ""
    : ` set \`symbols\` to ${fromOne} if the values count from 1, or else`;
  const fix = most < MAX_COLORS ? `;${first} set \`colors\` to ${most + 1} or more` : "";
  return `found ${value}, but expected a value from 0 to ${colors - 1}${fix}`;
}

export function tooManyColors(shape: Shape, values: Uint8Array, colors: number, hasZero = true): FlipError {
  const index = firstAtLeast(values, colors);
  const range = [+!hasZero, values.reduce((a, b) => Math.max(a, b))];
  return badBoard(`cell ${describe(cellAt(shape, index))}: ${colorsNeeded(values[index], range, colors)}`);
}
