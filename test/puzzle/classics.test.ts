import { expect, test } from "vitest";
import { Board, Puzzle, solve } from "../../src/index.ts";
import { buttonsOf } from "../oracle.ts";
import { expectSound } from "../support/puzzles.ts";

test("the two samples of the Flip Game", () => {
  expect(solve("bwwb\nbbwb\nbwwb\nbwww", { goal: "uniform" })).toMatchObject({
    count: 4,
    optimal: true,
    lowerBound: 4,
  });
  expect(solve("bwbw\nwwww\nbbwb\nbwwb", { goal: "uniform" }).solvable).toBe(false);
});

test("all 65,536 Flip Game boards agree with a breadth-first search", () => {
  const masks = buttonsOf({ shape: [4, 4] }).map((cells) =>
    cells.reduce((mask, cell) => mask | (1 << cell), 0),
  );
  const distances = new Int32Array(65536).fill(-1);
  const queue = [0, 65535];
  distances[0] = distances[65535] = 0;
  for (const board of queue) {
    for (const next of masks.map((mask) => board ^ mask).filter((next) => distances[next] < 0)) {
      distances[next] = distances[board] + 1;
      queue.push(next);
    }
  }
  const puzzle = new Puzzle([4, 4]);
  const boards = Uint32Array.from(distances.keys());
  const results = [...boards].map((board) =>
    puzzle.solve(Board.fromBits([4, 4], Uint32Array.of(board)), { goal: "uniform" }),
  );
  expect(results.map((result) => result.count ?? -1).join()).toBe(distances.join());
  const { counts, presses } = puzzle.solveMany(boards, { goal: "uniform" });
  expect(counts.join()).toBe(distances.join());
  expect(presses.join()).toBe(results.map((result) => result.presses?.toBits()[0] ?? 0).join());
  const ends = queue.map((board) =>
    masks.reduce((end, mask, i) => end ^ ((presses[board] >> i) & 1 ? mask : 0), board),
  );
  expect(new Set(ends)).toEqual(new Set([0, 65535]));
  expect(puzzle.census({ goal: "uniform" })).toEqual([2, 32, 228, 880, 1562, 1136, 256]);
});

test("a 5×5 board with one corner lit cannot be switched off, and says why", () => {
  const board = Board.filled([5, 5], 0).with([0, 0], 1);
  const result = solve(board);
  expect(result.reason).toMatch(/^Every press flips an even number .* odd number .*\.$/);
  expectSound({ shape: [5, 5] }, board.values(), "off", result);
});

test("results are plain JSON", () => {
  expect(JSON.parse(JSON.stringify(solve("11\n1_")))).toEqual({
    solvable: true,
    count: 1,
    presses: [
      [1, 0],
      [0, null],
    ],
    optimal: true,
    canonical: true,
    lowerBound: 1,
  });
});

test.each([
  [2, 4],
  [5, 19],
  [6, 24],
  [8, 40],
  [11, 91],
])("a cube of side %i has nullity %i", (side, nullity) => {
  expect(new Puzzle([side, side, side]).nullity).toBe(nullity);
});

test.each([
  [1000, 498_928],
  [10_000, 50_025_640],
])("all lit, side %i has one solution, of %i presses", (side, count) => {
  const result = solve(Board.filled([side, side], 1));
  expect([result.count, result.optimal]).toEqual([count, true]);
});

test.each([
  [[10_239, 10_239], {}],
  [[10, 1_000_000], {}],
  [[1_000_000, 10], {}],
  // Long, but with a small face, so within the limit on the core.
  [[40, 40, 1000], {}],
  [[400, 4400], { colors: 3 }],
  [[1001, 1000], { rule: "lines" }],
  [[400, 300], { rule: "king", wrap: [true, false] }],
])("a generated %j board with %j is solved", (shape, options) => {
  const puzzle = new Puzzle(shape, options);
  const board = puzzle.generate({ seed: 4 });
  expect(
    puzzle
      .apply(board, puzzle.solve(board, { timeLimit: 0 }).presses)
      .cells()
      .next().done,
  ).toBe(true);
});

test("10,239² has nullity 8,192, and its quiet patterns come one at a time", () => {
  const puzzle = new Puzzle([10_239, 10_239]);
  const [first] = puzzle.quietPatterns();
  expect(puzzle.nullity).toBe(8192);
  expect(first.cells().next().done).toBe(false);
  expect(puzzle.apply(first, first).equals(first)).toBe(true);
});
