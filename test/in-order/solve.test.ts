import { describe, expect, test } from "vitest";
import { Board, Puzzle, solve, solveAsync, solveInOrder } from "../../src/index.ts";
import { dice, refusal } from "../support/puzzles.ts";
import { fewest, gridSteps, play, reachesGoal } from "./oracle.ts";

const list = (length, make) => Array.from({ length }, (_, i) => make(i));
const isOff = (board) => board.every((value) => !value);

/**
 * A small puzzle with the given options. `padding` lists the sizes of further dials that nothing turns: they change no
 * answer, but make the boards too many to number, which sends the call to the beam.
 */
function draw(roll, { stops, twoWay, pressable, mixed }, padding) {
  const own = pressable === "any" ? 2 + roll(3) : 3 + roll(6);
  const same = own > 5 ? 2 : 2 + roll(pressable === "any" ? 4 : 2);
  const sizes = list(own, (i) => (mixed ? 2 + roll(own < 5 ? 5 : i < 3 ? 3 : 1) : same));
  sizes.push(...padding.map((size) => size ?? same));
  const hole = roll(4) === 0 ? roll(own) : -1;
  const start = sizes.map((size, i) => (i === hole ? null : i < own ? roll(size) : 0));
  const locked = roll(4) === 0 ? [0] : [];
  let [steps, rule] = [];
  if (pressable === "any") {
    steps = list(1 + roll(4), () => sizes.map((_, i) => (i < own ? [0, 0, 1, 1, -1, 2][roll(6)] : 0)));
    rule = { matrix: steps };
  } else {
    locked.push(...padding.map((_, i) => own + i));
    if (roll(3) === 0) {
      // Cells that do not flip each other have no invariant. A hole parts them from the padding.
      const offsets = [[-1], [0], [1]].filter(() => roll(4) > 0);
      steps = gridSteps(1, sizes.length, (_, across) => offsets.flat().includes(across));
      rule = { offsets };
      if (padding.length > 0) start[own] = null;
    } else {
      const edges = list(roll(2 * own), () => [roll(own), roll(own)]).filter(([a, b]) => a !== b);
      const touch = (a, b) => a === b || edges.some((edge) => edge.includes(a) && edge.includes(b));
      steps = sizes.map((_, a) => sizes.map((_, b) => Number(touch(a, b))));
      rule = { edges };
    }
  }
  const idle = pressable === "any" ? locked : [...locked, hole];
  const rules = { start, sizes, steps, stops, twoWay, pressable, locked: idle };
  // Few boards can be reached, so half of the goals are the end of a random walk.
  let [walked, depth] = [start, 0];
  for (let tries = 0; tries < 40; tries++) {
    const next = play(rules, walked, roll(Math.min(own, steps.length)), roll(2) === 1, depth);
    if (next) [walked, depth] = [next, depth + 1];
  }
  const drawn = roll(3) > 0 ? walked : sizes.map((size, i) => (i < own ? roll(size) : 0));
  const target = drawn.map((value) => (roll(6) === 0 ? null : value));
  const [goal, isGoal] = [
    ["off", isOff],
    ["uniform", (board) => new Set(board.filter((value) => value !== null)).size <= 1],
    [target, (board) => board.every((value, i) => value === null || (target[i] ?? value) === value)],
  ][Math.min(2, roll(6))];
  const colors = mixed || padding[0] ? sizes : same;
  return {
    puzzle: { ...rules, isGoal },
    options: {
      shape: [sizes.length],
      rule,
      colors,
      stops,
      twoWay,
      pressable,
      goal,
      locked: locked.map((i) => [i]),
    },
  };
}

const MIXES = ["any", "lit", "alternating"].flatMap((pressable) =>
  list(8, (bits) => ({ pressable, stops: !!(bits & 1), twoWay: !!(bits & 2), mixed: !!(bits & 4) })),
);

