import type { Arena } from "../../../wasm/arena.ts";

/**
 * The address of a kernel's state of `bytes`, whose arrays `carve` takes from a zeroed block. It is called twice:
 * first from address 0, to learn the block's size. See assembly/common/span.ts.
 */
export function carveState(
  arena: Arena,
  bytes: { value: number },
  carve: (state: number, block: number) => number,
): number {
  const state = arena.zeroed(bytes.value);
  carve(state, arena.zeroed(carve(state, 0)));
  return state;
}
