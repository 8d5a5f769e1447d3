import { Board, Puzzle, type Result, solve } from "flipsolve";
import { randomWords } from "../src/benchmark/inputs.ts";
import { type Contender, inProcess } from "./harness/contender.ts";
import { peakMemory } from "./harness/memory.ts";
import type { Report, Workload } from "./harness/report.ts";
import { unitM } from "./rivals/m4ri.ts";

const LARGE = 200;
const SMALL_BOARDS = 2000;

/** What `presses` add to each cell of a square under the cross rule. */
function effectOf(presses: readonly number[], side: number, colors: number): number[] {
  return presses.map((own, i) => {
    const left = i % side > 0 ? presses[i - 1] : 0;
    const right = i % side < side - 1 ? presses[i + 1] : 0;
    return (own + left + right + (presses[i - side] ?? 0) + (presses[i + side] ?? 0)) % colors;
  });
}

/** A board that random presses switch off, and a judge that applies an answer without flipsolve. */
function scrambled(
  side: number,
  colors: number,
  seed: number,
): { board: Board; isRight(result: Result): boolean } {
  const scramble = Array.from(randomWords(side * side, seed), (word) => word % colors);
  const effect = effectOf(scramble, side, colors);
  return {
    board: Board.from(
      effect.map((value) => (colors - value) % colors),
      { shape: [side, side] },
    ),
    isRight: (result) =>
      result.solvable &&
      effectOf(result.presses.values() as number[], side, colors).every((value, i) => value === effect[i]),
  };
}

function prepared(name: string, colors: number): Contender {
  const puzzle = new Puzzle([5, 5], { colors });
  const jobs = Array.from({ length: SMALL_BOARDS }, (_, seed) => scrambled(5, colors, seed));
  return inProcess(
    name,
    () => jobs.map(({ board }) => puzzle.solve(board)),
    (results) => results.every((result, i) => jobs[i].isRight(result) && result.solvable && result.optimal),
    { items: SMALL_BOARDS, time: 100 },
  );
}

export const moreColors: Workload = {
  name: "colors",
  about: "more than two colours, against two colours and M4RI",

  async run(report: Report): Promise<void> {
    const small = "prepared 5×5, 3 colours";
    const three = await report.time(small, prepared("flipsolve", 3));
    report.cost(three, await report.time(small, prepared("two colours", 2)));

    for (const colors of [3, 4, 6]) {
      const { board, isRight } = scrambled(LARGE, colors, 1);
      // A new Puzzle each time, so that preparation is included.
      const run = (): Result => new Puzzle(board.shape, { colors }).solve(board, { timeLimit: 0 });
      const job = `first solution, ${LARGE}×${LARGE}, ${colors} colours`;
      report.cost(await report.time(job, inProcess("flipsolve", run, isRight)), await unitM(report));
    }
    const megabytes = peakMemory(moreColors, "large").total / 1e6;
    report.figure(`peak memory, ${LARGE}×${LARGE}, 3, 4 and 6 colours`, megabytes, "MB");
  },

  probes: {
    large: () =>
      [3, 4, 6].every((colors) => {
        const { board, isRight } = scrambled(LARGE, colors, 1);
        return isRight(solve(board, { colors, timeLimit: 0 }));
      }),
  },
};
