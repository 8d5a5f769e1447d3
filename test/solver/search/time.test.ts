// The clock is replaced by one that counts its readings, so that a time limit is a number of steps.
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { clock } from "../../../src/base/clock.ts";
import { Puzzle } from "../../../src/index.ts";
import { ties as tiesOf } from "../../../src/solver/search/ties.ts";
import { expectShortest, expectSolution, slicesOf } from "./agreement.ts";
import {
  bitCode,
  bruteForce,
  noise,
  quietSpace,
  randomFrom,
  search,
  sum,
  textOf,
  times,
  vectorOf,
  weightOf,
} from "./codes.ts";
import { watchSearch } from "./watch.ts";

let now = 0;
let tick = 1;
const realNow = clock.now;
beforeEach(() => {
  [now, tick] = [0, 1];
  clock.now = () => (now += tick);
});
afterEach(() => {
  clock.now = realNow;
});

function randomCode(length, size) {
  const random = randomFrom(length);
  const rows = times(size, () => noise(length, random));
  return { rows, random, code: () => bitCode(quietSpace(length, rows), [length]) };
}

test("no time means no search, and no claim", () => {
  const pattern = vi.fn();
  const starts = [Uint32Array.of(0b111), Uint32Array.of(0b011), Uint32Array.of(0b110)];
  expect(search(bitCode({ buttons: 3, nullity: 1, pattern }, [3]), starts, { timeLimit: 0 })).toEqual({
    presses: Uint32Array.of(0b110),
    count: 2,
    lowerBound: 0,
    canonical: false,
    complete: false,
  });
  expect(pattern).not.toHaveBeenCalled();
});

test.each([
  [120, 23],
  [1000, 50],
  [700, 90],
])("on %i buttons with nullity %i, more time never gives a worse count or bound", (length, size) => {
  const { rows, random, code } = randomCode(length, size);
  const starts = times(2, () => noise(length, random));
  const results = [
    0,
    1,
    20,
    2 * size,
    4 * size,
    4 * size + 2,
    4 * size + 5,
    4 * size + 20,
    4 * size + 100,
  ].map((timeLimit) => search(code(), starts, { timeLimit }));
  const [counts, bounds] = [results.map(({ count }) => count), results.map(({ lowerBound }) => lowerBound)];
  expect(counts).toEqual(counts.toSorted((a, b) => b - a));
  expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
  expect(counts.at(-1)).toBeLessThan(counts[0]);
  expect(bounds.at(-1)).toBeGreaterThan(1);
  for (const { presses } of results) expectSolution(rows, starts, presses);
});

test("more time never gives a worse count on a puzzle that has been solved before, either", () => {
  const puzzle = new Puzzle([65, 65], { rule: "king" });
  const board = puzzle.generate({ seed: 2 });
  const counts = [100, 200, 201, 300].map((timeLimit) => puzzle.solve(board, { timeLimit }).count);
  expect(counts).toEqual(counts.toSorted((a, b) => b - a));
  expect(
    new Puzzle([65, 65], { rule: "king" }).solve(board, { timeLimit: 300 }).count,
  ).toBeGreaterThanOrEqual(counts[3]);
});

test("a solution counts as soon as it is found, even in the turn of another target", () => {
  const lit = (count) => vectorOf(64, (i) => i < count);
  const tables = {};
  let offered = 0;
  const method = (subproblem) => ({
    cuts: true,
    forecastNs: () => 1e12,
    search: () => subproblem.loaded.exclusively(tables, improve(subproblem)),
  });
  function* improve(subproblem) {
    for (;;) {
      offered = subproblem.cost - 1;
      subproblem.offer(subproblem.space.put(lit(offered)));
      yield 1e6;
    }
  }
  const code = { ...bitCode(quietSpace(64, [lit(1)]), [64]), methods: [method] };
  for (const timeLimit of [3, 4, 5, 6])
    expect(search(code, [lit(40), lit(50)], { timeLimit }).count).toBe(offered);
});

