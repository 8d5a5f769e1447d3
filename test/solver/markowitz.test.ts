import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { STEP_NS } from "../../src/base/work.ts";
import { makeLayout } from "../../src/board/layout.ts";
import { Board, Puzzle } from "../../src/index.ts";
import { algebraFor } from "../../src/solver/linear-algebra.ts";
import { markowitzSystem } from "../../src/solver/routes/markowitz/eliminate.ts";
import { systemOfFactors } from "../../src/solver/routes/markowitz/system.ts";
import { draftChase, draftPlan, matrixToPeel } from "../../src/solver/routes/peel/plan.ts";
import { Solver } from "../../src/solver/solver.ts";
import { withArena } from "../../src/wasm/arena.ts";
import { takeVector, vectorBytes } from "../../src/wasm/vectors.ts";
import { applyPresses, buttonsOf, isWitness, sizeOf } from "../oracle.ts";
import { dice, expectSound, refusal, shapes, specs } from "../support/puzzles.ts";

vi.mock("../../src/solver/routes/markowitz/system.ts", { spy: true });

const COLORS = [2, 3, 4, 6, 8, 9, 12, 30, 128, 251, 255];
const times = (length, make) => Array.from({ length }, (_, i) => make(i));

/** The factors of the sparse eliminations that `job` finished: one for each prime power. */
function factorsMadeBy(job) {
  vi.mocked(systemOfFactors).mockClear();
  job();
  return vi.mocked(systemOfFactors).mock.calls.map(([factors]) => factors);
}

/** How many different sums of multiples of `vectors` there are, by Euclid's algorithm on one place after another. */
function spanSize(vectors, colors) {
  let rest = vectors;
  let size = 1n;
  for (let place = 0; place < vectors[0]?.length; place++) {
    let pivot = vectors[0].map((_, i) => (i === place ? colors : 0));
    rest = rest.map((vector) => {
      while (vector[place] !== 0) {
        const factor = colors - (Math.floor(pivot[place] / vector[place]) % colors);
        [pivot, vector] = [vector, pivot.map((value, i) => (value + factor * vector[i]) % colors)];
      }
      return vector;
    });
    size *= BigInt(colors / pivot[place]);
  }
  return size;
}

function packed(indices, length) {
  const words = new Uint32Array(Math.ceil(length / 32));
  for (const index of indices) words[index >> 5] |= 1 << index;
  return words;
}

/** Eliminates a puzzle sparsely however small it is, and checks its quiet patterns, solutions and witnesses. */
function expectExact(spec, seed, freeCells = null) {
  const { shape, holes = [], ...options } = spec;
  const { colors } = spec;
  const { ring } = algebraFor(colors);
  const roll = dice(seed);
  const cells = sizeOf(shape);
  const ignored = new Set([...holes, ...(freeCells ?? times(roll(2) * roll(cells), () => roll(cells)))]);
  const layout = makeLayout(shape, packed(holes, cells), options);
  const system = withArena((arena) => {
    const matrix = matrixToPeel(arena, layout, packed(ignored, cells));
    return markowitzSystem(matrix, [cells, layout.buttons], colors, Infinity);
  });
  const lists = buttonsOf(spec);
  const spelled = (vector, length) => times(length, (i) => ring.get(vector, i));
  const blank = Array(cells).fill(0);
  const masked = (values) => values.map((value, i) => (ignored.has(i) ? 0 : value));
  const effectOf = (presses) => masked(applyPresses(spec, blank, presses, lists));

  const orders = times(system.nullity, system.order);
  const patterns = orders.map((_, i) => spelled(system.pattern(i), lists.length));
  const quietCount = orders.reduce((product, order) => product * BigInt(order), 1n);
  const effects = lists.flatMap((list, button) => (list ? [effectOf([...Array(button).fill(0), 1])] : []));
  expect(spanSize(effects, colors) * quietCount).toBe(BigInt(colors) ** BigInt(effects.length));
  expect(spanSize(patterns, colors)).toBe(quietCount);
  expect(patterns.filter((pattern) => effectOf(pattern).some(Boolean))).toEqual([]);
  expect(patterns.map((pattern) => Number(spanSize([pattern], colors)))).toEqual(orders);
  // Only then are there as few generators as can be.
  expect(orders.every((order, i) => order > 1 && (orders[i - 1] ?? order) % order === 0)).toBe(true);

  const reachable = effectOf(lists.map((list) => (list ? roll(colors) : 0)));
  const nudged = masked(reachable.with(roll(cells), roll(colors)));
  for (const change of [reachable, nudged, masked(times(cells, () => roll(colors)))]) {
    // The route reverses the sign for `lines`.
    const vector = ring.adopt(Uint8Array.from(change), cells);
    const outcome = system.solve(layout.incidence.kind === "lines" ? ring.negated(vector) : vector);
    if (outcome.presses) expect(effectOf(spelled(outcome.presses, lists.length))).toEqual(change);
    else {
      const target = change.map((value, i) => (ignored.has(i) ? null : value));
      expect(isWitness(spec, blank, target, spelled(outcome.witness, cells), lists)).toBe(true);
    }
  }
}

