// Finds the turns and reflections of the board that take a coset to itself: automorphisms, in the field's word.
// They are tried on the solutions, so nothing about rule, goal or holes is taken on trust.
// Cost: one reduction of each row, for up to 47 motions.

import type { Work } from "../../../base/work.ts";
import type { Shape } from "../../../board/types.ts";
import type { Subproblem } from "../subproblem.ts";
import { clearPivots } from "./echelon.ts";
import { binaryBasis } from "./puncturing.ts";

/** The address of a word for each bit of a component's vectors: the bit that it is taken to. */
export type Permutation = number;

/** Every way to lay `shape` onto itself but the identity: the image of cell 0, then what a step on each axis adds. */
function motionsOf(shape: Shape): number[][] {
  const sides = [1, 1, ...shape].slice(-3);
  const strides = [sides[1] * sides[2], sides[2], 1];
  let motions = [[0]];
  for (const side of sides) {
    motions = motions.flatMap(([origin, ...steps]) => {
      if (side === 1) return [[origin, ...steps, 0]];
      return strides
        .filter((stride, axis) => sides[axis] === side && !steps.some((step) => Math.abs(step) === stride))
        .flatMap((stride) => [
          [origin, ...steps, stride],
          [origin + (side - 1) * stride, ...steps, -stride],
        ]);
    });
  }
  return motions.slice(1);
}

export function* symmetriesOf({ loaded, space, best }: Subproblem): Work<Permutation[]> {
  const { arena, kernels, bytes } = space;
  const basis = yield* loaded.prepared(binaryBasis);
  const start = yield* clearPivots(space, space.copy(best), basis);
  const [image, zero] = [space.allocate(), space.zero()];

  function* keepsCoset(permutation: Permutation): Work<boolean> {
    for (const vector of [start, ...basis.rows]) {
      kernels.permuteBits(vector, bytes, permutation, image);
      yield* clearPivots(space, image, basis);
      yield 10 * bytes;
      if (space.compare(image, vector === start ? start : zero) !== 0) return false;
    }
    return true;
  }

  const symmetries: Permutation[] = [];
  let permutation = arena.alloc(32 * bytes);
  for (const motion of motionsOf(loaded.code.shape)) {
    const staysInside = kernels.mapButtons(basis.geometry, space.putList(motion), permutation);
    yield 1000 * basis.words;
    if (!staysInside || !(yield* keepsCoset(permutation))) continue;
    symmetries.push(permutation);
    permutation = arena.alloc(32 * bytes);
  }
  return symmetries;
}
