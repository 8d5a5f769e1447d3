import { type Board, FlipError, type InOrderOptions, type InOrderResult, solveInOrder } from "../../index.ts";
import { rulesOf } from "./buttons.ts";
import { isSwitchRule, type Setup } from "./setup.ts";

/** Undefined if the time runs out with neither a sequence nor a proof that there is none. */
export function tryInOrder(board: Board, options: InOrderOptions): InOrderResult | undefined {
  try {
    return solveInOrder(board, options);
  } catch (error) {
    if (options.timeLimit !== Infinity && error instanceof FlipError && error.code === "NOT_FOUND") return;
    throw error;
  }
}

export function sequenceFor(setup: Setup, board: Board, timeLimit: number): InOrderResult | undefined {
  const { rule, colors, goal } = setup;
  const { costs, ...rules } = { ...rulesOf(setup), goal, timeLimit };
  if (!isSwitchRule(rule)) return tryInOrder(board, { ...rules, pressable: "lit" });
  return tryInOrder(board, { ...rules, stops: rule.stops, colors: rule.sizes ?? colors });
}
