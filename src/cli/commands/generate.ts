import { shapeName } from "../../formats/words.ts";
import type { Board, Goal, Puzzle } from "../../index.ts";
import { DEFAULT_TIME_LIMIT, type Flags, PUZZLE_FLAGS, TEXT_FLAGS } from "../flags.ts";
import { goalReader } from "../input/goal.ts";
import { print } from "../output/streams.ts";
import { Refusal } from "../refusal.ts";
import { describe, shapeOf } from "../setup.ts";
import { type Command, Exit } from "./command.ts";

/** What parts cells, rows and layers. */
const GAPS = [" ", "\n", "\n\n"];

export const generate: Command = {
  name: "generate",
  usage: "--size SIZE [flags]",
  about: "make solvable levels, of a chosen difficulty if you like",
  flags: [
    "size",
    "presses",
    "seed",
    "number",
    "distinct",
    "unique",
    "goal",
    ...PUZZLE_FLAGS,
    ...TEXT_FLAGS,
    "on",
    "symbols",
    "time-limit",
    "json",
  ],
  operands: 0,
  examples: [
    "flipsolve generate --size 5x5 --presses 8 --seed 1 --number 20",
    "flipsolve generate --size 5x5 --presses 3-12 --unique --seed spring --number 50",
    'flipsolve generate --symbols NESW --buttons "1,2 1,2,3 2,3" --goal N --presses 4',
  ],
  run,
};

function run(flags: Flags): number {
  const shape = shapeOf(flags, "generate");
  const { puzzle } = describe(flags, shape);
  const goal = goalReader(flags)(shape, flags.colors);
  let gap = "";
  for (const board of boardsOf(puzzle, goal, flags)) {
    print(flags.json ? jsonOf(board, flags) : gap + textOf(board, flags));
    gap = "\n";
  }
  return Exit.solved;
}

/** A size line and the rows, in the user's symbols. */
function textOf(board: Board, { symbols }: Flags): string {
  if (symbols === undefined) return `${board}`;
  const spell = (cells: unknown, axes: number): string =>
    Array.isArray(cells)
      ? cells.map((part) => spell(part, axes - 1)).join(GAPS[axes - 1])
      : symbols[cells as number];
  return `${shapeName(board.shape)}\n${spell(board.toArray(), board.shape.length)}`;
}

function jsonOf(board: Board, { symbols }: Flags): string {
  return JSON.stringify(
    board,
    symbols && ((_, value) => (typeof value === "number" ? symbols[value] : value)),
  );
}

function* boardsOf(puzzle: Puzzle, goal: Goal | undefined, flags: Flags): Iterable<Board> {
  const { presses, seed, number = 1, unique, distinct, "time-limit": timeLimit = DEFAULT_TIME_LIMIT } = flags;
  if (unique || distinct || Array.isArray(presses)) {
    if (presses === undefined)
      throw new Refusal(`--${unique ? "unique" : "distinct"} needs --presses, such as --presses 3-12`);
    return yield* puzzle.levels({ number, presses, seed, unique, goal, timeLimit });
  }
  if (typeof seed === "number" && number - 1 > Number.MAX_SAFE_INTEGER - seed) {
    throw new Refusal(
      `${number} boards from --seed ${seed} on would pass the last seed, ${Number.MAX_SAFE_INTEGER}`,
    );
  }
  for (let i = 0; i < number; i++)
    yield puzzle.generate({ goal, presses, seed: seedAfter(seed, i), timeLimit });
}

/** The seed of the board that comes `count` after the first. This is a stored format. */
function seedAfter(seed: Flags["seed"], count: number): Flags["seed"] {
  if (count === 0 || seed === undefined) return seed;
  return typeof seed === "number" ? seed + count : `${seed}/${count + 1}`;
}
