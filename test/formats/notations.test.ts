import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { boardIn } from "../../src/formats/board-text.ts";
import { dice } from "../support/puzzles.ts";
import { contestPack, mutated, read, SPELLINGS } from "./spellings.ts";

/** Boards with both values, since one symbol alone may be lit or off. */
const boards = fc
  .tuple(fc.integer({ min: 2, max: 6 }), fc.integer({ min: 2, max: 6 }), fc.nat())
  .map(([rows, columns, seed]) => {
    const roll = dice(seed);
    return Array.from({ length: rows }, () => Array.from({ length: columns }, () => roll(2)));
  })
  .filter((rows) => new Set(rows.flat()).size === 2);
const pickers = fc.nat().map((seed) => {
  const roll = dice(seed);
  roll(2);
  return (...choices) => choices[roll(choices.length)];
});
const rowsOf = (text) => text.split("/").map((row) => [...row].map(Number));

describe.each(Object.entries(SPELLINGS))("%s", (name, spell) => {
  test("is read back, alone and in a pack, with any line ending", () => {
    fc.assert(
      fc.property(boards, boards, pickers, (rows, other, pick) => {
        const ending = pick("\n", "\r\n", "\r");
        const text = spell(rows, pick).replaceAll("\n", ending);
        expect(read(text), text).toEqual([rows]);
        if (name.endsWith("file")) return;
        const pack = text + ending + ending + spell(other, pick).replaceAll("\n", ending);
        expect(read(pack, { each: true }), pack).toEqual([rows, other]);
      }),
      { numRuns: 200 },
    );
  });

  test("gives boards or refusals however it is damaged", () => {
    fc.assert(
      fc.property(boards, pickers, fc.nat(), fc.boolean(), (rows, pick, seed, each) => {
        expect(read(mutated(spell(rows, pick), dice(seed)), { each }).length).toBeGreaterThan(0);
      }),
      { numRuns: 300 },
    );
  });
});

test("a pack with size lines needs no gaps", () => {
  fc.assert(
    fc.property(fc.array(boards, { minLength: 2, maxLength: 5 }), pickers, (pack, pick) => {
      expect(read(contestPack(pack, pick), { each: true })).toEqual(pack);
    }),
  );
  expect(read("3\n110\n001\n010\n2\n10\n01", { each: true })).toEqual(["110/001/010", "10/01"].map(rowsOf));
  const [first, bad, last] = read("2 2\n10\n01\n3 3\n110\n01\n001\n2 2\n11\n01", { each: true });
  expect([first, last]).toEqual(["10/01", "11/01"].map(rowsOf));
  expect(bad).toMatch(/^6:1: found a row of 2 cells/);
});

test.each([
  ["| 1 | 0 | 1 |", "1/0/1"],
  ["|101|\n|011|", "101/011"],
  ["0b000\n0b000", "000/000"],
  ["Easy\n====\nx-x-\n-xx-", "1010/0110"],
  ["1:a level\n101\n011", "101/011"],
  ["x\tx\t\nx\tx\t\n\t\t\n", "11/11", { shape: [2, 2] }],
  ["1\t0\t\t\n0\t1\t\t\n\t\t\t\n", "10/01"],
])("%j is read as %s", (text, rows, given) => {
  expect(read(text, given)).toEqual([rowsOf(rows)]);
});

test.each([
  ["x\tx\t\nx\tx\t\n\t\t\n", "110/110/000", { shape: [3, 3] }],
  ["2x3\n\t1\t\n1\t\t1\n", "010/101"],
  ["X | O | X\n--+---+--\nO | O | X", "101/001", { on: "X" }],
  ["+-------+\n| 1 0 1 |\n| 0 1 1 |\n+-------+", "101/011"],
  ["|1|0|\n|-|-|\n|0|1|", "10/01"],
  ["|x|-|\n|-|-|\n|-|x|", "10/00/01"],
  ['// Pack 1\n{"levels":[{"board":"10/01"}]}', "10/01"],
  ['{"levels":[\n{"board":"10/01"}]}', "10/01"],
  ['{"101", "011"}', "101/011"],
])("%j is %s", (text, rows, given) => {
  expect(read(text, given)).toEqual([rowsOf(rows)]);
});

