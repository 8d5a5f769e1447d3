// Caps on address space, such as `ulimit -v`. V8 reserves far more than it uses, and when a thread cannot
// reserve its share, it aborts the whole process. So the room has to be known beforehand.

/** Without this flag Node reserves 10 GiB for each WebAssembly memory, and with it at most 4. */
export const SMALL_MEMORIES_FLAG = "--disable-wasm-trap-handler";

/** What one thread with a WebAssembly memory reserves, in bytes, without the flag and with it. */
export const THREAD_BYTES = 11 * 2 ** 30;
export const SMALL_THREAD_BYTES = 5 * 2 ** 30;

export function hasSmallMemories(): boolean {
  return `${process.execArgv} ${process.env.NODE_OPTIONS}`.includes(SMALL_MEMORIES_FLAG);
}

/** The bytes that this process may still reserve; infinite where no cap is known. */
export function freeAddressSpace(): number {
  const host = globalThis.process;
  // Deno would ask its user for leave to read the files.
  if (host?.platform !== "linux" || host.versions?.deno) return Number.POSITIVE_INFINITY;
  try {
    const read = (name: string): string =>
      host.getBuiltinModule("node:fs").readFileSync(`/proc/self/${name}`, "utf8");
    const cap = /^Max address space +(\d+)/m.exec(read("limits"));
    const used = cap && /^VmSize:\s+(\d+)/m.exec(read("status"));
    return used ? Number(cap[1]) - 1024 * Number(used[1]) : Number.POSITIVE_INFINITY;
  } catch {
    return Number.POSITIVE_INFINITY;
  }
}
