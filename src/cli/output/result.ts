// A result, in each of the ways that the command prints one.

import { sizeOf } from "../../display/sizes.ts";
import { plural, printable, shapeName } from "../../display/words.ts";
import {
  Board,
  type Cell,
  type Goal,
  type InOrderResult,
  type Puzzle,
  type Result,
  type Solved,
  type Unsolvable,
} from "../../index.ts";
import type { Flags } from "../flags.ts";
import { draw, isDrawable, listCells } from "./drawing.ts";
import { buttonKind, buttonName, type Look, turnsOf } from "./look.ts";
import { complain, print } from "./streams.ts";

/** The library's limit for `toJSON`. */
export const MAX_CELLS_IN_JSON = 2 ** 24;
/** A longer list would only push the drawing off the screen. */
const MAX_PRESSES_LISTED = 100;
const IMPOSSIBLE = "Impossible";

/** What `solve` or `solveInOrder` gives. */
export type Answer = Result | (InOrderResult & { cost?: never; shard?: never });
type Presses = Pick<Solved, "count" | "presses">;

/** What a result is drawn on. */
export interface Backdrop {
  readonly board: Board;
  readonly look: Look;
  /** The buttons are not the board's cells. */
  readonly freeButtons?: boolean;
  readonly goal?: Goal;
  /** Needed for `--steps`. */
  readonly puzzle?: Puzzle;
}

export function printResult(result: Answer, backdrop: Backdrop, flags: Flags, name?: string): void {
  if (flags.json) printJson(result, name);
  else if (flags.count)
    print(result.solvable ? `${result.optimal ? "" : "<="}${result.cost ?? result.count}` : IMPOSSIBLE);
  else if ("presses" in result) printSolution(result, backdrop, flags);
  else if ("witnesses" in result) printWitnesses(result, backdrop);
  else if (!result.solvable) print(`Impossible. ${result.reason}`);
}

/** An answer on one line, after the name of its level if that has one. */
export function printJson(answer: object, name: string | undefined): void {
  print(name === undefined ? JSON.stringify(answer) : printable(JSON.stringify({ name, ...answer })));
}

/** Prints the counts of `solveMany`, as `--count` prints those of single results. */
export function printCounts(counts: Int32Array): void {
  const lines = new Array<string | number>(counts.length);
  for (let i = 0; i < counts.length; i++) lines[i] = counts[i] < 0 ? IMPOSSIBLE : counts[i];
  print(lines.join("\n"));
}

/** Warns of a stated par that `result` shows to be wrong. With costs, the par is a cost. */
export function warnIfWrongPar(result: Answer, par: number, label: string): boolean {
  if (!result.solvable) {
    complain(`${label}: its par is ${par}, but it has no solution`);
    return true;
  }
  const { count, cost, lowerBound } = result;
  const best = cost ?? count;
  if (par >= lowerBound && par <= best) return false;
  const [bound, amount] =
    lowerBound === best ? ["", best] : par > best ? ["at most ", best] : ["at least ", lowerBound];
  const truth = cost === undefined ? `needs ${bound}${plural(amount, "press")}` : `costs ${bound}${amount}`;
  complain(`${label}: its par is ${par}, but it ${truth}`);
  return true;
}

/** Warns of a solution that may not be the shortest. A shard that has done its part needs no warning. */
export function warnIfUnproven(result: Answer, advice: string, label?: string): void {
  if (!result.solvable || result.optimal || result.shard?.complete) return;
  const { count, cost, lowerBound } = result;
  const range =
    cost === undefined
      ? `shortest: found ${plural(count, "press")}, and at least ${lowerBound} are needed`
      : `cheapest: found a cost of ${cost}, and at least ${lowerBound} is needed`;
  complain(`${label === undefined ? "" : `${label}: `}not proven ${range}; ${advice}`);
}

/** The presses as they lie on the board, or as a line if the buttons are not its cells. */
export function pressesOn({ board, freeButtons }: Backdrop, presses: Board): Board {
  const inPlace = freeButtons || presses.shape.length === board.shape.length;
  return inPlace ? presses : Board.from(presses.values(), { shape: board.shape });
}

export function summaryOf({ count, cost, optimal, lowerBound }: Answer & { solvable: true }): string {
  const [price, best] = cost === undefined ? ["", "shortest"] : [` at a cost of ${cost}`, "cheapest"];
  const proof = optimal ? `proven ${best}` : `not proven ${best} (at least ${lowerBound})`;
  return `${plural(count, "press")}${price}, ${count === 0 ? "as the board is already solved" : proof}.`;
}

