import { instantiateSync } from "@assemblyscript/loader";
import type { instantiate } from "../../build/kernels.js";
import base64 from "../../build/kernels-base64.js";
import { settings } from "../configure.ts";
import { FlipError } from "../errors.ts";

/** What assembly/index.ts exports, with the types that the compiler wrote for it. */
export type Kernels = Awaited<ReturnType<typeof instantiate>>;

let compiled: WebAssembly.Module | undefined;

function decode(text: string): Uint8Array<ArrayBuffer> {
  // Node's own decoder starts several times faster than a loop that has yet to be optimised.
  if (globalThis.Buffer) return globalThis.Buffer.from(text, "base64");
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

/** The module given to `configure`, or else the inlined one, compiled on first use. */
export function kernelModule(): WebAssembly.Module {
  if (settings.module) return settings.module;
  try {
    compiled ??= new WebAssembly.Module(decode(base64));
    return compiled;
  } catch (cause) {
    throw new FlipError("UNSUPPORTED", `cannot compile WebAssembly: ${cause}`);
  }
}

export function instantiateKernels(): Kernels {
  return instantiateSync(kernelModule(), {}).exports as unknown as Kernels;
}
