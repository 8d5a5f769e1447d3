import fc from "fast-check";
import { expect, test } from "vitest";
import { bitRing } from "../../src/algebra/ring.ts";
import { makeLayout } from "../../src/board/layout.ts";
import { BitMatrix } from "../../src/gf2.ts";
import { Puzzle } from "../../src/index.ts";
import { algebraFor } from "../../src/solver/linear-algebra.ts";
import { peeledSystem } from "../../src/solver/routes/peel/peel.ts";
import { commutes, planStencil } from "../../src/solver/routes/stencil/plan.ts";
import { stencilSystem } from "../../src/solver/routes/stencil/stencil.ts";
import { Solver } from "../../src/solver/solver.ts";
import { applyPresses, buttonsOf, eliminate, isWitness, sizeOf } from "../oracle.ts";
import { deal, dice, expectSound, shapes } from "../support/puzzles.ts";

const HEX = {
  offsets: [
    [0, 0],
    [0, 1],
    [0, -1],
    [1, 0],
    [-1, 0],
    [1, -1],
    [-1, 1],
  ],
};
const NAMES = ["cross", "king", "diagonal", "cross-no-self", "knight"];

const layoutOf = ({ shape, ...options }) => makeLayout(shape, null, options);

/** Runs the route itself, whatever the table would choose, and has the oracle check all that it gives. */
function expectRight(spec, seed, nullity) {
  const plan = planStencil(layoutOf(spec).incidence);
  const system = stencilSystem(plan);
  expect(system.nullity).toBe(nullity);
  const buttons = buttonsOf(spec);
  const blank = Array(sizeOf(spec.shape)).fill(0);
  const unpacked = (vector) => blank.map((_, i) => bitRing.get(vector, i));
  const effectOf = (presses) => applyPresses(spec, blank, presses, buttons);
  const roll = dice(seed);
  const noise = () => blank.map(() => roll(2));
  let witnesses = 0;
  for (const change of [effectOf(noise()), noise(), noise()]) {
    const { presses, witness } = system.solve(bitRing.adopt(Uint8Array.from(change), blank.length));
    if (presses) expect(effectOf(unpacked(presses)).join("")).toBe(change.join(""));
    else expect(isWitness(spec, change, blank, unpacked(witness), buttons)).toBe(true);
    if (witness) witnesses++;
  }
  const patterns = Array.from({ length: Math.min(nullity, 6) }, (_, i) =>
    unpacked(system.pattern(nullity - 1 - i)),
  );
  for (const pattern of patterns) expect(effectOf(pattern)).not.toContain(1);
  if (nullity > 0) expect(BitMatrix.from(patterns).rank()).toBe(patterns.length);
  return { plan, witnesses };
}

const routeOf = (spec) => new Solver(layoutOf(spec)).whole.route.name;

const expectLikePeeling = (spec, seed) =>
  expectRight(spec, seed, peeledSystem(layoutOf(spec), null, algebraFor(2)).nullity);

test("any stencil on any small grid agrees with textbook elimination", () => {
  const specs = shapes(130).chain((shape) => {
    const offset = (reach) => fc.tuple(...shape.map(() => fc.integer({ min: -reach, max: reach })));
    const offsets = (reach) =>
      fc.record({ offsets: fc.array(offset(reach), { minLength: 1, maxLength: 7 }) });
    return fc.record({
      shape: fc.constant(shape),
      rule: fc.oneof(fc.constantFrom(...NAMES), offsets(1), offsets(2), offsets(6)),
      wrap: fc.oneof(fc.boolean(), fc.tuple(...shape.map(() => fc.boolean()))),
    });
  });
  const seen = new Set();
  fc.assert(
    fc.property(specs, fc.nat(), (spec, seed) => {
      fc.pre(layoutOf(spec).incidence.steps.length > 0);
      const { nullity } = eliminate(spec, Array(sizeOf(spec.shape)).fill(0), "off");
      const { plan, witnesses } = expectRight(spec, seed, nullity);
      if (witnesses > 0) seen.add(`${commutes(plan)} ${plan.isUpright} ${plan.axes[0].wraps}`);
    }),
    { numRuns: 1000 },
  );
  // Both ways to make a core have given witnesses, upright and turned, between edges and on a ring.
  expect(seen.size).toBe(8);
});

test.each([31, 32, 33, 63, 64, 65, 127, 128, 129])("rows of %i agree with peeling", (side) => {
  const roll = dice(side);
  const wrap = (axes) => Array.from({ length: axes }, () => roll(2) === 0);
  for (const rule of ["knight", HEX]) {
    expectLikePeeling({ shape: [side + roll(2), side], rule }, side);
    expectLikePeeling({ shape: [side, side + 3], rule, wrap: wrap(2) }, side);
    for (const short of [1, 2, 3]) expectLikePeeling({ shape: [short, side], rule, wrap: wrap(2) }, side);
  }
  for (const wraps of [false, wrap(3)]) expectLikePeeling({ shape: [side + 2, 2, side], wrap: wraps }, side);
});

