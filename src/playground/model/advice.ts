// What the page marks on the board, and says below it.
import { counted, grouped } from "../../display/words.ts";
import { Board, type Cell } from "../../index.ts";
import { firstCell } from "./boards.ts";
import { buttonName } from "./buttons.ts";
import { costOf, type Game, isShortest, owed, type Plan } from "./game.ts";
import { type HandStage, handStage } from "./hand.ts";
import { proofInWords } from "./proof.ts";
import type { Session } from "./session.ts";
import { type GoalName, isOwnShapes, type RuleName, type Setup, targetOf } from "./setup.ts";
import { hasCosts, hasSwitches, stateName } from "./switches.ts";

export interface Marks {
  kind: "press" | "witness";
  /** Press counts, or a witness's weights. */
  board: Board;
  /** The mark that the view should bring into sight. */
  focus?: Cell;
}

export interface Advice {
  tone: "plain" | "won" | "impossible";
  title: string;
  detail: string;
  marks?: Marks;
  /** The presses in words. */
  list?: string[];
  hand?: HandStage;
}

const GOAL_WORDS: Record<GoalName, string> = {
  off: "Switch every light off",
  on: "Light every cell",
  uniform: "Make all cells alike",
};

const REACH_WORDS: Record<RuleName, string> = {
  cross: "the cell and those beside, above and below it",
  king: "the cell and all around it",
  diagonal: "the cell and those at its corners",
  "cross-no-self": "the cells beside, above and below it, but not itself",
  lines: "its whole row and column",
  "rows-and-columns": "the whole row or column at which its arrow points",
  knight: "the cell and those a knight's move away",
  hex: "the hexagon and the six around it",
  cube: "the cell and its four neighbours, also over an edge",
};

function reachWords({ start, rule, wrap, colors, onlyLit }: Setup): string {
  const own = isOwnShapes(rule) ? "the cells shown as you point or hold" : "the cells drawn under Rule";
  const deep =
    start.shape.length === 3 && typeof rule === "string" && rule !== "cube" ? ", through the layers too" : "";
  const cells = typeof rule === "string" ? REACH_WORDS[rule] : own;
  return `${onlyLit ? "Only lit cells can be pressed. " : ""}A press ${colors > 2 ? "adds 1 to" : "flips"} ${cells}${deep}${wrap ? ", round the edges" : ""}.`;
}

function goalWords(setup: Setup): string {
  const { goal } = setup;
  if (!hasSwitches(setup))
    return typeof goal === "string" ? GOAL_WORDS[goal] : "Make the board match the goal";
  if (typeof goal !== "string") return "Turn each dial to its goal";
  return goal === "uniform"
    ? "Make all dials alike"
    : `Turn every dial to ${stateName(setup, goal === "on" ? 1 : 0)}`;
}

/** Such as `Switch 2: twice, backwards`. Backward presses are negative. */
function pressLine(setup: Setup, button: Cell, times: number): string {
  if (!hasSwitches(setup)) return buttonName(setup, button) + (times > 1 ? ` ×${times}` : "");
  const often = ["once", "twice"][Math.abs(times) - 1] ?? `${Math.abs(times)} times`;
  return `Switch ${button[0] + 1}: ${often}${times < 0 ? ", backwards" : ""}`;
}

function plain(title: string, detail: string, presses?: Board, focus?: Cell): Advice {
  return { tone: "plain", title, detail, marks: presses && { kind: "press", board: presses, focus } };
}

const toGo = ({ count }: Plan): string => `${counted(count, "press")} to go`;

function onWinning({ setup, moves, par }: Game): Advice {
  const [subject, change, next] = hasSwitches(setup)
    ? ["The dials are already at their", "Set them as your game shows them.", "The dials are at their goal."]
    : ["This board is already at its", "Edit it, or start a new level.", "Try a new level, or a harder one."];
  if (moves === 0) return plain(`${subject} goal`, change);
  const verdict =
    moves === par ? "It cannot be done in fewer." : `The fewest possible is ${grouped(par ?? 0)}.`;
  // A link that was changed by hand can claim a par that the player has just beaten.
  const detail = par && par <= moves ? verdict : next;
  return { tone: "won", title: `Solved in ${counted(moves, "move")}`, detail };
}

const impossible = (title: string, detail: string): Advice => ({ tone: "impossible", title, detail });

