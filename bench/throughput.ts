import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Results } from "../src/benchmark/measure.ts";
import type { Report, Workload } from "./harness/report.ts";
import { ROOT } from "./harness/root.ts";

export const throughput: Workload = {
  name: "throughput",
  about: "the workloads of `flipsolve bench` and the playground, against plain JavaScript",

  async run(report: Report): Promise<void> {
    const command = [join(ROOT, "dist/cli.js"), "bench", "--json"];
    const { workloads }: Results = JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" }));
    for (const { job, ours, rival } of workloads) {
      report.speedUp(
        report.record({ job, contender: "flipsolve", ...ours }),
        report.record({ job, contender: "plain JavaScript", ...rival }),
      );
    }
  },
};
