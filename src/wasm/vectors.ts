import { lastWordMask, wordsFor } from "../algebra/bits.ts";
import type { Vector } from "../algebra/ring.ts";
import { inSteps, type Work } from "../base/work.ts";
import type { Arena } from "./arena.ts";

export function vectorBytes(length: number, colors: number): number {
  return colors === 2 ? 4 * wordsFor(length) : length;
}

/** A zero vector, with room for kernels to work on whole words at its end. */
export function zeroVector(arena: Arena, length: number, colors: number): number {
  return arena.zeroed(vectorBytes(length, colors) + 16);
}

export function clear(arena: Arena, pointer: number, bytes: number): Work {
  return inSteps(bytes, 1 / 8, (first, count) => arena.u8.fill(0, pointer + first, pointer + first + count));
}

/** A copy of the first `bytes` bytes of a vector, or of a matrix of them. */
export function takeEntries(arena: Arena, pointer: number, bytes: number, colors: number): Vector {
  return colors === 2 ? arena.takeWords(pointer, bytes / 4) : arena.takeBytes(pointer, bytes);
}

export function takeVector(arena: Arena, pointer: number, length: number, colors: number): Vector {
  return takeEntries(arena, pointer, vectorBytes(length, colors), colors);
}

/** `takeVector` of a vector that may go on past `length`. */
export function takePrefix(arena: Arena, pointer: number, length: number, colors: number): Vector {
  const prefix = takeVector(arena, pointer, length, colors);
  if (colors === 2 && length > 0) prefix[prefix.length - 1] &= lastWordMask(length);
  return prefix;
}

/** Has `fill` work on a zero vector of `total` entries, and leaves the first `length` of them at `target`. */
export function prefixWriter(
  arena: Arena,
  total: number,
  length: number,
  colors: number,
): (target: number, fill: (vector: number) => Work) => Work {
  const scratch = total > length ? arena.alloc(vectorBytes(total, colors)) : null;
  return function* (target: number, fill: (vector: number) => Work): Work {
    yield* clear(arena, scratch ?? target, vectorBytes(total, colors));
    yield* fill(scratch ?? target);
    if (scratch === null) return;
    yield* clear(arena, target, vectorBytes(length, colors));
    yield* inSteps(length, 1, (first, count) =>
      arena.kernels.addEntries(target, scratch, first, count, 1, colors),
    );
  };
}
