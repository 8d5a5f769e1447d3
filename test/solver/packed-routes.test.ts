// The polynomial and Kronecker routes, against the oracle and against peeling.
import fc from "fast-check";
import { expect, test } from "vitest";
import { makeLayout } from "../../src/board/layout.ts";
import { Board, Puzzle } from "../../src/index.ts";
import { peeledSystem } from "../../src/solver/routes/peel/peel.ts";
import { Solver } from "../../src/solver/solver.ts";
import { applyPresses, buttonsOf, cellsOf, eliminate, isWitness } from "../oracle.ts";
import { dice, expectSound, pressesOf } from "../support/puzzles.ts";

const WRAPS = [false, true, [true, false], [false, true]];
const RULES = [
  { rule: "diagonal" },
  ...["cross", "cross-no-self", "king"].flatMap((rule) => WRAPS.map((wrap) => ({ rule, wrap }))),
];
const AWKWARD = [31, 32, 33, 55, 56, 57, 63, 64, 65, 127, 128, 129];

const solverOf = ({ shape, ...options }) => new Solver(makeLayout(shape, null, options));

/** Checks the route's own answers, which no table or list of witnesses stands in for. Returns the witnesses seen. */
function expectRight(spec, nullity) {
  const { whole, layout, ring, algebra } = solverOf(spec);
  const { system, route } = whole;
  const name = JSON.stringify(spec);
  const buttons = buttonsOf(spec);
  const blank = buttons.map(() => 0);
  const listed = (vector) => blank.map((_, i) => ring.get(vector, i));
  const effectOf = (presses) => applyPresses(spec, blank, presses, buttons);
  nullity ??= peeledSystem(layout, null, algebra).nullity;
  expect([route.isPacked, system.nullity, route.nullity()], name).toEqual([true, nullity, nullity]);

  const roll = dice(layout.cells);
  const noise = () => blank.map(() => roll(2));
  const solvable = effectOf(noise());
  const lone = roll(layout.cells);
  let witnesses = 0;
  for (const lights of [solvable, noise(), solvable.with(lone, 1 - solvable[lone])]) {
    const { presses, witness } = system.solve(ring.adopt(Uint8Array.from(lights), layout.cells));
    if (presses) expect(effectOf(listed(presses)).join(""), name).toBe(lights.join(""));
    else expect(isWitness(spec, lights, blank, listed(witness), buttons), name).toBe(true);
    if (presses) expect(ring.weight(presses), name).toBe(listed(presses).filter(Boolean).length);
    else witnesses++;
  }

  const patterns = Array.from({ length: nullity }, (_, i) => system.pattern(i));
  const sum = ring.filled(layout.cells, 0);
  for (const pattern of patterns) ring.addMultiple(sum, pattern, roll(2));
  for (const pattern of [sum, ...patterns.slice(-1)])
    expect(effectOf(listed(pattern)), name).not.toContain(1);
  expect(rankOf(patterns), name).toBe(nullity);
  return witnesses;
}

function rankOf(vectors) {
  const pivots = [];
  for (const vector of vectors) {
    for (const [at, bit, pivot] of pivots)
      if (vector[at] & bit) for (let i = 0; i < pivot.length; i++) vector[i] ^= pivot[i];
    const at = vector.findIndex(Boolean);
    if (at >= 0) pivots.push([at, vector[at] & -vector[at], vector]);
  }
  return pivots.length;
}

const oracleNullity = (spec) => eliminate(spec, cellsOf(spec.shape).fill(0), "off").nullity;

test.each(RULES)("%j agrees with elimination on every rectangle up to 12×12", (options) => {
  let witnesses = 0;
  for (const [rows, columns] of cellsOf([12, 12])) {
    const spec = { shape: [rows + 1, columns + 1], ...options };
    witnesses += expectRight(spec, oracleNullity(spec));
  }
  expect(witnesses).toBeGreaterThan(10);
});

test.each(RULES)("%j agrees with peeling at awkward sides, on thin boards too", (options) => {
  const roll = dice(JSON.stringify(options).length);
  for (const side of AWKWARD) {
    for (const other of [1 + roll(2), 3 + roll(13)]) {
      expectRight({ shape: [side, other], ...options });
      expectRight({ shape: [other, side], ...options });
    }
    expectRight({ shape: [17 + roll(4), side], ...options });
  }
  for (const side of [62, 63, 65]) expectRight({ shape: [side, side], ...options });
});

