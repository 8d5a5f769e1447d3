// Packs with one place damaged. No answer may move to another board's line, and no part of a board may pass for one.
import { expect, test } from "vitest";
import { dice } from "../support/puzzles.ts";
import { read } from "./spellings.ts";

const RUNS = Number(process.env.FLIPSOLVE_FUZZ_RUNS ?? 1500);
const joined = (rows, gap = "", end = "\n") => rows.map((row) => row.join(gap)).join(end);
/** Each spells a board of 3x4, with what parts it from the next. */
const PACKS = {
  "size lines": [(rows) => `3x4\n${joined(rows)}\n`],
  "size lines and gaps": [(rows) => `3x4\n${joined(rows, ",")}\n\n`],
  "a contest's size lines": [(rows) => `3 4\n${joined(rows, " ")}\n`],
  "a shape": [(rows) => `${joined(rows)}\n\n`, { shape: [3, 4] }],
  "one line a board": [(rows) => `${joined(rows, "", "/")}\n`, { shape: [3, 4] }],
  arrays: [(rows) => `${JSON.stringify(rows).replaceAll("],", "],\n ")}\n`, { shape: [3, 4] }],
};

test.each(Object.entries(PACKS))(
  "a damaged pack with %s keeps each answer on its line",
  (_, [spell, given]) => {
    let refused = 0;
    for (let seed = 1; seed <= RUNS; seed++) {
      const roll = dice(seed);
      roll(2);
      const cells = (length, cell) => Array.from({ length }, cell);
      const boards = cells(4, () => cells(3, () => cells(4, () => roll(2))));
      const [bad, texts] = [roll(4), boards.map(spell)];
      const at = roll(texts[bad].length - 2);
      const junk = ["", "z", "\n", "\n\n", "/", "7", " ", "]", "Oops\n"][roll(9)];
      texts[bad] = texts[bad].slice(0, at) + junk + texts[bad].slice(at + roll(3));
      const items = read(texts.join(""), { each: true, ...given });
      const note = JSON.stringify([texts.join(""), items]);
      items.forEach((item, i) => {
        if (typeof item === "string") refused++;
        else if (i !== bad) expect(item, note).toEqual(boards[i]);
      });
      if (typeof items.at(-1) !== "string") expect(items.length, note).toBe(4);
    }
    expect(refused).toBeGreaterThan(RUNS / 2);
  },
);

test.each(["db %", "0b", "B"])("a damaged first or last row of %s is not dropped as code", (lead) => {
  const rows = ["1100", "0110", "1011"].map((row) => `  ${lead}${row}`);
  for (const row of [0, 2])
    for (let at = 2; at < rows[row].length; at++)
      for (const junk of ["z", "", "=", ":", "#"]) {
        const lines = rows.with(row, rows[row].slice(0, at) + junk + rows[row].slice(at + 1));
        const [board] = read(`level:\n${lines.join("\n")}\n  ret\n`);
        if (typeof board !== "string") expect(joined(board), `${lines}`).toBe("1100\n0110\n1011");
      }
});

test.each(["A,C,B\n1,0,1\n0,1,1", ",B,A\n1,1,0\n2,0,1", "c2,c1\n1,0\n0,1"])(
  "%j has its columns out of order",
  (text) => {
    expect(read(text)).toEqual([expect.stringContaining("out of order")]);
  },
);

test.each([
  ["1E+00,0E+00\n0.00E+00,1.00E+00", ["10\n01"]],
  ["1:8,8\n2:8421,c", ["1", "11\n00"]],
])("%j is read", (text, boards) => {
  expect(read(text, { each: true }).map((rows) => joined(rows))).toEqual(boards);
});

test("a whole board below a bad one that has all the rows of its size is still read", () => {
  expect(read("2x2\n1z\n00\n\n11\n10\n", { each: true })).toEqual([
    expect.stringContaining('"z"'),
    [
      [1, 1],
      [1, 0],
    ],
  ]);
});

test("bad boards with no blank line between them each get a refusal", () => {
  for (const bad of ["2 3\n101\n1z1\n", "2x3\n101\n1z1\n", "101/1z1\n"])
    expect(read(bad.repeat(3000), { each: true })).toEqual(Array(3000).fill(expect.stringContaining('"z"')));
});
