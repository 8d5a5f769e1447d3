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

function outcomeWith(flag) {
  const code = `
    import { solve } from "flipsolve";
    try { solve("10/01") } catch ({ name, code, message }) { console.log(name, code, message) }`;
  return spawnSync(process.execPath, [flag, "--input-type=module", "-e", code], {
    cwd: root,
    encoding: "utf8",
  }).stdout;
}

test("a host without WebAssembly is told to turn it on", () => {
  expect(outcomeWith("--jitless")).toMatch(/^FlipError UNSUPPORTED this host has no WebAssembly,.*--jitless/);
});

test.runIf(process.arch === "x64")("a host without SIMD is told which hosts have it", () => {
  expect(outcomeWith("--no-enable-sse4-1")).toMatch(
    /^FlipError UNSUPPORTED .* no WebAssembly SIMD.*Safari 17\.2/,
  );
});

test("a host that forbids compiling is told to configure a module, and then works", () => {
  const options = { bundle: true, write: false, format: "iife", globalName: "flipsolve" };
  const [{ text }] = buildSync({ ...options, entryPoints: [join(root, "dist/index.js")] }).outputFiles;
  const host = createContext({ atob, performance, TextDecoder, URL }, { codeGeneration: { wasm: false } });
  runInContext(text, host);
  const count = () => runInContext('flipsolve.solve("bwwb/bbwb/bwwb/bwww", { goal: "uniform" }).count', host);
  expect(count).toThrow(/forbids compiling.*configure\(\{ module \}\)/);

  const module = new WebAssembly.Module(kernels);
  Object.assign(host, { module });
  runInContext("flipsolve.configure({ module })", host);
  expect(count()).toBe(4);
});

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
