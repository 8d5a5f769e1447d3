// A pasted job as a puzzle of the page. What the settings cannot say is spelt out, button by button.

import type { Job } from "../../formats/format.ts";
import { buttonCountOf, shorterWay, sizeOf } from "../../formats/sizes.ts";
import { Board, type Cell, Puzzle, type PuzzleOptions, type Shape } from "../../index.ts";
import { boardOf, checkFits, range } from "./boards.ts";
import {
  type GoalName,
  isWithinReach,
  MAX_DIALS,
  MAX_OWN_SHAPES,
  type Setup,
  type SwitchRule,
} from "./setup.ts";
import { areNames } from "./switches.ts";

export function setupOf(job: Job, colors: number): Setup {
  const { board, options = {} } = job;
  const { rule = "cross", wrap = false, locked, costs, twoWay, goal = "off" } = options;
  const sound = { rule, wrap, colors, locked, costs, twoWay };
  checkFits(board.shape);
  // The library refuses options that are not sound.
  new Puzzle(board, sound);
  const isGrid = board.shape.length > 1;
  const ownButtons = buttonCountOf(rule, board.shape);
  const isGraph = typeof rule === "object" && "edges" in rule;
  const needsSwitches =
    costs !== undefined ||
    (twoWay && colors > 2) ||
    (ownButtons !== undefined && !job.buttonsAreCells) ||
    (isGraph && !isGrid && sizeOf(board.shape) <= MAX_DIALS);

  const shape = isGrid && !needsSwitches ? board.shape : [1, sizeOf(board.shape)];
  const target = typeof goal === "number" ? Board.filled(shape, goal) : goal;
  const setup = {
    start: boardOf(shape, board.values()),
    wrap: false,
    colors,
    goal: target instanceof Board ? boardOf(shape, target.values()) : (target as GoalName),
  };
  const buttons = (): Cell[] =>
    ownButtons === undefined ? cellsOf(board.shape) : range(ownButtons).map((i) => [i]);
  if (needsSwitches) return { ...setup, rule: asSwitches(job, sound, buttons) };
  return { ...setup, ...(asSettings(sound, board.shape) ?? asOwnShapes(board.shape, sound, buttons)) };
}

const cellsOf = (shape: Shape): Cell[] => [...Board.filled(shape, 1).cells()];

function lockedIn({ locked = [] }: PuzzleOptions): (button: Cell) => boolean {
  const names = new Set(locked.map(String));
  return (button) => names.has(String(button));
}

/** The rule and the wrap, if the page's settings can say them. */
function asSettings(options: PuzzleOptions, shape: Shape): Pick<Setup, "rule" | "wrap"> | undefined {
  const { rule = "cross", locked } = options;
  const [wrap = false, ...otherWraps] = [options.wrap].flat();
  if (locked?.length || otherWraps.includes(!wrap)) return undefined;
  // The page draws a line as one row, where other rules and wrap would reach along a second axis.
  const isLine = shape.length === 1;
  if (isLine && wrap) return undefined;
  if (rule === "row" || rule === "column" || rule === "rows-and-columns") return undefined;
  if (typeof rule === "string") return isLine && rule !== "cross" ? undefined : { rule, wrap };
  if (!("offsets" in rule) || !rule.offsets.every(isWithinReach)) return undefined;
  return { rule: { offsets: rule.offsets.map((offset) => (isLine ? [0, ...offset] : offset)) }, wrap };
}

/** The puzzle with no holes or locks, so that every button can be tried. */
const unlocked = (shape: Shape, { rule, wrap, colors }: PuzzleOptions): Puzzle =>
  new Puzzle(shape, { rule, wrap, colors });

/** The steps that one press gives each cell. */
function turnsOf(puzzle: Puzzle, button: Cell): number[] {
  return puzzle.press(Board.filled(puzzle.shape, 0), button).values() as number[];
}

function asOwnShapes(shape: Shape, options: PuzzleOptions, buttons: () => Cell[]): Pick<Setup, "rule"> {
  if (sizeOf(shape) > MAX_OWN_SHAPES) throw tooMany(sizeOf(shape), "cells with this rule", MAX_OWN_SHAPES);
  const [puzzle, isLocked] = [unlocked(shape, options), lockedIn(options)];
  const reached = (on: Puzzle, button: Cell): number[] =>
    turnsOf(on, button).flatMap((steps, cell) => (steps ? [cell] : []));
  const lists = buttons().map((button) => (isLocked(button) ? [] : reached(puzzle, button)));
  const cross = new Puzzle(shape);
  const isCross = cellsOf(shape).every((cell, i) => `${reached(cross, cell)}` === `${lists[i]}`);
  return { rule: isCross ? "cross" : { buttons: lists } };
}

function asSwitches(
  { board, symbols, buttonsAreCells }: Job,
  options: PuzzleOptions,
  buttons: () => Cell[],
): SwitchRule {
  const { colors = 2, twoWay = false, rule } = options;
  if (sizeOf(board.shape) > MAX_DIALS) throw tooMany(sizeOf(board.shape), "dials", MAX_DIALS);
  const all = buttons();
  if (all.length > MAX_DIALS) throw tooMany(all.length, "switches", MAX_DIALS);
  if (all.length === 0) throw new Error("found no buttons, but expected at least one");
  const puzzle = unlocked(board.shape, options);
  const areCells = buttonsAreCells || buttonCountOf(rule, board.shape) === undefined;
  const [isLocked, values] = [lockedIn(options), board.values()];
  const costs = ([options.costs ?? []] as unknown[]).flat(3) as (number | null)[];
  const switches = all.map((button, i) => ({
    turns: turnsOf(puzzle, button).map((steps) => shorterWay(steps, colors)),
    cost: costs[i] ?? 1,
    locked: isLocked(button) || (areCells && values[i] === null),
  }));
  return { switches, twoWay, names: symbols && areNames(symbols, colors) ? symbols : undefined };
}

function tooMany(found: number, what: string, most: number): Error {
  const [many, limit] = [found, most].map((count) => count.toLocaleString("en"));
  return new Error(
    `found ${many} ${what}, but this page plays up to ${limit}; the flipsolve command takes more`,
  );
}
