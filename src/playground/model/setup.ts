import { MAX_IN_ORDER_CELLS } from "../../base/limits.ts";
import { FACES } from "../../display/geometry.ts";
import { sizeOf } from "../../display/sizes.ts";
import { cellName, grouped } from "../../display/words.ts";
import { Board, type Cell, type Lists, type Rule, type Shape } from "../../index.ts";
import { boardOf, checkFits, mapped, range, resized, sidesOf } from "./boards.ts";

export type RuleName = Exclude<Extract<Rule, string>, "row" | "column">;
export type GoalName = "off" | "on" | "uniform";

/** For each cell, the cells that a press on it steps. One with none is locked. */
export interface OwnShapes {
  buttons: Lists;
}

/** The most cells with shapes of their own. Finding those presses each cell in turn, which takes quadratic time. */
export const MAX_OWN_SHAPES = 1024;

export interface Switch {
  /** For each dial, the steps that one press turns it. A negative number turns it back. */
  turns: readonly number[];
  cost: number;
  locked: boolean;
}

/** The most dials, and the most switches. The table of ticks has their product. */
export const MAX_DIALS = 100;

/** Switches and dials. The dials are a board of one row. */
export interface SwitchRule {
  switches: readonly Switch[];
  /** Whether a switch may be pressed backwards too. */
  twoWay: boolean;
  /** Whether a press that would take a dial past either end is forbidden. Otherwise the dials go round. */
  stops?: boolean;
  /** The number of states of each dial, where some have fewer than the setup's `colors`. */
  sizes?: readonly number[];
  /** What the states are called, where that is not 0, 1, 2, … */
  names?: readonly string[];
}

/** A puzzle as it is set: all that a link holds, but for the presses made since. */
export interface Setup {
  start: Board;
  rule: RuleName | { offsets: Lists } | OwnShapes | SwitchRule;
  wrap: boolean;
  colors: number;
  goal: GoalName | Board;
  /** Whether only cells that are not 0 can be pressed. */
  onlyLit?: boolean;
}

export const RULE_LABELS: Record<RuleName, string> = {
  cross: "Cross",
  king: "Eight neighbours",
  diagonal: "Diagonal",
  "cross-no-self": "Cross, not itself",
  lines: "Row and column",
  "rows-and-columns": "Rows or columns",
  knight: "Knight",
  hex: "Hexagons",
  cube: "Cube",
};

export const isOwnShapes = (rule: Setup["rule"]): rule is OwnShapes =>
  typeof rule === "object" && "buttons" in rule;

export const isSwitchRule = (rule: Setup["rule"]): rule is SwitchRule =>
  typeof rule === "object" && "switches" in rule;

/** Whether the puzzle is one for `solveInOrder`. */
export const isInOrder = ({ rule, onlyLit }: Setup): boolean =>
  Boolean(onlyLit || (isSwitchRule(rule) && (rule.stops || rule.sizes)));

export const statesOf = ({ rule, colors }: Setup, index: number): number =>
  (isSwitchRule(rule) && rule.sizes?.[index]) || colors;

/** Refuses what the library would notice only when asked to solve, wherever the setup has come from. */
export function checkSetup(setup: Setup): void {
  const { start, rule, goal, onlyLit } = setup;
  for (const [name, board] of Object.entries({ board: start, goal })) {
    const values = typeof board === "string" ? [] : board.values();
    const at = values.findIndex((value, i) => Number(value) >= statesOf(setup, i));
    if (at >= 0)
      throw new Error(`found ${values[at]} in the ${name}, but expected 0 to ${statesOf(setup, at) - 1}`);
  }
  if (onlyLit && (rule === "rows-and-columns" || isSwitchRule(rule)))
    throw new Error("only lit cells are to be pressed, but the buttons of this puzzle are not cells");
  if (onlyLit && sizeOf(start.shape) > MAX_IN_ORDER_CELLS) {
    const limit = `where only lit cells can be pressed the limit is ${MAX_IN_ORDER_CELLS}`;
    throw new Error(`found ${grouped(sizeOf(start.shape))} cells, but ${limit}`);
  }
}

export function ruleLabel(rule: Setup["rule"]): string {
  return typeof rule === "string" ? RULE_LABELS[rule] : isOwnShapes(rule) ? "As pasted" : "Drawn";
}

/** A cell for people, by what it is under `rule`. */
export function placeName(rule: Setup["rule"] | undefined, cell: Cell): string {
  if (rule === "cube") return `${FACES[cell[0]].name} face, ${cellName(cell.slice(1))}`;
  return rule && isSwitchRule(rule) ? `dial ${cell[1] + 1}` : cellName(cell);
}

export const GOAL_LABELS: Record<GoalName, string> = { off: "All off", on: "All lit", uniform: "All alike" };

/** How far a drawn rule reaches along layers, rows and columns. */
export const REACH = [1, 2, 2];

export const isWithinReach = (offset: readonly number[]): boolean =>
  offset.every((step, axis) => Math.abs(step) <= REACH[axis + 3 - offset.length]);

