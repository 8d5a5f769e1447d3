// A punctured code is what is left of the quiet patterns on some of the buttons. Where its rank is low, a large
// subcode is zero on those buttons, and the solutions fall into few cosets of it.

import { inSteps, type Work } from "../../../base/work.ts";
import { ButtonPlaces } from "../../../wasm/records.ts";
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
  readonly words: number;
  /** The address of its `ButtonPlaces`. */
  readonly geometry: number;
}

export function* binaryBasis(loaded: LoadedCode): Work<BinaryComponent> {
  const { space, code } = loaded;
  const component = code.component as Component;
  const [mask, places] = [space.put(component.mask), space.arena.put(component.places)];
  const words = component.places.length;
  const [layers, rows, columns] = [1, 1, ...code.shape].slice(-3);
  const geometry = space.arena.put(ButtonPlaces({ mask, places, words, layers, rows, columns }));
  return { rows: yield* loaded.prepared(componentRows), pivots: component.pivots, mask, words, geometry };
}

export function* puncture(loaded: LoadedCode, mask: number): Work<PuncturedCode> {
  const { space } = loaded;
  const rows = yield* copyRows(space, yield* loaded.prepared(componentRows));
  const basis = yield* reducedEchelon(space, rows, mask);
  return { ...basis, mask, rank: basis.pivots.filter((pivot) => space.entry(mask, pivot) === 1).length };
}

/**
 * The component's buttons, sorted by the parities of their coordinates. Over GF(2), a rule applied twice is the
 * same rule at twice the distance, so a quiet pattern is also quiet on each such class alone. On most boards with
 * many quiet patterns, that leaves each class half the rank.
 */
export function* parityClasses(loaded: LoadedCode): Work<number[]> {
  const { space } = loaded;
  const { words, geometry } = yield* loaded.prepared(binaryBasis);
  const classes = space.arena.zeroed(8 * space.bytes);
  yield* inSteps(words, 300, (first, count) =>
    space.kernels.sortByParity(geometry, first, first + count, classes, space.bytes),
  );
  return Array.from({ length: 8 }, (_, i) => classes + i * space.bytes).filter(
    (each) => space.weigh(each) > 0,
  );
}
