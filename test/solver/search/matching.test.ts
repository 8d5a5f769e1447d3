import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { makeLayout } from "../../../src/board/layout.ts";
import { solve, solveAsync } from "../../../src/index.ts";
import { readGoal, readVector } from "../../../src/puzzle/inputs.ts";
import { findShortest } from "../../../src/solver/search/driver.ts";
import { matching } from "../../../src/solver/search/sparse/matching.ts";
import { treeDecomposition } from "../../../src/solver/search/sparse/tree-decomposition.ts";
import { LoadedCode, Subproblem } from "../../../src/solver/search/subproblem.ts";
import { Solver } from "../../../src/solver/solver.ts";
import { withArena } from "../../../src/wasm/arena.ts";
import { applyPresses, buttonsOf, cheapestSolutions, priceOf } from "../../oracle.ts";
import { hasShared, sharedPath } from "../../support/outside.ts";
import { boardOf, deal, dice, goalOf, pressesOf } from "../../support/puzzles.ts";
import { hurry, watchWorkers } from "../../support/workers.ts";

/** The search of a job with only the given methods, whether or not they would be chosen. */
function jobOf({ shape, ...options }, board, goal = "off") {
  const solver = new Solver(makeLayout(shape, null, options));
  const { layout, ring } = solver;
  const checked = readGoal(goalOf(shape, goal), solver);
  const equations = solver.equations(checked);
  const { starts } = solver.starts(readVector(boardOf(shape, board), layout, ring), checked, equations);
  const { incidence, cells, idle } = layout;
  const code = { ...equations.code, checks: { incidence, cells, ignored: equations.ignored, idle } };
  const search = (methods, options) => {
    const found = findShortest({ ...code, methods }, starts, {
      timeLimit: Infinity,
      slice: [0, 1],
      ...options,
    });
    return {
      ...found,
      presses: Array.from({ length: layout.buttons }, (_, i) => ring.get(found.presses, i)),
    };
  };
  /** Runs the matching on the first target, and notes how it stands at each pause. */
  const watch = () =>
    withArena((arena) => {
      const loaded = new LoadedCode(arena, code);
      const subproblem = new Subproblem(loaded, loaded.space.put(starts[0]), 0, () => Infinity);
      const steps = matching(subproblem).search({ subproblem, slice: [0, 1], report() {} });
      const pauses = [];
      for (let step = steps.next(); ; step = steps.next()) {
        if (step.done) return { pauses, isSettled: step.value, cost: subproblem.cost };
        pauses.push({ ns: step.value, lowerBound: subproblem.lowerBound });
      }
    });
  return { starts, methods: code.methods, search, watch };
}

/** Fails where the search would fall back on trying every solution. */
function forced(subproblem) {
  const run = matching(subproblem);
  return {
    ...run,
    *search(...args) {
      expect(yield* run.search(...args)).toBe(true);
      return true;
    },
  };
}

function withCosts(spec, roll) {
  const [least, most] = [
    [1, 1],
    [1, 1],
    [0, 1],
    [0, 3],
    [1, 3],
    [1, 100],
    [999_999, 1_000_000],
    [0, 0],
  ][roll(8)];
  const costs = spec.rule.buttons.map(() => least + roll(most + 1 - least));
  return least === 1 && most === 1 ? spec : { ...spec, costs };
}

/** Buttons of two lights at most `reach` apart, with repeats, locks, and some of one light or none. */
function graphOf(lights, count, reach, roll) {
  const odds = [4, 20, 1000][roll(3)];
  const buttons = Array.from({ length: count }, (_, i) => {
    const light = roll(lights);
    const ends = [...new Set([light, (light + 1 + roll(reach)) % lights])];
    return i > 0 && roll(odds) === 0 ? ends.slice(0, roll(2)) : ends;
  });
  const locked = [...buttons.keys()].filter(() => roll(16) === 0).map((button) => [button]);
  return withCosts({ shape: [lights], rule: { buttons }, locked }, roll);
}

function dominoes(rows, columns) {
  const buttons = [];
  for (let i = 0; i < rows * columns; i++) {
    if ((i + 1) % columns !== 0) buttons.push([i, i + 1]);
    if (i + columns < rows * columns) buttons.push([i, i + columns]);
  }
  return { shape: [rows * columns], rule: { buttons } };
}

function scramble(spec, odds, roll) {
  const presses = buttonsOf(spec).map((lights) => Number(lights !== null && roll(odds) === 0));
  return applyPresses(spec, Array(spec.shape[0]).fill(0), presses);
}

test("matching alone agrees with trying every press vector, in any slice", () => {
  fc.assert(
    fc.property(fc.noShrink(fc.nat()), (seed) => {
      const roll = dice(seed);
      const spec = graphOf(3 + roll(6), 1 + roll(11), 8, roll);
      const { board, goal } = deal(spec, seed);
      const [presses] = cheapestSolutions(spec, board, goal);
      if (!presses) return;
      const { cost, count } = priceOf(spec, presses);
      const { search } = jobOf(spec, board, goal);
      expect(search([forced])).toMatchObject({ presses, count, lowerBound: cost, canonical: true });
      const slice = [seed % 3, 3 + roll(5)];
      expect(search([forced], { slice })).toMatchObject({ presses, lowerBound: cost, complete: true });
    }),
    { numRuns: 300 },
  );
});

