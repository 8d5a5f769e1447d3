// Kernels take numbers and pointers only. They never allocate: src/wasm/arena.ts hands out all memory.

export * from "./common/index";
export * from "./flip/index";
export * from "./gf2/index";
export { csrCount, csrFill, csrFilter, csrOfLines, csrOfStencil, csrSum } from "./lists";
export * from "./modular/index";
export * from "./parts/batches";
export * from "./parts/census";
export * from "./parts/in-order";
export * from "./parts/nearest";
export * from "./routes/index";
export * from "./search/index";
export * from "./tables/index";

/** The first byte past the module's constant data. */
export function heapStart(): usize {
  return __heap_base;
}
