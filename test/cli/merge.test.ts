import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { findProgram, hasBash } from "../support/outside.ts";
import { blocksOf } from "../support/pages.ts";
import { root } from "../support/project.ts";
import { workbench } from "./run.ts";

const { folder, output, refusal, run, shell, write } = workbench();
const JOB = "--size 19x19 --fill 1 --json";
const shards = [];
let whole: string;

beforeAll(() => {
  whole = output(JOB);
  for (const index of [0, 1, 2]) {
    shards.push(output(`${JOB} --shard ${index}/3`));
    write(`${index}.json`, shards[index]);
  }
});

test("shards merge, in any order, into the very result of one run", () => {
  expect(JSON.parse(whole)).toMatchObject({ count: 141, optimal: true });
  expect(output("merge 2.json 0.json 1.json --json")).toBe(whole);
  expect(output("merge - --json", shards.join(""))).toBe(whole);
  expect(output("merge 0.json 1.json 2.json")).toContain("141 presses, proven shortest.");
});

test("stored shards still merge", () => {
  const stored = readFileSync(join(root, "test/fixtures/shards.jsonl"), "utf8");
  expect(output("merge - --count", stored)).toBe("15\n");
});

test("one unfinished shard leaves the result unproven, and is named", () => {
  write(
    "cut.json",
    shards[1].replace('"complete":true', '"complete":false').replace(/"lowerBound":\d+/, '"lowerBound":1'),
  );
  const { status, stdout, stderr } = run("merge 0.json cut.json 2.json --count");
  expect([status, stdout]).toEqual([0, "<=141\n"]);
  expect(stderr).toMatch(/not proven shortest.*cut.json\n$/);
});

test("an unfinished shard is named even if the count is proven", () => {
  write(
    "open.json",
    shards[1].replace('"complete":true', '"complete":false').replace(/"lowerBound":\d+/, '"lowerBound":141'),
  );
  const { stdout, stderr } = run("merge 0.json open.json 2.json --json");
  expect(JSON.parse(stdout)).toMatchObject({ count: 141, optimal: true, canonical: false });
  expect(stderr).toMatch(/tie-break is not settled.*open.json\n$/);
});

test("the shards of an unsolvable board merge into its proof", () => {
  const proofs = [0, 1].map((index) => run(`--json --shard ${index}/2`, "10").stdout);
  expect(run("merge - --count", proofs.join(""))).toMatchObject({ status: 1, stdout: "Impossible\n" });
});

test.each([
  ["missing 1 shard: 1/3", () => undefined],
  ["duplicate shard 0/3, in 0.json and in odd.json", () => shards[0]],
  ["odd.json: is empty", () => ""],
  ["odd.json: found broken or truncated JSON", () => shards[1].slice(0, -30)],
  ["odd.json: foreign", () => output(`${JOB} --shard 1/3 --goal uniform`)],
  ["another release than 0.json; run every shard", () => output(`${JOB} --shard 1/4`)],
  ["odd.json: foreign", () => run("--json --shard 1/3", "10").stdout],
  ["odd.json: is a foreign result, not made with --shard", () => whole],
  ["odd.json: is damaged", () => shards[1].replace("0,", "1,")],
  ["odd.json: found other JSON", () => "null"],
])("merge says: %s", (message, content) => {
  const odd = content();
  if (odd !== undefined) write("odd.json", odd);
  expect(refusal(`merge 0.json 2.json ${odd === undefined ? "" : "odd.json"}`)).toContain(message);
});

const recipes = blocksOf("docs/clusters.md", "sh").map(({ code }) => code);
const BOARD = `flipsolve generate --size 19x19 --seed 1 > board.txt`;

test.runIf(hasBash() && findProgram("parallel"))(
  "the GNU parallel recipe finishes after a shard is killed",
  () => {
    const recipe = recipes.find((code) => code.includes("--joblog") && !code.includes("--sshlogin"));
    // Stands in front of the command, and kills shard 5 while it runs, the first time only.
    write(
      "flipsolve",
      `#!/bin/bash
    [[ "$*" == *--shard* ]] && echo "$*" >> started.txt
    if [[ "$*" == *" 5/8"* ]] && mkdir killed 2>/dev/null; then
      "$FLIPSOLVE" "$@" --goal <(sleep 1) & kill -9 $!; wait $!
    else exec "$FLIPSOLVE" "$@"; fi`,
    );
    const setting = 'chmod +x flipsolve; export PATH="$PWD:$PATH" PARALLEL_HOME="$PWD/.parallel"';
    const first = shell(`${setting}; ${BOARD}\n${recipe}`);
    expect(first.status).toBe(2);
    expect(first.stderr).toContain("shard-5.json: is empty");
    const second = shell(`${setting}\n${recipe}`);
    expect(second.status, second.stderr).toBe(0);
    expect(second.stdout).toBe(output("board.txt --json"));
    expect(
      readFileSync(join(folder, "started.txt"), "utf8")
        .match(/\d(?=\/8)/g)
        .sort()
        .join(""),
    ).toBe("012345567");
  },
);

test.runIf(hasBash() && findProgram("parallel"))(
  "the GNU parallel recipe runs no shard twice for a board with no solution",
  () => {
    const recipe = recipes.find((code) => code.includes("--joblog") && !code.includes("--sshlogin"));
    const { status, stdout } =
      shell(`mkdir none && cd none && ln -s "$FLIPSOLVE" flipsolve && echo 10 > board.txt
    export PATH="$PWD:$PATH" PARALLEL_HOME="$PWD/.parallel"\n${recipe}\n${recipe}`);
    expect([status, stdout.match(/"solvable":false/g).length]).toEqual([1, 2]);
    expect(readFileSync(join(folder, "none/shards.log"), "utf8").match(/--shard/g)).toHaveLength(8);
  },
);

test.runIf(hasBash())(
  "the Slurm script, run once for each task of its array, makes shards that merge",
  () => {
    const script = recipes.find((code) => code.includes("#SBATCH"));
    const last = /--array=0-(\d+)/.exec(script)[1];
    write("search.sh", script);
    const { status, stdout, stderr } =
      shell(`mkdir slurm && cd slurm && ln -s "$FLIPSOLVE" flipsolve && PATH="$PWD:$PATH"
    ${BOARD}
    for task in $(seq 0 ${last}); do SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_PER_TASK=2 bash ../search.sh; done
    flipsolve merge shard-*.json --json`);
    expect(status, stderr).toBe(0);
    expect(stdout).toBe(output("slurm/board.txt --json"));
  },
);
