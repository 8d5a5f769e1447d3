// What the page says about switches and dials.
import { counted, grouped } from "../../formats/words.ts";
import type { Board, Cell } from "../../index.ts";
import {
  type Advice,
  onDeadEnd,
  onHint,
  onSolution,
  onWinning,
  plain,
  SOLVING,
  toGo,
} from "../model/advice.ts";
import { costOf, isShortest, owed } from "../model/game.ts";
import type { Session } from "../model/session.ts";
import { isInOrder } from "../model/setup.ts";
import { asSteps, hasCosts, pressesFor, type SwitchSetup, stateName } from "../model/switches.ts";

export const signed = (steps: number): string => (steps < 0 ? `−${-steps}` : `+${steps}`);

/** Such as `turns 1, 3 (−1)`. */
export function effectOf(setup: SwitchSetup, turns: readonly number[]): string {
  const dials = asSteps(setup, turns).flatMap((steps, dial) => {
    return steps === 0 ? [] : `${dial + 1}${steps === 1 ? "" : ` (${signed(steps)})`}`;
  });
  return `turns ${dials.join(", ") || "nothing"}`;
}

/** Such as `Switch 2: twice, backwards`. */
function pressLine(button: Cell, times: number): string {
  const often = ["once", "twice"][Math.abs(times) - 1] ?? `${Math.abs(times)} times`;
  return `Switch ${button[0] + 1}: ${often}${times < 0 ? ", backwards" : ""}`;
}

export const pressList = (setup: SwitchSetup, presses: Board): string[] =>
  [...presses.cells()].map((button) => pressLine(button, pressesFor(setup, Number(presses.get(button)))));

function goalWords(setup: SwitchSetup): string {
  const { goal } = setup;
  if (goal === "uniform") return "Make all dials alike";
  if (typeof goal !== "string") return "Turn each dial to its goal";
  return `Turn every dial to ${stateName(setup, goal === "on" ? 1 : 0)}`;
}

export function switchAdvice({ game, help }: Session, setup: SwitchSetup): Advice {
  const { plan, moves, lastStep } = game;
  if (game.won && moves === 0)
    return plain("The dials are already at their goal", "Set them as your game shows them.");
  if (game.won)
    return game.par ? onWinning(game) : { ...onWinning(game), detail: "The dials are at their goal." };
  if (help === "none" && lastStep && plan) {
    const way = lastStep.direction < 0 ? " backwards" : "";
    return plain(`Pressed switch ${lastStep.cell[0] + 1}${way}`, `${toGo(plan)} this way.`);
  }
  if (help === "none" && moves > 0) return plain(goalWords(setup), `${counted(moves, "move")} so far.`);
  if (help === "none")
    return plain(goalWords(setup), "Copy your game's dials and switches, then choose Solve.");
  if (game.unsolvable && isInOrder(setup)) return onDeadEnd(game);
  if (game.unsolvable) {
    const detail = "No presses reach the goal. Check what each switch turns.";
    return { tone: "impossible", title: "These dials cannot be solved", detail };
  }
  if (!plan) return SOLVING;
  if (help === "hint") return onHint(plan, (button) => pressLine(button, owed(game, button)));
  if (plan.sequence) return onSolution(plan, pressLine);
  const proof = `${isShortest(plan) ? "Proven" : "Not proven"} ${hasCosts(setup) ? "cheapest" : "shortest"}`;
  const title = toGo(plan) + (hasCosts(setup) ? `, costing ${grouped(costOf(plan))}` : "");
  return {
    ...plain(title, `${proof}. Press these in any order:`, plan.presses),
    list: pressList(setup, plan.presses),
  };
}
