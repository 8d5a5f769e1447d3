import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Board, Puzzle, solve } from "../../src/index.ts";
import { jobId } from "../../src/puzzle/shard.ts";
import { oneOffRequest } from "../../src/puzzle/solve.ts";
import { allSolutions, byShortest } from "../oracle.ts";
import { dice, pressesOf } from "../support/puzzles.ts";

test("a shard of the Flip Game gives a result, and the best of both is the answer", () => {
  const shards = [1, 0].map((index) => solve("bwwb/bbwb/bwwb/bwww", { goal: "uniform", shard: [index, 2] }));
  expect(Math.min(...shards.map(({ count }) => count))).toBe(4);
});

test("a shard leaves its puzzle fit for a whole solve", () => {
  const [puzzle, lit] = [new Puzzle([5, 5]), Board.filled([5, 5], 1)];
  puzzle.solve(lit, { shard: [2, 4] });
  expect(puzzle.solve(lit)).toMatchObject({ count: 15, optimal: true });
});

test.each([
  [2, 8],
  [3, 4],
  [4, 3],
])("with %i colours, shards agree at nullities 0 to %i, fresh or reused in any order", (colors, most) => {
  for (let nullity = 0; nullity <= most; nullity++) {
    const cases = fc.record({ seed: fc.nat(), total: fc.integer({ min: 2, max: 9 }) });
    fc.assert(
      fc.property(cases, ({ seed, total }) => {
        const roll = dice(seed);
        // A button for each cell makes the rank full, so each further button adds a quiet pattern.
        const cells = [0, 1, 2, 3];
        const further = Array.from({ length: nullity }, () => cells.filter(() => roll(2)));
        const options = { colors, rule: { buttons: [...cells.map((cell) => [cell]), ...further] } };
        const board = cells.map(() => roll(colors));
        const [shortest] = allSolutions({ shape: [4], ...options }, board, "off");

        const order = Array.from({ length: total }, (_, index) => [roll(100), index]).sort();
        const reused = new Puzzle([4], options);
        for (const puzzle of [() => new Puzzle([4], options), () => reused]) {
          const found = order.map(([, index]) => puzzle().solve(board, { shard: [index, total] }));
          expect(found.every(({ shard }) => shard.complete)).toBe(true);
          expect(found.map(({ presses }) => pressesOf(presses)).sort(byShortest)[0]).toEqual(shortest);
        }
        expect(pressesOf(reused.solve(board).presses)).toEqual(shortest);
      }),
      { numRuns: 5 },
    );
  }
});

// Shards merge only if their ids agree, so an id changes only together with the cut.
test("shard ids are pinned", () => {
  const jobs = {
    cross: [Board.filled([5, 5], 1), {}],
    lines: [Board.filled([3, 5], 1), { rule: "lines", goal: "uniform" }],
    "three colours": [Board.filled([5, 5], 2), { colors: 3 }],
    "torus with a lock": [Board.filled([3, 3], 0), { rule: "king", wrap: true, locked: [[0, 0]] }],
    "buttons and a free cell": ["110", { rule: { buttons: [[0, 1], [2], [1]] }, goal: "00_" }],
  };
  const pinned = readFileSync(new URL("../fixtures/shard-ids.txt", import.meta.url), "utf8");
  // Release 0.1 gave the first two jobs cut 2, and listed buttons have gone on to cut 4.
  const lines = Object.entries(jobs).map(([name, [board, options]], i) => {
    const { solver, board: values, goal, shard } = oneOffRequest(board, { ...options, shard: [1, 4] }, []);
    const idAt = (cut) => jobId(solver.layout, values, goal, [cut, 4]);
    expect(shard.id).toBe(idAt(name.startsWith("buttons") ? 4 : 3));
    return `${name}: ${idAt(i < 2 ? 2 : 3)}\n`;
  });
  expect(lines.join("")).toBe(pinned);
});

// The ids are those of release 0.1.
test.each([
  [12, 3, "759b91eb1947e48bb62e0650", false],
  [513, 2, "f44dbea0330e2baad059b2e7", true],
  [12, 6, "ca8b75e105eb8b39185487b0", true],
])(
  "a ring of %i buttons of %i lights keeps its shard id unless branching may cut it",
  (size, run, id, keeps) => {
    const around = (first) => Array.from({ length: run }, (_, step) => (first + step) % size);
    const buttons = Array.from({ length: size }, (_, first) => around(first));
    const board = buttons.map((_, i) => Number(i >= size % 2));
    expect(solve(board, { rule: { buttons }, shard: [0, 2] }).shard.id === id).toBe(keeps);
  },
);
