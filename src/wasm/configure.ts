import signature from "../../build/kernels-signature.js";
import { badOption, checkOptionNames, kindOf } from "../base/checks.ts";

// Only the DOM's types declare WebAssembly, and a project for Node may well leave those out.
declare global {
  namespace WebAssembly {
    interface Module {}
  }
}

/** What `configure` takes. */
export interface Configuration {
  /** `flipsolve/kernels.wasm`, compiled by the host. */
  module?: WebAssembly.Module;
  /** Where the host serves `flipsolve/worker`. */
  workerUrl?: string | URL;
}

/** @internal */
export const settings: Configuration = {};

/** The kernels of another release may have the same names with other meanings, so the build signs them. */
function isKernelModule(module: WebAssembly.Module): boolean {
  return (
    kindOf(module) === "WebAssembly.Module" && WebAssembly.Module.customSections(module, signature).length > 0
  );
}

/** For hosts that forbid compiling bytes or `blob:` workers. Call it before the first solve. */
export function configure(options: Configuration): void {
  checkOptionNames(options ?? null, ["module", "workerUrl"]);
  const { module, workerUrl } = options;
  if (module !== undefined && !isKernelModule(module)) {
    throw badOption(
      "module",
      module,
      "a WebAssembly.Module compiled from the flipsolve/kernels.wasm of this release",
    );
  }
  if (workerUrl !== undefined && typeof workerUrl !== "string" && kindOf(workerUrl) !== "URL") {
    throw badOption("workerUrl", workerUrl, "the address of flipsolve/worker, as a string or a URL");
  }
  settings.module = module ?? settings.module;
  settings.workerUrl = workerUrl ?? settings.workerUrl;
}
