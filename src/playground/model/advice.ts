// What the page marks on the board, and says below it.
import { counted, grouped } from "../../formats/words.ts";
import { Board, type Cell } from "../../index.ts";
import { firstCell } from "./boards.ts";
import { buttonName } from "./buttons.ts";
import { type Game, isShortest, type Plan } from "./game.ts";
import { type HandStage, handStage } from "./hand.ts";
import { proofInWords } from "./proof.ts";
import type { Session } from "./session.ts";
import { type GoalName, isOwnShapes, type RuleName, type Setup } from "./setup.ts";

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
  const own = isOwnShapes(rule) ? "a shape that differs from cell to cell" : "the cells drawn under Rule";
  const deep =
    start.shape.length === 3 && typeof rule === "string" && rule !== "cube" ? ", through the layers too" : "";
  const cells = typeof rule === "string" ? REACH_WORDS[rule] : own;
  return `${onlyLit ? "Only lit cells can be pressed. " : ""}A press ${colors > 2 ? "adds 1 to" : "flips"} ${cells}${deep}${wrap ? ", round the edges" : ""}.`;
}

const HAND_TITLES: Record<HandStage["name"], string> = {
  chase: "Chase the lights down",
  top: "Press the top row",
  finish: "Chase down to the end",
  stuck: "This board cannot be solved",
};

export function plain(title: string, detail: string, presses?: Board, focus?: Cell): Advice {
  return { tone: "plain", title, detail, marks: presses && { kind: "press", board: presses, focus } };
}

export const SOLVING = plain("Solving…", "The page stays yours meanwhile.");

export const toGo = ({ count }: Plan): string => `${counted(count, "press")} to go`;

export function onWinning({ moves, par }: Game): Advice {
  if (moves === 0) return plain("This board is already at its goal", "Edit it, or start a new level.");
  const verdict =
    moves === par ? "It cannot be done in fewer." : `The fewest possible is ${grouped(par ?? 0)}.`;
  // A link that was changed by hand can claim a par that the player has just beaten.
  const detail = par && par <= moves ? verdict : "Try a new level, or a harder one.";
  return { tone: "won", title: `Solved in ${counted(moves, "move")}`, detail };
}

export const onDeadEnd = ({ moves }: Game): Advice => ({
  tone: "impossible",
  title: moves > 0 ? "There is no way on from here" : "This puzzle cannot be solved",
  detail: `No sequence of allowed presses reaches the goal. ${moves > 0 ? "Undo, or restart." : "Check it against your game."}`,
});

function onUnsolvable(game: Game, witnesses: readonly Board[], choice: number): Advice {
  if (witnesses.length === 0) return onDeadEnd(game);
  const { goal, colors } = game.setup;
  const index = choice % witnesses.length;
  const target = typeof goal === "string" ? { off: 0, on: 1, uniform: index }[goal] : goal;
  const others = colors > 2 ? "Each other value has" : "The other colour has";
  const rest = witnesses.length > 1 ? ` ${others} such a proof too.` : "";
  return {
    tone: "impossible",
    title: "This board cannot be solved",
    detail: proofInWords(game, witnesses[index], target) + rest,
    marks: { kind: "witness", board: witnesses[index] },
  };
}

/** Like presses in a row share a line. `lineOf` gets their number, which is negative for backward ones. */
export function onSolution(plan: Plan, lineOf: (button: Cell, times: number) => string): Advice {
  const bound =
    plan.lowerBound > 0
      ? `: at least ${grouped(plan.lowerBound)} ${plan.lowerBound === 1 ? "is" : "are"} needed`
      : "";
  const proof = isShortest(plan) ? "Proven shortest." : `Not proven shortest${bound}.`;
  if (!plan.sequence) return plain(toGo(plan), `${proof} Press what is marked, in any order.`, plan.presses);
  const runs: [button: Cell, times: number][] = [];
  for (const { button, back } of plan.sequence) {
    const [last, way] = [runs.at(-1), back ? -1 : 1];
    if (last && `${last[0]}` === `${button}` && last[1] * way > 0) last[1] += way;
    else runs.push([button, way]);
  }
  const list = runs.map((run, i) => `${i + 1}. ${lineOf(...run)}`);
  return { ...plain(toGo(plan), `${proof} Press in this order:`, plan.presses, runs[0][0]), list };
}

/** Marks the first button of `plan` alone, under the title that `titleOf` gives it. */
export function onHint(plan: Plan, titleOf: (button: Cell) => string): Advice {
  const button = firstCell(plan.presses) as Cell;
  const only = Board.filled(plan.presses.shape, 0).with(button, plan.presses.get(button));
  return plain(titleOf(button), `${toGo(plan)} this way.`, only, button);
}

function handDetail({ name }: HandStage, { setup: { start, colors } }: Game): string {
  const where = start.shape.length === 3 ? "Row by row, in every layer," : "Row by row,";
  return {
    chase: `${where} put each wrong cell right by pressing the cell under it.`,
    top:
      colors > 2
        ? "The page has worked out the presses that will clear the last row."
        : "The ticked lines of the table give the presses that will clear the last row.",
    finish: `${where} press under each wrong cell again. This time the last row comes out right.`,
    stuck: "No presses in the top row can clear this last row.",
  }[name];
}

function onHand(game: Game): Advice {
  const hand = handStage(game);
  const { name, presses } = hand;
  const advice = plain(HAND_TITLES[name], handDetail(hand, game), presses, presses && firstCell(presses));
  return { ...advice, tone: name === "stuck" ? "impossible" : "plain", hand };
}

function onNoHelp({ game: { setup, moves, par }, tool }: Session): Advice {
  if (tool === "lights") return plain("Editing the lights", "A click changes one cell, and a drag paints.");
  if (tool === "holes")
    return plain("Editing the holes", "A click or a drag takes cells out, or puts them back.");
  const title = typeof setup.goal === "string" ? GOAL_WORDS[setup.goal] : "Make the board match the goal";
  const best = par ? ` It can be done in ${counted(par, "move")}.` : "";
  return plain(title, reachWords(setup) + best + (moves > 0 ? ` ${counted(moves, "move")} so far.` : ""));
}

/** `witness` chooses among the proofs of a goal that has one for each colour. */
export function adviceFor(session: Session, witness: number): Advice {
  const { game, help, tool, stepsOwed } = session;
  const nameOf = (button: Cell): string => buttonName(game.setup, button);
  if (game.won && tool === "play") return onWinning(game);
  const isUnaided = help === "none" && stepsOwed === 0;
  if (isUnaided && tool === "play" && game.lastStep && game.plan)
    return plain(`Pressed ${nameOf(game.lastStep.cell)}`, `${toGo(game.plan)} this way.`);
  if (game.won || isUnaided) return onNoHelp(session);
  if (help === "hand") return onHand(game);
  if (game.unsolvable) return onUnsolvable(game, game.unsolvable.witnesses, witness);
  if (!game.plan || help === "none") return SOLVING;
  return help === "hint"
    ? onHint(game.plan, (cell) => `Press ${nameOf(cell)}`)
    : onSolution(game.plan, (cell, times) => nameOf(cell) + (times > 1 ? ` ×${times}` : ""));
}
