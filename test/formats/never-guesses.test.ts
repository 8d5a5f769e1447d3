// Seeded boards in every form, with blanks for off, titles and headings: each gives that board or a refusal.
import { expect, test } from "vitest";
import { dice } from "../support/puzzles.ts";
import { read, SPELLINGS } from "./spellings.ts";

const RUNS = Number(process.env.FLIPSOLVE_FUZZ_RUNS ?? 4000);
const PAIRS = ["01", "01", ".#", "wb", "-x", "白黑", "灭亮", "⬜⬛", ["FALSE", "TRUE"]];

function dealt(seed, colors = 2) {
  const roll = dice(seed);
  roll(2);
  const pick = (...choices) => choices[roll(choices.length)];
  const [height, width] = [3 + roll(3), 3 + roll(3)];
  // Boards that are nearly all off or all lit are the ones that look like something else.
  const odds = pick(1, 5, 9);
  const cell = () => (colors > 2 ? roll(colors) : +(roll(10) < odds));
  const rows = Array.from({ length: height }, () => Array.from({ length: width }, cell));
  const title = () =>
    pick([], [], [`Level ${roll(1300)}`], [`Day ${pick(1, 10, 100)}`, ""], ["第3关"], ["My puzzle"]);
  return { rows, shape: [height, width], roll, pick, title };
}

/** Cells with a separator between them, and perhaps with labels. `blank` stands for off, if it is given. */
function table({ rows, pick, title }, symbols, blank) {
  const gap = blank === undefined ? pick(" ", ",", "\t", ";") : pick("\t", "\t", ",");
  const cells = rows.map((row) => row.map((value) => (value === 0 ? (blank ?? symbols[0]) : symbols[value])));
  const label = pick(
    null,
    null,
    (i) => i,
    (i) => i + 1,
    (i) => "ABCDE"[i],
    (i) => `c${i + 1}`,
  );
  const heading = label && rows[0].map((_, i) => label(i));
  const from = pick(0, 1);
  const lines = !heading
    ? cells
    : pick(
        [heading, ...cells],
        [[pick("", "row"), ...heading], ...cells.map((row, i) => [i + from, ...row])],
      );
  return [...title(), ...lines.map((line) => line.join(gap)), ""].join(pick("\n", "\r\n"));
}

const FORMS = {
  "a table": (deal) => table(deal, deal.pick(...PAIRS)),
  "a table of several colours": (deal) => table(deal, "012345"),
  "a spreadsheet with blanks for off": (deal) => table(deal, deal.pick("01", "0x", ["", "TRUE"]), ""),
  "rows run together": ({ rows, shape, pick, title }) => {
    const pair = pick(...PAIRS.slice(0, -1));
    const size = pick([], [shape.join("x")], [shape.join(" ")]);
    return [
      ...title(),
      ...size,
      rows.map((row) => row.map((cell) => pair[cell]).join("")).join(pick("\n", "/")),
    ].join("\n");
  },
  ...Object.fromEntries(
    Object.entries(SPELLINGS).map(([name, spell]) => [name, ({ rows, pick }) => spell(rows, pick)]),
  ),
};

test.each(Object.entries(FORMS))("%s gives its board or a refusal, never another board", (name, spell) => {
  const colors = name.endsWith("colours") ? 6 : 2;
  let readBack = 0;
  for (let seed = 1; seed <= RUNS; seed++) {
    const deal = dealt(seed, colors);
    const text = spell(deal);
    const given = { colors, each: deal.pick(false, true), shape: deal.pick(undefined, deal.shape) };
    const boards = read(text, given).filter((job) => typeof job !== "string");
    if (boards.length > 0) expect(boards, JSON.stringify({ text, given })).toEqual([deal.rows]);
    readBack += boards.length;
  }
  // Blanks are read only with a size and no labels, which is one case in six.
  expect(readBack / RUNS).toBeGreaterThan(name.includes("blanks") ? 0.15 : 0.85);
});

test("a row with an empty cell does not keep its number while the rows below lose theirs", () => {
  const text = "row\tc1\tc2\n0\tTRUE\t\n1\tTRUE\tTRUE\n2\tTRUE\tTRUE\n3\tTRUE\tTRUE\n";
  expect(read(text, { shape: [4, 2] })).toEqual([expect.any(String)]);
});

test("every 3x3 spreadsheet with only its lit cells filled in is read with a size, and without one only if it is full", () => {
  for (let bits = 0; bits < 512; bits++) {
    const rows = [0, 3, 6].map((first) => [0, 1, 2].map((i) => (bits >> (first + i)) & 1));
    for (const mark of ["1", "x"]) {
      const text = rows.map((row) => `${row.map((cell) => (cell ? mark : "")).join("\t")}\r\n`).join("");
      expect(read(text, { shape: [3, 3] }), text).toEqual([rows]);
      expect(read(text), text).toEqual([bits === 511 ? rows : expect.any(String)]);
    }
  }
});

test.each([
  ["2\n10\n01\n11\n\n11\n00\n01", {}, ["10/01/11", "11/00/01"]],
  ["2\n\n110\n011\n\n111\n000", {}, ["110/011", "111/000"]],
  ["2\n*..\n**.\n.**\n..*", { shape: [2, 3] }, ["100/110", "011/001"]],
  ["2\n100110\n011001", { shape: [2, 3] }, ["100/110", "011/001"]],
  ["2\n2 3\n100\n110\n2 2\n1 0\n0 1\n\n0 0\n", {}, ["100/110", "10/01"]],
  ["1\n\n110\n011", { header: true }, ["110/011"]],
  ["1\n\n110\n011", {}, /`header`/],
  ["2\n*..\n**.\n.**\n..*", {}, /number of boards.*`shape`/],
  ["4\n110\n011\n\n111\n000", {}, /number of boards/],
])("the pack %j with %j", (text, given, expected) => {
  const rowsOf = (board) => board.split("/").map((row) => [...row].map(Number));
  expect(read(text, { each: true, ...given })).toEqual(
    expected.map?.(rowsOf) ?? [expect.stringMatching(expected)],
  );
});

test("a contest's pack of many boards is read to its end", () => {
  const boards = read(`${"2 3\n110\n011\n".repeat(20_000)}0 0\n`, { each: true });
  expect([boards.length, new Set(boards.map(String))]).toEqual([20_000, new Set(["1,1,0,0,1,1"])]);
});
