import { shapeName } from "../../display/words.ts";
import type { Board, Goal, Puzzle, Solved } from "../../index.ts";
import { atMostOne, DEFAULT_TIME_LIMIT, type Flags, PUZZLE_FLAGS, TEXT_FLAGS } from "../flags.ts";
import type { Look } from "../output/look.ts";
import { print } from "../output/streams.ts";
import { Refusal } from "../refusal.ts";
import { designOf } from "../setup.ts";
import { type Command, Exit } from "./command.ts";

/** What parts cells, rows and layers. */
const GAPS = [" ", "\n", "\n\n"];

export const generate: Command = {
  name: "generate",
  usage: "[JOB] [flags]",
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
    "level-file",
  ],
  operands: 1,
  examples: [
    "flipsolve generate --size 5x5 --presses 8 --seed 1 --number 20",
    "flipsolve generate --size 5x5 --presses 3-12 --unique --seed spring --number 50",
    "flipsolve generate job.json --presses 3-12 --number 50 --level-file",
    'flipsolve generate --symbols NESW --buttons "1,2 1,2,3 2,3" --goal N --presses 4',
  ],
  run,
};

function run(flags: Flags, [path]: readonly string[]): number {
  atMostOne(flags, "json", "level-file");
  const { puzzle, goal, look } = designOf(flags, path, "generate");
  const boards = boardsOf(puzzle, goal, flags);
  if (flags["level-file"]) {
    print(levelFileOf(puzzle, goal, boards, flags));
    return Exit.solved;
  }
  let gap = "";
  for (const board of boards) {
    print(flags.json ? jsonOf(board, look) : gap + textOf(board, look));
    gap = "\n";
  }
  return Exit.solved;
}

/** JSON with a level on each line. Values are numbers, whatever the symbols. */
function levelFileOf(puzzle: Puzzle, goal: Goal | undefined, boards: Iterable<Board>, flags: Flags): string {
  const { presses, "time-limit": timeLimit = DEFAULT_TIME_LIMIT } = flags;
  const levels = Array.from(boards, (board, i) => {
    if (typeof presses === "number") return JSON.stringify({ id: i + 1, par: presses, board });
    const { count, optimal } = puzzle.solve(board, { goal, timeLimit, canonical: false }) as Solved;
    if (optimal) return JSON.stringify({ id: i + 1, par: count, board });
    throw new Refusal(
      `the par of level ${i + 1} was not proven in time; raise --time-limit, or give --presses`,
    );
  });
  return `${JSON.stringify({ ...puzzle.toJSON(), goal }).slice(0, -1)},"levels":[\n${levels.join(",\n")}\n]}`;
}

/** A size line and the rows, in the user's symbols. */
function textOf(board: Board, { symbols }: Look): string {
  if (symbols === undefined) return `${board}`;
  const spell = (cells: unknown, axes: number): string =>
    Array.isArray(cells)
      ? cells.map((part) => spell(part, axes - 1)).join(GAPS[axes - 1])
      : (symbols[cells as number] ?? "_");
  return `${shapeName(board.shape)}\n${spell(board.toArray(), board.shape.length)}`;
}

function jsonOf(board: Board, { symbols }: Look): string {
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
