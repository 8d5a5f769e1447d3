// Puzzles with far too many solutions to compare, against OR-Tools CP-SAT.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Board, Puzzle, type PuzzleOptions } from "flipsolve";
import { randomWords } from "../src/benchmark/inputs.ts";
import { summarise } from "../src/benchmark/summary.ts";
import { Unavailable, wrongAnswer } from "./harness/contender.ts";
import type { Report, Timing, Workload } from "./harness/report.ts";
import { ROOT } from "./harness/root.ts";
import {
  checkedCount,
  pressShape,
  type SearchAnswer,
  type SearchJob,
  solveCold,
} from "./harness/search-job.ts";
import { solveByCpSat } from "./rivals/cp-sat.ts";

interface Outcome {
  readonly count: number;
  readonly lowerBound: number;
  /** Only for a proof. */
  readonly timing?: Timing;
}

type Search = (job: SearchJob, timeLimit: number) => SearchAnswer;

/** Its core search proves most, but finds no solution until it has the proof. So it gets both settings. */
const CP_SAT = [true, false].map(
  (withCore): Search =>
    (job, timeLimit) =>
      solveByCpSat(job, timeLimit, withCore),
);

const TIME_LIMIT = 10_000;
/** A proof that is quicker than this is run three times. */
const REPEATED_MS = 2000;
const PUBLIC_CASES = join(ROOT, "../shared/hard-searches.json");

/** The quickest proof among `searches`, or else the best count and the best bound that any of them reached. */
function attempt(
  report: Report,
  name: string,
  job: SearchJob,
  contender: string,
  searches: readonly Search[],
): Outcome {
  let [count, lowerBound] = [Number.POSITIVE_INFINITY, 0];
  let proof: { search: Search; ms: number } | undefined;
  for (const search of searches) {
    // Once there is a proof, another setting matters only if it is quicker.
    const answer = search(job, proof?.ms ?? TIME_LIMIT);
    count = Math.min(count, checkedCount(contender, job, answer));
    lowerBound = Math.max(lowerBound, answer.lowerBound);
    if (answer.optimal && answer.ms < (proof?.ms ?? Number.POSITIVE_INFINITY))
      proof = { search, ms: answer.ms };
  }
  if (!proof) return { count, lowerBound };
  const again = proof.ms < REPEATED_MS ? [proof.search(job, TIME_LIMIT), proof.search(job, TIME_LIMIT)] : [];
  if (again.some((answer) => checkedCount(contender, job, answer) !== count)) throw wrongAnswer(contender);
  const summary = summarise([proof, ...again].map(({ ms }) => ms));
  return { count, lowerBound, timing: report.record({ job: name, contender, ...summary }) };
}

function describe({ count, lowerBound, timing }: Outcome): string {
  if (timing) return `${count}, proven`;
  return `${Number.isFinite(count) ? count : "none found"}, bound ${lowerBound}`;
}

function race(report: Report, name: string, job: SearchJob, fewest?: number): void {
  const ours = attempt(report, name, job, "flipsolve", [solveCold]);
  let rival: Outcome | undefined;
  try {
    if (!("CP-SAT" in report.skipped)) rival = attempt(report, name, job, "CP-SAT", CP_SAT);
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    report.skipped["CP-SAT"] = error.message;
  }
  const least = Math.min(ours.count, rival?.count ?? ours.count, fewest ?? ours.count);
  if (ours.lowerBound > least) throw wrongAnswer("flipsolve");
  if (rival && rival.lowerBound > least) throw wrongAnswer("CP-SAT");

  if (ours.timing && rival?.timing) report.speedUp(ours.timing, rival.timing);
  else {
    const against = rival ? `; CP-SAT: ${describe(rival)}` : "";
    report.figure(name, (ours.timing?.median ?? TIME_LIMIT) / 1000, `s for ${describe(ours)}${against}`);
  }
}

export const hardSearches: Workload = {
  name: "hard-searches",
  about: "the public puzzles of ../shared/hard-searches.json, against CP-SAT; takes five minutes",
  onlyWhenNamed: true,

  async run(report: Report): Promise<void> {
    if (!existsSync(PUBLIC_CASES)) {
      report.skipped["hard-searches"] = `${PUBLIC_CASES} is missing`;
      return;
    }
    const { cases }: { cases: { id: string; job: SearchJob; fewest?: number }[] } = JSON.parse(
      readFileSync(PUBLIC_CASES, "utf8"),
    );
    for (const { id, job, fewest } of cases) race(report, id, job, fewest);
  },
};

/** A board from random presses, with a goal that leaves a share of the cells free. */
function drawn(shape: number[], free: number, options: PuzzleOptions = {}): SearchJob {
  const blank = Board.filled(shape, 0);
  const job = { ...options, board: blank.toString() };
  const buttons = pressShape(job).reduce((product, side) => product * side, 1);
  const presses = Array.from(randomWords(buttons, 1), (word) => (word >>> 8) % (options.colors ?? 2));
  const board = new Puzzle(shape, options).apply(blank, Board.from(presses, { shape: pressShape(job) }));
  const goal = Array.from(randomWords(blank.values().length, 2), (word) =>
    word < free * 2 ** 32 ? null : 0,
  );
  return { ...options, board: board.toString(), goal: Board.from(goal, { shape }).toString() };
}

/** Twice as many buttons as lights, each of which reaches up to `size` random ones. */
function randomButtons(lights: number, size: number): SearchJob {
  const words = Array.from(randomWords(2 * lights * size, 3), (word) => (word >>> 8) % lights);
  const buttons = Array.from({ length: 2 * lights }, (_, i) => [
    ...new Set(words.slice(i * size, (i + 1) * size)),
  ]);
  return drawn([lights], 0, { rule: { buttons } });
}

const KINDS: Record<string, () => SearchJob> = {
  "30×30, half free": () => drawn([30, 30], 0.5),
  "60×60, half free": () => drawn([60, 60], 0.5),
  "24×24, 30% free": () => drawn([24, 24], 0.3),
  "16×16 torus, 40% free": () => drawn([16, 16], 0.4, { wrap: true }),
  "16×16 king, half free": () => drawn([16, 16], 0.5, { rule: "king" }),
  "14×14 knight, 60% free": () => drawn([14, 14], 0.6, { rule: "knight" }),
  "6×6×6, half free": () => drawn([6, 6, 6], 0.5),
  "10×10, 4 colours, 40% free": () => drawn([10, 10], 0.4, { colors: 4 }),
  "50 lights, 100 buttons of 3": () => randomButtons(50, 3),
  "500 lights, 1,000 buttons of 2": () => randomButtons(500, 2),
};

export const drawnSearches: Workload = {
  name: "drawn-searches",
  about: "seeded puzzles with free cells or spare buttons, against CP-SAT; takes three minutes",
  onlyWhenNamed: true,

  async run(report: Report): Promise<void> {
    for (const [name, draw] of Object.entries(KINDS)) race(report, name, draw());
  },
};
