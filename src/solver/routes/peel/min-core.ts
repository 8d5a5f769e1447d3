import { countBits } from "../../../algebra/bits.ts";
import type { Incidence, Stencil } from "../../../algebra/incidence.ts";
import { sizeOf } from "../../../board/shape.ts";

/**
 * A side that the core of a named rule's grid has at least; otherwise 0. Planning the chase of the largest
 * grids takes seconds and hundreds of megabytes, which this spares those that are past the limit.
 */
export function minCoreSide(
  incidence: Incidence,
  noCells: Uint32Array | null,
  noButtons: Uint32Array | null,
): number {
  if (incidence.kind !== "stencil" || sizeOf(incidence.sides) === 1) return 0;
  // Leaving out a cell or a button shrinks the core by one at most.
  return Math.max(0, Math.floor(ofWholeGrid(incidence)) - leftOut(noCells, noButtons));
}

/**
 * About how many cells it takes to cut a grid in two: those of its smallest face, less any that holes and locks
 * might spare. Any elimination meets a dense matrix of that side. It is 0 for other puzzles.
 */
export function minCutCells(
  incidence: Incidence,
  noCells: Uint32Array | null,
  noButtons: Uint32Array | null,
): number {
  if (incidence.kind !== "stencil") return 0;
  const cells = sizeOf(incidence.sides);
  const face = incidence.name === "lines" ? cells / 2 : cells / Math.max(...incidence.sides);
  return Math.max(0, face - leftOut(noCells, noButtons));
}

function leftOut(noCells: Uint32Array | null, noButtons: Uint32Array | null): number {
  return (noCells ? countBits(noCells) : 0) + (noButtons ? countBits(noButtons) : 0);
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