test.each([
  ["x\tx\t\nx\tx\t\n\t\t\n", /padding or empty cells that are off/],
  ["1\t1\n1\t1\n\t\n", /padding or empty cells that are off/],
  ["x\tx\t\t\nx\tx\t\t\n", /padding or empty cells that are off/],
  ["1,0,1\n0,1,1\n,,\n1,1,0\n", /^4:1: found an empty row above/],
  ["| x |   |\n| x | x |", /^1:.*empty cell/],
  ["| x | x |\n| - | - |\n| x | x |", /./],
  ["| 1 | 2 | 3 |\n|---|---|---|\n| 1 | 0 | 2 |\n| 0 | 0 | 2 |", /./, { colors: 4 }],
  ["+---+---+\n| 1 | 0 |\n+---+---+\n| 1 | 7 |\n+---+---+", /^4:7: found 7/],
  ["  db %110\n  db %11\n", /^2:1: found a row of 2 cells/],
  ["0b110,\n// 0b011,\n0b101,", /./],
  ["{0b11,\n 0b01},\n{0b10,\n 0b11}", /./],
  ["1 0\n1 2\n0 1", /^2:3: found 2/, { each: true }],
  ["B10\n10\n01", /./],
  ["rows = [0b0z01, 0b110, 0b001];", /./],
  ["Q0_0_1_1,\nB0001,\nB1000,", /may be a row/],
  ["B110,\nBz1z,\nB101,", /may be a row/],
  ["4 3z0 0 0\n1 0 0\n1 0 0", /title or a row/],
  ["01zz\n110\n010", /title or a row/],
  ["| ○ | ○ |\n| ● | ○ |\n| ○ | ● z|", /one board.*separate boards/, { each: true }],
  ["  db %110\n  db 0\n  db %011", /^2:.*may be a row/],
  ["2 2\n1 0\n0 1\n2 2\n1 1\n0 1", /./, { colors: 2 }],
  ["5c#123456789012345", /random seed/],
  ["3:d074191345d1644c1705,5d0", /matrix has 20/],
])("%j is refused", (text, message, given) => {
  expect(read(text, given)).toEqual([expect.stringMatching(message)]);
});

test.each(["#.#\n#.\n..#", "bwb\nwb\nwww", "###\n..\n...", "1_1\n10\n111"])(
  "%j gets no advice about titles",
  (text) => {
    expect(read(text)).toEqual([expect.stringMatching(/found a row of 2 cells, but the row above has 3$/)]);
  },
);

test("layers may be labelled in Chinese, in order", () => {
  const given = { shape: [2, 2, 2] };
  const layers = (a, b) => `${a}\n11\n10\n${b}\n10\n00`;
  for (const labels of [
    ["第1层", "第2层"],
    ["第一层：", "第二层："],
    ["第 １ 層", "第 ２ 層"],
    ["LAYER 1", "LAYER 2"],
  ])
    expect(read(layers(...labels), given)).toEqual([["11/10", "10/00"].map(rowsOf)]);
  expect(read(layers("第2层", "第1层"), given)).toEqual([expect.any(String)]);
});

test("a goal may be written in these ways too", () => {
  expect(boardIn("db %10\ndb %01", { shape: [2, 2] }).toArray()).toEqual(rowsOf("10/01"));
});

// Flip wrote this after clicks on the first two cells of the top row, and a third click that was undone.
const SAVED = `SAVEFILE:41:Simon Tatham's Portable Puzzle Collection
VERSION :1:1
GAME    :4:Flip
PARAMS  :4:3x2c
CPARAMS :4:3x2c
SEED    :1:1
DESC    :12:d3a6665cb,70
NSTATES :1:4
STATEPOS:1:3
MOVE    :4:M0,0
MOVE    :4:M1,0
MOVE    :4:M2,1
`;

test("a save file gives the position at which it was saved", () => {
  // 011/100, then 110/100 and 111/010 are flipped.
  expect(read(SAVED)).toEqual([rowsOf("010/010")]);
  expect(read(SAVED.replace("4:Flip", "3:Net"))[0]).toMatch(/^3:.*"Net", but expected Flip/);
  expect(read(SAVED.replace("M1,0", "M3,0"))[0]).toMatch(/^11:.*M0,0 to M2,1/);
  expect(read(SAVED.replace("MOVE ", "MOVZ "))[0]).toMatch(/^8:.*damaged/);
  for (let length = 30; length < SAVED.indexOf("M2,1") + 4; length++)
    expect(read(SAVED.slice(0, length))).toEqual([expect.any(String)]);
});
