import { type Board, Puzzle, type PuzzleOptions, type Shape } from "flipsolve";
import { type Packed, randomWords, wordsFor } from "../src/benchmark/inputs.ts";
import { type FirstSolution, firstSolution, solvesRight, timeFirst } from "./harness/first-solution.ts";
import { growthLines } from "./harness/growth.ts";
import { peakMemory } from "./harness/memory.ts";
import type { Report, Timing, Workload } from "./harness/report.ts";
import { timeM4ri, unitM } from "./rivals/m4ri.ts";

interface Job {
  readonly shape: Shape;
  readonly options?: PuzzleOptions;
  /** The share of cells that are holes. */
  readonly holes?: number;
  /** Whether its peak memory is shown too. */
  readonly isWeighed?: boolean;
}

const MILLION = [1000, 1000];
const JOBS: Record<string, Job> = {
  "10,000² cross": { shape: [10_000, 10_000], isWeighed: true },
  "1,000² with 0.1% holes": { shape: MILLION, holes: 0.001, isWeighed: true },
  "1,000² lines": { shape: MILLION, options: { rule: "lines" } },
  "10×1,000,000 cross": { shape: [10, 1_000_000] },
  "1,000,000×10 cross": { shape: [1_000_000, 10] },
  "1,000,000×10 diagonal": { shape: [1_000_000, 10], options: { rule: "diagonal" } },
};
/** The rules that race the plain cross, on one even and one odd side. */
const PACKED_RULES: Record<string, PuzzleOptions> = {
  king: { rule: "king" },
  diagonal: { rule: "diagonal" },
  "cross-no-self": { rule: "cross-no-self" },
  torus: { wrap: true },
};
const PACKED_SIDES = [5000, 4999];
const KING_BOX: Job = { shape: [100, 100, 100], options: { rule: "king" } };
/** Each has ten times the cells of the one before. */
const SIDES = [100, 316, 1000, 3162, 10_000];
/** The whole system of this side has 10,000 unknowns; that of the next would take over a gigabyte. */
const LONGEST_M4RI_SIDE = 100;

const square = (side: number, options?: PuzzleOptions): Job => ({ shape: [side, side], options });
const squareName = (side: number, rule = "cross"): string => `${side.toLocaleString("en-US")}² ${rule}`;

/** A random solvable board. */
function setUp({ shape, options, holes = 0 }: Job): FirstSolution {
  let layout: Board = new Puzzle(shape, options).generate({ seed: 1 });
  for (const word of randomWords(Math.round(holes * shape[0] * shape[1]), 2)) {
    layout = layout.with([(word >>> 16) % shape[0], (word & 0xffff) % shape[1]], null);
  }
  const puzzle = new Puzzle(layout, options);
  return firstSolution(puzzle, holes > 0 ? puzzle.generate({ seed: 1 }) : layout, options);
}

const time = (report: Report, name: string, job: Job): Promise<Timing> => timeFirst(report, name, setUp(job));
const probeOf = (job: Job) => (): boolean => solvesRight(setUp(job));

/** The matrix of the cross rule with a row and a column for every cell. */
function wholeSystem(side: number): Packed {
  const cells = side * side;
  const width = wordsFor(cells);
  const words = new Uint32Array(cells * width);
  for (let cell = 0; cell < cells; cell++) {
    const beside = [cell % side > 0 ? cell - 1 : -1, cell % side < side - 1 ? cell + 1 : -1];
    for (const other of [cell, cell - side, cell + side, ...beside]) {
      if (other >= 0 && other < cells) words[cell * width + (other >>> 5)] |= 1 << other;
    }
  }
  return { rows: cells, columns: cells, words };
}

/** A workload that times a first solution of each job against M, and weighs its process. */
export function firstSolutions(name: string, about: string, jobs: Record<string, Job>): Workload {
  const workload: Workload = {
    name,
    about,

    async run(report: Report): Promise<void> {
      const unit = await unitM(report);
      for (const [label, job] of Object.entries(jobs)) {
        report.cost(await time(report, label, job), unit);
        if (job.isWeighed)
          report.figure(`peak memory, ${label}`, peakMemory(workload, label).total / 1e6, "MB");
      }
    },

    probes: Object.fromEntries(Object.entries(jobs).map(([label, job]) => [label, probeOf(job)])),
  };
  return workload;
}

export const huge = firstSolutions("huge", "a first solution of huge boards, preparation included", JOBS);

export const rules: Workload = {
  name: "rules",
  about: "a first solution under the packed rules, against the plain cross of the same size",

  async run(report: Report): Promise<void> {
    report.cost(await time(report, "100³ king", KING_BOX), await unitM(report));
    for (const side of PACKED_SIDES) {
      const cross = await time(report, squareName(side), square(side));
      const crossMemory = peakMemory(rules, squareName(side)).beyondNode;
      for (const [rule, options] of Object.entries(PACKED_RULES)) {
        const name = squareName(side, rule);
        report.cost(await time(report, name, square(side, options)), { ...cross, contender: "the cross" });
        const memory = peakMemory(rules, name).beyondNode;
        report.figure(name, memory / crossMemory, "× the memory of the cross");
      }
    }
  },

  probes: Object.fromEntries(
    PACKED_SIDES.flatMap((side) =>
      Object.entries({ cross: {}, ...PACKED_RULES }).map(([rule, options]) => [
        squareName(side, rule),
        probeOf(square(side, options)),
      ]),
    ),
  ),
};

export const growth: Workload = {
  name: "growth",
  about: "how time and memory grow with the plain cross on a square",

  async run(report: Report): Promise<void> {
    const addLines = growthLines(report, growth);
    for (const side of SIDES) {
      const name = squareName(side);
      const timing = await time(report, name, square(side));
      addLines(timing);
      if (side <= LONGEST_M4RI_SIDE) {
        const rank = side * side - new Puzzle([side, side]).nullity;
        report.speedUp(timing, await timeM4ri(report, `${name}, whole system`, wholeSystem(side), rank));
      }
    }
  },

  probes: Object.fromEntries(SIDES.map((side) => [squareName(side), probeOf(square(side))])),
};
