import { type Run, runsOf } from "../../display/sizes.ts";
import type { Cell, InOrderResult, Result, Shape } from "../../index.ts";
import { Board, Puzzle } from "../../index.ts";
import { mapped, stepped } from "./boards.ts";
import { afterPress, buttonShape, rulesOf } from "./buttons.ts";
import { checkSetup, reachesGoal, type Setup } from "./setup.ts";
import { hasCosts, hasSwitches, pressesFor, weigh } from "./switches.ts";

/** Presses that reach the goal from the present board. */
export interface Plan {
  /** Where the order matters, only the first of `runs`. */
  presses: Board;
  runs?: readonly Run[];
  count: number;
  /** What the presses cost, where that is not their count. */
  cost?: number;
  /** No solution costs less than this. */
  lowerBound: number;
}

/** Settings that cut off what does not fit them. */
export interface Fit {
  shape?: Shape;
  colors?: number;
  switches?: number;
  sizes?: readonly number[];
  names?: string;
  rule?: Setup["rule"];
}

/** One moment of play. It never changes, so undo only has to keep the earlier ones. */
export interface Game {
  setup: Setup;
  puzzle: Puzzle;
  board: Board;
  /** How often each cell has been pressed since the start, modulo the colours. */
  pressed: Board;
  moves: number;
  won: boolean;
  /** The fewest moves that the level allows, where known. */
  par?: number;
  plan?: Plan;
  /** A search over sequences leaves no witnesses. */
  unsolvable?: { witnesses: readonly Board[] };
  /** The longest time limit, in ms, under which a search for `plan` has ended. */
  searched: number;
  /** In the hand method, once the top row is begun: its presses still to be made, and their lines in the table. */
  topRow?: { presses: Board; lines?: number[] };
  /** The setup before a run of changes to the size, colours or rule, with all that they have cut off; and their sum. */
  uncut?: { setup: Setup; fit: Fit };
  /** The press that was just made, if Step chose it. */
  lastStep?: { cell: Cell; direction: number };
}

export function startGame(setup: Setup, pressed?: Board): Game {
  const { start, goal } = setup;
  checkSetup(setup);
  const puzzle = new Puzzle(start, rulesOf(setup));
  const board = pressed ? puzzle.apply(start, pressed) : start;
  return {
    setup,
    puzzle,
    board,
    pressed: pressed ?? Board.filled(buttonShape(setup), 0),
    moves: pressed ? weigh(setup, pressed).count : 0,
    won: reachesGoal(board, goal),
    searched: 0,
  };
}

function planInOrder(setup: Setup, runs: readonly Run[], count: number, lowerBound: number): Plan {
  const none = Board.filled(buttonShape(setup), 0);
  // Over dials of several sizes a run can be longer than a board can say, so `owed` reads the run itself.
  const presses = count > 0 ? none.with(runs[0][0], Math.min(Math.abs(runs[0][1]), setup.colors - 1)) : none;
  return { presses, runs, count, lowerBound };
}

/** How often `presses`, the plan's by default, has `button` pressed now. Backward presses are negative. */
export function owed({ setup, plan }: Game, button: Cell, presses = plan?.presses): number {
  const value = presses?.get(button) ?? 0;
  return plan?.runs && value > 0 ? plan.runs[0][1] : pressesFor(setup, value);
}

/** Where presses commute, the plan still wins with one press of `button` taken off it. A sequence has to be followed. */
function planAfter(game: Game, plan: Plan, button: Cell, direction: number): Plan | undefined {
  const { setup } = game;
  if (plan.runs) {
    const times = owed(game, button);
    if (Math.sign(times) !== direction) return undefined;
    const runs = times === direction ? plan.runs.slice(1) : plan.runs.with(0, [button, times - direction]);
    return planInOrder(setup, runs, plan.count - 1, Math.max(0, plan.lowerBound - 1));
  }
  const presses = stepped(plan.presses, button, -direction, setup.colors);
  const spent = hasSwitches(setup) ? setup.rule.switches[button[0]].cost : 1;
  return { presses, ...weigh(setup, presses), lowerBound: Math.max(0, plan.lowerBound - spent) };
}

/** The game after one allowed press: forwards, or backwards for a `direction` of -1. */
export function press(game: Game, cell: Cell, direction = 1): Game {
  const { setup } = game;
  const board = afterPress(setup, game.puzzle, game.board, cell, direction);
  const plan = game.plan && planAfter(game, game.plan, cell, direction);
  const planned = plan && game.plan && plan.count < game.plan.count;
  return {
    ...game,
    board,
    pressed: stepped(game.pressed, cell, direction, setup.colors),
    moves: game.moves + 1,
    won: reachesGoal(board, setup.goal),
    plan,
    searched: planned ? game.searched : 0,
    topRow: undefined,
    uncut: undefined,
    lastStep: undefined,
  };
}

export const costOf = ({ cost, count }: Pick<Plan, "cost" | "count">): number => cost ?? count;

export const isShortest = (plan: Plan): boolean => costOf(plan) === plan.lowerBound;

/** `to`, with the plan of another moment of the same puzzle if that is better than its own. */
export function withPlanOf(from: Game, to: Game): Game {
  const { setup, plan } = to;
  if (!from.plan || from.plan.runs || from.setup !== setup || (plan && isShortest(plan))) return to;
  const [more, less] = [from.pressed.values(), to.pressed.values()];
  const presses = mapped(from.plan.presses, (value, i) =>
    value === null ? null : (value + Number(more[i]) - Number(less[i]) + setup.colors) % setup.colors,
  );
  const weight = weigh(setup, presses);
  if (plan && costOf(plan) <= costOf(weight)) return to;
  return { ...to, plan: { presses, ...weight, lowerBound: plan?.lowerBound ?? 0 } };
}

/** Takes in what a search has found. A plan that is as short stays, so that marks do not jump about. */
export function withResult(game: Game, result: Result | InOrderResult): Game {
  if (!result.solvable) return { ...game, unsolvable: { witnesses: [], ...result } };
  const found = "sequence" in result ? planInOrder(game.setup, runsOf(result), result.count, 0) : result;
  const best = game.plan && costOf(game.plan) <= costOf(found) ? game.plan : found;
  const plan = { ...best, lowerBound: Math.max(result.lowerBound, game.plan?.lowerBound ?? 0) };
  const isPar = game.moves === 0 && isShortest(plan) && !hasCosts(game.setup);
  return { ...game, plan, par: isPar ? plan.count : game.par };
}
