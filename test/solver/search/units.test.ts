import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { finish } from "../../../src/base/work.ts";
import { makeLayout } from "../../../src/board/layout.ts";
import { binaryInformationSets } from "../../../src/solver/search/binary/information-sets.ts";
import * as enumerationModule from "../../../src/solver/search/enumeration.ts";
import { modularInformationSets } from "../../../src/solver/search/modular/information-sets.ts";
import { JoinTree } from "../../../src/solver/search/sparse/join-tree.ts";
import { planOf } from "../../../src/solver/search/sparse/planning.ts";
import { treeDecomposition, wholeTree } from "../../../src/solver/search/sparse/tree-decomposition.ts";
import { LoadedCode } from "../../../src/solver/search/subproblem.ts";
import { UnitSearch } from "../../../src/solver/search/unit-search.ts";
import { ALL, inUnits, narrow, TICKS, UnitFeed } from "../../../src/solver/search/units.ts";
import { Solver } from "../../../src/solver/solver.ts";
import { beats, costOf } from "../../../src/solver/system.ts";
import { withArena } from "../../../src/wasm/arena.ts";
import { UnitQueue, WorkerState } from "../../../src/workers/queue.ts";
import { noise, randomFrom, search, times } from "./codes.ts";
import { searchInUnits } from "./in-units.ts";

test("units that join up get items that join up", () => {
  const tick = fc.integer({ min: 0, max: TICKS });
  fc.assert(
    fc.property(fc.nat(), tick, tick, (first, length, middle) => {
      const range = [first, first + length];
      const [[from, cut], [again, to]] = [
        narrow(range, [0, middle, TICKS]),
        narrow(range, [middle, TICKS, TICKS]),
      ];
      expect([from, cut, to]).toEqual([first, again, first + length]);
      expect(Math.abs(cut - first - (length * middle) / TICKS)).toBeLessThanOrEqual(2);
    }),
  );
});

test.each([
  [true, true],
  [false, false],
])(
  "a unit that takes far too long, on a line that is uneven: %s, is given back: %s",
  (isUneven, hasDropped) => {
    const feed = new UnitFeed();
    const steps = inUnits(feed, { ns: 1e6, isUneven }, function* () {
      for (let i = 0; i < 100; i++) yield 1e8;
    });
    steps.next();
    expect(feed.wanted).toBe(TICKS);
    Object.assign(feed, { unit: ALL, wanted: 0 });
    while (feed.wanted === 0) steps.next();
    expect(feed.hasDropped).toBe(hasDropped);
    expect(feed.wanted).toBeLessThan(TICKS / 10);
  },
);

const HELPERS = [binaryInformationSets, modularInformationSets];

/** The methods that do not cut would settle most boards this small before any unit was handed out. */
function withoutHelpers(code) {
  return { ...code, methods: code.methods.filter((each) => !HELPERS.includes(each)), checks: undefined };
}

/** Any vector is a solution of some board. Two of them are like the targets of a uniform goal. */
function startsOf({ ring, quiet: { buttons } }, seed, count = 1) {
  const random = randomFrom(seed);
  return times(count, () => {
    const start = ring.filled(buttons, 0);
    for (let i = 0; i < buttons; i++) ring.set(start, i, Math.floor(random() * ring.colors));
    return start;
  });
}

