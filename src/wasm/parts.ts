// Kernels that `solve` never calls are kept out of its module, so that its bundle need not carry them. Each file of
// assembly/parts/ lists those of one *part*, which the build makes a module of its own, on the arena's memory.
import type { Arena } from "./arena.ts";
import { compile, instantiateKernels, type Kernels } from "./module.ts";

const modules = /* @__PURE__ */ new Map<string, WebAssembly.Module>();

/** The kernels of the part whose `text` is in build/parts/. It is compiled on first use. */
export function partKernels({ kernels, parts }: Arena, text: string): Kernels {
  // The module from `configure` has every part.
  if ("hasParts" in kernels) return kernels;
  if (!modules.has(text)) modules.set(text, compile(text));
  if (!parts.has(text))
    parts.set(text, instantiateKernels(modules.get(text) as WebAssembly.Module, kernels.memory));
  return parts.get(text) as Kernels;
}
