import { peakMemory } from "./memory.ts";
import type { Report, Timing, Workload } from "./report.ts";

/**
 * Gives a function that adds a timing's lines: its time, the memory of the probe that is named as its job, and how
 * both have grown since the call before, whose job had a tenth of the cells.
 */
export function growthLines(report: Report, workload: Workload): (timing: Timing) => void {
  let before: { time: number; memory: number } | undefined;
  return ({ job, median }) => {
    const now = { time: median, memory: peakMemory(workload, job).beyondNode / 1e6 };
    report.figure(job, now.time, "ms");
    report.figure(job, now.memory, "MB beyond Node's own");
    for (const cost of ["time", "memory"] as const) {
      if (before) report.figure(job, now[cost] / before[cost], `× the ${cost} of a tenth of the cells`);
    }
    before = now;
  };
}
