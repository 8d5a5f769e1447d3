import { Board, type Goal, Puzzle, type Result, type Shape } from "flipsolve";
import { Game } from "flipsolve/small";
import { randomBits } from "../src/benchmark/inputs.ts";
import { flips, lightsOutSolver, type Solutions } from "../src/benchmark/rivals/boards.ts";
import { type Contender, inProcess, inRounds, sameWords } from "./harness/contender.ts";
import { native, plainC } from "./harness/native.ts";
import type { Report, Timing, Workload } from "./harness/report.ts";

const BATCH = 1_000_000;
/** Iterative deepening would take many minutes over a whole batch, so it gets the first boards. */
const DEEPENING_BATCH = 200;
/** Enough calls in a run to hide the clock, and few enough that the results kept for checking die young. */
const SINGLES = 1000;

/** A C program from bench/rivals/c/, which finds only the counts. */
function contestProgram(name: string, source: string, boards: Uint32Array, counts: Int32Array): Contender {
  return native(name, plainC(source), {
    input: [boards],
    items: boards.length,
    isRight: (answer) => sameWords(answer, counts.subarray(0, boards.length)),
  });
}

const firstRows = (boards: Uint32Array, counts: Int32Array): Contender =>
  contestProgram("first rows in C", "first-rows", boards, counts);

/** A puzzle under the cross rule, and what bench/rivals/c/tables.c needs to know of it. */
interface Batch {
  readonly job: string;
  readonly shape: Shape;
  readonly goal?: Goal;
  readonly boards: Uint32Array;
  /** The widths of table to try in C, of which the fastest counts. */
  readonly tableBits: readonly number[];
}

/** Races the same tables in C, with reused outputs on both sides. All must agree press for press. */
export async function race(report: Report, batch: Batch): Promise<{ ours?: Timing; counts: Int32Array }> {
  const { job, shape, goal, boards, tableBits } = batch;
  const puzzle = new Puzzle(shape);
  const { counts, presses } = puzzle.solveMany(boards, { goal });
  const effort = { items: counts.length, time: 200 };
  const isRight = (answer: Solutions): boolean =>
    sameWords(answer.counts, counts) && sameWords(answer.presses, presses);
  const into = { counts: new Int32Array(counts.length), presses: new Uint32Array(presses.length) };
  const ours = await report.time(
    job,
    inProcess("flipsolve", () => puzzle.solveMany(boards, { goal, into }), isRight, effort),
  );

  const [columns, rows, layers = 1] = shape.toReversed();
  const sizes = [
    `-DLAYERS=${layers}`,
    `-DROWS=${rows}`,
    `-DCOLUMNS=${columns}`,
    `-DNULLITY=${puzzle.nullity}`,
  ];
  const program = plainC("tables");
  const rivals = (note: string, ...flags: string[]): Contender[] =>
    tableBits.map((bits) =>
      native(
        `${bits}-bit tables in C${note}`,
        { ...program, flags: [...program.flags, ...sizes, `-DBITS=${bits}`, ...flags] },
        {
          input: [boards],
          // Every run's answer comes back through a pipe, so the runs are few.
          items: counts.length,
          repeats: 25,
          time: 0,
          isRight: (answer) =>
            sameWords(answer.subarray(0, counts.length), counts) &&
            sameWords(answer.subarray(counts.length), presses),
        },
      ),
    );
  report.cost(ours, await report.time(job, ...rivals("")));
  // AVX-512 counts the bits of a vector's words in one instruction, which many processors lack.
  if (process.arch === "x64") {
    report.cost(ours, await report.time(job, ...rivals(", no AVX-512", "-mno-avx512f")));
  }
  return { ours, counts };
}

async function flipGame(report: Report): Promise<void> {
  const job = "4×4 Flip Game";
  const boards = randomBits(BATCH, 16, 1).words;
  const batch = { job, shape: [4, 4], goal: "uniform", boards, tableBits: [16] };
  const { ours, counts } = await race(report, batch);
  const first = boards.subarray(0, DEEPENING_BATCH);
  report.speedUp(
    ours,
    await report.time(job, contestProgram("iterative deepening in C", "deepening", first, counts)),
  );
}

async function lightsOut(report: Report, job: string, boards: Uint32Array): Promise<void> {
  const batch = { job, shape: [5, 5], boards, tableBits: [9, 13] };
  const { ours, counts } = await race(report, batch);
  report.speedUp(ours, await report.time(job, firstRows(boards, counts)));
}

async function oneAtATime(report: Report, job: string, batch: Uint32Array): Promise<void> {
  const puzzle = new Puzzle([5, 5]);
  const { counts, presses } = lightsOutSolver()(batch);
  const boards = Array.from(batch.subarray(0, SINGLES), (word) =>
    Board.fromBits([5, 5], Uint32Array.of(word)),
  );
  const isRight = (result: Result, i: number): boolean =>
    result.solvable
      ? result.count === counts[i] && result.presses.toBits()[0] === presses[i]
      : counts[i] === -1;
  const solveAll = (): Result[] => boards.map((board) => puzzle.solve(board));
  const ours = inProcess("flipsolve", solveAll, (results) => results.every(isRight), {
    items: SINGLES,
    time: 500,
  });
  report.cost(await report.time(job, ours), await report.time(job, firstRows(batch, counts)));
}

async function gameAgainstPuzzle(report: Report, job: string, batch: Uint32Array): Promise<void> {
  const [game, puzzle] = [new Game([5, 5]), new Puzzle([5, 5])];
  const words = batch.subarray(0, SINGLES);
  const { counts } = lightsOutSolver()(words);
  const boards = Array.from(words, (word) => Array.from({ length: 25 }, (_, cell) => (word >>> cell) & 1));
  const isRight = (found: number[]): boolean => found.every((count, i) => count === counts[i]);
  const countOf = (result: Result): number => (result.solvable ? result.count : -1);
  const effort = { items: SINGLES, time: 150 };
  const both = [
    inProcess("Game", () => boards.map((board) => game.solve(board)?.count ?? -1), isRight, effort),
    inProcess("Puzzle", () => boards.map((board) => countOf(puzzle.solve(board))), isRight, effort),
  ];
  const [ours, rival] = await inRounds(both, 3);
  report.cost(await report.time(job, ours), await report.time(job, rival));
}

export const smallBoards: Workload = {
  name: "small-boards",
  about: "batches against the same tables in C, and against contest programs; times are for one board",

  async run(report: Report): Promise<void> {
    // One random 5×5 board in four can be solved.
    const random = randomBits(BATCH, 25, 1).words;
    const solvable = random.map((presses) => flips(5, presses));
    await flipGame(report);
    await lightsOut(report, "5×5 random", random);
    await lightsOut(report, "5×5 solvable", solvable);
    await oneAtATime(report, "5×5 random, one solve", random);
    await oneAtATime(report, "5×5 solvable, one solve", solvable);
    await gameAgainstPuzzle(report, "5×5 solvable, Game on an array", solvable);
  },
};