function onUnsolvable(game: Game, witnesses: readonly Board[], choice: number): Advice {
  if (witnesses.length === 0) {
    const title = game.moves > 0 ? "There is no way on from here" : "This puzzle cannot be solved";
    const remedy = game.moves > 0 ? "Undo, or restart." : "Check it against your game.";
    return impossible(title, `No sequence of allowed presses reaches the goal. ${remedy}`);
  }
  if (hasSwitches(game.setup))
    return impossible("These dials cannot be solved", "Check each dial, and what each switch turns.");
  const { goal, colors } = game.setup;
  const index = choice % witnesses.length;
  const others = colors > 2 ? "Each other value has" : "The other colour has";
  const rest = witnesses.length > 1 ? ` ${others} such a proof too.` : "";
  const proof = proofInWords(game, witnesses[index], targetOf(goal, index)) + rest;
  return {
    ...impossible("This board cannot be solved", proof),
    marks: { kind: "witness", board: witnesses[index] },
  };
}

function onSolution(game: Game, plan: Plan): Advice {
  const { setup } = game;
  const { presses, runs, lowerBound } = plan;
  const [title, best] = hasCosts(setup)
    ? [`${toGo(plan)}, costing ${grouped(costOf(plan))}`, "cheapest"]
    : [toGo(plan), "shortest"];
  const bound =
    lowerBound > 0 ? `: at least ${grouped(lowerBound)} ${lowerBound === 1 ? "is" : "are"} needed` : "";
  const proof = isShortest(plan) ? `Proven ${best}.` : `Not proven ${best}${bound}.`;
  if (!runs) {
    if (!hasSwitches(setup)) return plain(title, `${proof} Press what is marked, in any order.`, presses);
    const list = [...presses.cells()].map((button) => pressLine(setup, button, owed(game, button)));
    return { ...plain(title, `${proof} Press these in any order:`, presses), list };
  }
  const list = runs.map((run, i) => `${i + 1}. ${pressLine(setup, ...run)}`);
  return { ...plain(title, `${proof} Press in this order:`, presses, runs[0][0]), list };
}

/** Marks the first button of `plan` alone. */
function onHint(game: Game, plan: Plan): Advice {
  const button = firstCell(plan.presses) as Cell;
  const only = Board.filled(plan.presses.shape, 0).with(button, plan.presses.get(button));
  const line = pressLine(game.setup, button, owed(game, button));
  return plain(hasSwitches(game.setup) ? line : `Press ${line}`, `${toGo(plan)} this way.`, only, button);
}

function onHand(game: Game): Advice {
  const { start, colors } = game.setup;
  const hand = handStage(game);
  const { name, presses } = hand;
  const where = start.shape.length === 3 ? "Row by row, in every layer," : "Row by row,";
  const source = colors > 2 ? "The page has worked out" : "The ticked lines of the table give";
  const [title, detail] = {
    chase: ["Chase the lights down", `${where} put each wrong cell right by pressing the cell under it.`],
    top: ["Press the top row", `${source} the presses that will clear the last row.`],
    finish: [
      "Chase down to the end",
      `${where} press under each wrong cell again. This time the last row comes out right.`,
    ],
    stuck: ["This board cannot be solved", "No presses in the top row can clear this last row."],
  }[name];
  return {
    ...(presses ? plain(title, detail, presses, firstCell(presses)) : impossible(title, detail)),
    hand,
  };
}

function onNoHelp({ game: { setup, moves, par }, tool }: Session): Advice {
  if (tool === "lights") return plain("Editing the lights", "A click changes one cell, and a drag paints.");
  if (tool === "holes")
    return plain("Editing the holes", "A click or a drag takes cells out, or puts them back.");
  const how = hasSwitches(setup)
    ? "Copy your game's dials and switches, then choose Solve."
    : reachWords(setup);
  const best = par ? ` It can be done in ${counted(par, "move")}.` : "";
  return plain(goalWords(setup), how + best + (moves > 0 ? ` ${counted(moves, "move")} so far.` : ""));
}

/** `witness` chooses among the proofs of a goal that has one for each colour. */
export function adviceFor(session: Session, witness: number): Advice {
  const { game, help, tool, stepsOwed } = session;
  const { setup, plan, lastStep } = game;
  if (game.won && tool === "play") return onWinning(game);
  const isUnaided = help === "none" && stepsOwed === 0;
  if (isUnaided && tool === "play" && lastStep && plan) {
    const way = lastStep.direction < 0 ? " backwards" : "";
    return plain(`Pressed ${buttonName(setup, lastStep.cell)}${way}`, `${toGo(plan)} this way.`);
  }
  if (game.won || isUnaided) return onNoHelp(session);
  if (help === "hand") return onHand(game);
  if (game.unsolvable) return onUnsolvable(game, game.unsolvable.witnesses, witness);
  if (!plan || help === "none") return plain("Solving…", "The page stays yours meanwhile.");
  return help === "hint" ? onHint(game, plan) : onSolution(game, plan);
}
