import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { BitMatrix, FlipError } from "../../src/gf2.ts";

const wide = BitMatrix.from(["101", "011"]);
const zeros = (rows, columns) =>
  BitMatrix.fromBits(rows, columns, new Uint32Array(rows * Math.ceil(columns / 32)));

test("strings, arrays, typed arrays and packed words give the same matrix", () => {
  const rows = [
    [1, 0, 1],
    [0, 1, 1],
  ];
  expect(wide.toArray()).toEqual(rows);
  expect(wide.toString()).toBe("101\n011");
  expect(wide.toBits()).toEqual(Uint32Array.of(0b101, 0b110));
  expect([wide.get(0, 1), wide.get(1, 1)]).toEqual([0, 1]);
  expect(BitMatrix.from(rows).equals(wide)).toBe(true);
  expect(BitMatrix.from(rows.map((row) => Uint8Array.from(row))).equals(wide)).toBe(true);
  expect(BitMatrix.fromBits(2, 3, runInNewContext("Uint32Array.of(5, 6)")).equals(wide)).toBe(true);
});

test("rows longer than a word are read and written in order", () => {
  const rows = [`${"0".repeat(31)}101`, `1${"0".repeat(32)}1`];
  const matrix = BitMatrix.from(rows);
  expect(matrix.toBits()).toEqual(Uint32Array.of(2 ** 31, 2, 1, 2));
  expect(matrix.toString()).toBe(rows.join("\n"));
  expect([matrix.get(1, 32), matrix.get(1, 33)]).toEqual([0, 1]);
});

test("text and JSON are read back", () => {
  expect(JSON.stringify(wide)).toBe('{"rows":2,"columns":3,"bits":["101","011"]}');
  for (const text of ["101\n011", "101\n011\n", "101\r\n011\r\n"])
    expect(BitMatrix.from(text).equals(wide)).toBe(true);
  for (const matrix of [wide, BitMatrix.identity(33), zeros(1, 1), zeros(0, 0), zeros(3, 0)])
    expect(BitMatrix.from(matrix.toString()).equals(matrix)).toBe(true);
  for (const matrix of [wide, BitMatrix.identity(33), zeros(0, 0), zeros(0, 4), zeros(1, 0), zeros(3, 0)])
    expect(BitMatrix.from(JSON.parse(JSON.stringify(matrix))).equals(matrix)).toBe(true);
});

test("stored JSON opens", () => {
  const stored = readFileSync(new URL("../fixtures/bit-matrix.json", import.meta.url), "utf8");
  expect(BitMatrix.from(JSON.parse(stored)).equals(wide)).toBe(true);
});

test("matrices differ by one entry or by their size", () => {
  expect(wide.equals(BitMatrix.from(["101", "010"]))).toBe(false);
  expect(wide.equals(BitMatrix.from(["1010", "0110"]))).toBe(false);
  expect(zeros(0, 2).equals(zeros(2, 0))).toBe(false);
});

test("a matrix shares no memory with its user", () => {
  const words = Uint32Array.of(1, 2);
  const matrix = BitMatrix.fromBits(2, 2, words);
  words.fill(0);
  matrix.toBits().fill(0);
  expect(() => Object.assign(matrix, { rows: 9 })).toThrow(TypeError);
  expect(matrix.equals(BitMatrix.identity(2))).toBe(true);
});

test("a single column or row of 2^24 entries is an ordinary matrix", () => {
  const words = new Uint32Array(2 ** 19);
  words[2 ** 19 - 1] = 2 ** 31;
  const row = BitMatrix.fromBits(1, 2 ** 24, words);
  expect(row.rref().pivots).toEqual([2 ** 24 - 1]);
  expect(row.transpose().rank()).toBe(1);
});

