import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ties as tiesOf } from "../../../src/solver/search/ties.ts";
import { expectShortest, slicesOf } from "./agreement.ts";
import {
  bit,
  bitCode,
  bruteForce,
  independent,
  mixed,
  noise,
  quietSpace,
  randomFrom,
  search,
  sum,
  textOf,
  times,
  vectorOf,
} from "./codes.ts";

const codeOfRows = (shape, rows) =>
  bitCode(
    quietSpace(
      shape.reduce((a, b) => a * b),
      rows,
    ),
    shape,
  );

/** Ways to draw `size` patterns on `length` buttons, each with a structure that the search makes use of. */
const KINDS = {
  dense: (length, size, random) => times(size, () => noise(length, random)),
  sparse: (length, size, random) => times(size, () => noise(length, random, 3 / length)),
  "several parts": (length, size, random) => {
    const owners = times(length, () => Math.floor(random() * 3));
    return times(size, (row) => vectorOf(length, (i) => owners[i] === row % 3 && random() < 0.5));
  },
  "repeated columns": (length, size, random) => {
    const sources = times(length, () => Math.floor(random() * 2 * size));
    return times(size, () => noise(2 * size, random)).map((row) =>
      vectorOf(length, (i) => bit(row, sources[i])),
    );
  },
  "duplicate buttons": (length, size, random) =>
    times(size, (row) => {
      const pair = times(2, () => Math.floor(random() * Math.min(length, 2 * size)));
      return row % 3 ? vectorOf(length, (i) => pair.includes(i)) : noise(length, random);
    }),
  "rows and columns": (length, size) => {
    const width = Math.ceil(size / 2);
    return times(size, (row) =>
      vectorOf(length, (i) => (row < width ? i % width === row : Math.floor(i / width) === row - width)),
    );
  },
};

describe.each(Object.keys(KINDS))("%s patterns", (kind) => {
  const codes = (least, most) =>
    fc
      .record({
        seed: fc.nat(),
        length: fc.oneof(
          fc.constantFrom(31, 32, 33, 63, 64, 65, 127, 128, 129),
          fc.integer({ min: 1, max: 150 }),
        ),
        size: fc.integer({ min: least, max: most }),
        density: fc.constantFrom(0.05, 0.2, 0.5, 1),
      })
      .map(({ seed, length, size, density }) => {
        const random = randomFrom(seed);
        const rows = mixed(independent(KINDS[kind](length, size, random)), random);
        const draw = () =>
          rows.reduce((v, row) => (random() < 0.5 ? sum(v, row) : v), noise(length, random, density));
        return { rows, code: codeOfRows([length], rows), starts: times(1 + (seed % 2), draw) };
      });

  test.each([
    [0, 14, 150],
    [18, 22, 10],
  ])(
    "give the count and tie-break of trying everything, in any slices, for %i to %i",
    (least, most, numRuns) => {
      const cuts = fc.tuple(fc.integer({ min: 1, max: 7 }), fc.integer({ min: 1, max: 3 }));
      fc.assert(
        fc.property(codes(least, most), cuts, ({ code, rows, starts }, [total, again]) =>
          expectShortest(code, rows, starts, slicesOf(total, again)),
        ),
        { numRuns },
      );
    },
  );

  test("list every tie once", () => {
    fc.assert(
      fc.property(codes(0, 15), ({ code, rows, starts: [start] }) => {
        const { count, ties } = bruteForce(rows, start);
        expect([...tiesOf(code, start, count)].map(textOf).sort()).toEqual(ties);
      }),
      { numRuns: 40 },
    );
  });
});

describe("scores past 16 bits", () => {
  test.each([32_767, 32_768, 32_769, 65_536, 70_001])("are right on %i buttons", (length) => {
    const random = randomFrom(length);
    const rows = times(9, (row) => noise(length, random, row === 0 ? 1 : 0.5));
    const code = codeOfRows([length], rows);
    // Nearly all buttons agree, so the scores reach the number of buttons in both directions.
    for (const density of [0, 0.001, 1]) {
      const start = sum(sum(noise(length, random, density), rows[2]), rows[7]);
      expectShortest(code, rows, [start], slicesOf(2));
    }
  });

  test("are right where rows are chosen on their own", () => {
    const width = 20_001;
    const random = randomFrom(1);
    const lines = times(4, (row) => vectorOf(4 * width, (i) => Math.floor(i / width) === row));
    const rows = [...lines, ...times(4, () => noise(4 * width, random))];
    const start = sum(sum(noise(4 * width, random, 0.01), rows[1]), rows[6]);
    expectShortest(codeOfRows([4, width], rows), rows, [start], slicesOf(2));
  });
});

test("the last of 2^32 slices is searched like any other", () => {
  const random = randomFrom(5);
  const rows = times(40, () => noise(400, random));
  const result = search(codeOfRows([400], rows), [noise(400, random)], { slice: [2 ** 32 - 1, 2 ** 32] });
  expect(result).toMatchObject({ complete: true, canonical: false });
});

test("the first of a billion ties comes without the others", () => {
  const rows = times(30, (pair) => vectorOf(60, (i) => i >> 1 === pair));
  const [first, second] = tiesOf(
    codeOfRows([60], rows),
    vectorOf(60, (i) => i % 2),
    30,
  );
  expect([first, second].map((tie) => /^(01|10){30}0000$/.test(textOf(tie)))).toEqual([true, true]);
  expect(first).not.toEqual(second);
});
