import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { makeLayout } from "../../src/board/layout.ts";
import { Board, Puzzle } from "../../src/index.ts";
import * as choice from "../../src/solver/batches/choice.ts";
import * as slices from "../../src/solver/batches/sliced.ts";
import * as tables from "../../src/solver/batches/tables.ts";
import { Solver } from "../../src/solver/solver.ts";
import { applyPresses, buttonsOf, eliminate } from "../oracle.ts";
import { boardOf, deal, dice, goalOf, pressesOf, puzzleOf, shapes, specs } from "../support/puzzles.ts";

const pack = (values) => (values.length ? [...Board.from(values, { shape: [values.length] }).toBits()] : []);
const LENGTHS = [1, 2, 127, 128, 129, 511, 512, 513, 1100];

/** Returns whether `make` gave a batch, which must then agree with the oracle. */
function agrees(make, spec, seed, fixedGoal) {
  const buttons = buttonsOf(spec);
  const roll = dice(seed);
  const { board, goal: dealt } = deal(spec, seed, buttons);
  const goal = fixedGoal ?? dealt;
  const start = fixedGoal ? board.map(() => 0) : board;
  const boards = Array.from({ length: 5 }, (_, i) =>
    i < 3
      ? applyPresses(
          spec,
          start,
          buttons.map((list) => (list === null ? 0 : roll(2))),
          buttons,
        )
      : board.map((value) => (value === null ? null : roll(2))),
  );
  const answers = boards.map((each) => eliminate(spec, each, goal, buttons));
  if (answers[0].nullity > 10 || buttons.length === 0) return false;
  // The oracle compares only 2^8 solutions, so past that the search stands in.
  for (const [i, answer] of answers.entries()) {
    if (!answer.solvable || answer.shortest) continue;
    const options = { goal: goalOf(spec.shape, goal), timeLimit: Infinity };
    answer.shortest = pressesOf(puzzleOf(spec).solve(boardOf(spec.shape, boards[i]), options).presses);
  }
  const picks = Array.from({ length: LENGTHS[seed % LENGTHS.length] }, () => roll(5));
  // A value at a hole is ignored.
  const packed = boards.map((each) => pack(each.map((value) => value ?? roll(2))));
  const shortest = answers.map((each) => pack(each.shortest ?? buttons.map(() => 0)));
  let batch = null;
  const forced = vi.spyOn(choice, "batchFor").mockImplementation((equations) => {
    batch = make(equations);
    return batch;
  });
  try {
    const words = Uint32Array.from(picks.flatMap((i) => packed[i]));
    const { counts, presses } = puzzleOf(spec).solveMany(words, { goal: goalOf(spec.shape, goal) });
    expect(counts.join()).toBe(picks.map((i) => answers[i].shortest?.filter(Boolean).length ?? -1).join());
    expect(presses.join()).toBe(picks.flatMap((i) => shortest[i]).join());
  } finally {
    forced.mockRestore();
  }
  return batch !== null;
}

const reachable = (equations) =>
  equations.system.nullity > 0 && equations.liveCount - equations.system.nullity <= 18
    ? tables.reachable(equations)
    : null;

test.each([
  ["bit slices", slices.sliced, fc.oneof(shapes(40), shapes(170))],
  ["planes", tables.inPlanes, shapes(32)],
  ["the table of reachable boards", reachable, shapes(24)],
])("batches by %s give the oracle's presses for every kind of puzzle and goal", (_, make, sizes) => {
  let ran = 0;
  fc.assert(
    fc.property(specs(sizes), fc.nat(), (spec, seed) => {
      ran += Number(agrees(make, spec, seed));
    }),
    { numRuns: 200 },
  );
  expect(ran).toBeGreaterThan(30);
});

