// Under a cap on address space, as contest judges and clusters set, the command runs itself again with the
// flags that make Node fit.
import {
  freeAddressSpace,
  hasSmallMemories,
  SMALL_MEMORIES_FLAG,
  THREAD_BYTES,
} from "../base/address-space.ts";
import { STOP_SIGNALS, statusAfter } from "./signals.ts";

const PAGE_BYTES = 2 ** 16;
/** Enough for the tables and a small job. */
const MIN_PAGES = 2 ** 8;
const MAX_PAGES = 2 ** 16;

/** Kills the process `$0` if its input ends without a line. It ignores the signals that a terminal sends. */
const WATCHDOG = `trap '' INT TERM HUP QUIT; read -r line || kill -KILL "$0"`;

/** Whether `free` bytes are too few for this thread and a worker on each core. */
function isCramped(free: number): boolean {
  if (Number.isFinite(free))
    return free < THREAD_BYTES * (1 + process.getBuiltinModule("node:os").availableParallelism());
  // Only Linux reports its cap. Elsewhere, see whether one memory fits.
  try {
    new WebAssembly.Memory({ initial: 0 });
    return false;
  } catch (error) {
    return error instanceof RangeError;
  }
}

/** The exit status of the command run again, or undefined if this process can do the job itself. */
export function rerunIfCapped(): Promise<number> | undefined {
  const free = freeAddressSpace();
  if (hasSmallMemories() || !isCramped(free)) return undefined;
  // A WebAssembly memory reserves all that it may grow to. This thread's, a worker's and JavaScript get a third each.
  const pages = Math.min(MAX_PAGES, Math.floor(free / 3 / PAGE_BYTES));
  return rerun([SMALL_MEMORIES_FLAG, `--wasm-max-mem-pages=${Math.max(pages, MIN_PAGES)}`]);
}

function rerun(flags: readonly string[]): Promise<number> {
  const { spawn } = process.getBuiltinModule("node:child_process");
  // The handlers come first, so that no signal can end this process and leave the other.
  for (const signal of STOP_SIGNALS) process.on(signal, () => child.kill(signal));
  const child = spawn(process.execPath, [...flags, ...process.execArgv, ...process.argv.slice(1)], {
    stdio: "inherit",
    // The GNU C library would reserve 64 MiB for each thread.
    env: { MALLOC_ARENA_MAX: "1", ...process.env },
  });
  // SIGKILL cannot be passed on, and the child may be too busy to notice that it is alone.
  const watchdog = spawn("/bin/sh", ["-c", WATCHDOG, `${child.pid}`], {
    stdio: ["pipe", "ignore", "ignore"],
  });
  // Where there is no shell, the command does without.
  for (const part of [watchdog, watchdog.stdin]) part.on("error", () => {});
  return new Promise<number>((resolve, reject) => {
    child.on("error", reject);
    child.on("exit", (status, signal) => resolve(status ?? statusAfter(signal as NodeJS.Signals)));
  }).finally(() => watchdog.stdin.end("\n"));
}
