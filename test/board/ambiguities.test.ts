// Text that is close to the line between a harmless form and one with two readings, from both sides.
import { expect, test } from "vitest";
import { Board } from "../../src/index.ts";
import { brief, refusal } from "./samples.ts";

const LABELLED_ROWS = [
  "Input 101",
  "输入 101",
  "start -> 101",
  "Level 1\t101",
  'board = "101',
  "Input: 101 (top)",
  "1O1 (top)",
  "the board is 1 0 1",
  "Level 1 1 0 1",
];

test.each([
  ["Level 1\n0\n1", "2x1 0 1"],
  ["true\ntrue", "2x1 1 1"],
  ["Level 10\n10\n01\n11", "3x2 10 01 11"],
  ["第10关\n10\n01\n11", "3x2 10 01 11"],
  ["Level 3, par 7\n101\n011", "2x3 101 011"],
  ["Puzzle 10\n10110\n01101", "2x5 10110 01101"],
  ["Level 10/10\n10\n01", "2x2 10 01"],
  ["Saved 2024/01/01\n101\n011", "2x3 101 011"],
  ["Two by two\nbwb\nwbb", "2x3 101 011"],
  ["Input 101\n2x3\n011\n001", "2x3 011 001"],
  ["A 3x2 board\n011\n001", "2x3 011 001"],
  ["4x4 board\n2x2\n11\n10", "2x2 11 10"],
  ...["关卡", "#1", "Q1", "1.", "12", "[Level 1]", "2024-01-01", "Pack\nA,B"].map((title) => [
    `${title}\n2x2\n11\n10`,
    "2x2 11 10",
  ]),
  ["Level 1\n=======\n101\n011", "2x3 101 011"],
  ["Board\n-----\n10110\n01101", "2x5 10110 01101"],
  ["Level 1\n-------\n\nx-x\n-xx", "2x3 101 011"],
  ["Level 1\n---\nx-x\n-xx", "3x3 000 101 011"],
  ["Board\n-----\n1x5\nx-x-x", "1x5 10101"],
  ["Board\n-----\nx-x-x", "2x5 00000 10101", { shape: [2, 5] }],
  ["1;1;\n1;1;", "2x2 11 11"],
  ["Level 1200\n1100\n1000\n0000\n0000", "4x4 1100 1000 0000 0000"],
  [`Day 100${"\n10110".repeat(5)}`, `5x5${" 10110".repeat(5)}`],
  ["亮灭\n灭灭", "2x2 10 00"],
  ["Level 1,,\nx,x,x\nx,x,x", "2x3 111 111"],
  ["\n\t\t##\n\t\t##\n\t", "2x2 11 11"],
  ["###  \n###  ", "2x3 111 111"],
  ["x,x\nx,x\nx,x", "3x2 11 11 11"],
  ["11\n  11", "2x2 11 11"],
  ["\t1\t1\n\t1\t0", "2x2 11 10"],
  ["1,0,,\n,,,\n0,1,,", "2x2 10 01"],
  ["3x1\nx,,\nx,,\nx,,", "3x1 1 1 1"],
  ["##\n##", "2x2 00 00", { on: "O" }],
  ["bb\nbb", "2x2 00 00", { on: "w" }],
  ["OO\nOO", "2x2 00 00", { on: "X" }],
  ["11\n11", "2x2 11 11", { on: "X" }],
  ["no\nyes\nyes", "3x1 0 1 1", { on: "yes" }],
  ["Easy\n2x1\nyes\nyes", "2x1 1 1", { on: "yes" }],
  ["1 2\n1 0", "1x2 10", { colors: 2 }],
  ["1 0; 0 1", "2x2 10 01", { shape: [2, 2] }],
  ['[["b","w"],["w","b"]]', "2x2 10 01"],
])("%j is %s", (text, expected, options) => {
  expect(brief(Board.from(text, options))).toBe(expected);
});

