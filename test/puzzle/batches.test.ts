import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Board, Puzzle } from "../../src/index.ts";
import { applyPresses, buttonsOf, cellsOf, eliminate, meetsGoal } from "../oracle.ts";
import { deal, dice, goalOf, puzzleOf, refusal, shapes, specs } from "../support/puzzles.ts";

const pack = (values) => [...Board.from(values, { shape: [values.length] }).toBits()];

function expectBatchLikeOracle(spec, seed, count) {
  const buttons = buttonsOf(spec);
  const roll = dice(seed);
  const { board, goal } = deal(spec, seed, buttons);
  const scrambled = () =>
    applyPresses(
      spec,
      board,
      buttons.map((list) => (list === null ? 0 : roll(2))),
      buttons,
    );
  const boards = Array.from({ length: count }, () =>
    roll(3) ? scrambled() : board.map((value) => (value === null ? null : roll(2))),
  );
  const answers = boards.map((each) => eliminate(spec, each, goal, buttons));
  fc.pre(answers[0].nullity <= 8);
  // A value at a hole is ignored.
  const words = Uint32Array.from(boards.flatMap((each) => pack(each.map((value) => value ?? roll(2)))));
  const before = [...words];
  const { counts, presses } = puzzleOf(spec).solveMany(words, { goal: goalOf(spec.shape, goal) });
  expect([...counts]).toEqual(answers.map(({ shortest }) => shortest?.filter(Boolean).length ?? -1));
  expect([...presses]).toEqual(answers.flatMap(({ shortest }) => pack(shortest ?? buttons.map(() => 0))));
  expect([...words]).toEqual(before);
}

test("solveMany gives the oracle's presses for every kind of puzzle and goal", () => {
  fc.assert(
    fc.property(
      specs(fc.oneof(shapes(32), shapes(140))),
      fc.nat(),
      fc.integer({ min: 9, max: 13 }),
      expectBatchLikeOracle,
    ),
    { numRuns: 200 },
  );
});

test.each([
  // The last nibble of a word is skipped up to 28 cells, and records go in strips of 256 bits.
  ...[[28], [29], [5, 6], [32], [33], [3, 7, 7], [14, 14], [16, 16], [257], [17, 17]].map((shape) => [
    shape,
    false,
  ]),
  // One word, with more quiet patterns than a vector has lanes.
  [[3, 6], true],
  [[4, 6], true],
  [[2, 3, 3], false],
])("solveMany gives the oracle's presses on %j, wrap %j, for each goal", (shape, wrap) => {
  const spec = { shape, wrap };
  const buttons = buttonsOf(spec);
  const roll = dice(buttons.length);
  const boards = Array.from({ length: 4 }, (_, i) =>
    applyPresses(
      spec,
      buttons.map(() => (i === 3 ? roll(2) : i % 2)),
      buttons.map(() => roll(2)),
      buttons,
    ),
  );
  // More boards than one block of a kernel holds, and no whole number of vectors.
  const repeated = (rows) => Array.from({ length: 301 }, (_, i) => rows[i % 4]).flat();
  for (const goal of ["off", "on", "uniform"]) {
    const answers = boards.map((board) => eliminate(spec, board, goal, buttons).shortest);
    const { counts, presses } = puzzleOf(spec).solveMany(Uint32Array.from(repeated(boards.map(pack))), {
      goal,
    });
    expect([...counts]).toEqual(repeated(answers.map((each) => each?.filter(Boolean).length ?? -1)));
    expect([...presses]).toEqual(repeated(answers.map((each) => pack(each ?? buttons.map(() => 0)))));
  }
});

test.each([[[5, 5]], [[4, 8]], [[19, 19]], [[33, 32]]])(
  "solveMany equals solve on %j, across slices",
  (shape) => {
    const puzzle = new Puzzle(shape);
    const boards = Array.from({ length: 7 }, (_, seed) =>
      puzzle.generate({ seed, goal: "uniform" }).with([0, 0], seed % 2),
    );
    const results = boards.map((board) =>
      new Puzzle(shape).solve(board, { goal: "uniform", timeLimit: Infinity }),
    );
    const repeated = (rows) =>
      Array(shape[0] < 10 ? 5000 : 2)
        .fill(rows.flat())
        .flat();
    const { counts, presses } = puzzle.solveMany(
      Uint32Array.from(repeated(boards.map((board) => [...board.toBits()]))),
      { goal: "uniform" },
    );
    expect(counts.join()).toBe(repeated(results.map((result) => result.count ?? -1)).join());
    expect(presses.join()).toBe(
      repeated(results.map((result) => [...(result.presses ?? Board.filled(shape, 0)).toBits()])).join(),
    );
  },
);

test.each([[[4, 4]], [[5, 5]], [[3, 7, 7]], [[33, 32]]])(
  "into receives the answers for %j, and the memory around it is left alone",
  (shape) => {
    const puzzle = new Puzzle(shape);
    const boards = Array.from({ length: 21 }, (_, seed) =>
      puzzle.generate({ seed }).with(
        shape.map(() => 0),
        seed % 2,
      ),
    );
    const results = boards.map((board) => new Puzzle(shape).solve(board, { timeLimit: Infinity }));
    const words = boards.flatMap((board) => [...board.toBits()]);
    const counts = results.map((result) => (result.count ?? -1) >>> 0);
    const presses = results.flatMap((result) => [...(result.presses ?? Board.filled(shape, 0)).toBits()]);
    // All three arrays lie side by side in one buffer.
    const memory = Uint32Array.from([7, ...words, ...counts.map(() => 7), ...presses.map(() => 7), 7]);
    const into = {
      counts: new Int32Array(memory.buffer, 4 + 4 * words.length, counts.length),
      presses: memory.subarray(1 + words.length + counts.length, -1),
    };
    expect(puzzle.solveMany(memory.subarray(1, 1 + words.length), { into })).toBe(into);
    expect([...memory]).toEqual([7, ...words, ...counts, ...presses, 7]);
  },
);

