import workerSource from "../../build/worker-source.js";
import { settings } from "../configure.ts";
import { FlipError } from "../errors.ts";
import type { Reply, Task } from "./messages.ts";

export interface Thread {
  post(task: Task): void;
  /** Ends it wherever it is. Nothing more is heard from it. */
  stop(): void;
}

let blobUrl: string | undefined;

export function coreCount(): number {
  return (
    globalThis.process?.getBuiltinModule?.("node:os")?.availableParallelism() ??
    globalThis.navigator?.hardwareConcurrency ??
    1
  );
}

function cannotStart(cause: unknown): FlipError {
  const advice = "serve flipsolve/worker and pass its address to configure({ workerUrl }), or use solve";
  return new FlipError("UNSUPPORTED", `a worker could not be started (${cause}); ${advice}`);
}

/** Starts a worker. `onDeath` is called if it fails to load, or ends by itself. */
export function startThread(onReply: (reply: Reply) => void, onDeath: (error: Error) => void): Thread {
  let stopped = false;
  const reply = (message: Reply): void => {
    if (!stopped) onReply(message);
  };
  const die = (error: Error): void => {
    if (!stopped) onDeath(error);
  };
  try {
    const worker = nodeWorker(reply, die) ?? webWorker(reply, die);
    return {
      post: (task: Task): void => worker.postMessage(task),
      stop(): void {
        stopped = true;
        worker.terminate();
      },
    };
  } catch (cause) {
    throw cannotStart(cause);
  }
}

interface HostWorker {
  postMessage(task: Task): void;
  terminate(): unknown;
}

function nodeWorker(reply: (message: Reply) => void, die: (error: Error) => void): HostWorker | undefined {
  // Asked for at run time, so that browser bundles have no `node:` import.
  const threads = globalThis.process?.getBuiltinModule?.("node:worker_threads");
  if (!threads) return undefined;
  const { workerUrl } = settings;
  const source = /^(file|data):/.test(String(workerUrl))
    ? new URL(String(workerUrl))
    : (workerUrl ?? workerSource);
  // The host's own flags, such as its loaders, are not meant for this script.
  return new threads.Worker(source, { eval: workerUrl === undefined, execArgv: [] })
    .on("message", reply)
    .on("error", (error: NodeJS.ErrnoException) =>
      die(error.code?.endsWith("MODULE_NOT_FOUND") ? cannotStart(error.message) : error),
    )
    .on("exit", (code) =>
      die(new Error(`a flipsolve worker ended with code ${code} before it had finished`)),
    );
}

function webWorker(reply: (message: Reply) => void, die: (error: Error) => void): HostWorker {
  if (settings.workerUrl === undefined)
    blobUrl ??= URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  const worker = new Worker(settings.workerUrl ?? (blobUrl as string));
  worker.onmessage = ({ data }): void => reply(data);
  worker.onerror = (event): void => {
    event.preventDefault();
    die(cannotStart(event.message || "its script was blocked or not found"));
  };
  return worker;
}
