import { expect, test } from "vitest";
import { allSolutions, applyPresses, byShortest, cellsOf, countOf } from "../oracle.ts";
import { dice } from "../support/puzzles.ts";
import { workbench } from "./run.ts";

const { output, refusal, run } = workbench();
const SPEC = { shape: [2, 3] };
const [TEXT, BOARD] = ["100/000", [1, 0, 0, 0, 0, 0]];

test("--nearest leaves as few cells wrong as any presses do, and exits with 0", () => {
  const leftBy = (presses) => countOf(applyPresses(SPEC, BOARD, presses));
  const [best] = cellsOf(Array(6).fill(2)).sort((a, b) => leftBy(a) - leftBy(b) || byShortest(a, b));
  const { left, wrong, presses } = JSON.parse(output("--nearest --json", TEXT));
  expect([left, wrong.flat(), presses.flat()]).toEqual([leftBy(best), applyPresses(SPEC, BOARD, best), best]);
  expect(output("--count", `{"board": "${TEXT}", "nearest": true}`)).toBe(`${left}\n`);
  expect(output("--nearest --each --count", "100\n000\n\n110\n100\n\n100\n000\n")).toBe("1\n0\n1\n");
});

test("--nearest says what is pressed and what stays wrong", () => {
  expect(output("--nearest", TEXT)).toMatch(
    /\n0 presses, leaving 1 cell wrong, proven the fewest.\nWrong \(row,column\): \(1,1\)\n$/,
  );
  expect(output("--nearest", "110/100")).toMatch(/1 press, leaving no cell wrong.\nPress .*\(1,1\)\n$/);
});

test("an unproven count of wrong cells is marked", () => {
  const roll = dice(1);
  const board = Array.from({ length: 21 * 21 }, () => roll(2)).join("");
  const { stdout, stderr } = run("--nearest --count --time-limit 0 --rule cross-no-self --size 21x21", board);
  expect([stdout, stderr]).toEqual([
    expect.stringMatching(/^<=\d+\n$/),
    expect.stringContaining("not proven nearest"),
  ]);
});

test("a search that outlasts its first round gives presses that leave just the cells it names", () => {
  const roll = dice(2);
  const spec = { shape: [41, 41], rule: "cross-no-self" };
  const board = Array.from({ length: 41 * 41 }, () => roll(2));
  const line = "--nearest --json --time-limit 0.7 --rule cross-no-self --size 41x41";
  const { left, wrong, presses } = JSON.parse(output(line, board.join("")));
  const after = applyPresses(spec, board, presses.flat());
  expect([left, wrong.flat()]).toEqual([countOf(after), after]);
});

test("an unsolvable board gets every cell to check whose change makes it solvable", () => {
  const { status, stdout } = run("", "101/100");
  const named = [...stdout.split("Check (row,column):")[1].matchAll(/\((\d),(\d)\)/g)];
  const mends = (_, i) =>
    allSolutions(
      SPEC,
      [1, 0, 1, 1, 0, 0].map((value, j) => value ^ Number(i === j)),
    ).length > 0;
  const expected = [0, 1, 2, 3, 4, 5].filter(mends);
  expect([status, named.map(([, row, column]) => 3 * (row - 1) + (column - 1))]).toEqual([1, expected]);
  expect(stdout).toContain(`one of these ${expected.length} cells is wrong`);
  for (const flag of ["--count", "--json"]) expect(run(flag, "101/100").stdout).not.toContain("Check");
});

test("--nearest takes no shard, and its key is a boolean", () => {
  expect(refusal("--nearest --shard 0/2", TEXT)).toMatch(/cannot be used together/);
  expect(refusal("", `{"board": "${TEXT}", "nearest": 1}`)).toMatch(/"nearest" is no boolean/);
});
