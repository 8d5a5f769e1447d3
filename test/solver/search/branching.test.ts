import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { solve } from "../../../src/index.ts";
import { branching } from "../../../src/solver/search/sparse/branching.ts";
import { applyPresses, byCheapest, cheapestSolutions, priceOf } from "../../oracle.ts";
import { hasShared, readShared, sharedPath } from "../../support/outside.ts";
import { deal, dice, priced } from "../../support/puzzles.ts";
import { searchInUnits } from "./in-units.ts";
import { cutting, freeJob, jobOf } from "./jobs.ts";

/** The method as it is when it has claimed the slices. It never gives up, so nothing else runs. */
function forced(subproblem) {
  const run = branching(subproblem);
  expect(run).not.toBeNull();
  return { ...run, cuts: true, claimsSlices: undefined };
}

/** Buttons of `least` to `most` different lights. */
function randomButtons(lights, count, [least, most], roll) {
  const buttons = Array.from({ length: count }, () => {
    const reached = new Set();
    for (const size = Math.min(lights, least + roll(most + 1 - least)); reached.size < size; )
      reached.add(roll(lights));
    return [...reached];
  });
  return { shape: [lights], rule: { buttons } };
}

function expectBranching(job, spec, expected, total) {
  const { cost, count } = priceOf(spec, expected);
  const code = job.code([forced]);
  expect(job.search(code)).toMatchObject({ presses: expected, count, lowerBound: cost, canonical: true });
  const slices = Array.from({ length: total }, (_, index) => job.search(code, [index, total]));
  expect(slices.map(({ presses }) => presses).sort(byCheapest(spec))[0]).toEqual(expected);
  expect(slices.every(({ lowerBound, complete }) => complete && lowerBound <= cost)).toBe(true);
  return slices;
}

test("branching alone agrees with trying every press vector", () => {
  let solved = 0;
  fc.assert(
    fc.property(fc.noShrink(fc.nat()), (seed) => {
      const roll = dice(seed);
      const plain = randomButtons(2 + roll(7), 6 + roll(6), roll(2) ? [3, 3] : [1, 4], roll);
      const { buttons } = plain.rule;
      if (roll(2)) buttons.push(buttons[0]);
      if (roll(3) === 0) plain.locked = [[roll(buttons.length)]];
      const spec = roll(2) ? priced(plain, seed) : plain;
      const { board, goal } = deal(plain, seed);
      const [expected] = cheapestSolutions(spec, board, goal);
      if (!expected) return;
      expectBranching(jobOf(spec, board, goal), spec, expected, 2 + roll(6));
      solved++;
    }),
    { numRuns: 200 },
  );
  expect(solved).toBeGreaterThan(100);
});

test("on deeper searches it agrees with the tables, whole, in slices and in units", () => {
  let [differing, units] = [0, 0];
  fc.assert(
    fc.property(fc.noShrink(fc.nat()), (seed) => {
      const roll = dice(seed);
      const plain = randomButtons(34, 68, roll(2) ? [3, 3] : [2, 4], roll);
      const spec = roll(2) ? priced(plain, seed) : plain;
      const { board, goal } = freeJob(plain, roll(2), seed);
      const job = jobOf(spec, board, goal);
      const { presses, lowerBound } = job.search(job.code([cutting]));
      const slices = expectBranching(job, spec, presses, 2 + roll(3));
      differing += Number(new Set(slices.map((each) => each.presses.join(""))).size > 1);
      const shared = searchInUnits(job.code([forced]), job.starts, seed);
      expect([job.listed(shared.result.presses), shared.result.canonical]).toEqual([presses, true]);
      expect(Math.max(...shared.bounds)).toBeLessThanOrEqual(lowerBound);
      units += shared.units;
    }),
    { numRuns: 30 },
  );
  expect(units).toBeGreaterThan(30);
  expect(differing).toBeGreaterThan(0);
});

test("one button that is far dearer than the rest is pressed only if it must be", () => {
  const plain = randomButtons(8, 11, [3, 3], dice(1));
  for (let dear = 0; dear < 11; dear++) {
    const spec = { ...plain, costs: plain.rule.buttons.map((_, i) => (i === dear ? 1e6 : 1 + (i % 2))) };
    const { board, goal } = freeJob(plain, 0, dear);
    expectBranching(jobOf(spec, board, goal), spec, cheapestSolutions(spec, board, goal)[0], 2);
  }
});

describe.skipIf(!hasShared("sparse-searches.mjs"))("the public puzzles with buttons of three lights", () => {
  test("are proven, at the counts that were found elsewhere", async () => {
    const { CASES } = await import(sharedPath("sparse-searches.mjs"));
    const triples = CASES.filter(({ job }) => String(job).includes("triples"));
    expect(triples).toHaveLength(4);
    for (const { job, fewest } of triples) {
      const { board, rule } = job();
      const { presses, count, canonical } = solve(board, { rule, timeLimit: 60_000 });
      expect([count, canonical]).toEqual([fewest, true]);
      expect(applyPresses({ shape: [board.length], rule }, board, presses.values())).not.toContain(1);
    }
  });

  test("are cut by branching, into shards that hold the winner between them", () => {
    const { job, fewest } = readShared("hard-searches.json").cases.find(({ id }) =>
      id.startsWith("60 lights"),
    );
    const { board, ...options } = { ...job, timeLimit: 60_000 };
    const whole = solve(board, options);
    const shards = [0, 1, 2].map((index) => solve(board, { ...options, shard: [index, 3] }));
    expect([whole.count, ...shards.map(({ shard }) => shard.complete)]).toEqual([fewest, true, true, true]);
    expect(shards.some(({ presses }) => presses.equals(whole.presses))).toBe(true);
  });
});
