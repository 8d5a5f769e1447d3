import { expect, test } from "vitest";
import { Board, Puzzle, solve } from "../src/index.ts";
import {
  allSolutions,
  applyPresses,
  buttonsOf,
  byShortest,
  cellsOf,
  countOf,
  isWitness,
  meetsGoal,
  sizeOf,
  targetsOf,
} from "./oracle.ts";
import { buttonsWithin, forSeeds, randomFrom } from "./solver/modular/brute.ts";

const RULES = ["cross", "king", "diagonal", "cross-no-self", "lines", "knight"];

const pick = (random, choices) => choices[random(choices.length)];
const listOf = (length, entry) => Array.from({ length }, (_, index) => entry(index));
const boardOf = ({ shape }, values) => Board.from(values, { shape });
const sorted = (boards) => Array.from(boards, (board) => board.values().map(Number)).sort(byShortest);

/** A puzzle with few enough press vectors to try them all, a board and a goal. */
function randomJob(random, colors) {
  const most = buttonsWithin(7000, colors);
  const shapes = [[1], [2], [3], [5], [8], [2, 2], [1, 3], [2, 3], [4, 2], [2, 1, 2], [2, 2, 2]];
  const shape = pick(
    random,
    shapes.filter((each) => sizeOf(each) <= most),
  );
  const cells = sizeOf(shape);
  const spec = { shape, colors, rule: pick(random, RULES), wrap: random(3) === 0 };
  if (random(2)) {
    // With so few cells, many lists repeat an index.
    spec.rule = { buttons: listOf(1 + random(most), () => listOf(random(7), () => random(cells))) };
    spec.wrap = undefined;
  } else if (cells > 2 && random(4) === 0) spec.locked = [cellsOf(shape)[0]];
  spec.holes = cells > 2 && random(4) === 0 ? [1 + random(cells - 1)] : [];

  const draw = () => listOf(cells, (cell) => (spec.holes.includes(cell) ? null : random(colors)));
  const goal = pick(random, ["off", "on", "uniform", draw().map((value) => (random(3) ? value : null))]);
  const reached = targetsOf(spec, goal)
    .at(-1)
    .map((value, cell) => (spec.holes.includes(cell) ? null : (value ?? 0)));
  const scramble = buttonsOf(spec).map((list) => (list ? random(colors) : 0));
  const board = random(3) ? applyPresses(spec, reached, scramble) : draw();
  const puzzle = new Puzzle(boardOf(spec, board), {
    colors,
    rule: spec.rule,
    wrap: spec.wrap,
    locked: spec.locked,
  });
  return { spec, puzzle, board, goal, options: { goal: Array.isArray(goal) ? boardOf(spec, goal) : goal } };
}

test.each([3, 4, 6, 8, 9, 12])(
  "with %i colours every answer is that of trying every press vector",
  (colors) => {
    forSeeds(60, (random) => {
      const { spec, puzzle, board, goal, options } = randomJob(random, colors);
      const input = boardOf(spec, board);
      const expected = allSolutions(spec, board, goal);
      expect(puzzle.countSolutions(input, options)).toBe(BigInt(expected.length));
      expect(sorted(puzzle.solutions(input, options)).join(" ")).toBe(expected.join(" "));

      // A puzzle makes tables once it is used again, and they must change nothing.
      for (let use = 0; use < 3; use++) {
        const result = puzzle.solve(input, options);
        expect(result.solvable).toBe(expected.length > 0);
        if (result.solvable) {
          const count = countOf(expected[0]);
          expect(result).toMatchObject({ count, lowerBound: count, optimal: true });
          expect(sorted([result.presses])[0]).toEqual(expected[0]);
        } else {
          const proofs = targetsOf(spec, goal).map((target, i) =>
            isWitness(spec, board, target, result.witnesses[i].values()),
          );
          expect(proofs).not.toContain(false);
        }
      }
      if (expected.length === 0) return;

      const ties = expected.filter((presses) => countOf(presses) === countOf(expected[0]));
      expect(sorted(puzzle.solutions(input, { ...options, shortest: true }))).toEqual(ties);
      const total = 2 + random(6);
      const shards = listOf(total, (index) => puzzle.solve(input, { ...options, shard: [index, total] }));
      expect(
        shards.every(({ shard, lowerBound }) => shard.complete && lowerBound <= countOf(expected[0])),
      ).toBe(true);
      expect(sorted(shards.map((shard) => shard.presses))[0]).toEqual(expected[0]);
    });
  },
);

