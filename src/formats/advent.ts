// Machines of Advent of Code 2025, day 10: `[.##.] (3) (1,3) {3,5,4,7}`. From all off, the buttons in round
// brackets must make the pattern in square ones. The numbers in braces belong to another puzzle.

import { quote } from "../display/words.ts";
import { Board, type ReadOptions } from "../index.ts";
import { FormatError } from "./error.ts";
import { checkGiven, type Format, type Job, lineFormat } from "./format.ts";

const MACHINE = /^\[([.#]+)\]((?:\s*\(\s*\d+(?:\s*,\s*\d+)*\s*\))+)\s*(?:\{[\d, ]*\})?$/;

export const advent: Format = lineFormat((head) => /^\[[.#][^\]\s]*\]\s*\(/.test(head), readMachine);

function readMachine(line: string, given: ReadOptions): Job {
  const [, lights, wiring] = MACHINE.exec(line) ?? [];
  if (lights === undefined)
    throw new FormatError(`found ${quote(line)}, but expected a machine such as [.##.] (3) (1,3) {3,5,4,7}`);
  const buttons = Array.from(wiring.matchAll(/\((.*?)\)/g), ([, list]) => list.split(",").map(Number));
  const stray = buttons.flat().find((light) => light >= lights.length);
  if (stray !== undefined)
    throw new FormatError(`found a button for light ${stray}, but expected 0 to ${lights.length - 1}`);
  const shape = [lights.length];
  const board = Board.filled(shape, 0);
  checkGiven(board, given, "#");
  return { board, options: { rule: { buttons }, colors: 2, goal: Board.from(lights, { shape }) } };
}
