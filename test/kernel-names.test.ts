import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { withShortNames } from "../scripts/kernels.js";

// The compiler accepts two exports of one name, and calls meant for the second then run the first.
test("no two kernels share a name", () => {
  const names = readFileSync(new URL("../build/kernels.d.ts", import.meta.url), "utf8").match(
    /(?<=export function )\w+/g,
  );
  expect(names.length).toBeGreaterThan(100);
  expect(names.filter((name, i) => names.indexOf(name) !== i)).toEqual([]);
});

test.each(["arena.kernels[name](0)", "kernels?.[name](0)"])("the build refuses %s", (source) => {
  expect(() => withShortNames(source)).toThrow(/computed name/);
});

test.each(["index", "small", "gf2"])("dist/%s.js carries every kernel that it calls", (entry) => {
  const read = (name) => readFileSync(new URL(`../dist/${name}.js`, import.meta.url), "utf8");
  const code = read(entry);
  // The text of a module starts with wasm's magic number, XOR 0x60.
  const texts = code.match(/(["'])`\\x01(?:\\.|(?!\1)[^\\])*\1/gs);
  const carried = texts.flatMap((text) => {
    const bytes = Buffer.from(runInNewContext(text), "latin1").map((byte) => byte ^ 0x60);
    return WebAssembly.Module.exports(new WebAssembly.Module(bytes)).map(({ name }) => name);
  });
  const rest = texts.reduce((left, text) => left.replace(text, ""), code);
  // Workers are handed the main entry's module.
  const called = (entry === "index" ? rest + read("worker") : rest).match(/(?<=\.)\$[\da-z]+\b/g);
  expect(called.length).toBeGreaterThan(5);
  expect(called.filter((name) => !carried.includes(name))).toEqual([]);
});
