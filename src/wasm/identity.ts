import digest from "../../build/kernels-digest.js";
import { asciiText } from "../base/ascii.ts";

/**
 * Whether `module` holds the very kernels that this wrapper was built with. Those of another release may
 * export the same names with other meanings, so the build signs each with its digest, in a custom section.
 */
export function isKernelModule(module: WebAssembly.Module): boolean {
  const [signature] = WebAssembly.Module.customSections(module, "flipsolve");
  return signature !== undefined && asciiText(new Uint8Array(signature)) === digest;
}
