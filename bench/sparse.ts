import { Board, Puzzle, type PuzzleOptions } from "flipsolve";
import { randomWords } from "../src/benchmark/inputs.ts";
import { type FirstSolution, firstSolution, solvesRight, timeFirst } from "./harness/first-solution.ts";
import { growthLines } from "./harness/growth.ts";
import type { Report, Workload } from "./harness/report.ts";

interface SparsePuzzle {
  readonly blank: Board;
  readonly options: PuzzleOptions;
}

const SIZES = [100_000, 1_000_000];

function graph(cells: number, edges: number[][], colors = 2): SparsePuzzle {
  return { blank: Board.filled([cells], 0), options: { rule: { edges }, colors } };
}

/** Each cell is joined to a random earlier one. */
function tree(cells: number, colors: number): SparsePuzzle {
  const edges = Array.from(randomWords(cells - 1, 1), (word, i) => [i + 1, word % (i + 1)]);
  return graph(cells, edges, colors);
}

function cycles(cells: number): SparsePuzzle {
  const edges = Array.from({ length: cells }, (_, i) => [i, i - (i % 5) + ((i + 1) % 5)]);
  return graph(cells, edges);
}

function withHoles(rows: number, cells: number, share: number, options: PuzzleOptions): SparsePuzzle {
  const shape = [rows, Math.round(cells / rows)];
  const values = Array.from(randomWords(rows * shape[1], 2), (word) => (word < share * 2 ** 32 ? null : 0));
  return { blank: Board.from(values, { shape }), options };
}

const KINDS: Record<string, (cells: number) => SparsePuzzle> = {
  "random tree": (cells) => tree(cells, 2),
  "random tree, 3 colours": (cells) => tree(cells, 3),
  "5-cycles": cycles,
  "4 rows of king, 1% holes": (cells) => withHoles(4, cells, 0.01, { rule: "king" }),
  "square with 30% holes": (cells) => withHoles(Math.round(Math.sqrt(cells)), cells, 0.3, {}),
};

const nameOf = (kind: string, cells: number): string => `${kind}, ${cells.toLocaleString("en-US")} cells`;

function setUp(kind: string, cells: number): FirstSolution {
  const { blank, options } = KINDS[kind](cells);
  const puzzle = new Puzzle(blank, options);
  return firstSolution(puzzle, puzzle.generate({ seed: 1 }), options);
}

export const sparse: Workload = {
  name: "sparse",
  about: "how a first solution's time and memory grow on trees, strips and boards full of holes",

  async run(report: Report): Promise<void> {
    for (const kind of Object.keys(KINDS)) {
      const addLines = growthLines(report, sparse);
      for (const cells of SIZES) addLines(await timeFirst(report, nameOf(kind, cells), setUp(kind, cells)));
    }
  },

  probes: Object.fromEntries(
    Object.keys(KINDS).flatMap((kind) =>
      SIZES.map((cells) => [nameOf(kind, cells), () => solvesRight(setUp(kind, cells))]),
    ),
  ),
};
