import { BitMatrix } from "flipsolve/gf2";
import {
  identityBits,
  invertibleBits,
  type Packed,
  randomBits,
  randomWords,
  wordsFor,
} from "../src/benchmark/inputs.ts";
import { inProcess, inRounds, sameWords } from "./harness/contender.ts";
import { peakMemory } from "./harness/memory.ts";
import type { Report, Timing, Workload } from "./harness/report.ts";
import { m4ri, type Operation } from "./rivals/m4ri.ts";

const SIDE = 4096;
/** Large enough that the matrix, 32 MiB, outweighs the engine's own growth. */
const LARGEST_SIDE = 16_384;

const load = ({ rows, columns, words }: Packed): BitMatrix => BitMatrix.fromBits(rows, columns, words);

type Method = (...matrices: Packed[]) => Uint32Array | undefined;

/** From packed words to packed words, so that all of flipsolve's copying is timed. */
const METHODS: Record<Operation, Method> = {
  rank: (a) => Uint32Array.of(load(a).rank()),
  rref: (a) => load(a).rref().matrix.toBits(),
  multiply: (a, b) => load(a).multiply(load(b)).toBits(),
  inverse: (a) => load(a).inverse()?.toBits(),
  solve: (a, b) => Uint32Array.from(load(a).solve(b.words) ?? []),
};

/** A square matrix with about `perRow` 1s in each row. */
function sparseBits(size: number, perRow: number, seed: number): Packed {
  const width = wordsFor(size);
  const words = new Uint32Array(size * width);
  randomWords(size * perRow, seed).forEach((word, i) => {
    const column = word % size;
    words[(i % size) * width + (column >>> 5)] |= 1 << column;
  });
  return { rows: size, columns: size, words };
}

/** The two programs share no code, and must give the same answer. */
async function compare(
  report: Report,
  operation: Operation,
  what: string,
  matrices: Packed[],
): Promise<Timing | undefined> {
  const job = `${operation}, ${what}`;
  const run = (): Uint32Array | undefined => METHODS[operation](...matrices);
  const expected = run() ?? new Uint32Array();
  const isRight = (answer?: Uint32Array): boolean => answer !== undefined && sameWords(answer, expected);
  const effort = { repeats: 1, time: 60 };
  const [ours, ...rivals] = await inRounds(
    [inProcess("flipsolve", run, isRight, effort), ...m4ri(operation, matrices, expected, effort)],
    3,
  );
  const timing = await report.time(job, ours);
  report.speedUp(timing, await report.time(job, ...rivals));
  return timing;
}

/** Against the first `solve` of the same matrix. */
async function solveAgain(report: Report, a: Packed, first: Timing | undefined): Promise<void> {
  const matrix = load(a);
  const x = Array.from(randomBits(a.columns, 1, 3).words);
  const b = matrix.multiply(x);
  const again = inProcess(
    "flipsolve",
    () => matrix.solve(b),
    (answer) => answer?.join() === x.join(),
  );
  report.speedUp(
    await report.time("solve again, 4,096²", again),
    first && { ...first, contender: "the first solve" },
  );
}

export const largeMatrices: Workload = {
  name: "large-matrices",
  about: "rank and product of 16,384² against M4RI (takes most of a minute, so only when named)",
  onlyWhenNamed: true,

  async run(report: Report): Promise<void> {
    const [a, b] = [1, 2].map((seed) => randomBits(LARGEST_SIDE, LARGEST_SIDE, seed));
    await compare(report, "rank", "16,384²", [a]);
    await compare(report, "multiply", "16,384²", [a, b]);
  },
};

export const matrices: Workload = {
  name: "matrices",
  about: "BitMatrix against M4RI",

  async run(report: Report): Promise<void> {
    const a = randomBits(SIDE, SIDE, 1);
    const regular = invertibleBits(SIDE, 1);
    const large = [1, 2].map((seed) => randomBits(2 * SIDE, 2 * SIDE, seed));
    const halfRank = load(randomBits(SIDE, SIDE / 2, 2)).multiply(load(randomBits(SIDE / 2, SIDE, 3)));
    await compare(report, "rank", "4,096²", [a]);
    await compare(report, "rank", "8,192²", large.slice(0, 1));
    await compare(report, "multiply", "4,096²", [a, regular]);
    await compare(report, "multiply", "8,192²", large);
    await compare(report, "inverse", "4,096²", [regular, identityBits(SIDE)]);
    await compare(report, "rref", "4,096²", [a]);
    await solveAgain(
      report,
      regular,
      await compare(report, "solve", "4,096²", [regular, randomBits(SIDE, 1, 2)]),
    );
    await compare(report, "rref", "4,096² of rank 2,048", [{ ...a, words: halfRank.toBits() }]);
    await compare(report, "rref", "2,048×8,192", [randomBits(SIDE / 2, 2 * SIDE, 1)]);
    await compare(report, "rank", "4,096², 4 entries a row", [sparseBits(SIDE, 4, 1)]);

    const copies = peakMemory(matrices, "rank").beyondNode / (LARGEST_SIDE ** 2 / 8);
    report.figure("peak memory of rank, 16,384²", copies, "× the packed matrix, input included");
  },

  probes: {
    // A random matrix falls short of full rank by more than 5 once in 10^10 draws.
    rank: () => load(randomBits(LARGEST_SIDE, LARGEST_SIDE, 1)).rank() >= LARGEST_SIDE - 5,
  },
};
