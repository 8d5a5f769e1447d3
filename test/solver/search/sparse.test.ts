import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { clock } from "../../../src/base/clock.ts";
import { Board, Puzzle, solve } from "../../../src/index.ts";
import { countByTables } from "../../../src/solver/search/sparse/counting.ts";
import { JoinTree } from "../../../src/solver/search/sparse/join-tree.ts";
import { linearRelaxation } from "../../../src/solver/search/sparse/linear-relaxation.ts";
import { tileBound } from "../../../src/solver/search/sparse/tile-bound.ts";
import { windows } from "../../../src/solver/search/sparse/windows.ts";
import { applyPresses, byCheapest, cheapestSolutions, meetsGoal, priceOf } from "../../oracle.ts";
import { hasShared, readShared } from "../../support/outside.ts";
import { boardOf, deal, dice, goalOf, priced, puzzleOf, shapes, specs } from "../../support/puzzles.ts";
import { cutting, freeJob, jobOf } from "./jobs.ts";

afterEach(() => vi.restoreAllMocks());

function expectTables(job, spec, expected, ties, total, crampedEntries) {
  const { cost, count } = priceOf(spec, expected);
  const code = job.code([cutting]);
  for (let time = 0; time < 2; time++) {
    expect(job.search(code)).toMatchObject({ presses: expected, count, lowerBound: cost, canonical: true });
  }
  // With room for few entries, the runs of several conditions stand in for the tables.
  const cramped = job.code([cutting], { maxTableEntries: crampedEntries });
  expect(job.search(cramped).presses).toEqual(expected);
  for (const own of [code, cramped]) {
    const slices = Array.from({ length: total }, (_, index) => job.search(own, [index, total]));
    expect(slices.map(({ presses }) => presses).sort(byCheapest(spec))[0]).toEqual(expected);
    expect(slices.every(({ lowerBound, complete }) => complete && lowerBound <= cost)).toBe(true);
    const counted = job.starts
      .map((start) => countByTables(own, start, Infinity))
      .filter((each) => each.cost === cost);
    if (ties) expect(counted.reduce((sum, { solutions }) => sum + solutions, 0n)).toBe(ties);
  }
}

test.each([
  [2, 11],
  [3, 7],
  [4, 5],
  [5, 5],
  [6, 4],
])("with %i colours, joining tables alone agrees with trying every press vector", (colors, mostCells) => {
  fc.assert(
    fc.property(specs(shapes(mostCells), colors), fc.nat(), (plain, seed) => {
      const spec = seed % 2 ? priced(plain, seed) : plain;
      const { board, goal } = deal(plain, seed);
      const cheapest = cheapestSolutions(spec, board, goal);
      if (spec.rule === "lines" || cheapest.length === 0 || board.every((value) => value === null)) return;
      expectTables(
        jobOf(spec, board, goal),
        spec,
        cheapest[0],
        BigInt(cheapest.length),
        2 + (seed % 6),
        4 * colors ** 4,
      );
    }),
    { numRuns: 100 },
  );
});

test.each([
  [{ shape: [8, 9] }, 18],
  [{ shape: [4, 7], wrap: true }, 10],
  [{ shape: [3, 14], rule: "knight" }, 14],
  [{ shape: [4, 8], rule: "king" }, 10],
  [{ shape: [3, 3, 4] }, 14],
  [{ shape: [5, 5], colors: 3 }, 8],
  [{ shape: [5, 6], colors: 4, rule: "diagonal" }, 7],
  [{ shape: [3, 4], colors: 6 }, 4],
])("on %j, whose tables have long runs, it agrees with the other methods", (plain, free) => {
  fc.assert(
    fc.property(fc.noShrink(fc.nat()), (seed) => {
      const spec = seed % 2 ? priced(plain, seed) : plain;
      const { board, goal } = freeJob(plain, free, seed);
      const job = jobOf(spec, board, goal);
      expectTables(job, spec, job.search(job.code()).presses, null, 3, 2 ** 14);
    }),
    { numRuns: 4 },
  );
});

test.each([2, 3, 4, 6])(
  "with %i colours, settling ties one button at a time agrees with the oracle",
  (colors) => {
    // Every traceback of all ties runs out of room, except the one right after they have been thinned.
    const { traceBack, thinTies } = JoinTree.prototype;
    let isThinned = false;
    vi.spyOn(JoinTree.prototype, "thinTies").mockImplementation(function* (cost) {
      yield* thinTies.call(this, cost);
      isThinned = true;
    });
    vi.spyOn(JoinTree.prototype, "traceBack").mockImplementation(function* (seed) {
      const fits = seed || isThinned;
      isThinned = false;
      return fits ? yield* traceBack.call(this, seed) : 0;
    });
    const plain = { shape: [2, colors === 2 ? 6 : 3], colors };
    for (let seed = 1; seed <= 6; seed++) {
      const { board, goal } = freeJob(plain, colors === 2 ? 6 : 3, seed);
      const spec = { ...plain, costs: board.map((_, i) => (i * seed) % 3) };
      const job = jobOf(spec, board, goal);
      expect(job.search(job.code([cutting])).presses).toEqual(cheapestSolutions(spec, board, goal)[0]);
    }
  },
);

