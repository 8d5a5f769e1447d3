import type { Work } from "../base/work.ts";
import type { Arena } from "../wasm/arena.ts";
import { type BitOutcome, Factors } from "./factors.ts";
import { KernelBasis } from "./kernel.ts";

/** The prepared equations A·x = b over GF(2), with one unknown, or button, for each column. */
export interface BitSystem {
  readonly buttons: number;
  readonly nullity: number;
  order(): number;
  /** The kernel vector that has a 1 in free column number `index`, and 0 in the other free columns. */
  pattern(index: number): Uint32Array;
  patternWriter(arena: Arena): (index: number, target: number) => Work;
  /** The solution whose free variables are 0, or a witness that there is none. */
  solve(b: Uint32Array): BitOutcome;
}

/** Eliminates a matrix of packed rows once. It keeps no reference to `words`. */
export function factorBits(rows: number, columns: number, words: Uint32Array): BitSystem {
  const factors = new Factors(rows, columns, words);
  let kernel: KernelBasis | undefined;
  const basis = (): KernelBasis => (kernel ??= new KernelBasis(factors, columns));
  return {
    buttons: columns,
    nullity: columns - factors.pivots.length,
    order: (): number => 2,
    pattern: (index: number): Uint32Array => basis().vector(index),
    patternWriter(arena: Arena): (index: number, target: number) => Work {
      const prepare = basis().preparer(arena);
      return function* (index: number, target: number): Work {
        yield* prepare();
        arena.write(target, basis().vector(index));
        yield 300 + columns / 8;
      };
    },
    solve: (b: Uint32Array): BitOutcome => factors.solve(b),
  };
}
