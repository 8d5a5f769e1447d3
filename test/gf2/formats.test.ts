import fc from "fast-check";
import { expect, test } from "vitest";
import { BitMatrix, FlipError } from "../../src/gf2.ts";
import { anyKind, anySeed, bit, KINDS, ones, pack, transpose } from "./oracle.ts";

const side = fc.integer({ min: 1, max: 70 });
const anyMatrix = fc
  .tuple(anyKind, side, side, anySeed)
  .map(([kind, rows, columns, seed]) => KINDS[kind](rows, columns, seed));

function expectReads(text, a) {
  const matrix = BitMatrix.from(text);
  expect([matrix.rows, matrix.columns, matrix.toBits()]).toEqual([a.rows.length, a.columns, pack(a)]);
}

function alist(a, isPadded) {
  const sides = [transpose(a), a].map(({ rows }) => rows.map((row) => ones(row).map((i) => i + 1)));
  const weights = sides.map((lists) => lists.map((list) => list.length));
  const most = weights.map((some) => Math.max(...some));
  const padded = sides.map((lists, i) => lists.map((list) => Object.assign(Array(most[i]).fill(0), list)));
  return [[a.columns, a.rows.length], most, ...weights, ...(isPadded ? padded : sides).flat()].map((line) =>
    line.join(" "),
  );
}

const market = (kind, ...lines) => [`%%MatrixMarket matrix ${kind}`, ...lines].join("\n");

test("an alist is read with and without padding, with either line break", () => {
  fc.assert(
    fc.property(anyMatrix, fc.boolean(), fc.constantFrom("\n", " \r\n"), (a, isPadded, end) => {
      expectReads(alist(a, isPadded).join(end), a);
    }),
    { examples: [1n, 0n].map((row) => [{ columns: 1, rows: [row] }, true, "\n"]) },
  );
});

test("an alist gives its columns first", () => {
  const text = "3 2\n2 2\n1 1 2\n2 2\n1 0\n2 0\n1 2\n1 3\n2 3\n";
  expect(BitMatrix.from(text).toString()).toBe("101\n011");
});

test("Matrix Market files are read as coordinates and as arrays, general or symmetric", () => {
  fc.assert(
    fc.property(anyMatrix, fc.boolean(), (any, isSymmetric) => {
      const square = {
        columns: any.rows.length,
        rows: any.rows.map((row) => BigInt.asUintN(any.rows.length, row)),
      };
      const mirror = transpose(square).rows;
      const a = isSymmetric ? { ...square, rows: square.rows.map((row, i) => row | mirror[i]) } : any;
      const stored = Array.from({ length: a.columns }, (_, column) =>
        a.rows.map((row, i) => [i + 1, column + 1, Number(bit(row, column))]).slice(isSymmetric ? column : 0),
      ).flat();
      const set = stored.filter(([, , value]) => value).reverse();
      const size = `${a.rows.length} ${a.columns}`;
      const symmetry = isSymmetric ? "symmetric" : "general";
      for (const [kind, sizes, lines] of [
        ["coordinate pattern", `${size} ${set.length}`, set.map(([row, column]) => `${row} ${column}`)],
        ["Coordinate Integer", `${size} ${stored.length}`, stored.map((entry) => entry.join("\t"))],
        ["array real", size, stored.map(([, , value]) => `${value}.000e+00`)],
      ]) {
        expectReads(market(`${kind} ${symmetry}`, "% 1 2 3", "", sizes, lines.join("\n")), a);
      }
    }),
    { numRuns: 30 },
  );
});

test("a Matrix Market file may have no rows or no entries", () => {
  expectReads(market("array integer general", "0 3"), KINDS.zero(0, 3));
  expectReads(market("coordinate pattern general", "2 40 0", ""), KINDS.zero(2, 40));
});

const PATTERN = "coordinate pattern general";
const HEAD = "3 2\n2 2\n1 1 2\n2 2\n";

