import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Game } from "../../dist/small.js";
import { Board, Puzzle } from "../../src/index.ts";
import { allSolutions, applyPresses, buttonsOf, cellsOf, countOf, eliminate, meetsGoal } from "../oracle.ts";
import { deal, dice, goalOf, pressesOf, puzzleOf, refusal, shapes, specs } from "../support/puzzles.ts";

const zeroed = (values) => values.map((value) => value ?? 0);
const answerOf = (presses) => (presses ? { count: countOf(presses), presses } : null);

function gameOf({ shape, holes = [], ...options }, goal) {
  return new Game(shape, { ...options, goal, holes: holes.map((index) => cellsOf(shape)[index]) });
}

/** A `Game` has no holes in its goal. */
function dealWhole(spec, seed) {
  const { goal, board } = deal(spec, seed);
  return { goal: Array.isArray(goal) ? zeroed(goal) : goal, board };
}

/** Few enough cells that the oracle can try every press vector. */
const SMALL = [
  [2, 10],
  [3, 6],
  [4, 5],
  [5, 4],
  [6, 4],
];

function expectOracle(spec, seed) {
  const { goal, board } = dealWhole(spec, seed);
  const game = gameOf(spec, goal);
  expect(game.solve(zeroed(board))).toEqual(answerOf(allSolutions(spec, board, goal)[0]));
  expect(game.isSolved(board)).toBe(meetsGoal(spec, board, goal));
  const buttons = buttonsOf(spec);
  for (const [button, cells] of buttons.entries()) {
    const once = buttons.map((_, other) => +(other === button));
    if (cells) expect(game.press(board, button)).toEqual(zeroed(applyPresses(spec, board, once)));
    else expect(() => game.press(board, button)).toThrow(refusal("BAD_OPTION", /locked or a hole/));
  }
}

describe("equals the oracle", () => {
  test.each(SMALL)("with %i colours, for every rule, goal, holes and locks", (colors, cells) => {
    fc.assert(fc.property(specs(shapes(cells), colors), fc.nat(), expectOracle), { numRuns: 80 });
  });

  test("on hexagons and a cube", () => {
    for (let seed = 0; seed < 10; seed++) {
      expectOracle({ shape: [3, 3], rule: "hex", holes: [0, 8], colors: 2 + (seed % 2) }, seed);
      expectOracle({ shape: [6, 1, 1], rule: "cube", colors: 2 + (seed % 3) }, seed);
    }
  });

  test("on up to 256 cells, or refuses past 2^16 solutions", () => {
    const wide = specs(fc.oneof(shapes(256, 20), fc.constant([16, 16])));
    const property = fc.property(wide, fc.nat(), (spec, seed) => {
      const { goal, board } = dealWhole(spec, seed);
      const { nullity, solvable, shortest } = eliminate(spec, board, goal);
      if (nullity > 16 || buttonsOf(spec).length > 256)
        return void expect(() => gameOf(spec, goal)).toThrow(refusal("TOO_LARGE", /Puzzle/));
      const answer = gameOf(spec, goal).solve(board);
      expect(answer !== null).toBe(solvable);
      if (shortest) expect(answer).toEqual(answerOf(shortest));
    });
    fc.assert(property, { numRuns: 60 });
  });
});

// These have more quiet patterns than the table holds. `Puzzle` answers them by its search.
test.each([
  [[8, 8], { rule: "king" }],
  [[12, 12], { wrap: true }],
  [[5, 5], { rule: "king", colors: 3 }],
  [[4, 4], { colors: 30 }],
  [[1], { rule: { matrix: [[2], [3], [4], [6], [9]] }, colors: 12 }],
  [[1], { rule: { matrix: [[15], [17], [3]] }, colors: 255 }],
])("%j with %j picks the same of its many solutions as Puzzle", (shape, options) => {
  const [game, puzzle] = [new Game(shape, options), new Puzzle(shape, options)];
  for (let seed = 0; seed < 12; seed++) {
    const board = puzzle.generate({ seed });
    expect(puzzle.countSolutions(board)).toBeGreaterThan(1024);
    expect(game.solve(board.values())).toEqual(
      answerOf(pressesOf(puzzle.solve(board, { timeLimit: Infinity }).presses)),
    );
  }
});

