// A punctured code is what is left of the quiet patterns on some of the buttons. Where its rank is low, a large
// subcode is zero on those buttons, and the solutions fall into few cosets of it.
import { inSteps, type Work } from "../../../base/work.ts";
import { componentRows, copyRows } from "../generators.ts";
import type { Component, LoadedCode } from "../subproblem.ts";
import { type Basis, reducedEchelon } from "./echelon.ts";

/** A component's basis, arranged so that only its last `rank` rows touch the buttons of the vector `mask`. */
export interface PuncturedCode extends Basis {
  readonly mask: number;
  readonly rank: number;
}

/** A component in wasm memory: the basis of its unpunctured code, its buttons, and where they lie. */
export interface BinaryComponent extends Basis {
  readonly mask: number;
  readonly places: number;
  readonly words: number;
  /** The last two sides of the board. */
  readonly face: readonly [rows: number, columns: number];
}

export function* binaryBasis(loaded: LoadedCode): Work<BinaryComponent> {
  const { space, code } = loaded;
  const { pivots, mask, places } = code.component as Component;
  const rows = yield* loaded.prepared(componentRows);
  const face = [code.shape.at(-2) ?? 1, code.shape.at(-1) ?? 1] as const;
  return { rows, pivots, mask: space.put(mask), places: space.arena.put(places), words: places.length, face };
}

export function* puncture(loaded: LoadedCode, mask: number): Work<PuncturedCode> {
  const { space } = loaded;
  const basis = yield* reducedEchelon(
    space,
    yield* copyRows(space, yield* loaded.prepared(componentRows)),
    mask,
  );
  return { ...basis, mask, rank: basis.pivots.filter((pivot) => space.entry(mask, pivot) === 1).length };
}

/**
 * The component's buttons, sorted by the parities of their coordinates. Over GF(2), a rule applied twice is the
 * same rule at twice the distance, so a quiet pattern is also quiet on each such class alone. On most boards with
 * many quiet patterns, that leaves each class half the rank.
 */
export function* parityClasses(loaded: LoadedCode): Work<number[]> {
  const { space } = loaded;
  const { mask, places, words, face } = yield* loaded.prepared(binaryBasis);
  const classes = space.arena.zeroed(8 * space.bytes);
  yield* inSteps(words, 300, (first, count) =>
    space.kernels.sortByParity(mask, places, first, first + count, ...face, classes, space.bytes),
  );
  return Array.from({ length: 8 }, (_, i) => classes + i * space.bytes).filter(
    (each) => space.weigh(each) > 0,
  );
}