test.each([
  [
    market("coordinate complex general", "1 1 0"),
    "1:34",
    '"complex", but expected unsigned-integer or integer or real or pattern',
  ],
  [
    market("array pattern general", "1 1"),
    "1:29",
    '"pattern", but expected unsigned-integer or integer or real',
  ],
  [market("array real skew-symmetric", "1 1"), "1:34", "expected general or symmetric"],
  [market("array real symmetric", "2 3"), "2:3", "expected 2 columns"],
  [market(PATTERN, "2 -3 1"), "2:3", '"-3", but expected the number of columns'],
  [market(PATTERN, "2 3 7"), "2:5", "a number of entries from 0 to 6"],
  [market(PATTERN, "2 3 1", "0 1"), "3:1", '"0", but expected a row from 1 to 2'],
  [market(PATTERN, "2 3 1", "1 4"), "3:3", '"4", but expected a column from 1 to 3'],
  [market(PATTERN, "2 3 2", "1 2", "1 2"), "4:3", "row 1, column 2 again"],
  [market("coordinate pattern symmetric", "2 2 2", "2 1", "1 2"), "4:3", "row 1, column 2 again"],
  [market(PATTERN, "2 3 1", "1 2 1"), "3:5", "expected the end of the text"],
  [market(PATTERN, "2 3 2", "1 2", "% the rest is lost"), "4:19", "found the end of the text"],
  [market("coordinate integer general", "2 3 1", "1 2 2"), "3:5", '"2", but expected an entry of 0 or 1'],
  [market("array real general", "1 1", "1e-400"), "3:1", "an entry of 0 or 1"],
  [market("array real general", "32768 32768", "1"), "2:7", "expected 1073741824 more numbers"],
  ["67108864 16\n1 1\n1", "1:10", "expected 67108882 more numbers"],
  ["3 2\n2 2\n1 3 2\n2 2\n", "3:3", "the weight of a column from 0 to 2"],
  ["3 2\n2 2\n1 1 2\n2 1\n", "4:3", "add up to 3, but expected 4"],
  [`${HEAD}1\n2\n1 2\n1 3\n`, "4:3", "expected 8 more numbers"],
  [`${HEAD}1\n3\n1 2\n1 3\n2 3`, "6:1", "a row from 1 to 2"],
  [`${HEAD}1\n2\n1 1\n1 3\n2 3`, "7:3", "that column 3 has not listed yet"],
  [`${HEAD}1\n2\n1 2\n2 3\n1 3`, "8:1", "a column whose own list has row 1"],
  [`${HEAD}1\n2\n1 2\n3 3\n2 3`, "8:3", "that row 1 has not listed yet"],
  [`${HEAD}1\n2\n1 2\n1 3\n2 3\n1`, "10:1", "expected the end of the text"],
])("%j is refused at %s", (text, place, message) => {
  const [line, column] = place.split(":").map(Number);
  expect(() => BitMatrix.from(text)).toThrow(FlipError);
  expect(() => BitMatrix.from(text)).toThrow(
    expect.objectContaining({ code: "BAD_BOARD", line, column, message: expect.stringContaining(message) }),
  );
});

test.each([
  market(PATTERN, "32769 32768 0"),
  market(PATTERN, `${"9".repeat(20)} 0 0`),
  "1 67108865\n1 1\n1",
  "40000 40000\n3 6\n3",
])("a size past the limits is refused before the entries are read (%#)", (text) => {
  expect(() => BitMatrix.from(text)).toThrow(expect.objectContaining({ code: "TOO_LARGE" }));
});

test("rows of two bits with spaces are not taken for an alist", () => {
  expect(() => BitMatrix.from("1 1\n1 1\n1 1\n1 1")).toThrow('rows[0][1] is " "');
});

test("an alist may have comments, and Matrix Market the numbers of SciPy and Fortran", () => {
  const expected = BitMatrix.from("10\n11");
  const lines = ["# a code", "2 2 # n m", "2 2", "2 1", "1 2", "# columns", "1 2", "2", "1", "1 2"];
  expect(BitMatrix.from(lines.join("\n"))).toEqual(expected);
  expect(BitMatrix.from(market("array unsigned-integer general", "2 2", "1 1 0 1"))).toEqual(expected);
  expect(BitMatrix.from(market("array real general", "2 2", "0.1E+01 .1e1 0.0E+00 10e-1"))).toEqual(expected);
  expect(() => BitMatrix.from(market("array real general", "1 1", "0.1E+02"))).toThrow(/0 or 1/);
});
