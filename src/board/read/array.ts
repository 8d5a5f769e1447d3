import { describe } from "../../base/checks.ts";
import { MAX_COLORS } from "../../base/limits.ts";
import { firstAtLeast, type Grid } from "../grid.ts";
import { cellAt, sizeOf } from "../shape.ts";
import { valueIn } from "./alphabet.ts";
import { gridOf } from "./body.ts";
import { badBoard, type Reading, settleShape, sharedShape, tooManyColors } from "./reading.ts";
import { HOLE } from "./symbols.ts";

/** Reads nested arrays, a flat array or a byte per cell. */
export function readArray(input: readonly unknown[] | Uint8Array, reading: Reading): Grid {
  const sides = [input.length];
  for (let part = input[0]; Array.isArray(part); part = part[0]) {
    if (sides.push(part.length) > 3)
      throw badBoard("found arrays nested 4 deep, but expected at most 3 axes");
  }
  if (sides.includes(0)) throw badBoard("found an empty array, but expected at least one cell");
  const found = sharedShape(sides);
  const shape = settleShape(found, reading);
  const values = new Uint8Array(sizeOf(shape));
  let index = 0;
  const { alphabet, colors = MAX_COLORS } = reading;

  const readPart = (part: ArrayLike<unknown>, axis: number): void => {
    for (let i = 0; i < part.length; i++) {
      const item = part[i];
      if (axis + 1 < found.length) {
        if (!Array.isArray(item) || item.length !== found[axis + 1]) {
          const place = describe(cellAt(found, index).slice(0, axis + 1));
          throw badBoard(`${place} is ${describe(item)}, but expected an array of ${found[axis + 1]}`);
        }
        readPart(item, axis + 1);
        continue;
      }
      const value = alphabet ? valueIn(alphabet, item) : item;
      if (value === null) values[index++] = HOLE;
      else if (typeof value === "boolean" || isValue(value)) values[index++] = Number(value);
      else {
        const cells = alphabet?.expected ?? `a whole number from 0 to ${colors - 1}, a boolean`;
        const expected = `expected ${cells}, or null for a hole`;
        throw badBoard(`cell ${describe(cellAt(shape, index))}: found ${describe(item)}, but ${expected}`);
      }
    }
  };

  readPart(input, 0);
  const hasZero = alphabet !== undefined || values.includes(0);
  const grid = gridOf(values, shape);
  if (firstAtLeast(values, colors) >= 0) throw tooManyColors(shape, values, colors, hasZero);
  return grid;
}

function isValue(item: unknown): item is number {
  return typeof item === "number" && Number.isInteger(item) && item >= 0 && item < MAX_COLORS;
}
