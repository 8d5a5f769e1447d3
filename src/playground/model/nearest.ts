// A board that cannot be solved has most often been copied wrongly. This finds the least that would mend it.
import { grouped } from "../../display/words.ts";
import type { Board, Cell } from "../../index.ts";
import { boardOf, colorName, indexOf, range, type Value } from "./boards.ts";
import type { Game } from "./game.ts";
import { placeName, type Setup, targetOf } from "./setup.ts";
import { hasSwitches, stateName } from "./switches.ts";

/** Past this many suspects, a button for each would fill the page. */
const MAX_CHOICES = 48;

/** Changes to cells that together make the board solvable. */
export type Repair = { cell: Cell; value: number }[];

export interface Correction {
  suspects: Cell[];
  /** Where one change is enough, each such change, or none if they are too many. Otherwise one repair. */
  repairs: Repair[];
  /** How many cells a repair changes, and whether it is proven that fewer cannot do. */
  size: number;
  isFewest: boolean;
}

export function nearestSolvable({ puzzle, board, setup: { goal, colors } }: Game): Correction {
  const nearest = puzzle.nearest(board, { goal });
  const { presses, wrong, left, lowerBound } = nearest;
  const suspects = [...nearest.suspects.cells()];
  const found = { suspects, size: left, isFewest: left === lowerBound };
  if (left === 1) {
    const repairs = (suspects.length > MAX_CHOICES ? [] : suspects)
      .flatMap((cell) => range(colors).map((value) => [{ cell, value }]))
      .filter((repair) => puzzle.solve(repaired(board, repair), { goal, timeLimit: 0 }).solvable);
    return { ...found, repairs };
  }
  const end = puzzle.apply(board, presses);
  const isWrong = wrong.values();
  const alike = goal === "uniform" && end.values().find((value, i) => value !== null && !isWrong[i]);
  const target = targetOf(goal, alike || 0);
  const wanted = (cell: Cell): Value => (typeof target === "number" ? target : target.get(cell));
  // The same presses reach the goal once each cell is moved by as much as it ends up short.
  const repair = suspects.map((cell) => ({
    cell,
    value: (Number(board.get(cell)) + Number(wanted(cell)) - Number(end.get(cell)) + colors) % colors,
  }));
  return { ...found, repairs: [repair] };
}

export function repaired(board: Board, repair: Repair): Board {
  const values = board.values();
  for (const { cell, value } of repair) values[indexOf(board.shape, cell)] = value;
  return boardOf(board.shape, values);
}

function valueName(setup: Setup, value: number): string {
  return hasSwitches(setup) ? stateName(setup, value) : colorName(value, setup.colors);
}

/** The label of the button that makes one of several single changes. */
export function choiceWords(setup: Setup, [{ cell, value }]: Repair): string {
  return `Make ${placeName(setup.rule, cell)} ${valueName(setup, value)}`;
}

/** Only the real game can tell which change is right, so this asks the player to check. */
export function correctionWords(setup: Setup, { suspects, repairs, size, isFewest }: Correction): string {
  const noun = hasSwitches(setup) ? "dial" : "cell";
  const which = `these ${grouped(suspects.length)} ${noun}s, marked “?”`;
  if (size > 1)
    return `Check ${which}. Changing them is one way to make it solvable${isFewest ? "" : "; fewer may do"}.`;
  if (suspects.length > 1)
    return `One of ${which}, is probably wrong. Compare them with your game, and change the one that differs.`;
  const states = repairs.map(([{ value }]) => valueName(setup, value)).join(" or ");
  return `Check this ${noun}: ${placeName(setup.rule, suspects[0])}. Making it ${states} makes it solvable.`;
}
