// Turns src/ and the compiled kernels into dist/.
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));

/** @type {import("esbuild").BuildOptions} */
const common = { bundle: true, format: "esm", target: "es2022", minify: true, logLevel: "warning" };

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

await build({
  ...common,
  entryPoints: ["src/workers/entry.ts"],
  outfile: "dist/worker.js",
  format: "iife",
  plugins: [withoutKernels],
});
writeTextModule("worker-source", readFileSync("dist/worker.js", "utf8"));
copyFileSync("build/kernels.wasm", "dist/kernels.wasm");

await build({
  ...common,
  entryPoints: { index: "src/index.ts", gf2: "src/gf2/index.ts" },
  outdir: "dist",
  splitting: true,
  // Class and function names show in users' consoles and stack traces.
  minify: false,
  minifySyntax: true,
  minifyWhitespace: true,
});

await build({
  ...common,
  entryPoints: { cli: "src/cli/main.ts" },
  outdir: "dist",
  platform: "node",
  splitting: true,
  chunkNames: "cli-[name]-[hash]",
  define: { FLIPSOLVE_VERSION: JSON.stringify(version) },
  plugins: [sharedLibrary],
});
chmodSync("dist/cli.js", 0o755);

execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"], {
  stdio: "inherit",
});