test.each([
  ["bands", (roll) => graphOf(20 + roll(200), 100 + roll(400), 2 + roll(5), roll)],
  ["dense graphs", (roll) => graphOf(8 + roll(6), 20 + roll(200), 12, roll)],
  ["grids", (roll) => withCosts(dominoes(5 + roll(30), 3 + roll(6)), roll)],
])("on %s, with nested blossoms and many rounds of ties, it agrees with joining tables", (_, draw) => {
  fc.assert(
    fc.property(fc.noShrink(fc.nat()), (seed) => {
      const roll = dice(seed);
      const spec = draw(roll);
      const { board, goal } = deal(spec, seed);
      const { search, starts } = roll(2) ? jobOf(spec, board, goal) : jobOf(spec, scramble(spec, 8, roll));
      if (starts.length > 0) expect(search([forced])).toEqual(search([treeDecomposition]));
    }),
    { numRuns: 40 },
  );
});

test("of all ways to tile a square with dominoes, the one that puts off its presses longest wins", () => {
  const spec = dominoes(40, 40);
  // A light's button to the right comes before its button downwards, so every domino stands upright.
  const upright = spec.rule.buttons.map(([a, b]) => Number(b - a === 40 && Math.floor(a / 40) % 2 === 0));
  expect(jobOf(spec, Array(1600).fill(1)).search([forced]).presses).toEqual(upright);
});

test("it pauses often, raises the bound as it goes, and stops at the cost if no tie-break is wanted", () => {
  const spec = dominoes(100, 100);
  const job = jobOf(spec, scramble(spec, 10, dice(1)));
  const { pauses, isSettled, cost } = job.watch();
  expect(isSettled).toBe(true);
  expect(Math.max(...pauses.map(({ ns }) => ns))).toBeLessThan(2e6);
  expect(pauses.some(({ lowerBound }) => lowerBound > 0 && lowerBound < cost)).toBe(true);
  const early = job.search([forced], { canonical: false });
  expect(early).toMatchObject({ count: cost, lowerBound: cost, canonical: false });
});

test("a round that runs out of room for paths starts again with more", () => {
  const spec = dominoes(40, 8);
  const { search } = jobOf(spec, scramble(spec, 2, dice(3)));
  let calls = 0;
  const cramped = (subproblem) => {
    const { kernels } = subproblem.space;
    // A third of the first block runs out in the middle of the first round.
    const givePaths = (join, paths, count) => kernels.givePaths(join, paths, calls++ ? count : count / 3);
    subproblem.space.kernels = { ...kernels, givePaths };
    return forced(subproblem);
  };
  expect(search([cramped])).toEqual(search([treeDecomposition]));
  expect(calls).toBe(2);
});

test("workers give the answer of one thread", async () => {
  const spec = dominoes(60, 60);
  const board = scramble(spec, 4, dice(2));
  const { presses, count } = jobOf(spec, board).search([forced]);
  const options = { rule: spec.rule, timeLimit: Infinity };
  const heard = watchWorkers();
  hurry();
  const result = await solveAsync(board, { ...options, workers: 2 });
  vi.restoreAllMocks();
  expect(heard.size).toBeGreaterThan(0);
  expect(result).toMatchObject({ count, canonical: true });
  expect(pressesOf(result.presses)).toEqual(presses);
});

test("it gives up on a button of three lights, unless one of them is free", () => {
  const spec = { shape: [4], rule: { buttons: [[0, 1], [1, 2], [0, 2, 3], [3]] } };
  expect(jobOf(spec, [1, 0, 1, 0]).watch().isSettled).toBe(false);
  expect(jobOf(spec, [1, 0, 1, 0], [0, 0, 0, null]).watch()).toMatchObject({ isSettled: true, cost: 1 });
});

test("it settles the components that are graphs, and leaves the rest to other methods", () => {
  fc.assert(
    fc.property(fc.noShrink(fc.nat()), (seed) => {
      const roll = dice(seed);
      const grid = dominoes(20, 5).rule.buttons;
      const triples = Array.from({ length: 12 }, () => [200 + roll(2), 202 + roll(2), 204 + roll(2)]);
      const second = grid.map((lights) => lights.map((light) => light + 100));
      const all = [...grid, ...second, ...triples, [], [206, 207], [206], [207], [roll(2) ? 150 : 200, 205]];
      const buttons = all
        .map((lights) => [roll(1e6), lights])
        .sort(([a], [b]) => a - b)
        .map(([, lights]) => lights);
      const spec = withCosts({ shape: [208], rule: { buttons } }, roll);
      const { search, methods } = jobOf(spec, scramble(spec, 3, roll), roll(2) ? "off" : "uniform");
      // The whole has no idle buttons, and only the matching may work on it.
      const isWhole = ({ loaded }) => loaded.code.checks?.idle === null;
      const onRest = methods.map((method) => (part) => (isWhole(part) ? null : method(part)));
      const onWhole = (part) => (isWhole(part) ? forced(part) : null);
      expect(search([onWhole, ...onRest])).toEqual(search([treeDecomposition]));
    }),
    { numRuns: 15 },
  );
});

test.skipIf(!hasShared("sparse-searches.mjs"))(
  "solve proves the public puzzles of two lights a button",
  async () => {
    const { CASES } = await import(sharedPath("sparse-searches.mjs"));
    const graphs = CASES.filter(({ job }) => /dominoes|pairs/.test(String(job)));
    expect(graphs).not.toHaveLength(0);
    for (const { job, fewest } of graphs) {
      const { board, ...options } = job();
      const result = solve(board, { ...options, timeLimit: Infinity, canonical: false });
      expect([result.cost ?? result.count, result.lowerBound]).toEqual([fewest, fewest]);
      const spec = { shape: [board.length], ...options };
      expect(applyPresses(spec, board, pressesOf(result.presses))).not.toContain(1);
    }
  },
);
