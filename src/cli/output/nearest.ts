// The presses that come nearest to the goal, and the cells that they leave wrong.

import { sizeOf } from "../../display/sizes.ts";
import { plural } from "../../display/words.ts";
import { orError } from "../../formats/error.ts";
import type { Nearest } from "../../index.ts";
import type { Flags } from "../flags.ts";
import { draw, isDrawable, listCells } from "./drawing.ts";
import { type Backdrop, printJson, printPresses } from "./result.ts";
import { complain, print } from "./streams.ts";

/** About the largest board that a person types in, and so may have mistyped. */
const MAX_TYPED_CELLS = 400;
/** Milliseconds. The advice is an extra, and must not hold up the answer. */
const ADVICE_TIME_LIMIT = 200;

/** `name` is the level's own. */
export function printNearest(nearest: Nearest, backdrop: Backdrop, flags: Flags, name?: string): void {
  const { left, wrong, count, lowerBound } = nearest;
  const isLeast = lowerBound === left;
  if (flags.json) printJson(nearest, name);
  else if (flags.count) print(`${isLeast ? "" : "<="}${left}`);
  else {
    const proof = isLeast ? "proven the fewest" : `not proven the fewest (at least ${lowerBound})`;
    const outcome = left === 0 ? "no cell wrong" : `${plural(left, "cell")} wrong, ${proof}`;
    printPresses(nearest, `${plural(count, "press")}, leaving ${outcome}.`, backdrop, flags);
    if (left > 0 && isDrawable(wrong.shape)) print(listCells("Wrong", wrong, backdrop.look));
  }
}

/** `label` tells the board from others. `--count` prints no presses, so it leaves no doubt about them. */
export function warnIfNotNearest(nearest: Nearest, flags: Flags, advice: string, label?: string): void {
  const { left, count, optimal, lowerBound } = nearest;
  const isLeast = lowerBound === left;
  if (optimal || (isLeast && flags.count)) return;
  const doubt = isLeast
    ? `not proven shortest: found ${plural(count, "press")}`
    : `not proven nearest: left ${plural(left, "cell")} wrong, and at least ${lowerBound} must be`;
  complain(`${label ? `${label}: ` : ""}${doubt}; ${advice}`);
}

/** For a small board with no solution: names the fewest cells that would give it one, if they are quickly found. */
export function printCellsToCheck({ board, puzzle, goal, look }: Backdrop, timeLimit: number): void {
  if (puzzle === undefined || sizeOf(board.shape) > MAX_TYPED_CELLS) return;
  const options = { goal, timeLimit: Math.min(timeLimit, ADVICE_TIME_LIMIT) };
  // A refusal, as of a million buttons, must not spoil the answer that has been given.
  const nearest = orError(() => puzzle.nearest(board, options));
  if (nearest instanceof Error || nearest.lowerBound < nearest.left) return;
  const { left, suspects } = nearest;
  const { length } = [...suspects.cells()];
  const advice =
    length > left
      ? `Then one of these ${length} cells is wrong. A change to any of them makes it solvable.`
      : `A change to ${plural(left, "cell")} makes it solvable.${left > 1 ? " Other cells may do so too." : ""}`;
  print(`\nMistyped? ${advice}\n${draw(board, suspects, { ...look, twoWay: false })}`);
  print(listCells("Check", suspects, look));
}