test.each([
  [{ shape: [23, 23, 23] }, true],
  [{ shape: [11, 17, 29] }, true],
  [{ shape: [18, 15, 21], wrap: true }, true],
  [{ shape: [14, 9, 29], wrap: [false, true, false], rule: "cross-no-self" }, true],
  [{ shape: [16, 15, 17], rule: "knight" }, false],
  [{ shape: [15, 12, 18], rule: "diagonal", wrap: true }, false],
  [{ shape: [150, 140], rule: "knight", wrap: true }, false],
])("a core of several hundred agrees with peeling: %j", (spec, byRecurrence) => {
  expect(commutes(expectLikePeeling(spec, 1).plan)).toBe(byRecurrence);
});

test.each([
  ["stencil", { shape: [100, 100, 100] }],
  ["stencil", { shape: [181, 181, 4000] }],
  ["stencil", { shape: [1000, 1000], rule: "knight" }],
  ["stencil", { shape: [1000, 1000], rule: "knight", wrap: true }],
  ["stencil", { shape: [2000, 2000], rule: "knight", wrap: true }],
  ["stencil", { shape: [3000, 3000], rule: "diagonal", wrap: true }],
  ["stencil", { shape: [10_000, 10_000], rule: HEX }],
  ["stencil", { shape: [40, 100_000], rule: HEX }],
  ["stencil", { shape: [15, 1_000_000], rule: HEX }],
  ["peel", { shape: [39, 100_000], rule: HEX }],
  ["peel", { shape: [30, 30], rule: HEX }],
  ["peel", { shape: [1000, 1000], rule: HEX, colors: 3 }],
  ["peel", { shape: [1000, 1000], rule: HEX, locked: [[0, 0]] }],
  ["peel", { shape: [1000, 1000], rule: { offsets: [] } }],
  // Peeling leaves these a much smaller core.
  ["peel", { shape: [20_000, 40], rule: "knight" }],
  ["peel", { shape: [400, 100], rule: { offsets: [[300, 0]] } }],
])("the %s route takes %j", (route, spec) => {
  expect(routeOf(spec)).toBe(route);
});

test("holes in the goal are left to peeling", () => {
  const solver = new Solver(layoutOf({ shape: [128, 128], rule: HEX }));
  const free = new Uint32Array(512).fill(1, 0, 1);
  expect([null, free].map((each) => solver.equations({ targets: [0], free: each }).route.name)).toEqual([
    "stencil",
    "peel",
  ]);
});

test("a stencil that reaches only one way is chased from that side, and leaves no core", () => {
  const rule = {
    offsets: [
      [0, 0],
      [-1, 0],
      [0, -1],
      [-2, 1],
    ],
  };
  expect(expectLikePeeling({ shape: [40, 70], rule }, 1).plan.free).toBe(0);
});

test.each([
  { shape: [97, 97], rule: HEX },
  { shape: [65, 129], rule: HEX },
  { shape: [95, 97], rule: "knight" },
  { shape: [20, 19, 23] },
])("proven answers, and the boards of seeds, are those of peeling: %j", (spec) => {
  const buttons = buttonsOf(spec);
  const puzzle = new Puzzle(spec.shape, { rule: spec.rule });
  const peeled = new Puzzle(spec.shape, { rule: { buttons } });
  expect([routeOf(spec), puzzle.nullity > 0]).toEqual(["stencil", true]);
  const answerOf = ({ solvable, optimal, presses }) => [solvable, optimal, presses?.values().join("")];
  for (let seed = 1; seed <= 4; seed++) {
    const { board } = deal(spec, seed, buttons);
    const result = puzzle.solve(board, { goal: "uniform" });
    expectSound(spec, board, "uniform", result, buttons);
    expect(answerOf(result)).toEqual(answerOf(peeled.solve(board, { goal: "uniform" })));
  }
  const level = { seed: 7, presses: 50 };
  expect(String(puzzle.generate(level))).toBe(String(peeled.generate(level)));
});

test("a board past the limit on pairs is solved", () => {
  const puzzle = new Puzzle([700, 14_000], { rule: HEX });
  const board = puzzle.generate({ seed: 1 });
  const { presses } = puzzle.solve(board, { timeLimit: 0 });
  expect(puzzle.apply(board, presses).cells().next().done).toBe(true);
});
