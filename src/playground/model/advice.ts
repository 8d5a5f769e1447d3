// What the page marks on the board, and says below it.
import { counted, grouped } from "../../formats/words.ts";
import { Board, type Cell, type Unsolvable } from "../../index.ts";
import { firstCell } from "./boards.ts";
import { type Game, isShortest, type Plan } from "./game.ts";
import { type HandStage, handStage } from "./hand.ts";
import { proofInWords } from "./proof.ts";
import type { Session } from "./session.ts";
import { type GoalName, placeName } from "./setup.ts";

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
  hand?: HandStage;
}

const GOAL_WORDS: Record<GoalName, string> = {
  off: "Switch every light off",
  on: "Light every cell",
  uniform: "Make all cells alike",
};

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

function onUnsolvable(game: Game, { witnesses }: Unsolvable, choice: number): Advice {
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

function onSolution(plan: Plan): Advice {
  const bound =
    plan.lowerBound > 0
      ? `: at least ${grouped(plan.lowerBound)} ${plan.lowerBound === 1 ? "is" : "are"} needed`
      : "";
  const proof = isShortest(plan) ? "Proven shortest." : `Not proven shortest${bound}.`;
  return plain(toGo(plan), `${proof} Press the marked cells, in any order.`, plan.presses);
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
  const effect = `A press ${setup.colors > 2 ? "adds 1 to" : "flips"} every cell that it reaches.`;
  return plain(title, (moves > 0 ? `${counted(moves, "move")} so far.` : effect) + best);
}

/** `witness` chooses among the proofs of a goal that has one for each colour. */
export function adviceFor(session: Session, witness: number): Advice {
  const { game, help, tool, stepsOwed } = session;
  const { rule } = game.setup;
  if (game.won && tool === "play") return onWinning(game);
  const isUnaided = help === "none" && stepsOwed === 0;
  if (isUnaided && tool === "play" && game.lastStep && game.plan)
    return plain(`Pressed ${placeName(rule, game.lastStep.cell)}`, `${toGo(game.plan)} this way.`);
  if (game.won || isUnaided) return onNoHelp(session);
  if (help === "hand") return onHand(game);
  if (game.unsolvable) return onUnsolvable(game, game.unsolvable, witness);
  if (!game.plan || help === "none") return SOLVING;
  return help === "hint"
    ? onHint(game.plan, (cell) => `Press ${placeName(rule, cell)}`)
    : onSolution(game.plan);
}