test.each([3, 4, 6, 8, 9, 12])(
  "with %i colours the census is that of trying every press vector",
  (colors) => {
    forSeeds(25, (random) => {
      const { spec, puzzle, board } = randomJob(random, colors);
      const goal = pick(random, ["off", "on", "uniform"]);
      const buttons = buttonsOf(spec);
      const fewest = new Map();
      for (const [value] of targetsOf(spec, goal)) {
        const target = board.map((cell) => (cell === null ? null : value));
        for (const presses of cellsOf(buttons.map((list) => (list ? colors : 1)))) {
          const undone = presses.map((times) => (colors - times) % colors);
          const key = applyPresses(spec, target, undone, buttons).join();
          fewest.set(key, Math.min(fewest.get(key) ?? Infinity, countOf(presses)));
        }
      }
      const expected = [];
      for (const count of fewest.values()) expected[count] = (expected[count] ?? 0) + 1;
      expect(puzzle.census({ goal })).toEqual(expected);
    });
  },
);

test("the five dials take 6 presses and have 4 solutions", () => {
  const rule = {
    buttons: [
      [0, 1],
      [0, 1, 2],
      [2, 3],
      [3, 4],
      [4, 0],
    ],
  };
  const dials = [0, 2, 2, 0, 3];
  const result = solve(dials, { colors: 4, rule, goal: "uniform" });
  expect([result.count, result.presses.values()]).toEqual([6, [1, 0, 1, 2, 2]]);
  expect(new Puzzle([5], { colors: 4, rule }).countSolutions(dials, { goal: "uniform" })).toBe(4n);
});

test("a cell that a button lists twice is stepped twice", () => {
  const options = { colors: 4, rule: { buttons: [[0, 0, 1]] } };
  expect(solve([2, 1], options).count).toBe(3);
  expect(solve([1, 1], options).solvable).toBe(false);
});

test.each([
  [4, 4, 64],
  [5, 3, 27],
])("a square of side %i with %i colours has %i quiet patterns", (side, colors, count) => {
  const spec = { shape: [side, side], colors };
  const puzzle = new Puzzle(spec.shape, { colors });
  const off = Board.filled(spec.shape, 0);
  expect(puzzle.countSolutions(off)).toBe(BigInt(count));
  const patterns = Array.from(puzzle.quietPatterns(), (pattern) => pattern.values());
  expect(patterns.length).toBe(puzzle.nullity);
  const sums = cellsOf(patterns.map(() => colors)).map((times) =>
    listOf(side * side, (i) => countOf(patterns.map((pattern, j) => pattern[i] * times[j])) % colors),
  );
  expect(new Set(sums.map(String)).size).toBe(count);
  for (const presses of sums) expect(countOf(applyPresses(spec, off.values(), presses))).toBe(0);
});

test.each([3, 4, 6, 128, 210, 251, 255])(
  "with %i colours larger boards get a solution or a witness",
  (colors) => {
    forSeeds(12, (random) => {
      const shape = pick(random, [
        [5, 5],
        [17, 9],
        [3, 4, 5],
        [14, 14],
      ]);
      const holes = listOf(random(2) * 6, () => random(sizeOf(shape)));
      const options = { colors, rule: pick(random, RULES), wrap: random(3) === 0 };
      const spec = { shape, holes, ...options };
      const draw = (below) => listOf(sizeOf(shape), (cell) => (holes.includes(cell) ? null : random(below)));
      const scramble = draw(colors);
      const isScrambled = random(2) === 0;
      const board = isScrambled ? applyPresses(spec, draw(1), scramble) : scramble;
      const result = solve(boardOf(spec, board), { ...options, timeLimit: 10 });
      if (isScrambled)
        expect(result.lowerBound).toBeLessThanOrEqual(
          countOf(scramble.map((times) => (colors - times) % colors)),
        );
      if (result.solvable)
        expect(meetsGoal(spec, applyPresses(spec, board, result.presses.values()))).toBe(true);
      else expect(isWitness(spec, board, targetsOf(spec)[0], result.witnesses[0].values())).toBe(true);
    });
  },
);

test.each([
  ["cross", 53, 3],
  ["cross", 39, 4],
  ["king", 26, 6],
  ["lines", 19, 3],
])(
  "a few presses of %s on side %i with %i colours are proven among trillions of solutions",
  (rule, side, colors) => {
    const random = randomFrom(side);
    const spec = { shape: [side, side], rule, colors };
    const presses = Array(side * side).fill(0);
    for (let press = 0; press < 7; press++) presses[random(presses.length)] = 1;
    const board = boardOf(
      spec,
      applyPresses(
        spec,
        presses.map(() => 0),
        presses.map((times) => times * (colors - 1)),
      ),
    );
    const puzzle = new Puzzle(spec.shape, { rule, colors });
    expect(puzzle.countSolutions(board)).toBeGreaterThan(10n ** 12n);
    const result = puzzle.solve(board, { timeLimit: 60_000 });
    expect([result.optimal, result.presses.values()]).toEqual([true, presses]);
  },
);
