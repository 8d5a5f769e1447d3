import type { Measurement, Results } from "../../benchmark/measure.ts";
import type { Flags } from "../flags.ts";
import { flush, print } from "../output/streams.ts";
import { Refusal, unknown } from "../refusal.ts";
import { type Command, Exit } from "./command.ts";

declare const FLIPSOLVE_VERSION: string;

const COLUMN_WIDTHS = [13, 29, 15, 15, 0];

export const bench: Command = {
  name: "bench",
  usage: "[WORKLOAD] [--json]",
  about: "time batches and matrices on this machine, against plain JavaScript",
  flags: ["json"],
  operands: 1,
  examples: ["flipsolve bench", "flipsolve bench lights-out --json"],
  run,
};

function measureInThread(index: number, name: string): Promise<Measurement> {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  return new Promise((resolve, reject) => {
    new Worker(new URL("./cli-bench-thread.js", import.meta.url), { workerData: index })
      .once("message", resolve)
      .once("error", ({ message }) => reject(new Refusal(`${name}: ${message}`)));
  });
}

async function run({ json }: Flags, [chosen]: readonly string[]): Promise<number> {
  // Loaded only now, so that no other command waits for it.
  const { ABOUT_TIMES, hostLine, nodeHost, verdict, withSpread, WORKLOADS } = await import(
    "../../benchmark/command.ts"
  );
  const names = WORKLOADS.map(({ name }) => name);
  if (chosen !== undefined && !names.includes(chosen)) throw unknown("workload", chosen, names);
  const show = (...cells: string[]): void => {
    if (!json) print(cells.map((cell, column) => cell.padEnd(COLUMN_WIDTHS[column])).join(""));
    flush();
  };

  const host = nodeHost();
  if (!json) print(`${hostLine(FLIPSOLVE_VERSION, host)}\n${ABOUT_TIMES}\n`);
  show("workload", "job", "flipsolve", "JavaScript", "flipsolve is");
  const workloads: Measurement[] = [];
  for (const name of chosen === undefined ? names : [chosen]) {
    const result = await measureInThread(names.indexOf(name), name);
    workloads.push(result);
    const { job, ours, rival } = result;
    show(name, job, withSpread(ours), withSpread(rival), verdict(ours, rival));
  }
  if (json) print(JSON.stringify({ flipsolve: FLIPSOLVE_VERSION, host, workloads } satisfies Results));
  return Exit.solved;
}
