import { expect, test } from "vitest";
import { Board, Puzzle, solve, solveAsync } from "../../src/index.ts";
import { Game } from "../../src/small.ts";
import { refusal } from "../support/puzzles.ts";

const legend = { "+": "cross", "-": "row", "|": "column", "/": { offsets: [[-1, 1]] } };
const pressed = (shape, options, button) =>
  new Puzzle(shape, options).press(Board.filled(shape, 0), button).values().join("");

test("row and column reach one line, on any number of axes", () => {
  expect(pressed([2, 3], { rule: "row" }, [1, 1])).toBe("000111");
  expect(pressed([2, 3], { rule: "column", wrap: true }, [1, 1])).toBe("010010");
  expect(pressed([2, 2, 2], { rule: "row" }, [1, 0, 0])).toBe("00001100");
  expect(pressed([2, 2, 2], { rule: "column" }, [1, 0, 0])).toBe("00001010");
  expect(pressed([3], { rule: "row" }, [1])).toBe("111");
  expect(pressed([3], { rule: "column" }, [1])).toBe("010");
});

test("rows-and-columns has the rows' buttons and then the columns'", () => {
  const rule = "rows-and-columns";
  expect(solve("0100/1011/0100", { rule }).presses.toArray()).toEqual([0, 1, 0, 0, 1, 0, 0]);
  expect(solve("0100/1011/0100", { rule, locked: [[1]] }).presses.toArray()).toEqual([1, 0, 1, 1, 0, 1, 1]);
  expect(new Game([2, 3], { rule }).press([0, 0, 0, 0, 0, 0], 4)).toEqual([0, 0, 1, 0, 0, 1]);
  expect(() => new Puzzle([4], { rule })).toThrow(refusal("BAD_OPTION", /4 cells.*rows and columns/));
});

test.each([[["+-+", "|/+"]], ["+-+\n|/+"], ["\r\n  + - +\r\n  | / +\r\n"]])("the map %j is read", (tiles) => {
  const effects = [0, 1].flatMap((column) =>
    [0, 1].map((row) => pressed([2, 3], { rule: { tiles, legend } }, [row, column])),
  );
  expect(effects).toEqual(["110100", "100100", "111000", "001000"]);
});

test("a tile may be an emoji or a space, and a hole needs none in the legend", () => {
  const rule = { tiles: ["↔️ ", "🟥_"], legend: { "↔️": "row", "🟥": "column", " ": "cross-no-self" } };
  expect(solve("01/1_", { rule }).presses.values()).toEqual([1, 0, 1, null]);
  expect(new Game([2, 2], { rule, holes: [[1, 1]] }).solve([1, 0, 0, 0]).presses).toEqual([0, 1, 0, 0]);
});

test.each([
  [{ tiles: ["++"], legend }, /rows in rule.tiles is 1, but expected 2 for a board of 2x2/],
  [{ tiles: ["++", "+-+"], legend }, /rule.tiles\[1\] is "\+-\+", but expected a length of 2/],
  [{ tiles: ["++", "_+"], legend }, /cell \[1, 0\] is "_", but expected a key of rule.legend/],
  [{ tiles: [["+", "+"]], legend }, /rule.tiles is .*rows of text/],
  [{ tiles: "++\n++", legend: null }, /rule.legend is null/],
  [{ tiles: "++\n++" }, /the keys \["tiles"\].*\{ tiles, legend \}/],
  [{ tiles: "++\n++", legend: { "+": { offsets: [[1]] } } }, /rule.legend\["\+"\].offsets\[0\] is \[1\]/],
  ...["cube", "rows-and-columns", { edges: [] }, { buttons: [] }, { matrix: [] }, { tiles: "", legend }].map(
    (x) => [
      { tiles: "++\n++", legend: { ...legend, x } },
      /^rule.legend\["x"\] is .*"hex" or \{ offsets \}$/,
    ],
  ),
])("%j is refused with the place", (rule, message) => {
  expect(() => new Puzzle([2, 2], { rule })).toThrow(refusal("BAD_OPTION", message));
});

test.each(["row", "column", "rows-and-columns"])(
  "%s past the limit is refused before it is built",
  (rule) => {
    expect(() => new Puzzle([2 ** 31, 2 ** 31], { rule })).toThrow(refusal("TOO_LARGE", /pairs/));
  },
);

test("levels are alike only by motions that keep the tiles, and shifts count only with wrap", () => {
  const most = (shape, options, count) => {
    const puzzle = new Puzzle(shape, options);
    expect(puzzle.levels({ number: count, presses: 1, seed: "a" })).toHaveLength(count);
    expect(() => puzzle.levels({ number: count + 1, presses: 1, seed: "a" })).toThrow(refusal("NOT_FOUND"));
  };
  const own = { a: "cross", b: { offsets: [[0]] } };
  most([6], { rule: { tiles: "bbbbbb", legend: own } }, 3);
  most([6], { rule: { tiles: "bbbbbb", legend: own }, wrap: true }, 1);
  most([6], { rule: { tiles: "abbbbb", legend: own } }, 6);
  most([4, 4], { rule: { tiles: Array(4).fill("++++"), legend }, wrap: true }, 1);
  most([3, 3], { rule: "rows-and-columns" }, 2);
  most([3, 4], { rule: "rows-and-columns" }, 4);
});

test("a rule for each tile has the seeds of the rule that it spells out, and its own shards", async () => {
  const rule = { tiles: Array(5).fill("+++++"), legend };
  const options = { presses: 6, seed: "tiles" };
  const board = new Puzzle([5, 5]).generate(options);
  expect(new Puzzle([5, 5], { rule }).generate(options).values()).toEqual(board.values());
  expect(new Game([5, 5], { rule }).generate(options)).toEqual(board.values());
  expect((await solveAsync(board, { rule })).count).toBe(6);
  const ids = [rule, { ...rule, legend: { "+": "row" } }, "row", "column", "rows-and-columns"].map(
    (each) => solve(Board.filled([5, 5], 1), { rule: each, shard: [0, 2] }).shard.id,
  );
  expect(new Set(ids).size).toBe(5);
});
