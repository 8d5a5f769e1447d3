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
