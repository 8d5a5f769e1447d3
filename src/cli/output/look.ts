// How the user writes a puzzle, which is how its answers are written too.
import { shorterWay } from "../../display/sizes.ts";
import { axisNames } from "../../display/words.ts";
import type { Cell, Rule, Shape } from "../../index.ts";

export interface Look {
  readonly colors?: number;
  readonly symbols?: readonly string[];
  /** Hexagons and cubes are drawn as such. */
  readonly rule?: Rule;
  readonly twoWay?: boolean;
  /** The number of the first cell, which is 0 only where the user's graph starts there. */
  readonly firstCell?: number;
}

/** How often a button is turned to reach a value of the presses; negative if backwards is shorter. */
export function turnsOf(value: number, { twoWay, colors = 2 }: Look): number {
  return twoWay ? shorterWay(value, colors) : value;
}

/** A cell's coordinates as the user counts them. */
export function numbered(cell: Cell, { firstCell = 1 }: Look): number[] {
  return cell.map((at) => at + firstCell);
}

/** What the coordinates of a cell or a shape are called. `single` is the name on one axis. */
export function axesOf(cell: Cell, { rule }: Look, single: string): string[] {
  return rule === "cube" ? ["face", "row", "column"] : axisNames(cell, single);
}

/** What a button on one axis is called, on a board of this shape, and what is added to its index to number it. */
export function buttonKind(
  [index]: Cell,
  [rows]: Shape,
  look: Look,
  freeButtons?: boolean,
): Look & { noun: string } {
  if (look.rule !== "rows-and-columns") return { ...look, noun: freeButtons ? "button" : "cell" };
  return index < rows ? { ...look, noun: "row" } : { ...look, noun: "column", firstCell: 1 - rows };
}

/** `row 2, column 3`, `button 4` or `column 1`. */
export function buttonName(button: Cell, shape: Shape, look: Look, freeButtons?: boolean): string {
  const kind = buttonKind(button, shape, look, freeButtons);
  const place = numbered(button, kind);
  return axesOf(button, kind, kind.noun)
    .map((axis, i) => `${axis} ${place[i]}`)
    .join(", ");
}
