import { BitMatrix } from "../gf2.ts";
import { Puzzle } from "../index.ts";
import { invertibleBits, type Packed, randomBits } from "./inputs.ts";
import type { Answer, Workload } from "./measure.ts";
import { type BatchSolver, flipGameSolver, flips, lightsOutSolver, roomFor } from "./rivals/boards.ts";
import * as plain from "./rivals/matrix.ts";
import { smallMatrixJobs } from "./rivals/small-matrix.ts";
import { type AddStrip, fastestAddStrip } from "./rivals/tables.ts";

const BATCH = 1_000_000;
/** Small enough for a phone to run the rival in a second or so. */
const SIDE = 2048;
/** Enough calls in a run to hide the clock, and few enough that the results kept for checking die young. */
const CALLS = 256;

const square = (side: number): string => `${side.toLocaleString("en-US")}²`;
const load = ({ rows, columns, words }: Packed): BitMatrix => BitMatrix.fromBits(rows, columns, words);

/** Both programs write into arrays that they reuse. */
function batchRun(solver: BatchSolver, boards: Uint32Array): () => Answer {
  const into = roomFor(boards);
  return () => {
    const { counts, presses } = solver(boards, into);
    return [counts, presses];
  };
}

function ourBatchRun(side: number, goal: "off" | "uniform", boards: Uint32Array): () => Answer {
  const puzzle = new Puzzle([side, side]);
  return batchRun((batch, into) => puzzle.solveMany(batch, { goal, into }), boards);
}

const flipGameBoards = (): Uint32Array => randomBits(BATCH, 16, 1).words;
const lightsOutBoards = (): Uint32Array => randomBits(BATCH, 25, 1).words.map((presses) => flips(5, presses));

/** From packed words to packed words, so that all of flipsolve's copying is timed. */
function largeMatrix(
  name: string,
  what: string,
  use: string,
  ours: (a: Packed, b: Packed) => Uint32Array | undefined,
  rival: (add: AddStrip, a: Packed, b: Packed) => Uint32Array,
): Workload {
  const input = (): [Packed, Packed] => [
    name === "inverse" ? invertibleBits(SIDE, 1) : randomBits(SIDE, SIDE, 1),
    randomBits(SIDE, SIDE, 2),
  ];
  return {
    name,
    job: `${what}, ${square(SIDE)}`,
    use,
    method: "Four Russians, unrolled",
    items: 1,
    ours() {
      const [a, b] = input();
      return () => [ours(a, b) ?? []];
    },
    async rival() {
      const [[a, b], add] = [input(), await fastestAddStrip()];
      return () => [rival(add, a, b)];
    },
  };
}

/** Each program has its matrices in its own form beforehand. */
function smallRank(side: number): Workload {
  const input = (): Packed[] => Array.from({ length: CALLS }, (_, seed) => randomBits(side, side, seed));
  return {
    name: `rank-${side}`,
    job: `rank, ${square(side)}`,
    use: `Tells what share of boards can be solved in a small puzzle, one of ${side} cells.`,
    method: "Gaussian elimination without branches",
    items: CALLS,
    ours() {
      const matrices = input().map(load);
      return () => [matrices.map((matrix) => matrix.rank())];
    },
    rival() {
      const [matrices, { rank }] = [input(), smallMatrixJobs()];
      return () => [matrices.map((matrix) => rank(matrix))];
    },
  };
}

function timesVector(side: number): Workload {
  const vectors = (): number[][] =>
    Array.from({ length: CALLS }, (_, seed) => Array.from(randomBits(side, 1, 2 + seed).words));
  return {
    name: `vector-${side}`,
    job: `matrix times vector, ${square(side)}`,
    use: `Works out which lights a set of presses flips, on a board of ${side.toLocaleString("en-US")} cells.`,
    method: "the parity of each packed row",
    items: CALLS,
    ours() {
      const [matrix, all] = [load(randomBits(side, side, 1)), vectors()];
      return () => all.map((vector) => matrix.multiply(vector));
    },
    rival() {
      const [matrix, all, { multiplyVector }] = [randomBits(side, side, 1), vectors(), smallMatrixJobs()];
      return () => all.map((vector) => multiplyVector(matrix, vector));
    },
  };
}

export const WORKLOADS: readonly Workload[] = [
  {
    name: "flip-game",
    job: "a 4×4 Flip Game in a batch",
    use: "Finds the fewest presses for each of a million boards, as a contest entry would.",
    method: "a table of all 65,536 boards",
    items: BATCH,
    ours: () => ourBatchRun(4, "uniform", flipGameBoards()),
    rival: () => batchRun(flipGameSolver(), flipGameBoards()),
  },
  {
    name: "lights-out",
    job: "a solvable 5×5 in a batch",
    use: "Finds the fewest presses for each of a million Lights Out boards, as a game that grades its levels would.",
    method: "a prepared inverse and weights in lookup tables",
    items: BATCH,
    ours: () => ourBatchRun(5, "off", lightsOutBoards()),
    rival: () => batchRun(lightsOutSolver(), lightsOutBoards()),
  },
  largeMatrix(
    "rank",
    "rank",
    "A puzzle is a matrix with a row for each cell and a column for each button. Its rank tells what share of boards can be solved.",
    (a) => Uint32Array.of(load(a).rank()),
    (add, a) => Uint32Array.of(plain.rank(add, a)),
  ),
  largeMatrix(
    "rref",
    "reduced echelon form",
    "Solves a puzzle's equations, and shows which sets of presses change nothing.",
    (a) => load(a).rref().matrix.toBits(),
    plain.rref,
  ),
  largeMatrix(
    "inverse",
    "inverse",
    "Gives, for each light, the presses that flip it alone. Any board is then solved by adding those up.",
    (a) => load(a).inverse()?.toBits(),
    plain.inverse,
  ),
  largeMatrix(
    "multiply",
    "matrix product",
    "Solves many boards at once, given the puzzle's inverse.",
    (a, b) => load(a).multiply(load(b)).toBits(),
    plain.multiply,
  ),
  ...[16, 32].map(smallRank),
  ...[16, 64, 1024].map(timesVector),
];
