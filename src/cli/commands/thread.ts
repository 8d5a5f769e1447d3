// A search that cannot be interrupted runs briefly on this thread, and then on one of its own, so that this one can
// answer a signal.
import { hasSmallMemories } from "../../base/address-space.ts";
import { inCommandWords, Refusal } from "../refusal.ts";
import { STOP_SIGNALS } from "../signals.ts";

/** Milliseconds of search on this thread, which are enough for most boards. */
const FIRST_RUN = 200;

/** Under a cap on address space there may be no room for a thread. */
export function firstRunOf(timeLimit: number): number {
  return hasSmallMemories() || timeLimit < 2 * FIRST_RUN ? timeLimit : FIRST_RUN;
}

/** Hands each answer of search-thread.ts to `take`, and gives the signal that stopped the search, if one did. */
export function onThread<Answer>(
  job: object,
  take: (answer: Answer) => void,
): Promise<NodeJS.Signals | undefined> {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const thread = new Worker(new URL("./cli-search-thread.js", import.meta.url), { workerData: job });
  let stoppedBy: NodeJS.Signals | undefined;
  const stop = (signal: NodeJS.Signals): void => {
    stoppedBy ??= signal;
    thread.terminate();
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  return new Promise((resolve, reject) => {
    thread
      .on("message", take)
      .on("error", ({ message }) => reject(new Refusal(inCommandWords(message))))
      .on("exit", () => {
        // One signal may come twice, and must not cut the answer short.
        if (!stoppedBy) for (const signal of STOP_SIGNALS) process.off(signal, stop);
        resolve(stoppedBy);
      });
  });
}
