// Turns src/ and the compiled kernels into dist/.
import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { writeDeclarations } from "./declarations.js";
import {
  encode,
  kernelsFor,
  PARTS,
  partOf,
  signature,
  signed,
  wholeModule,
  withShortNames,
} from "./kernels.js";
import { noticesFor } from "./notices.js";
import { shrink } from "./shrink.js";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));

/** @type {string[]} Every file that has gone into a bundle. */
const inputs = [];

const LOADER = /@assemblyscript[\\/]loader[\\/]index\.js$/;

/** What in @assemblyscript/loader fails on some hosts or slows every start, and what stands in its place.
 * @type {[RegExp, string][]} */
const LOADER_PATCHES = [
  // Jest's jsdom has no TextDecoder. The kernels pass no strings, and the loader does without if this throws.
  [/^const utf16 = new TextDecoder\(.*$/m, "const utf16 = undefined;"],
  // Every supported host has this, and under --frozen-intrinsics the assignment throws.
  [/^Object\.hasOwn = [^}]*\};$/m, ""],
  // A module given to `configure` may come from another realm.
  [/src instanceof WebAssembly\.Module/, 'src[Symbol.toStringTag] === "WebAssembly.Module"'],
  // It would wrap each export to pass optional arguments, which no kernel has.
  [/return demangle\(exports, extendedExports\)/, "return exports"],
];

/** @type {import("esbuild").Plugin} */
const portableLoader = {
  name: "portable-loader",
  setup: (bundler) =>
    bundler.onLoad({ filter: LOADER }, ({ path }) => {
      let contents = readFileSync(path, "utf8");
      for (const [pattern, replacement] of LOADER_PATCHES) {
        if (!pattern.test(contents)) throw new Error(`the loader no longer has ${pattern}`);
        contents = contents.replace(pattern, replacement);
      }
      return { contents };
    }),
};

/** @type {import("esbuild").Plugin} */
const shortKernelNames = {
  name: "short-kernel-names",
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: withShortNames(readFileSync(path, "utf8")),
      loader: "ts",
    })),
};

/** Puts `contents` in the place of a module. @param {RegExp} filter @param {string} contents
 * @returns {import("esbuild").Plugin} */
const replacing = (filter, contents) => ({
  name: "replacing",
  setup: (bundler) => bundler.onLoad({ filter }, () => ({ contents })),
});

/** @param {string} text */
const textModule = (text) => `export default ${JSON.stringify(text)};\n`;

/** @param {Buffer} [wasm] what a bundle carries in the place of all kernels */
const carrying = (wasm) => replacing(/kernels-text\.js$/, textModule(wasm ? encode(wasm) : ""));

/** The two small entries only instantiate, so they spare the loader's 2 KB. */
const withoutLoader = replacing(
  LOADER,
  "export const instantiateSync = (module) => ({ instance: new WebAssembly.Instance(module) });",
);

/** @type {import("esbuild").Plugin} There is one FlipError and one configuration, whichever entries are imported. */
const sharingCommon = {
  name: "sharing-common",
  setup: (bundler) =>
    bundler.onResolve({ filter: /\/(base\/errors|base\/checks|configure)\.ts$/ }, () => ({
      path: "./common.js",
      external: true,
    })),
};

/** @param {import("esbuild").BuildOptions} options */
async function bundle(options) {
  const { metafile, outputFiles } = await build({
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
    logLevel: "warning",
    // An engine checks each such literal as it loads the file, which is slow; `new RegExp` waits until it is needed.
    supported: { "regexp-unicode-property-escapes": false },
    ...options,
    plugins: [...(options.plugins ?? []), portableLoader, shortKernelNames],
    metafile: true,
  });
  inputs.push(...Object.keys(metafile.inputs));
  return outputFiles ?? [];
}

/** The kernels that the exports of `contents`, a module in src/, can call. @param {string} contents */
async function kernelsOf(contents) {
  // The text of the worker is part of the bundle, so its kernels are found too.
  const plugins = [carrying()];
  const [{ text }] = await bundle({ stdin: { contents, resolveDir: "src" }, write: false, plugins });
  return kernelsFor(text);
}

