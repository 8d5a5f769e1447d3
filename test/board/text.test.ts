import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Board, FlipError } from "../../src/index.ts";
import { hasShared, readShared } from "../support/outside.ts";
import { anyOptions, brief, nest, plainBoards, refusal, strangeText } from "./samples.ts";

test.skipIf(!hasShared("typed-boards.json"))("the typed boards are read or refused as listed", () => {
  const { reads, refusals } = readShared("typed-boards.json");
  for (const { kind, text, options, board } of reads) {
    expect(Board.from(text, options).toArray(), kind).toEqual(board);
  }
  for (const { kind, text, options, refusedBecause } of refusals) {
    const error = refusal(() => Board.from(text, options));
    expect(error.code, kind).toBe("BAD_BOARD");
    expect(error.message, kind).toContain(/^line \d+(, column \d+)?/.exec(refusedBecause)?.[0] ?? "line ");
  }
});

test.each([
  ["○●\n●○", "2x2 01 10"],
  ["⬛️⬜️\n⬜⬛", "2x2 10 01"],
  ["🟨⬜\n⬜🟨", "2x2 10 01"],
  ["x0\n0X", "2x2 10 01"],
  ["1.\n_1", "2x2 10 _1"],
  ["#._", "3 cells 10_"],
  ["ww\nww", "2x2 00 00"],
  ["TRUE\nFALSE", "2x1 1 0"],
  ["XX\nXX", "2x2 00 00", { on: "O" }],
  ["bw\nwb", "2x2 01 10", { on: "W" }],
  ["10\n00", "2x2 01 11", { on: "0" }],
  ["10\n00", "2x2 10 00", { on: "X" }],
  ["My level\nyes no\nno no", "2x2 10 00", { on: "Yes" }],
  ["|101|\n|011|", "2x3 101 011"],
  ["1 0 1 / 0 1 1", "2x3 101 011"],
  ["1,\t0\r0 ; 1", "2x2 10 01"],
  ["3\n101\n011\n001", "3x3 101 011 001"],
  ["2 × 3\n\n101\n011", "2x3 101 011"],
  ["2,3,\n1,0,1\n0,1,1", "2x3 101 011"],
  ["2 2\n1 0\n0 1", "2x2 10 01", { colors: 2 }],
  ["2 2\n1 0\n0 1", "3x2 22 10 01", { shape: [3, 2] }],
  ["1 1\n0 1", "2x2 11 01"],
  ["1x1\nx1x", "2x3 010 101", { on: "x" }],
  ["2x2\n1001", "2x2 10 01"],
  ["2 1 2\n10\n\n01", "2x1x2 10 / 01"],
  ["10\n00\n\n01\n11", "2x2x2 10 00 / 01 11", { shape: [2, 2, 2] }],
  ["2x2x2\n10/00\n01/11", "2x2x2 10 00 / 01 11"],
  ["2x2x2\n\n10\n\n00\n\n\n01\n\n11", "2x2x2 10 00 / 01 11"],
  ["101\n011", "2x3 101 011", { colors: 255 }],
  ["10\n3", "2x1 10 3", { colors: 12 }],
  ["# a comment\nLevel 101\n\n101\n011", "2x3 101 011"],
  ["第1关\n10\n01", "2x2 10 01"],
  ["Easy\nbwwb\nbbwb", "2x4 1001 1101"],
  ["Test\ntrue false\nfalse true", "2x2 10 01"],
  ["c1,c2\n1,0\n0,1", "2x2 10 01"],
  ["[\n  [\n    1,\n    null\n  ],\n  [\n    0,\n    12\n  ]\n]\n", "2x2 1 _ 0 12"],
  ["[\n1,\n0,\n1\n]", "3 cells 101"],
  ["[[True, False],\n [False, True],];", "2x2 10 01"],
  ["[[1 0]\n [0 1]]", "2x2 10 01"],
  ["[1, 0\n 0, 1]", "2x2 10 01"],
  ["[1,0;\n0,1;]", "2x2 10 01"],
  ["Level 3\n2 3\n[1,0,1,0,1,1]", "2x3 101 011"],
  ['[\n "bw",\n "wb"\n]', "2x2 10 01"],
])("%j is %s", (text, expected, options) => {
  expect(brief(Board.from(text, options))).toBe(expected);
});

