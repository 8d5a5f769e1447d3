// Turns src/ and the compiled kernels into dist/.
import { createHash } from "node:crypto";
import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { writeDeclarations } from "./declarations.js";
import { noticesFor } from "./notices.js";
import { shrink } from "./shrink.js";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));

/** @type {string[]} Every file that has gone into a bundle. */
const inputs = [];

/** What in @assemblyscript/loader fails on some hosts, and what stands in its place.
 * @type {[RegExp, string][]} */
const LOADER_PATCHES = [
  // Jest's jsdom has no TextDecoder. The kernels pass no strings, and the loader does without if this throws.
  [/^const utf16 = new TextDecoder\(.*$/m, "const utf16 = undefined;"],
  // Every supported host has this, and under --frozen-intrinsics the assignment throws.
  [/^Object\.hasOwn = [^}]*\};$/m, ""],
  // A module given to `configure` may come from another realm.
  [/src instanceof WebAssembly\.Module/, 'src[Symbol.toStringTag] === "WebAssembly.Module"'],
];

/** @type {import("esbuild").Plugin} */
const portableLoader = {
  name: "portable-loader",
  setup: (bundler) =>
    bundler.onLoad({ filter: /@assemblyscript[\\/]loader[\\/]index\.js$/ }, ({ path }) => {
      let contents = readFileSync(path, "utf8");
      for (const [pattern, replacement] of LOADER_PATCHES) {
        if (!pattern.test(contents)) throw new Error(`the loader no longer has ${pattern}`);
        contents = contents.replace(pattern, replacement);
      }
      return { contents };
    }),
};

/** @param {import("esbuild").BuildOptions} options @returns {Promise<string[]>} the files written */
async function bundle(options) {
  const { metafile } = await build({
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
    logLevel: "warning",
    // An engine checks each such literal as it loads the file, which is slow; `new RegExp` waits until it is needed.
    supported: { "regexp-unicode-property-escapes": false },
    ...options,
    plugins: [portableLoader, ...(options.plugins ?? [])],
    metafile: true,
  });
  inputs.push(...Object.keys(metafile.inputs));
  return Object.keys(metafile.outputs);
}

/** Writes a module in build/ whose default export is `text`. @param {string} name @param {string} text */
function writeTextModule(name, text) {
  writeFileSync(`build/${name}.js`, `export default ${JSON.stringify(text)};\n`);
  writeFileSync(`build/${name}.d.ts`, "declare const text: string;\nexport default text;\n");
}

/** A wasm section that engines skip, short enough for one-byte lengths. @param {string} name @param {string} text */
function customSection(name, text) {
  const body = Buffer.from([name.length, ...Buffer.from(name + text)]);
  return Buffer.from([0, body.length, ...body]);
}

/** @type {import("esbuild").Plugin} A worker is handed the compiled module, so it carries no copy. */
const withoutKernels = {
  name: "without-kernels",
  setup: (bundler) =>
    bundler.onLoad({ filter: /kernels-hex\.js$/ }, () => ({ contents: 'export default ""' })),
};

/** Leaves the public API out of a bundle, which loads it from `files` instead.
 * @param {{ main: string, gf2: string }} files @returns {import("esbuild").Plugin} */
const libraryAt = (files) => ({
  name: "library-at",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^(\.\.\/)+(gf2|index)\.ts$/ }, ({ path }) => ({
      path: path.includes("gf2") ? files.gf2 : files.main,
      external: true,
    })),
});

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");

const compiled = readFileSync("build/kernels.wasm");
const digest = createHash("sha256").update(compiled).digest("hex").slice(0, 16);
const kernels = Buffer.concat([compiled, customSection("flipsolve", digest)]);
writeFileSync("dist/kernels.wasm", kernels);
// Longer than base64, but a seventh shorter once compressed, because a byte is always spelt the same way.
writeTextModule("kernels-hex", kernels.toString("hex"));
writeTextModule("kernels-digest", digest);

await bundle({
  entryPoints: ["src/workers/entry.ts"],
  outfile: "dist/worker.js",
  format: "iife",
  plugins: [withoutKernels],
});
writeTextModule("worker-source", readFileSync("dist/worker.js", "utf8"));

const library = await bundle({
  entryPoints: { index: "src/index.ts", gf2: "src/gf2.ts" },
  outdir: "dist",
  splitting: true,
  minify: false,
  minifySyntax: true,
});
for (const file of library) writeFileSync(file, await shrink(readFileSync(file, "utf8")));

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
  entryPoints: ["src/cli/bench-thread.ts", "src/cli/nearest-thread.ts"],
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

writeDeclarations();
for (const folder of ["dist", "dist/playground"]) writeFileSync(`${folder}/NOTICES.txt`, noticesFor(inputs));
