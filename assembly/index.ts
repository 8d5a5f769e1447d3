// Kernels take numbers and pointers only. They never allocate: src/wasm/arena.ts hands out all memory.
export * from "./gf2/index";
export * from "./modular/index";
export * from "./puzzle/index";
export * from "./search/index";

/** The first byte past the module's constant data. */
export function heapStart(): usize {
  return __heap_base;
}
