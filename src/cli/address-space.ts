import { Exit } from "./commands/command.ts";

const FLAG = "--disable-wasm-trap-handler";

/**
 * Node reserves 10 GB of address space for a WebAssembly memory unless it is started with a flag. Under a cap
 * on that, as contest judges set, this runs the command again with the flag and returns its exit status.
 */
export function rerunIfCapped(): number | undefined {
  try {
    new WebAssembly.Memory({ initial: 0 });
    return undefined;
  } catch (error) {
    if (!(error instanceof RangeError) || process.execArgv.includes(FLAG)) return undefined;
  }
  // Ctrl-C reaches both processes, and it is the other that answers it.
  process.on("SIGINT", () => {});
  const words = [FLAG, ...process.execArgv, ...process.argv.slice(1)];
  const { status } = process
    .getBuiltinModule("node:child_process")
    .spawnSync(process.execPath, words, { stdio: "inherit" });
  return status ?? Exit.interrupted;
}
