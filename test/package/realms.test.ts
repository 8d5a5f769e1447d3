// The library in a sandbox, as under Jest: its inputs and its workers' replies come from another realm.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createContext, runInContext } from "node:vm";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import * as home from "../../dist/index.js";
import { root } from "../support/project.ts";
import { watchWorkers } from "../support/workers.ts";

const [{ text }] = buildSync({
  stdin: {
    contents: ["index", "small", "gf2"].map((name) => `export * from "./dist/${name}.js";`).join(""),
    resolveDir: root,
  },
  bundle: true,
  write: false,
  format: "iife",
  globalName: "flipsolve",
}).outputFiles;

const sandboxed = (globals) =>
  runInContext(
    `${text}; flipsolve`,
    createContext({ atob, performance, setTimeout, clearTimeout, ...globals }),
  );

test("presses, progress and witnesses from workers name the right cells", async () => {
  const { Board, solveAsync } = sandboxed({ process });
  const workers = watchWorkers();
  const cellCount = (board) => [...board.cells()].length;
  const king = await solveAsync(Board.filled([199, 199], 1), { rule: "king" });
  expect([king.count, cellCount(king.presses), workers.size]).toEqual([4489, 4489, 1]);

  const controller = new AbortController();
  const reports = [];
  const onProgress = ({ best }) => {
    reports.push([best.count, cellCount(best.presses)]);
    if (reports.length === 5) controller.abort();
  };
  const options = { rule: "cross", timeLimit: Infinity, workers: 1, signal: controller.signal, onProgress };
  await expect(solveAsync(Board.filled([159, 159], 1), options)).rejects.toMatchObject({
    name: "AbortError",
  });
  for (const [count, cells] of reports) expect(cells).toBe(count);

  for (const colors of [2, 3]) {
    const rows = home.Board.filled([200, 200], 0).with([0, 0], 1).toArray();
    workers.clear();
    const there = await solveAsync(rows, { rule: "king", colors, timeLimit: 0 });
    expect([there.solvable, workers.size > 0]).toEqual([false, true]);
    expect(JSON.stringify(there)).toBe(
      JSON.stringify(home.solve(rows, { rule: "king", colors, timeLimit: 0 })),
    );
  }
});

test("arrays, a module and an address from another realm are taken", async () => {
  const { Board, BitMatrix, Game, Puzzle, configure, solve, solveAsync } = sandboxed({ process, URL });
  configure({
    module: new WebAssembly.Module(readFileSync(join(root, "dist/kernels.wasm"))),
    workerUrl: pathToFileURL(join(root, "dist/worker.js")),
  });
  expect(solve(new Uint8Array(25).fill(1), { shape: [5, 5] }).count).toBe(15);
  expect(new Game([5, 5], { goal: Array(25).fill(0) }).solve(new Uint8Array(25).fill(1)).count).toBe(15);
  expect([...Board.fromBits([2, 3], Uint32Array.of(0b100001)).cells()].join(" ")).toBe("0,0 1,2");
  expect(BitMatrix.fromBits(2, 2, Uint32Array.of(3, 2)).toString()).toBe("11\n01");
  for (const side of [5, 40]) {
    const boards = home.Board.filled([side, side], 1).toBits();
    const { presses } = new Puzzle([side, side]).solveMany(boards);
    expect([...presses]).toEqual([...home.solve(home.Board.filled([side, side], 1)).presses.toBits()]);
  }
  expect((await solveAsync(Board.filled([199, 199], 1), { rule: "king" })).count).toBe(4489);
});

test("with no workers at all, solveAsync solves on the calling thread, reports, and can be aborted", async () => {
  const { Board, solveAsync } = sandboxed({});
  const fractions = [];
  const onProgress = ({ fraction }) => fractions.push(fraction);
  const result = await solveAsync(Board.filled([61, 61], 1), { timeLimit: Infinity, onProgress });
  expect([result.count, result.optimal, fractions[0] < 1, fractions.at(-1)]).toEqual([1629, true, true, 1]);

  const controller = new AbortController();
  let calls = 0;
  const options = {
    timeLimit: Infinity,
    signal: controller.signal,
    onProgress: () => ++calls === 3 && controller.abort("enough"),
  };
  await expect(solveAsync(Board.filled([79, 79], 1), options)).rejects.toBe("enough");
});

test("a page that may compile only 4 KB is told which Chrome to use", () => {
  function Module() {
    throw new RangeError(
      "WebAssembly.Compile is disallowed on the main thread, if the buffer size is larger than 4KB",
    );
  }
  const { solve } = sandboxed({ document: {}, WebAssembly: { Module, validate: WebAssembly.validate } });
  expect(() => solve("10/01")).toThrow(/4 KB.*Chrome 115/);
});
