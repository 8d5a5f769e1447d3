import assert from "node:assert";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { BitMatrix } from "../../src/gf2.ts";
import { Board, Puzzle, solve, solveAsync } from "../../src/index.ts";
import { plainBoards, refusal } from "./samples.ts";

test("a cloned board reads back as the same board", () => {
  const anyBoard = fc.oneof(
    plainBoards(fc.constantFrom(0, 1)),
    plainBoards(fc.constantFrom(0, 1, null)),
    plainBoards(fc.constantFrom(0, 1, 11, 254, null)),
  );
  fc.assert(
    fc.property(anyBoard, ({ shape, flat }) => {
      const board = Board.from(flat, { shape });
      const clone = structuredClone(structuredClone(board));
      expect([Board.from(clone).shape, Board.from(clone).values()]).toEqual([shape, flat]);
      assert.deepStrictEqual(Board.from(clone), board);
      assert(board.equals(clone));
    }),
  );
});

test("cloned results, witnesses, nearest answers and progress reports keep their boards", async () => {
  const { presses } = structuredClone(solve("110/100/000"));
  expect(Board.from(presses).values()).toEqual([1, 0, 0, 0, 0, 0, 0, 0, 0]);
  expect(Board.from(structuredClone(solve([[1, 0]])).witnesses[0]).values()).toEqual([1, 1]);
  const nearest = structuredClone(new Puzzle([1, 2]).nearest([[1, 0]]));
  expect([nearest.wrong, nearest.presses].map((each) => Board.from(each).values().join(""))).toEqual([
    "10",
    "00",
  ]);
  const reports = [];
  await solveAsync("110/100/000", { onProgress: (report) => reports.push(structuredClone(report)) });
  expect(Board.from(reports.at(-1).best.presses).equals(presses)).toBe(true);
});

test("a clone serves as a board, a goal, presses, a residual and the layout of a puzzle", () => {
  const clone = (text) => structuredClone(Board.from(text));
  const puzzle = new Puzzle(clone("00_/000"));
  expect(puzzle.apply(clone("00_/000"), clone("01_/000")).equals("11_/010")).toBe(true);
  expect(solve(clone("000/000/000"), { goal: clone("110/100/000") }).count).toBe(1);
  expect(new Puzzle([5, 5]).firstRow(clone("5 cells\n11100")).equals("01000")).toBe(true);
  expect(refusal(() => puzzle.solve(clone("00/00"))).message).toMatch(/2x2.*2x3/);
  expect(refusal(() => puzzle.solve(clone("02_/000"))).message).toMatch(/found 2/);
});

test("the form in which IndexedDB holds a board or a matrix opens, in any realm", () => {
  const [board, matrix] = runInNewContext(`[
    { packed: { shape: [2, 2], values: Uint32Array.of(9), holes: Uint32Array.of(2) } },
    { rows: 2, columns: 3, words: Uint32Array.of(5, 6) },
  ]`);
  expect(Board.from(board).values()).toEqual([1, null, 0, 1]);
  expect(BitMatrix.from(matrix).toString()).toBe("101\n011");
  expect(Board.from({ packed: { shape: [32], values: [-1], holes: null } }).toBits()[0]).toBe(2 ** 32 - 1);
  expect(Board.from({ packed: { shape: [2, 2], values: 9, holes: null } }).values()).toEqual([1, 0, 0, 1]);
  expect(BitMatrix.from({ rows: 2, columns: 3, words: [5, 6] }).toString()).toBe("101\n011");
});

test("nothing changes a board or a matrix: not its own properties, nor the clone that it came from", () => {
  const text = `2x20\n1_${"0".repeat(18)}\n${"1".repeat(20)}`;
  const clone = structuredClone(Board.from(text));
  const board = Board.from(clone);
  for (const { values, holes } of [clone.packed, board.packed]) values[0] = holes[0] = 0;
  const small = Board.from("10/01");
  small.packed.values = 0;
  expect(small.values()).toEqual([1, 0, 0, 1]);
  clone.packed.shape[0] = 1;
  const large = Board.filled([50, 50], 1);
  large.packed.values.fill(0);
  expect(Board.from(structuredClone(large)).values()).toEqual(Array(2500).fill(1));
  expect(board.toString()).toBe(text);

  const cloned = structuredClone(BitMatrix.identity(2));
  const matrix = BitMatrix.from(cloned);
  expect(BitMatrix.identity(40).equals(structuredClone(BitMatrix.identity(40)))).toBe(true);
  cloned.words[0] = matrix.words[0] = 0;
  expect(matrix.toString()).toBe("10\n01");
});

test.each([
  [{ shape: [2, 0] }, /shape is \[2, 0\]/],
  [{ shape: [9, 9] }, /1 words of values/],
  [{ values: [0.5] }, /\[0.5\] as its values/],
  [{ values: 0.5 }, /0.5.* as its values/],
  [{ values: Uint32Array.of(16) }, /values past its last cell/],
  [{ values: Uint32Array.of(2) }, /a value in a hole/],
  [{ values: Uint8Array.of(0, 2, 0, 0) }, /a value in a hole/],
  [{ values: Uint8Array.of(2, 0, 0) }, /3 values/],
  [{ values: Uint8Array.of(255, 0, 0, 0) }, /the value 255/],
  [{ holes: Uint32Array.of(16) }, /holes past its last cell/],
  [{ holes: undefined }, /undefined as its holes/],
])("a clone that was changed to %o is refused", (change, message) => {
  const clone = structuredClone(Board.from("1_/01"));
  Object.assign(clone.packed, change);
  expect(refusal(() => solve(clone)).message).toMatch(message);
});

test("a cloned matrix serves wherever a matrix does, and is checked", () => {
  const matrix = BitMatrix.from(["11", "01"]);
  const clone = structuredClone(matrix);
  expect(matrix.equals(clone)).toBe(true);
  expect(`${matrix.add(clone)} ${matrix.multiply(clone)} ${matrix.solve(clone)}`).toBe(
    "00\n00 10\n01 10\n01",
  );
  assert.notDeepStrictEqual(matrix, matrix.transpose());
  expect(refusal(() => matrix.add({ ...clone, rows: 3 })).message).toMatch(/words has length 2/);
  expect(refusal(() => BitMatrix.from({ ...clone, columns: 1 })).message).toMatch(/bit 1 set/);
});