describe.each([
  ["breadth-first search", []],
  ["the beam, bounded by the relaxation", list(70, () => undefined)],
  ["the beam, on dials with no common modulus", [251, 241, 239, 233]],
])("%s agrees with the oracle", (_, padding) => {
  test.each(MIXES)("%j", (mix) => {
    const roll = dice(MIXES.indexOf(mix) + 1);
    let solved = 0;
    for (let i = 0; i < 40; i++) {
      const { puzzle, options } = draw(roll, mix, padding);
      const count = fewest(puzzle);
      const result = solveInOrder(puzzle.start, { ...options, timeLimit: Infinity });
      const label = JSON.stringify([puzzle.start, options]);
      if (count === null) expect(result, label).toEqual({ solvable: false, reason: expect.any(String) });
      else
        expect(result, label).toMatchObject({
          count,
          lowerBound: count,
          optimal: true,
          sequence: { length: count },
        });
      if (!count) continue;
      expect(reachesGoal(puzzle, result.sequence), label).toBe(true);
      solved++;
    }
    expect(solved).toBeGreaterThan(0);
  });
});

describe("on a grid", () => {
  const scrambled = (roll, rows, columns, pressable) => {
    const steps = gridSteps(rows, columns);
    const pressed = steps.filter(() => roll(2));
    const start = steps.map((_, cell) => pressed.reduce((sum, row) => sum ^ row[cell], 0));
    return { start, steps, sizes: start.map(() => 2), pressable, isGoal: isOff };
  };

  test.each(["lit", "alternating"])(
    "the beam's invariant and narrow rounds lose nothing: %s",
    (pressable) => {
      const roll = dice(5);
      for (let i = 0; i < 60; i++) {
        const [rows, columns] = [
          [4, 4],
          [3, 5],
          [2, 7],
        ][i % 3];
        const puzzle = scrambled(roll, rows, columns, pressable);
        const options = { pressable, timeLimit: Infinity };
        const exact = solveInOrder(puzzle.start, { ...options, shape: [rows, columns] });
        // Locked cells below a row of holes send the same puzzle to the beam.
        const padded = [...puzzle.start, ...list(columns, () => null), ...list(5 * columns, () => 0)];
        const locked = list(5 * columns, (at) => [rows + 1 + Math.floor(at / columns), at % columns]);
        const result = solveInOrder(padded, { ...options, shape: [rows + 6, columns], locked });
        expect([result.solvable, result.count]).toEqual([exact.solvable, exact.count]);
        if (result.solvable) expect(reachesGoal(puzzle, result.sequence, columns)).toBe(true);
      }
    },
  );

  test("a search that is cut short has a sequence that works, and a bound that does not pass the count", () => {
    const roll = dice(6);
    let unproven = 0;
    for (let i = 0; i < 30; i++) {
      const puzzle = scrambled(roll, 7, 7, "lit");
      const options = { shape: [7, 7], pressable: "lit" };
      const cut = solveInOrder(puzzle.start, { ...options, timeLimit: 0 });
      const longer = solveInOrder(puzzle.start, { ...options, timeLimit: 50 });
      for (const { sequence } of [cut, longer]) expect(reachesGoal(puzzle, sequence, 7)).toBe(true);
      expect(cut.lowerBound).toBeLessThanOrEqual(longer.count);
      expect(cut.optimal).toBe(cut.lowerBound === cut.count);
      if (cut.optimal) expect(cut).toEqual(longer);
      else unproven++;
    }
    expect(unproven).toBeGreaterThan(0);
  });

  test.each([
    { rule: "lines", colors: 3 },
    { rule: "king", wrap: true, colors: 3, twoWay: true },
    { rule: "hex", goal: "uniform" },
  ])("with no restriction, the count is that of solve: %j", (options) => {
    const roll = dice(7);
    for (let i = 0; i < 10; i++) {
      const presses = list(3, () => list(3, () => roll(2)));
      const { goal, ...rules } = options;
      const board = new Puzzle([3, 3], rules).apply(Board.filled([3, 3], 0), presses);
      expect(solveInOrder(board, options).count).toBe(solve(board, options).count);
    }
  });
});

