// Runs the plan of a stencil on packed boards in wasm memory, whose cells are in the order of the plan's axes.
import { finish, inSteps, type Work } from "../../../base/work.ts";
import type { Arena } from "../../../wasm/arena.ts";
import { StencilBox, StencilLanes } from "../../../wasm/records.ts";
import { clear, vectorBytes, zeroVector } from "../../../wasm/vectors.ts";
import { commutes, depthOf, frontOf, type StencilPlan } from "./plan.ts";

const SLOT_BYTES = 64;

/** A function that gives the address of a new `StencilBox` for the plan, whose free buttons are listed at `free`. */
export function boxWriter({
  axes,
  offsets,
  free: freeCount,
}: StencilPlan): (arena: Arena, free: number) => number {
  const [lead] = offsets;
  const terms = offsets.map((offset) => offset.map((step, axis) => lead[axis] - step));
  const steps = [...terms, lead].flatMap((term) =>
    axes.map(({ side, wraps }, axis) => (wraps ? (term[axis] + side) % side : term[axis])),
  );
  const words = Uint32Array.of(...axes.map(({ side, wraps }) => (wraps ? -side : side)), ...steps);
  const ends = Uint32Array.of(...axes.map(({ start }) => start), ...axes.map(({ end }) => end));
  const rowTerms = terms.filter(([layers, rows]) => layers === 0 && rows === 0).length;
  return (arena, free) => {
    const [stencil, bounds] = [arena.put(words), arena.put(ends)];
    const [sum, copy] = [zeroVector(arena, axes[2].side, 2), zeroVector(arena, axes[2].side, 2)];
    return arena.put(
      StencilBox({ stencil, terms: terms.length, rowTerms, bounds, free, freeCount, sum, copy }),
    );
  };
}

/** The addresses of packed vectors: a value for each free button, and two boards. Either of the first may be 0 for zeros. */
type Vectors = readonly [values: number, change: number, presses: number];

/** Writes the `presses` that have the given free `values`, and make `change` at every cell but those of the core. */
export function* chase(
  arena: Arena,
  plan: StencilPlan,
  box: number,
  [values, change, presses]: Vectors,
): Work {
  const [layers, rows, columns] = plan.axes.map(({ start, end }) => end - start);
  const rowNs = (plan.offsets.length + Math.log2(columns)) * (20 + columns / 100);
  yield* clear(arena, presses, vectorBytes(plan.cells, 2));
  if (values) arena.kernels.placeFreeButtons(box, values, presses);
  yield 10 * plan.free;
  yield* inSteps(layers * rows, rowNs, (first, count) =>
    arena.kernels.chaseStencil(box, first, count, change, presses),
  );
}

/** The core, in packed rows. It is symmetric: row i is also the residuals of free button i. */
export function coreOf(arena: Arena, plan: StencilPlan, box: number): Uint32Array {
  const { kernels } = arena;
  const { axes, offsets, free } = plan;
  const face = axes[1].side * axes[2].side;
  const rowBytes = vectorBytes(free, 2);
  const core = arena.zeroed(free * rowBytes + 32);
  if (free > 0 && commutes(plan)) {
    // One chase for each free layer.
    const presses = zeroVector(arena, plan.cells, 2);
    for (let row = 0; row < free; row += face) {
      const unit = zeroVector(arena, free, 2);
      kernels.placeEntry(unit, row, 1, 2);
      finish(chase(arena, plan, box, [unit, 0, presses]));
      kernels.stencilResiduals(box, 0, presses, core + row * rowBytes);
      finish(
        inSteps(face - 1, 50 + rowBytes, (first, count) =>
          kernels.recurRows(box, row + 1 + first, count, core, rowBytes),
        ),
      );
    }
  } else if (free > 0) {
    // One chase for each 512 free buttons.
    const frontBytes = frontOf(plan) * SLOT_BYTES;
    const [slots, spare, sources] = [
      arena.alloc(frontBytes),
      arena.alloc(SLOT_BYTES),
      arena.alloc(4 * offsets.length),
    ];
    const lanes = arena.put(
      StencilLanes({ plan: box, depth: depthOf(plan), slots, spare, sources, core, rowBytes }),
    );
    for (let column = 0; column < free; column += 8 * SLOT_BYTES) {
      finish(clear(arena, slots, frontBytes));
      const start = kernels.startLanes(lanes, column);
      const run = (first: number, count: number): void => kernels.chaseLanes(lanes, start + first, count);
      finish(inSteps(axes[0].side - start, 2 * offsets.length * face, run));
    }
  }
  return arena.takeWords(core, (free * rowBytes) / 4);
}
