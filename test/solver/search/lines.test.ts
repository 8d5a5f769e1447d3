import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { clock } from "../../../src/base/clock.ts";
import { linesMethod } from "../../../src/solver/search/binary/lines.ts";
import { ties as tiesOf } from "../../../src/solver/search/ties.ts";
import { expectShortest, slicesOf } from "./agreement.ts";
import {
  bit,
  bitCode,
  bruteForce,
  linesBasis,
  quietSpace,
  randomFrom,
  search,
  textOf,
  vectorOf,
  weightOf,
} from "./codes.ts";

/** A code that fails if it asks for a pattern. */
function withoutBasis(height, width) {
  return bitCode(
    { buttons: height * width, nullity: height + width - 2 },
    [height, width],
    linesMethod(height, width),
  );
}

test("every rectangle with an odd side gives the count and tie-break of trying everything", () => {
  const side = fc.integer({ min: 1, max: 17 });
  const shapes = fc.tuple(side, side).filter(([h, w]) => (h % 2 || w % 2) && ((h * w) % 2) * (h + w) <= 20);
  fc.assert(
    fc.property(shapes, fc.nat(), fc.constantFrom(0.05, 0.3, 0.5, 1), ([height, width], seed, density) => {
      const random = randomFrom(seed);
      const starts = Array.from({ length: 1 + (seed % 2) }, () =>
        vectorOf(height * width, () => random() < density),
      );
      expectShortest(
        withoutBasis(height, width),
        linesBasis(height, width),
        starts,
        slicesOf(1 + (seed % 5), 2),
      );
    }),
    { numRuns: 250 },
  );
});

test.each([
  [13, 13, 0.5],
  [13, 13, 0.15],
])("%i×%i, where descents and bands come in, agrees too at density %f", (height, width, density) => {
  const random = randomFrom(height);
  const start = vectorOf(height * width, () => random() < density);
  expectShortest(withoutBasis(height, width), linesBasis(height, width), [start], slicesOf(3));
});

test("a solution halfway to another one does not end the search", () => {
  // Flipping the middle row and the middle column changes six cells of each.
  const half = fc.subarray([0, 1, 2, 4, 5, 6], { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(half, half, (inRow, inColumn) => {
      const cells = [...inRow.map((column) => 21 + column), ...inColumn.map((row) => 7 * row + 3)];
      expectShortest(withoutBasis(7, 7), linesBasis(7, 7), [vectorOf(49, (i) => cells.includes(i))], []);
    }),
    { numRuns: 40 },
  );
});

test("ties are listed", () => {
  const rows = linesBasis(5, 7);
  const start = vectorOf(35, (i) => i % 3 === 0);
  const { count, ties } = bruteForce(rows, start);
  expect(
    [...tiesOf(bitCode(quietSpace(35, rows), [5, 7], linesMethod(5, 7)), start, count)].map(textOf).sort(),
  ).toEqual(ties);
});

/** `presses` with every third row and every fifth column flipped, as far as that is quiet. */
function hidden(presses, height, width) {
  const evenly = (count, step) => 2 * step * Math.floor(count / (2 * step));
  const inRow = (row) => width % 2 === 1 && row % 3 === 0 && row < evenly(height, 3);
  const inColumn = (column) => height % 2 === 1 && column % 5 === 0 && column < evenly(width, 5);
  return vectorOf(
    height * width,
    (i) => bit(presses, i) ^ inRow(Math.floor(i / width)) ^ inColumn(i % width),
  );
}

test.each([
  [1001, 1001, 900],
  [2000, 1501, 50_000],
  [1501, 2000, 50_000],
  [9, 150_001, 300],
  [150_001, 9, 300],
])("%i×%i proves some %i scattered presses", (height, width, count) => {
  const random = randomFrom(count);
  const presses = vectorOf(height * width, () => random() < count / (height * width));
  const result = search(withoutBasis(height, width), [hidden(presses, height, width)]);
  expect(result).toMatchObject({ count: weightOf(presses), canonical: true });
  expect(result.presses.every((word, i) => word === presses[i])).toBe(true);
});

test("all lit with two odd sides takes one short line: the last, by the tie-break", () => {
  // A pressed row flips its own cells an odd number of times, and every other cell once.
  const column = (at) => vectorOf(101 * 201, (i) => i % 201 === at);
  const row = vectorOf(101 * 201, (i) => i < 201);
  expect(search(withoutBasis(101, 201), [row])).toMatchObject({ presses: column(200), canonical: true });
});

test("a board past proof gets a good answer and a real bound", () => {
  // Time is the work that was charged, which is the same on every machine.
  let now = 0;
  vi.spyOn(clock, "now").mockImplementation(() => now);
  vi.spyOn(clock, "charge").mockImplementation((nanoseconds) => (now += nanoseconds / 1e6));
  onTestFinished(() => vi.restoreAllMocks());
  const random = randomFrom(3);
  const presses = vectorOf(101 * 101, () => random() < 0.3);
  const result = search(withoutBasis(101, 101), [hidden(presses, 101, 101)], { timeLimit: 300 });
  expect(result).toMatchObject({ canonical: false, complete: false });
  expect(result.count).toBeLessThanOrEqual(weightOf(presses));
  expect(result.lowerBound).toBeLessThan(result.count);
  expect(result.lowerBound).toBeGreaterThan(result.count / 2);
});
