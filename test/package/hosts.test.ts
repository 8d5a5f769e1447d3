// Hosts that lack something, played by Node with that thing turned off.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createContext, runInContext } from "node:vm";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { configure, solve } from "../../dist/index.js";
import { root } from "../support/project.ts";

const kernels = readFileSync(join(root, "dist/kernels.wasm"));

const ENTRIES = [
  ["flipsolve", 'entry.solve("10/01")'],
  ["flipsolve/small", "new entry.Game([2, 2])"],
];

function outcomeWith(flag, entry, call) {
  const code = `
    import * as entry from "${entry}";
    try { ${call} } catch ({ name, code, message }) { console.log(name, code, message) }`;
  return spawnSync(process.execPath, [flag, "--input-type=module", "-e", code], {
    cwd: root,
    encoding: "utf8",
  }).stdout;
}

test.each(ENTRIES)("a host without WebAssembly is told by %s to turn it on", (...use) => {
  expect(outcomeWith("--jitless", ...use)).toMatch(
    /^FlipError UNSUPPORTED this host has no WebAssembly,.*--jitless/,
  );
});

test.runIf(process.arch === "x64").each(ENTRIES)(
  "a host without SIMD is told by %s which hosts have it",
  (...use) => {
    expect(outcomeWith("--no-enable-sse4-1", ...use)).toMatch(
      /^FlipError UNSUPPORTED .* no WebAssembly SIMD.*Safari 17\.2/,
    );
  },
);

test.each([
  ["index", 'flipsolve.solve("bwwb/bbwb/bwwb/bwww", { goal: "uniform" }).count', 4],
  ["small", "new flipsolve.Game([5, 5]).solve(Array(25).fill(1)).count", 15],
  ["gf2", 'flipsolve.BitMatrix.from(["110", "011", "101"]).rank()', 2],
])(
  "a host that forbids compiling is told by %s to configure a module, and then works",
  (entry, call, answer) => {
    const options = { bundle: true, write: false, format: "iife", globalName: "flipsolve" };
    const [{ text }] = buildSync({ ...options, entryPoints: [join(root, `dist/${entry}.js`)] }).outputFiles;
    const host = createContext({ atob, performance, TextDecoder, URL }, { codeGeneration: { wasm: false } });
    runInContext(text, host);
    expect(() => runInContext(call, host)).toThrow(/forbids compiling.*configure\(\{ module \}\)/);

    const module = new WebAssembly.Module(kernels);
    Object.assign(host, { module });
    runInContext("flipsolve.configure({ module })", host);
    expect(runInContext(call, host)).toBe(answer);
  },
);

test("an uncaught refusal prints a few short lines, not the whole bundle", () => {
  const args = ["--input-type=module", "-e", 'import { solve } from "flipsolve"; solve("1", { colors: 1 });'];
  const { stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });
  expect(stderr).toContain("FlipError: colors is 1");
  expect(stderr.length).toBeLessThan(3000);
});

test("a module that is not these kernels is refused, and the library goes on working", () => {
  const empty = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
  // The signature comes last, so this is the same code as another release would sign it.
  const foreign = Buffer.concat([kernels.subarray(0, -1), Buffer.from("x")]);
  for (const module of [new WebAssembly.Module(empty), new WebAssembly.Module(foreign), kernels]) {
    const refusal = { code: "BAD_OPTION", message: expect.stringContaining("kernels.wasm of this release") };
    expect(() => configure({ module })).toThrow(expect.objectContaining(refusal));
  }
  expect(solve("bwwb/bbwb/bwwb/bwww", { goal: "uniform" }).count).toBe(4);
});

test.each([
  ["on a Node that is too old", "delete process.getBuiltinModule", /is Node .* 22\.3 or later/],
  ["after a stray exception", "process.once('worker', () => { throw new Error('stray') })", /stray/],
])("the command exits with 2 %s", (_, preload, message) => {
  const words = [
    "--import",
    `data:text/javascript,${preload}`,
    "dist/cli.js",
    "--size",
    "79x79",
    "--fill",
    "1",
  ];
  expect(spawnSync(process.execPath, words, { cwd: root, encoding: "utf8" })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});
