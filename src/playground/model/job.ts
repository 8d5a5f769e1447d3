// A pasted job as a puzzle of the page. What the settings cannot say is spelt out, button by button.

import { MAX_COLORS } from "../../base/limits.ts";
import type { Job } from "../../formats/format.ts";
import { buttonCountOf, shorterWay, sizeOf } from "../../formats/sizes.ts";
import {
  Board,
  type Cell,
  type InOrderOptions,
  Puzzle,
  type PuzzleOptions,
  type Shape,
} from "../../index.ts";
import { boardOf, cellsOf, checkFits, mapped, range } from "./boards.ts";
import { tryInOrder } from "./in-order.ts";
import {
  type GoalName,
  isWithinReach,
  MAX_DIALS,
  MAX_OWN_SHAPES,
  type Setup,
  type SwitchRule,
} from "./setup.ts";
import { areNames, withSizes } from "./switches.ts";

export function setupOf(job: Job, colors: number): Setup {
  const { board, options = {} } = job;
  const { rule = "cross", wrap = false, locked, costs, twoWay, goal = "off" } = options;
  const sound = { rule, wrap, colors, locked, costs, twoWay };
  checkFits(board.shape);
  // The library refuses options that are not sound.
  new Puzzle(board, sound);
  const { inOrder } = options as { inOrder?: InOrderOptions };
  if (inOrder) tryInOrder(board, { rule, colors, goal, ...inOrder, timeLimit: 0 });
  if (inOrder && costs) throw new Error("found costs, but where the order matters only presses count");
  const { stops, pressable, colors: sizes } = inOrder ?? {};
  const isInOrder = stops || sizes !== undefined;
  const onlyLit = pressable === "lit" || undefined;
  if (pressable === "alternating") throw notPlayed("alternating presses");
  const isGrid = board.shape.length > 1;
  const ownButtons = buttonCountOf(rule, board.shape);
  const isGraph = typeof rule === "object" && "edges" in rule;
  const hasArrows = rule === "rows-and-columns" && isGrid && !locked?.length;
  const needsSwitches =
    isInOrder ||
    costs !== undefined ||
    (twoWay && colors > 2) ||
    (ownButtons !== undefined && !job.buttonsAreCells && !hasArrows) ||
    (isGraph && !isGrid && !onlyLit && sizeOf(board.shape) <= MAX_DIALS);
  if (needsSwitches && onlyLit)
    throw notPlayed("presses of lit cells alone in a puzzle of switches and dials");

  const shape = isGrid && !needsSwitches ? board.shape : [1, sizeOf(board.shape)];
  const target = typeof goal === "number" ? Board.filled(shape, goal) : goal;
  const setup = {
    start: boardOf(shape, board.values()),
    wrap: false,
    colors,
    onlyLit,
    goal: target instanceof Board ? boardOf(shape, target.values()) : (target as GoalName),
  };
  const buttons = (): Cell[] =>
    ownButtons === undefined ? cellsOf(board.shape) : range(ownButtons).map((i) => [i]);
  if (hasArrows && !needsSwitches) return { ...setup, rule };
  if (!needsSwitches)
    return { ...setup, ...(asSettings(sound, board.shape) ?? asOwnShapes(board, sound, buttons)) };
  const dials = { ...setup, rule: { ...asSwitches(job, sound, buttons, isInOrder), stops } };
  return Array.isArray(sizes) ? withSizes(dials, sizes) : dials;
}

const notPlayed = (what: string): Error =>
  new Error(`this page does not play ${what}; the flipsolve command solves them`);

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

/** The steps that one press gives each cell, locked or not. Holes are left only where they may have no tile. */
function turnsIn(board: Board, { rule, wrap, colors }: PuzzleOptions): (button: Cell) => number[] {
  const blank = mapped(board, (value) => (value === null && "tiles" in Object(rule) ? null : 0));
  const puzzle = new Puzzle(blank, { rule, wrap, colors });
  const isHole = (button: Cell): boolean => "tiles" in Object(rule) && blank.get(button) === null;
  return (button) => (isHole(button) ? blank : puzzle.press(blank, button)).values().map(Number);
}

function asOwnShapes(board: Board, options: PuzzleOptions, buttons: () => Cell[]): Pick<Setup, "rule"> {
  const { shape } = board;
  if (sizeOf(shape) > MAX_OWN_SHAPES) throw tooMany(sizeOf(shape), "cells with this rule", MAX_OWN_SHAPES);
  const [turnsOf, crossOf, isLocked] = [turnsIn(board, options), turnsIn(board, {}), lockedIn(options)];
  const reached = (turns: number[]): number[] => turns.flatMap((steps, cell) => (steps ? [cell] : []));
  const lists = buttons().map((button) => (isLocked(button) ? [] : reached(turnsOf(button))));
  const isCross = cellsOf(shape).every((cell, i) => `${reached(crossOf(cell))}` === `${lists[i]}`);
  return { rule: isCross ? "cross" : { buttons: lists } };
}

function asSwitches(
  { board, symbols, buttonsAreCells }: Job,
  options: PuzzleOptions,
  buttons: () => Cell[],
  isInOrder: boolean,
): SwitchRule {
  const { colors = 2, twoWay = false, rule } = options;
  if (sizeOf(board.shape) > MAX_DIALS) throw tooMany(sizeOf(board.shape), "dials", MAX_DIALS);
  const all = buttons();
  if (all.length > MAX_DIALS) throw tooMany(all.length, "switches", MAX_DIALS);
  if (all.length === 0) throw new Error("found no buttons, but expected at least one");
  // At a stop, or on a smaller dial, a step back is not the same as many steps forwards.
  const turnsOf = turnsIn(board, isInOrder ? { ...options, colors: MAX_COLORS } : options);
  const written = isInOrder && typeof rule === "object" && "matrix" in rule ? rule.matrix : [];
  const areCells = buttonsAreCells || buttonCountOf(rule, board.shape) === undefined;
  const [isLocked, values] = [lockedIn(options), board.values()];
  const costs = ([options.costs ?? []] as unknown[]).flat(3) as (number | null)[];
  const switches = all.map((button, i) => ({
    turns: written[i] ?? turnsOf(button).map((steps) => (isInOrder ? steps : shorterWay(steps, colors))),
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
