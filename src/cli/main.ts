#!/usr/bin/env node
import { FlipError } from "../index.ts";
import { rerunIfCapped } from "./address-space.ts";
import { readArguments } from "./arguments.ts";
import { bench } from "./commands/bench.ts";
import { chase } from "./commands/chase.ts";
import { type Command, Exit } from "./commands/command.ts";
import { generate } from "./commands/generate.ts";
import { info } from "./commands/info.ts";
import { judge } from "./commands/judge.ts";
import { merge } from "./commands/merge.ts";
import { play } from "./commands/play.ts";
import { solve } from "./commands/solve.ts";
import { helpFor } from "./help.ts";
import { complain, flush, isTerminal, print } from "./output/streams.ts";
import { inCommandWords, Refusal } from "./refusal.ts";
import { leaveTerminal, outliveOtherTerminals, trackWorkers } from "./signals.ts";

declare const FLIPSOLVE_VERSION: string;

/** The first is the one that runs when none is named. */
const COMMANDS: readonly Command[] = [solve, chase, generate, info, judge, merge, play, bench];

async function main(words: string[]): Promise<number> {
  const { command, named, flags, operands } = readArguments(words, COMMANDS);
  if (flags.version) print(FLIPSOLVE_VERSION);
  else if (flags.help || (words.length === 0 && isTerminal(0)))
    print(helpFor(command, named ? [] : COMMANDS));
  else return await command.run(flags, operands);
  return Exit.solved;
}

function fail(error: unknown): void {
  // Whatever went wrong, the status must not be 1, which says that a board has no solution.
  process.exitCode = Exit.refused;
  if (error instanceof FlipError) complain(inCommandWords(error.message));
  else complain(error instanceof Refusal ? error.message : `${error}`);
}

process.on("uncaughtException", (error) => {
  fail(error);
  process.exit();
});
outliveOtherTerminals();
const workers = trackWorkers();
try {
  process.exitCode = await (rerunIfCapped() ?? main(process.argv.slice(2)));
} catch (error) {
  fail(error);
}
flush();
if (process.exitCode === Exit.hungUp) await leaveTerminal(workers);
