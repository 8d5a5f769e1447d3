// What splitting into components does with more than two colours alone.

import type { Work } from "../../../base/work.ts";
import type { Basis } from "../binary/echelon.ts";
import type { Component } from "../subproblem.ts";
import { VectorSpace } from "../vectors.ts";

/**
 * Cuts rows in Howell form down to their own buttons, sorted by the last row that touches them. A row's pivot is the
 * first of those, so the tie-break is the same in either order. `marks` is room for a vector and for a list of buttons.
 */
export function* modularComponent(
  whole: VectorSpace,
  basis: Basis,
  marks: { touched: number; places: number },
): Work<Component> {
  const { arena, kernels, bytes, colors } = whole;
  const lastTouched: Uint32Array[] = [];
  for (const row of basis.rows.toReversed()) {
    const count = kernels.touchUnits(row, marks.touched, bytes, colors, marks.places);
    lastTouched.unshift(arena.takeWords(marks.places, count));
    yield 200 + 3 * whole.passNs + count;
  }
  const pivots: number[] = [];
  let width = 0;
  for (const buttons of lastTouched) {
    pivots.push(width);
    arena.write(marks.places + 4 * width, buttons);
    width += buttons.length;
  }

  const space = new VectorSpace(arena, width, colors);
  const own = space.allocate();
  const rows: Uint8Array[] = [];
  for (const row of basis.rows) {
    kernels.gatherUnits(own, row, marks.places, width, 0, colors);
    rows.push(space.take(own) as Uint8Array);
    yield 200 + width;
  }
  const places = arena.takeWords(marks.places, width);
  return { rows, pivots, places, mask: new Uint32Array(), disjointRows: [] };
}