test("at every step the bound is at most the true count, and a proof is right", () => {
  const { rows, random, code } = randomCode(150, 23);
  const prepared = code();
  for (const density of [0.15, 0.25, 0.5]) {
    const start = sum(noise(150, random, density), rows[3]);
    const { count, ties } = bruteForce(rows, start);
    const { best, reports: seen } = watchSearch(prepared, start, { timeLimit: Infinity, slice: [0, 1] }, 31);
    expect(textOf(best.presses)).toBe(ties[0]);
    expect(seen.filter((each) => each.lowerBound > count)).toEqual([]);
    const fractions = seen.map(({ fraction }) => fraction);
    expect([0, ...fractions, 1]).toEqual([0, ...fractions, 1].toSorted((a, b) => a - b));
    if (density === 0.5) expect(fractions.at(-1)).toBeGreaterThan(0.2);
  }
});

test("a target with a short solution ends the search for a hard one, whichever comes first", () => {
  const { rows, random, code } = randomCode(2000, 60);
  const presses = vectorOf(2000, (i) => i % 199 === 0);
  const starts = [noise(2000, random), sum(presses, rows[5])];
  for (const order of [starts, starts.toReversed()]) {
    expect(search(code(), order, { timeLimit: 2000 })).toMatchObject({ presses, canonical: true });
  }
});

test("slow patterns are charged to the limit, and those already made are kept", () => {
  const { rows, random } = randomCode(300, 20);
  const pattern = vi.fn((index) => {
    now += 40;
    return rows[index].slice();
  });
  const code = bitCode({ buttons: 300, nullity: 20, order: () => 2, pattern }, [300]);
  const start = noise(300, random);
  tick = 0;
  expect(search(code, [start], { timeLimit: 100 }).complete).toBe(false);
  expect(now).toBeLessThanOrEqual(150);
  expect(textOf(search(code, [start]).presses)).toBe(bruteForce(rows, start).ties[0]);
  expect(pattern).toHaveBeenCalledTimes(20);
});

describe("a basis too big to hold", () => {
  const stated = (rows) => {
    const quiet = quietSpace(32 * rows[0].length, rows);
    return { ...bitCode(quiet, [quiet.buttons]), maxBasisBits: 0 };
  };

  test("is still searched to the end if it has few patterns", () => {
    const { rows, random } = randomCode(70, 7);
    const start = noise(70, random);
    expectShortest(stated(rows), rows, [start], slicesOf(5, 3));
    const { count, ties } = bruteForce(rows, start);
    expect([...tiesOf(stated(rows), start, count)].map(textOf).sort()).toEqual(ties);
  });

  test.each([[[0, 1]], [[2 ** 32 - 1, 2 ** 32]]])(
    "improves, but claims nothing, with many (slice %j)",
    (slice) => {
      const { rows, random } = randomCode(3000, 1100);
      const start = noise(3000, random);
      const result = search(stated(rows), [start], { timeLimit: 20_000, slice });
      expect(result).toMatchObject({ canonical: false, complete: false });
      expect(result.count).toBeLessThan(weightOf(start));
    },
  );
});

test("where every method gives up, enumeration settles the search, in any slice", () => {
  const { rows, random, code } = randomCode(70, 9);
  const start = noise(70, random);
  function* giveUp() {
    yield 1;
    return false;
  }
  const quitter = () => ({ cuts: true, forecastNs: () => 1, search: giveUp });
  expectShortest({ ...code(), methods: [quitter] }, rows, [start], slicesOf(3));
});

test("while a sparse puzzle's proof is far, most time goes to the method that keeps improving the answer", () => {
  const lit = (count) => vectorOf(640, (i) => i < count);
  const steps = { prover: 0, finder: 0, idler: 0 };
  const methodOf = (name) => (subproblem) => ({
    cuts: name === "prover",
    isAnytime: name !== "prover",
    forecastNs: () => (name === "prover" ? 1e11 : Infinity),
    *search() {
      for (;;) {
        steps[name]++;
        if (name === "finder") subproblem.offer(subproblem.space.put(lit(subproblem.cost - 1)));
        yield 1e6;
      }
    },
  });
  const code = { ...bitCode(quietSpace(640, [lit(1)]), [640]), checks: {} };
  search({ ...code, methods: Object.keys(steps).map(methodOf) }, [lit(600)], { timeLimit: 300 });
  expect(steps.finder).toBeGreaterThan(3 * (steps.prover + steps.idler));
  expect(Math.min(steps.prover, steps.idler)).toBeGreaterThan(10);
});
