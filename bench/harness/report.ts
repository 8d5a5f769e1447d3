import { readFileSync } from "node:fs";
import { join } from "node:path";
import { hostLine, nodeHost } from "../../src/benchmark/host.ts";
import {
  ABOUT_TIMES,
  duration,
  rounded,
  type Summary,
  summarise,
  withSpread,
} from "../../src/benchmark/summary.ts";
import { type Contender, Unavailable } from "./contender.ts";
import { ROOT } from "./root.ts";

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

/** Its median is for one item. */
export interface Timing extends Summary {
  readonly job: string;
  readonly contender: string;
}

/** A line of the final table. */
interface Figure {
  readonly workload: string;
  readonly job: string;
  readonly value: number;
  readonly unit: string;
  /** The timings that a ratio comes from. */
  readonly times?: { ours: Summary; rival: Summary };
}

const label = (job: string, contender: string): string => `  ${job.padEnd(36)} ${contender.padEnd(28)}`;

function cellsOf({ job, value, unit, times }: Figure): string[] {
  const result = `${rounded(value)}${unit.startsWith("×") ? "" : " "}${unit}`;
  if (!times) return [job, "", "", result, ""];
  // The two timings vary independently, so their relative spreads add as squares.
  const spread = Math.hypot(times.ours.spread, times.rival.spread);
  return [job, withSpread(times.ours), withSpread(times.rival), result, `${Math.round(100 * spread)}%`];
}

/** Collects a run's measurements. Progress goes to standard error, so that standard output is the result alone. */
export class Report {
  readonly flipsolve: string = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).version;
  readonly host = nodeHost();
  readonly timings: Timing[] = [];
  readonly figures: Figure[] = [];
  /** For each rival that could not run, why. */
  readonly skipped: Record<string, string> = {};
  #workload = "";
  readonly #rows: RegExp | undefined;

  constructor(rows?: RegExp) {
    this.#rows = rows;
  }

  /** Whether a row is to be run: one that was asked for, or else one of the `usual`. */
  wants(row: string, usual = /./): boolean {
    return (this.#rows ?? usual).test(row);
  }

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
      try {
        const timing = this.record({
          job,
          contender: contender.name,
          ...summarise(await contender.sample()),
        });
        if (!fastest || timing.median < fastest.median) fastest = timing;
      } catch (error) {
        if (!(error instanceof Unavailable)) throw error;
        console.error(`${label(job, contender.name)} skipped`);
        this.skipped[contender.name] = error.message;
      }
    }
    return fastest;
  }

  record(timing: Timing): Timing {
    const { job, contender, median, spread, runs } = timing;
    const details = `spread ${Math.round(spread * 100)}%, ${runs} runs`;
    console.error(`${label(job, contender)} ${duration(median).padStart(9)}  ${details}`);
    this.timings.push(timing);
    return timing;
  }

  /** Adds a line: how many times as fast as the rival we are. A skipped rival adds none. */
  speedUp(ours: Timing | undefined, rival: Timing | undefined): void {
    if (ours && rival)
      this.figure(ours.job, rival.median / ours.median, `× as fast as ${rival.contender}`, { ours, rival });
  }

  /** Adds a line: how many times the rival's time we take. A skipped rival adds none. */
  cost(ours: Timing | undefined, rival: Timing | undefined): void {
    if (ours && rival)
      this.figure(ours.job, ours.median / rival.median, `× the time of ${rival.contender}`, { ours, rival });
  }

  /** Adds any other line, such as memory or a rate. */
  figure(job: string, value: number, unit: string, times?: Figure["times"]): void {
    this.figures.push({ workload: this.#workload, job, value, unit, times });
  }

  /** The final table, in Markdown. */
  toString(): string {
    const rows = [["job", "flipsolve", "rival", "result", "spread"], ...this.figures.map(cellsOf)];
    const widths = rows[0].map((_, column) => Math.max(3, ...rows.map((row) => row[column].length)));
    const dashes = widths.map((width) => "-".repeat(width));
    const line = (row: string[]): string => `| ${row.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`;
    return [
      `\n${hostLine(this.flipsolve, this.host)}\n${ABOUT_TIMES}\n`,
      ...rows.toSpliced(1, 0, dashes).map(line),
      ...Object.entries(this.skipped).map(([name, reason]) => `\nSkipped ${name}: ${reason}`),
    ].join("\n");
  }
}
