import { afterEach, expect, test, vi } from "vitest";
import { clock } from "../src/base/clock.ts";
import { Board, Puzzle, solve } from "../src/index.ts";
import { refusal } from "./support/puzzles.ts";

afterEach(() => vi.restoreAllMocks());

/** Sets the host's clock, and gives the time after that. */
function setClock(milliseconds) {
  vi.spyOn(process, "uptime").mockReturnValue(milliseconds / 1000);
  vi.spyOn(performance, "now").mockReturnValue(milliseconds);
  return clock.now();
}

test("charged work does not count while the host's clock moves, even in coarse ticks", () => {
  const began = setClock(1000);
  for (let tick = 1; tick <= 8; tick++) {
    for (let step = 0; step < 300; step++) {
      clock.charge(1e6);
      expect(clock.now() - began).toBe(125 * (tick - 1));
    }
    setClock(1000 + 125 * tick);
  }
});

test("charged work counts once the host's clock stands still, and time never goes back", () => {
  const began = setClock(5000);
  clock.charge(600e6);
  expect(clock.now() - began).toBe(600);
  clock.charge(1e6);
  expect(clock.now() - began).toBe(601);
  expect(setClock(5125) - began).toBe(726);
});

test.each([0, 7000])("time limits fire on a clock that stays at %i", (reading) => {
  setClock(reading);
  expect(solve(Board.filled([79, 79], 1), { timeLimit: 20 }).optimal).toBe(false);
  const puzzles = [
    [new Puzzle([9, 9]), 70],
    [new Puzzle([11, 11], { colors: 3 }), 230],
  ];
  for (const [puzzle, presses] of puzzles) {
    expect(() => puzzle.generate({ presses, seed: 1, timeLimit: 20 })).toThrow(
      refusal("NOT_FOUND", /time limit/),
    );
  }
});
