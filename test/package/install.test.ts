// Builds the package from a fresh copy of the sources, and uses it as people who install it do.
// The checkout's own node_modules/, build/ and dist/ are never changed: other tests are using them.
import { appendFileSync, cpSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, posix, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { findProgram } from "../support/outside.ts";
import { linksOf } from "../support/pages.ts";
import { npm, run, tool } from "../support/programs.ts";
import { root, scratchFolder } from "../support/project.ts";

const INSTALL_TIME = 600_000;
const scratch = scratchFolder();
const git = findProgram("git");

function copySources(name) {
  const isSource = (path) => !/^(\.git|node_modules|build|dist)$/.test(relative(root, path));
  cpSync(root, join(scratch, name), { recursive: true, filter: isSource });
  return join(scratch, name);
}

async function projectWith(name, spec) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  await run(folder, [...npm, "install", spec]);
  return folder;
}

const USE = `
const result = solve("bwwb/bbwb/bwwb/bwww", { goal: "uniform" });
console.log(result.solvable && result.count, BitMatrix.from(["11", "11"]).rank());`;

const TYPED_USE = `
import { Board, FlipError, Puzzle, type Result, configure, solve, solveAsync } from "flipsolve";
import { BitMatrix, FlipError as MatrixError } from "flipsolve/gf2";
import { Game, type GameOptions } from "flipsolve/small";
${USE}
const later: Promise<Result> = solveAsync(Board.filled([5, 5], 1), { onProgress: ({ best }) => best.count });
const ways: bigint = new Puzzle([5, 5], { rule: "king" }).countSolutions([[1]]);
const shared: typeof FlipError = MatrixError;
const options: GameOptions = { goal: "uniform" };
const hints: number[] | undefined = new Game([5, 5], options).solve(new Uint8Array(25))?.presses;
configure({ workerUrl: "worker.js" });
// @ts-expect-error A result has a count only once it is known to be solvable.
result.count;
// @ts-expect-error There is no such rule.
solve("1", { rule: "queen" });
// @ts-expect-error Boards come from Board.from.
new Board();`;

