import fc from "fast-check";
import { expect, test } from "vitest";
import { objectiveOf } from "../../../src/algebra/objective.ts";
import { bitRing } from "../../../src/algebra/ring.ts";
import { syndromeTrellis } from "../../../src/solver/search/binary/trellis.ts";
import { byComponents } from "../../../src/solver/search/components.ts";
import { enumeration } from "../../../src/solver/search/enumeration.ts";
import { codeOf } from "../../../src/solver/search/methods.ts";
import {
  bit,
  bruteForce,
  independent,
  noise,
  quietSpace,
  randomFrom,
  search,
  sum,
  textOf,
  times,
  vectorOf,
} from "./codes.ts";
import { searchInUnits } from "./in-units.ts";

/** The code of `rows`, in whose components only the trellis searches. `finished` counts its proofs. */
function forced(length, rows, costs) {
  const finished = { count: 0 };
  const counted = (subproblem) => {
    const run = syndromeTrellis(subproblem);
    function* searched(...given) {
      const isDone = yield* run.search(...given);
      finished.count++;
      return isDone;
    }
    return run && { ...run, search: searched };
  };
  const objective = costs ? objectiveOf(Float64Array.from(costs), false) : undefined;
  const code = codeOf(quietSpace(length, rows), bitRing, [length], { objective });
  return { code: { ...code, methods: [counted, byComponents] }, finished };
}

function cheapest(rows, starts, costs) {
  if (!costs) {
    const { count, ties } = bruteForce(rows, ...starts);
    return [ties[0], count];
  }
  const all = rows.reduce((found, row) => found.flatMap((each) => [each, sum(each, row)]), starts);
  const prices = all.map((each) => costs.reduce((price, cost, i) => price + bit(each, i) * cost, 0));
  const least = Math.min(...prices);
  return [
    all
      .filter((_, i) => prices[i] === least)
      .map(textOf)
      .sort()[0],
    least,
  ];
}

test("the trellis gives the cost, tie-break and bound of trying everything, whole, in shards and in units", () => {
  let ran = 0;
  const cases = fc.record({
    seed: fc.nat(),
    rank: fc.integer({ min: 1, max: 7 }),
    dearest: fc.constantFrom(0, 1, 3, 1_000_000),
    targets: fc.integer({ min: 1, max: 2 }),
    shards: fc.integer({ min: 2, max: 5 }),
  });
  fc.assert(
    fc.property(cases, ({ seed, rank, dearest, targets, shards }) => {
      const random = randomFrom(seed);
      // The other buttons are locked, or the same in every solution. A low rank repeats many buttons.
      const length = 70;
      const used = new Set();
      while (used.size < 11 + rank) used.add(Math.floor(random() * length));
      const rows = independent(times(11, () => vectorOf(length, (i) => used.has(i) && random() < 0.5)));
      const costs = dearest > 0 && times(length, () => Math.floor(random() * (dearest + 1)));
      const starts = times(targets, () => noise(length, random));
      const { code, finished } = forced(length, rows, costs);
      const [presses, cost] = cheapest(rows, starts, costs);
      const outcome = (result) => [textOf(result.presses), result.cost ?? result.count];

      const whole = search(code, starts);
      expect([...outcome(whole), whole.lowerBound, whole.canonical]).toEqual([presses, cost, cost, true]);
      if (finished.count === 0) return;
      ran++;
      expect(search(code, starts, { canonical: false }).lowerBound).toBe(cost);
      const parts = times(shards, (index) => search(code, starts, { slice: [index, shards] }));
      expect(parts.map(outcome)).toContainEqual([presses, cost]);
      for (const part of parts) expect(part.complete && part.lowerBound <= cost).toBe(true);
      expect(outcome(searchInUnits(code, starts, seed).result)).toEqual([presses, cost]);
    }),
    { numRuns: 100 },
  );
  expect(ran).toBeGreaterThan(50);
});

test("a table of more states than one call takes finds a planted solution", () => {
  const random = randomFrom(5);
  const rows = independent(times(30, () => noise(52, random)));
  const planted = vectorOf(52, (i) => i % 9 === 0);
  const { code, finished } = forced(
    52,
    rows,
    times(52, (i) => (i % 9 === 0 ? 1 : 7)),
  );
  const { presses, cost } = search(code, [rows.slice(0, 20).reduce(sum, planted)]);
  expect([textOf(presses), cost, finished.count]).toEqual([textOf(planted), 6, 1]);
});

test("the trellis leaves costs that would overflow, and tables that would not fit, to other methods", () => {
  const random = randomFrom(6);
  const rows = independent(times(11, () => noise(16, random)));
  const start = noise(16, random);
  for (const [dearest, maxTableEntries] of [
    [2 ** 40, 2 ** 27],
    [9, 8],
  ]) {
    const costs = times(16, () => Math.ceil(random() * dearest));
    const { code, finished } = forced(16, rows, costs);
    const { presses, cost } = search({ ...code, maxTableEntries, methods: [...code.methods, enumeration] }, [
      start,
    ]);
    expect([textOf(presses), cost, finished.count]).toEqual([...cheapest(rows, [start], costs), 0]);
  }
});
