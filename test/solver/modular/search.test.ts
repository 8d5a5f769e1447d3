import { expect, test } from "vitest";
import { byteRing } from "../../../src/algebra/ring.ts";
import { factorBytes } from "../../../src/solver/modular/factor.ts";
import { findShortest } from "../../../src/solver/search/driver.ts";
import { codeOf } from "../../../src/solver/search/methods.ts";
import { ties as tiesOf } from "../../../src/solver/search/ties.ts";
import { watchSearch } from "../search/watch.ts";
import {
  buttonsWithin,
  byShortest,
  COLORS,
  combine,
  crossMatrix,
  forSeeds,
  multiply,
  randomFrom,
  randomMatrix,
  rowsOf,
  sum,
  tuples,
} from "./brute.ts";

const byteCode = (quiet, k) => codeOf(quiet, byteRing(k), [quiet.buttons]);
const shortest = (code, starts, slice = [0, 1]) => findShortest(code, starts, { timeLimit: Infinity, slice });

/** The space that `rows` generate, each of full order because it has a button to itself. */
function spaceOf(rows, k) {
  return { buttons: rows[0].length, nullity: rows.length, order: () => k, pattern: (i) => rows[i].slice() };
}

/** A random system with up to `most` quiet patterns, some with twin buttons and separate parts. */
function randomSpace(random, k, most) {
  for (;;) {
    const columns = 2 + random(40);
    const rows = Math.max(0, columns - random(buttonsWithin(most, k) + 1));
    const matrix = randomMatrix(random, rows, columns, k);
    const parts = 1 + random(3);
    rowsOf(matrix).forEach((row, r) => {
      for (let c = 0; c < columns; c++) if (c % parts !== r % parts) row[c] = 0;
      if (random(4) === 0) row.fill(0)[random(columns)] = [1, k - 1][random(2)];
      row[r] = (row[r] + 1) % k;
    });
    const system = factorBytes(matrix, k);
    const orders = Array.from({ length: system.nullity }, (_, i) => system.order(i));
    if (orders.reduce((a, b) => a * b, 1) > most) continue;
    const patterns = orders.map((_, i) => system.pattern(i));
    const all = (start) =>
      Array.from(tuples(orders), (times) => combine([start, ...patterns], [1, ...times], columns, k));
    return { system, all, start: () => randomMatrix(random, 1, columns, k).entries };
  }
}

/** Runs a search for up to `pauses` steps. */
function watch(code, start, slice, pauses = Infinity) {
  const { best, reports } = watchSearch(code, start, { timeLimit: 30 * pauses, slice }, 30);
  return { best, reports, finished: best.complete };
}

test.each(COLORS)("modulo %i the shortest, its shards and its ties are those of brute force", (k) => {
  forSeeds(k > 100 ? 25 : 50, (random) => {
    const space = randomSpace(random, k, k > 100 && random(5) === 0 ? 66000 : 3000);
    const code = byteCode(space.system, k);
    const starts = [space.start(), space.start()];
    const solutions = starts.map((start) => space.all(start).sort(byShortest));
    const [expected] = solutions.map((each) => each[0]).sort(byShortest);
    expect(shortest(code, starts)).toMatchObject({ presses: expected, canonical: true });

    const total = [2, 3, 7, 50][random(4)];
    const shards = Array.from({ length: total }, (_, index) => shortest(code, starts, [index, total]));
    expect(shards.map((shard) => shard.presses).sort(byShortest)[0]).toEqual(expected);
    expect(Math.max(...shards.map((shard) => shard.lowerBound))).toBeLessThanOrEqual(sum(expected));

    starts.forEach((start, i) => {
      const ties = solutions[i].filter((presses) => sum(presses) === sum(expected));
      expect([...tiesOf(code, start, sum(expected))].sort(byShortest)).toEqual(ties);
    });
  });
});

/** Dense random rows beside an identity: nothing to split, merge or prune. */
function hardRows(random, nullity, buttons, k) {
  return Array.from({ length: nullity }, (_, row) =>
    Uint8Array.from({ length: buttons }, (_, i) => (i < nullity ? Number(i === row) : random(k))),
  );
}

/** The shortest solution by adding generators one press at a time. */
function slowShortest(rows, start, k) {
  const presses = start.slice();
  let best = start;
  const visit = (level) => {
    for (let times = 0; times < k; times++) {
      let count = 0;
      for (let i = 0; i < presses.length; i++) count += presses[i] = (presses[i] + rows[level][i]) % k;
      if (level > 0) visit(level - 1);
      else if (count <= visit.fewest && byShortest(presses, best) < 0)
        [best, visit.fewest] = [presses.slice(), count];
    }
  };
  visit.fewest = Infinity;
  visit(rows.length - 1);
  return best;
}

