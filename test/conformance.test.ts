// Public cases with outside answers. FLIPSOLVE_ALL_CASES=1 runs whole sequences rather than a seeded sample.
import { describe, expect, test } from "vitest";
import { Board, Puzzle } from "../src/index.ts";
import { workbench } from "./cli/run.ts";
import { hasShared, readShared } from "./support/outside.ts";
import { dice } from "./support/puzzles.ts";

const everything = Boolean(process.env.FLIPSOLVE_ALL_CASES);
const SETS = [
  "judge-samples",
  "acwing-95",
  "poj-1222",
  "poj-1830",
  "poj-2965",
  "topcoder-lighted-panels",
  "topcoder-knights-out",
  "tiger-lights-out",
  "mesa-levels",
  "oeis-a075462",
  "oeis-a075464",
  "axpokl-all-on",
  "axpokl-bishop",
  "boyles-all-on",
  "njpipeorgan-first-rows",
];

/** This source gives 9, but OEIS A159257 gives 8, and the nullity of a square is always even. */
const ERRATA = { "axpokl-all-on 69x69": { nullity: 8 } };

const digits = (rows) => [...rows.join("")].map((digit) => (digit === "_" ? null : Number(digit)));

function boardOf({ board, cells, shape, fill }) {
  if (shape) return Board.filled(shape, fill);
  return Board.from(digits(board ?? [cells]), {
    shape: board ? [board.length, board[0].length] : [cells.length],
  });
}

function check(set, each, puzzles) {
  const board = boardOf(each);
  const options = { ...set.puzzle, ...each.puzzle, ...(each.buttons && { rule: { buttons: each.buttons } }) };
  const key = JSON.stringify([board.shape, options]);
  if (!puzzles.has(key)) puzzles.clear();
  const puzzle = puzzles.get(key) ?? new Puzzle(board, options);
  puzzles.set(key, puzzle);
  const named = each.goal ?? set.goal ?? "off";
  const goal = Array.isArray(named) ? digits(named) : named;
  const { solvable, nullity, solutions, count, countAtMost, countAbove, presses, firstRow } = each.expect;
  const wantsShortest = (count ?? countAtMost ?? countAbove) !== undefined && !each.slow;
  const result = puzzle.solve(board, {
    goal,
    timeLimit: wantsShortest ? Infinity : each.slow && count ? 50 : 0,
  });
  const reaches = (after) =>
    Array.isArray(goal)
      ? after.equals(goal)
      : { off: [0], on: [1], uniform: [0, 1] }[goal].some((value) =>
          after.equals(Board.filled(board.shape, value)),
        );

  if (result.solvable) expect(reaches(puzzle.apply(board, result.presses))).toBe(true);
  if (solvable !== undefined) expect(result.solvable).toBe(solvable);
  if (nullity !== undefined) expect(puzzle.nullity).toBe(nullity);
  if (solutions !== undefined) expect(puzzle.countSolutions(board, { goal })).toBe(BigInt(solutions));
  if (count !== undefined && wantsShortest) expect([result.count, result.optimal]).toEqual([count, true]);
  if (count !== undefined) expect(result.lowerBound <= count && count <= result.count).toBe(true);
  if (countAtMost !== undefined && wantsShortest) expect(result.count).toBeLessThanOrEqual(countAtMost);
  if (countAbove !== undefined) expect(result.solvable ? result.count : Infinity).toBeGreaterThan(countAbove);
  if (presses !== undefined)
    expect([result.solvable, reaches(puzzle.apply(board, digits(presses)))]).toEqual([true, true]);
  if (firstRow !== undefined)
    expect([...firstRow].map((_, column) => result.presses.get([0, column])).join("")).toBe(firstRow);
}

describe.skipIf(!hasShared("cases"))("public cases", () => {
  test.each(SETS)("%s", (name) => {
    const set = readShared(`cases/${name}.json`);
    const puzzles = new Map();
    expect(set.cases.length).toBeGreaterThan(0);
    for (const each of set.cases) {
      try {
        check(set, { ...each, expect: { ...each.expect, ...ERRATA[`${name} ${each.id}`] } }, puzzles);
      } catch (error) {
        error.message = `case ${each.id}: ${error.message}`;
        throw error;
      }
    }
  });

  test.each([
    ["oeis-a159257", 2000, 400],
    ["oeis-a165738", 1000, 0],
  ])("nullities of squares: %s", { timeout: 1_800_000 }, (name, first, sampled) => {
    const { puzzle, nullityBySide } = readShared(`cases/${name}.json`);
    const last = nullityBySide.values.length;
    const roll = dice(last);
    const sides = Array.from({ length: everything ? last : first }, (_, i) => i + 1);
    for (let i = 0; i < sampled; i++) sides.push(1 + roll(last));
    const found = sides.map((side) => [side, new Puzzle([side, side], puzzle).nullity]);
    expect(found).toEqual(sides.map((side) => [side, nullityBySide.values[side - nullityBySide.first]]));
  });
});

const casesOf = (name) => (hasShared(name) ? readShared(name).cases : []);
const brought = ["brought.json", "misread.json", "more-puzzles.json"].flatMap(casesOf);

describe.skipIf(brought.length === 0)("puzzles as people bring them", () => {
  const { run, refusal, write } = workbench();

  test.each(brought)("$kind", ({ args, input, inputHex, files = {}, prints, status, refusedNaming }) => {
    const bytes = input ?? Buffer.from(inputHex, "hex");
    for (const [name, text] of Object.entries(files)) write(name, text);
    if (!prints) return expect(refusal(args, bytes)).toContain(refusedNaming);
    const outcome = run(args, bytes);
    expect(outcome.stdout).toBe(`${prints.join("\n")}\n`);
    // One level file states a wrong par, and no status.
    expect(outcome.status).toBe(
      status ?? +(prints.includes("Impossible") || outcome.stderr.includes("its par is")),
    );
  });
});