test.each(COLORS)("with %i colours, sparse elimination is exact on puzzles of every kind", (colors) => {
  fc.assert(fc.property(specs(shapes(50), colors), fc.nat(), expectExact), { numRuns: 80 });
});

test.each([2, 4, 18])(
  "with %i colours, it is exact on larger puzzles, whose rows outgrow their room",
  (colors) => {
    const larger = fc.constantFrom([13, 14], [5, 6, 6], [3, 60], [190]);
    fc.assert(fc.property(specs(larger, colors), fc.nat(), expectExact), { numRuns: 12 });
  },
);

test.each(COLORS)("with %i colours, components that become dense leave as separate blocks", (colors) => {
  const side = 56;
  const factor = [2, 3, 5].find((prime) => colors % prime === 0 && prime < colors) ?? 1;
  for (let seed = 1; seed <= 2; seed++) {
    const roll = dice(seed * colors);
    // Two dense components of different shapes, the second with many entries that are not units; then a fringe.
    const dense = (first, count, step) =>
      times(count, () => {
        const repeats = roll(4) === 0 ? 1 : step;
        return times(side, (i) =>
          Array(repeats * Number(roll(8) > 1 + 2 * (colors === 2))).fill(first + i),
        ).flat();
      });
    const fringe = times(12, (i) => [2 * side + i, roll(side)]);
    const buttons = [...dense(0, side - 4, 1), ...dense(side, side + 9, factor), ...fringe];
    const spec = { shape: [2 * side + 14], rule: { buttons }, colors };
    const parts = factorsMadeBy(() => expectExact(spec, seed, []));
    expect(Math.max(...parts.map(({ blocks }) => blocks.length))).toBe(2);
  }
});

const graph = (cells, edges) => ({
  lists: edges.reduce(
    (lists, [a, b]) => {
      lists[a].push(b);
      lists[b].push(a);
      return lists;
    },
    times(cells, (cell) => [cell]),
  ),
  shape: [cells],
  rule: { edges },
});
const tree = (cells, roll) =>
  graph(
    cells,
    times(cells - 1, (i) => [i + 1, roll(i + 1)]),
  );
const cycles = (cells) =>
  graph(
    cells,
    times(cells, (i) => [i, i - (i % 5) + ((i + 1) % 5)]),
  );
const ownButtons = (cells, lists) => ({ shape: [cells], rule: { buttons: lists }, lists });
const holed = (shape, rule, percent, roll) => ({
  shape,
  rule,
  holes: times(sizeOf(shape), (i) => i).filter(() => roll(100) < percent),
});

test.each([
  ["a tree", 3, (roll) => tree(30_000, roll)],
  ["a tree", 12, (roll) => tree(30_000, roll)],
  ["a tree", 2, (roll) => tree(60_000, roll)],
  [
    "stars of paths",
    4,
    () =>
      graph(
        30_000,
        times(29_997, (i) => [i + 3, i % 2 ? i + 2 : i % 3]),
      ),
  ],
  ["a king strip with holes", 6, (roll) => holed([4, 6000], "king", 5, roll)],
  ["a board full of holes", 5, (roll) => holed([240, 240], "cross", 30, roll)],
  [
    "far more buttons than cells",
    9,
    (roll) =>
      ownButtons(
        40_000,
        times(200_000, (i) => times(5, () => (Math.floor(i / 5) + roll(6)) % 40_000)),
      ),
  ],
])("%s with %i colours is solved by sparse elimination", (_, colors, make) => {
  const roll = dice(colors);
  const { lists: given, ...spec } = { ...make(roll), colors };
  const { shape, holes, ...options } = spec;
  const lists = given ?? buttonsOf(spec);
  const isHole = new Set(holes);
  const blank = times(sizeOf(shape), (i) => (isHole.has(i) ? null : 0));
  const puzzle = new Puzzle(Board.from(blank, { shape }), options);
  expect(factorsMadeBy(() => puzzle.nullity)).not.toEqual([]);
  const presses = lists.map((list) => (list ? roll(colors) : 0));
  const scrambled = applyPresses(spec, blank, presses, lists);
  for (const board of [scrambled, blank.map((value) => (value === null ? null : roll(colors)))]) {
    const result = puzzle.solve(Board.from(board, { shape }), { timeLimit: 0 });
    expect(result.solvable || board !== scrambled).toBe(true);
    expectSound(spec, board, "off", result, lists);
  }
});

