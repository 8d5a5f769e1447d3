import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { Strips } from "../../src/gf2/strips.ts";
import { BitMatrix } from "../../src/gf2.ts";
import { hasShared, readShared } from "../support/outside.ts";
import * as oracle from "./oracle.ts";

const { anyKind, anySeed, anySide, KINDS, pack } = oracle;

const matrixOf = (a) => BitMatrix.fromBits(a.rows.length, a.columns, pack(a));
const bytesOf = (words) => Buffer.from(words.buffer).toString("hex");

/** Compares through the packed words, so that `equals` is not its own judge. */
function expectSame(matrix, expected) {
  if (expected === null) return expect(matrix).toBeNull();
  expect([matrix.rows, matrix.columns]).toEqual([expected.rows.length, expected.columns]);
  expect(bytesOf(matrix.toBits()) === bytesOf(pack(expected))).toBe(true);
}

const identity = (size) => ({ columns: size, rows: Array.from({ length: size }, (_, i) => oracle.unit(i)) });

function checkElimination(a) {
  const matrix = matrixOf(a);
  const echelon = oracle.rref(a);
  const found = matrix.rref();
  expect(matrix.rank()).toBe(echelon.pivots.length);
  expect(found.pivots).toEqual(echelon.pivots);
  expectSame(found.matrix, echelon);

  const kernel = matrix.kernel();
  const nullity = a.columns - echelon.pivots.length;
  expect([kernel.rows, kernel.columns, kernel.rank()]).toEqual([nullity, a.columns, nullity]);
  expectSame(matrix.multiply(kernel.transpose()), KINDS.zero(a.rows.length, nullity));
}

/** The product of a lower and an upper triangle with 1s on their diagonals, its rows reversed. */
function invertible(size, seed) {
  const triangle = (salt) => {
    const { rows } = KINDS.dense(size, size, seed + salt);
    return matrixOf({ columns: size, rows: rows.map((row, i) => BigInt.asUintN(i, row) | oracle.unit(i)) });
  };
  const reversal = matrixOf({ columns: size, rows: identity(size).rows.reverse() });
  return reversal.multiply(triangle(0)).multiply(triangle(1).transpose());
}

