// What the built package shows to its users: names, types, notices and size.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import * as gf2 from "../../dist/gf2.js";
import * as main from "../../dist/index.js";
import * as small from "../../dist/small.js";
import { root } from "../support/project.ts";

const read = (path) => readFileSync(join(root, path), "utf8");
const types = readdirSync(join(root, "dist/types"), { recursive: true })
  .filter((path) => path.endsWith(".d.ts"))
  .map((path) => read(`dist/types/${path}`))
  .join("")
  .replace(/^declare global[\s\S]*?^}|^(import|export) (type )?\{.*/gm, "");

const MEMBERS = {
  Board: "from parseAll filled fromBits shape get with cells equals values toArray toJSON toBits toString",
  Puzzle:
    "shape nullity press apply solve solveAsync solveMany solutions countSolutions quietPatterns census " +
    "nearest generate levels chase firstRow chaseTable toJSON",
  Game: "press solve isSolved generate",
  BitMatrix:
    "from fromBits identity rows columns get rank rref solve kernel inverse add multiply transpose equals " +
    "toArray toBits toString toJSON",
};

describe("the public names", () => {
  test("are exactly those promised", () => {
    expect(Object.keys(main).sort()).toEqual([
      "Board",
      "FlipError",
      "Puzzle",
      "configure",
      "solve",
      "solveAsync",
      "solveInOrder",
    ]);
    expect(Object.keys(gf2).sort()).toEqual(["BitMatrix", "FlipError", "configure"]);
    expect(Object.keys(small).sort()).toEqual(["FlipError", "Game", "configure"]);
  });

  test.each([gf2, small])("are the very same in every entry point", (entry) => {
    expect(entry.FlipError).toBe(main.FlipError);
    expect(entry.configure).toBe(main.configure);
  });

  // Vue's state holds a proxy of whatever calls itself "[object Object]", and private fields fail on a proxy.
  test("that have private fields are left alone by Vue", () => {
    expect([`${new small.Game([2])}`, `${new main.Puzzle([2])}`]).toEqual([
      "[object Game]",
      "[object Puzzle]",
    ]);
    expect(Object.isExtensible(gf2.BitMatrix.identity(2))).toBe(false);
  });

  test("keep their spelling in consoles and stack traces", () => {
    for (const [name, value] of Object.entries({ ...main, ...small, ...gf2 })) expect(value.name).toBe(name);
  });

  test.each(Object.entries(MEMBERS))("of %s are exactly those promised", (name, members) => {
    const [body] = new RegExp(`^export declare class ${name} [^]*?^}`, "m").exec(types);
    const declared = body.match(/(?<=^ {4}(?:static |get |readonly )*)\w+(?=[(:<])/gm);
    expect(new Set(declared.filter((member) => member !== "constructor"))).toEqual(
      new Set(members.split(" ")),
    );
  });

  test("all have a doc comment", () => {
    // The comment of a union covers its alternatives.
    const lines = types.replace(/^(export type .*)(\n[ }].*)*/gm, "$1").split("\n");
    const isName = (line) => /^(export | {4}(?!private )\w)/.test(line);
    expect(lines.filter(isName).length).toBeGreaterThan(80);
    expect(lines.filter((line, i) => isName(line) && !lines[i - 1]?.endsWith("*/"))).toEqual([]);
  });

  test("are all in the reference", () => {
    const reference = read("docs/api.md");
    const names = types.match(
      /(?<=^export (?:declare )?\w+ |^ {4,}(?:static |get |readonly )*)\w+(?=[(:<?]| [{=e])/gm,
    );
    const missing = names.filter(
      (name) => name !== "constructor" && !new RegExp(`\\b${name}\\b`).test(reference),
    );
    expect(missing).toEqual([]);
  });

  test("have types that mention nothing internal", () => {
    expect(types).not.toMatch(/build\/|@internal|\bimport\b|\b(Arena|Grid|Kernels|Ring|Vector)\b/);
  });
});

test("the notices hold the licences of the bundled packages, word for word", () => {
  for (const path of ["preact/LICENSE", "assemblyscript/LICENSE", "assemblyscript/NOTICE"]) {
    expect(read("dist/NOTICES.txt")).toContain(read(`node_modules/${path}`).trim());
  }
  expect(read("dist/NOTICES.txt")).toContain("@assemblyscript/loader");
});

describe("a browser bundle", () => {
  async function bundled(contents) {
    const options = { bundle: true, minify: true, format: "esm", write: false };
    return (await build({ ...options, stdin: { contents, resolveDir: root } })).outputFiles[0].text;
  }

  test.each([
    ["Game", "small", 14_000, "new Game([5, 5]).solve(Array(25).fill(1)).count", 15],
    ["FlipError", "index", 1000, 'new FlipError("BAD_BOARD", "").code', "BAD_BOARD"],
    ["Board", "index", 16_000, 'Board.from("10/01").get([1, 1])', 1],
    ["solveInOrder", "index", 70_000, 'solveInOrder("1111/0010/0000", { pressable: "lit" }).count', 10],
    ["BitMatrix", "gf2", 20_000, 'BitMatrix.from(["11", "11"]).rank()', 1],
    [
      "solve",
      "index",
      100_000,
      "solve(Array(39).fill(Array(39).fill(1)), { timeLimit: Infinity }).count",
      561,
    ],
  ])(
    "of %s from %s, wasm included, is at most %i bytes gzipped, and works alone",
    async (name, entry, limit, use, answer) => {
      const code = await bundled(
        `import { ${name} } from "./dist/${entry}.js"; globalThis.${name} = ${name};`,
      );
      expect(gzipSync(code).length).toBeLessThanOrEqual(limit);
      expect(runInNewContext(`(() => { ${code} })(); ${use}`, { performance })).toBe(answer);
    },
  );

  test("carries the kernels of solveInOrder only if it imports that", async () => {
    const { default: text } = await import("../../build/parts/in-order.js");
    // The longest stretch that no bundler escapes, and that the other kernels lack.
    const others = (await import("../../build/kernels-text.js")).default;
    const stretch = text
      .match(/[ !#-&(-[\]-_a-~]+/g)
      .filter((each) => !others.includes(each))
      .sort((a, b) => b.length - a.length)[0];
    const [without, alone] = await Promise.all(
      ["solve, solveAsync, Puzzle, Board", "solveInOrder"].map((names) =>
        bundled(`export { ${names} } from "flipsolve";`),
      ),
    );
    for (const mark of [stretch, "alternating", "targetCount"])
      expect([without.includes(mark), alone.includes(mark)]).toEqual([false, true]);
  });

  test("that may be split loads the workers' code apart, and only for names that can start a worker", async () => {
    async function chunks(name) {
      const stdin = { contents: `export { ${name} } from "flipsolve";`, resolveDir: root };
      const options = { bundle: true, format: "esm", splitting: true, outdir: "out", write: false };
      const { outputFiles } = await build({ ...options, stdin });
      return outputFiles.map(({ text }) => text.includes("parentPort"));
    }
    expect(await chunks("Puzzle")).toEqual([false, true]);
    expect(await bundled('export { solve } from "flipsolve";')).not.toContain("parentPort");
  });

  test("of flipsolve/gf2 leaves the puzzle code out", async () => {
    const puzzleWords = /cross-no-self|witnesses|timeLimit/;
    expect(await bundled('export * from "flipsolve";')).toMatch(puzzleWords);
    expect(await bundled('export * from "flipsolve/gf2";')).not.toMatch(puzzleWords);
  });
});