test.each([
  ...LABELLED_ROWS.map((row) => [`${row}\n011\n001`, /title/]),
  ["Room 101\n101\n011\n001", /title/],
  ["Input: 101\n011\n001\n111", /title/],
  ["Sample Input bwwb\nbbwb\nbwwb\nbwww", /title/],
  ["Input .#.\n###\n###", /title/],
  ["#.#abc\n#.#\n.##", /title/],
  ["First row on off on\noff on on", /title/],
  ["board = [[1,0],\n[0,1]]", /title or a board/],
  ["10/01\n2x2\n11\n10", /further block/],
  ["10\n\n2x2\n11\n10", /further block/],
  ["3x3\n2x2\n11\n10", /line [23]/],
  ...["例1", "1.", "L1", "Box", "2024-01-01", "A,B"].map((title) => [
    `${title}\n10110\n01101`,
    /size line under any title/,
  ]),
  ["Size: 4x4\n1011\n0110\n0010", /3x4, but expected 4x4/],
  ["4x4 board\n1011\n0110\n0010", /3x4, but expected 4x4/],
  ["Board\n-----\nx-x-x\n-xx--\nxx---\nx---x\n--x--", /underline.*row/],
  ["Level 1\n----\nx-x-x\n-xx--", /underline or a row/],
  ...[
    "\t1\t1\n1\t0\t\n",
    "1\t0\t\n\t1\t1\n",
    "x\n\tx\n\t\tx",
    "#\n #\n  #",
    "##\r\n ##",
    "x,x,x\n,,\nx,x,x",
    ",,\nx,x,x\nx,x,x",
    "1\t1\t1\n\t\t\n1\t1\t1",
    "\t\t\n\tx\t\n\t\t",
    "x,,\nx,,\nx,,",
    "1;1;\n1;1;\n;;;",
    "1\t1\t\n1\t1\t\n1\t1\t",
    '["   ","###","###"]',
    ["###", "###", "   "],
    ["#  ", "#  ", "#  "],
    [" ##", " ##", " ##"],
  ].map((text) => [text, /gaps.*off/]),
  ["🟥🟩\n🟦🟥", /`symbols`/],
  ["RGB\nGBR", /`symbols`/],
  ["A B C\n1 1 0 0\n2 0 1 0", /columns' names/],
  ["bbb\nbbb", /`on` is "1"/, { on: "1" }],
  ["###\n###", /`on` is "\*"/, { on: "*" }],
  ["OO\nOO", /`on` is "0"/, { on: "0" }],
  ["bwb\nbwb", /row or one cell/, { on: "black" }],
  ["Easy\nyes\nyes", /title.*one cell/, { on: "yes" }],
  ["1,2,3\n1,0,1\n0,1,1", /column numbers.*size line/, { colors: 2 }],
  ["1,2\n1,0", /column numbers.*size line/, { colors: 2 }],
  ["1 0;0 1\n1 1;0 0", /two kinds of separator/],
  ["[1,0,1]\n[0,1,1]", /in brackets.*separate boards/],
  ['[["10","11"],["11","10"]]', /one cell.*several/],
  ["10\n01\n11\n00", /board of 4x2, but/, { shape: [2, 2, 2] }],
])("%j is refused", (text, message, options) => {
  expect(refusal(() => Board.from(text, options)).message).toMatch(message);
});

test.each([
  ["2x2\n10\n01\n2x2\n11\n00", ["2x2 10 01", "2x2 11 00"]],
  ["2x2\n10\n01\nLevel 2\n2x2\n11\n00", ["2x2 10 01", "2x2 11 00"]],
  ["#1\n2x2\n10\n01\n\n#2\n2x2\n11\n00", ["2x2 10 01", "2x2 11 00"]],
  ["Pack: hard\nby someone\n\n10\n01", ["2x2 10 01"]],
  ["Level 1\n11/10\n\nLevel 2\n11/00", ["2x2 11 10", "2x2 11 00"]],
  ["1,0\n0,1\n,\n1,1\n1,0", ["2x2 10 01", "2x2 11 10"]],
])("the pack %j holds %j", (text, expected) => {
  expect(Board.parseAll(text).map(brief)).toEqual(expected);
});

test.each([
  "110/100/000\n111/000/111 (hard)\n111/111/111",
  "11/10\nLevel 2: 11/00\n11/11",
  "11/10\nLevel 2: 1 1 / 0 0\n11/11",
  "11\n10\n\nLevel 2: bw|wb\n\n11\n11",
  "110\n100\n000\n\nRGB\nGBR\nBRG\n\n111\n111\n111",
  "11\n10\n\nyes no\nno yes\n\n11\n11",
  '11\n10\n\n{"board":[[1,1],[1,1]]}\n\n11\n11',
  "11\n10\n\n3x3:d074191345d1644c17058,5d0\n\n111\n111\n111",
  "Level 1\n---\n\nx-x-\n-xx-",
  "2 2\n1 0\n0 1\nLevel 2\n11\n00",
  "101\n2x2\n11\n10",
  "2x2\n10\n01\n11\n2x2\n11\n00",
])("the pack %j is refused rather than lose a board", (text) => {
  expect(refusal(() => Board.parseAll(text)).code).toBe("BAD_BOARD");
});

test("a refusal shows users only its documented fields", () => {
  expect.assertions(2);
  try {
    Board.parseAll("10\n01\n\n10\n0");
  } catch (error) {
    expect(Object.keys(error).sort()).toEqual(["code", "column", "line", "name"]);
    expect(error.message).toMatch(/^line 5, column 1: found a row of 1/);
  }
});
