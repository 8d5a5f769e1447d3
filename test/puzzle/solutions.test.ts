import fc from "fast-check";
import { expect, test } from "vitest";
import { Board, Puzzle } from "../../src/index.ts";
import { allSolutions, byShortest, countOf } from "../oracle.ts";
import { deal, pressesOf, puzzleOf, refusal, shapes, specs } from "../support/puzzles.ts";

const sorted = (boards) => [...boards].map(pressesOf).sort(byShortest);

test.each([
  [2, 9],
  [3, 5],
  [4, 4],
  [6, 4],
])("with %i colours, all solutions and quiet patterns are those of the oracle", (colors, mostCells) => {
  fc.assert(
    fc.property(specs(shapes(mostCells), colors), fc.nat(), (spec, seed) => {
      const puzzle = puzzleOf(spec);
      const { board, goal } = deal(spec, seed);
      const all = allSolutions(spec, board, goal);
      expect(puzzle.countSolutions(board, { goal })).toBe(BigInt(all.length));
      expect(sorted(puzzle.solutions(board, { goal }))).toEqual(all);
      expect(sorted(puzzle.solutions(board, { goal, shortest: true }))).toEqual(
        all.filter((each) => countOf(each) === countOf(all[0])),
      );

      const quiet = allSolutions(spec, board, board);
      const patterns = [...puzzle.quietPatterns()].map(pressesOf);
      const span = new Map([[`${quiet[0]}`, quiet[0]]]);
      for (const sum of span.values()) {
        for (const next of patterns.map((pattern) => sum.map((times, i) => (times + pattern[i]) % colors)))
          span.set(`${next}`, next);
      }
      expect([...span.values()].sort(byShortest)).toEqual(quiet);
      // A group needs as many generators as it has factors for its most frequent prime.
      const factors = (prime) =>
        Math.log(quiet.filter((each) => each.every((times) => (times * prime) % colors === 0)).length) /
        Math.log(prime);
      const fewest = Math.round(Math.max(factors(2), factors(3)));
      expect([puzzle.nullity, patterns.length]).toEqual([fewest, fewest]);
    }),
    { numRuns: 120 },
  );
});

test("the first of 2^64 solutions come at once, but all of the shortest are refused", () => {
  const puzzle = new Puzzle([79, 79]);
  const board = Board.filled([79, 79], 1);
  const [first, second] = puzzle.solutions(board);
  expect(puzzle.countSolutions(board)).toBe(2n ** 64n);
  expect(first.equals(second)).toBe(false);
  for (const presses of [first, second]) expect([...puzzle.apply(board, presses).cells()]).toEqual([]);
  expect(() => puzzle.solutions(board, { shortest: true })).toThrow(refusal("TOO_LARGE", /2\^64 .* 2\^32/));
});

test.each([2, 3])("with %i colours, following the hints ends in exactly count presses", (colors) => {
  const puzzle = new Puzzle([5, 5], { colors });
  for (let seed = 0; seed < 10; seed++) {
    let board = puzzle.generate({ seed });
    for (let left = puzzle.solve(board).count; left > 0; left--) {
      const result = puzzle.solve(board);
      const [next] = result.presses.cells();
      expect(result.count).toBe(left);
      board = puzzle.press(board, next);
    }
    expect([...board.cells()]).toEqual([]);
  }
});
