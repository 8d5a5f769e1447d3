import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Board, Puzzle, solve } from "../../src/index.ts";
import { applyPresses, buttonsOf, cellsOf, eliminate, sizeOf } from "../oracle.ts";
import {
  boardOf,
  deal,
  dice,
  expectSound,
  goalOf,
  pressesOf,
  puzzleOf,
  refusal,
} from "../support/puzzles.ts";

const SPECS = [
  ...[1, 2, 3, 4].map((side) => ({ rule: "cube", shape: [6, side, side] })),
  { rule: "cube", shape: [6, 2, 2], holes: [0, 7], locked: [[3, 1, 1]] },
  ...[
    [1, 4],
    [4, 1],
    [2, 2],
    [4, 5],
    [7, 6],
  ].flatMap((shape) => [false, true, [false, true]].map((wrap) => ({ rule: "hex", shape, wrap }))),
  { rule: "hex", shape: [3, 3], holes: [0, 8] },
];

describe.each(SPECS)("%j", (spec) => {
  const { shape, holes = [] } = spec;

  test("each press reaches the neighbours that coordinates give", () => {
    const colored = { ...spec, colors: 3 };
    const puzzle = puzzleOf(colored);
    const blank = Array.from({ length: sizeOf(shape) }, (_, i) => (holes.includes(i) ? null : 0));
    const buttons = buttonsOf(colored);
    cellsOf(shape).forEach((cell, i) => {
      if (buttons[i] === null) return;
      const expected = applyPresses(colored, blank, blank.with(i, 1), buttons);
      expect(puzzle.press(boardOf(shape, blank), cell).values()).toEqual(expected);
    });
  });

  test("solves as the oracle does", () => {
    const puzzle = puzzleOf(spec);
    const buttons = buttonsOf(spec);
    for (let seed = 1; seed <= 6; seed++) {
      const { board, goal } = deal(spec, seed, buttons);
      const result = puzzle.solve(boardOf(shape, board), { goal: goalOf(shape, goal), timeLimit: 50 });
      expectSound(spec, board, goal, result, buttons);
      const { shortest } = eliminate(spec, board, goal, buttons);
      if (shortest) expect(pressesOf(result.presses)).toEqual(shortest);
    }
  });
});

test("hex is the very job of its offsets, and so takes the same route", () => {
  const offsets = [
    [0, 0],
    [0, 1],
    [0, -1],
    [1, 0],
    [-1, 0],
    [1, -1],
    [-1, 1],
  ];
  const [named, listed] = ["hex", { offsets }].map((rule) =>
    solve(Board.filled([100, 130], 1), { rule, timeLimit: 0, shard: [0, 1] }),
  );
  expect(named.solvable).toBe(true);
  expect(named).toEqual(listed);
});

test.each([
  [[5], { rule: "hex" }, "BAD_OPTION", /5 cells.*rows and columns/],
  [[2, 3, 3], { rule: "hex" }, "BAD_OPTION", /2x3x3/],
  [[6, 3], { rule: "cube" }, "BAD_OPTION", /six square faces/],
  [[6], { rule: "cube" }, "BAD_OPTION", /six square faces/],
  [[6, 3, 4], { rule: "cube" }, "BAD_OPTION", /six square faces/],
  [[6, 3, 3], { rule: "cube", wrap: true }, "BAD_OPTION", /wrap/],
  [[6, 1e5, 1e5], { rule: "cube" }, "TOO_LARGE", /limit/],
])("refuses %j with %j", (shape, options, code, message) => {
  expect(() => new Puzzle(shape, options)).toThrow(refusal(code, message));
});