test("equal presses come together where the order allows", () => {
  const rule = { buttons: [[0], [1], [2]] };
  const { sequence } = solveInOrder([3, 3, 3], { rule, colors: 4, stops: true, twoWay: true });
  expect(sequence.filter(({ button }, i) => button[0] !== sequence[i - 1]?.button[0])).toHaveLength(3);
  expect(sequence.map(({ back }) => back)).toEqual(list(9, () => true));
});

test("a button past the 128th can be turned back", () => {
  const matrix = list(200, (i) => [i === 199 ? 1 : 0, 0]);
  const { sequence } = solveInOrder([1, 0], { rule: { matrix }, colors: 3, stops: true, twoWay: true });
  expect(sequence).toEqual([{ button: [199], back: true }]);
});

test("where the beam runs out of memory, breadth-first search still proves that there is no sequence", () => {
  // Every press changes the sum of the sliders by two, and the goal's sum is odd.
  const matrix = list(9, (button) => list(9, (cell) => Number(cell === button || cell === (button + 1) % 9)));
  const options = { rule: { matrix }, colors: 5, stops: true, twoWay: true, goal: 3, timeLimit: Infinity };
  expect(
    solveInOrder(
      list(9, () => 2),
      options,
    ).solvable,
  ).toBe(false);
});

test("no press on a lit cell leaves every cell lit", () => {
  const options = { pressable: "lit", goal: "on", timeLimit: 0 };
  expect(solveInOrder(Board.filled([7, 7], 1).with([0, 0], 0), options).solvable).toBe(false);
});

describe("refuses", () => {
  const rule = { buttons: [[0, 1, 2]] };
  test.each([
    [[0, 1, 1], { colors: [3, 4] }, "BAD_OPTION", /colors is \[3, 4\], but expected 3 numbers/],
    [[0, 1, 1], { colors: [3, 1, 4] }, "BAD_OPTION", /colors\[1\] is 1/],
    [[0, 3, 1], { colors: [5, 3, 4] }, "BAD_BOARD", /^cell \[1\]: found 3, but expected a value from 0 to 2/],
    ["0 1 7", { colors: [5, 3, 4] }, "BAD_BOARD", /^cell \[2\]: found 7, but expected a value from 0 to 3/],
    [[0, 1, 1], { colors: [5, 3, 4], goal: 3 }, "BAD_BOARD", /^goal: cell \[1\]: found 3/],
    [[0, 1, 1], { stops: "yes" }, "BAD_OPTION", /stops is "yes"/],
    [[0, 1, 1], { pressable: "unlit" }, "BAD_OPTION", /pressable is "unlit"/],
    [[0, 1, 1], { pressable: "lit", rule }, "BAD_OPTION", /buttons are not cells/],
    [[0, 1, 1], { costs: [1, 2, 3] }, "BAD_OPTION", /"costs"/],
    [Board.filled([17, 17], 1), {}, "TOO_LARGE", /289 cells to solve in order, but the limit is 256/],
    [[1, 0], { rule: { buttons: list(257, () => [0]) } }, "TOO_LARGE", /257 buttons/],
    [
      [1, 0, 0],
      { rule, colors: [97, 89, 83], timeLimit: Infinity },
      "TOO_LARGE",
      /presses, but the limit is 100,000/,
    ],
    [[1, 0, 0], { rule, colors: [251, 241, 239], timeLimit: 0 }, "NOT_FOUND", /within `timeLimit`/],
  ])("%j with %j", (board, options, code, message) => {
    expect(() => solveInOrder(board, options)).toThrow(refusal(code, message));
  });

  test.each([{ stops: true }, { pressable: "lit" }, { colors: [2, 3] }])(
    "%j elsewhere, by name",
    async (options) => {
      const named = refusal("BAD_OPTION", /solveInOrder/);
      expect(() => solve([0, 1], options)).toThrow(named);
      expect(() => new Puzzle([2], options)).toThrow(named);
      await expect(solveAsync([0, 1], options)).rejects.toThrow(named);
    },
  );
});
