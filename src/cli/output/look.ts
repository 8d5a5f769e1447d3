// How the user writes a puzzle, which is how its answers are written too.
import { shorterWay } from "../../formats/sizes.ts";
import { axisNames } from "../../formats/words.ts";
import type { Cell, Rule } from "../../index.ts";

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