/** Writes a file of the library, for users' bundlers to shake. @param {import("esbuild").BuildOptions} options */
async function publish(options) {
  const files = await bundle({ minify: false, minifySyntax: true, write: false, ...options });
  for (const { path, text } of files) writeFileSync(path, await shrink(text));
}

/** Writes a module in build/ whose default export is `text`. @param {string} name @param {string} text */
function writeTextModule(name, text) {
  writeFileSync(`build/${name}.js`, textModule(text));
  writeFileSync(`build/${name}.d.ts`, "declare const text: string;\nexport default text;\n");
}

/** Leaves the public API, and so FlipError, out of a bundle, which loads it from `files` instead.
 * @param {{ main: string, gf2: string }} files @returns {import("esbuild").Plugin} */
const libraryAt = (files) => ({
  name: "library-at",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^(\.\.\/)+(gf2|index)\.ts$|(\/base|^\.)\/errors\.ts$/ }, ({ path }) => ({
      path: path.includes("gf2") ? files.gf2 : files.main,
      external: true,
    })),
});

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");

writeFileSync("dist/kernels.wasm", signed(await wholeModule()));
writeTextModule("kernels-text", encode(signed(await kernelsFor())));
mkdirSync("build/parts", { recursive: true });
for (const [name, kernels] of PARTS) writeTextModule(`parts/${name}`, encode(await partOf(kernels)));
writeTextModule("kernels-signature", signature);

await bundle({
  entryPoints: ["src/workers/entry.ts"],
  outfile: "dist/worker.js",
  format: "iife",
  // A worker is handed the compiled module, so it carries no copy.
  plugins: [carrying()],
});
writeTextModule("worker-source", readFileSync("dist/worker.js", "utf8"));

const common = ["base/errors", "base/checks", "wasm/configure"].map(
  (name) => `export * from "./${name}.ts";`,
);
await publish({ stdin: { contents: common.join(""), resolveDir: "src" }, outfile: "dist/common.js" });
// Workers check the signature of the module that they are handed.
const mainKernels = signed(await kernelsOf('export * from "./index.ts";'));
await publish({
  entryPoints: ["src/index.ts"],
  outdir: "dist",
  splitting: true,
  plugins: [sharingCommon, carrying(mainKernels)],
});
for (const name of ["small", "gf2"]) {
  const plugins = [sharingCommon, withoutLoader, carrying(await kernelsOf(`export * from "./${name}.ts";`))];
  await publish({ entryPoints: [`src/${name}.ts`], outdir: "dist", plugins });
}

await bundle({
  entryPoints: { cli: "src/cli/main.ts" },
  outdir: "dist",
  platform: "node",
  splitting: true,
  chunkNames: "cli-[name]-[hash]",
  define: { FLIPSOLVE_VERSION: JSON.stringify(version) },
  plugins: [libraryAt({ main: "./index.js", gf2: "./gf2.js" })],
});
chmodSync("dist/cli.js", 0o755);
await bundle({
  entryPoints: ["src/cli/bench-thread.ts", "src/cli/search-thread.ts"],
  outdir: "dist",
  entryNames: "cli-[name]",
  platform: "node",
  plugins: [libraryAt({ main: "./index.js", gf2: "./gf2.js" })],
});

// The playground is a folder that can be copied to any host, so it has its own library and notices.
await bundle({
  stdin: { contents: 'export * from "./index.ts"; export * from "./gf2.ts";', resolveDir: "src" },
  outfile: "dist/playground/library.js",
});
await bundle({
  entryPoints: [
    { in: "src/playground/main.tsx", out: "app" },
    { in: "src/playground/style/app.css", out: "app" },
    { in: "src/playground/tasks/entry.ts", out: "tasks" },
    { in: "src/playground/index.html", out: "index" },
    { in: "src/playground/icon.svg", out: "icon" },
  ],
  outdir: "dist/playground",
  loader: { ".html": "copy", ".svg": "copy" },
  // The style sheets are nested, which these browsers need spelt out.
  target: ["chrome111", "firefox115", "safari17.2"],
  define: { FLIPSOLVE_VERSION: JSON.stringify(version) },
  plugins: [libraryAt({ main: "./library.js", gf2: "./library.js" })],
});

writeDeclarations(["index", "small", "gf2"]);
for (const folder of ["dist", "dist/playground"]) writeFileSync(`${folder}/NOTICES.txt`, noticesFor(inputs));
