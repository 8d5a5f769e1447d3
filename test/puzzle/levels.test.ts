import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { clock } from "../../src/base/clock.ts";
import { Puzzle } from "../../src/index.ts";
import { applyPresses, buttonsOf, cellsOf, sizeOf } from "../oracle.ts";
import { puzzleOf, refusal } from "../support/puzzles.ts";

const RING = {
  buttons: [
    [0, 1],
    [1, 2],
    [2, 3],
    [3, 4],
    [4, 0],
  ],
};
const timeLimit = Infinity;

const reachOf = (spec) => buttonsOf(spec).map((list) => list ?? []);

/** Every permutation of the cells that keeps the holes, the goal and what the buttons do, by backtracking. */
function automorphismsOf(spec, goal) {
  const size = sizeOf(spec.shape);
  const reach = reachOf(spec);
  const holes = spec.holes ?? [];
  const effects = (map) =>
    `${reach
      .map((list) =>
        list
          .map((cell) => map[cell])
          .sort()
          .join(" "),
      )
      .sort()}`;
  const found = [];
  const extend = (map) => {
    const cell = map.length;
    if (cell === size) return effects(map) === effects([...map.keys()]) && found.push(map);
    if (holes.includes(cell)) return extend([...map, cell]);
    for (let image = 0; image < size; image++) {
      if (map.includes(image) || holes.includes(image) || goal?.[cell] !== goal?.[image]) continue;
      const next = [...map, image];
      const agree = (a, b) => reach[a].includes(b) === reach[next[a]].includes(next[b]);
      if (spec.rule?.buttons || next.every((_, other) => agree(cell, other) && agree(other, cell)))
        extend(next);
    }
  };
  extend([]);
  return found;
}

/** For each board within `most` presses of the goal, its par and how many solutions have that length. */
function parsOf(spec, goal, most) {
  const colors = spec.colors ?? 2;
  const buttons = buttonsOf(spec);
  const ends = cellsOf(
    Array.from({ length: sizeOf(spec.shape) }, (_, i) => (goal?.[i] === null ? colors : 1)),
  ).map((filling) => filling.map((value, i) => (spec.holes?.includes(i) ? null : (goal?.[i] ?? value))));
  const boards = new Map();
  const visit = (undone, par, from) => {
    for (const end of ends) {
      const key = JSON.stringify(applyPresses(spec, end, undone, buttons));
      const known = boards.get(key);
      if (!known || par < known.par) boards.set(key, { par, ties: 1 });
      else if (par === known.par) known.ties++;
    }
    for (let button = from; button < buttons.length; button++) {
      for (let value = 1; value < colors && buttons[button]; value++) {
        const count = par + (spec.twoWay ? Math.min(value, colors - value) : value);
        if (count <= most) visit(undone.with(button, colors - value), count, button + 1);
      }
    }
  };
  visit(
    buttons.map(() => 0),
    0,
    0,
  );
  return boards;
}