describe("staggered rows", () => {
  const read = (text, options) => Board.from(text, { staggered: true, ...options });
  const HEXAGON = " 1 0\n1 0 1\n 0 1";

  test.each([
    [HEXAGON, "_10/101/01_"],
    ["Level one\r\n3x3\r\n   1 0 \r\n  1 0 1\r\n   0 1\r\n", "_10/101/01_"],
    ["  1   0\n\n1   0   1\n\n  0   1", "_10/101/01_"],
    [" # #\n# # #\n # #", "_11/111/11_"],
    ["# #\n # #", "11/11"],
    ["1 0\n 1 1\n0 1", "_10/_11/01_"],
    ["   1\n1 0 0 1", "__1_/1001"],
    [" 1 0\n1 _ 1\n 0 1", "_10/1_1/01_"],
    ["1 0\n0 1", "10/01"],
    ["[[1, 0],\n [0, 1]]", "10/01"],
  ])("%j is %s", (text, rhombus) => expect(read(text)).toEqual(Board.from(rhombus)));

  test("come in any symbols, and in packs", () => {
    expect(read("  🟥 🟩\n🟦 🟥 🟩", { symbols: "🟥🟩🟦" })).toEqual(Board.from("_01/201"));
    expect(read("  up up\nup down up", { symbols: ["up", "down"] })).toEqual(Board.from("_00/010"));
    const pack = Board.parseAll(`First\n${HEXAGON}\n\nSecond\n 1\n0 1\n\n10/01`, { staggered: true });
    expect(pack).toEqual(["_10/101/01_", "_1/01", "10/01"].map((rows) => Board.from(rows)));
  });

  test("are read to the end of a long pack, whose bad board is named", () => {
    const pack = `Level\n${HEXAGON}\n\n${HEXAGON}\n\n`.repeat(200);
    expect(Board.parseAll(pack, { staggered: true })).toEqual(Array(400).fill(Board.from("_10/101/01_")));
    expect(() => Board.parseAll(`${pack} 1 ?\n1 0 1\n\n${pack}`, { staggered: true })).toThrow(
      refusal("BAD_BOARD", /^line 1801, column 4/),
    );
  });

  test("are the default under hex, for boards, goals and presses", () => {
    expect(solve(HEXAGON, { rule: "hex" }).count).toBe(2);
    expect(solve(HEXAGON, { rule: "hex", goal: HEXAGON }).count).toBe(0);
    const puzzle = new Puzzle(read(HEXAGON), { rule: "hex" });
    expect(puzzle.solve(HEXAGON, { goal: HEXAGON }).count).toBe(0);
    expect(puzzle.apply(HEXAGON, " 0 0\n0 1 0\n 0 0")).toEqual(read(" 0 1\n0 1 0\n 1 0"));
    expect(() => solve(HEXAGON, { rule: "hex", staggered: false })).toThrow(refusal("BAD_BOARD"));
    expect(Board.from("1 0\n 1 1\n0 1", { staggered: false })).toEqual(Board.from("10/11/01"));
    expect(() => solve("1 0\n 1 1\n0 1")).toThrow(refusal("BAD_BOARD", /hexagons or squares/));
  });

  test.each([
    [" 1 0\n1 0 1\n0 1 1", /^line 3, column 1: .*half a cell/],
    ["1 0\n  1 0", /^line 2, column 3: .*half a cell/],
    [" 1 0\n1   1\n 0 1", /^line 2, column 1: .*uneven/],
    ["  1 0\n 1 0 1\n0 1 0 1\n 0 ? 1", /^line 4, column 4: found "\?"/],
    [" 1 ?\n1 0 1\n 0 1", /^line 1, column 4: found "\?"/],
    ["101\n 011\n110", /^line 1, column 1/],
  ])("%j is refused at its place", (text, message) => {
    expect(() => read(text)).toThrow(refusal("BAD_BOARD", message));
  });

  test("that would make a huge rhombus are refused before it is made", () => {
    expect(() => read("1\n 1\n".repeat(10_000))).toThrow(refusal("TOO_LARGE"));
  });

  test("keep every cell's place, for any outline", () => {
    const keepsPlaces = (seed) => {
      const roll = dice(seed);
      const [half, margin] = [1 + roll(2), roll(3)];
      const rows = Array.from({ length: 2 + roll(5) }, () => ({
        from: roll(3),
        cells: Array.from({ length: 2 + roll(4) }, () => roll(2)),
      }));
      const typed = rows.map(
        ({ from, cells }, row) =>
          " ".repeat(margin + half * (2 * from + row)) +
          cells.map((cell) => ".#"[cell]).join(" ".repeat(2 * half - 1)),
      );
      const left = Math.min(...rows.map(({ from }) => from));
      const length = Math.max(...rows.map(({ from, cells }) => from + cells.length)) - left;
      expect(read(typed.join("\n")).toArray()).toEqual(
        rows.map(({ from, cells }) => Array.from({ length }, (_, i) => cells[i + left - from] ?? null)),
      );
    };
    fc.assert(fc.property(fc.nat(), keepsPlaces), { seed: 1, numRuns: 300 });
  });
});
