import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { clock } from "../../src/base/clock.ts";
import { gridOf } from "../../src/board/board.ts";
import { makeLayout } from "../../src/board/layout.ts";
import { Board, Puzzle } from "../../src/index.ts";
import { allWitnesses, witnessCount } from "../../src/solver/nearest/cokernel.ts";
import { SlackCode } from "../../src/solver/nearest/slack.ts";
import { Witnesses } from "../../src/solver/nearest/syndromes.ts";
import { Solver } from "../../src/solver/solver.ts";
import { allSolutions, nearestSolution, priceOf } from "../oracle.ts";
import { deal, dice, pressesOf, priced, puzzleOf, refusal, shapes, specs } from "../support/puzzles.ts";

afterEach(() => vi.restoreAllMocks());

/** Either way alone has to give the oracle's answer. Each setting returns a spy that shows which one ran. */
const WAYS = {
  syndromes: () => vi.spyOn(Witnesses.prototype, "slacksOf"),
  "slack buttons": () => {
    vi.spyOn(Witnesses.prototype, "isFull", "get").mockReturnValue(true);
    return vi.spyOn(SlackCode.prototype, "split");
  },
};

test.each(
  Object.keys(WAYS).flatMap((way) => [
    [way, 2, 10],
    [way, 3, 6],
    [way, 4, 5],
    [way, 6, 4],
  ]),
)(
  "by %s, with %i colours, the nearest board is that of trying every press vector",
  (way, colors, mostCells) => {
    const spy = WAYS[way]();
    fc.assert(
      fc.property(specs(shapes(mostCells), colors), fc.nat(), (plain, seed) => {
        const spec = seed % 2 ? priced(plain, seed) : plain;
        const roll = dice(seed);
        const { board: dealt, goal } = deal(plain, seed);
        const board = dealt.map((value) => (value === null ? null : roll(colors)));
        const { presses, left, wrongs } = nearestSolution(spec, board, goal);
        const puzzle = puzzleOf(spec);
        const nearest = puzzle.nearest(board, { goal, timeLimit: Infinity });
        expect(nearest).toMatchObject({
          left,
          lowerBound: left,
          count: priceOf(spec, presses).count,
          optimal: true,
        });
        expect(pressesOf(nearest.presses)).toEqual(presses);
        expect(wrongs).toContainEqual(nearest.wrong.values());
        const mends = (old, cell) =>
          old === null
            ? null
            : Number(
                [...Array(colors).keys()].some(
                  (value) => allSolutions(plain, board.with(cell, value), goal).length > 0,
                ),
              );
        expect(nearest.suspects.values()).toEqual(left === 1 ? board.map(mends) : nearest.wrong.values());
        const hurried = puzzle.nearest(board, { goal, timeLimit: 0 });
        expect([hurried.lowerBound <= left, hurried.left >= left]).toEqual([true, true]);
      }),
      { numRuns: 60 },
    );
    expect(spy).toHaveBeenCalled();
  },
);

test.each([
  [[5, 5], {}],
  [[24, 24], { wrap: true }],
  [
    [30, 30],
    {
      wrap: true,
      colors: 4,
      rule: {
        offsets: [
          [0, 0],
          [0, 1],
        ],
      },
    },
  ],
  [[20, 20], { wrap: true, colors: 5 }],
  [[300], { rule: { buttons: Array.from({ length: 299 }, (_, i) => [i, i + 1]).toSpliced(150, 1) } }],
])("on %j, case %#, the suspects of a slip are all the cells that mend the board", (shape, options) => {
  const puzzle = new Puzzle(shape, options);
  const { colors = 2 } = options;
  const cells = [...Board.filled(shape, 1).cells()];
  const sound = puzzle.generate({ seed: 1 });
  const board = sound.with(cells[1], (sound.get(cells[1]) + 1) % colors);
  const mends = (cell) =>
    [...Array(colors).keys()].some(
      (value) => puzzle.solve(board.with(cell, value), { timeLimit: 0 }).solvable,
    );
  vi.spyOn(clock, "now").mockReturnValue(0);
  const { suspects } = puzzle.nearest(board, { timeLimit: 0 });
  expect([...suspects.cells()]).toEqual(cells.filter(mends));
  expect(mends(cells[1])).toBe(true);
});

