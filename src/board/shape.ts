import { badOption, checkLimit } from "../base/checks.ts";
import { MAX_CELLS } from "../base/limits.ts";
import type { Cell, Shape } from "./types.ts";

export function sizeOf(shape: Shape): number {
  let size = 1;
  for (let axis = 0; axis < shape.length; axis++) size *= shape[axis];
  return size;
}

/** A shape as messages and size lines write it: `3x7x7`, or `5 cells` on one axis. */
export function shapeName(shape: Shape): string {
  return shape.length === 1 ? `${shape[0]} cells` : shape.join("x");
}

export function sameShape(a: Shape, b: Shape): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let axis = 0; axis < a.length; axis++) if (a[axis] !== b[axis]) return false;
  return true;
}

export function checkCells(shape: Shape): Shape {
  checkLimit(sizeOf(shape), MAX_CELLS, (cells) => `a board of ${shapeName(shape)} has ${cells} cells`);
  return shape;
}

/** A frozen copy of a user's shape, once it is known to be sound and within the limit. */
export function checkShape(shape: unknown): Shape {
  return checkCells(checkSides(shape));
}

/** The same, with any number of cells. */
export function checkSides(shape: unknown): Shape {
  const sides = Array.isArray(shape) && shape.length <= 3 ? [...shape] : [];
  if (sides.length === 0 || !sides.every((side) => Number.isInteger(side) && side >= 1)) {
    throw badOption(
      "shape",
      shape,
      "[cells], [rows, columns] or [layers, rows, columns], each a whole number from 1",
    );
  }
  return Object.freeze(sides);
}

/** The place of a user's cell in row-major order. `name` is what a refusal calls it. */
export function indexOf(shape: Shape, cell: Cell, name = "cell"): number {
  let index = Array.isArray(cell) && cell.length === shape.length ? 0 : Number.NaN;
  for (let axis = 0; axis < shape.length && index >= 0; axis++) {
    const at = cell[axis];
    index = Number.isInteger(at) && at >= 0 && at < shape[axis] ? index * shape[axis] + at : Number.NaN;
  }
  if (index >= 0) return index;
  throw badOption(
    name,
    cell,
    `coordinates from [${shape.map(() => 0).join(", ")}] to [${shape.map((side) => side - 1).join(", ")}]`,
  );
}

export function cellAt(shape: Shape, index: number): number[] {
  const cell = shape.map(() => 0);
  for (let axis = shape.length - 1, rest = index; axis >= 0; axis--) {
    cell[axis] = rest % shape[axis];
    rest = Math.floor(rest / shape[axis]);
  }
  return cell;
}