// The search on one thread is compared with the oracle elsewhere.
test.each([
  ["the transform", [19, 19], {}],
  ["the projection bound", [39, 39], {}],
  ["disjoint patterns", [14, 14], { rule: "king" }],
  ["several components", [23, 23], { rule: "cross-no-self" }],
  ["scored lines", [15, 17], { rule: "lines" }],
  ["short lines", [5, 9], { rule: "lines" }],
  ["branch and bound", [17, 17], { colors: 3 }],
  ["a composite number of colours", [9, 9], { colors: 4 }],
  ["enumeration", [4, 4], {}],
  ["enumeration with more colours", [5, 5], { colors: 3 }],
  ["costs", [19, 19], { costs: times(361, (i) => (i * i) % 7) }],
  ["turns either way", [14, 14], { colors: 3, twoWay: true }],
  ["enumeration without a basis", [9, 9], {}, { maxBasisBits: 0 }],
])("units give the answer of one thread, for %s", (_, shape, options, changes = {}) => {
  const { whole, ring } = new Solver(makeLayout(shape, null, options));
  const all = { ...whole.code, ...changes };
  const cutting = withoutHelpers(all);
  const codes = [cutting, cutting, all];
  let allUnits = 0;
  fc.assert(
    fc.property(
      fc.noShrink(fc.nat()),
      fc.constantFrom(...codes),
      fc.constantFrom(1, 1, 3),
      (seed, code, total) => {
        const starts = startsOf(code, seed, 1 + (seed % 2));
        const truth = search(whole.code, starts);
        const shards = times(total, (index) => searchInUnits(code, starts, seed + index, [index, total]));
        const best = shards.map(({ result }) => result).reduce((a, b) => (beats(ring, b, a) ? b : a));
        expect(best).toMatchObject({ presses: truth.presses, count: truth.count, canonical: total === 1 });
        for (const { units, bounds } of shards) {
          allUnits += units;
          expect(Math.max(...bounds)).toBeLessThanOrEqual(costOf(truth));
        }
      },
    ),
    { numRuns: 10 },
  );
  expect(allUnits).toBeGreaterThan(20);
});

/** The code of a goal that leaves a third of the cells free. */
function freeCode(shape, options = {}) {
  const solver = new Solver(makeLayout(shape, null, options));
  const free = noise(solver.layout.cells, randomFrom(1), 1 / 3);
  return solver.equations({ targets: [0], free }).code;
}

/** `code` with tables alone, with so little room that they take several runs, which are cut however short they are. */
function cramped(code, maxTableEntries = 400_000) {
  function claiming(subproblem) {
    const run = treeDecomposition(subproblem);
    function* claimsSlices() {
      planOf(subproblem.loaded.code).greedyNs = 1e8;
      return yield* run.claimsSlices();
    }
    return { ...run, claimsSlices };
  }
  const own = { ...code, methods: [claiming], maxTableEntries };
  // Planning comes first, since it would put the forecast right.
  search(own, startsOf(own, 0));
  return own;
}

test.each([
  [[16, 16], {}],
  [[10, 11], { colors: 3, costs: times(110, (i) => 1 + ((i * i) % 7)) }],
])("units of a join tree's runs give the answer of one thread, for %j", (shape, options) => {
  const whole = freeCode(shape, options);
  const code = cramped(whole);
  let allUnits = 0;
  for (let seed = 0; seed < 4; seed++) {
    const starts = startsOf(code, seed, 1 + (seed % 2));
    const total = Math.max(1, seed);
    const truth = search(whole, starts);
    const shards = times(total, (index) => searchInUnits(code, starts, seed + index, [index, total]));
    const best = shards.map(({ result }) => result).reduce((a, b) => (beats(code.ring, b, a) ? b : a));
    expect(best).toMatchObject({ presses: truth.presses, canonical: total === 1 });
    expect(Math.max(...shards.flatMap(({ bounds }) => bounds))).toBeLessThanOrEqual(costOf(truth));
    allUnits += shards.reduce((sum, { units }) => sum + units, 0);
  }
  expect(allUnits).toBeGreaterThan(20);
});

test("a tree of one run is one unit, so that no empty one passes for progress", () => {
  const code = cramped(freeCode([16, 16]), 2 ** 27);
  const starts = startsOf(code, 1);
  const queue = new UnitQueue(code.ring, { slice: [0, 1] }, search(code, starts, { timeLimit: 0 }));
  const [worker, state] = [new UnitSearch(code, starts, [0, 1], 0), new WorkerState()];
  onTestFinished(() => worker.close());
  queue.workers = 2;
  queue.record(state, worker.run(queue.turnFor(state), Infinity));
  expect(queue.turnFor(state).unit).toEqual([0, TICKS]);
});

