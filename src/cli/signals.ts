import type { Worker } from "node:worker_threads";
import { fs } from "./builtins.ts";
import { isTerminal } from "./output/streams.ts";

/** Asked at the start, since a terminal that has hung up no longer says that it is one. */
const HAS_TERMINAL = [2, 1, 0].some(isTerminal);

/** Ctrl-C, a request to end such as a scheduler sends, and the closing of the command's own terminal. */
export const STOP_SIGNALS: readonly NodeJS.Signals[] = HAS_TERMINAL
  ? ["SIGINT", "SIGTERM", "SIGHUP"]
  : ["SIGINT", "SIGTERM"];

/** Node undoes what `nohup` does to SIGHUP. But `nohup` also takes the terminal away, which can be seen. */
export function outliveOtherTerminals(): void {
  if (!HAS_TERMINAL) process.on("SIGHUP", () => {});
}

/** The exit status by which shells tell that `signal` ended a program. */
export function statusAfter(signal: NodeJS.Signals): number {
  return 128 + process.getBuiltinModule("node:os").constants.signals[signal];
}

/** The workers that start from now on, until they end. */
export function trackWorkers(): ReadonlySet<Worker> {
  const workers = new Set<Worker>();
  process.on("worker", (worker) => workers.add(worker.on("exit", () => workers.delete(worker))));
  return workers;
}

/** On exit Node restores the modes of its terminal, and crashes if that has hung up, unless it was let go of. */
export async function leaveTerminal(workers: ReadonlySet<Worker>): Promise<void> {
  process.on("exit", () => {
    for (const descriptor of [0, 1, 2]) fs.closeSync(descriptor);
  });
  // A worker that is starting could be given one of the freed descriptors, and libuv aborts on closing such a one.
  // The pool's workers do not keep Node alive, so a timer does until they have ended.
  const keepAlive = setInterval(() => {}, 1000);
  await Promise.all([...workers].map((worker) => worker.terminate()));
  clearInterval(keepAlive);
}
