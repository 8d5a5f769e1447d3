import { badOption, checkOptionNames, kindOf } from "../base/checks.ts";
import { isKernelModule } from "./identity.ts";

/** What `configure` takes. */
export interface Configuration {
  /** `flipsolve/kernels.wasm`, compiled by the host. */
  module?: WebAssembly.Module;
  /** Where the host serves `flipsolve/worker`. */
  workerUrl?: string | URL;
}

/** @internal */
export const settings: Configuration = {};

/** For hosts that forbid compiling bytes or `blob:` workers. Call it before the first solve. */
export function configure(options: Configuration): void {
  checkOptionNames(options ?? null, ["module", "workerUrl"]);
  const { module, workerUrl } = options;
  if (module !== undefined && !(kindOf(module) === "WebAssembly.Module" && isKernelModule(module))) {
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
