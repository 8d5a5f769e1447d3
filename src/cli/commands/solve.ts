import { sizeOf } from "../../display/sizes.ts";
import { boardName, printable, shapeName } from "../../display/words.ts";
import type { Job } from "../../formats/format.ts";
import { Board, FlipError, type Nearest, type Result, type Solved } from "../../index.ts";
import { atMostOne, type Flags, PUZZLE_FLAGS, TEXT_FLAGS } from "../flags.ts";
import { readJob } from "../input/jobs.ts";
import { CheckpointFile } from "../output/checkpoint.ts";
import { isDrawable, MAX_CELLS_DRAWN } from "../output/drawing.ts";
import { checkWritable, writeImage } from "../output/image.ts";
import { printCellsToCheck, printNearest, warnIfNotNearest } from "../output/nearest.ts";
import { ProgressBar } from "../output/progress.ts";
import {
  type Answer,
  MAX_CELLS_IN_JSON,
  pressesOn,
  printResult,
  warnIfUnproven,
  warnIfWrongPar,
} from "../output/result.ts";
import { printSequence } from "../output/sequence.ts";
import { complain, flush, isTerminal, print } from "../output/streams.ts";
import { inCommandWords, Refusal } from "../refusal.ts";
import { type Setup, setupsFor, shapeOf } from "../setup.ts";
import { STOP_SIGNALS, statusAfter } from "../signals.ts";
import { type Command, Exit } from "./command.ts";
import { type Answered, eachJob } from "./each.ts";
import { findSequence } from "./in-order.ts";
import { findNearest } from "./nearest.ts";

/** Milliseconds of search on this thread: less than workers take to start, and enough for most boards. */
const QUICK_SEARCH = 20;

interface Outcome {
  readonly result?: Answer;
  readonly nearest?: Nearest;
  readonly stoppedBy?: NodeJS.Signals;
}

export const solve: Command = {
  name: "solve",
  usage: "[FILE] [flags]",
  about: "find the fewest presses for a board, and draw where they are",
  flags: [
    "goal",
    ...PUZZLE_FLAGS,
    "stops",
    "pressable",
    "costs",
    "on",
    "symbols",
    "size",
    ...TEXT_FLAGS,
    "fill",
    "nearest",
    "each",
    "time-limit",
    "workers",
    "shard",
    "checkpoint",
    "count",
    "steps",
    "json",
    "image",
  ],
  operands: 1,
  examples: [
    "echo bwwb/bbwb/bwwb/bwww | flipsolve --goal uniform",
    "flipsolve --size 5x5 --fill 1 --steps",
    'echo N S W | flipsolve --symbols NESW --buttons "1,2 1,2,3 2,3" --goal N',
    "flipsolve levels.txt --each --count",
  ],
  run,
};

async function run(flags: Flags, [path]: readonly string[]): Promise<number> {
  atMostOne(flags, "count", "json", "steps");
  atMostOne(flags, "each", "image");
  atMostOne(flags, "each", "checkpoint");
  if (flags.image !== undefined) checkWritable(flags.image);
  checkOneInput(flags, path);
  const setupOf = setupsFor(flags);
  let status: number = Exit.solved;
  let number = 0;
  for (const job of jobsOf(path, flags, setupOf)) {
    if ("answered" in job) {
      number += job.answered;
      if (!job.areSolvable) status = Math.max(status, Exit.unsolvable);
      continue;
    }
    number++;
    try {
      if (job instanceof Refusal) throw job;
      if (job.notice !== undefined) complain(inCommandWords(job.notice));
      const setup = setupOf(job);
      if (number === 1 && wrapsAcrossHoles(job.board, setup))
        complain("wrap joins the edges of the whole rhombus, with the holes that staggered rows leave");
      checkPrintable(job.board, flags);
      const quick = !setup.inOrder && flags.checkpoint === undefined && solveQuickly(job.board, setup, flags);
      const find = setup.inOrder ? findSequence : search;
      const solved: Outcome = quick ? { result: quick } : await find(job.board, setup, flags);
      const { result } = solved;
      const near =
        result && setup.nearest ? await findNearest(job.board, result as Result, setup) : undefined;
      const stoppedBy = solved.stoppedBy ?? near?.stoppedBy;
      report({ result, nearest: near?.nearest, stoppedBy }, job, setup, flags, number);
      if (result && job.par !== undefined && warnIfWrongPar(result, job.par, boardName(number, job.name)))
        status = Math.max(status, Exit.unsolvable);
      if (stoppedBy) return statusAfter(stoppedBy);
      if (!result?.solvable && !setup.nearest) status = Math.max(status, Exit.unsolvable);
    } catch (error) {
      if (!flags.each || !(error instanceof Refusal || error instanceof FlipError)) throw error;
      const name = job instanceof Refusal ? undefined : job.name;
      const message =
        job instanceof Refusal ? job.message : `${boardName(number, name)}: ${inCommandWords(error.message)}`;
      complain(message);
      // Each board keeps its place among the answers.
      printHeading(flags, number, name);
      print(flags.json ? printable(JSON.stringify({ name, error: message })) : "Refused");
      status = Exit.refused;
    }
  }
  return status;
}

function jobsOf(
  path: string | undefined,
  flags: Flags,
  setupOf: (job: Job) => Setup,
): Iterable<Job | Refusal | Answered> {
  const { fill, colors = 2 } = flags;
  if (fill === undefined) return flags.each ? eachJob(path, flags, setupOf) : [readJob(path, flags)];
  if (path !== undefined) throw new Refusal("--fill stands in place of a file, but both were given");
  if (fill >= colors) throw new Refusal(`--fill ${fill} needs --colors ${fill + 1} or more`);
  return [{ board: Board.filled(shapeOf(flags, "--fill"), fill), options: {}, solid: true }];
}