test.each([
  [3, 12],
  [4, 10],
  [6, 7],
  [12, 5],
  [131, 3],
])("modulo %i a search that pauses and probes is exact, and its bounds are true", (k, nullity) => {
  forSeeds(1, (random) => {
    const rows = hardRows(random, nullity, k > 100 ? 20 : 90, k);
    const start = Uint8Array.from(rows[0], () => (random(3) > 0 ? random(k) : 0));
    const expected = slowShortest(rows, start, k);
    const code = byteCode(spaceOf(rows, k), k);
    const { best, reports } = watch(code, start, [0, 1]);
    expect(best.presses).toEqual(expected);
    expect(reports.at(-1).lowerBound).toBeLessThanOrEqual(sum(expected));
    const fractions = reports.map((each) => each.fraction);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    const shards = [0, 1, 2, 3, 4].map((index) => watch(code, start, [index, 5]).best.presses);
    expect(shards.sort(byShortest)[0]).toEqual(expected);
  });
});

test.each([3, 4, 6, 255])("modulo %i a few presses hidden among 60 generators are found and proven", (k) => {
  const random = randomFrom(k);
  const rows = hardRows(random, 60, 700, k);
  const planted = new Uint8Array(700);
  for (let press = 0; press < 15; press++) planted[press < 8 ? press * 7 : random(700)] = 1;
  const start = combine([planted, ...rows], [1, ...rows.map(() => random(k))], 700, k);
  const { best, finished } = watch(byteCode(spaceOf(rows, k), k), start, [0, 1], 500);
  expect([best.presses, finished]).toEqual([planted, true]);
});

test("a search that cannot finish does not, and a dropped one loses nothing", () => {
  const random = randomFrom(5);
  const rows = hardRows(random, 80, 900, 3);
  const start = Uint8Array.from(rows[0], () => random(3));
  const code = byteCode(spaceOf(rows, 3), 3);
  const runs = [1, 2, 100].map((pauses) => watch(code, start, [2 ** 32 - 1, 2 ** 32], pauses));
  expect(runs.map((run) => run.finished)).toEqual([false, false, false]);
  // A random solution has 900 presses, give or take 25.
  expect(runs[2].best.count).toBeLessThan(780);
  expect(runs[2].reports.at(-1).lowerBound).toBeGreaterThan(10);
});

test("patterns too long to hold are searched one at a time", () => {
  const random = randomFrom(9);
  const short = hardRows(random, 2, 30, 33);
  const start = Uint8Array.from(short[0], () => random(33));
  const stretch = (row) => {
    const long = new Uint8Array(2 ** 20 + 1);
    for (const [i, value] of row.entries()) long[i * 2 ** 15] = value;
    return long;
  };
  const code = byteCode(spaceOf(short.map(stretch), 33), 33);
  const shards = [0, 1, 2].map((index) => shortest(code, [stretch(start)], [index, 3]).presses);
  expect(Buffer.compare(shards.sort(byShortest)[0], stretch(slowShortest(short, start, 33)))).toBe(0);
});

test("rows too long for a byte to count their wraps are weighed rightly", () => {
  const random = randomFrom(3);
  const rows = hardRows(random, 6, 9000, 4).map((row) => row.fill(3, 1000, 8000));
  const start = Uint8Array.from(rows[0], () => random(4));
  const { presses } = shortest(byteCode(spaceOf(rows, 4), 4), [start]);
  expect(Buffer.compare(presses, slowShortest(rows, start, 4))).toBe(0);
});

test("a million generators are fetched a few at a time", () => {
  const buttons = 2 ** 20;
  let fetched = 0;
  const pattern = (index) => {
    fetched++;
    return new Uint8Array(buttons).fill(1, index, index + 2);
  };
  const code = byteCode({ buttons, nullity: buttons - 1, order: () => 3, pattern }, 3);
  const { best, finished } = watch(code, new Uint8Array(buttons).fill(2, 0, 9), [0, 1], 30);
  expect(finished).toBe(false);
  expect(best.count).toBeLessThan(18);
  expect(fetched).toBeLessThanOrEqual(30);
});

test("the first of 3^500 ties comes at once", () => {
  const rows = Array.from({ length: 500 }, (_, i) => new Uint8Array(1500).fill(1, 3 * i, 3 * i + 3));
  const start = new Uint8Array(1500).map((_, i) => i % 3);
  const [first, second] = tiesOf(byteCode(spaceOf(rows, 3), 3), start, 1500);
  expect([sum(first), sum(second)]).toEqual([1500, 1500]);
  expect(first).not.toEqual(second);
});

test("a scrambled 17×17 board with three colours is solved in no more presses than scrambled it", () => {
  const random = randomFrom(17);
  const matrix = crossMatrix(17);
  const scramble = new Uint8Array(289).map(() => (random(8) === 0 ? 1 : 0));
  const change = multiply(matrix, scramble, 3);
  const system = factorBytes(matrix, 3);
  const result = shortest(byteCode(system, 3), [system.solve(change).presses]);
  expect(multiply(matrix, result.presses, 3)).toEqual(change);
  expect(result.count).toBeLessThanOrEqual(sum(scramble));
});
