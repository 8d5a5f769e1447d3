import type { Stencil } from "../algebra/incidence.ts";

/** A stencil as assembly/common/stencil.ts lays it out. */
export function stencilWords({ sides, wrap, steps }: Stencil): Uint32Array {
  const words = new Uint32Array(3 + steps.length);
  for (let axis = 0; axis < 3; axis++) words[axis] = wrap[axis] ? -sides[axis] : sides[axis];
  words.set(steps, 3);
  return words;
}
