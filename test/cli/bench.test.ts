import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../support/project.ts";
import { cli, workbench } from "./run.ts";

const { output, refusal } = workbench();
const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

test("bench gives the host, its version and both times with their spread", () => {
  const lines = output("bench rank-32").trimEnd().split("\n");
  expect(lines[0]).toContain(`flipsolve ${version}, Node ${process.versions.node}`);
  expect(lines).toHaveLength(5);
  expect(lines[4]).toMatch(
    /^rank-32 +rank, 32²( +[\d.,]+ [nµm]s \(\d+%\)){2} +([\d.]+× (as fast|slower)|About as fast)$/,
  );
});

test("bench --json is one value, whose ratio is that of its times", () => {
  const { flipsolve, host, workloads } = JSON.parse(output("bench vector-16 --json"));
  expect([flipsolve, host.runtime]).toEqual([version, expect.stringContaining(process.versions.node)]);
  const summary = { median: expect.any(Number), spread: expect.any(Number), runs: 9 };
  expect(workloads).toMatchObject([{ name: "vector-16", ours: summary, rival: summary }]);
  expect(workloads[0].speedUp).toBe(workloads[0].rival.median / workloads[0].ours.median);
});

test("an unknown workload is refused", () => {
  expect(refusal("bench lightsout")).toMatch(/workload.*lightsout.*lights-out/);
  expect(refusal("bench nonsense")).toMatch(/flip-game, lights-out, rank/);
});

test("the other commands do not load the workloads", () => {
  const code = readFileSync(cli, "utf8");
  expect(code).not.toContain("Four Russians");
  expect(code).not.toMatch(/from ?"\.\/(cli-|gf2)/);
});
