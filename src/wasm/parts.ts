// Kernels that `solve` never calls are kept out of its module, so that its bundle need not carry them. Each file of
// assembly/parts/ lists those of one *part*, which the build makes a module of its own, on the arena's memory.
import type { Arena } from "./arena.ts";
import { compile, instantiateKernels, type PartKernels } from "./module.ts";

const modules = /* @__PURE__ */ new Map<string, WebAssembly.Module>();

/** The kernels of the part whose `text` is in build/parts/. It is compiled on first use. */
export function partKernels({ kernels, parts }: Arena, text: string): PartKernels {
  const known = parts.get(text);
  // The module from `configure` has every part.
  if (known || "hasParts" in kernels) return known ?? (kernels as unknown as PartKernels);
  const module = modules.get(text) ?? compile(text);
  const part = instantiateKernels(module, kernels.memory);
  modules.set(text, module);
  parts.set(text, part);
  return part;
}