/** The rule on a board of another shape. One that belongs to its shape gives way to the cross. */
export function ruleOn({ start, rule, colors }: Setup, shape: Shape): Setup["rule"] {
  if (rule === "hex" || rule === "rows-and-columns") return shape.length === 2 ? rule : "cross";
  if (rule === "cube") return `${shape}` === `${[6, shape[1], shape[1]]}` ? rule : "cross";
  if (typeof rule === "string") return rule;
  if ("offsets" in rule) return { offsets: onAxes(rule.offsets, shape.length) };
  if (isOwnShapes(rule)) return `${shape}` === `${start.shape}` ? rule : "cross";
  const [rows, dials] = shape;
  if (shape.length > 2 || rows > 1 || dials > MAX_DIALS) return "cross";
  // Nothing turns a new dial.
  const switches = rule.switches.map((each) => ({
    ...each,
    turns: range(dials).map((i) => each.turns[i] ?? 0),
  }));
  return { ...rule, switches, sizes: rule.sizes && range(dials).map((i) => rule.sizes?.[i] ?? colors) };
}

/** A rule that needs a kind of shape takes the nearest one. */
export function withRule(setup: Setup, rule: Setup["rule"]): Setup {
  const [, rows, columns] = sidesOf(setup.start.shape);
  const side = Math.min(rows, columns);
  if (rule === "cube") return { ...withShape(setup, [6, side, side]), rule, wrap: false };
  if (rule === "hex") return { ...withShape(setup, [rows, columns]), rule };
  if (rule === "rows-and-columns")
    return { ...withShape(setup, [rows, columns]), rule, wrap: false, onlyLit: false };
  const fitted = ruleOn({ ...setup, rule }, setup.start.shape);
  return { ...setup, rule: fitted, wrap: setup.wrap && !isOwnShapes(rule) };
}

/** Changes the start, and the goal if it is drawn. */
export function withBoards(setup: Setup, change: (board: Board) => Board): Setup {
  const { start, goal } = setup;
  return { ...setup, start: change(start), goal: typeof goal === "string" ? goal : change(goal) };
}

export function withShape(setup: Setup, shape: Shape): Setup {
  checkFits(shape);
  return { ...withBoards(setup, (board) => resized(board, shape)), rule: ruleOn(setup, shape) };
}

function onAxes(offsets: Lists, axes: number): Lists {
  return offsets.flatMap((offset) => {
    if (offset.length === axes) return [offset];
    if (offset.length < axes) return [[0, ...offset]];
    return offset[0] === 0 ? [offset.slice(1)] : [];
  });
}

/** The rule for another number of states. Names are kept, and new states get a number that is free. */
function forStates(rule: SwitchRule, states: number): SwitchRule {
  const { names } = rule;
  if (!names) return rule;
  const last = Number(names.at(-1));
  const spare = range(2 * states)
    .map((i) => `${(Number.isInteger(last) ? last + 1 : names.length) + i}`)
    .filter((name) => !names.includes(name));
  return { ...rule, names: [...names, ...spare].slice(0, states) };
}

export const clamped = (setup: Setup): Setup =>
  withBoards(setup, (board) => mapped(board, (value, i) => value && Math.min(value, statesOf(setup, i) - 1)));

/** Of dials that differ in size, the largest follow `colors`. */
export function withColors(setup: Setup, colors: number): Setup {
  const { rule } = setup;
  if (!isSwitchRule(rule)) return clamped({ ...setup, colors });
  const sizes = rule.sizes?.map((size) => (size === setup.colors ? colors : Math.min(size, colors)));
  const fitted = {
    ...forStates(rule, colors),
    sizes: sizes?.some((size) => size < colors) ? sizes : undefined,
  };
  return clamped({ ...setup, colors, rule: fitted });
}

/** Puts `board` in the place of the start or the goal, and makes the size fit it. A goal of a new size starts from all off. */
export function withBoard(setup: Setup, place: "start" | "goal", board: Board): Setup {
  const shape = checkFits(board.shape.length === 1 ? [1, ...board.shape] : board.shape);
  const isNew = `${shape}` !== `${setup.start.shape}`;
  const fitted = withShape(setup, shape);
  const start = isNew ? Board.filled(shape, 0) : fitted.start;
  return { ...fitted, start, [place]: boardOf(shape, board.values()) };
}

/** The one value that `goal` wants in every cell, or its board. `alike` is the value to take where any will do. */
export const targetOf = (goal: Setup["goal"], alike: number): number | Board =>
  typeof goal === "string" ? { off: 0, on: 1, uniform: alike }[goal] : goal;

export function reachesGoal(board: Board, goal: Setup["goal"]): boolean {
  const values = board.values();
  const target = targetOf(goal, values.find((value) => value !== null) ?? 0);
  if (typeof target === "number") return values.every((value) => value === null || value === target);
  return target.values().every((wanted, i) => wanted === null || values[i] === null || values[i] === wanted);
}
