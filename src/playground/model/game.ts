import { Board, type Cell, type Puzzle, type Result, type Unsolvable } from "../../index.ts";
import { stepped } from "./boards.ts";
import { afterPress, afterPresses, buttonShape, onButtons, pressCount, puzzleOf } from "./buttons.ts";
import { reachesGoal, type Setup } from "./setup.ts";
import { hasCosts, hasSwitches, weigh } from "./switches.ts";

/** Presses that reach the goal from the present board. */
export interface Plan {
  presses: Board;
  count: number;
  /** What the presses cost, where that is not their count. */
  cost?: number;
  /** No solution costs less than this. */
  lowerBound: number;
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
  unsolvable?: Unsolvable;
  /** The longest time limit, in ms, under which a search for `plan` has ended. */
  searched: number;
  /** In the hand method, once the top row is begun: its presses still to be made, and their lines in the table. */
  topRow?: { presses: Board; lines?: number[] };
  /** The setup before a run of changes to the size or the colours, with all that they have cut off. */
  uncut?: Setup;
  /** The press that was just made, if Step chose it. */
  lastStep?: { cell: Cell; direction: number };
}

export function startGame(setup: Setup, pressed?: Board): Game {
  const { start, goal } = setup;
  const puzzle = puzzleOf(setup);
  const board = pressed ? afterPresses(setup, puzzle, start, pressed) : start;
  return {
    setup,
    puzzle,
    board,
    pressed: pressed ?? Board.filled(buttonShape(setup), 0),
    moves: pressed ? pressCount(setup, pressed) : 0,
    won: reachesGoal(board, goal),
    searched: 0,
  };
}

/** Presses commute, so the plan still wins with one press of `button` taken off it. */
function planAfter(plan: Plan, setup: Setup, button: Cell, direction: number): Plan {
  const presses = stepped(plan.presses, button, -direction, setup.colors);
  if (hasSwitches(setup)) {
    const lowerBound = Math.max(0, plan.lowerBound - setup.rule.switches[button[0]].cost);
    return { presses, ...weigh(setup, presses), lowerBound };
  }
  const count = plan.count + (plan.presses.get(button) ? -1 : setup.colors - 1);
  return { presses, count, lowerBound: Math.max(0, plan.lowerBound - 1) };
}

/** The game after one press: forwards, or backwards for a `direction` of -1. */
export function press(game: Game, cell: Cell, direction = 1): Game {
  const { setup } = game;
  const board = afterPress(setup, game.puzzle, game.board, cell, direction);
  const plan = game.plan && planAfter(game.plan, setup, cell, direction);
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

/** Takes in what a search has found. A plan that is as short stays, so that marks do not jump about. */
export function withResult(game: Game, result: Result): Game {
  if (!result.solvable) return { ...game, unsolvable: result };
  const found = { ...result, presses: onButtons(game.setup, result.presses) };
  const { presses, count, cost } = game.plan && costOf(game.plan) <= costOf(found) ? game.plan : found;
  const plan = { presses, count, cost, lowerBound: Math.max(result.lowerBound, game.plan?.lowerBound ?? 0) };
  const isPar = game.moves === 0 && isShortest(plan) && !hasCosts(game.setup);
  return { ...game, plan, par: isPar ? count : game.par };
}
