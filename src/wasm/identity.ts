import digest from "../../build/kernels-digest.js";

/**
 * Whether `module` holds the very kernels that this wrapper was built with. Those of another release may
 * export the same names with other meanings, so the build signs each with its digest, in a custom section.
 */
export function isKernelModule(module: WebAssembly.Module): boolean {
  const [signature] = WebAssembly.Module.customSections(module, "flipsolve");
  return signature !== undefined && new TextDecoder().decode(signature) === digest;
}
