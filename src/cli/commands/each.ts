// `--each`: answers batches of plain boards in one go where that prints the same, and hands on all other boards.
import type { Batch, Job } from "../../formats/format.ts";
import { Board, FlipError } from "../../index.ts";
import type { Flags } from "../flags.ts";
import { readJobs } from "../input/jobs.ts";
import { printCounts } from "../output/result.ts";
import { Refusal } from "../refusal.ts";
import type { Setup } from "../setup.ts";

/** The flags that `solveMany` is known to honour. Any other sends each board through `solve`. */
const BATCH_FLAGS = [
  "each",
  "count",
  "goal",
  "rule",
  "wrap",
  "colors",
  "on",
  "size",
  "encoding",
  "header",
  "no-header",
  "time-limit",
  "workers",
];
/** Milliseconds. `solveMany` always proves its counts, and a shorter limit may ask for less. */
const MIN_TIME_LIMIT = 100;

/** Boards whose answers have been printed. */
export interface Answered {
  readonly answered: number;
  readonly areSolvable: boolean;
}

export function* eachJob(
  path: string | undefined,
  flags: Flags,
  setupOf: (job: Job) => Setup,
): Iterable<Job | Refusal | Answered> {
  const mayBatch = flags.count && Object.keys(flags).every((name) => BATCH_FLAGS.includes(name));
  for (const item of readJobs(path, flags)) {
    if (item instanceof Refusal || "board" in item) {
      yield item;
      continue;
    }
    const counts = mayBatch && item.count > 1 ? countsOf(item, setupOf) : undefined;
    if (counts) {
      printCounts(counts);
      yield { answered: counts.length, areSolvable: !counts.includes(-1) };
    } else for (let i = 0; i < item.count; i++) yield jobAt(item, i);
  }
}

/** Undefined if the puzzle takes no batches, or is refused: each board then gets its own answer or message. */
function countsOf(batch: Batch, setupOf: (job: Job) => Setup): Int32Array | undefined {
  try {
    const { puzzle, options } = setupOf(jobAt(batch, 0));
    if (options.timeLimit < MIN_TIME_LIMIT) return undefined;
    return puzzle.solveMany(batch.words, { goal: options.goal }).counts;
  } catch (error) {
    if (error instanceof FlipError || error instanceof Refusal) return undefined;
    throw error;
  }
}

function jobAt({ shape, count, words }: Batch, index: number): Job {
  const boardWords = words.length / count;
  return {
    board: Board.fromBits(shape, words.subarray(index * boardWords, (index + 1) * boardWords)),
    solid: true,
  };
}
