// What the page says about switches and dials.
import { shorterWay } from "../../formats/sizes.ts";
import { counted, grouped } from "../../formats/words.ts";
import type { Board, Cell } from "../../index.ts";
import { type Advice, onHint, onWinning, plain, SOLVING, toGo } from "../model/advice.ts";
import { costOf, isShortest } from "../model/game.ts";
import type { Session } from "../model/session.ts";
import type { Switch } from "../model/setup.ts";
import { hasCosts, pressesFor, type SwitchSetup, stateName } from "../model/switches.ts";

export const signed = (steps: number): string => (steps < 0 ? `−${-steps}` : `+${steps}`);

/** Such as `turns 1, 3 (−1)`. */
export function effectOf({ turns }: Switch, states: number): string {
  const dials = turns.flatMap((turn, dial) => {
    const steps = shorterWay(turn, states);
    return steps === 0 ? [] : `${dial + 1}${steps === 1 ? "" : ` (${signed(steps)})`}`;
  });
  return `turns ${dials.join(", ") || "nothing"}`;
}

/** Such as `Switch 2: twice, backwards`. */
function pressLine(setup: SwitchSetup, presses: Board, button: Cell): string {
  const times = pressesFor(setup, presses.get(button) ?? 0);
  const often = ["once", "twice"][Math.abs(times) - 1] ?? `${Math.abs(times)} times`;
  return `Switch ${button[0] + 1}: ${often}${times < 0 ? ", backwards" : ""}`;
}

export const pressList = (setup: SwitchSetup, presses: Board): string[] =>
  [...presses.cells()].map((button) => pressLine(setup, presses, button));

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
  if (game.unsolvable) {
    const detail = "No presses reach the goal. Check what each switch turns.";
    return { tone: "impossible", title: "These dials cannot be solved", detail };
  }
  if (!plan) return SOLVING;
  if (help === "hint") return onHint(plan, (button) => pressLine(setup, plan.presses, button));
  const proof = `${isShortest(plan) ? "Proven" : "Not proven"} ${hasCosts(setup) ? "cheapest" : "shortest"}`;
  const title = toGo(plan) + (hasCosts(setup) ? `, costing ${grouped(costOf(plan))}` : "");
  return plain(title, `${proof}. Press these in any order:`, plan.presses);
}
