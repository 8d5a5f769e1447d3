import fc from "fast-check";
import { expect, test } from "vitest";
import { Board } from "../../src/index.ts";
import { measure } from "../../src/playground/bench/measure.ts";
import { adviceFor } from "../../src/playground/model/advice.ts";
import { firstCell, totalOf } from "../../src/playground/model/boards.ts";
import { press, startGame, withResult } from "../../src/playground/model/game.ts";
import { newLevel } from "../../src/playground/model/level.ts";
import { readPasted } from "../../src/playground/model/paste.ts";
import { PRESETS } from "../../src/playground/model/presets.ts";
import {
  changed,
  edit,
  found,
  openSession,
  pressCell,
  searchWanted,
  toggleHelp,
} from "../../src/playground/model/session.ts";
import { withBoard, withShape } from "../../src/playground/model/setup.ts";

const setupOf = (start, rest) => ({ start, rule: "cross", wrap: false, colors: 2, goal: "off", ...rest });
const cellsOf = (shape) => fc.array(fc.tuple(...shape.map((side) => fc.nat(side - 1))), { maxLength: 12 });
const scrambled = (shape, colors, cells) =>
  cells.reduce(press, startGame(setupOf(Board.filled(shape, 0), { colors }))).board;

test.each([2, 3, 4])("with %i colours, marks stay right and bounds true whatever is pressed", (colors) => {
  fc.assert(
    fc.property(cellsOf([4, 4]), cellsOf([4, 4]), (scramble, moves) => {
      const start = startGame(setupOf(scrambled([4, 4], colors, scramble), { colors }));
      const { puzzle, board, plan } = moves.reduce(press, withResult(start, start.puzzle.solve(start.board)));
      expect(puzzle.apply(board, plan.presses).values()).toEqual(Array(16).fill(0));
      expect(plan.count).toBe(totalOf(plan.presses));
      expect(plan.lowerBound).toBeLessThanOrEqual(puzzle.solve(board).count);
    }),
    { numRuns: 30 },
  );
});

test("a stray press starts a new search, a marked one does not, and a late result is dropped", () => {
  const asking = changed(openSession(startGame(PRESETS[0].setup)), toggleHelp("solution"));
  const answer = found(asking.game, asking.game.puzzle.solve(asking.game.board), Infinity);
  const solved = changed(asking, answer);
  const { presses } = solved.game.plan;
  const stray = [0, 1, 2, 3, 4].map((column) => [0, column]).find((cell) => !presses.get(cell));
  expect(searchWanted(changed(solved, pressCell(firstCell(presses))))).toBe(0);
  expect(searchWanted(changed(solved, pressCell(stray)))).toBe(Infinity);
  expect(changed(changed(asking, pressCell(stray)), answer).game.plan).toBeUndefined();
});

test.each([
  [[5, 5], 2],
  [[4, 4], 2],
  [[2, 6], 2],
  [[3, 7, 7], 2],
  [[5, 5], 3],
  [[4, 4], 4],
])("following the hand method wins on %j with %i colours", (shape, colors) => {
  fc.assert(
    fc.property(cellsOf(shape), (scramble) => {
      const game = startGame(setupOf(scrambled(shape, colors, scramble), { colors }));
      let session = changed(openSession(game), toggleHelp("hand"));
      const stages = [];
      while (!session.game.won && stages.length < 1000) {
        const { marks, hand } = adviceFor(session, 0);
        stages.push(hand.name);
        session = changed(session, pressCell(firstCell(marks.board)));
      }
      expect(session.game.board.values().some(Boolean)).toBe(false);
      expect(stages.join("")).toMatch(/^(chase)*(top)*(finish)*$/);
    }),
    { numRuns: 10 },
  );
});

test("the hand method says so when no top row clears the last", () => {
  const game = startGame(setupOf(Board.filled([5, 5], 0).with([4, 0], 1)));
  expect(adviceFor(changed(openSession(game), toggleHelp("hand")), 0).tone).toBe("impossible");
});

test("levels get longer with difficulty, up to the 6 presses that the Flip Game allows", () => {
  const game = startGame(PRESETS.find(({ name }) => name === "Flip Game").setup);
  const levels = ["easy", "medium", "hard"].map((difficulty) => newLevel(game, difficulty));
  expect(levels.map(({ board }) => game.puzzle.solve(board, { goal: "uniform" }).count)).toEqual([2, 5, 6]);
  expect(levels.map(({ par }) => par)).toEqual([2, 5, 6]);
});

test("a change of size keeps the lights, the goal and a drawn rule", () => {
  const rest = { goal: Board.from("01/00"), rule: { offsets: [[0, 1]] } };
  const cube = withShape(setupOf(Board.from("1_/01"), rest), [2, 1, 3]);
  expect(cube.start.toArray()).toEqual([[[1, null, 0]], [[0, 0, 0]]]);
  expect(cube.goal.toArray()).toEqual([[[0, 1, 0]], [[0, 0, 0]]]);
  expect(cube.rule).toEqual({ offsets: [[0, 0, 1]] });
  expect(withShape(cube, [2, 2]).rule).toEqual(rest.rule);
});

test("a refused change says why and loses nothing", () => {
  const before = openSession(startGame(PRESETS[0].setup));
  const after = changed(
    before,
    edit((setup) => withShape(setup, [2000, 2000, 2000])),
  );
  expect(after).toEqual({ ...before, problem: expect.stringContaining("more than this page draws") });
});

test("the benchmark gives no time for a wrong answer", () => {
  const prepare = () => ({ ours: () => [Uint32Array.of(1, 2)], plain: () => [Uint32Array.of(1, 3)] });
  expect(() => measure({ prepare })).toThrow("different answers");
});

test("a pasted board brings its own size and colours", () => {
  const pasted = (text, size = "", on = "") =>
    withBoard(PRESETS[0].setup, "start", readPasted({ text, size, on }, 2));
  expect(pasted("013\n200")).toMatchObject({
    colors: 4,
    start: Board.from([
      [0, 1, 3],
      [2, 0, 0],
    ]),
  });
  expect(pasted("101").start.toArray()).toEqual([[1, 0, 1]]);
  expect(pasted("OXXO", "2 × 2", "X").start.toArray()).toEqual([
    [0, 1],
    [1, 0],
  ]);
  expect(() => pasted("OX\nXO")).toThrow(/line 1, column 1: .* with the Lit symbol field/);
  expect(() => pasted("1001", "big")).toThrow(/such as 5x5/);
});
