// Finds the turns and reflections of the board that take a coset to itself: automorphisms, in the field's word.
// They are tried on the solutions, so nothing about rule, goal or holes is taken on trust.
// Cost: one reduction of each row, for up to 47 motions.

import type { Work } from "../../../base/work.ts";
import type { Subproblem } from "../subproblem.ts";
import { clearPivots } from "./echelon.ts";
import { binaryBasis } from "./puncturing.ts";

/** The address of a word for each bit of a component's vectors: the bit that it is taken to. */
export type Permutation = number;

/** Three axes can be ordered in 6 ways, and each reversed or not. Motion 0 changes nothing. */
const MOTIONS = 48;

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
  for (let motion = 1; motion < MOTIONS; motion++) {
    const words = kernels.mapButtons(basis.geometry, motion, permutation);
    if (words > 0) yield 1000 * words;
    if (words < basis.words || !(yield* keepsCoset(permutation))) continue;
    symmetries.push(permutation);
    permutation = arena.alloc(32 * bytes);
  }
  return symmetries;
}