test("into is refused, with nothing written, unless it fits and has memory of its own", () => {
  const memory = new Uint32Array(12).fill(3);
  const boards = memory.subarray(0, 4);
  const counts = new Int32Array(memory.buffer, 16, 2);
  const presses = memory.subarray(6, 10);
  for (const [into, message] of [
    [null, /into is null/],
    [{ counts }, /into.presses is undefined, but expected Uint32Array\(4\)/],
    [
      { counts: memory.subarray(4, 6), presses },
      /into.counts is a Uint32Array, but expected Int32Array\(2\)/,
    ],
    [{ counts: counts.subarray(1), presses }, /into.counts has length 1/],
    [{ counts, presses: memory.subarray(6, 11) }, /into.presses has length 5/],
    [{ counts, presses: memory.subarray(5, 9) }, /overlap/],
    [{ counts, presses: boards }, /overlap/],
    [{ counts: new Int32Array(memory.buffer, 12, 2), presses }, /overlap/],
  ]) {
    expect(() => new Puzzle([6, 6]).solveMany(boards, { into })).toThrow(refusal("BAD_OPTION", message));
  }
  expect([...memory]).toEqual(Array(12).fill(3));
});

test("typed arrays from another realm, such as a frame, are read like any others", () => {
  const words = runInNewContext("Uint32Array.of(0b10011)");
  expect([...new Puzzle([4, 4]).solveMany(words).counts]).toEqual([1]);
  const into = runInNewContext("({ counts: new Int32Array(1), presses: new Uint32Array(1) })");
  expect([...new Puzzle([4, 4]).solveMany(words, { into }).counts]).toEqual([1]);
  expect(Board.fromBits([5], words).equals(runInNewContext("Uint8Array.of(1, 1, 0, 0, 1)"))).toBe(true);
});

test("solveMany takes an empty batch, and refuses what it cannot answer exactly", () => {
  const puzzle = new Puzzle([6, 6]);
  expect(puzzle.solveMany(new Uint32Array(0))).toEqual({
    counts: new Int32Array(0),
    presses: new Uint32Array(0),
  });
  expect(() => puzzle.solveMany(new Uint32Array(3))).toThrow(
    refusal("BAD_BOARD", /found 3 words.* each 2 long/),
  );
  expect(() => puzzle.solveMany([0, 0])).toThrow(refusal("BAD_BOARD", /Uint32Array/));
  expect(() => puzzle.solveMany(Uint32Array.of(0, 0, 0, 16))).toThrow(
    refusal("BAD_BOARD", /board 1 has bit 36 .* 0 to 35/),
  );
  expect(() => new Puzzle([5, 5]).solveMany(new Uint32Array(50_001).with(50_000, 1 << 25))).toThrow(
    refusal("BAD_BOARD", /board 50000 has bit 25/),
  );
  expect(() => new Puzzle([39, 39]).solveMany(new Uint32Array(48))).toThrow(
    refusal("TOO_LARGE", /nullity 32.* 20/),
  );
  expect(() => new Puzzle([3, 3], { colors: 3 }).solveMany(new Uint32Array(1))).toThrow(
    refusal("UNSUPPORTED"),
  );
});

test.each([
  [2, 9],
  [3, 5],
  [4, 4],
  [6, 3],
])("with %i colours a census counts what a breadth-first search finds", (colors, mostCells) => {
  fc.assert(
    fc.property(specs(shapes(mostCells), colors), fc.nat(), (spec, seed) => {
      const buttons = buttonsOf(spec);
      const { board, goal } = deal(spec, seed, buttons);
      const undoings = buttons.flatMap((list, b) =>
        list === null ? [] : [buttons.map((_, i) => (i === b ? colors - 1 : 0))],
      );
      const all = cellsOf(board.map((value) => (value === null ? 1 : colors))).map((values) =>
        values.map((value, i) => (board[i] === null ? null : value)),
      );
      const seen = new Set();
      const isNew = (each) => !seen.has(`${each}`) && seen.add(`${each}`);
      const counts = [];
      for (let ring = all.filter((each) => meetsGoal(spec, each, goal) && isNew(each)); ring.length > 0; ) {
        counts.push(ring.length);
        ring = ring
          .flatMap((each) => undoings.map((presses) => applyPresses(spec, each, presses, buttons)))
          .filter(isNew);
      }
      expect(puzzleOf(spec).census({ goal: goalOf(spec.shape, goal) })).toEqual(counts);
    }),
    { numRuns: 100 },
  );
});

test("the 5×5 census covers 2^23 boards, 7,350 of which need the most presses, 15", () => {
  const census = new Puzzle([5, 5]).census();
  expect([census.reduce((sum, count) => sum + count), census.length - 1, census.at(-1)]).toEqual([
    2 ** 23,
    15,
    7350,
  ]);
  expect(() => new Puzzle([9, 9]).census()).toThrow(refusal("TOO_LARGE", /2\^73 .* 2\^28/));
});
