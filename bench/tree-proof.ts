import { solve } from "flipsolve";
import { randomWords } from "../src/benchmark/inputs.ts";
import { summarise } from "../src/benchmark/summary.ts";
import { wrongAnswer } from "./harness/contender.ts";
import { growthLines } from "./harness/growth.ts";
import type { Report, Workload } from "./harness/report.ts";
import { checkedCount, type SearchJob, solveCold } from "./harness/search-job.ts";

const SIZES = [100_000, 1_000_000];
const TIME_LIMIT = 600_000;
const REPEATS = 3;

/** The parent of each cell after the first, which is a random earlier one. */
const parentsOf = (cells: number): number[] =>
  Array.from(randomWords(cells - 1, 1), (word, i) => word % (i + 1));

function allLit(cells: number): SearchJob {
  return {
    board: [Array(cells).fill(1)],
    rule: { edges: parentsOf(cells).map((parent, i) => [i + 1, parent]) },
  };
}

/** The fewest presses by a pass from the leaves, to check the proof by. */
function fewestPresses(cells: number): number {
  // Entry 2p + f: the fewest presses in a cell's subtree if it is pressed p times and its children flip it f times.
  const least = Array.from({ length: cells }, () => [0, Infinity, 1, Infinity]);
  const parents = parentsOf(cells);
  for (let cell = cells - 1; cell > 0; cell--) {
    const [own, above] = [least[cell], least[parents[cell - 1]]];
    least[parents[cell - 1]] = above.map((_, entry) =>
      Math.min(...[0, 1].map((p) => above[entry ^ p] + own[2 * p + (1 ^ p ^ (entry >> 1))])),
    );
  }
  return Math.min(least[0][1], least[0][2]);
}

const nameOf = (cells: number): string => `all-lit tree, ${cells.toLocaleString("en-US")} cells`;

function probeOf(cells: number): [name: string, probe: () => boolean] {
  const probe = (): boolean => {
    const { board, rule } = allLit(cells);
    const result = solve(board, { rule, timeLimit: TIME_LIMIT });
    return result.solvable && result.optimal;
  };
  return [nameOf(cells), probe];
}

export const treeProof: Workload = {
  name: "tree-proof",
  about: "how the time and memory of a proof grow on random trees; takes a minute",
  onlyWhenNamed: true,

  async run(report: Report): Promise<void> {
    const addLines = growthLines(report, treeProof);
    for (const cells of SIZES) {
      const [name, job, fewest] = [nameOf(cells), allLit(cells), fewestPresses(cells)];
      const answers = Array.from({ length: REPEATS }, () => solveCold(job, TIME_LIMIT));
      if (answers.some((answer) => !answer.optimal || checkedCount("flipsolve", job, answer) !== fewest))
        throw wrongAnswer("flipsolve");
      const summary = summarise(answers.map((answer) => answer.ms));
      addLines(report.record({ job: name, contender: "flipsolve", ...summary }));
    }
  },

  probes: Object.fromEntries(SIZES.map(probeOf)),
};
