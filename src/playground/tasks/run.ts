import type { Tasks } from "./entry.ts";

/** Runs one task in a worker of its own. An abort ends the worker, and the promise never settles. */
export function runTask<Name extends keyof Tasks>(
  signal: AbortSignal,
  name: Name,
  ...args: Parameters<Tasks[Name]>
): Promise<Awaited<ReturnType<Tasks[Name]>>> {
  return new Promise((resolve, reject) => {
    const worker = new Worker(new URL("tasks.js", import.meta.url), { type: "module" });
    signal.addEventListener("abort", () => worker.terminate());
    worker.onerror = () => reject(new Error("The page's worker, tasks.js, could not be loaded."));
    worker.onmessage = ({ data }) => {
      worker.terminate();
      if ("refusal" in data) reject(new Error(data.refusal));
      else resolve(data.value);
    };
    worker.postMessage([name, ...args]);
  });
}
