import { availableParallelism, cpus } from "node:os";
import { type Contender, Unavailable } from "./contender.ts";

export interface Workload {
  /** What follows `npm run bench`. */
  readonly name: string;
  readonly about: string;
  /** Too long for the default run. */
  readonly onlyWhenNamed?: boolean;
  run(report: Report): Promise<void>;
  /** Jobs for `peakMemory`. Each says whether its answer was right. */
  readonly probes?: Record<string, () => boolean | Promise<boolean>>;
}

export interface Timing {
  readonly job: string;
  readonly contender: string;
  /** Milliseconds for one item. */
  readonly median: number;
  /** The range of the middle half of the runs, as a share of the median. */
  readonly spread: number;
  readonly runs: number;
}

export type Target = { readonly atLeast: number } | { readonly atMost: number };

/** A line of the final table. */
interface Figure {
  readonly workload: string;
  readonly job: string;
  readonly value: number;
  readonly unit: string;
  readonly target?: Target;
  readonly met?: boolean;
  /** The medians, in milliseconds, that a ratio comes from. */
  readonly times?: { ours: number; rival: number };
}

const rounded = (value: number): string => value.toLocaleString("en-US", { maximumSignificantDigits: 3 });

function duration(ms: number): string {
  if (ms >= 1000) return `${rounded(ms / 1000)} s`;
  if (ms >= 1) return `${rounded(ms)} ms`;
  return ms >= 1e-3 ? `${rounded(ms * 1e3)} µs` : `${rounded(ms * 1e6)} ns`;
}

function summarise(job: string, contender: string, samples: number[]): Timing {
  const sorted = samples.toSorted((a, b) => a - b);
  const quantile = (share: number): number => {
    const place = share * (sorted.length - 1);
    return (sorted[Math.floor(place)] + sorted[Math.ceil(place)]) / 2;
  };
  const median = quantile(0.5);
  return { job, contender, median, spread: (quantile(0.75) - quantile(0.25)) / median, runs: sorted.length };
}

function cellsOf({ job, value, unit, target, met, times }: Figure): string[] {
  const medians = times ? [duration(times.ours), duration(times.rival)] : ["", ""];
  const result = `${rounded(value)}${unit.startsWith("×") ? "" : " "}${unit}`;
  if (!target) return [job, ...medians, result, "", ""];
  const bound = "atLeast" in target ? `≥ ${rounded(target.atLeast)}` : `≤ ${rounded(target.atMost)}`;
  return [job, ...medians, result, bound, met ? "met" : "MISSED"];
}

/** Collects a run's measurements. Progress goes to standard error, so that standard output is the result alone. */
export class Report {
  readonly machine = {
    processor: cpus()[0]?.model.trim(),
    cores: availableParallelism(),
    node: process.version,
  };
  readonly timings: Timing[] = [];
  readonly figures: Figure[] = [];
  /** For each rival that could not run, why. */
  readonly skipped: Record<string, string> = {};
  #workload = "";

  async run(workload: Workload): Promise<void> {
    this.#workload = workload.name;
    console.error(`\n${workload.name}: ${workload.about}`);
    await workload.run(this);
  }

  /** Times the contenders and gives the fastest; undefined if none can run here. */
  async time(job: string, ...contenders: Contender[]): Promise<Timing | undefined> {
    let fastest: Timing | undefined;
    for (const contender of contenders) {
      if (contender.name in this.skipped) continue;
      const label = `  ${job.padEnd(36)} ${contender.name.padEnd(28)}`;
      try {
        const timing = summarise(job, contender.name, await contender.sample());
        const spread = `spread ${Math.round(timing.spread * 100)}%, ${timing.runs} runs`;
        console.error(`${label} ${duration(timing.median).padStart(9)}  ${spread}`);
        this.timings.push(timing);
        if (!fastest || timing.median < fastest.median) fastest = timing;
      } catch (error) {
        if (!(error instanceof Unavailable)) throw error;
        console.error(`${label} skipped`);
        this.skipped[contender.name] = error.message;
      }
    }
    return fastest;
  }

  /** Adds a line: how many times as fast as the rival we are. A skipped rival adds none. */
  speedUp(ours: Timing | undefined, rival: Timing | undefined, atLeast?: number): void {
    if (!ours || !rival) return;
    const target = atLeast === undefined ? undefined : { atLeast };
    const times = { ours: ours.median, rival: rival.median };
    this.figure(ours.job, times.rival / times.ours, `× as fast as ${rival.contender}`, target, times);
  }

  /** Adds a line: how many times the rival's time we take. A skipped rival adds none. */
  cost(ours: Timing | undefined, rival: Timing | undefined, atMost?: number): void {
    if (!ours || !rival) return;
    const target = atMost === undefined ? undefined : { atMost };
    const times = { ours: ours.median, rival: rival.median };
    this.figure(ours.job, times.ours / times.rival, `× the time of ${rival.contender}`, target, times);
  }

  /** Adds any other line, such as memory or a rate. */
  figure(job: string, value: number, unit: string, target?: Target, times?: Figure["times"]): void {
    const met = target && ("atLeast" in target ? value >= target.atLeast : value <= target.atMost);
    this.figures.push({ workload: this.#workload, job, value, unit, target, met, times });
  }

  /** The final table, in Markdown. */
  toString(): string {
    const rows = [["job", "flipsolve", "rival", "result", "target", ""], ...this.figures.map(cellsOf)];
    const widths = rows[0].map((_, column) => Math.max(3, ...rows.map((row) => row[column].length)));
    const dashes = widths.map((width) => "-".repeat(width));
    const line = (row: string[]): string => `| ${row.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`;
    const { processor, cores, node } = this.machine;
    return [
      `\n${processor}, ${cores} cores, Node ${node}. Times are medians.\n`,
      ...rows.toSpliced(1, 0, dashes).map(line),
      ...Object.entries(this.skipped).map(([name, reason]) => `\nSkipped ${name}: ${reason}`),
    ].join("\n");
  }
}
