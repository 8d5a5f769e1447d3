import assert from "node:assert";
import { readFileSync } from "node:fs";
import { inspect } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Board } from "../../src/index.ts";
import { nest, plainBoards, refusal } from "./samples.ts";

const anyBoard = fc.oneof(
  plainBoards(fc.constantFrom(0, 1)),
  plainBoards(fc.constantFrom(0, 1, 2, 3, null)),
  plainBoards(fc.constantFrom(1, 10, 11, 100, 254, null)),
  plainBoards(fc.constant(null)),
);

test("a board gives back the values it was made from, in every form", () => {
  fc.assert(
    fc.property(anyBoard, ({ shape, flat }) => {
      const board = Board.from(nest(shape, flat), { shape });
      expect([board.shape, board.values(), board.toArray()]).toEqual([shape, flat, nest(shape, flat)]);
      expect(JSON.stringify(board)).toBe(JSON.stringify(nest(shape, flat)));
      expect([...board.cells()].map((cell) => board.get(cell))).toEqual(flat.filter(Boolean));
      expect(board.equals(flat)).toBe(true);
    }),
  );
});

test("every board reads back from its text and from its JSON, alone or in a pack", () => {
  fc.assert(
    fc.property(fc.array(anyBoard, { minLength: 1, maxLength: 3 }), (samples) => {
      const boards = samples.map(({ shape, flat }) => Board.from(flat, { shape }));
      for (const board of boards) {
        assert.deepStrictEqual(Board.from(board.toString()), board);
        assert.deepStrictEqual(Board.from(board.toString(), { colors: 255, on: "X" }), board);
        assert.deepStrictEqual(Board.from(JSON.stringify(board), { shape: board.shape }), board);
        assert(board.equals(board.toString()));
      }
      assert.deepStrictEqual(Board.parseAll(boards.join("\n\n")), boards);
    }),
    { numRuns: 1000 },
  );
});

test("stored text keeps its meaning, and is still what is written", () => {
  const stored = JSON.parse(readFileSync(new URL("../fixtures/board-text.json", import.meta.url), "utf8"));
  for (const { text, board } of stored) {
    expect(Board.from(text).toArray()).toEqual(board);
    expect(Board.from(text).toString()).toBe(text);
  }
});

test("with changes one cell of a copy, and equal boards are deeply equal however they were made", () => {
  const board = Board.from("10\n01");
  expect(board.with([0, 1], 7).with([1, 0], null).toArray()).toEqual([
    [1, 7],
    [null, 1],
  ]);
  assert.deepStrictEqual(board.with([0, 1], 7).with([0, 1], null).with([0, 1], 0), board);
  assert.notDeepStrictEqual(board.with([0, 1], 1), board);
});

test("a board shares no memory with what it was made from or hands out", () => {
  const [bytes, words, shape] = [Uint8Array.of(0, 2, 1), Uint32Array.of(5), [3]];
  const [a, b] = [Board.from(bytes), Board.fromBits(shape, words)];
  bytes[0] = words[0] = shape[0] = b.toBits()[0] = 1;
  expect([a.values(), b.values()]).toEqual([
    [0, 2, 1],
    [1, 0, 1],
  ]);
  expect(Object.isFrozen(a.shape) && Object.isFrozen(b.shape)).toBe(true);
});

test("boards of another shape, value or hole are not equal", () => {
  const board = Board.from("10\n01");
  const others = ["11\n01", "1_\n01", "12\n01", "4 cells\n1001", "100\n010", [1, 0, 0], "101011001"];
  expect(others.filter((other) => board.equals(other))).toEqual([]);
  expect(board.equals("bwwb")).toBe(true);
});

test("bits are packed in index order, from the lowest bit", () => {
  const board = Board.fromBits([3, 11], Uint32Array.of(0x802, 1));
  expect([...board.cells()]).toEqual([
    [0, 1],
    [1, 0],
    [2, 10],
  ]);
  expect([...board.with([0, 1], null).toBits()]).toEqual([0x800, 1]);
});

test("a board of 2^27 cells stays packed", () => {
  const before = process.memoryUsage().arrayBuffers;
  const board = Board.filled([8192, 16384], 0).with([8191, 16383], 1);
  expect([...board.cells()]).toEqual([[8191, 16383]]);
  expect(Board.fromBits(board.shape, board.toBits()).equals(board)).toBe(true);
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(2 ** 27);
  expect(refusal(() => board.toArray()).code).toBe("TOO_LARGE");
  expect(inspect(board)).toBe("Board 8192x16384");
});

test("Node's console shows the rows", () => {
  expect(inspect(Board.from("10\n0_"))).toBe("Board 2x2\n  10\n  0_");
});

const loop: unknown[] = [];
loop.push(loop);

test.each([
  ["BAD_BOARD", /nested 4 deep/, () => Board.from(loop)],
  ["BAD_BOARD", /empty array/, () => Board.from([[]])],
  ["BAD_BOARD", /\[1\] is \[1\], but expected an array of 2/, () => Board.from([[1, 0], [1]])],
  ["BAD_BOARD", /cell \[0, 1\]: found 0.5/, () => Board.from([[1, 0.5]])],
  ["BAD_BOARD", /cell \[1\]: found undefined/, () => Board.from([1, undefined, 0])],
  ["BAD_BOARD", /found 255/, () => Board.from(Uint8Array.of(255))],
  ["BAD_BOARD", /cell \[1\]: found 2.*`colors` to 5/, () => Board.from([0, 2, 4], { colors: 2 })],
  ["BAD_BOARD", /cell \[0\]: found 3.*`colors` to 4/, () => Board.from(Board.filled([2], 3), { colors: 3 })],
  ["BAD_BOARD", /4 cells or a 2x2/, () => Board.from([1, 0, 0, 1])],
  ["BAD_BOARD", /4 cells, but expected 2x2/, () => Board.from(Board.filled([4], 0), { shape: [2, 2] })],
  ["BAD_BOARD", /row \[1\] is 1/, () => Board.from(["10", 1])],
  ["BAD_BOARD", /the board is 5/, () => Board.from(5)],
  ["BAD_BOARD", /expected text/, () => Board.parseAll([])],
  ["BAD_BOARD", /Board.from/, () => new Board("101")],
  ["BAD_BOARD", /bit 4 is set/, () => Board.fromBits([2, 2], Uint32Array.of(16))],
  ["BAD_BOARD", /2 words/, () => Board.fromBits([2, 2], new Uint32Array(2))],
  ["BAD_OPTION", /"colours"/, () => Board.from("1", { colours: 3 })],
  ["BAD_OPTION", /on is ""/, () => Board.from("1", { on: "" })],
  ["BAD_OPTION", /value is 255/, () => Board.filled([2], 255)],
  ["BAD_OPTION", /cell is \[2\]/, () => Board.filled([2], 0).get([2])],
  ["UNSUPPORTED", /holds 2/, () => Board.filled([2], 2).toBits()],
  ["TOO_LARGE", /134,217,728/, () => Board.filled([20000, 20000], 0)],
  ["TOO_LARGE", /134,217,728/, () => Board.from("20000x20000\n1")],
])("%s: %s", (code, message, act) => {
  expect(refusal(act)).toMatchObject({ code, message: expect.stringMatching(message) });
});
