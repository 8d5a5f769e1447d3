import { expect, test } from "vitest";
import { factorBytes } from "../../../src/solver/modular/factor.ts";
import {
  buttonsWithin,
  COLORS,
  combine,
  crossMatrix,
  dot,
  forSeeds,
  multiply,
  randomFrom,
  randomMatrix,
  sum,
  transpose,
  tuples,
} from "./brute.ts";

const ordersOf = (system) => Array.from({ length: system.nullity }, (_, i) => system.order(i));

/** Either outcome proves itself. Returns whether there is a solution. */
function checkOutcome(matrix, system, change, k) {
  const kept = change.slice();
  const { presses, witness } = system.solve(change);
  expect(Buffer.compare(change, kept)).toBe(0);
  expect((presses ?? witness).length).toBe(presses ? matrix.columns : matrix.rows);
  expect((presses ?? witness).every((value) => value < k)).toBe(true);
  if (presses) expect(Buffer.compare(multiply(matrix, presses, k), change)).toBe(0);
  else {
    expect(sum(multiply(transpose(matrix), witness, k))).toBe(0);
    expect(dot(witness, change, k)).not.toBe(0);
  }
  return presses !== undefined;
}

test.each(COLORS)("modulo %i the fewest generators give each quiet pattern once", (k) => {
  forSeeds(k > 100 ? 6 : 40, (random) => {
    const matrix = randomMatrix(random, random(6), 1 + random(buttonsWithin(k > 100 ? 66000 : 5000, k)), k);
    const system = factorBytes(matrix, k);
    const orders = ordersOf(system);
    const patterns = orders.map((_, i) => system.pattern(i));
    const quiet = [...tuples(Array(matrix.columns).fill(k))].filter((x) => sum(multiply(matrix, x, k)) === 0);
    const made = [...tuples(orders)].map((times) => combine(patterns, times, matrix.columns, k));
    expect(made.map(String).sort().join(" ")).toBe(quiet.map(String).sort().join(" "));
    orders.forEach((order, i) => {
      // Orders that divide one another are the invariant factors, and no set of generators is smaller.
      expect(order).toBeGreaterThan(1);
      expect((orders[i - 1] ?? k) % order).toBe(0);
      expect(sum(combine([patterns[i]], [order], matrix.columns, k))).toBe(0);
    });
  });
});

test.each(COLORS)("modulo %i every change gets presses that make it or a true witness", (k) => {
  const sizes = [0, 1, 2, 3, 5, 15, 16, 17, 33, 70];
  forSeeds(60, (random) => {
    const matrix = randomMatrix(random, sizes[random(10)], sizes[random(10)], k);
    const system = factorBytes(matrix, k);
    const change = multiply(matrix, randomMatrix(random, 1, matrix.columns, k).entries, k);
    expect(checkOutcome(matrix, system, change, k)).toBe(true);
    change[random(matrix.rows)] = random(k);
    checkOutcome(matrix, system, change, k);
    for (let i = 0; i < system.nullity; i += 3) expect(sum(multiply(matrix, system.pattern(i), k))).toBe(0);
  });
});

test("4×4 modulo 4 has 64 quiet patterns and 5×5 modulo 3 has 27", () => {
  const count = (side, k) => ordersOf(factorBytes(crossMatrix(side), k)).reduce((a, b) => a * b);
  expect([count(4, 4), count(5, 3)]).toEqual([64, 27]);
});

test.each([
  [100_000, 3],
  [3, 100_000],
  [300, 300],
])("a %i×%i matrix is solved", (rows, columns) => {
  const random = randomFrom(rows);
  const matrix = { rows, columns, entries: new Uint8Array(rows * columns).map(() => random(252)) };
  const system = factorBytes(matrix, 252);
  const change = multiply(matrix, new Uint8Array(columns).fill(251), 252);
  expect(checkOutcome(matrix, system, change, 252)).toBe(true);
  change[rows - 1] ^= 1;
  checkOutcome(matrix, system, change, 252);
});
