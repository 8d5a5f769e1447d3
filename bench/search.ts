import { Board, Puzzle, type Result, type Rule, type Shape, type Solved } from "flipsolve";
import { randomBits, randomWords, wordsFor } from "../src/benchmark/inputs.ts";
import { meanTime } from "../src/benchmark/timing.ts";
import { type Contender, inProcess, trialOf, wrongAnswer } from "./harness/contender.ts";
import { native, plainC } from "./harness/native.ts";
import type { Report, Timing, Workload } from "./harness/report.ts";

const TO_THE_END = { timeLimit: Number.POSITIVE_INFINITY };
/** The fewest presses for the 39×39 board of seed 1, which the C rival finds among all 2^32 solutions. */
export const FEWEST_39 = 640;
/** Proven by this workload. OEIS A075464 stops short of it, so it only guards against change. */
const FEWEST_79 = 2629;

export interface Job {
  readonly puzzle: Puzzle;
  readonly rule: Rule;
  readonly board: Board;
}

export function scrambled(
  shape: Shape,
  rule: Rule,
  presses = randomBits(1, shape[0] * shape[1], 1).words,
): Job {
  const puzzle = new Puzzle(shape, { rule });
  return { puzzle, rule, board: puzzle.apply(Board.filled(shape, 0), Board.fromBits(shape, presses)) };
}

function allLit(side: number): Job {
  return { puzzle: new Puzzle([side, side]), rule: "cross", board: Board.filled([side, side], 1) };
}

/** The same job with its rule as a list of buttons, which leaves no shape to prune by. */
export function asButtons({ puzzle, board }: Job): Job {
  const off = Board.filled(puzzle.shape, 0);
  const buttons = Array.from(Board.filled(puzzle.shape, 1).cells(), (button) =>
    Array.from(puzzle.press(off, button).cells(), ([row, column]) => row * puzzle.shape[1] + column),
  );
  return { puzzle: new Puzzle(puzzle.shape, { rule: { buttons } }), rule: { buttons }, board };
}

function works({ puzzle, board }: Job, result: Result): result is Solved {
  if (!result.solvable || [...result.presses.cells()].length !== result.count) return false;
  return puzzle.apply(board, result.presses).equals(Board.filled(puzzle.shape, 0));
}

/** Accepts a proven solution of `job`, which has `count` presses if that is known. */
function proves(job: Job, count?: number): (result: Result) => boolean {
  return (result) => works(job, result) && result.optimal && result.count === (count ?? result.count);
}

export function solved(job: Job, timeLimit: number): Solved {
  const result = job.puzzle.solve(job.board, { timeLimit });
  if (!works(job, result)) throw wrongAnswer("flipsolve");
  return result;
}

/** It is given a first solution and the quiet patterns for free, and goes through all their sums. */
function transformInC(job: Job, count: number): Contender {
  const start = solved(job, 0).presses;
  return native("the transform in C", plainC("walsh-hadamard"), {
    args: [job.puzzle.shape[0] * job.puzzle.shape[1]],
    input: [start, ...job.puzzle.quietPatterns()].map((presses) => presses.toBits()),
    isRight: ([fewest]) => fewest === count,
    repeats: 3,
    time: 0,
  });
}

/** Each run is the first call on a fresh puzzle, so making and preparing it is timed too. */
function alone(report: Report, name: string, job: Job, count?: number): Promise<Timing | undefined> {
  const run = (): Result => new Puzzle(job.puzzle.shape, { rule: job.rule }).solve(job.board, TO_THE_END);
  return report.time(name, inProcess("flipsolve", run, proves(job, count), { repeats: 3 }));
}

/** The milliseconds of one proof. */
export function onWorkers(job: Job, workers: number, count: number): Promise<number> {
  const run = (): Promise<Result> => job.puzzle.solveAsync(job.board, { ...TO_THE_END, workers });
  return meanTime(trialOf("flipsolve", run, proves(job, count)));
}

/** `count` different buttons of `buttons`, drawn at random. */
function randomPresses(buttons: number, count: number, seed: number): Uint32Array {
  const drawn = new Set(randomWords(2 * count, seed).map((word) => word % buttons));
  const presses = new Uint32Array(wordsFor(buttons));
  for (const button of [...drawn].slice(0, count)) presses[button >>> 5] |= 1 << button;
  return presses;
}

export const search: Workload = {
  name: "search",
  about: "proving the fewest presses, against the same transform in C",

  async run(report: Report): Promise<void> {
    const random39 = scrambled([39, 39], "cross");
    const listed39 = asButtons(random39);
    const pruned = await alone(report, "random 39×39", random39, FEWEST_39);
    const unpruned = await alone(report, "the same as buttons, unpruned", listed39, FEWEST_39);
    const rival = await report.time("random 39×39", transformInC(random39, FEWEST_39));
    report.speedUp(pruned, rival);
    report.speedUp(unpruned, rival);

    for (const [rule, side] of [
      ["king", 26],
      ["lines", 21],
      ["diagonal", 39],
    ] as const) {
      const name = `random ${side}×${side}, ${rule}`;
      const timing = await alone(report, name, scrambled([side, side], rule));
      if (timing) report.figure(name, timing.median, "ms to prove");
    }

    const counts = [1, 2, 3].map(
      (seed) => solved(scrambled([79, 79], "cross", randomPresses(79 ** 2, 800, seed)), 1000).count,
    );
    report.figure("79×79 after 800 presses, worst of 3", Math.max(...counts), "presses in a second");

    const lit61 = await onWorkers(allLit(61), 2, 1629);
    report.figure("all lit, 61×61", lit61 / 1000, "s to prove 1,629 on 2 workers");
  },
};

export const allLit79: Workload = {
  name: "all-lit-79",
  about: "the first board past OEIS A075464, with 2^64 solutions (takes minutes, so only when named)",
  onlyWhenNamed: true,

  async run(report: Report): Promise<void> {
    const job = allLit(79);
    const quick = solved(job, 10_000);
    console.error(`  after 10 s on one thread: ${quick.count} presses, and at least ${quick.lowerBound}`);
    const before = process.cpuUsage();
    const result = await job.puzzle.solveAsync(job.board, TO_THE_END);
    const { user, system } = process.cpuUsage(before);
    if (!works(job, result) || !result.optimal || result.count !== FEWEST_79) throw wrongAnswer("flipsolve");
    console.error(`  the row-0 presses: ${result.presses.values().slice(0, 79).join("")}`);
    const unit = `s of processor time to prove ${result.count.toLocaleString("en-US")}`;
    report.figure("all lit, 79×79", (user + system) / 1e6, unit);
  },
};