test.each([
  // A pair has the one equation x + y, and the matrix of a 5-cycle has the determinant 3.
  [
    "pairs",
    2,
    50_000,
    () =>
      graph(
        100_000,
        times(50_000, (i) => [2 * i, 2 * i + 1]),
      ),
  ],
  ["5-cycles", 2, 0, () => cycles(100_000)],
  ["5-cycles", 9, 20_000, () => cycles(100_000)],
  // King's rank is the product of the sides, each less one if it is 2 modulo 3.
  ["a king strip", 3, 40_000, () => ({ shape: [5, 40_000], rule: "king" })],
])("%s with %i colours have the nullity %i", (_, colors, nullity, make) => {
  const { shape, rule } = make();
  const parts = factorsMadeBy(() => expect(new Puzzle(shape, { rule, colors }).nullity).toBe(nullity));
  expect(parts).toHaveLength(1);
});

test.each([
  [[300, 300], { rule: "king", colors: 3 }],
  [[30, 30, 30], { locked: [[1, 2, 3]] }],
  [[100_000], { rule: { edges: times(99_999, (i) => [i, i + 1]) } }],
])("a puzzle of shape %j keeps its chase, whose core is small or cannot be bettered", (shape, options) => {
  expect(factorsMadeBy(() => new Puzzle(shape, options).nullity)).toEqual([]);
});

test.each([2, 6])(
  "with %i colours, many more buttons than cells are chased from the cells' side",
  (colors) => {
    const roll = dice(colors);
    const cells = 3000;
    const lists = times(10 * cells, () => [...new Set(times(4, () => roll(cells)))]);
    const spec = { ...ownButtons(cells, lists), colors };
    const layout = makeLayout(spec.shape, null, spec);
    const [rows, rowsFromButtons] = withArena((arena) => {
      const matrix = matrixToPeel(arena, layout, null);
      const greedy = draftPlan(arena, matrix, [lists.length, 1, 1, 0, 1, 0], true, Infinity);
      return [draftChase(arena, matrix, layout, null, Infinity), greedy].map((draft) => draft.cells.core);
    });
    expect(rows).toBeLessThan(rowsFromButtons);
    const puzzle = new Puzzle(spec.shape, { rule: spec.rule, colors });
    const board = applyPresses(
      spec,
      Array(cells).fill(0),
      times(lists.length, () => roll(colors)),
      lists,
    );
    for (const each of [board, board.with(0, (board[0] + 1) % colors)])
      expectSound(spec, each, "off", puzzle.solve(each, { timeLimit: 0 }), lists);
  },
);

test.each([
  { shape: [5, 1500], rule: "king", colors: 12, locked: [[2, 7]] },
  { shape: [3, 40_000], rule: "lines", colors: 6 },
  { shape: [5, 20_000], rule: "king", locked: [[2, 7]] },
])(
  "quiet patterns come in short steps, survive being dropped, and change nothing: %j",
  ({ shape, ...options }) => {
    const solver = new Solver(makeLayout(shape, null, options));
    expect(factorsMadeBy(() => solver.whole.system)).not.toEqual([]);
    const {
      ring,
      whole: { system },
    } = solver;
    const bytes = vectorBytes(system.buttons, ring.colors);
    withArena((arena) => {
      const write = system.patternWriter(arena);
      const target = arena.alloc(bytes + 32);
      for (const index of [0, system.nullity - 1]) {
        arena.u8.fill(0xa5, target, target + bytes + 32);
        const dropped = write(system.nullity - 1 - index, target);
        for (let pauses = 0; pauses < 3; pauses++) dropped.next();
        expect(Math.max(...write(index, target))).toBeLessThanOrEqual(STEP_NS);
        expect([...arena.takeBytes(target + bytes, 32)]).toEqual(Array(32).fill(0xa5));
        const pattern = takeVector(arena, target, system.buttons, ring.colors);
        expect(ring.weight(pattern)).toBeGreaterThan(0);
        expect(ring.weight(solver.press(solver.spread(0), pattern))).toBe(0);
      }
    });
  },
);

test("a graph that no few cells cut apart is still refused, by its core", () => {
  const roll = dice(1);
  const edges = times(100_000, () => [roll(10_000), roll(10_000)]);
  expect(() => new Puzzle([10_000], { rule: { edges }, colors: 3 }).nullity).toThrow(
    refusal("TOO_LARGE", /core.*4,096/),
  );
});
