import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Workload } from "./report.ts";

/** In bytes: all that the process held at its peak, and how much of that came after the probe began. */
export interface PeakMemory {
  total: number;
  beyondNode: number;
}

function peakSoFar(): number {
  // On Linux `maxRSS` starts from the parent's size, which the benchmark has made large.
  const status = existsSync("/proc/self/status") ? readFileSync("/proc/self/status", "utf8") : "";
  return 1024 * Number(status.match(/VmHWM:\s*(\d+)/)?.[1] ?? process.resourceUsage().maxRSS);
}

/** Runs one of the workload's `probes` in a fresh process. */
export function peakMemory(workload: Workload, probe: string): PeakMemory {
  const command = [fileURLToPath(import.meta.url), workload.name, `--probe=${probe}`];
  return JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" }));
}

/** The fresh process's side of `peakMemory`. */
export async function runProbe(workload: Workload, probe: string): Promise<void> {
  const before = peakSoFar();
  if (!(await workload.probes?.[probe]())) throw new Error(`the probe "${probe}" gave a wrong answer`);
  const total = peakSoFar();
  console.log(JSON.stringify({ total, beyondNode: total - before }));
}
