// Plans the chase of a stencil from its offsets alone. The *lead* is the first offset in reading order, so the button
// that reaches a cell by it comes after all others that reach that cell. Once those are known, the cell decides it.
// The decided buttons fill a box, and the rest are free.
import type { Stencil } from "../../../algebra/incidence.ts";

/** One axis of the board, as the chase sees it. */
export interface Axis {
  /** Which axis of the board it is, and whether the chase runs along it backwards. */
  readonly source: number;
  readonly isReversed: boolean;
  readonly side: number;
  readonly wraps: boolean;
  /** The decided buttons are those from `start` to before `end`. */
  readonly start: number;
  readonly end: number;
}

export interface StencilPlan {
  /** Layers, rows and columns. On a flat board a layer has one row. */
  readonly axes: readonly Axis[];
  /** Along `axes`, in reading order. Round a ring they take the shorter way. */
  readonly offsets: readonly (readonly number[])[];
  readonly cells: number;
  /** The number of free buttons, which is the side of the core. */
  readonly free: number;
  /** Whether the chase reads the board in the order in which it is stored. */
  readonly isUpright: boolean;
}

/** The first of each list keeps the order of the cells. */
const FLAT_ORDERS = ["102", "201"];
const BOX_ORDERS = ["012", "102", "021", "201", "120", "210"];
/** Reordering a board takes longer than chasing it, so it must shrink the core by more than this. */
const UPRIGHT_BONUS = 1.02;

/** Tries every order and direction of the axes, for the smallest core. The stencil must have an offset. */
export function planStencil(stencil: Stencil): StencilPlan {
  const orders = stencil.sides[0] > 1 ? BOX_ORDERS : FLAT_ORDERS;
  const plans = orders.flatMap((order, i) =>
    Array.from({ length: stencil.sides[0] > 1 ? 8 : 4 }, (_, reversals) =>
      planAlong(stencil, Array.from(order, Number), reversals, i + reversals === 0),
    ),
  );
  // Between equal cores, the longer rows win.
  const cost = ({ free, isUpright, axes }: StencilPlan): number =>
    (free + 1 / axes[2].side) / (isUpright ? UPRIGHT_BONUS : 1);
  return plans.reduce((best, plan) => (cost(plan) < cost(best) ? plan : best));
}

/** `reversals` has a bit for each axis of the board, from its last. */
function planAlong(
  { sides, wrap, steps }: Stencil,
  order: number[],
  reversals: number,
  isUpright: boolean,
): StencilPlan {
  const isReversed = (source: number): boolean => (reversals & (4 >> source)) !== 0;
  const offsets = Array.from({ length: steps.length / 3 }, (_, i) =>
    order.map((source) => {
      const step = steps[3 * i + source];
      const shorter = wrap[source] && 2 * step > sides[source] ? step - sides[source] : step;
      return isReversed(source) ? 0 - shorter : shorter;
    }),
  ).sort((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]);
  const [lead] = offsets;
  let tied = offsets;
  const axes = order.map((source, axis): Axis => {
    const [side, wraps, step] = [sides[source], wrap[source], lead[axis]];
    // On a ring, the first buttons are free because their cells also reach back round to undecided ones.
    const start = wraps ? tied[tied.length - 1][axis] - step : Math.max(0, -step);
    const end = wraps ? side : side - Math.max(0, step);
    tied = tied.filter((offset) => offset[axis] === step);
    return { source, isReversed: isReversed(source), side, wraps, start, end };
  });
  const decided = axes.reduce((count, { start, end }) => count * (end - start), 1);
  const cells = sides[0] * sides[1] * sides[2];
  return { axes, offsets, cells, free: cells - decided, isUpright };
}

/** How many layers the equation of a cell reaches back from the button that it decides. */
export function depthOf({ offsets }: StencilPlan): number {
  return offsets[offsets.length - 1][0] - offsets[0][0];
}

/** How many buttons a chase must remember at once. */
export function frontOf(plan: StencilPlan): number {
  const [layers, rows, columns] = plan.axes;
  return Math.min(layers.side, depthOf(plan) * (layers.wraps ? 2 : 1) + 1) * rows.side * columns.side;
}

/**
 * Whether only whole layers are free, and the stencil commutes with the shifts along a layer. On a ring every
 * stencil does. Between two edges it must be its own mirror image, and reach one cell at most.
 */
export function commutes({ axes, offsets }: StencilPlan): boolean {
  const known = new Set(offsets.map(String));
  return [1, 2].every((axis) => {
    const { side, wraps, start, end } = axes[axis];
    const isMirrored = (offset: readonly number[]): boolean =>
      Math.abs(offset[axis]) <= 1 && known.has(String(offset.with(axis, -offset[axis])));
    return end - start === side && (wraps || offsets.every(isMirrored));
  });
}
