import fc from "fast-check";
import { expect, test } from "vitest";
import { Board, Puzzle, solve } from "../../src/index.ts";
import { allSolutions, applyPresses, buttonsOf, countOf, eliminate } from "../oracle.ts";
import {
  boardOf,
  deal,
  dice,
  expectSound,
  goalOf,
  NAMED_RULES,
  pressesOf,
  puzzleOf,
  shapes,
  specs,
} from "../support/puzzles.ts";

const AWKWARD = [31, 32, 33, 55, 56, 57, 63, 64, 65, 127, 128, 129, 137];

/** Solves a few boards on one puzzle, so that they go by different routes as its tables come to pay. */
function expectLikeElimination(spec, seed, boards = 2) {
  const buttons = buttonsOf(spec);
  const puzzle = puzzleOf(spec);
  for (let i = 0; i < boards; i++) {
    const { board, goal } = deal(spec, seed + i, buttons);
    const { solvable, shortest } = eliminate(spec, board, goal, buttons);
    const result = puzzle.solve(boardOf(spec.shape, board), {
      goal: goalOf(spec.shape, goal),
      timeLimit: shortest ? Infinity : 0,
    });
    expect(result.solvable).toBe(solvable);
    expectSound(spec, board, goal, result, buttons);
    if (shortest)
      expect([pressesOf(result.presses).join(""), result.optimal]).toEqual([shortest.join(""), true]);
    if (i === 0) expect(puzzle.nullity).toBe(eliminate(spec, board, "off", buttons).nullity);
  }
}

test.each([
  [2, 10],
  [3, 6],
  [4, 5],
  [6, 4],
])(
  "with %i colours, small puzzles of every kind agree with trying every press vector",
  (colors, mostCells) => {
    fc.assert(
      fc.property(specs(shapes(mostCells), colors), fc.nat(), (spec, seed) => {
        const { board, goal } = deal(spec, seed);
        const { holes, ...options } = spec;
        const [shortest] = allSolutions(spec, board, goal);
        for (const timeLimit of [Infinity, 0]) {
          const result = solve(board, { ...options, goal, timeLimit });
          expect(result.solvable).toBe(shortest !== undefined);
          expectSound(spec, board, goal, result);
          if (result.solvable) expect(result.lowerBound).toBeLessThanOrEqual(countOf(shortest));
          if (result.solvable && (timeLimit > 0 || result.canonical))
            expect([pressesOf(result.presses), result.canonical]).toEqual([shortest, true]);
        }
      }),
      { numRuns: 200 },
    );
  },
);

test("larger puzzles of every kind agree with textbook elimination", () => {
  fc.assert(
    fc.property(specs(shapes(150)), fc.nat(), (spec, seed) => expectLikeElimination(spec, seed, 6)),
    { numRuns: 250 },
  );
});

test("the plain cross and plain lines are right on every rectangle up to 12×12", () => {
  for (let rows = 1; rows <= 12; rows++) {
    for (let columns = 1; columns <= 12; columns++) {
      for (const rule of ["cross", "lines"])
        expectLikeElimination({ shape: [rows, columns], rule }, 100 * rows + columns);
    }
  }
});

test.each(AWKWARD)("every rule is right on boards %i wide or high", (side) => {
  const roll = dice(side);
  for (const rule of NAMED_RULES) {
    const short = 1 + roll(9);
    expectLikeElimination({ shape: [short, side], rule }, side);
    expectLikeElimination(
      { shape: [side, short], rule, wrap: roll(2) === 0, holes: [roll(side)].slice(roll(2)) },
      side,
    );
  }
});

test.each([
  [17, 33],
  [59, 59],
  [14, 64],
  [62, 65],
  [20, 125],
  [17, 128],
  [19, 129],
  [35, 290],
  [3, 1, 131],
])("the plain cross is right on %i×%i, with quiet patterns and witnesses", (...shape) => {
  const spec = { shape };
  const buttons = buttonsOf(spec);
  const puzzle = new Puzzle(shape);
  // The same puzzle, but by peeling.
  expect(puzzle.nullity).toBe(new Puzzle(shape, { rule: { buttons } }).nullity);
  for (let seed = 1; seed <= 8; seed++) {
    const { board, goal } = deal(spec, seed, buttons);
    expectSound(spec, board, goal, puzzle.solve(board, { goal, timeLimit: 0 }), buttons);
  }
  const blank = Board.filled(shape, 0).values();
  for (const quiet of puzzle.quietPatterns())
    expect(applyPresses(spec, blank, quiet.values(), buttons)).toEqual(blank);
});

test.each([
  [{ shape: [30, 30], rule: "king", colors: 6 }],
  [{ shape: [70, 70], colors: 4 }],
  [{ shape: [9, 14], rule: "lines", colors: 12, holes: [5] }],
  [{ shape: [6, 5, 7], colors: 255, wrap: true }],
  [{ shape: [5, 24, 24], rule: "knight" }],
  [{ shape: [24, 24, 24] }],
])("cores of many lanes give sound answers: %j", (spec) => {
  const buttons = buttonsOf(spec);
  const puzzle = puzzleOf(spec);
  for (let seed = 1; seed <= 6; seed++) {
    const { board, goal } = deal(spec, seed, buttons);
    expectSound(spec, board, goal, puzzle.solve(board, { goal, timeLimit: 0 }), buttons);
  }
});

test("pressing and applying agree with the oracle", () => {
  const anySpec = fc
    .constantFrom(2, 2, 3, 255)
    .chain((colors) => specs(fc.oneof(shapes(100), fc.constantFrom([2, 150], [300])), colors));
  fc.assert(
    fc.property(anySpec, fc.nat(), (spec, seed) => {
      const roll = dice(seed);
      const buttons = buttonsOf(spec);
      const { board } = deal(spec, seed, buttons);
      const presses = buttons.map((list) => (list === null ? 0 : roll(spec.colors)));
      expect(puzzleOf(spec).apply(board, presses).values()).toEqual(
        applyPresses(spec, board, presses, buttons),
      );
    }),
    { numRuns: 300 },
  );
});

test("a big board with no effective button needs 0 presses or has a one-cell witness", () => {
  const puzzle = new Puzzle([300, 300], { rule: { offsets: [[300, 0]] } });
  const blank = Board.filled([300, 300], 0);
  expect(puzzle.solve(blank)).toMatchObject({ count: 0, optimal: true });
  expect([...puzzle.solve(blank.with([7, 9], 1)).witnesses[0].cells()]).toEqual([[7, 9]]);
  expect(solve([0, 0], { rule: { buttons: [] } })).toMatchObject({ count: 0, optimal: true });
  expect([...solve([0, 1], { rule: { buttons: [] } }).witnesses[0].cells()]).toEqual([[1]]);
});

test("even with no search, the bound counts that a press flips at most five of 6,241 lights", () => {
  expect(solve(Board.filled([79, 79], 1), { timeLimit: 0 }).lowerBound).toBe(1249);
});
