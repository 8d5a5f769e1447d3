import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { Board, Puzzle, solve } from "../../src/index.ts";
import { workbench } from "../cli/run.ts";
import { allSolutions, countOf } from "../oracle.ts";
import { root } from "../support/project.ts";
import { deal, expectSound, puzzleOf, refusal, shapes, specs } from "../support/puzzles.ts";
import { hurry, watchWorkers } from "../support/workers.ts";

// A press reaches 8 of the 7-cube's 128 vertices, so 16 are needed, and a Hamming code has 16. Its tie-break is
// out of reach, so a search with no time limit ends only if it stops at the count.
const vertices = [...Array(128).keys()];
const edges = vertices.flatMap((v) =>
  [1, 2, 4, 8, 16, 32, 64].flatMap((bit) => (v & bit ? [] : [[v, v | bit]])),
);
const [cube, lit] = [new Puzzle([128], { rule: { edges } }), Board.filled([128], 1)];
const COUNT_ONLY = { canonical: false, timeLimit: Infinity };
const PROVEN = { count: 16, lowerBound: 16, optimal: true, canonical: false };

test("the search stops once the count is proven", () => {
  const result = cube.solve(lit, COUNT_ONLY);
  expect(result).toMatchObject(PROVEN);
  expect([...cube.apply(lit, result.presses).cells()]).toEqual([]);
});

test("so do workers, and the last report says that all is done", async () => {
  const heard = watchWorkers();
  hurry();
  onTestFinished(() => void vi.restoreAllMocks());
  const fractions = [];
  const onProgress = ({ fraction }) => fractions.push(fraction);
  const result = await new Puzzle([128], { rule: { edges } }).solveAsync(lit, { ...COUNT_ONLY, onProgress });
  expect(result).toMatchObject(PROVEN);
  expect([heard.size > 0, fractions.at(-1)]).toEqual([true, 1]);
});

test.each([2, 3])("with %i colours, that count is the oracle's", (colors) => {
  fc.assert(
    fc.property(specs(shapes(colors === 2 ? 12 : 7), colors), fc.nat(), (spec, seed) => {
      const { board, goal } = deal(spec, seed);
      const [shortest] = allSolutions(spec, board, goal);
      const result = puzzleOf(spec).solve(board, { goal, ...COUNT_ONLY });
      expectSound(spec, board, goal, result);
      if (shortest) expect(result).toMatchObject({ count: countOf(shortest), optimal: true });
    }),
  );
});

test("canonical is true or false", () => {
  expect(solve("110/100/000")).toMatchObject({ optimal: true, canonical: true });
  expect(() => solve("110/100/000", { canonical: 0 })).toThrow(refusal("BAD_OPTION", /^canonical/));
});

const { output, run, write } = workbench();
const CUBE = "--edges cube.txt --fill 1";
const NO_LIMIT = "--time-limit 100000";
const writeCube = () => write("cube.txt", edges.map((edge) => edge.join(" ")).join("\n"));

test("--count stops there too, on workers and in a shard, and its checkpoint serves a whole search", () => {
  writeCube();
  for (const more of ["", "--workers 2 --checkpoint cube.json", "--shard 0/2"])
    expect(run(`${CUBE} --count ${NO_LIMIT} ${more}`)).toMatchObject({
      status: 0,
      stdout: "16\n",
      stderr: "",
    });
  const resumed = `${CUBE} --checkpoint cube.json --time-limit 0`;
  expect(JSON.parse(output(`${resumed} --json`))).toMatchObject(PROVEN);
  expect(run(resumed)).toMatchObject({
    stdout: expect.stringMatching(/16 presses, proven shortest\..*tie-break is not settled/s),
    stderr: "",
  });
});

test("unfinished shards merge into a proven count if one has reached the bound", () => {
  const shards = [COUNT_ONLY, { timeLimit: 0 }].map((options, index) =>
    JSON.stringify(cube.solve(lit, { ...options, shard: [index, 2] })),
  );
  expect(JSON.parse(output("merge - --json", shards.join("\n")))).toMatchObject(PROVEN);
  expect(run("merge - --count", shards.join("\n"))).toMatchObject({ stdout: "16\n", stderr: "" });
});

test("stored shards, which have no `canonical`, settle the tie-break only if all are complete", () => {
  const stored = readFileSync(join(root, "test/fixtures/shards.jsonl"), "utf8");
  const merged = (text) => JSON.parse(output("merge - --json", text));
  expect(merged(stored)).toMatchObject({ count: 15, optimal: true, canonical: true });
  const cut = stored.replace('"complete":true', '"complete":false');
  expect(merged(cut)).toMatchObject({ optimal: false, canonical: false });
  expect(merged(cut.replace('"lowerBound":0', '"lowerBound":15'))).toMatchObject({
    optimal: true,
    canonical: false,
  });
});
