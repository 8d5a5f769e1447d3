import { Factors } from "../../gf2/factors.ts";
import { KernelBasis } from "../../gf2/kernel.ts";
import type { System } from "../system.ts";

/** Eliminates a matrix of packed rows once. It keeps no reference to `words`. */
export function factorBits(rows: number, columns: number, words: Uint32Array): System {
  const factors = new Factors(rows, columns, words);
  let kernel: KernelBasis | undefined;
  const basis = (): KernelBasis => (kernel ??= new KernelBasis(factors, columns));
  return {
    buttons: columns,
    nullity: columns - factors.pivots.length,
    order: () => 2,
    pattern: (index) => basis().vector(index),
    patternWriter: (arena) => basis().writer(arena),
    solve: (change) => factors.solve(change as Uint32Array),
  };
}
