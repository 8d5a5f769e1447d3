import fc from "fast-check";
import { expect, test } from "vitest";
import { factorBits } from "../../../src/solver/binary/factor.ts";
import * as oracle from "../../gf2/oracle.ts";

const { anyKind, anySeed, anySide, combine, KINDS, pack, packVector, unpackVector } = oracle;

function checkSystem(a, seed) {
  const height = a.rows.length;
  const system = factorBits(height, a.columns, pack(a));
  const echelon = oracle.rref(a);
  const free = [...Array(a.columns).keys()].filter((column) => !echelon.pivots.includes(column));
  expect([system.buttons, system.nullity, system.order()]).toEqual([a.columns, free.length, 2]);

  const reachable = combine(KINDS.dense(1, a.columns, seed).rows[0], oracle.transpose(a));
  const checkSolves = () => {
    for (const b of [0n, reachable, KINDS.dense(1, height, seed + 7).rows[0]]) {
      const x = oracle.solve(a, oracle.transpose({ rows: [b], columns: height }));
      const outcome = system.solve(packVector(b, height));
      if (x) {
        expect(outcome).toEqual({ presses: pack(oracle.transpose(x)) });
      } else {
        const y = unpackVector(outcome.witness);
        expect(outcome.witness).toHaveLength(Math.ceil(height / 32));
        expect(combine(y, a)).toBe(0n);
        expect(oracle.ones(y & b).length % 2).toBe(1);
      }
    }
  };
  checkSolves();
  const columns = oracle.transpose(echelon).rows;
  const pivotUnits = { rows: echelon.pivots.map(oracle.unit) };
  expect(free.map((_, i) => unpackVector(system.pattern(i)))).toEqual(
    free.map((column) => oracle.unit(column) | combine(columns[column], pivotUnits)),
  );
  checkSolves();
}

test("solutions, witnesses and kernel vectors are the oracle's, before and after asking for the kernel", () => {
  fc.assert(
    fc.property(anyKind, anySide, anySide, anySeed, (kind, rows, columns, seed) =>
      checkSystem(KINDS[kind](rows, columns, seed), seed),
    ),
    { numRuns: 120 },
  );
});

test.each([
  [0, 0],
  [0, 70],
  [70, 0],
  [10, 3000],
  [1100, 1100],
])("a %i×%i system is solved", (rows, columns) => checkSystem(KINDS["low rank"](rows, columns, 1), 2));
