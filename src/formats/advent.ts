// Machines of Advent of Code 2025, day 10: `[.##.] (3) (1,3) {3,5,4,7}`. From all off, the buttons in round
// brackets must make the pattern in square ones. The numbers in braces belong to another puzzle.

import { quote } from "../display/words.ts";
import { Board, type ReadOptions } from "../index.ts";
import { FormatError } from "./error.ts";
import { checkGiven, type Format, type Job, lineFormat } from "./format.ts";

export const advent: Format = lineFormat(isMachine, readMachine);

function isMachine(text: string): boolean {
  return /^\[[.#][^\]\s]*\]\s*\(/.test(text);
}

function readMachine(line: string, given: ReadOptions): Job {
  const [, lights, wiring = ""] = /^\[([.#]+)\]([^{]*)(?:\{[\d, ]*\})?$/.exec(line) ?? [];
  const lists = wiring.match(/\([^()]*\)/g) ?? [];
  const buttons = lists.map((list) =>
    list
      .slice(1, -1)
      .split(",")
      .map((light) => light.trim()),
  );
  const sound = lists.length > 0 && buttons.flat().every((light) => /^\d+$/.test(light));
  if (!sound || wiring.replace(/\([^()]*\)/g, "").trim() !== "") {
    throw new FormatError(`found ${quote(line)}, but expected a machine such as [.##.] (3) (1,3) {3,5,4,7}`);
  }
  const stray = buttons.flat().find((light) => +light >= lights.length);
  if (stray !== undefined) {
    throw new FormatError(`found a button for light ${stray}, but expected 0 to ${lights.length - 1}`);
  }
  const shape = [lights.length];
  const rule = { buttons: buttons.map((button) => button.map(Number)) };
  const board = Board.filled(shape, 0);
  checkGiven(board, given, "#");
  return { board, options: { rule, colors: 2, goal: Board.from(lights, { shape }) } };
}