test.each([
  [() => BitMatrix.from(10), "BAD_BOARD", "the matrix is 10, but expected an array of rows"],
  [() => BitMatrix.from({ rows: 2, columns: 3 }), "BAD_BOARD", "{ rows, columns, bits }"],
  [() => BitMatrix.from({ rows: 2, columns: 2, bits: ["10"] }), "BAD_BOARD", "1×2 matrix, but expected 2×2"],
  [() => BitMatrix.from({ rows: 1, columns: 3, bits: ["10"] }), "BAD_BOARD", "1×2 matrix, but expected 1×3"],
  [() => BitMatrix.from({ bits: ["10"] }), "BAD_OPTION", "rows is undefined"],
  [() => BitMatrix.from("10\n\n01"), "BAD_BOARD", "rows[1] has length 0, but expected 2"],
  [() => BitMatrix.from("1 0"), "BAD_BOARD", 'rows[0][1] is " "'],
  [() => JSON.stringify(zeros(2 ** 14, 2 ** 13 + 1)), "TOO_LARGE", "toJSON would write"],
  [() => BitMatrix.from([1, 0]), "BAD_BOARD", "rows[0] is 1, but expected a list of 0s and 1s"],
  [() => BitMatrix.from(["10", null]), "BAD_BOARD", "rows[1] is null"],
  [() => BitMatrix.from(["10", "1"]), "BAD_BOARD", "rows[1] has length 1, but expected 2"],
  [() => BitMatrix.from(["10", "1x"]), "BAD_BOARD", 'rows[1][1] is "x", but expected 0 or 1'],
  [() => BitMatrix.from([[1, 2]]), "BAD_BOARD", "rows[0][1] is 2, but expected 0 or 1"],
  [() => BitMatrix.fromBits(2, 33, new Uint32Array(3)), "BAD_BOARD", "length 3, but expected 4"],
  [() => BitMatrix.fromBits(2, 33, Uint32Array.of(0, 1, 0, 4)), "BAD_BOARD", "row 1 has bit 34 set"],
  [() => BitMatrix.fromBits(1, 1, [1]), "BAD_BOARD", "words is [1], but expected a Uint32Array"],
  [() => BitMatrix.fromBits(1.5, 1, new Uint32Array(1)), "BAD_OPTION", "rows is 1.5"],
  [() => BitMatrix.identity(-1), "BAD_OPTION", "size is -1"],
  [() => new BitMatrix(2, 2), "UNSUPPORTED", "expected BitMatrix.from"],
  [() => wide.get(2, 0), "BAD_OPTION", "row is 2, but expected a whole number from 0 to 1"],
  [() => zeros(1, 0).get(0, 0), "BAD_OPTION", "the matrix has no columns"],
  [() => wide.multiply(wide), "BAD_OPTION", "got a 2×3 one, but expected 3×3"],
  [() => wide.multiply([[1]]), "BAD_OPTION", "expected a BitMatrix"],
  [() => wide.multiply(null), "BAD_OPTION", "expected a BitMatrix, or a list of 0s and 1s"],
  [
    () => wide.multiply([1, 0]),
    "BAD_OPTION",
    "vector has length 2, but expected 3: one entry for each column",
  ],
  [() => wide.multiply([1, 0, 3]), "BAD_BOARD", "vector[2] is 3, but expected 0 or 1"],
  [() => wide.multiply([1, 0, 0.5]), "BAD_BOARD", "vector[2] is 0.5"],
  [() => wide.multiply([1, true, 0]), "BAD_BOARD", "vector[1] is true"],
  [() => wide.multiply([1n, 0n, 0n]), "BAD_BOARD", "vector[0] is 1n"],
  [
    () =>
      zeros(2, 99).multiply(
        Array(99)
          .fill(0)
          .with(98, 2 ** 32),
      ),
    "BAD_BOARD",
    "vector[98] is 4294967296",
  ],
  [() => zeros(2 ** 24 + 1, 0).multiply([]), "TOO_LARGE", "the product would be an array"],
  [() => wide.add(zeros(2, 4)), "BAD_OPTION", "add on a 2×3 matrix got a 2×4 one, but expected 2×3"],
  [() => wide.add(zeros(3, 3)), "BAD_OPTION", "got a 3×3 one, but expected 2×3"],
  [() => wide.add([1]), "BAD_OPTION", "expected a BitMatrix"],
  [() => wide.equals(null), "BAD_OPTION", "expected a BitMatrix"],
  [() => wide.solve(zeros(3, 1)), "BAD_OPTION", "got a 3×1 one, but expected 2×1"],
  [() => wide.solve([1, 0, 1]), "BAD_OPTION", "b has length 3, but expected 2"],
  [() => wide.solve([1, 2]), "BAD_BOARD", "b[1] is 2"],
  [() => wide.solve(), "BAD_BOARD", "b is undefined"],
  [() => wide.inverse(), "BAD_OPTION", "2×3, but inverse expected a square one"],
  [() => BitMatrix.identity(32_769), "TOO_LARGE", "the limit is 1,073,741,824"],
  [() => BitMatrix.from([{ length: 2 ** 40 }]), "TOO_LARGE", "the limit is 67,108,864"],
  [() => zeros(40_000, 1).multiply(zeros(1, 40_000)), "TOO_LARGE", "the product, 40000×40000"],
  [() => zeros(1, 40_000).solve(zeros(1, 40_000)), "TOO_LARGE", "the solution, 40000×40000"],
  [() => zeros(1, 40_000).kernel(), "TOO_LARGE", "kernel, 39999×40000"],
  [() => zeros(10, 32_770).kernel(), "TOO_LARGE", "the kernel, 32770×32770"],
  [() => zeros(4097, 4096).toArray(), "TOO_LARGE", "the limit is 16,777,216"],
])("%s is refused", (call, code, message) => {
  expect(call).toThrow(FlipError);
  expect(call).toThrow(expect.objectContaining({ code, message: expect.stringContaining(message) }));
  expect(wide.rank()).toBe(2);
});
