import { Puzzle } from "../../index.ts";
import { DEFAULT_TIME_LIMIT, type Flags, requireSize } from "../flags.ts";
import { goalReader } from "../input/jobs.ts";
import { print } from "../output/streams.ts";
import { Refusal } from "../refusal.ts";
import { puzzleOptions } from "../setup.ts";
import { type Command, Exit } from "./command.ts";

export const generate: Command = {
  name: "generate",
  usage: "--size SIZE [flags]",
  about: "make solvable levels, of a chosen difficulty if you like",
  flags: ["size", "presses", "seed", "number", "goal", "rule", "wrap", "colors", "on", "time-limit", "json"],
  operands: 0,
  examples: ["flipsolve generate --size 5x5 --presses 8 --seed 1 --number 20"],
  run,
};

function run(flags: Flags): number {
  const shape = requireSize(flags, "generate");
  const { presses, seed, number = 1, "time-limit": timeLimit = DEFAULT_TIME_LIMIT } = flags;
  if (seed !== undefined && number - 1 > Number.MAX_SAFE_INTEGER - seed) {
    throw new Refusal(
      `${number} boards from --seed ${seed} on would pass the last seed, ${Number.MAX_SAFE_INTEGER}`,
    );
  }
  const puzzle = new Puzzle(shape, puzzleOptions(flags));
  const goal = goalReader(flags)(shape, flags.colors);
  for (let i = 0; i < number; i++) {
    const board = puzzle.generate({
      goal,
      presses,
      seed: seed === undefined ? undefined : seed + i,
      timeLimit,
    });
    print(flags.json ? JSON.stringify(board) : `${i > 0 ? "\n" : ""}${board}`);
  }
  return Exit.solved;
}