test("where no press costs anything, the tie-break holds among all solutions", () => {
  const plain = { shape: [14, 14] };
  const { board, goal } = freeJob(plain, 60, 1);
  const job = jobOf({ ...plain, costs: board.map(() => 0) }, board, goal);
  // The winner is the only solution that presses none of the first buttons at which a quiet pattern can start.
  const locked = [];
  const solutionsWith = (more) =>
    puzzleOf({
      ...plain,
      locked: more.map((i) => [Math.floor(i / plain.shape[1]), i % plain.shape[1]]),
    }).countSolutions(
      boardOf(
        plain.shape,
        board.map(() => 0),
      ),
      { goal: goalOf(plain.shape, goal) },
    );
  for (let button = 0, left = solutionsWith([]); left > 1n; button++) {
    const fewer = solutionsWith([...locked, button]);
    if (fewer < left) locked.push(button);
    left = fewer;
  }
  const thinning = vi.spyOn(JoinTree.prototype, "thinTies");
  const { presses, canonical } = job.search(job.code([cutting]));
  expect(thinning).toHaveBeenCalled();
  expect(meetsGoal(plain, applyPresses(plain, board, presses), goal)).toBe(true);
  expect([canonical, locked.filter((button) => presses[button] !== 0)]).toEqual([true, []]);
});

test("a graph that is renumbered for the cache still breaks ties by the puzzle's own numbering", () => {
  // Copies of small trees, interleaved, so that each copy's winner is the oracle's for its tree.
  const [cells, copies, roll] = [8, 2000, dice(1)];
  const trees = Array.from({ length: 20 }, () => {
    const edges = Array.from({ length: cells - 1 }, (_, i) => [cells - 2 - i, cells - 1 - roll(i + 1)]);
    return {
      edges,
      cheapest: cheapestSolutions({ shape: [cells], rule: { edges } }, Array(cells).fill(1), "off"),
    };
  });
  expect(trees.filter(({ cheapest }) => cheapest.length > 1).length).toBeGreaterThan(2);
  const treeOf = (copy) => trees[copy % trees.length];
  const edges = Array.from({ length: copies }, (_, copy) =>
    treeOf(copy).edges.map((edge) => edge.map((cell) => cell * copies + copy)),
  ).flat();
  const job = jobOf({ shape: [cells * copies], rule: { edges } }, Array(cells * copies).fill(1), "off");
  expect(job.search(job.code([cutting])).presses).toEqual(
    Array.from({ length: cells * copies }, (_, i) => treeOf(i % copies).cheapest[0][Math.floor(i / copies)]),
  );
});

test.each([65_533, 65_534, 65_535, 65_536])(
  "a least cost of %i, at the edge of 16 bits, is exact",
  (cost) => {
    // Either every even button of this ring is pressed, or every odd one.
    const buttons = Array.from({ length: 8 }, (_, i) => [i, (i + 1) % 8]);
    const spec = { shape: [8], rule: { buttons }, costs: [cost - 3, cost - 2, 1, 1, 1, 1, 1, 1] };
    const job = jobOf(spec, Array(8).fill(1), "off");
    expect(job.search(job.code([cutting]))).toMatchObject({ cost, presses: [1, 0, 1, 0, 1, 0, 1, 0] });
  },
);

describe("where tables would be too wide", () => {
  const randomButtons = (lights, size, roll) =>
    Array.from({ length: 2 * lights }, () => [...new Set(Array.from({ length: size }, () => roll(lights)))]);

  test.each([
    ["windows", windows],
    ["tiles", tileBound],
    ["the linear relaxation", linearRelaxation],
  ])("%s give solutions that work and bounds that hold", (name, method) => {
    let gains = 0;
    fc.assert(
      fc.property(fc.noShrink(fc.nat()), (seed) => {
        const roll = dice(seed);
        const plain = [
          { shape: [12, 14], colors: method === linearRelaxation ? 2 : 2 + roll(2) },
          { shape: [30], rule: { buttons: randomButtons(30, 3, roll) } },
          { shape: [60], rule: { buttons: randomButtons(60, 2, roll) } },
        ][roll(3)];
        const spec = roll(2) ? priced(plain, seed) : plain;
        const { board, goal } = freeJob(plain, plain.rule ? 0 : 80, seed);
        const job = jobOf(spec, board, goal);
        const truth = job.search(job.code([cutting]));
        const { cost, lowerBound, presses, isSettled } = job.advance(method, method === windows ? 15 : 60);
        expect(meetsGoal(plain, applyPresses(plain, board, presses), goal)).toBe(true);
        expect([cost, lowerBound <= truth.lowerBound]).toEqual([priceOf(spec, presses).cost, true]);
        if (isSettled) expect(presses).toEqual(truth.presses);
        if (name === "windows" ? cost <= 1.1 * truth.lowerBound : lowerBound >= 0.4 * truth.lowerBound)
          gains++;
      }),
      { numRuns: 24 },
    );
    expect(gains).toBeGreaterThan(name === "tiles" ? 3 : 15);
  });
});