test.each([
  [[5, 5], {}, "off"],
  [[123, 123], {}, "off"],
  [[60, 60], { wrap: true }, "uniform"],
  [[50, 50], { rule: "king" }, "off"],
  [[29, 29], { colors: 6 }, "off"],
])("on %j with %j, one slip is found before any search", (shape, options, goal) => {
  // With a clock that stands still, the start is never cut short, and a time limit of 0 allows nothing else.
  vi.spyOn(clock, "now").mockReturnValue(0);
  const puzzle = new Puzzle(shape, options);
  const roll = dice(7);
  const { colors = 2 } = options;
  const presses = Uint8Array.from({ length: shape[0] * shape[1] }, () => roll(colors));
  const sound = puzzle.apply(Board.filled(shape, goal === "off" ? 0 : 1), presses);
  const cell = [shape[0] - 1, shape[1] - 2];
  const board = sound.with(cell, (sound.get(cell) + 1) % colors);
  const nearest = puzzle.nearest(board, { goal, timeLimit: 0 });
  expect([nearest.left, nearest.suspects.get(cell)]).toEqual([1, 1]);
});

test("with no time at all, a random 200×200 king board keeps at most one wrong cell for each of its 399 witnesses", () => {
  const roll = dice(4);
  const board = Board.from(
    Array.from({ length: 40_000 }, () => roll(2)),
    { shape: [200, 200] },
  );
  const puzzle = new Puzzle([200, 200], { rule: "king" });
  const { left, presses, wrong } = puzzle.nearest(board, { timeLimit: 0 });
  expect(left).toBeLessThanOrEqual(399);
  expect(puzzle.apply(board, presses).equals(wrong)).toBe(true);
});

test.each([2, 3, 4, 6])(
  "with %i colours, the transpose gives witnesses that rule out just the unsolvable boards",
  (colors) => {
    fc.assert(
      fc.property(specs(shapes(colors === 2 ? 10 : 5), colors), fc.nat(), (spec, seed) => {
        const { shape, holes, ...options } = spec;
        const roll = dice(seed);
        const board = deal(spec, seed).board.map((value) => (value === null ? null : roll(colors)));
        const grid = gridOf(Board.from(board, { shape }));
        const solver = new Solver(makeLayout(shape, grid.holes, options));
        fc.pre(solver.whole.liveCount > 0);
        const values = solver.ring.adopt(grid.values, board.length);
        const witnesses = allWitnesses(solver.whole, Infinity);
        expect(witnesses.length).toBe(witnessCount(solver.whole));
        expect(witnesses.every((witness) => solver.ring.dot(witness, values) === 0)).toBe(
          allSolutions(spec, board, "off").length > 0,
        );
      }),
      { numRuns: 150 },
    );
  },
);

test.each([
  [[7, 7], 2, 3],
  [[4, 4], 3, 3],
  [[4, 4], 6, 2],
  [[2, 2], 255, 1],
])("on %j with %i colours, the slacks of %i cells are all that mend the board", (shape, colors, size) => {
  const cells = shape[0] * shape[1];
  // With its last row locked, every such puzzle has boards with no solution.
  const locked = Array.from({ length: shape[1] }, (_, column) => [shape[0] - 1, column]);
  const solver = new Solver(makeLayout(shape, null, { colors, locked }));
  const { ring } = solver;
  const free = Uint32Array.from({ length: Math.ceil(cells / 32) }, (_, word) => (word === 0 ? 2 : 0));
  const equations = solver.equations({ targets: [0], free });
  const change = ring.filled(cells, 0);
  for (let slip = 1; slip <= size; slip++) ring.set(change, cells - slip, colors - 1);

  const expected = [];
  const slack = ring.filled(cells, 0);
  function extend(first, left) {
    if (left === 0) {
      const rest = change.slice();
      ring.addMultiple(rest, slack, colors - 1);
      if ("presses" in equations.system.solve(rest)) expected.push(String(slack));
    }
    for (let cell = first; left > 0 && cell < cells; cell++) {
      for (let value = 1; value < colors && cell !== 1; value++) {
        ring.set(slack, cell, value);
        extend(cell + 1, left - 1);
      }
      ring.set(slack, cell, 0);
    }
  }
  extend(0, size);
  const listed = [...new Witnesses(equations).slacksOf(change, size)].filter(Boolean).map(String);
  expect(expected).toContain(String(change));
  expect([...new Set(listed)].sort()).toEqual(expected.sort());
});

