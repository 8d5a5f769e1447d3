import fc from "fast-check";
import { expect, test } from "vitest";
import { invertibleBits } from "../../src/benchmark/inputs.ts";
import { measure } from "../../src/benchmark/measure.ts";
import * as plain from "../../src/benchmark/rivals/matrix.ts";
import { smallMatrixJobs } from "../../src/benchmark/rivals/small-matrix.ts";
import { byBigInts, byWords } from "../../src/benchmark/rivals/tables.ts";
import { verdict } from "../../src/benchmark/summary.ts";
import { WORKLOADS } from "../../src/benchmark/workloads.ts";
import * as oracle from "../gf2/oracle.ts";

const { anyKind, anySeed, KINDS, pack } = oracle;
const packed = (a) => ({ rows: a.rows.length, columns: a.columns, words: pack(a) });
const digest = (answer) =>
  answer.map((numbers) => Buffer.from(Int32Array.from(numbers).buffer).toString("base64")).join();

test.each(WORKLOADS)("$name gets the same answer from both programs", async ({ ours, rival }) => {
  expect(digest(ours()()) === digest((await rival())())).toBe(true);
});

test("a wrong answer gets no time", async () => {
  const workload = { items: 1, ours: () => () => [[1, 2]], rival: () => () => [[1, 3]] };
  await expect(measure(workload)).rejects.toThrow("different answers");
});

test("a run that leaves its last answer in place gets no time", async () => {
  const kept = [Uint32Array.of(7)];
  await expect(measure({ items: 1, ours: () => () => kept, rival: () => () => [[7]] })).rejects.toThrow(
    "different answers",
  );
});

test("a loss is worded as one, and a gap within the spread as a tie", () => {
  const against = (median, spread = 0) => verdict({ median: 1, spread }, { median, spread });
  expect([against(2.5), against(0.8), against(0.999), against(0.95, 0.1)]).toEqual([
    "2.50× as fast",
    "1.25× slower",
    "1.00× slower",
    "About as fast",
  ]);
});

test.each([byWords, byBigInts])("the rival for large matrices agrees with the oracle (%o)", (loop) => {
  const add = loop();
  const side = fc.oneof(fc.integer({ min: 1, max: 100 }), fc.constant(545));
  fc.assert(
    fc.property(anyKind, side, side, anySeed, (kind, rows, columns, seed) => {
      const [a, b] = [KINDS[kind](rows, columns, seed), KINDS.dense(columns, rows, seed)];
      const echelon = oracle.rref(a);
      expect(plain.rank(add, packed(a))).toBe(echelon.pivots.length);
      expect(plain.rref(add, packed(a)).join()).toBe(pack(echelon).join());
      expect(plain.multiply(add, packed(a), packed(b)).join()).toBe(pack(oracle.multiply(a, b)).join());
    }),
    { numRuns: 15 },
  );
  const regular = invertibleBits(70, 1);
  const product = plain.multiply(add, regular, { ...regular, words: plain.inverse(add, regular) });
  expect(product).toEqual(pack({ columns: 70, rows: Array.from({ length: 70 }, (_, i) => oracle.unit(i)) }));
});

test("the rival for small matrices agrees with the oracle", () => {
  const side = fc.integer({ min: 1, max: 32 });
  fc.assert(
    fc.property(anyKind, side, side, anySeed, (kind, rows, columns, seed) => {
      const a = KINDS[kind](rows, columns, seed);
      expect(smallMatrixJobs().rank(packed(a))).toBe(oracle.rref(a).pivots.length);
    }),
  );
});
