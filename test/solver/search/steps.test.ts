// The clock is replaced by the sum of the reckoned work, so these tests see how finely that work is cut.
import { afterEach, expect, test, vi } from "vitest";
import { clock } from "../../../src/base/clock.ts";
import { Puzzle } from "../../../src/index.ts";
import { dice } from "../../support/puzzles.ts";

afterEach(() => vi.restoreAllMocks());

test.each([
  [[2000, 2000], { rule: "cross-no-self" }, "off"],
  [[1457, 1457], { colors: 3 }, "off"],
  [[2559, 2559], {}, "uniform"],
  [[500, 500], { rule: "king" }, "off"],
  [[2001, 2001], { rule: "lines" }, "off"],
  [[101, 101], { rule: "lines", colors: 4 }, "off"],
  [[240, 240], { wrap: true, colors: 6 }, "uniform"],
  [[60, 60], { rule: "cross-no-self", colors: 255 }, "uniform"],
  [[29, 29, 29], {}, "off"],
  [[600, 600], {}, "half free"],
])("%j with %j and the goal %s reads the clock every few milliseconds of work", (shape, options, name) => {
  const puzzle = new Puzzle(shape, options);
  const board = puzzle.generate({ seed: 1 });
  const roll = dice(1);
  const goal = name === "half free" ? board.values().map(() => (roll(2) ? null : 0)) : name;
  const stepsMs = [];
  let nowMs = 0;
  vi.spyOn(clock, "now").mockImplementation(() => nowMs);
  vi.spyOn(clock, "charge").mockImplementation((stepNs) => {
    stepsMs.push(stepNs / 1e6);
    nowMs += stepNs / 1e6;
  });
  expect(puzzle.solve(board, { goal, timeLimit: 20 }).canonical).toBe(false);
  expect(Math.max(...stepsMs)).toBeLessThan(5);
  expect(nowMs).toBeGreaterThanOrEqual(20);
  expect(nowMs).toBeLessThan(25);
});
