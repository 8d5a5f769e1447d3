import fc from "fast-check";
import { expect, test } from "vitest";
import { Puzzle } from "../../src/index.ts";
import { applyPresses, buttonsOf, cellsOf, priceOf, sizeOf, targetsOf } from "../oracle.ts";
import { deal, goalOf, puzzleOf, refusal, shapes, specs } from "../support/puzzles.ts";

const choose = (n, k) => (k === 0n ? 1n : (choose(n - 1n, k - 1n) * n) / k);
const binomials = (n) => Array.from({ length: n + 1 }, (_, k) => Number(choose(BigInt(n), BigInt(k))));

/** Plays every way to press, backwards from every board that meets the goal. */
function slowCensus(spec, goal) {
  const { colors, holes, shape } = spec;
  const buttons = buttonsOf(spec);
  const ends = cellsOf(
    Array.from({ length: sizeOf(shape) }, (_, i) => (holes.includes(i) ? 1 : colors)),
  ).filter((board) =>
    targetsOf(spec, goal).some((end) =>
      end.every((v, i) => v === null || holes.includes(i) || v === board[i]),
    ),
  );
  const fewest = new Map();
  for (const presses of cellsOf(buttons.map((list) => (list ? colors : 1)))) {
    for (const end of ends) {
      const board = `${applyPresses(
        spec,
        end,
        presses.map((times) => (colors - times) % colors),
        buttons,
      )}`;
      fewest.set(board, Math.min(fewest.get(board) ?? Infinity, priceOf(spec, presses).count));
    }
  }
  const counts = [];
  for (const count of fewest.values()) counts[count] = (counts[count] ?? 0) + 1;
  return counts;
}

test.each([
  [2, 8],
  [3, 5],
  [4, 4],
])("with %i colours and no quiet pattern, the census is that of every press vector", (colors, cells) => {
  fc.assert(
    fc.property(specs(shapes(cells), colors), fc.boolean(), fc.nat(), (plain, twoWay, seed) => {
      const spec = { ...plain, twoWay };
      const puzzle = puzzleOf(spec);
      fc.pre(puzzle.nullity === 0);
      const { goal } = deal(spec, seed);
      expect(puzzle.census({ goal: goalOf(spec.shape, goal) })).toEqual(slowCensus(spec, goal));
    }),
  );
});

test("it goes on for as long as its counts are safe integers", () => {
  const lamps = (count) => new Puzzle([count], { rule: { offsets: [[0]] } });
  expect(new Puzzle([6, 6]).census()).toEqual(binomials(36));
  expect(new Puzzle([6, 6]).census({ goal: "uniform" }).reduce((a, b) => a + b)).toBe(2 ** 36);
  expect(lamps(56).census()).toEqual(binomials(56));
  expect(lamps(55).census({ goal: "uniform" })).toEqual(
    binomials(55)
      .slice(0, 28)
      .map((count) => 2 * count),
  );
  for (const count of [57, 58, 100_000])
    for (const goal of ["off", "uniform"])
      expect(() => lamps(count).census({ goal })).toThrow(refusal("TOO_LARGE", /2\^53/));
});
