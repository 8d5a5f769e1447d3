// Puzzles with far too many solutions to compare, against OR-Tools CP-SAT.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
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
import { edgesOf, solveByLemon } from "./rivals/lemon.ts";

interface Outcome {
  readonly count: number;
  readonly lowerBound: number;
  /** Only for a proof. */
  readonly timing?: Timing;
}

type Search = (job: SearchJob, timeLimit: number) => SearchAnswer;

interface Rival {
  readonly name: string;
  /** One for each of its settings. */
  readonly searches: readonly Search[];
}

/** Its core search proves most, but finds no solution until it has the proof. So it gets both settings. */
const CP_SAT: Rival = {
  name: "CP-SAT",
  searches: [true, false].map((withCore) => (job, timeLimit) => solveByCpSat(job, timeLimit, withCore)),
};

const LEMON: Rival = { name: "LEMON", searches: [solveByLemon] };

const TIME_LIMIT = 10_000;
/** A proof that is quicker than this is run three times. */
const REPEATED_MS = 2000;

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

/** Undefined if the rival cannot run here. */
function attemptRival(report: Report, name: string, job: SearchJob, rival: Rival): Outcome | undefined {
  try {
    if (!(rival.name in report.skipped)) return attempt(report, name, job, rival.name, rival.searches);
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    report.skipped[rival.name] = error.message;
  }
  return undefined;
}

/** No rival settles a tie-break, so the race is to the proven count. The time to the tie-break is a line of its own. */
function race(report: Report, name: string, job: SearchJob, fewest?: number, rival = CP_SAT): void {
  const ours = attempt(report, name, job, "flipsolve", [(_, timeLimit) => solveCold(job, timeLimit, false)]);
  const theirs = attemptRival(report, name, job, rival);
  const least = Math.min(ours.count, theirs?.count ?? ours.count, fewest ?? ours.count);
  if (ours.lowerBound > least || ours.count < (fewest ?? 0)) throw wrongAnswer("flipsolve");
  if (theirs && theirs.lowerBound > least) throw wrongAnswer(rival.name);

  if (ours.timing && theirs?.timing) report.speedUp(ours.timing, theirs.timing);
  else {
    const against = theirs ? `; ${rival.name}: ${describe(theirs)}` : "";
    report.figure(name, (ours.timing?.median ?? TIME_LIMIT) / 1000, `s for ${describe(ours)}${against}`);
  }
  if (!ours.timing) return;
  const settled = solveCold(job, TIME_LIMIT);
  if (checkedCount("flipsolve", job, settled) < least) throw wrongAnswer("flipsolve");
  report.figure(name, settled.ms / 1000, settled.canonical ? "s to canonical" : "s, and not canonical");
}

/** The path of a file of public puzzles; undefined, and noted as skipped, if it is missing. */
function publicFile(report: Report, name: string): string | undefined {
  const path = join(ROOT, "../shared", name);
  if (existsSync(path)) return path;
  report.skipped[name] = `${path} is missing`;
  return undefined;
}

export const hardSearches: Workload = {
  name: "hard-searches",
  about: "some public puzzles of ../shared/hard-searches.json, against CP-SAT; all take five minutes",

  async run(report: Report): Promise<void> {
    const path = publicFile(report, "hard-searches.json");
    if (!path) return;
    const { cases }: { cases: { id: string; job: SearchJob; fewest?: number }[] } = JSON.parse(
      readFileSync(path, "utf8"),
    );
    for (const { id, job, fewest } of cases)
      if (report.wants(id, /^(30x30, half|20x20, 30%|60 lights)/)) race(report, id, job, fewest);
  },
};

export const sparseSearches: Workload = {
  name: "sparse-searches",
  about: "some puzzles of listed buttons from ../shared/sparse-searches.mjs, against CP-SAT or LEMON",

  async run(report: Report): Promise<void> {
    const path = publicFile(report, "sparse-searches.mjs");
    if (!path) return;
    const { CASES }: { CASES: { job(): SearchJob; fewest: number }[] } = await import(
      pathToFileURL(path).href
    );
    for (const { job, fewest } of CASES) {
      // A case has no name but the call that makes it, such as `triples(50, 0.5, 1)`.
      const name = String(job).replace("() => ", "");
      if (report.wants(name, /^(triples|dense.20|dominoes.100|pairs.10000|colourCode.[36]1)/))
        race(report, name, job(), fewest, edgesOf(job()) ? LEMON : CP_SAT);
    }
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
    for (const [name, draw] of Object.entries(KINDS)) if (report.wants(name)) race(report, name, draw());
  },
};