test("the formula for the nullity agrees with the chase, on sides that share many factors", () => {
  const side = fc
    .tuple(fc.constantFrom(1, 3, 5, 7, 9, 15, 17, 21, 31, 33, 63, 85), fc.nat(5), fc.nat(1))
    .map(([odd, twos, less]) => Math.max(1, odd * 2 ** twos - less));
  let singular = 0;
  fc.assert(
    fc.property(fc.tuple(side, side), fc.constantFrom(...RULES.slice(0, 9), RULES[0]), (shape, options) => {
      const { whole } = solverOf({ shape, ...options });
      expect(whole.route.nullity()).toBe(whole.system.nullity);
      if (whole.system.nullity > 0) singular++;
    }),
    { numRuns: 600 },
  );
  expect(singular).toBeGreaterThan(100);
});

test("king agrees with elimination on boxes, however they wrap", () => {
  const side = fc.integer({ min: 1, max: 8 });
  fc.assert(
    fc.property(
      fc.tuple(side, side, side),
      fc.tuple(fc.boolean(), fc.boolean(), fc.boolean()),
      (shape, wrap) => {
        const spec = { shape, rule: "king", wrap };
        expectRight(spec, oracleNullity(spec));
      },
    ),
    { numRuns: 120 },
  );
  for (const long of AWKWARD)
    for (const axis of [0, 1, 2]) expectRight({ shape: [5, 3, 2].with(axis, long), rule: "king" });
});

test("offsets take a packed route only if it is right for them", () => {
  // Whole classes of offsets, so that many draws fit, and then perhaps one that is left out.
  const offsetsOf = (classes, missing) =>
    cellsOf([3, 3])
      .map((cell) => cell.map((at) => at - 1))
      .filter(([down, across], i) => i !== missing && (classes >> (2 * down * down + across * across)) & 1);
  const side = fc.integer({ min: 1, max: 7 });
  let packed = 0;
  fc.assert(
    fc.property(
      fc.tuple(side, side),
      fc.nat(15),
      fc.nat(20),
      fc.constantFrom(...WRAPS),
      (shape, classes, missing, wrap) => {
        const spec = { shape, rule: { offsets: offsetsOf(classes, missing) }, wrap };
        if (!solverOf(spec).whole.route.isPacked) return;
        packed++;
        expectRight(spec, oracleNullity(spec));
      },
    ),
    { numRuns: 500 },
  );
  expect(packed).toBeGreaterThan(100);
});

test.each(RULES)("%j proves the same shortest solutions as its list of buttons does", (options) => {
  for (const shape of [
    [5, 8],
    [9, 9],
    [4, 35],
    [11, 13],
  ]) {
    const spec = { shape, ...options };
    const buttons = buttonsOf(spec);
    const roll = dice(buttons.length);
    const board = applyPresses(
      spec,
      buttons.map(() => 0),
      buttons.map(() => roll(2)),
      buttons,
    );
    const [packed, peeled] = [options, { rule: { buttons } }].map((each) =>
      new Puzzle(shape, each).solve(board, { timeLimit: Infinity }),
    );
    expectSound(spec, board, "off", packed, buttons);
    expect([pressesOf(packed.presses), packed.optimal]).toEqual([pressesOf(peeled.presses), true]);
  }
});

test.each([
  [[4999, 5000], { rule: "king" }],
  [[200, 200, 200], { rule: "king" }],
  [[4999, 4999], { rule: "diagonal" }],
  [[5, 2_999_999], { rule: "diagonal" }],
  [[4999, 4999], { rule: "cross-no-self" }],
  [[4095, 4095], { wrap: true }],
  [[3, 5_000_001], { wrap: true }],
])("%j with %j, which is past the limit on pairs, is solved and refuted", (shape, options) => {
  const puzzle = new Puzzle(shape, options);
  const board = puzzle.generate({ seed: 1 });
  const blank = Board.filled(shape, 0);
  expect(puzzle.apply(board, puzzle.solve(board, { timeLimit: 0 }).presses).equals(blank)).toBe(true);
  // A quiet pattern is a witness against each single light that lies on it.
  const [quiet] = puzzle.quietPatterns();
  const [cell] = quiet.cells();
  const [witness] = puzzle.solve(board.with(cell, 1 - board.get(cell)), { timeLimit: 0 }).witnesses;
  expect([witness.get(cell), puzzle.apply(blank, witness).equals(blank)]).toEqual([1, true]);
});