function printSolution(result: Solved, backdrop: Backdrop, flags: Flags): void {
  const { optimal, canonical, shard } = result;
  printPresses(result, summaryOf(result), backdrop, flags);
  if (shard !== undefined) {
    print(`Shard ${shard.index}/${shard.total} was ${shard.complete ? "" : "not "}searched to its end.`);
  } else if (optimal && !canonical)
    print("The tie-break is not settled, so another run may give other presses as good.");
}

/** The drawing, a line of summary, and the list of presses. */
export function printPresses(result: Presses, summary: string, backdrop: Backdrop, flags: Flags): void {
  const { board, look, freeButtons, goal, puzzle } = backdrop;
  const presses = pressesOn(backdrop, result.presses);
  const drawable = isDrawable(board.shape) && isDrawable(presses.shape);
  if (!drawable) {
    const json = sizeOf(presses.shape) <= MAX_CELLS_IN_JSON ? ", or --json for the presses" : "";
    const advice =
      flags.image === undefined ? `use --image FILE.png for a picture${json}` : "see the picture";
    print(`A board of ${shapeName(board.shape)} is too big to draw; ${advice}.`);
  } else if (flags.steps && puzzle !== undefined) printSteps(puzzle, backdrop, result);
  else if (freeButtons && goal instanceof Board) {
    // With no presses to mark, the start alone would say little.
    print(`Start\n${draw(board, undefined, look)}\n\nGoal\n${draw(goal, undefined, look)}\n`);
  } else print(`${draw(board, freeButtons ? undefined : presses, look)}\n`);

  print(summary);
  if (drawable && !flags.steps) listPresses(presses, result.count, backdrop);
}

/** The presses as a list, if that is short or no drawing shows them. Turns backwards have a list of their own. */
function listPresses(presses: Board, count: number, { board, look, freeButtons }: Backdrop): void {
  if (count > MAX_PRESSES_LISTED && !freeButtons) return;
  for (const [verb, sign] of [
    ["Press", 1],
    ["Turn back", -1],
  ] as const) {
    const cells = [...presses.cells()].filter((cell) => sign * turnsOf(presses.get(cell) ?? 0, look) > 0);
    const kinds = cells.map((cell) => buttonKind(cell, board.shape, look, freeButtons));
    for (const [noun, kind] of new Map(kinds.map((each) => [each.noun, each]))) {
      const ofKind = cells.filter((_, i) => kinds[i].noun === noun);
      print(listCells(verb, presses, kind, `${noun}s`, ofKind));
    }
  }
}

function printSteps(puzzle: Puzzle, backdrop: Backdrop, { count, presses }: Presses): void {
  const { look, freeButtons } = backdrop;
  const places: Cell[] = [...pressesOn(backdrop, presses).cells()];
  let { board } = backdrop;
  let step = 0;
  print(`Start\n${draw(board, undefined, look)}\n`);
  [...presses.cells()].forEach((button, i) => {
    const turns = turnsOf(presses.get(button) ?? 0, look);
    const value = turns < 0 ? (look.colors ?? 2) - 1 : 1;
    const turn = Board.filled(presses.shape, 0).with(button, value);
    const mark = freeButtons ? undefined : pressesOn(backdrop, turn);
    const place = buttonName(places[i], board.shape, look, freeButtons);
    for (let left = Math.abs(turns); left > 0; left--) {
      board = puzzle.apply(board, turn);
      print(`After press ${++step} of ${count}: ${place}${turns < 0 ? ", back" : ""}`);
      print(`${draw(board, mark, look)}\n`);
    }
  });
}

function printWitnesses(
  { reason, witnesses }: Unsolvable,
  { board, look, freeButtons, goal }: Backdrop,
): void {
  print(`Impossible. ${reason}`);
  if (!isDrawable(board.shape)) {
    if (sizeOf(board.shape) <= MAX_CELLS_IN_JSON) print("The witness is too big to draw; --json has it.");
    return;
  }
  if (freeButtons && goal instanceof Board) print(`\nGoal\n${draw(goal, undefined, look)}`);
  witnesses.forEach((witness, value) => {
    print(
      `\nWitness cells${witnesses.length > 1 ? ` for all ${look.symbols?.[value] ?? value}` : ""}, in brackets:`,
    );
    print(draw(board, witness, { ...look, twoWay: false }));
  });
}