test.each([
  ["x,,x\n,x,.", "1:2", /empty cell.*off.*hole/],
  [",x,x\n,x,x", "1:1", /empty cell/],
  ["1\t\t1\n1\t0", "1:2", /empty cell/],
  ["1\t\t\n\t1\t\n\t\t1", "1:1", /indentation.*off/],
  ["xx \n xx", "1:1", /indentation.*off/],
  [".-\n-.", "1:1", /"\." and "-", either/],
  ["OO\nOO", "1:1", /lit or off/],
  ["bw\nwb", "1:1", /`on` is "x"/, { on: "x" }],
  [".2\n2.", "1:2", /value.*lit/],
  ["x_\n_x", "1:2", /off.*hole/, { on: "x" }],
  ['"0"\n"0"', "1:1", /found "\\""/],
  ["0\x1b\n00", "1:2", /\\u001b/],
  ["xwb\nwbw\nbwb", "1:1", /found "x", but this board is written with "b" and "w"/],
  ["⬛🟨⬜\n⬜🟨🟩\n⬜⬜🟩", "2:3", /found "🟩"/],
  ["10q\n011\n001", "1:3", /title or a row/],
  ["lOI\n011\n001", "1:1", /found "l"/],
  ["bwvn\nbwbw\nwwbb", "1:3", /title or a row/],
  ["on of\noff on", "1:4", /found "of"/],
  ["ture false\nfalse true", "1:1", /ture/],
  ["missing 0 1\n0 1 1", "1:1", /title or a row/],
  ["#REF!,0\n0,1", "1:1", /title or a row/],
  ["board: 101\n011\n001", "1:1", /title/],
  ["101 top row\n011\n001", "1:5", /title/],
  ["101\n011\nThe end", "3:1", /found "The"/],
  ["Just some prose.", "1:1", /expected rows/],
  ["1 -1\n0 1", "1:3", /found "-1"/],
  ["1.0 0.0\n0.0 1.0", "1:1", /found "1.0"/],
  ["10 0\n3 11", "1:1", /`colors` above 10/],
  ["101 011 001", "1:5", /found "011"/, { colors: 255 }],
  ["10\n11", "1:1", /single digits or a column/, { colors: 12 }],
  ["2 2\n1 0\n0 1", "1:1", /size line.*or a row/],
  ["1\n1", "1:1", /size line.*or a row/, { colors: 2 }],
  ["4\n101\n011", "2:1", /2x3, but its size line says 4x4/],
  ["3x2\n101\n011", "2:1", /2x3, but its size line says 3x2/],
  ["3x3", "1:1", /no rows/],
  ["4 cells\n1001", "2:1", /4 cells, but expected 2x2/, { shape: [2, 2] }],
  ["10\n00\n01\n11", "1:1", /4x2, but expected 2x2x2/, { shape: [2, 2, 2] }],
  ["2x2x2\n10\n00\n\n01\n11\n10", "5:1", /blocks of 2 and 3 rows/],
  ["10\n00\n\n01\n11", "4:1", /blocks of 2 and 2 rows for a 4x2/, { shape: [4, 2] }],
  ["10\n\n00\n\n\n01\n\n11", "6:1", /layers.*separate boards/],
  ["1|0|1\n0|1|1", "2:1", /layers.*separate boards/],
  ["10/00//01/11", "1:7", /empty row/],
  ["1 0 1; 0 1 1", "1:1", /one row.*several/],
  ["1,0;0,0\n0,0;1,0", "1:1", /two kinds of separator/],
  ["23q\n011", "1:1", /title or a row/],
  ["\ufeff102\r\n014", "1:3", /found 2.*`colors` to 5/, { colors: 2 }],
  ["[[1,0],[1]]", "1:8", /array of 1, but the one before is an array of 2/],
  ["[1 0; 1]", "1:8", /row of 1/],
  ["[1,,0]", "1:4", /expected a cell/],
  ["[[[[1]]]]", "1:4", /3 axes/],
  ["[[1,0]", "1:1", /never closed/],
  ["[[1,0]]]", "1:8", /further/],
  ["[]", "1:2", /empty/],
  ["[1,0,0,1]", "1:1", /4 cells or a 2x2/],
])("%j is refused at %s", (text, place, message, options) => {
  const error = refusal(() => Board.from(text, options));
  expect(error.message).toMatch(message);
  expect(`${error.code} ${error.line}:${error.column}`).toBe(`BAD_BOARD ${place}`);
});

describe("a pack", () => {
  test.each([
    ["Level 1\n10\n01\n\n\nLevel 2\n\nbwb\nwbw\n", ["2x2 10 01", "2x3 101 010"]],
    ["2x1x2\n10\n\n01\n\n11\n00", ["2x1x2 10 / 01", "2x2 11 00"]],
    ["2x2\n\n10\n\n01\n\n2x2\n\n11\n\n00", ["2x2 10 01", "2x2 11 00"]],
    ["bw/wb\nbb/ww", ["2x2 10 01", "2x2 11 00"]],
    ["[[1,0],[0,1]]\n[[1,1],[0,0]]", ["2x2 10 01", "2x2 11 00"]],
    ["101\n\n01101", ["3 cells 101", "5 cells 01101"]],
    ["101\n\n011", ["3 cells 101", "3 cells 011"], { shape: [3] }],
    ["1001\n\n1100", ["2x2 10 01", "2x2 11 00"], { shape: [2, 2] }],
    ["10\n\n01\n\n11\n\n00", ["2x1x2 10 / 01", "2x1x2 11 / 00"], { shape: [2, 1, 2] }],
  ])("%j holds %j", (text, expected, options) => {
    expect(Board.parseAll(text, options).map(brief)).toEqual(expected);
  });

  test.each([
    ["101\n\n011\n\n001", /^line 1,.*rows of one board or separate boards/],
    ["0\n\n1\n\n0", /rows of one board or separate boards/],
    ["bq/wb\n\n10\n01", /^line 1, column 2/],
    ["[[1,0],\n[0,1]]]\n\n10\n01", /^line 2, column 7/],
    ["on\n\noff", /rows of one board or separate boards/],
    ["1|0|1\n0|1|1", /one board.*separate boards/],
    ["01\n01/11", /one board.*separate boards/],
    ["[1,0,1]\n[0,1,1]", /one board.*separate boards/],
    ["bw/wb\n\nbq/wb\n\nbb/ww", /^line 3, column 2/],
    ["10\n01\n\n2x2x2\n1q\n00\n\n01\n11\n\n10\n01", /^line 5, column 2/],
    ["", /no board/],
  ])("%j is refused", (text, message) => {
    expect(refusal(() => Board.parseAll(text)).message).toMatch(message);
  });
});

const PAIRS = [
  "0 1",
  "w b",
  "W b",
  ". #",
  "- x",
  "· *",
  "○ ●",
  "□ ■",
  "⬜ ⬛",
  "０ １",
  "0 X",
  ". 1",
  "w 🟨",
];
const WORDS = ["off on", "FALSE TRUE"];

const spelling = fc.record({
  pair: fc.constantFrom(...PAIRS, ...WORDS),
  separator: fc.constantFrom("", " ", "  ", "\t", ",", ", ", ";", "，"),
  rowBreak: fc.constantFrom("\n", "\n\n", "|", " / "),
  lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
  indent: fc.constantFrom("", "  ", "\t"),
  trailing: fc.boolean(),
  before: fc.constantFrom("", "\ufeff", "\n \n"),
  title: fc.constantFrom("", "Level 12\n", "# my puzzle\n\n", "Pack: hard\nby someone\n"),
  size: fc.constantFrom("", "RxC\n", "R x C\n\n", "R C\n"),
  after: fc.constantFrom("", "\n", "\n\n;;\n"),
});

function respell({ shape, flat }, way) {
  const symbols = way.pair.split(" ");
  const separator = way.separator || (WORDS.includes(way.pair) ? " " : "");
  const rows = nest(shape, flat).map(
    (row) =>
      way.indent + row.map((value) => symbols[value]).join(separator) + (way.trailing ? separator : ""),
  );
  const size = way.size.replace("R", shape[0]).replace("C", shape[1]);
  return (way.before + way.title + size + rows.join(way.rowBreak) + way.after).replaceAll("\n", way.lineEnd);
}

const mixedBoards = plainBoards(fc.constantFrom(0, 1), { axes: [2, 2], least: 2 }).filter(({ flat }) =>
  flat.includes(0),
);

test("every harmless respelling of a board reads back equal", () => {
  fc.assert(
    fc.property(mixedBoards, spelling, (board, way) => {
      expect(Board.from(respell(board, way), { colors: 2 }).toArray()).toEqual(nest(board.shape, board.flat));
    }),
    { numRuns: 3000 },
  );
});

test("one stray letter in a board never drops a row", () => {
  fc.assert(
    fc.property(
      mixedBoards,
      fc.constantFrom("01", "wb", ".#"),
      fc.nat(),
      fc.constantFrom(..."qzO"),
      (board, pair, at, stray) => {
        const cells = board.flat.map((value) => pair[value]);
        cells.splice(at % cells.length, 1, stray);
        fc.pre(new Set(cells).size === 3);
        const text = nest(board.shape, cells)
          .map((row) => row.join(""))
          .join("\n");
        expect(refusal(() => Board.from(text)).code).toBe("BAD_BOARD");
      },
    ),
    { numRuns: 500 },
  );
});

test("any text gives boards or a FlipError on one printable line, and one board is the same in a pack", () => {
  const attempt = (read) => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof FlipError) || /\p{Cc}/u.test(error.message)) throw error;
    }
  };
  fc.assert(
    fc.property(strangeText, anyOptions, (text, options) => {
      const board = attempt(() => Board.from(text, options));
      const pack = attempt(() => Board.parseAll(text, options));
      if (board) expect(Board.from(board.toString())).toEqual(board);
      if (board && pack) expect(pack).toEqual([board]);
    }),
    { numRuns: Number(process.env.FLIPSOLVE_FUZZ_RUNS ?? 5000) },
  );
});

test("long text is read in every layout, and refused if it is no board", () => {
  const cells = 100_000;
  expect(Board.from("1\n0\n".repeat(cells / 2)).shape).toEqual([cells, 1]);
  expect(Board.from(`${"b w ".repeat(500)}\n\n`.repeat(100)).shape).toEqual([100, 1000]);
  expect(Board.from(`[${"[1,0],".repeat(cells / 2)}]`).shape).toEqual([cells / 2, 2]);
  expect(Board.parseAll("1 1\n0 1\n\n".repeat(cells / 40))).toHaveLength(cells / 40);
  for (const piece of [" ", "[", "|", "a ", "Title\n", "9 "]) {
    expect(refusal(() => Board.from(`${piece.repeat(cells)}"`)).code).toBe("BAD_BOARD");
  }
});
