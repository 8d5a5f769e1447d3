import { expect, test } from "vitest";
import { makeLayout } from "../../../src/board/layout.ts";
import { byteCensus } from "../../../src/solver/modular/census.ts";
import { factorBytes } from "../../../src/solver/modular/factor.ts";
import { SmallTable } from "../../../src/solver/routes/tables/small.ts";
import { Solver } from "../../../src/solver/solver.ts";
import {
  buttonsWithin,
  byShortest,
  COLORS,
  combine,
  crossMatrix,
  forSeeds,
  multiply,
  randomMatrix,
  rowsOf,
  sum,
  transpose,
  tuples,
} from "./brute.ts";

function tableOf(matrix, colors) {
  const rule = { matrix: rowsOf(transpose(matrix)).map((row) => [...row]) };
  return new SmallTable(new Solver(makeLayout([matrix.rows], null, { rule, colors })), null);
}

test.each(COLORS)("modulo %i the tables give the shortest of all press vectors, or null", (k) => {
  forSeeds(k > 100 ? 4 : 30, (random) => {
    const buttons = 1 + random(buttonsWithin(k > 100 ? 66000 : 4000, k));
    const cells = [1, 2, 3, 5, 16, 17][random(6)];
    const matrix = randomMatrix(random, cells, buttons, k);
    const table = tableOf(matrix, k);
    const best = new Map();
    for (const presses of Array.from(tuples(Array(buttons).fill(k)), (each) => Uint8Array.from(each))) {
      const change = multiply(matrix, presses, k).join();
      if (!best.has(change) || sum(presses) < best.get(change).count)
        best.set(change, { presses, count: sum(presses) });
    }
    for (let round = 0; round < 30; round++) {
      const change = multiply(matrix, randomMatrix(random, 1, buttons, k).entries, k);
      if (round % 2) change[random(cells)] = random(k);
      expect(table.shortest(change.map((value) => (k - value) % k))).toEqual(best.get(change.join()) ?? null);
    }
  });
});

test("the tables for 5×5 with three colours pick the best of its 27 solutions", () => {
  const matrix = crossMatrix(5);
  const system = factorBytes(matrix, 3);
  const table = tableOf(matrix, 3);
  const patterns = [0, 1, 2].map((index) => system.pattern(index));
  forSeeds(300, (random) => {
    const start = new Uint8Array(25).map(() => random(3));
    const all = Array.from(tuples([3, 3, 3]), (times) => combine([start, ...patterns], [1, ...times], 25, 3));
    const board = multiply(matrix, start, 3).map((value) => (3 - value) % 3);
    expect(table.shortest(board).presses).toEqual(all.sort(byShortest)[0]);
  });
});

/** Breadth-first search over the boards. */
function slowCensus(effects, k, free) {
  const seen = new Set();
  const unseen = (board) => !seen.has(board.join()) && seen.add(board.join());
  const add = (a, b, times) => a.map((value, i) => (value + times * b[i]) % k);
  const zero = Array(effects.columns).fill(0);
  const counts = [];
  let layer = Array.from({ length: k }, (_, times) => add(zero, free ?? zero, times)).filter(unseen);
  while (layer.length > 0) {
    counts.push(layer.length);
    layer = layer.flatMap((board) =>
      rowsOf(effects)
        .map((row) => add(board, row, 1))
        .filter(unseen),
    );
  }
  return counts;
}

test.each(COLORS)("modulo %i the census is that of a breadth-first search", (k) => {
  forSeeds(k > 100 ? 4 : 25, (random) => {
    const cells = 1 + random(buttonsWithin(k > 100 ? 66000 : 7000, k));
    const effects = randomMatrix(random, random(k > 100 ? 4 : 12), cells, k);
    const free = random(2) ? new Uint8Array(cells).fill(1) : null;
    expect(byteCensus(effects, k, free)).toEqual(slowCensus(effects, k, free));
  });
});

test("a census counts distances past 255", () => {
  const counts = byteCensus(
    { rows: 3, columns: 3, entries: Uint8Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1) },
    128,
    null,
  );
  expect([counts.length, counts[2], counts.at(-1), sum(counts)]).toEqual([382, 6, 1, 128 ** 3]);
});
