// A pasted job as a puzzle of the page. What the settings cannot say is spelt out, button by button.

import { MAX_COLORS } from "../../base/limits.ts";
import { buttonCountOf, shorterWay, sizeOf } from "../../display/sizes.ts";
import { grouped } from "../../display/words.ts";
import type { Job } from "../../formats/format.ts";
import { Board, type Lists, Puzzle, type PuzzleOptions, type Shape, solveInOrder } from "../../index.ts";
import { boardOf, cellsOf, checkFits, mapped, range } from "./boards.ts";
import { ifFound } from "./in-order.ts";
import type { GoalName, Setup, Switch } from "./setup.ts";
import { isWithinReach, MAX_DIALS, MAX_OWN_SHAPES } from "./setup.ts";
import { areNames, withSizes } from "./switches.ts";

export function setupOf(job: Job, colors: number): Setup {
  const { board, symbols, options = {} } = job;
  const { rule = "cross", wrap = false, locked, costs, twoWay = false, goal = "off", inOrder } = options;
  const sound = { rule, wrap, colors, locked, costs, twoWay };
  checkFits(board.shape);
  // The library refuses options that are not sound.
  new Puzzle(board, sound);

  if (inOrder) ifFound(() => solveInOrder(board, { rule, colors, goal, ...inOrder, timeLimit: 0 }));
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
  if (!needsSwitches) {
    if (hasArrows) return { ...setup, rule };
    return { ...setup, ...(asSettings(sound, board.shape) ?? asOwnShapes(job, sound)) };
  }
  checkCount(sizeOf(shape), "dials", MAX_DIALS);
  checkCount(ownButtons ?? 1, "switches", MAX_DIALS);
  if (ownButtons === 0) throw new Error("found no buttons, but expected at least one");
  // At a stop, or on a smaller dial, a step back is not the same as many steps forwards.
  const written: Lists = Object(rule).matrix ?? [];
  const switches = switchesOf(job, isInOrder ? { ...sound, colors: MAX_COLORS } : sound).map((each, i) => ({
    ...each,
    turns: isInOrder ? (written[i] ?? each.turns) : each.turns.map((steps) => shorterWay(steps, colors)),
  }));
  const names = symbols && areNames(symbols, colors) ? symbols : undefined;
  const dials = { ...setup, rule: { switches, twoWay, names, stops } };
  return sizes ? withSizes(dials, sizes) : dials;
}

const notPlayed = (what: string): Error =>
  new Error(`this page does not play ${what}; the flipsolve command solves them`);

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

/** What each button does, found by pressing it. A locked one is tried too, and so is a hole, unless it may have no tile. */
function switchesOf(
  { board, buttonsAreCells }: Job,
  { locked = [], costs = [], ...options }: PuzzleOptions,
): Switch[] {
  const { rule } = options;
  const blank = mapped(board, (value) => (value === null && "tiles" in Object(rule) ? null : 0));
  const puzzle = new Puzzle(blank, options);
  const count = buttonCountOf(rule, board.shape);
  const values = board.values();
  const locks = new Set(locked.map(String));
  const prices = (costs as unknown[]).flat(3) as (number | null)[];
  return (count === undefined ? cellsOf(board.shape) : range(count).map((i) => [i])).map((button, i) => {
    const after = count === undefined && blank.get(button) === null ? blank : puzzle.press(blank, button);
    return {
      turns: after.values().map(Number),
      cost: prices[i] ?? 1,
      locked: locks.has(`${button}`) || ((buttonsAreCells || count === undefined) && values[i] === null),
    };
  });
}

function asOwnShapes(job: Job, options: PuzzleOptions): Pick<Setup, "rule"> {
  checkCount(sizeOf(job.board.shape), "cells with this rule", MAX_OWN_SHAPES);
  const values = job.board.values();
  const reach = ({ turns, locked }: Switch, i: number): number[] =>
    turns.flatMap((steps, cell) => (steps && (!locked || values[i] === null) ? [cell] : []));
  const [buttons, cross] = [options, {}].map((each) => switchesOf(job, each).map(reach));
  return { rule: JSON.stringify(buttons) === JSON.stringify(cross) ? "cross" : { buttons } };
}

function checkCount(found: number, what: string, most: number): void {
  const limit = `this page plays up to ${grouped(most)}; the flipsolve command takes more`;
  if (found > most) throw new Error(`found ${grouped(found)} ${what}, but ${limit}`);
}
