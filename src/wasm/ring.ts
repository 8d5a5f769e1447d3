// A ring whose passes over long vectors run in kernels.
import type { Ring, Vector } from "../algebra/ring.ts";
import { type Arena, withArena } from "./arena.ts";

/** Below this many elements, copying a vector in and out costs more than the kernel saves. */
const MIN_LENGTH = 256;
/** Vectors pass through a window of this many elements, which stays in cache and never makes memory grow. */
const WINDOW_LENGTH = 16384;

/** Calls `visit` for each window of `vector`, with its first element and its size rounded up to 16 bytes. */
function inWindows(
  vector: Vector,
  visit: (arena: Arena, part: Vector, first: number, bytes: number) => void,
): void {
  for (let first = 0; first < vector.length; first += WINDOW_LENGTH) {
    const part = vector.subarray(first, first + WINDOW_LENGTH);
    withArena((arena) => visit(arena, part, first, (part.byteLength + 15) & ~15));
  }
}

export function withKernels(ring: Ring): Ring {
  const { colors } = ring;

  function addMultiple(target: Vector, source: Vector, times: number): void {
    if (target.length < MIN_LENGTH) {
      ring.addMultiple(target, source, times);
      return;
    }
    inWindows(target, (arena, part, first, bytes) => {
      const sum = arena.put(part);
      arena.kernels.addVector(
        sum,
        arena.put(source.subarray(first, first + part.length)),
        bytes,
        times,
        colors,
      );
      const start = sum / part.BYTES_PER_ELEMENT;
      part.set((colors === 2 ? arena.u32 : arena.u8).subarray(start, start + part.length));
    });
  }

  function negated(vector: Vector): Vector {
    if (colors === 2 || vector.length < MIN_LENGTH) return ring.negated(vector);
    const negative = new Uint8Array(vector.length);
    addMultiple(negative, vector, colors - 1);
    return negative;
  }

  function weight(vector: Vector): number {
    if (vector.length < MIN_LENGTH) return ring.weight(vector);
    let sum = 0;
    inWindows(vector, (arena, part, _, bytes) => {
      sum += arena.kernels.weighVector(arena.put(part), bytes, colors);
    });
    return sum;
  }

  return { ...ring, addMultiple, negated, weight };
}