function switchingGame(rows, columns) {
  const line = (length, at) => Array.from({ length }, (_, i) => at(i));
  const buttons = [
    ...line(rows, (row) => line(columns, (i) => row * columns + i)),
    ...line(columns, (column) => line(rows, (i) => i * columns + column)),
  ];
  return new Puzzle([rows, columns], { rule: { buttons } });
}

test("the Gale–Berlekamp game", () => {
  expect(switchingGame(3, 4).nearest("0110/1010/0111")).toMatchObject({ left: 2, optimal: true });

  // For each way to flip the columns, each row is simply flipped if that helps.
  const roll = dice(1);
  const rows = Array.from({ length: 10 }, () => roll(1024));
  const lit = (row) => row.toString(2).replaceAll("0", "").length;
  const leftAfter = (flips) =>
    rows.reduce((sum, row) => sum + Math.min(lit(row ^ flips), 10 - lit(row ^ flips)), 0);
  const left = Math.min(...Array.from({ length: 1024 }, (_, flips) => leftAfter(flips)));
  const board = rows.map((row) => row.toString(2).padStart(10, "0"));
  expect(switchingGame(10, 10).nearest(board, { timeLimit: Infinity })).toMatchObject({
    left,
    optimal: true,
  });
});

test.each([
  [19, 1],
  [39, 2],
])("on %i² with %i mistyped cells, no more are left, and the presses reach the rest", (side, typos) => {
  const puzzle = new Puzzle([side, side]);
  let board = puzzle.generate({ seed: 1 });
  for (const cell of [
    [2, 3],
    [11, 6],
  ].slice(0, typos))
    board = board.with(cell, 1 - board.get(cell));
  const nearest = puzzle.nearest(board, { timeLimit: Infinity });
  expect(nearest).toMatchObject({ left: expect.toBeOneOf([1, typos]), optimal: true });
  expect(puzzle.apply(board, nearest.presses).equals(nearest.wrong)).toBe(true);
});

test.each([
  [[29, 29], { rule: "king" }],
  [[14, 14], { rule: "king", colors: 12 }],
])("on %j with %j, a first answer leaves about one cell for each quiet pattern", (shape, options) => {
  const puzzle = new Puzzle(shape, options);
  const roll = dice(3);
  const board = Board.from(
    Array.from({ length: shape[0] * shape[1] }, () => roll(options.colors ?? 2)),
    { shape },
  );
  const { left, presses, wrong } = puzzle.nearest(board, { timeLimit: 0 });
  expect(left).toBeLessThanOrEqual(puzzle.nullity);
  expect(puzzle.apply(board, presses).values().map(Math.sign)).toEqual(wrong.values());
});

test("with a third of the buttons locked, many cells stay wrong, and that is proven", () => {
  const roll = dice(2);
  const cells = [...Board.filled([9, 40], 1).cells()];
  const puzzle = new Puzzle([9, 40], { locked: cells.filter(() => roll(3) === 0) });
  const board = Board.from(
    cells.map(() => roll(2)),
    { shape: [9, 40] },
  );
  const nearest = puzzle.nearest(board, { timeLimit: 60_000 });
  expect([nearest.optimal, nearest.left > 10]).toEqual([true, true]);
  expect(puzzle.apply(board, nearest.presses).equals(nearest.wrong)).toBe(true);
});

test("an unsolvable board past the limit is refused, and a solvable one is not", () => {
  const puzzle = new Puzzle([1029, 1029]);
  const off = Board.filled([1029, 1029], 0);
  expect(puzzle.nearest(off).left).toBe(0);
  expect(() => puzzle.nearest(off.with([0, 0], 1))).toThrow(refusal("TOO_LARGE", /1,048,576/));
});
