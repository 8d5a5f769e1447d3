import { execFileSync } from "node:child_process";
import { afterEach, describe, expect, test, vi } from "vitest";
import { clock } from "../../src/base/clock.ts";
import { Board, Puzzle, solve, solveAsync } from "../../src/index.ts";
import { byShortest, eliminate } from "../oracle.ts";
import { deal, expectSound, pressesOf, refusal } from "../support/puzzles.ts";
import { hurry, watchWorkers } from "../support/workers.ts";

const ALL_LIT_79 = Board.filled([79, 79], 1);

afterEach(() => vi.restoreAllMocks());

/** Runs a module in a Node of its own, which must end by itself, and returns what it printed. */
function runAlone(code) {
  const library = JSON.stringify(new URL("../../dist/index.js", import.meta.url).href);
  const module = `import { Board, configure, solveAsync } from ${library};\n${code}`;
  return execFileSync(process.execPath, ["--input-type=module", "-e", module], {
    encoding: "utf8",
    timeout: 60_000,
  }).trim();
}

test.each([
  [{ shape: [5, 5] }, false],
  [{ shape: [701, 3], holes: [7] }, true],
  [{ shape: [2101, 2], rule: "king", locked: [[0, 0]] }, true],
])("solveAsync gives the oracle's answers for %j, on workers: %s", async (spec, onWorkers) => {
  const heard = watchWorkers();
  if (!onWorkers) vi.spyOn(clock, "now").mockReturnValue(0);
  for (let seed = 1; seed <= 4; seed++) {
    const { board, goal } = deal(spec, seed);
    const { solvable, shortest } = eliminate(spec, board, goal);
    const result = await solveAsync(board, {
      shape: spec.shape,
      rule: spec.rule,
      locked: spec.locked,
      goal,
      timeLimit: shortest ? Infinity : 0,
    });
    expect(result.solvable).toBe(solvable);
    expectSound(spec, board, goal, result);
    if (shortest) expect(pressesOf(result.presses).join("")).toBe(shortest.join(""));
  }
  expect(heard.size > 0).toBe(onWorkers);
});

describe("a search of 2^28 solutions", () => {
  const puzzle = new Puzzle([64, 64]);
  const board = puzzle.generate({ seed: 5 });
  const whole = puzzle.solve(board, { timeLimit: Infinity });

  test.each([1, 2, 3])(
    "gives the same proven answer on %i workers, with progress that only improves",
    async (workers) => {
      const reports = [];
      const heard = watchWorkers();
      hurry();
      const result = await puzzle.solveAsync(board, {
        workers,
        timeLimit: Infinity,
        onProgress: (report) => reports.push(report),
      });
      expect(result).toEqual(whole);
      // The first worker may be through before the last has started.
      expect([heard.size > 0, heard.size <= workers]).toEqual([true, true]);
      expect(reports.at(-1)).toEqual({ fraction: 1, best: whole });
      reports.reduce((before, after) => {
        expect(after.fraction >= before.fraction && after.best.count <= before.best.count).toBe(true);
        expect(before.best.lowerBound).toBeLessThanOrEqual(whole.count);
        return after;
      });
    },
  );

  test("is the best of its shards, however many workers each has", async () => {
    const heard = watchWorkers();
    hurry();
    const shards = [
      puzzle.solve(board, { shard: [0, 3], timeLimit: Infinity }),
      await puzzle.solveAsync(board, { shard: [1, 3], timeLimit: Infinity, workers: 2 }),
      await solveAsync(board, { shard: [2, 3], timeLimit: Infinity, workers: 3 }),
    ];
    expect(heard.size).toBeGreaterThan(0);
    expect(shards.map(({ shard }) => shard)).toEqual(
      [0, 1, 2].map((index) => ({ index, total: 3, id: shards[0].shard.id, complete: true })),
    );
    expect(shards.map(({ presses }) => pressesOf(presses)).sort(byShortest)[0]).toEqual(
      pressesOf(whole.presses),
    );
    for (const { lowerBound } of shards) expect(lowerBound).toBeLessThanOrEqual(whole.count);
  });
});

