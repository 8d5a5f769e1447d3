import { type Board, FlipError, type InOrderOptions, type InOrderResult, solveInOrder } from "../../index.ts";
import { rulesOf } from "./buttons.ts";
import { isSwitchRule, type Setup } from "./setup.ts";

/** What `search` finds, or undefined if it ends with nothing, as when its time runs out. */
export function ifFound<Found>(search: () => Found): Found | undefined {
  try {
    return search();
  } catch (error) {
    if (error instanceof FlipError && error.code === "NOT_FOUND") return undefined;
    throw error;
  }
}

/** Undefined if the time runs out with neither a sequence nor a proof that there is none. */
export function sequenceFor(setup: Setup, board: Board, timeLimit: number): InOrderResult | undefined {
  const { rule, colors, goal } = setup;
  const { costs, ...rules } = { ...rulesOf(setup), goal, timeLimit };
  const options: InOrderOptions = isSwitchRule(rule)
    ? { ...rules, stops: rule.stops, colors: rule.sizes ?? colors }
    : { ...rules, pressable: "lit" };
  return timeLimit === Infinity ? solveInOrder(board, options) : ifFound(() => solveInOrder(board, options));
}
