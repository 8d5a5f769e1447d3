// Real puzzles past the reach of trying everything. Each would run for years if its method were lost.
import { describe, expect, test } from "vitest";
import { Board, Puzzle, solve } from "../../../src/index.ts";
import { hasShared, readShared } from "../../support/outside.ts";
import { noise, randomFrom, times, vectorOf, weightOf } from "./codes.ts";

const PATIENT = { timeLimit: 60_000 };

function scrambled(shape, options, presses) {
  const puzzle = new Puzzle(shape, options);
  return { puzzle, board: puzzle.apply(Board.filled(shape, 0), Board.fromBits(shape, presses)) };
}

function proven(puzzle, board, options) {
  const result = puzzle.solve(board, { ...PATIENT, ...options });
  expect(result).toMatchObject({ canonical: true, lowerBound: result.count });
  expect(puzzle.apply(board, result.presses).equals(Board.filled(puzzle.shape, 0))).toBe(true);
  return result;
}

describe.skipIf(!hasShared("cases"))("all lit", () => {
  const published = () => readShared("cases/oeis-a075464.json").cases;

  test("every side to 78 takes the presses of OEIS A075464", () => {
    const counts = published().map(({ shape }) => proven(new Puzzle(shape), Board.filled(shape, 1)).count);
    expect(counts).toEqual(published().map((each) => each.expect.count));
  });

  test.each([39, 47, 64])("%i: pruning, symmetry and shards change nothing", (side) => {
    const board = Board.filled([side, side], 1);
    const puzzle = new Puzzle(board.shape);
    const { presses, count } = proven(puzzle, board);
    const shards = times(5, (index) => puzzle.solve(board, { ...PATIENT, shard: [index, 5] }));
    const winners = shards.filter((shard) => shard.count === count).map((shard) => `${shard.presses}`);
    expect(winners.sort()[0]).toBe(`${presses}`);

    // As a list of buttons the puzzle has no shape to prune by.
    const off = Board.filled(board.shape, 0);
    const reach = (cell) => [...puzzle.press(off, cell).cells()].map(([row, column]) => row * side + column);
    const listed = solve(board, { ...PATIENT, rule: { buttons: [...board.cells()].map(reach) } });
    expect(listed.canonical).toBe(true);
    expect(listed.presses.values()).toEqual(presses.values());
  });
});

test.each([
  [[39, 39], {}, 20],
  [[79, 79], {}, 1],
  [[79, 79], {}, 20],
  [[79, 79], {}, 200],
  [[123, 123], {}, 20],
  [[11, 11, 11], {}, 10],
  [[101, 101], { rule: "king" }, 20],
  [[40, 40], { wrap: true }, 20],
])("%j %j proves %i scattered presses", (shape, options, count) => {
  const cells = shape.reduce((a, b) => a * b);
  const presses = vectorOf(cells, (i) => (i * 7919) % cells < count);
  const { puzzle, board } = scrambled(shape, options, presses);
  expect(proven(puzzle, board).presses.toBits()).toEqual(presses);
});

test("79×79 scrambled with some 800 presses is solved in no more", () => {
  const presses = noise(79 * 79, randomFrom(1), 800 / 79 ** 2);
  const { puzzle, board } = scrambled([79, 79], {}, presses);
  const result = [200, 2000, 20_000].find(
    (timeLimit) => puzzle.solve(board, { timeLimit }).count <= weightOf(presses),
  );
  expect(result).toBeDefined();
});

test.each([
  ["king", 26, 26],
  ["king", 5, 1001],
  ["diagonal", 39, 39],
  ["lines", 21, 21],
  ["cross", 61, 61],
])("%s on %i×%i is proven, and takes as many presses upside down", (rule, height, width) => {
  const { puzzle, board } = scrambled([height, width], { rule }, noise(height * width, randomFrom(height)));
  expect(proven(puzzle, board.toArray().toReversed()).count).toBe(proven(puzzle, board).count);
});

test("the lines rule agrees with the general search on the same buttons as a list", () => {
  const [height, width] = [15, 13];
  const { puzzle, board } = scrambled(
    [height, width],
    { rule: "lines" },
    noise(height * width, randomFrom(2)),
  );
  const lineOf = (i) =>
    times(height * width, (j) => j).filter(
      (j) => j % width === i % width || Math.floor(j / width) === Math.floor(i / width),
    );
  const listed = solve(board, { ...PATIENT, rule: { buttons: times(height * width, lineOf) } });
  expect(listed.canonical).toBe(true);
  expect(proven(puzzle, board).presses.values()).toEqual(listed.presses.values());
});

describe("thousands of trivial patterns", () => {
  const pressed = (board, buttons) => {
    const result = solve(board, { ...PATIENT, rule: { buttons } });
    expect(result.canonical).toBe(true);
    return [...result.presses.cells()].flat();
  };

  test("buttons that reach nothing are left alone", () => {
    expect(
      pressed(
        [1, 1, 0],
        times(4000, (i) => (i % 1500 === 0 ? [i / 1500] : [])),
      ),
    ).toEqual([0, 1500]);
  });

  test("of equal buttons, the last is pressed", () => {
    const board = times(40, () => 1);
    expect(
      pressed(
        board,
        times(4000, (i) => [i % 40]),
      ),
    ).toEqual(times(40, (i) => 3960 + i));
  });

  test("small parts are settled one by one", () => {
    // Each pair of cells has a button for either, and one for both.
    const buttons = times(1500, (pair) => [[2 * pair], [2 * pair + 1], [2 * pair, 2 * pair + 1]]).flat();
    expect(
      pressed(
        times(3000, () => 1),
        buttons,
      ),
    ).toEqual(times(1500, (pair) => 3 * pair + 2));
  });
});