test("shards of different jobs have different ids", () => {
  const board = "111\n111\n111";
  const jobs = [
    {},
    { goal: "on" },
    { goal: "uniform" },
    { goal: "1_1\n111\n111" },
    { rule: "king" },
    { rule: "lines" },
    { wrap: true },
    { colors: 3 },
    { locked: [[0, 1]] },
    { shard: [0, 3] },
  ];
  const ids = jobs.map((job) => solve(board, { shard: [0, 2], ...job }).shard.id);
  expect(new Set([...ids, solve("111\n101\n111", { shard: [0, 2] }).shard.id]).size).toBe(jobs.length + 1);
});

test("when time runs out, the answer works and is not called optimal", async () => {
  const heard = watchWorkers();
  const result = await solveAsync(ALL_LIT_79, { timeLimit: 2000, workers: 1 });
  expect(heard.size).toBe(1);
  expect(result.optimal).toBe(false);
  expectSound({ shape: [79, 79] }, ALL_LIT_79.values(), "off", result);
});

test("an abort rejects with the signal's reason, before or during the search", async () => {
  const reason = new Error("enough");
  await expect(solveAsync("10\n01", { signal: AbortSignal.abort(reason) })).rejects.toBe(reason);
  await expect(
    solveAsync(ALL_LIT_79, { timeLimit: Infinity, signal: AbortSignal.timeout(150) }),
  ).rejects.toMatchObject({ name: "TimeoutError" });
  const controller = new AbortController();
  const options = {
    timeLimit: Infinity,
    signal: controller.signal,
    onProgress: () => controller.abort(reason),
  };
  await expect(solveAsync(ALL_LIT_79, options)).rejects.toBe(reason);
});

test("refusals reject, also those that come from a worker", async () => {
  for (const options of [
    { workers: 0 },
    { workers: 1.5 },
    { signal: {} },
    { onProgress: 1 },
    { timeLimit: -1 },
    { shard: [1, 1] },
  ]) {
    await expect(solveAsync("10\n01", options)).rejects.toEqual(
      refusal("BAD_OPTION", Object.keys(options)[0]),
    );
  }
  const heard = watchWorkers();
  await expect(solveAsync(Board.filled([200, 200, 200], 1))).rejects.toEqual(refusal("TOO_LARGE", /core/));
  expect(heard.size).toBe(1);
});

test("no worker keeps Node alive after a result, an abort or a failing callback", () => {
  const printed = runAlone(`
    const board = Board.filled([79, 79], 1);
    let [calls, started] = [0, 0];
    const controller = new AbortController();
    process.on("worker", () => ++started === 1 && controller.abort());
    const onProgress = () => { if (++calls === 2) throw new RangeError(); };
    const endings = [{ timeLimit: Infinity, signal: controller.signal }, { timeLimit: 100 }, { timeLimit: 1e9, onProgress }];
    for (const options of endings) console.log(await solveAsync(board, { ...options, workers: 1 }).then((result) => result.solvable, (error) => error.name));
    console.log(started > 0);`);
  expect(printed).toBe("AbortError\ntrue\nRangeError\ntrue");
});

test.each([
  ["process.exit(3)", /^FlipError UNSUPPORTED .*worker ended with code 3/],
  ["throw new TypeError('broken')", /^FlipError UNSUPPORTED .*worker failed \(TypeError: broken/],
  ["new ArrayBuffer(2 ** 52)", /^FlipError TOO_LARGE .*allocation failed/],
])("a worker that dies of %s rejects the call with a code", (script, message) => {
  const printed = runAlone(`
    configure({ workerUrl: "data:text/javascript,${script}" });
    await solveAsync(Board.filled([79, 79], 1), { timeLimit: Infinity }).catch((error) => console.log(error.name, error.code, error.message));`);
  expect(printed).toMatch(message);
});
