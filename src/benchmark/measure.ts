import type { Host } from "./host.ts";
import { type Summary, summarise } from "./summary.ts";
import { sampleTimes } from "./timing.ts";

/** Whatever a run gives, as numbers, so that two programs can be compared. */
export type Answer = readonly (Uint32Array | Int32Array | number[])[];

export interface Workload {
  /** What follows `flipsolve bench`. */
  readonly name: string;
  readonly job: string;
  /** What the job has to do with puzzles, for a player. */
  readonly use: string;
  /** What the plain-JavaScript rival does. */
  readonly method: string;
  /** How many times one run does the job. Times are given for one. */
  readonly items: number;
  /** Each makes its input, which is not timed, and returns the run. */
  ours(): () => Answer;
  rival(): (() => Answer) | Promise<() => Answer>;
}

export interface Measurement extends Pick<Workload, "name" | "job" | "method"> {
  readonly ours: Summary;
  readonly rival: Summary;
  /** The rival's time divided by ours. */
  readonly speedUp: number;
}

/** The JSON that the command prints and the page shows. */
export interface Results {
  readonly flipsolve: string;
  readonly host: Host;
  readonly workloads: readonly Measurement[];
}

/** Browsers round their clocks to as much as a millisecond, so a sample is the mean of many runs. */
const SAMPLING = { warmUp: 150, repeats: 9, grain: 20 };

/** Also wipes the answer, so that a run which reuses its arrays cannot pass on the work of the last one. */
function check(answer: Answer, expected: Answer): void {
  const isSame = (numbers: Answer[number], part: number): boolean => {
    const given = answer[part];
    let same = 0;
    while (same < numbers.length && numbers[same] === given[same]) same++;
    return same === numbers.length && same === given.length;
  };
  if (answer.length !== expected.length || !expected.every(isSame)) {
    throw new Error("flipsolve and its rival gave different answers");
  }
  for (const numbers of answer) numbers.fill(0);
}

/**
 * Times both programs. They share no code, and every answer of each is held against the rival's first.
 * Call it in a fresh thread. The rival goes first, because once any WebAssembly memory has grown, V8 adds a check to
 * each access of a typed array in that thread, which would slow the rival far more than flipsolve.
 */
export async function measure(workload: Workload): Promise<Measurement> {
  const { name, job, method, items } = workload;
  const runRival = await workload.rival();
  const expected = runRival().map((numbers) => numbers.slice());
  const time = async (run: () => Answer): Promise<Summary> => {
    const samples = await sampleTimes({ run, check: (answer) => check(answer, expected) }, SAMPLING);
    return summarise(samples.map((ms) => ms / items));
  };
  const rival = await time(runRival);
  const ours = await time(workload.ours());
  return { name, job, method, ours, rival, speedUp: rival.median / ours.median };
}
