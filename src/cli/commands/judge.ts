// Stand-ins for the reference solutions of four contest problems.

import { sizeOf } from "../../display/sizes.ts";
import { Board, Puzzle, type Result, type Shape, solve } from "../../index.ts";
import type { Flags } from "../flags.ts";
import { readFile } from "../input/file.ts";
import { Scanner } from "../input/scanner.ts";
import { print } from "../output/streams.ts";
import { Refusal, unknown } from "../refusal.ts";
import { type Command, Exit } from "./command.ts";

/** A judge wants the proven answer, however long it takes. */
const EXACT = { timeLimit: Number.POSITIVE_INFINITY };
/** Twice the problem's own bound. Every board up to here is proven within a second. */
const MAX_FLIPTILE_SIDE = 30;

const JUDGES: Record<string, (input: Scanner) => void> = {
  poj1753(input: Scanner): void {
    const board = readBoard(input, [4, 4], "wb");
    input.end();
    const result = solve(board, { ...EXACT, goal: "uniform" });
    print(result.solvable ? `${result.count}` : "Impossible");
  },

  poj3279(input: Scanner): void {
    const shape = ["rows", "columns"].map((axis) =>
      input.integer(`the number of ${axis}`, 1, MAX_FLIPTILE_SIDE),
    );
    const board = readBoard(input, shape, "01");
    input.end();
    print(pressRows(solve(board, EXACT)));
  },

  poj1222(input: Scanner): void {
    const puzzle = new Puzzle([5, 6]);
    const count = input.integer("the number of puzzles", 0, 2 ** 31 - 1);
    for (let number = 1; number <= count; number++) {
      print(`PUZZLE #${number}\n${pressRows(puzzle.solve(readBoard(input, puzzle.shape, "01"), EXACT))}`);
    }
    input.end();
  },

  uva10309(input: Scanner): void {
    const puzzle = new Puzzle([10, 10]);
    while (!input.atEnd()) {
      const name = input.word('a name or "end"');
      if (name === "end") break;
      const result = puzzle.solve(readBoard(input, puzzle.shape, "#O"), EXACT);
      print(`${name} ${result.solvable ? result.count : -1}`);
    }
  },
};

export const judge: Command = {
  name: "judge",
  usage: "NAME",
  about: `answer a contest problem byte for byte: ${Object.keys(JUDGES).join(", ")}`,
  flags: [],
  operands: 1,
  examples: ["echo bwwb bbwb bwwb bwww | flipsolve judge poj1753"],
  run(_: Flags, [name]: readonly string[]): number {
    const names = Object.keys(JUDGES);
    if (name === undefined) throw new Refusal(`judge needs a name: one of ${names.join(", ")}`);
    if (!names.includes(name)) throw unknown("judge", name, names);
    JUDGES[name](new Scanner(readFile()));
    return Exit.solved;
  },
};

/** `symbols` are off, then lit. */
function readBoard(input: Scanner, shape: Shape, symbols: string): Board {
  return Board.from(
    Uint8Array.from({ length: sizeOf(shape) }, () => input.symbol(symbols)),
    { shape },
  );
}

function pressRows(result: Result): string {
  if (!result.solvable) return "IMPOSSIBLE";
  return (result.presses.toArray() as number[][]).map((row) => row.join(" ")).join("\n");
}
