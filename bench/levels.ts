import { type Board, Puzzle, type Result } from "flipsolve";
import { inProcess } from "./harness/contender.ts";
import type { Report, Workload } from "./harness/report.ts";

/** Times `levels` levels, with the lengths in turn (none for any board), against one solve of each. */
async function compare(
  report: Report,
  job: string,
  side: number,
  lengths: readonly number[],
  levels: number,
): Promise<void> {
  const puzzle = new Puzzle([side, side]);
  const lengthOf = (seed: number): number | undefined => lengths[seed % lengths.length];
  const generate = (): Board[] =>
    Array.from({ length: levels }, (_, seed) => puzzle.generate({ seed, presses: lengthOf(seed) }));
  const solve = (boards: Board[]): Result[] => boards.map((board) => puzzle.solve(board));
  const boards = generate();
  const areRight = (results: Result[]): boolean =>
    results.every(
      (result, i) =>
        result.solvable &&
        result.count === (lengthOf(i) ?? result.count) &&
        puzzle.apply(boards[i], result.presses).cells().next().done,
    );
  const effort = { items: levels, time: 200 };
  report.cost(
    await report.time(
      job,
      inProcess("generate", generate, (again) => areRight(solve(again)), effort),
    ),
    await report.time(
      job,
      inProcess("one solve", () => solve(boards), areRight, effort),
    ),
  );
}

/** The same text for a 5×5 board and for each of its turns and reflections. */
function upToSymmetry(board: Board): string {
  const images: string[] = [];
  let rows = board.toArray() as number[][];
  for (let turn = 0; turn < 4; turn++) {
    rows = rows.map((_, column) => rows.map((row) => row[column]).reverse());
    images.push(`${rows}`, `${rows.toReversed()}`);
  }
  return images.sort()[0];
}

/** Times packs of 50 distinct levels with unique solutions, against as many calls of `generate` with the same pars. */
async function comparePacks(report: Report): Promise<void> {
  const job = "50 distinct, unique 5×5 levels";
  const puzzle = new Puzzle([5, 5]);
  const seeds = Array.from({ length: 40 }, (_, seed) => seed);
  const pars = Array.from({ length: 50 }, (_, i) => 3 + Math.floor(i / 5));
  const hasPars = (pack: Board[]): boolean =>
    pars.every((par, i) => {
      const result = puzzle.solve(pack[i]);
      return result.solvable && result.count === par;
    });
  const isSound = (pack: Board[]): boolean =>
    hasPars(pack) &&
    new Set(pack.map(upToSymmetry)).size === pars.length &&
    pack.every((level) => [...puzzle.solutions(level, { shortest: true })].length === 1);
  const packs = (): Board[][] =>
    seeds.map((seed) => puzzle.levels({ number: 50, presses: [3, 12], unique: true, seed }));
  const singles = (): Board[][] =>
    seeds.map((seed) => pars.map((presses, i) => puzzle.generate({ presses, seed: 50 * seed + i })));
  const effort = { items: seeds.length, time: 300 };
  report.cost(
    await report.time(
      job,
      inProcess("levels", packs, (all) => all.every(isSound), effort),
    ),
    await report.time(
      job,
      inProcess("50 calls of generate", singles, (all) => all.every(hasPars), effort),
    ),
  );
}

export const levels: Workload = {
  name: "levels",
  about: "generating a level against solving one, and a pack against single levels",

  async run(report: Report): Promise<void> {
    const everyLength = Array.from({ length: 15 }, (_, i) => i + 1);
    await compare(report, "5×5 level, 1 to 15 presses", 5, everyLength, 1500);
    await compare(report, "5×5 level, 15 presses", 5, [15], 300);
    await compare(report, "100×100 level", 100, [], 300);
    await compare(report, "100×100 level, 1,000 presses", 100, [1000], 300);
    await comparePacks(report);
  },
};
