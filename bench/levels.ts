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
  target: number,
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
    target,
  );
}

export const levels: Workload = {
  name: "levels",
  about: "generating a level against solving one",

  async run(report: Report): Promise<void> {
    const everyLength = Array.from({ length: 15 }, (_, i) => i + 1);
    await compare(report, "5×5 level, 1 to 15 presses", 5, everyLength, 1500, 1000);
    await compare(report, "5×5 level, 15 presses", 5, [15], 300, 1000);
    await compare(report, "100×100 level", 100, [], 300, 5);
    await compare(report, "100×100 level, 1,000 presses", 100, [1000], 300, 5);
  },
};
