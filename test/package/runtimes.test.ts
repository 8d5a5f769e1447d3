// The packed and installed package on other runtimes than plain Node. `.ci/run` installs them.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { beforeAll, expect, test } from "vitest";
import { findProgram } from "../support/outside.ts";
import { npm, run } from "../support/programs.ts";
import { root, scratchFolder } from "../support/project.ts";

const project = scratchFolder();
const [jest, deno, bun, workerd] = ["jest", "deno", "bun", "workerd"].map(findProgram);
const write = (name, text) => writeFileSync(join(project, name), text);

/** No telemetry, crash reports or checks for updates, and no cache outside the project. */
const env = {
  DO_NOT_TRACK: "1",
  BUN_ENABLE_CRASH_REPORTING: "0",
  BUN_RUNTIME_TRANSPILER_CACHE_PATH: "0",
  DENO_NO_UPDATE_CHECK: "1",
  DENO_NO_PROMPT: "1",
  DENO_DIR: join(project, ".deno"),
};

const PRINT = 'console.log("TOUR " + JSON.stringify(await tour()));';

async function expectTour(words, { onWorkers = true, ...more } = {}) {
  const { stdout, stderr } = await run(project, words, { ...env, ...more });
  expect(JSON.parse(/TOUR (\{.*\})/.exec(stdout + stderr)[1])).toEqual({
    game: [15, 9],
    flipGame: 4,
    text: ["2x2\n10\n01", "11\n01"],
    // One press in each of 67 × 67 blocks of three by three.
    king: [4489, 4489],
    // Term 61 of OEIS A075464.
    shared: [1629, 1629, true],
    provenInTime: [false, false],
    noLevel: "NOT_FOUND",
    onWorkers: [onWorkers, onWorkers, onWorkers],
  });
}

beforeAll(async () => {
  write("package.json", '{ "type": "module" }');
  const packed = await run(project, [...npm, "pack", root, "--ignore-scripts", "--json"]);
  await run(project, [...npm, "install", `./${JSON.parse(packed.stdout)[0].filename}`]);
  cpSync(join(root, "test/package/runtimes/tour.js"), join(project, "tour.js"));
  write("main.js", `import { tour } from "./tour.js"; ${PRINT}`);
});

test("Node with frozen intrinsics", () => expectTour([process.execPath, "--frozen-intrinsics", "main.js"]));

test.runIf(deno)("Deno, with no permissions", () => expectTour([deno, "run", "--cached-only", "main.js"]));

test.runIf(bun)("Bun", () => expectTour([bun, "--no-install", "main.js"]));

test.runIf(jest).each(["node", "jsdom"])("Jest in its %s environment", (environment) => {
  write("tour.test.js", `import { tour } from "./tour.js"; test("tour", async () => { ${PRINT} }, 100000);`);
  const config = { testEnvironment: environment, transform: {}, cacheDirectory: join(project, ".jest") };
  return expectTour([jest, "--no-watchman", "--runInBand", "--config", JSON.stringify(config)], {
    NODE_OPTIONS: "--experimental-vm-modules",
  });
});

test.runIf(workerd).each([
  ["without", []],
  ["with", ["nodejs_compat"]],
  ["with all of", ["nodejs_compat", "enable_nodejs_process_v2", "enable_nodejs_worker_threads_module"]],
])("workerd %s Node's modules, set up as the manual says", (_, flags) => {
  const [, setUp] = /## Cloudflare Workers[\s\S]*?```javascript\n([\s\S]*?)```/.exec(
    readFileSync(join(root, "docs/browsers.md"), "utf8"),
  );
  const contents = `${setUp}\nimport { tour } from "./tour.js"; export default { async test() { ${PRINT} } };`;
  buildSync({
    stdin: { contents, resolveDir: project },
    outfile: join(project, "edge.js"),
    bundle: true,
    format: "esm",
    external: ["flipsolve/kernels.wasm"],
  });
  write(
    "edge.capnp",
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "edge", worker = (
      modules = [
        (name = "edge.js", esModule = embed "edge.js"),
        (name = "flipsolve/kernels.wasm", wasm = embed "node_modules/flipsolve/dist/kernels.wasm"),
      ],
      compatibilityDate = "2025-06-01",
      compatibilityFlags = ${JSON.stringify(flags)},
    ))]);`,
  );
  return expectTour([workerd, "test", "edge.capnp"], { onWorkers: false });
});
