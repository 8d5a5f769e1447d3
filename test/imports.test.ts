// The direction of imports that docs/architecture.md gives. The linter refuses circles between files.
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { root } from "./support/project.ts";

/** A file may import from its own folder and from the rows below it. */
const LAYERS = [
  ["cli", "playground"],
  ["formats", "benchmark"],
  ["display"],
  ["index.ts", "small.ts", "gf2.ts"],
  ["in-order"],
  ["puzzle", "game"],
  ["workers", "random"],
  ["solver"],
  ["board", "gf2"],
  ["wasm"],
  ["algebra"],
  ["base"],
];
/** These layers are bundled apart from the library, so any other import would give them a second copy of it. */
const CLIENTS = LAYERS.slice(0, 3).flat();
const OPEN_TO_CLIENTS = [
  "index.ts",
  "gf2.ts",
  "base/limits.ts",
  "base/address-space.ts",
  "base/time-left.ts",
  // Small and without state. The bundler points their FlipError at the library's.
  "base/checks.ts",
  "board/shape.ts",
  "board/read/alphabet.ts",
  "board/read/cells.ts",
  "board/read/lines.ts",
];

const files = readdirSync(join(root, "src"), { recursive: true })
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => /\.tsx?$/.test(path));
const imports = files.flatMap((from) => {
  const text = readFileSync(join(root, "src", from), "utf8");
  const found = text.matchAll(/(?:^(?:import|export) (type )?(?:[^;"]*? from )?|\bimport\()"(\.[^"]*)"/gm);
  return [...found].map(([, type, path]) => ({ from, to: posix.join(from, "..", path), isType: !!type }));
});

const folderOf = (path) => path.split("/")[0];
const layerOf = (path) => LAYERS.findIndex((names) => names.includes(folderOf(path)));
const named = (some) => some.map(({ from, to }) => `${from} imports ${to}`);

test("every file of src/ has a layer", () => {
  expect(files.filter((path) => layerOf(path) < 0)).toEqual([]);
  expect(named(imports)).toContain("index.ts imports base/errors.ts");
});

test("imports point down the layers", () => {
  const upward = imports.filter(
    ({ from, to }) => ![folderOf(from), ".."].includes(folderOf(to)) && layerOf(to) <= layerOf(from),
  );
  expect(named(upward)).toEqual([]);
});

test("src/ imports nothing of the checkout but itself and what is built", () => {
  expect(named(imports.filter(({ to }) => /^\.\.\/(?!build\/)/.test(to)))).toEqual([]);
});

test("the command and the page reach the library only through its public names", () => {
  const inward = imports.filter(
    ({ from, to, isType }) =>
      CLIENTS.includes(folderOf(from)) &&
      !CLIENTS.includes(folderOf(to)) &&
      !OPEN_TO_CLIENTS.includes(to) &&
      !isType,
  );
  expect(named(inward)).toEqual([]);
});
