// A user's web project: one small program, loaded in each of the ways that people load a library.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build as esbuild } from "esbuild";
import { createLogger, build as vite } from "vite";
import { installBuilt } from "../support/project.ts";

/** A fast machine proves 39×39 in the first look. The page's clock races, so that on any machine workers get the job. */
const PROGRAM = `
import { Board, solve, solveAsync } from "flipsolve";
import { BitMatrix } from "flipsolve/gf2";
import { Game } from "flipsolve/small";

export async function run() {
  const workers = [];
  globalThis.Worker = class extends Worker {
    constructor(url, options) {
      super(url, options);
      this.addEventListener("message", () => workers.push(new URL(url, location.href).protocol));
    }
  };
  const flip = solve("bwwb/bbwb/bwwb/bwww", { goal: "uniform" }).count;
  let now = performance.now();
  performance.now = () => (now += 1000);
  const { count, optimal } = await solveAsync(Board.filled([39, 39], 1), { timeLimit: Infinity, workers: 2 });
  const game = new Game([5, 5]).solve(Array(25).fill(1)).count;
  return { flip, game, rank: BitMatrix.from(["110", "011", "101"]).rank(), count, optimal, workers: workers[0] };
}`;

/** 4 is the sample answer of POJ 1753, and 15 and 561 are terms 5 and 39 of OEIS A075464. */
export const EXPECTED = { flip: 4, game: 15, rank: 2, count: 561, optimal: true, workers: "blob:" };

const unbundled = (code) =>
  code.replace(
    /"flipsolve(?:\/(gf2|small))?"/g,
    (_, entry = "index") => `"/node_modules/flipsolve/dist/${entry}.js"`,
  );
const page = (script) => `<!doctype html><title>test</title><script type="module" src="${script}"></script>`;
const main = (program) => `import { run } from "${program}"; globalThis.outcome = run();`;
const IN_A_WORKER = `
  const worker = new Worker("worker.js", { type: "module" });
  globalThis.outcome = new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
  });`;

const FILES = {
  "plain/program.js": unbundled(PROGRAM),
  "plain/main.js": main("./program.js"),
  "worker/worker.js": 'import { run } from "../plain/program.js"; run().then(postMessage, reportError);',
  "worker/main.js": IN_A_WORKER,
  "lone-worker/worker.js": unbundled(`
    import { Board, solve } from "flipsolve";
    postMessage(solve(Board.filled([39, 39], 1), { timeLimit: Infinity }).count);`),
  "lone-worker/main.js": IN_A_WORKER,
  "strict/main.js": unbundled(`
    import { configure } from "flipsolve";
    import { run } from "../plain/program.js";
    globalThis.outcome = WebAssembly.compileStreaming(fetch("kernels.wasm")).then((module) => {
      configure({ module, workerUrl: "worker.js" });
      return run();
    });`),
  "refused/main.js": `
    import { run } from "../plain/program.js";
    globalThis.outcome = run().catch(({ name, code, message }) => ({ name, code, message }));`,
  // 79×79 has 2^64 solutions, so only the abort ends this search. The timer asks for it once it has run between
  // three of the worker's reports, which it could not if the search held this thread.
  "endless/main.js": unbundled(`
    import { Board, solveAsync } from "flipsolve";
    const controller = new AbortController();
    const seen = new Set();
    let reports = 0;
    let posts = 0;
    globalThis.Worker = class extends Worker {
      constructor(url, options) {
        super(url, options);
        this.addEventListener("message", () => posts++);
      }
    };
    setInterval(() => posts > 0 && seen.add(reports).size > 3 && controller.abort("enough"));
    const options = { timeLimit: Infinity, workers: 1, signal: controller.signal, onProgress: () => reports++ };
    globalThis.outcome = solveAsync(Board.filled([79, 79], 1), options).catch((reason) => reason);`),
  "app/program.js": PROGRAM,
  "app/main.js": main("./program.js"),
  "app/strict.js": `
    import { configure } from "flipsolve";
    import kernelsUrl from "flipsolve/kernels.wasm?url";
    import workerUrl from "flipsolve/worker?url";
    import { run } from "./program.js";
    globalThis.outcome = WebAssembly.compileStreaming(fetch(kernelsUrl)).then((module) => {
      configure({ module, workerUrl });
      return run();
    });`,
  "app/strict.html": page("./strict.js"),
};

/** Fills `folder`, and returns what the bundlers warned of. */
export async function buildSite(folder) {
  installBuilt(folder);
  for (const name of ["plain", "worker", "lone-worker", "strict", "refused", "endless", "app", "esbuild"]) {
    mkdirSync(join(folder, name));
    writeFileSync(join(folder, name, "index.html"), page("./main.js"));
  }
  for (const [path, text] of Object.entries(FILES)) writeFileSync(join(folder, path), text);
  const { resolve } = createRequire(join(folder, "app/main.js"));
  copyFileSync(resolve("flipsolve/kernels.wasm"), join(folder, "strict/kernels.wasm"));
  copyFileSync(resolve("flipsolve/worker"), join(folder, "strict/worker.js"));

  const entryPoints = [join(folder, "app/main.js")];
  const { warnings } = await esbuild({
    entryPoints,
    bundle: true,
    minify: true,
    outdir: join(folder, "esbuild"),
  });
  const input = ["index", "strict"].map((name) => join(folder, `app/${name}.html`));
  await vite({
    ...viteSettings(folder, warnings),
    base: "./",
    build: { outDir: "../vite", emptyOutDir: true, rolldownOptions: { input } },
  });
  return warnings;
}

/** Vite with no plugin and no configuration file. Its warnings are added to `warnings`. */
export function viteSettings(folder, warnings) {
  const note = (message) => warnings.push(message);
  const customLogger = { ...createLogger("silent"), warn: note, warnOnce: note, error: note };
  return { root: join(folder, "app"), configFile: false, logLevel: "warn", customLogger };
}