/** A pipe holds only one file. */
function checkOneInput({ fill, edges, costs, goal }: Flags, path = "-"): void {
  const files = {
    "--edges": edges,
    "--costs": costs,
    "--goal": goal,
    "the board": fill === undefined && path,
  };
  const [first, second] = Object.entries(files).filter(([, file]) => file === "-");
  if (second !== undefined && !isTerminal(0))
    throw new Refusal(`${first[0]} and ${second[0]} cannot both come from standard input`);
}

/** Whoever types a zigzag of hexagons would expect its own edges to be joined. */
function wrapsAcrossHoles(board: Board, { puzzleOptions: { rule, wrap } }: Setup): boolean {
  return rule === "hex" && Boolean(wrap) && isDrawable(board.shape) && board.values().includes(null);
}

/** Refuses, before the work is done, a form of output that cannot hold the answer. */
function checkPrintable({ shape }: Board, { json, steps }: Flags): void {
  const most = json ? MAX_CELLS_IN_JSON : MAX_CELLS_DRAWN;
  if ((!json && !steps) || sizeOf(shape) <= most) return;
  const limit = `the limit is ${most.toLocaleString("en-US")} cells`;
  throw new Refusal(
    `a board of ${shapeName(shape)} is too large for --${json ? "json" : "steps"} (${limit}); use --image`,
  );
}

/** `--count` shows no presses, so it does not wait for their tie-break. */
const breaksTies = ({ count, image }: Flags): boolean => !count || image !== undefined;

/** The final result, if no real search is called for. */
function solveQuickly(board: Board, { puzzle, options }: Setup, flags: Flags): Result | undefined {
  const { goal, shard } = options;
  const canonical = breaksTies(flags);
  const isWhole = options.timeLimit <= QUICK_SEARCH;
  // A large board's first solution takes time, which would be spent twice.
  if (!isWhole && !isDrawable(board.shape)) return undefined;
  const result = puzzle.solve(board, {
    goal,
    shard,
    canonical,
    timeLimit: Math.min(options.timeLimit, QUICK_SEARCH),
  });
  if (isWhole || !result.solvable || result.shard?.complete) return result;
  return (canonical ? result.canonical : result.optimal) ? result : undefined;
}

/** Searches on every core, with a progress bar. A signal to stop gives the best solution so far. */
async function search(board: Board, { puzzle, options }: Setup, flags: Flags): Promise<Outcome> {
  const { workers, checkpoint } = flags;
  const file = checkpoint === undefined ? undefined : new CheckpointFile(checkpoint);
  const controller = new AbortController();
  const stop = (signal: NodeJS.Signals): void => controller.abort(signal);
  const listen = (): void => {
    for (const signal of STOP_SIGNALS) process.on(signal, stop);
  };
  const bar = new ProgressBar(options.timeLimit);
  let best: Solved | undefined;
  flush();
  try {
    const result = await puzzle.solveAsync(board, {
      ...options,
      canonical: breaksTies(flags),
      workers,
      resume: file?.resume,
      signal: controller.signal,
      onProgress(progress: { fraction: number; best: Solved; checkpoint: string }): void {
        // Signals are caught only once there is a solution to print, and only once this thread is free:
        // with no room for a worker the search holds it, and a handler would not run until the end.
        if (best === undefined) queueMicrotask(listen);
        best = progress.best;
        bar.update(progress.fraction, best);
        file?.update(progress);
      },
    });
    return { result };
  } catch (error) {
    if (!controller.signal.aborted) throw file?.naming(error) ?? error;
    return { result: best, stoppedBy: controller.signal.reason };
  } finally {
    file?.save();
    // One signal may come twice, to the process group and from a parent, and must not cut the answer short.
    if (!controller.signal.aborted) for (const signal of STOP_SIGNALS) process.off(signal, stop);
    bar.erase();
  }
}

function printHeading({ each, count, json }: Flags, number: number, name: string | undefined): void {
  if (each && !count && !json)
    print(`${number > 1 ? "\n" : ""}Board ${number}${name === undefined ? "" : `: ${printable(name)}`}`);
}

function report(outcome: Outcome, { board, name }: Job, setup: Setup, flags: Flags, number: number): void {
  const { result, nearest, stoppedBy } = outcome;
  if (!result) return;
  const { puzzle, look, freeButtons, options } = setup;
  const backdrop = { board, puzzle, look, freeButtons, goal: options.goal };
  const isForPeople = !flags.count && !flags.json;
  const advice = `a longer search may prove or beat it${stoppedBy ? "" : " (--time-limit)"}`;
  const label = flags.each && boardName(number, name);
  printHeading(flags, number, name);
  if (nearest) {
    printNearest(nearest, backdrop, flags, name);
    warnIfNotNearest(nearest, flags, advice, label);
  } else {
    if ("sequence" in result && isForPeople) printSequence(result, board, setup, flags.steps);
    else printResult(result, backdrop, flags, name);
    if ("witnesses" in result && isForPeople) printCellsToCheck(backdrop, options.timeLimit);
    warnIfUnproven(result, advice, label);
  }
  if (flags.image === undefined) return;
  const presses = nearest?.presses ?? ("presses" in result && result.presses);
  if (presses) writeImage(flags.image, pressesOn(backdrop, presses), look);
  else complain(`${flags.image} was not written, as there is no solution`);
}
