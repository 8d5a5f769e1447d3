// What a grid's sides alone say about its core. Planning the chase of the largest grids takes seconds and hundreds
// of megabytes, which this spares those that are past the limit.
import { countBits } from "../../../algebra/bits.ts";
import type { Incidence, Stencil } from "../../../algebra/incidence.ts";
import { sizeOf } from "../../../board/shape.ts";

/**
 * `side` is a side that the core of a named rule has at least. `cut` is about how many cells it takes to cut the grid
 * in two, so that any elimination meets a dense matrix of that side. Both are 0 where nothing is known.
 */
export function minCore(
  incidence: Incidence,
  ...leftOut: (Uint32Array | null)[]
): { side: number; cut: number } {
  if (incidence.kind !== "stencil") return { side: 0, cut: 0 };
  const cells = sizeOf(incidence.sides);
  // Leaving out a cell or a button shrinks either by one at most.
  const spared = leftOut.reduce((count, marks) => count + (marks ? countBits(marks) : 0), 0);
  const face = incidence.name === "lines" ? cells / 2 : cells / Math.max(...incidence.sides);
  const side = cells > 1 ? Math.floor(ofWholeGrid(incidence)) : 0;
  return { side: Math.max(0, side - spared), cut: Math.max(0, face - spared) };
}

function ofWholeGrid({ name, sides, wrap }: Stencil): number {
  const cells = sizeOf(sides);
  // A chase starts from one face, or from nearly two if it runs round a ring.
  if (name === "cross")
    return Math.min(...sides.map((side, axis) => (cells / side) * (wrap[axis] && side > 2 ? 1.5 : 1)));
  // A cell decides only its far corner, which leaves the first face of every axis.
  if (name === "king") return cells - sizeOf(sides.map((side) => Math.max(1, side - 1)));
  // Three axes of lines leave nearly all cells, and never under half.
  return name === "lines" ? cells / 2 : 0;
}