/** The best solution of a worker that has searched `unit` alone. */
function bestOfUnit(code, unit) {
  const worker = new UnitSearch(code, startsOf(code, 1), [0, 1], 0);
  const turn = { ceiling: Infinity, workers: 1, doneUpTo: 0 };
  try {
    const first = worker.run(turn, Infinity);
    return worker.run({ ...turn, unit }, Infinity).best ?? first.best;
  } finally {
    worker.close();
  }
}

test("a unit whose ties are too many to break never counts as done", () => {
  const code = cramped(freeCode([16, 16]));
  const { writeSolution } = JoinTree.prototype;
  const spy = vi.spyOn(JoinTree.prototype, "writeSolution").mockImplementation(function (presses) {
    return writeSolution.call(this, presses, 1);
  });
  onTestFinished(() => spy.mockRestore());
  const worker = new UnitSearch(code, startsOf(code, 1), [0, 1], 0);
  onTestFinished(() => worker.close());
  const turn = { ceiling: Infinity, workers: 1, doneUpTo: 0 };
  worker.run(turn, Infinity);
  // Once the tree has given up, the last resort reports the whole search as still to do.
  const resort = vi.spyOn(enumerationModule, "enumeration");
  onTestFinished(() => resort.mockRestore());
  let report = worker.run({ ...turn, unit: [0, TICKS] }, 0);
  while (resort.mock.calls.length === 0 && report.wanted === 0 && report.end > 0)
    report = worker.run(turn, 0);
  expect(report).toMatchObject({ wanted: 0, end: TICKS });
});

const gridCode = (shape, options) => withoutHelpers(new Solver(makeLayout(shape, null, options)).whole.code);

// Checkpoints hold stretches of these lines. If a count changes, raise LINE_VERSION.
test.each([
  ["the transform", () => gridCode([19, 19], {}), "149,149,143,147,149,151,151,149"],
  ["scored lines", () => gridCode([19, 201], { rule: "lines" }), "1488,1488,1488,1484,1482,1494,1496,1496"],
  ["branch and bound", () => gridCode([17, 17], { colors: 3 }), "223,229,232,232,232,220,232,226"],
  ["a join tree", () => cramped(freeCode([16, 16])), "55,55,54,56,56,56,55,56"],
])("the line of %s is laid out as it was", (_, makeCode, expected) => {
  const code = makeCode();
  const counts = times(8, (i) => bestOfUnit(code, [(i * TICKS) / 8, ((i + 1) * TICKS) / 8]).count);
  expect(counts.join()).toBe(expected);
});

test("a worker that is told of a solution goes on from it", () => {
  const code = { ...freeCode([16, 16]), methods: [listener] };
  const starts = startsOf(code, 1);
  const { presses, count } = search(freeCode([16, 16]), starts);
  const costs = [];
  function listener(subproblem) {
    function* listen() {
      for (;;) yield costs.push(subproblem.cost) && 1e6;
    }
    return { cuts: true, isAnytime: true, forecastNs: () => 1, search: listen };
  }
  const worker = new UnitSearch(code, starts, [0, 1], 0);
  onTestFinished(() => worker.close());
  worker.run({ ceiling: count, presses, workers: 1, doneUpTo: 0 }, 0);
  expect(costs[0]).toBe(count);
});

test("a search that is paused while another plans the same puzzle leaves the plan as it would be", () => {
  function planAfter(isInterrupted) {
    const code = freeCode([20, 20]);
    const plan = planOf(code);
    withArena((arena) => {
      const [paused, other] = times(2, () => {
        const loaded = new LoadedCode(arena, code);
        const tree = finish(wholeTree(loaded));
        finish(tree.build({ reference: loaded.space.zero() }));
        return tree;
      });
      const stage = plan.improve(paused);
      stage.next();
      if (isInterrupted) finish(plan.improve(other));
      finish(stage);
    });
    return { ...plan };
  }
  expect(planAfter(true)).toEqual(planAfter(false));
});
