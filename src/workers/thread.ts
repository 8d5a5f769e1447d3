import {
  freeAddressSpace,
  hasSmallMemories,
  SMALL_THREAD_BYTES,
  THREAD_BYTES,
} from "../base/address-space.ts";
import { isWorkerd } from "../base/clock.ts";
import { FlipError } from "../base/errors.ts";
import { settings } from "../wasm/configure.ts";
import type { Reply, Request } from "./messages.ts";

/** What Node's workers and the web's have in common. Only Node's can be told not to hold the process. */
export interface Thread {
  postMessage(request: Request): void;
  ref?(): void;
  unref?(): void;
  terminate(): unknown;
}

/** What a worker reserves by default for compiled JavaScript is far more than this one needs. */
const CODE_RANGE_MIB = 32;
/** The address space that a worker needs to start. Its WebAssembly memory can make do with what is left. */
const MIN_THREAD_BYTES = 128 * 2 ** 20;

let blobUrl: string | undefined;
/** Node's workers that have not ended. */
let running = 0;
let cores: number | undefined;

/** Asked for at run time, so that browser bundles have no `node:` import. */
function nodeThreads(): typeof import("node:worker_threads") | undefined {
  return globalThis.process?.getBuiltinModule?.("node:worker_threads");
}

/** How many more workers the host can bear: none if it has no threads, and few under a cap on address space. */
export function threadCapacity(): number {
  // workerd has Node's module, but its Worker only throws.
  if (isWorkerd() || (!nodeThreads() && typeof Worker === "undefined")) return 0;
  const free = freeAddressSpace();
  if (!Number.isFinite(free)) return free;
  const fitting = hasSmallMemories()
    ? Math.ceil((free - MIN_THREAD_BYTES) / SMALL_THREAD_BYTES)
    : Math.floor(free / THREAD_BYTES);
  // A worker that is running may have yet to reserve its share.
  return Math.max(0, fitting - running);
}

export function coreCount(): number {
  cores ??=
    globalThis.process?.getBuiltinModule?.("node:os")?.availableParallelism() ??
    globalThis.navigator?.hardwareConcurrency ??
    1;
  return cores;
}

/** Calls `callback` later, unless the process has nothing else to wait for. Returns the function that cancels it. */
export function backgroundTimer(callback: () => void, milliseconds: number): () => void {
  // Only Node's own timers can be told not to hold the process, and Deno and jsdom have other global ones.
  const timers = globalThis.process?.getBuiltinModule?.("node:timers") ?? globalThis;
  const timer = timers.setTimeout(callback, milliseconds);
  timer.unref?.();
  return () => timers.clearTimeout(timer);
}

/** The workers' copy of the solver. A bundler that can split leaves it in a file of its own until now. */
export async function loadWorkerSource(): Promise<string> {
  if (settings.workerUrl !== undefined) return "";
  try {
    return (await import("../../build/worker-source.js")).default;
  } catch (cause) {
    throw cannotStart(cause);
  }
}

function cannotStart(cause: unknown): FlipError {
  const advice = "serve flipsolve/worker and pass its address to configure({ workerUrl }), or use solve";
  return new FlipError("UNSUPPORTED", `a worker could not be started (${cause}); ${advice}`);
}

/** The error for a worker that began and did not finish. `how` follows "a flipsolve worker". */
export function workerFailure(how: string): FlipError {
  const code = /out of memory|allocation failed/i.test(how) ? "TOO_LARGE" : "UNSUPPORTED";
  return new FlipError(code, `a flipsolve worker ${how}; try fewer workers, or use solve`);
}

/** Starts a worker. `die` is called if it fails to load, or ends. */
export function startThread(
  source: string,
  reply: (message: Reply) => void,
  die: (error: Error) => void,
): Thread {
  const { workerUrl } = settings;
  const threads = nodeThreads();
  try {
    if (!threads) return webWorker(workerUrl ?? blobUrlOf(source), reply, die);
    const script = /^(file|data):/.test(String(workerUrl))
      ? new URL(String(workerUrl))
      : (workerUrl ?? source);
    const worker = new threads.Worker(script, {
      eval: workerUrl === undefined,
      // The host's own flags, such as its loaders, are not meant for this script.
      execArgv: [],
      resourceLimits: { codeRangeSizeMb: CODE_RANGE_MIB },
    });
    running++;
    return worker
      .on("message", reply)
      .on("error", (error: NodeJS.ErrnoException) => {
        const isMissing = error?.code?.endsWith("MODULE_NOT_FOUND");
        die(isMissing ? cannotStart(error.message) : workerFailure(`failed (${error})`));
      })
      .on("exit", (code) => {
        running--;
        die(workerFailure(`ended with code ${code} before it had finished`));
      });
  } catch (cause) {
    throw cannotStart(cause);
  }
}

function blobUrlOf(source: string): string {
  blobUrl ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return blobUrl;
}

function webWorker(url: string | URL, reply: (message: Reply) => void, die: (error: Error) => void): Thread {
  const worker = new Worker(url);
  let hasReplied = false;
  worker.onmessage = ({ data }): void => {
    hasReplied = true;
    reply(data);
  };
  worker.onerror = (event): void => {
    event.preventDefault();
    if (hasReplied) die(workerFailure(`failed (${event.message})`));
    else die(cannotStart(event.message || "its script was blocked or not found"));
  };
  return worker;
}