describe("against the oracle", () => {
  const anyMatrix = fc
    .tuple(anyKind, anySide, anySide, anySeed)
    .map(([kind, rows, columns, seed]) => KINDS[kind](rows, columns, seed));

  test("rank, rref and kernel of any shape", () => fc.assert(fc.property(anyMatrix, checkElimination)));

  test("transpose", () => {
    fc.assert(fc.property(anyMatrix, (a) => expectSame(matrixOf(a).transpose(), oracle.transpose(a))));
  });

  test("multiply", () => {
    fc.assert(
      fc.property(anyMatrix, anyKind, anySide, anySeed, (a, kind, columns, seed) => {
        const b = KINDS[kind](a.columns, columns, seed);
        expectSame(matrixOf(a).multiply(matrixOf(b)), oracle.multiply(a, b));
      }),
    );
  });

  test("add", () => {
    fc.assert(
      fc.property(anyMatrix, anySeed, (a, seed) => {
        const b = KINDS.dense(a.rows.length, a.columns, seed);
        expectSame(matrixOf(a).add(matrixOf(b)), { ...a, rows: a.rows.map((row, i) => row ^ b.rows[i]) });
      }),
      { numRuns: 30 },
    );
  });

  test("multiply by vectors", () => {
    fc.assert(
      fc.property(anyMatrix, anySeed, (a, seed) => {
        const matrix = matrixOf(a);
        for (const kind of [Array, Uint8Array]) {
          const x = KINDS.dense(a.columns, 1, seed++);
          expect(matrix.multiply(kind.from(x.rows, Number))).toEqual(oracle.multiply(a, x).rows.map(Number));
        }
      }),
    );
  });

  test("every operation on small matrices of any shape", () => {
    const side = fc.oneof(fc.integer({ min: 1, max: 40 }), fc.constantFrom(32, 64, 65, 96, 97, 128));
    fc.assert(
      fc.property(anyKind, side, side, side, anySeed, (kind, rows, columns, sides, seed) => {
        const a = KINDS[kind](rows, columns, seed);
        const x = KINDS.dense(columns, sides, seed + 2);
        const vector = { columns: 1, rows: x.rows.map((row) => row & 1n) };
        const solvable = oracle.multiply(a, x);
        checkElimination(a);
        expectSame(matrixOf(a).multiply(matrixOf(x)), solvable);
        expect(matrixOf(a).multiply(vector.rows.map(Number))).toEqual(
          solvable.rows.map((row) => Number(row & 1n)),
        );
        for (const b of [solvable, KINDS.dense(rows, sides, seed + 3)]) {
          expectSame(matrixOf(a).solve(matrixOf(b)), oracle.solve(a, b));
        }
        const square = KINDS[kind](rows, rows, seed);
        expectSame(matrixOf(square).inverse(), oracle.solve(square, identity(rows)));
      }),
    );
  });

  test("one elimination serves every later solve, rank and kernel", () => {
    const a = KINDS["low rank"](300, 200, 1);
    const kernel = matrixOf(a).kernel();
    const matrix = matrixOf(a);
    const eliminate = vi.spyOn(Strips.prototype, "eliminate");
    for (let seed = 2; seed < 6; seed++) {
      for (const sides of [1, 600]) {
        const b =
          seed % 2 ? KINDS.dense(300, sides, seed) : oracle.multiply(a, KINDS.dense(200, sides, seed));
        const x = oracle.solve(a, b);
        expect(x === null).toBe(seed % 2 === 1);
        expectSame(matrix.solve(matrixOf(b)), x);
        if (sides === 1) expect(matrix.solve(b.rows.map(Number))).toEqual(x?.rows.map(Number) ?? null);
      }
      expect(matrix.rank()).toBe(oracle.rref(a).pivots.length);
      expect(matrix.kernel().toBits()).toEqual(kernel.toBits());
    }
    expect(eliminate).toHaveBeenCalledOnce();
    eliminate.mockRestore();
  });

  test("solve for a matrix, solvable or not", () => {
    fc.assert(
      fc.property(anyMatrix, anySide, anySeed, (a, sides, seed) => {
        const solvable = oracle.multiply(a, KINDS.dense(a.columns, sides, seed));
        const lastBit = (row, i) =>
          i === a.rows.length - 1 && sides > 0 ? row ^ oracle.unit(sides - 1) : row;
        for (const b of [solvable, { columns: sides, rows: solvable.rows.map(lastBit) }]) {
          expectSame(matrixOf(a).solve(matrixOf(b)), oracle.solve(a, b));
        }
      }),
    );
  });

  test("solve for a vector", () => {
    fc.assert(
      fc.property(anyMatrix, anySeed, (a, seed) => {
        const solvable = oracle.multiply(a, KINDS.dense(a.columns, 1, seed));
        for (const b of [solvable, KINDS.dense(a.rows.length, 1, seed)]) {
          expect(matrixOf(a).solve(b.rows.map(Number))).toEqual(oracle.solve(a, b)?.rows.map(Number) ?? null);
        }
      }),
      { numRuns: 50 },
    );
  });

  test.each([0, 1, 63, 64, 65, 127, 193, 513, 2047])("every operation at size %i", (size) => {
    const a = KINDS.dense(size, size, size);
    const b = KINDS.dense(size, size, size + 1);
    checkElimination(a);
    checkElimination(KINDS["repeated columns"](size, size, size));
    expectSame(matrixOf(a).multiply(matrixOf(b)), oracle.multiply(a, b));
    expectSame(matrixOf(a).inverse(), oracle.solve(a, identity(size)));

    const regular = invertible(size, size);
    expectSame(regular.multiply(regular.inverse()), identity(size));
    expectSame(regular.multiply(regular.solve(matrixOf(b))), b);
  });

  test.each([1, 70, 300, 600])("70,000 rows of %i columns, more than one pass takes", (columns) => {
    const top = KINDS["low rank"](columns + 40, columns + 1, 3);
    const block = { columns, rows: top.rows.map((row) => row >> 1n) };
    const repeat = ({ rows, columns }) => {
      const words = pack({ rows, columns });
      const length = 70_000 * Math.ceil(columns / 32);
      return BitMatrix.fromBits(
        70_000,
        columns,
        new Uint32Array(length).map((_, i) => words[i % words.length]),
      );
    };
    const tall = repeat(block);
    const x = KINDS.dense(columns, 65, 4);
    const b = oracle.multiply(block, x);
    expect(tall.rref().pivots).toEqual(oracle.rref(block).pivots);
    expect(tall.multiply(matrixOf(x)).equals(repeat(b))).toBe(true);
    expectSame(tall.solve(repeat(b)), oracle.solve(block, b));
    expect(tall.transpose().rank()).toBe(oracle.rref(block).pivots.length);
  });
});

describe.skipIf(!hasShared("cases/gf2-library-checker.json"))("Library Checker's examples", () => {
  const lines = (matrix) => matrix?.toArray().map((row) => row.join("")) ?? null;
  const answers = {
    rank: (a) => ({ rank: a.rank() }),
    determinant: (a) => ({ determinant: Number(a.rank() === a.rows) }),
    inverse: (a) => ({ inverse: lines(a.inverse()) }),
    multiply: (a, b) => ({ product: lines(a.multiply(b)) }),
    solve: (a, b) => {
      const x = lines(a.solve(b));
      return x
        ? { solvable: true, nullity: a.kernel().rows, x, kernel: lines(a.kernel()) }
        : { solvable: false };
    },
  };

  test("each has the published answer", () => {
    const { cases } = readShared("cases/gf2-library-checker.json");
    expect(cases.length).toBeGreaterThan(0);
    for (const { id, op, a, b = [], expect: expected } of cases) {
      expect(answers[op](BitMatrix.from(a), BitMatrix.from(b)), id).toEqual(expected);
    }
  });
});