function itWorks(project) {
  test("can be imported", async () => {
    const code = `import { solve } from "flipsolve"; import { BitMatrix } from "flipsolve/gf2"; ${USE}`;
    const printed = await run(project(), [process.execPath, "--input-type=module", "-e", code]);
    expect(printed).toEqual({ stdout: "4 1\n", stderr: "" });
  });

  test.runIf(process.features.require_module)("can be required", async () => {
    const code = `const { solve } = require("flipsolve"), { BitMatrix } = require("flipsolve/gf2"); ${USE}`;
    expect((await run(project(), [process.execPath, "--input-type=commonjs", "-e", code])).stdout).toBe(
      "4 1\n",
    );
  });

  test.each([
    ["Node, without the DOM", { module: "nodenext", lib: ["es2022"], types: ["node"] }],
    ["a bundler, without Node", { module: "preserve", lib: ["es2022", "dom"], types: [] }],
  ])("has types that check for %s", async (_, options) => {
    const typeRoots = [join(root, "node_modules/@types")];
    const compilerOptions = { ...options, typeRoots, strict: true, noEmit: true, skipLibCheck: false };
    writeFileSync(join(project(), "use.ts"), TYPED_USE);
    writeFileSync(join(project(), "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["use.ts"] }));
    expect((await run(project(), tool("typescript", "tsc"))).stdout).toBe("");
  });

  test("runs as npx flipsolve", async () => {
    writeFileSync(join(project(), "board.txt"), "bwwb\nbbwb\nbwwb\nbwww\n");
    const args = ["flipsolve", "board.txt", "--goal", "uniform", "--count"];
    expect((await run(project(), [...npm, "exec", "--no", "--", ...args])).stdout).toBe("4\n");
  });

  test("brings no other package with it", () => {
    const { packages } = JSON.parse(readFileSync(join(project(), "package-lock.json"), "utf8"));
    expect(Object.keys(packages)).toEqual(["", "node_modules/flipsolve"]);
  });
}

describe("packed from a fresh copy", () => {
  let sources: string, tarball: string, files: string[], project: string;

  beforeAll(async () => {
    sources = copySources("sources with spaces");
    // Compiling the kernels is most of a build. The install from a git URL, below, does that from nothing.
    for (const name of [
      ".compiled",
      "kernels.wasm",
      "kernels.d.ts",
      "kernels.js",
      "records.js",
      "records.d.ts",
    ])
      cpSync(join(root, "build", name), join(sources, "build", name));
    const [packed] = JSON.parse((await run(sources, [...npm, "pack", "--json"])).stdout);
    tarball = join(sources, packed.filename);
    files = packed.files.map(({ path }) => path);
    project = await projectWith("from-tarball", tarball);
  }, INSTALL_TIME);

  itWorks(() => project);

  test("holds only what users need", () => {
    const needed =
      /^(LICENSE|\w+\.md|package\.json|(docs|examples)\/.*|dist\/([\w-]+\/)*[\w-]+\.(js|d\.ts|wasm|html|css|svg|txt))$/;
    expect(files.filter((path) => !needed.test(path))).toEqual([]);
    expect(files).toEqual(
      expect.arrayContaining(["LICENSE", "dist/NOTICES.txt", "dist/playground/index.html"]),
    );
  });

  test("holds the changelog, the examples, and every file that its pages link to", () => {
    const linked = files
      .filter((path) => path.endsWith(".md"))
      .flatMap((page) => linksOf(page).map((target) => posix.join(posix.dirname(page), target)));
    expect(linked).toContain("docs/api.md");
    const isHeld = (target) =>
      files.some((path) => path === target || path.startsWith(posix.join(target, "/")));
    expect([...linked, "CHANGELOG.md", "examples/game.js"].filter((target) => !isHeld(target))).toEqual([]);
  });

  // npm 12 warns of these in a tarball. It has no need to run `postprepare`, which builds for a git URL.
  test("has no script that an install would run or warn of", () => {
    const { scripts } = JSON.parse(
      readFileSync(join(project, "node_modules/flipsolve/package.json"), "utf8"),
    );
    expect(Object.keys(scripts).filter((name) => /^(prepare|(pre|post)?install)$/.test(name))).toEqual([]);
  });

  test("satisfies publint", async () => {
    expect((await run(scratch, [...tool("publint"), "run", tarball, "--strict"])).stdout).toContain(
      "All good",
    );
  });

  test("satisfies attw", async () => {
    // These two are files for a host to serve, not modules to import.
    const skipped = ["--exclude-entrypoints", "worker", "kernels.wasm"];
    // The package is ES modules alone, but its types must be found by every resolution, node10 too.
    const allowed = ["--ignore-rules", "cjs-resolves-to-esm"];
    const { stdout } = await run(scratch, [
      ...tool("@arethetypeswrong/cli", "attw"),
      tarball,
      ...allowed,
      ...skipped,
    ]);
    expect(stdout).toContain('"flipsolve/gf2"');
  });

  test("repeats only the steps whose inputs have changed", async () => {
    const products = ["node_modules/.package-lock.json", "build/kernels.wasm", "dist/index.js"];
    const times = () => products.map((path) => statSync(join(sources, path)).mtimeMs);
    async function redone() {
      const before = times();
      await run(sources, [process.execPath, "scripts/ready.js"]);
      return products.filter((_, index) => times()[index] !== before[index]);
    }
    expect(await redone()).toEqual([]);
    appendFileSync(join(sources, "src/index.ts"), "// changed\n");
    expect(await redone()).toEqual(["dist/index.js"]);
  });
});

describe.runIf(git)("installed from a git URL", () => {
  let project: string;

  beforeAll(async () => {
    const repository = copySources("repository");
    const settings = ["user.name=test", "user.email=test@localhost", "commit.gpgsign=false"];
    for (const step of [["init"], ["add", "."], ["commit", "--message=Everything"]]) {
      await run(repository, [git, ...settings.flatMap((setting) => ["-c", setting]), ...step]);
    }
    project = await projectWith("from-git", `git+${pathToFileURL(repository)}`);
  }, INSTALL_TIME);

  itWorks(() => project);
});