describe("generate", () => {
  test.each(SMALL)("with %i colours gives the level that Puzzle gives", (colors, cells) => {
    let compared = 0;
    const property = fc.property(
      specs(shapes(cells + 1), colors),
      fc.nat(),
      fc.string(),
      (spec, roll, seed) => {
        const { goal, board } = dealWhole(spec, roll);
        const puzzle = puzzleOf(spec);
        const options = { goal: goalOf(spec.shape, goal), timeLimit: Infinity };
        const some = puzzle.solve(Board.from(board, { shape: spec.shape }), options);
        fc.pre(some.count > 0 && colors ** puzzle.nullity <= 2 ** 16);
        const presses = dice(roll + 1)(4) === 0 ? undefined : some.count;
        expect(gameOf(spec, goal).generate({ presses, seed })).toEqual(
          zeroed(puzzle.generate({ ...options, presses, seed }).values()),
        );
        compared++;
      },
    );
    fc.assert(property, { numRuns: 40 });
    expect(compared).toBe(40);
  });

  test.each([
    [[5, 5], {}, 15],
    [[9, 9], {}, 30],
    [[16, 16], {}, 100],
    [[5, 5], { colors: 3 }, 22],
  ])("on %j with %j reaches the high par %i as Puzzle does", (shape, options, presses) => {
    const level = new Puzzle(shape, options).generate({ presses, seed: "hard", timeLimit: Infinity });
    expect(new Game(shape, options).generate({ presses, seed: "hard" })).toEqual(level.values());
  });

  test("gives the boards of stored seeds", () => {
    const stored = JSON.parse(readFileSync(new URL("../fixtures/level-seeds.json", import.meta.url), "utf8"));
    const calls = stored.filter(({ call, options }) => call === "generate" && !options.goal?.includes("_"));
    expect(calls.length).toBe(5);
    for (const {
      puzzle,
      options: { goal, ...options },
      boards,
    } of calls) {
      expect(gameOf(puzzle, goal).generate(options)).toEqual(zeroed(Board.from(boards[0]).values()));
    }
  });

  test("gives up on a par that no board has, without reading a clock", () => {
    const clocks = [vi.spyOn(performance, "now"), vi.spyOn(process, "uptime"), vi.spyOn(Date, "now")];
    onTestFinished(() => vi.restoreAllMocks());
    let error: unknown;
    try {
      new Game([5, 5]).generate({ presses: 16, seed: "" });
    } catch (thrown) {
      error = thrown;
    }
    expect(clocks.map(({ mock }) => mock.calls.length)).toEqual([0, 0, 0]);
    expect(error).toEqual(refusal("NOT_FOUND", /ask for fewer/));
  });
});

const game = new Game([2, 3]);
const OFF = Object.freeze([0, 0, 0, 0, 0, 0]);

test.each([
  [() => game.solve([0, 1]), "BAD_BOARD", /^board has 2 values, but expected a flat array of 6$/],
  [() => game.isSolved([OFF.slice(3), OFF.slice(3)]), "BAD_BOARD", /expected a flat array of 6/],
  [() => game.solve(undefined), "BAD_BOARD", /^board is undefined/],
  [() => game.solve(OFF.with(4, 2)), "BAD_BOARD", /^board\[4\], cell \[1, 1\], is 2, but expected 0 to 1$/],
  [() => game.press(OFF.with(5, -1), 0), "BAD_BOARD", /board\[5\].* is -1/],
  [() => game.solve(OFF.with(0, 0.5)), "BAD_BOARD", /board\[0\].* is 0.5/],
  [() => game.solve(OFF.with(1, null)), "BAD_BOARD", /board\[1\].* is null/],
  [() => game.solve("010101"), "BAD_BOARD", /board\[0\].* is "0"/],
  [() => game.press(OFF, 6), "BAD_OPTION", /button is 6, but expected a whole number from 0 to 5/],
  [() => game.press(OFF, [0, 1]), "BAD_OPTION", /button is \[0, 1\]/],
  [() => game.generate({ timeLimit: 1 }), "BAD_OPTION", /unknown option "timeLimit"/],
  [() => game.generate({ presses: 0 }), "NOT_FOUND", /already solved/],
  [() => game.generate({ presses: 5 }), "NOT_FOUND", /none needs more than 4/],
  [() => new Game([1], { goal: "uniform" }).generate(), "NOT_FOUND", /every solvable board/],
  [() => new Game([2, 3], { costs: OFF }), "BAD_OPTION", /unknown option "costs"/],
  [() => new Game([2, 3], { goal: "lit" }), "BAD_OPTION", /goal is "lit"/],
  [() => new Game([2, 3], { goal: 2 }), "BAD_OPTION", /goal is 2/],
  [() => new Game([2, 3], { goal: OFF.with(2, 7) }), "BAD_BOARD", /^goal\[2\], cell \[0, 2\], is 7/],
  [() => new Game([2, 3], { holes: [[2, 0]] }), "BAD_OPTION", /holes\[0\] is \[2, 0\]/],
  [() => new Game([2, 3], { colors: 256 }), "BAD_OPTION", /colors is 256/],
  [() => new Game([257]), "TOO_LARGE", /257 cells.* 256; use Puzzle/],
  [() => new Game([1e6, 1e6]), "TOO_LARGE", /use Puzzle/],
  [() => new Game([2], { rule: { buttons: Array(257).fill([0]) } }), "TOO_LARGE", /257 buttons/],
  [() => new Game([1], { rule: { buttons: Array(18).fill([0]) } }), "TOO_LARGE", /131072 solutions/],
])("bad call %# is refused", (call, code, message) => {
  expect(call).toThrow(refusal(code, message));
  expect(game.solve(OFF)).toEqual({ count: 0, presses: OFF });
});
