// Turns src/ and the compiled kernels into dist/.
import { chmodSync, copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { writeDeclarations } from "./declarations.js";
import { noticesFor } from "./notices.js";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));

/** @type {string[]} Every file that has gone into a bundle. */
const inputs = [];

/** @param {import("esbuild").BuildOptions} options */
async function bundle(options) {
  const { metafile } = await build({
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
    logLevel: "warning",
    ...options,
    metafile: true,
  });
  inputs.push(...Object.keys(metafile.inputs));
}

/** Writes a module in build/ whose default export is `text`. @param {string} name @param {string} text */
function writeTextModule(name, text) {
  writeFileSync(`build/${name}.js`, `export default ${JSON.stringify(text)};\n`);
  writeFileSync(`build/${name}.d.ts`, "declare const text: string;\nexport default text;\n");
}

/** @type {import("esbuild").Plugin} A worker is handed the compiled module, so it carries no copy. */
const withoutKernels = {
  name: "without-kernels",
  setup: (bundler) =>
    bundler.onLoad({ filter: /kernels-base64\.js$/ }, () => ({ contents: 'export default ""' })),
};

/** @type {import("esbuild").Plugin} The command loads the library that users get. */
const sharedLibrary = {
  name: "shared-library",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^(\.\.\/)+index\.ts$/ }, () => ({ path: "./index.js", external: true })),
};

rmSync("dist", { recursive: true, force: true });
writeTextModule("kernels-base64", readFileSync("build/kernels.wasm", "base64"));

await bundle({
  entryPoints: ["src/workers/entry.ts"],
  outfile: "dist/worker.js",
  format: "iife",
  plugins: [withoutKernels],
});
writeTextModule("worker-source", readFileSync("dist/worker.js", "utf8"));
copyFileSync("build/kernels.wasm", "dist/kernels.wasm");

await bundle({
  entryPoints: { index: "src/index.ts", gf2: "src/gf2/index.ts" },
  outdir: "dist",
  splitting: true,
  // Class and function names show in users' consoles and stack traces.
  minify: false,
  minifySyntax: true,
  minifyWhitespace: true,
});

await bundle({
  entryPoints: { cli: "src/cli/main.ts" },
  outdir: "dist",
  platform: "node",
  splitting: true,
  chunkNames: "cli-[name]-[hash]",
  define: { FLIPSOLVE_VERSION: JSON.stringify(version) },
  plugins: [sharedLibrary],
});
chmodSync("dist/cli.js", 0o755);

writeDeclarations();
writeFileSync("dist/NOTICES.txt", noticesFor(inputs));
