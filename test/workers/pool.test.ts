import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { Board, Puzzle, solveAsync } from "../../src/index.ts";
import { hurry, watchWorkers } from "../support/workers.ts";

const CORES = availableParallelism();
const TO_THE_END = { timeLimit: Infinity };
const ALL_LIT_79 = Board.filled([79, 79], 1);
const puzzle = new Puzzle([61, 61]);
const board = puzzle.generate({ seed: 1 });
const whole = puzzle.solve(board, TO_THE_END);

/** Shows `listener` each request to a worker, once it is sent. */
function onRequest(listener) {
  const { postMessage } = Worker.prototype;
  vi.spyOn(Worker.prototype, "postMessage").mockImplementation(function (request) {
    postMessage.call(this, request);
    listener(request, this);
  });
}

/** A search that goes on until the test ends or it is stopped. */
function endless(options) {
  const controller = new AbortController();
  const ending = solveAsync(ALL_LIT_79, { ...TO_THE_END, signal: controller.signal, ...options }).catch(
    (error) => error.name,
  );
  onTestFinished(() => controller.abort());
  return { ending, stop: () => controller.abort() };
}

afterEach(() => vi.restoreAllMocks());

test("many calls share a worker a core, each of which is sent the puzzle once", async () => {
  const options = { locked: [[0, 0]] };
  const [big, reference] = [new Puzzle([200, 200], options), new Puzzle([200, 200], options)];
  const boards = Array.from({ length: 40 }, (_, seed) => reference.generate({ seed }));
  const sent = [];
  onRequest(({ puzzles }, worker) => sent.push({ worker, hasLayout: puzzles.layout !== undefined }));
  const results = await Promise.all(boards.map((each) => big.solveAsync(each)));
  expect(results).toEqual(boards.map((each) => reference.solve(each)));
  const workers = new Set(sent.map(({ worker }) => worker));
  expect(sent).toHaveLength(40);
  expect(workers.size).toBeLessThanOrEqual(CORES);
  expect(sent.filter(({ hasLayout }) => hasLayout)).toHaveLength(workers.size);
});

test("more puzzles than a worker keeps are all solved rightly, twice over", async () => {
  const boards = Array.from({ length: 24 }, (_, i) => Board.filled([200, 200 + (i % 12)], 1));
  for (const each of boards) {
    const { presses } = await solveAsync(each, { timeLimit: 0 });
    expect(new Puzzle(each.shape).apply(each, presses).equals(Board.filled(each.shape, 0))).toBe(true);
  }
});

test("a job that is quicker than a message runs in place", async () => {
  const heard = watchWorkers();
  const result = await new Puzzle([100, 100]).solveAsync(Board.filled([100, 100], 1));
  expect([result.count, heard.size]).toEqual([5320, 0]);
});

test("workers take many units, and are told of each other's solutions", async () => {
  const turns = [];
  onRequest(({ turn }, worker) => turns.push({ ...turn, worker }));
  hurry();
  expect(await puzzle.solveAsync(board, { ...TO_THE_END, workers: 2 })).toEqual(whole);
  const units = turns.filter(({ unit }) => unit);
  expect(units.length).toBeGreaterThan(4);
  expect(turns.map(({ ceiling }) => ceiling)).toEqual(
    turns.map(({ ceiling }) => ceiling).sort((a, b) => b - a),
  );
  expect(turns.at(-1).ceiling).toBeLessThan(turns[0].ceiling);
});

test("a resumed search gives its workers the best solution, and seeds that none has had", async () => {
  const openings = [];
  onRequest(({ opens, turn }) => opens && openings.push({ seed: opens.seed, presses: turn.presses }));
  hurry();
  let last = {};
  for (let run = 0; run < 2; run++) {
    const { checkpoint: resume, best } = last;
    function onProgress(report) {
      last = report;
      if (openings.length > run && report.best.count < 2900) search.stop();
    }
    const search = endless({ workers: 1, resume, onProgress });
    await search.ending;
    if (best) expect(openings[run].presses).toEqual(best.presses.toBits());
  }
  expect(openings.map(({ seed }) => seed)).toEqual([1, 2]);
});

test("the unit of a worker that dies is done again", async () => {
  const starts = [];
  onRequest(({ turn: { unit } }, worker) => {
    if (unit && starts.push(unit[0]) === 2) {
      worker.removeAllListeners("message");
      worker.terminate();
    }
  });
  hurry();
  expect(await puzzle.solveAsync(board, { ...TO_THE_END, workers: 2 })).toEqual(whole);
  expect(starts.slice(2)).toContain(starts[1]);
});

test("endless searches on every core hold up neither a long call nor a quick one", async () => {
  hurry();
  const others = Array.from({ length: CORES }, () => endless());
  const [long, quick] = await Promise.all([
    puzzle.solveAsync(board, TO_THE_END),
    solveAsync(Board.filled([300, 300], 1)),
  ]);
  expect([long, quick.canonical]).toEqual([whole, true]);
  for (const { stop } of others) stop();
  expect(await Promise.all(others.map(({ ending }) => ending))).toEqual(others.map(() => "AbortError"));
});

test("aborting one call leaves another running", async () => {
  hurry();
  const other = endless();
  let reports = 0;
  const onProgress = () => ++reports === 2 && other.stop();
  expect(await puzzle.solveAsync(board, { ...TO_THE_END, onProgress })).toEqual(whole);
  expect(await other.ending).toBe("AbortError");
});

test("a time limit of months, longer than one timer can wait, ends its call", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const day = 86_400_000;
  const onEnd = vi.fn();
  endless({ timeLimit: 60 * day }).ending.then(onEnd);
  await vi.advanceTimersByTimeAsync(59 * day);
  expect(onEnd).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(day);
  expect(onEnd).toHaveBeenCalledWith(expect.objectContaining({ solvable: true, canonical: false }));
  await vi.runAllTimersAsync();
});

test("a short solution is still proven by the methods that do not cut", async () => {
  const presses = Board.fromBits(
    [79, 79],
    new Uint32Array(196).map((_, i) => (i % 8 === 2 ? 1 << (i % 31) : 0)),
  );
  const wide = new Puzzle([79, 79]);
  const heard = watchWorkers();
  hurry();
  const result = await wide.solveAsync(wide.apply(Board.filled([79, 79], 0), presses), TO_THE_END);
  expect([result.canonical, result.presses.equals(presses), heard.size > 0]).toEqual([true, true, true]);
});

test("idle workers end, and the next call starts others", async () => {
  const heard = watchWorkers();
  const big = Board.filled([300, 300], 1);
  const first = await solveAsync(big);
  const [worker] = heard;
  await vi.waitFor(() => expect(worker.threadId).toBe(-1), { timeout: 30_000 });
  expect(await solveAsync(big)).toEqual(first);
  expect(heard.size).toBe(2);
});
