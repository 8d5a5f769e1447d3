import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { Board, Puzzle, solve, solveAsync } from "../../src/index.ts";
import { digest } from "../../src/puzzle/shard.ts";
import { root } from "../support/project.ts";
import { refusal } from "../support/puzzles.ts";
import { hurry, watchWorkers } from "../support/workers.ts";

const TO_THE_END = { timeLimit: Infinity };
const puzzle = new Puzzle([61, 61]);
const board = puzzle.generate({ seed: 1 });
const whole = puzzle.solve(board, TO_THE_END);
/** Taken part of the way through the search of `board`. */
const stored = readFileSync(join(root, "test/fixtures/checkpoint-1.json"), "utf8");
/** The cut of that search today. Its line has not changed since, though those of other methods have. */
const CUT = "2.2";

afterEach(() => vi.restoreAllMocks());

/** The result, and every report on the way. */
async function followed(options, solver = puzzle, start = board) {
  const reports = [];
  const result = await solver.solveAsync(start, {
    ...TO_THE_END,
    ...options,
    onProgress: (report) => reports.push(report),
  });
  return { result, reports };
}

/** `stored` with other fields, as another release might have written it. */
function rewritten(changes) {
  const { check: _, ...fields } = { ...JSON.parse(stored), ...changes };
  return JSON.stringify({ ...fields, check: digest([Buffer.from(JSON.stringify(fields))]) });
}

test.each([[undefined], [[1, 2]]])(
  "a search of shard %j that is stopped again and again ends as it would have",
  async (shard) => {
    hurry();
    let [resume, result, reached, stops] = [undefined, undefined, 0, 0];
    for (; !result; stops++) {
      const controller = new AbortController();
      const fractions = [];
      function onProgress({ fraction, checkpoint }) {
        fractions.push(fraction);
        resume = checkpoint;
        if (fraction > reached && stops < 4) controller.abort();
      }
      const options = {
        ...TO_THE_END,
        shard,
        resume,
        onProgress,
        workers: 1 + (stops % 2),
        signal: controller.signal,
      };
      result = await puzzle
        .solveAsync(board, options)
        .catch((error) => void expect(error.name).toBe("AbortError"));
      expect(fractions[0]).toBeGreaterThanOrEqual(reached);
      reached = fractions.at(-1);
    }
    expect(stops).toBeGreaterThan(1);
    if (!shard) expect(result).toEqual(whole);
    else {
      vi.restoreAllMocks();
      const other = puzzle.solve(board, { ...TO_THE_END, shard: [0, 2] });
      expect(result.shard).toEqual({ ...other.shard, index: 1 });
      expect([result, other].some(({ presses }) => presses.equals(whole.presses))).toBe(true);
    }
  },
);

test("a stored checkpoint goes on from where it was", async () => {
  hurry();
  const { result, reports } = await followed({ resume: rewritten({ cut: CUT }) });
  expect(result).toEqual(whole);
  expect(reports[0].best.count).toBe(JSON.parse(stored).count);
  // If this fails, the search lays out its line differently: raise LINE_VERSION, and store a new checkpoint.
  expect(reports[0].fraction).toBeGreaterThan(0.2);
  expect(JSON.parse(reports.at(-1).checkpoint).end).toBe(JSON.parse(stored).end);
});

test("one of another cut keeps its best solution, and is searched anew", async () => {
  hurry();
  const { result, reports } = await followed({ resume: rewritten({ cut: "1.0", done: [[0, 2 ** 52]] }) });
  expect([reports[0].fraction, reports[0].best.count]).toEqual([0, JSON.parse(stored).count]);
  expect(result).toEqual(whole);
});

test("one that release 0.1 stored for a puzzle that branching now cuts is searched anew", async () => {
  const buttons = Array.from({ length: 150 }, (_, i) => [
    i % 20,
    20 + ((i * i + Math.floor(i / 20)) % 20),
    40 + ((7 * i + (i ** 3 % 23)) % 20),
  ]);
  const listed = new Puzzle([60], { rule: { buttons } });
  const presses = buttons.map((_, i) => Number((i * i) % 7 < 2));
  const start = listed.apply(Board.filled([60], 0), presses);
  const resume = rewritten({
    job: "e3bbb8e569d56b04d1773d2d",
    shard: [1, 3],
    cut: "3.2",
    count: 15,
    lowerBound: 15,
    done: [[0, 2 ** 52]],
    presses: "00000000800010030200000000604214c8800000",
  });
  const { result } = await followed({ resume, shard: [1, 3], timeLimit: 0 }, listed, start);
  expect([result.count, result.lowerBound, result.shard.complete]).toEqual([15, 15, false]);
});

test("the checkpoint of a finished search gives its answer with no worker", async () => {
  const { reports } = await followed();
  const heard = watchWorkers();
  expect(await puzzle.solveAsync(board, { timeLimit: 0, resume: reports.at(-1).checkpoint })).toEqual(whole);
  expect(heard.size).toBe(0);
});

test.each([
  { colors: 3 },
  { colors: 200, twoWay: true },
  { costs: Array.from({ length: 81 }, (_, i) => i % 5) },
])("a checkpoint holds the presses and the cost of %j", async (options) => {
  const small = new Puzzle([9, 9], options);
  const start = new Puzzle([9, 9], { colors: options.colors }).generate({ seed: 2 });
  const { result, reports } = await followed({ timeLimit: 50 }, small, start);
  expect(await small.solveAsync(start, { timeLimit: 0, resume: reports.at(-1).checkpoint })).toEqual(result);
});

test("the last report of a search that runs out of time has its result, and makes no text unasked", async () => {
  const { result, reports } = await followed(
    { timeLimit: 400 },
    new Puzzle([79, 79]),
    Board.filled([79, 79], 1),
  );
  expect(reports.at(-1).best).toEqual(result);
  expect(Object.keys(reports.at(-1))).toEqual(["fraction", "best"]);
});

test.each([
  [/resume is 7/, { resume: 7 }],
  [/damaged or no checkpoint/, { resume: "" }],
  [/damaged or no checkpoint/, { resume: "null" }],
  [/damaged or no checkpoint/, { resume: stored.slice(0, -40) }],
  [/damaged or no checkpoint/, { resume: stored.replace('"count":1', '"count":') }],
  [/version 2, but expected version 1/, { resume: rewritten({ version: 2 }) }],
  [/another job/, { goal: "on" }],
  [/another job/, { locked: [[0, 0]] }],
  [/of the whole search, but expected one of shard 1\/2/, { shard: [1, 2] }],
])("resume is refused: %s", async (message, options) => {
  await expect(solveAsync(board, { resume: stored, ...options })).rejects.toEqual(
    refusal("BAD_OPTION", message),
  );
});

test("another board is another job, and solve takes no checkpoint", async () => {
  await expect(solveAsync("10", { resume: stored })).rejects.toEqual(refusal("BAD_OPTION", /another job/));
  expect(() => solve(board, { resume: stored })).toThrow(/unknown option "resume"/);
});
