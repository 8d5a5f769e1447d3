import { inSteps, type Work } from "../../../base/work.ts";
import { type Arena, Resident } from "../../../wasm/arena.ts";
import { clear, vectorBytes } from "../../../wasm/vectors.ts";
import type { Axis, StencilPlan } from "./plan.ts";

/** A reordering of a board's cells, as assembly/stencil/view.ts lays it out. */
export type View = Resident<Int32Array>;

const stridesOf = ([, rows, columns]: number[]): number[] => [rows * columns, columns, 1];

/**
 * `toChase` and `toBoard` lead between the board's order and that of the plan's axes, and are null if those are the
 * same. `mirror` reflects the buttons, in the plan's order, so that the free ones land on the cells of the core.
 */
export function viewsOf({ axes, offsets: [lead], isUpright }: StencilPlan): {
  toChase: View | null;
  toBoard: View | null;
  mirror: View;
} {
  const boardAxes = axes.toSorted((a, b) => a.source - b.source);
  const strides = stridesOf(axes.map(({ side }) => side));
  const boardStrides = stridesOf(boardAxes.map(({ side }) => side));
  const viewOf = (entries: number[][]): View => new Resident(Int32Array.from(entries.flat()));
  const turned = (order: readonly Axis[], strideOf: (axis: Axis) => number): View | null =>
    isUpright
      ? null
      : viewOf(order.map((axis) => [axis.side, strideOf(axis), axis.isReversed ? axis.side - 1 : -1]));
  return {
    toChase: turned(axes, ({ source }) => boardStrides[source]),
    toBoard: turned(boardAxes, (axis) => strides[axes.indexOf(axis)]),
    mirror: viewOf(
      axes.map(({ side, start, end }, i) => [side, strides[i], (start + end - 1 + lead[i]) % side]),
    ),
  };
}

/** Allocates at once, and returns the work that copies a packed board through `view`. */
export function copier(arena: Arena, view: View): (source: number, target: number) => Work {
  const pointer = arena.locate(view);
  const [rows, columns] = [view.data[0] * view.data[3], view.data[6]];
  return function* (source: number, target: number): Work {
    yield* clear(arena, target, vectorBytes(rows * columns, 2));
    yield* inSteps(rows, 20 + 2 * columns, (first, count) =>
      arena.kernels.viewRows(pointer, first, count, source, target),
    );
  };
}
