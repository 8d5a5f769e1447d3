import { Board, Puzzle, type PuzzleOptions, type Shape } from "flipsolve";
import { randomBits } from "../src/benchmark/inputs.ts";
import type { Solutions } from "../src/benchmark/rivals/boards.ts";
import { type Contender, inProcess, inRounds, sameWords } from "./harness/contender.ts";
import type { Report, Workload } from "./harness/report.ts";
import { race } from "./small-boards.ts";

/** A batch has about this many words, and at most so many different boards. */
const BATCH_WORDS = 2 ** 19;
const MAX_DRAWN = 2 ** 15;

const PUZZLES: [job: string, shape: Shape, options?: PuzzleOptions][] = [
  ["6×6", [6, 6]],
  ["7×7", [7, 7]],
  ["10×10", [10, 10]],
  ["7×7×3", [3, 7, 7]],
  ["15×15", [15, 15]],
  ["20×20", [20, 20]],
  ["25×25", [25, 25]],
  ["40×40", [40, 40]],
  ["100×100", [100, 100]],
  ["5×5 king", [5, 5], { rule: "king" }],
  ["5×5 torus", [5, 5], { wrap: true }],
  ["9×9", [9, 9]],
  ["16×16", [16, 16]],
];

function weigh(words: Uint32Array): number {
  let weight = 0;
  for (let i = 0; i < words.length; i++) {
    const pairs = words[i] - ((words[i] >>> 1) & 0x55555555);
    const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
    weight += Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return weight;
}

/** The shortest of `presses` plus any sum of `patterns`, by trying each. */
function shortestLike(presses: Uint32Array, patterns: Uint32Array[]): Uint32Array {
  const [best, next] = [presses.slice(), presses.slice()];
  let fewest = weigh(best);
  for (let step = 1; step < 2 ** patterns.length; step++) {
    const pattern = patterns[31 - Math.clz32(step & -step)];
    for (let i = 0; i < next.length; i++) next[i] ^= pattern[i];
    const weight = weigh(next);
    if (weight > fewest) continue;
    const at = next.findIndex((word, i) => word !== best[i]);
    const differing = next[at] ^ best[at];
    if (weight < fewest || best[at] & differing & -differing) best.set(next);
    fewest = weight;
  }
  return best;
}

/** Solves boards that random presses have made, so that the answers are known. Times are for one word of a board. */
function batchOf(name: string, shape: Shape, options?: PuzzleOptions): Contender {
  const puzzle = new Puzzle(shape, options);
  const cells = shape.reduce((product, side) => product * side);
  const words = Math.ceil(cells / 32);
  const count = Math.max(4000, Math.floor(BATCH_WORDS / words));
  const drawn = Math.min(count, MAX_DRAWN);
  const scrambles = randomBits(drawn, cells, 1).words;
  const patterns = Array.from(puzzle.quietPatterns(), (pattern) => pattern.toBits());
  const [boards, presses] = [new Uint32Array(count * words), new Uint32Array(count * words)];
  const counts = new Int32Array(count);
  const dark = Board.filled(shape, 0);
  for (let i = 0; i < drawn; i++) {
    const scramble = scrambles.subarray(i * words, (i + 1) * words);
    const board = puzzle.apply(dark, Board.fromBits(shape, scramble)).toBits();
    const shortest = shortestLike(scramble, patterns);
    for (let copy = i; copy < count; copy += drawn) {
      boards.set(board, copy * words);
      presses.set(shortest, copy * words);
      counts[copy] = weigh(shortest);
    }
  }
  const into = { counts: new Int32Array(count), presses: new Uint32Array(count * words) };
  const isRight = (answer: Solutions): boolean =>
    sameWords(answer.counts, counts) && sameWords(answer.presses, presses);
  return inProcess(name, () => puzzle.solveMany(boards, { into }), isRight, {
    items: count * words,
    time: 40,
  });
}

export const batches: Workload = {
  name: "batches",
  about: "batches of other sizes and rules; times are for one word of a board, and U is one 5×5 board",

  async run(report: Report): Promise<void> {
    const unit = batchOf("U", [5, 5]);
    for (const [job, shape, options] of PUZZLES) {
      const [ours, rival] = await inRounds([batchOf("flipsolve", shape, options), unit], 2);
      report.cost(await report.time(`${job}, each word`, ours), await report.time("5×5", rival));
    }
    const boards = randomBits(200_000, 147, 1).words;
    await race(report, { job: "7×7×3", shape: [3, 7, 7], boards, tableBits: [8] });
  },
};
