// A view reorders the cells of a board. It is nine numbers, as assembly/routes/stencil/view.ts lays them out.
import { inSteps, type Work } from "../../../base/work.ts";
import type { Arena } from "../../../wasm/arena.ts";
import { clear, vectorBytes } from "../../../wasm/vectors.ts";
import type { Axis, StencilPlan } from "./plan.ts";

const stridesOf = ([, rows, columns]: readonly Axis[]): number[] => [
  rows.side * columns.side,
  columns.side,
  1,
];

/**
 * `toChase` and `toBoard` lead between the board's order and that of the plan's axes, and are null if those are the
 * same. `mirror` reflects the buttons, in the plan's order, so that the free ones land on the cells of the core.
 */
export function viewsOf({
  axes,
  offsets: [lead],
  isUpright,
}: StencilPlan): Record<"toChase" | "toBoard" | "mirror", number[] | null> {
  const boardAxes = axes.toSorted((a, b) => a.source - b.source);
  const turned = (from: readonly Axis[], to: readonly Axis[]): number[] =>
    to.flatMap((axis) => [
      axis.side,
      stridesOf(from)[from.indexOf(axis)],
      axis.isReversed ? axis.side - 1 : -1,
    ]);
  return {
    toChase: isUpright ? null : turned(boardAxes, axes),
    toBoard: isUpright ? null : turned(axes, boardAxes),
    mirror: axes.flatMap(({ side, start, end }, i) => [
      side,
      stridesOf(axes)[i],
      (start + end - 1 + lead[i]) % side,
    ]),
  };
}

/** Allocates at once, and returns the work that copies a packed board through `view`. */
export function copier(arena: Arena, view: number[]): (source: number, target: number) => Work {
  const pointer = arena.put(Int32Array.from(view));
  const [rows, columns] = [view[0] * view[3], view[6]];
  return function* (source: number, target: number): Work {
    yield* clear(arena, target, vectorBytes(rows * columns, 2));
    yield* inSteps(rows, 20 + 2 * columns, (first, count) =>
      arena.kernels.viewRows(pointer, first, count, source, target),
    );
  };
}
