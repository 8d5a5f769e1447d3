// How the command and the page name things in messages.
import { describe as quote } from "../base/checks.ts";
import type { Cell, Shape } from "../index.ts";

export { printable } from "../base/checks.ts";
export { shapeName } from "../board/shape.ts";
export { quote };

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;
}

export const grouped = (count: number): string => count.toLocaleString("en-US");

/** As `plural`, with commas in a long number. */
export const counted = (count: number, noun: string): string =>
  plural(count, noun).replace(/^\d+/, grouped(count));

/** What the coordinates of a shape are called. `single` is the name on one axis. */
export function axisNames(shape: Shape, single = "cell"): string[] {
  return shape.length === 1 ? [single] : ["layer", "row", "column"].slice(-shape.length);
}

/** A cell for people, who count from 1: `row 2, column 3`. */
export function cellName(cell: Cell, single?: string): string {
  return axisNames(cell, single)
    .map((axis, i) => `${axis} ${cell[i] + 1}`)
    .join(", ");
}

/** A board of a pack, in a message: `board 3 ("Spiral")`. */
export function boardName(number: number, name?: string): string {
  return name === undefined ? `board ${number}` : `board ${number} (${quote(name)})`;
}

/** Puts the names of flags or fields in place of the options that a message names in backticks. */
export function withOptionNames(message: string, names: ReadonlyMap<string, string>): string {
  return message.replace(/`([\w.]+)`/g, (written, option) => names.get(option) ?? written);
}