test.each([
  ["a square", { shape: [5, 5] }, 8, 2],
  ["a square with ties", { shape: [4, 4] }, 8, 4],
  ["a rectangle", { shape: [3, 4], rule: "king" }, 4, 3],
  ["a box", { shape: [3, 3, 3] }, 48, 2],
  ["a line", { shape: [7] }, 2, 3],
  ["a torus", { shape: [5, 5], wrap: true }, 200, 2],
  ["a torus with a hole", { shape: [5, 5], wrap: true, holes: [7] }, 8, 2],
  ["a cylinder", { shape: [3, 5], wrap: [false, true] }, 20, 3],
  ["a lock on the diagonal", { shape: [4, 4], locked: [[0, 0]] }, 2, 2],
  ["a square off the centre", { shape: [4, 4], holes: [0, 1, 2, 3, 4, 8, 12] }, 8, 3],
  [
    "tiles with one mirror",
    {
      shape: [3, 4],
      rule: {
        tiles: ["+-++", "x+|+", "+-++"],
        legend: { "+": "cross", "-": "row", "|": "column", x: "king" },
      },
    },
    2,
    3,
  ],
  ["a rhombus of hexagons", { shape: [3, 3], rule: "hex" }, 4, 3],
  ["a cube", { shape: [6, 2, 2], rule: "cube" }, 48, 3],
  ["a cube with a hole", { shape: [6, 3, 3], rule: "cube", holes: [22] }, 8, 2],
  ["a hexagon", { shape: [5, 5], rule: "hex", holes: [0, 1, 5, 19, 23, 24] }, 12, 3],
  [
    "a lopsided rule",
    {
      shape: [3, 3],
      rule: {
        offsets: [
          [0, 0],
          [0, 1],
          [1, 0],
        ],
      },
    },
    2,
    3,
  ],
  ["a ring of dials", { shape: [5], rule: RING, colors: 4 }, 10, 4],
  ["two-way dials", { shape: [5], rule: RING, colors: 4, twoWay: true }, 10, 3],
  ["a goal", { shape: [3, 3] }, 2, 3, [0, 1, 0, 0, 0, 0, 0, 0, 0]],
  ["a goal with holes", { shape: [3, 3] }, 4, 2, [0, null, 0, 0, 1, 0, 0, null, 0]],
])(
  "%s gives each kind of board once, and then says that there are no more",
  (_, spec, order, presses, goal) => {
    const group = automorphismsOf(spec, goal);
    expect(group.length).toBe(order);
    const kindOf = (values) => group.map((map) => `${map.map((cell) => values[cell])}`).sort()[0];
    const boards = [...parsOf(spec, goal, presses)].filter(([, { par }]) => par === presses);
    const puzzle = puzzleOf(spec);
    for (const unique of [false, true]) {
      const wanted = boards.filter(([, { ties }]) => !unique || ties === 1);
      const kinds = [...new Set(wanted.map(([key]) => kindOf(JSON.parse(key))))].sort();
      const options = { number: kinds.length, presses, unique, goal, seed: 1, timeLimit };
      expect(
        puzzle
          .levels(options)
          .map((level) => kindOf(level.values()))
          .sort(),
      ).toEqual(kinds);
      expect(() => puzzle.levels({ ...options, number: kinds.length + 1 })).toThrow(
        refusal("NOT_FOUND", new RegExp(`^found ${kinds.length} of ${kinds.length + 1} levels`)),
      );
    }
  },
);

test("pars rise evenly, and those that run out are made up for by the others", () => {
  const puzzle = new Puzzle([5, 5]);
  const pars = (number, presses) =>
    puzzle.levels({ number, presses, seed: 2, timeLimit }).map((level) => puzzle.solve(level).count);
  expect(pars(6, [3, 5])).toEqual([3, 3, 4, 4, 5, 5]);
  expect(pars(4, [3, 12])).toEqual([3, 6, 9, 12]);
  expect(pars(1, [3, 12])).toEqual([3]);
  // One press gives six kinds of board.
  expect(pars(30, [1, 3])).toEqual([6, 12, 12].flatMap((count, i) => Array(count).fill(i + 1)));
});

test("with a uniform goal, a unique level has no equally short way to the other colour", () => {
  const spec = { shape: [3, 4] };
  const [toOff, toOn] = [0, 1].map((value) => parsOf(spec, Array(12).fill(value), 4));
  fc.assert(
    fc.property(fc.string(), (seed) => {
      const options = { number: 20, presses: 4, goal: "uniform", unique: true, seed, timeLimit };
      for (const level of puzzleOf(spec).levels(options)) {
        const ways = [toOff, toOn].flatMap((pars) => pars.get(JSON.stringify(level.values())) ?? []);
        expect(ways).toEqual([{ par: 4, ties: 1 }]);
      }
    }),
    { numRuns: 10 },
  );
});