test.each([
  // Counts in bytes and in 16 bits, an odd nullity, the most patterns, and the extra buttons of `lines`.
  { shape: [9, 9] },
  { shape: [16, 16] },
  { shape: [5, 5], rule: "king" },
  { shape: [4, 7], rule: "lines" },
  { shape: [8, 8], rule: "lines" },
  { shape: [8, 3], rule: "king" },
  { shape: [3, 7, 7] },
  { shape: [2, 10], rule: "king" },
])("bit slices solve %j for each goal", (spec) => {
  for (const [i, goal] of ["off", "on", "uniform"].entries())
    expect(agrees(slices.sliced, spec, 6 + i, goal)).toBe(true);
});

test("the table of reachable boards takes boards and presses of several words", () => {
  const roll = dice(1);
  const lists = (count, lights) =>
    Array.from({ length: count }, () => [...Array(lights).keys()].filter(() => roll(2)));
  const few = lists(9, 70);
  const sums = few.map((list, i) =>
    [...Array(70).keys()].filter((at) => list.includes(at) !== few.at(i - 1).includes(at)),
  );
  expect(agrees(reachable, { shape: [70], rule: { buttons: [...few, ...sums] } }, 7, "off")).toBe(true);

  // Past the limit on the nullity, which holds only for a search.
  const puzzle = new Puzzle([12], { rule: { buttons: lists(70, 12) } });
  const boards = Uint32Array.from({ length: 20 }, () => roll(4096));
  const results = [...boards].map((word) =>
    puzzle.solve(Board.fromBits([12], Uint32Array.of(word)), { timeLimit: Infinity }),
  );
  const { counts, presses } = puzzle.solveMany(boards);
  expect([...counts]).toEqual(results.map(({ count }) => count));
  expect([...presses]).toEqual(results.flatMap((result) => [...result.presses.toBits()]));
});

test.each([
  [[5, 5], {}, 1e6, ["inPlanes"]],
  [[4, 6], { wrap: true }, 100, ["inPlanes"]],
  [[5, 5], { rule: "king" }, 1e6, ["reachable"]],
  [[9, 9], {}, 1e4, ["sliced"]],
  [[40, 40], {}, 10, []],
  [[40, 40], {}, 100, ["sliced"]],
  [[19, 19], {}, 1e6, []],
])("on %j with %j, %i boards pay for %j", (shape, options, count, expected) => {
  const spies = [vi.spyOn(tables, "inPlanes"), vi.spyOn(tables, "reachable"), vi.spyOn(slices, "sliced")];
  const batch = choice.batchFor(new Solver(makeLayout(shape, null, options)).whole, count);
  const made = ["inPlanes", "reachable", "sliced"].filter((_, i) => spies[i].mock.calls.length > 0);
  const [result = null] = spies.flatMap(({ mock }) => mock.results.map(({ value }) => value));
  vi.restoreAllMocks();
  expect(made).toEqual(expected);
  expect(batch).toBe(result);
});

test.each([
  // The most patterns, counts past a byte, a core near the most columns, and nearly the most cells.
  [[29, 29], {}],
  [[44, 44], { locked: [[3, 5]] }],
  [[249, 249], { wrap: true }],
  [[249, 249], {}],
])("bit slices agree with the search on %j with %j", (shape, options) => {
  const puzzle = new Puzzle(shape, options);
  const boards = [0, 1, 2].map((seed) => puzzle.generate({ seed }));
  boards.push(boards[0].with([0, 1], 1 - boards[0].get([0, 1])));
  const results = boards.map((board) => puzzle.solve(board, { timeLimit: Infinity }));
  const forced = vi.spyOn(choice, "batchFor").mockImplementation(slices.sliced);
  const { counts, presses } = puzzle.solveMany(
    Uint32Array.from(boards.flatMap((board) => [...board.toBits()])),
  );
  expect(forced).toHaveLastReturnedWith(expect.any(Function));
  forced.mockRestore();
  expect([...counts]).toEqual(results.map(({ count }) => count ?? -1));
  expect(presses.join()).toBe(
    results.map((each) => (each.presses ?? Board.filled(shape, 0)).toBits()).join(),
  );
});
