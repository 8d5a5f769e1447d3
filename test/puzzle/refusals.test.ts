import { expect, test } from "vitest";
import { Board, Puzzle, solve } from "../../src/index.ts";
import { refusal } from "../support/puzzles.ts";

const BOARD = "110\n100\n000";

test.each([
  [{ rules: "king" }, /unknown option "rules"/],
  [{ workers: 2 }, /unknown option "workers"/],
  [{ rule: "queen" }, /rule is "queen".*"king"/],
  [{ rule: "toString" }, /rule is "toString"/],
  [{ rule: null }, /rule is null/],
  [{ rule: { offsets: [], edges: [] } }, /"offsets", "edges"/],
  [{ rule: { offsets: [[1]] } }, /offsets\[0\] is \[1\].* 2 whole numbers/],
  [{ rule: { offsets: [[0, 0.5]] } }, /offsets\[0\] holds 0.5/],
  [{ rule: { edges: [[0, 9]] } }, /edges\[0\] holds 9.* 0 to 8/],
  [{ rule: { edges: 3 } }, /edges is 3/],
  [{ rule: { buttons: [[1], [2, 0, 2]] } }, /buttons\[1\] lists cell 2 twice/],
  [{ rule: { buttons: [[1], [2, 2]] } }, /buttons\[1\] lists cell 2 twice/],
  [{ rule: { buttons: [["1"]] } }, /buttons\[0\] holds "1"/],
  [{ rule: { edges: [] }, wrap: true }, /wrap is true/],
  [{ wrap: [true] }, /wrap is \[true\].* 2 of them/],
  [{ wrap: "yes" }, /wrap is "yes"/],
  [{ colors: 1 }, /colors is 1.* 2 to 255/],
  [{ colors: 256 }, /colors is 256/],
  [{ locked: [[3, 0]] }, /locked\[0\] is \[3, 0\].*\[2, 2\]/],
  [{ locked: [0, 0] }, /locked\[0\] is 0/],
  [{ goal: "uniformm" }, /goal is "uniformm".*"uniform"/],
  [{ goal: 2 }, /goal is 2/],
  [{ timeLimit: -1 }, /timeLimit is -1/],
  [{ timeLimit: Number.NaN }, /timeLimit is NaN/],
  [{ timeLimit: "5" }, /timeLimit is "5"/],
  [{ shard: [2, 2] }, /shard is \[2, 2\]/],
  [{ shard: [0.5, 2] }, /shard is/],
  [{ shard: "0/2" }, /shard is "0\/2"/],
])("the option %j is refused by name, and the next solve works", (options, message) => {
  expect(() => solve(BOARD, options)).toThrow(refusal("BAD_OPTION", message));
  expect(solve(BOARD).count).toBe(1);
});

test("a list of the wrong form is named, and not counted against the limit on pairs", () => {
  const edges = Array(10_000).fill(Array(10_000).fill(0));
  expect(() => solve(BOARD, { rule: { edges } })).toThrow(refusal("BAD_OPTION", /edges\[0\] is an array/));
  for (const length of [1e9, 1n])
    expect(() => solve(BOARD, { rule: { buttons: [{ length }] } })).toThrow(
      refusal("BAD_OPTION", /buttons\[0\]/),
    );
});

test("a puzzle reads boards in its own shape, colours and holes", () => {
  const puzzle = new Puzzle(Board.from("000\n0_0"), { locked: [[0, 2]] });
  expect(puzzle.press("000010", [0, 1]).toArray()).toEqual([
    [1, 1, 1],
    [0, null, 0],
  ]);
  expect(puzzle.apply("000\n0_0", "000\n010").toArray()).toEqual([
    [0, 0, 0],
    [0, null, 0],
  ]);
  expect(puzzle.solve("000\n090").count).toBe(0);
  expect(() => puzzle.solve("_00\n0_0")).toThrow(refusal("BAD_BOARD", /\[0, 0\] is a hole/));
  expect(() => puzzle.solve(BOARD)).toThrow(refusal("BAD_BOARD", /3x3.*2x3/));
  expect(() => puzzle.solve("000\n000", { goal: BOARD })).toThrow(refusal("BAD_BOARD", /^goal: /));
  expect(() =>
    puzzle.solve([
      [2, 0, 0],
      [0, 0, 0],
    ]),
  ).toThrow(refusal("BAD_BOARD", /colors/));
  expect(() => puzzle.solve("000\n000", { rule: "king" })).toThrow(refusal("BAD_OPTION", /"rule"/));
  expect(() => puzzle.press("000\n000", [1, 1])).toThrow(refusal("BAD_OPTION", /hole/));
  expect(() => puzzle.press("000\n000", [0, 2])).toThrow(refusal("BAD_OPTION", /locked/));
  expect(() => puzzle.apply("000\n000", "001\n000")).toThrow(refusal("BAD_OPTION", /\[0, 2\] is locked/));
});

test("a goal written as text shares the board's symbols, or has digits", () => {
  for (const goal of ["XXX\nXXX\nXXX", "000\n000\n000"])
    expect(solve("OOX\nOXX\nXXX", { on: "O", goal }).count).toBe(1);
});

test.each([
  [[2 ** 14, 2 ** 13 + 1], { colors: 3 }, /134,217,728/],
  [[5000, 5000], { rule: "king", colors: 3 }, /pairs.*67,108,864/],
  [[5000, 5000], { locked: [[0, 0]] }, /pairs/],
  [[2, 2, 2 ** 24], { rule: "lines" }, /pairs/],
  [[200, 200, 200], {}, /core.*32,768/],
  [[50, 50, 50], { rule: "king", colors: 3 }, /core.*4,096/],
  [[70, 70, 70], { colors: 3 }, /core.*4,096/],
])("%j with %j is past a limit, which is named", (shape, options, message) => {
  expect(() => new Puzzle(shape, options).nullity).toThrow(refusal("TOO_LARGE", message));
});

test("a goal with holes takes a huge plain board past the limit on pairs", () => {
  const board = Board.filled([5000, 5000], 0);
  expect(() => solve(board, { goal: board.with([0, 0], null) })).toThrow(refusal("TOO_LARGE", /pairs/));
});