describe.skipIf(!hasShared("hard-searches.json"))("the public hard searches", () => {
  const cases = () => Object.values(readShared("hard-searches.json")).find(Array.isArray);

  test("whose shortest solutions were counted elsewhere are proven and counted", () => {
    const counted = cases().filter((each) => each.shortestSolutions);
    expect(counted.length).toBeGreaterThan(5);
    for (const { job, fewest, shortestSolutions } of counted) {
      const { board, goal, ...options } = job;
      const puzzle = new Puzzle(Board.from(board).shape, options);
      const result = puzzle.solve(board, { goal, timeLimit: 60_000 });
      expect(result).toMatchObject({ count: fewest, canonical: true });
      const after = puzzle.apply(board, result.presses).values();
      expect(meetsGoal(puzzle, after, Board.from(goal).values())).toBe(true);
      expect(puzzle.countSolutions(board, { goal, shortest: true })).toBe(BigInt(shortestSolutions));
    }
  });

  test("tiles reach their bound while windows have most of the time", () => {
    const { board, ...options } = cases().find((each) => each.id === "30x30, 30% free").job;
    let nowMs = 0;
    vi.spyOn(clock, "now").mockImplementation(() => nowMs);
    vi.spyOn(clock, "charge").mockImplementation((stepNs) => (nowMs += stepNs / 1e6));
    const { count, lowerBound } = solve(board, { ...options, timeLimit: 500 });
    // What release 0.1 reached in a second, with even shares.
    expect(lowerBound).toBeGreaterThanOrEqual(178);
    expect(count).toBeLessThan(234);
  });

  test.each(["200 lights, 400 buttons of 2", "1,000 lights, 2,000 buttons of 3, 120 pressed"])(
    "%s is proven",
    (id) => {
      const {
        job: { board, ...options },
        fewest,
      } = cases().find((each) => each.id === id);
      expect(solve(board, { ...options, timeLimit: 60_000 })).toMatchObject({
        count: fewest,
        canonical: true,
      });
    },
  );
});

/** The fewest presses that clear an all-lit tree, from the leaves up. Cell i > 0 hangs from `parents[i]` < i. */
function fewestOnTree(parents) {
  // For each cell, by its own press and the parity of its children's presses.
  const tables = parents.map(() => [
    [0, Infinity],
    [1, Infinity],
  ]);
  for (let cell = parents.length - 1; cell > 0; cell--) {
    tables[parents[cell]] = tables[parents[cell]].map((byParity, above) => {
      const [unpressed, pressed] = [0, 1].map((own) => tables[cell][own][1 ^ own ^ above]);
      return [0, 1].map((parity) => Math.min(byParity[parity] + unpressed, byParity[parity ^ 1] + pressed));
    });
  }
  return Math.min(tables[0][0][1], tables[0][1][0]);
}

test.each([
  ["a random tree", 150_000, (i, roll) => roll(i)],
  ["a star of stars", 20_000, (i, roll) => (i < 30 ? 0 : roll(30))],
])("%s of %i lit cells is proven", (_, cells, parentOf) => {
  const roll = dice(cells);
  const parents = Array.from({ length: cells }, (_, i) => (i === 0 ? 0 : parentOf(i, roll)));
  const puzzle = new Puzzle([cells], { rule: { edges: parents.map((parent, i) => [parent, i]).slice(1) } });
  const lit = Board.filled([cells], 1);
  const result = puzzle.solve(lit, { timeLimit: 60_000 });
  expect(result).toMatchObject({ count: fewestOnTree(parents), canonical: true });
  expect(puzzle.apply(lit, result.presses).equals(Board.filled([cells], 0))).toBe(true);
});

test("shortest solutions are counted past 2^53, and refused where nothing can count them", () => {
  const edges = Array.from({ length: 500 }, (_, pair) => [2 * pair, 2 * pair + 1]);
  const pairs = new Puzzle([1000], { rule: { edges } });
  expect(pairs.countSolutions(Board.filled([1000], 1), { shortest: true })).toBe(2n ** 500n);
  const wide = () => new Puzzle([79, 79]).countSolutions(Board.filled([79, 79], 1), { shortest: true });
  expect(wide).toThrow(expect.objectContaining({ code: "TOO_LARGE" }));
});
