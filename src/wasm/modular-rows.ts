import { withArena } from "./arena.ts";

/** Adds `times` × `source` to `target` modulo `colors`, and returns the sum of the new entries. */
export function addMultiple(target: Uint8Array, source: Uint8Array, times: number, colors: number): number {
  return withArena((arena) => {
    const { length } = target;
    const sum = arena.alloc(length);
    const addend = arena.alloc(length);
    arena.u8.set(target, sum);
    arena.u8.set(source, addend);
    const weight = arena.kernels.modAdd(sum, addend, length, times, colors);
    target.set(arena.u8.subarray(sum, sum + length));
    return weight;
  });
}

/** `length` rounded up to whole vectors. */
export const padded = (length: number): number => Math.ceil(length / 16) * 16;

/**
 * Rows in Howell form: row i is the last that is not 0 in column `pivots[i]`, its entry there divides the
 * modulus, and any sum of rows that is 0 at the first i pivots is a sum of the rows after them.
 */
export interface Echelon {
  readonly rows: Uint8Array[];
  readonly pivots: number[];
}
