// Presses that must be made in order.
import { runsOf } from "../../display/sizes.ts";
import { Board, Puzzle, type SolvedInOrder } from "../../index.ts";
import type { Setup } from "../setup.ts";
import { draw } from "./drawing.ts";
import { axesOf, buttonName, numbered } from "./look.ts";
import { summaryOf } from "./result.ts";
import { print } from "./streams.ts";

export function printSequence(result: SolvedInOrder, board: Board, setup: Setup, steps?: boolean): void {
  print(`${steps ? "Start\n" : ""}${draw(board, undefined, setup.look)}\n`);
  if (steps) printSteps(result, board, setup);
  print(summaryOf(result));
  if (!steps && result.count > 0) printRuns(result, board, setup);
}

/** `Press buttons in this order: 2 back ×3, 1`, in lines of up to 80 characters. */
function printRuns(result: SolvedInOrder, { shape }: Board, { look, freeButtons }: Setup): void {
  const isNamed = look.rule === "rows-and-columns";
  const runs = runsOf(result);
  const axes = axesOf(runs[0][0], look, freeButtons ? "buttons" : "cells");
  const spelt = (list: unknown[]): string => (list.length > 1 ? `(${list})` : `${list}`);
  const lines = [`Press ${isNamed ? "" : `${spelt(axes)} `}in this order:`];
  for (const [i, [button, times]] of runs.entries()) {
    const name = isNamed ? buttonName(button, shape, look) : spelt(numbered(button, look));
    const run = `${name}${times < 0 ? " back" : ""}${Math.abs(times) > 1 ? ` ×${Math.abs(times)}` : ""}`;
    if (lines[lines.length - 1].length + run.length >= 79) lines.push(" ");
    lines[lines.length - 1] += ` ${run}${i + 1 < runs.length ? "," : ""}`;
  }
  print(lines.join("\n"));
}

function printSteps({ sequence, count }: SolvedInOrder, board: Board, setup: Setup): void {
  const { look, freeButtons, puzzleOptions, inOrder } = setup;
  const { shape } = board;
  // Dials of different sizes share no modulus, so a press is measured where it does not wrap round.
  const wide = new Puzzle(board, { ...puzzleOptions, colors: 255 });
  const blank = Board.filled(shape, 0);
  let values = board.values();
  for (const [i, { button, back }] of sequence.entries()) {
    const steps = Object(look.rule).matrix?.[button[0]] ?? wide.press(blank, button).values();
    values = values.map((value, cell) => {
      const size = inOrder?.colors?.[cell] ?? look.colors ?? 2;
      return value === null ? null : (value + size + (((back ? -1 : 1) * steps[cell]) % size)) % size;
    });
    const mark = freeButtons || button.length < shape.length ? undefined : blank.with(button, 1);
    const name = buttonName(button, shape, look, freeButtons);
    print(`After press ${i + 1} of ${count}: ${name}${back ? ", back" : ""}`);
    print(`${draw(Board.from(values, { shape }), mark, look)}\n`);
  }
}
