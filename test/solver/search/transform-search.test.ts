import fc from "fast-check";
import { expect, test } from "vitest";
import { transformSearch } from "../../../src/solver/search/binary/transform-search.ts";
import { componentTies } from "../../../src/solver/search/ties.ts";
import { slicesOf } from "./agreement.ts";
import {
  bit,
  bruteForce,
  componentsOf,
  independent,
  mixed,
  noise,
  randomFrom,
  search,
  sum,
  textOf,
  times,
  vectorOf,
  weightOf,
} from "./codes.ts";
import { searchInUnits } from "./in-units.ts";

// Information sets would settle boards this small before pruning and symmetry had a turn, so these run alone.

const SIDE = 13;
const CELLS = SIDE * SIDE;
const moved = (move) => (vector) =>
  vectorOf(CELLS, (i) => {
    const [row, column] = move(Math.floor(i / SIDE), i % SIDE);
    return bit(vector, row * SIDE + column);
  });
const MIRRORS = [moved((r, c) => [SIDE - 1 - r, c]), moved((r, c) => [r, SIDE - 1 - c])];
const ALL = [...MIRRORS, moved((r, c) => [c, r])];
const orbit = (vector, moves) => moves.reduce((all, move) => all.concat(all.map(move)), [vector]);
const parityClass = (i) => (Math.floor(i / SIDE) % 2) * 2 + ((i % SIDE) % 2);
const PAIRS = [0b0011, 0b0101, 0b1001, 0b0110, 0b1010, 0b1100];
/** A pattern on two of the four parity classes; over all six pairs, each class has half the rank. */
const onPair = (pair, random) =>
  vectorOf(CELLS, (i) => (PAIRS[pair % 6] >> parityClass(i)) & 1 && random() < 0.5);

const BOARDS = {
  "groups of low rank": [[], (random) => times(24, (pair) => onPair(pair, random))],
  "eight symmetries": [ALL, (random) => times(3, () => orbit(noise(CELLS, random), ALL)).flat()],
  "groups and mirrors": [
    MIRRORS,
    (random) => times(6, (pair) => orbit(onPair(pair, random), MIRRORS)).flat(),
  ],
};

const partOf = (rows, shape = [SIDE, SIDE]) => componentsOf(rows, shape, [transformSearch]).at(-1);
const within = (part, presses) => presses.map((word, i) => word & part.component.mask[i]);

function exhausted(part, start, slice) {
  const { presses, count, lowerBound, complete } = search(part, [start], { slice });
  expect(complete).toBe(true);
  return { presses: textOf(presses), count, lowerBound };
}

test.each(Object.keys(BOARDS))("%s lose neither the count nor the tie-break", (name) => {
  const [moves, draw] = BOARDS[name];
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 2, max: 9 }), (seed, total) => {
      const random = randomFrom(seed);
      const rows = mixed(independent(draw(random)), random);
      const part = partOf(rows);
      const symmetric = orbit(noise(CELLS, random), moves).reduce(sum);
      // Every fourth start has none of the symmetries that the patterns have.
      const drawn = seed % 4 === 3 ? noise(CELLS, random) : sum(symmetric, rows[0]);
      const start = within(part, drawn);
      const { count, ties } = bruteForce(rows, start);

      const whole = exhausted(part, start, [0, 1]);
      expect(whole).toMatchObject({ count, presses: ties[0] });
      const results = slicesOf(total, 2).map((slice) => exhausted(part, start, slice));
      const winners = results.filter((result) => result.count === count).map(({ presses }) => presses);
      expect(winners.sort()[0]).toBe(ties[0]);
      for (const { lowerBound } of [whole, ...results]) expect(lowerBound).toBeLessThanOrEqual(count);
    }),
    { numRuns: 3 },
  );
});

test.each(Object.keys(BOARDS))("%s give what plain scoring gives, on many more boards", (name) => {
  const [moves, draw] = BOARDS[name];
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = randomFrom(seed);
      const rows = independent(draw(random));
      // A line of buttons has no structure to prune by.
      const [part, plain] = [partOf(rows), partOf(rows, [CELLS])];
      const start = within(part, orbit(noise(CELLS, random), moves).reduce(sum));
      const { presses } = exhausted(plain, start, [0, 1]);
      expect(exhausted(part, start, [0, 1]).presses).toBe(presses);
      expect(textOf(searchInUnits(part, [start], seed).result.presses)).toBe(presses);
    }),
    { numRuns: 40 },
  );
});

// Most blocks are ruled out by a bound on their peak. They have 2^12 choices, or with many buttons 2^15.
test.each([
  [100, 20],
  [1500, 21],
])(
  "on %i buttons and %i rows, a solution that is planted in any block is found, at a limit of just its count",
  (buttons, size) => {
    const random = randomFrom(buttons);
    const rows = times(size, () => noise(buttons, random));
    const part = partOf(rows, [buttons]);
    for (let run = 0; run < 40; run++) {
      // Any other solution differs in about half the buttons, and so is longer.
      const planted = vectorOf(buttons, (i) => i < 10 && random() < 0.5);
      const start = rows.filter(() => random() < 0.5).reduce(sum, planted);
      expect([...componentTies(part, start, weightOf(planted))]).toEqual([planted]);
    }
  },
);

test("symmetry keeps the tie-break among thousands of ties", () => {
  const corner = [1, 2, 3, 4, 5, 15, 16, 17];
  const onCorner = (marks) => vectorOf(CELLS, (i) => marks[corner.indexOf(i)] === "1");
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = randomFrom(seed);
      corner.sort(() => random() - 0.5);
      // Each of the eight images of the corner has four best choices, and one long pattern joins them all.
      const short = ["11110000", "11001100", "11000011"].flatMap((marks) => orbit(onCorner(marks), ALL));
      const rows = independent([...short, orbit(noise(CELLS, random), ALL).reduce(sum)]);
      const [part, plain] = [partOf(rows), partOf(rows, [CELLS])].map((code) => ({
        ...code,
        component: { ...code.component, disjointRows: [] },
      }));
      const start = within(part, orbit(onCorner("11000000"), ALL).reduce(sum));
      const { presses } = exhausted(plain, start, [0, 1]);
      expect(exhausted(part, start, [0, 1]).presses).toBe(presses);
      expect(textOf(searchInUnits(part, [start], seed).result.presses)).toBe(presses);
    }),
    { numRuns: 20 },
  );
});

// Stored shards rely on the cut. If this fails after a change to the search, raise CUT in src/puzzle/shard.ts.
test("slices are cut as in the release that stored shards came from", async () => {
  const counts = Object.entries(BOARDS).map(([name, [moves, draw]]) => {
    const random = randomFrom(1);
    const part = partOf(independent(draw(random)));
    const start = within(part, orbit(noise(CELLS, random), moves).reduce(sum));
    return `${name}: ${slicesOf(24)
      .map((slice) => exhausted(part, start, slice).count)
      .join(" ")}\n`;
  });
  await expect(counts.join("")).toMatchFileSnapshot("../../fixtures/slice-counts.txt");
});