test("big boards and tori need no list of their symmetries", () => {
  for (const [wrap, presses] of [
    [false, 2],
    [true, 2],
    [true, 500],
  ]) {
    const pack = new Puzzle([100, 100], { wrap }).levels({ number: 10, presses, seed: 1, timeLimit: 30_000 });
    expect(new Set(pack.map(String)).size).toBe(10);
  }
});

test("text seeds give unrelated boards for other pars and rules, and the same for another spelling", () => {
  const [cross, king] = ["cross", "king"].map((rule) => new Puzzle([6, 6], { rule }));
  const pressed = (puzzle, options) => puzzle.solve(puzzle.generate(options)).presses.values();
  const shared = (a, b) => a.filter((value, i) => value && b[i]).length;
  let [overPars, overRules] = [0, 0];
  for (let day = 0; day < 200; day++) {
    const easy = pressed(cross, { seed: `day ${day}`, presses: 5 });
    overPars += shared(easy, pressed(cross, { seed: `day ${day}`, presses: 6 }));
    overRules += shared(easy, pressed(king, { seed: `day ${day}`, presses: 5 }));
  }
  // By chance, 5 and 6 presses of 36 share 30/36, and 5 and 5 share 25/36.
  expect(Math.abs(overPars - (200 * 30) / 36)).toBeLessThan(45);
  expect(Math.abs(overRules - (200 * 25) / 36)).toBeLessThan(45);
  const spelled = new Puzzle([6, 6], {
    rule: {
      offsets: [
        [0, 0],
        [0, 1],
        [0, -1],
        [1, 0],
        [-1, 0],
      ],
    },
  });
  expect(spelled.generate({ seed: "a", goal: Array(36).fill(0) })).toEqual(cross.generate({ seed: "a" }));
});

test("stored text seeds and packs give the boards that they always have", () => {
  const stored = JSON.parse(readFileSync(new URL("../fixtures/level-seeds.json", import.meta.url), "utf8"));
  expect(stored.length).toBeGreaterThan(10);
  for (const { call, puzzle, options, boards } of stored)
    expect([puzzleOf(puzzle)[call]({ ...options, timeLimit })].flat().map(String)).toEqual(boards);
});

test("what cannot be had is refused with the reason", () => {
  const puzzle = new Puzzle([5, 5]);
  const refuses = (options, code, message) =>
    expect(() => puzzle.levels(options)).toThrow(refusal(code, message));
  refuses(undefined, "BAD_OPTION", /^number/);
  refuses({ number: 0, presses: 3 }, "BAD_OPTION", /^number/);
  for (const presses of [undefined, [5, 3], [1, 2, 3], "3-5", 1.5, -1])
    refuses({ number: 1, presses }, "BAD_OPTION", /^presses/);
  refuses({ number: 1, presses: 3, unique: 1 }, "BAD_OPTION", /^unique/);
  refuses({ number: 2 ** 21, presses: 3 }, "TOO_LARGE", /levels/);
  refuses({ number: 2, presses: [3, 16], timeLimit }, "NOT_FOUND", /^found 1 of 2 levels: .*hardest need 15/);
  refuses({ number: 9, presses: 9, timeLimit: 0 }, "NOT_FOUND", /^found 0 of 9 levels: .*time limit/);
  expect(() => new Puzzle([3], { costs: [1, 2, 3] }).levels({ number: 1, presses: 1 })).toThrow(
    refusal("UNSUPPORTED", /costs/),
  );
});

test("a pack that runs out of time names the pars that gave nothing, and why", () => {
  // Each reading takes a millisecond, so the limit is a number of steps: enough for par 13, but not to list par 14.
  let now = 0;
  const reading = vi.spyOn(clock, "now").mockImplementation(() => now++);
  onTestFinished(() => reading.mockRestore());
  const options = { number: 4, presses: [12, 15], unique: true, seed: 1, timeLimit: 60_000 };
  expect(() => new Puzzle([5, 5]).levels(options)).toThrow(
    refusal(
      "NOT_FOUND",
      /^found 2 of 4 levels: pars 14 and 15 gave nothing; every board .* par 14 has several shortest/,
    ),
  );
});
