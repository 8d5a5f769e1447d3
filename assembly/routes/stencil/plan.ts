// The plan of a stencil's chase. The decided buttons fill a box, and the others are free.
// The core has a column for each free button, and a row for the equation at that button's mirror image.
import { Span } from "../../common/span";
import { sideOf, wraps } from "../../common/stencil";

@unmanaged
export class StencilBox {
  /**
   * The sides, and the steps from a decided button to the `terms` of its equation, as common/stencil.ts lays them out:
   * the zero step, then those back along its row, then those to earlier rows. One more step leads to the equation's cell.
   */
  readonly stencil: usize;
  readonly terms: u32;
  /** How many terms stay in the row, the zero step included. */
  readonly rowTerms: u32;
  /** Where the box starts on each axis, and then where it ends. */
  readonly bounds: Span<i32>;
  /** The three coordinates of each free button, in reading order. */
  readonly free: Span<i32>;
  readonly freeCount: u32;
  /** Room for a row each. */
  readonly sum: usize;
  readonly copy: usize;

  start(axis: u32): i32 {
    return this.bounds[axis];
  }

  end(axis: u32): i32 {
    return this.bounds[3 + axis];
  }

  freeAt(index: u32, axis: u32): i32 {
    return this.free[3 * index + axis];
  }

  /** `freeAt`, reflected in the middle of the box. It may lie off the board, unless the axis wraps. */
  mirrored(index: u32, axis: u32): i32 {
    const image = this.start(axis) + this.end(axis) - 1 - this.freeAt(index, axis);
    return wraps(this.stencil, axis) ? image % sideOf(this.stencil, axis) : image;
  }
}

/** Fills the list of free buttons of a `StencilBox`. */
export function listFreeButtons(box: usize): void {
  const plan = changetype<StencilBox>(box);
  for (let layer = 0, at: u32 = 0; at < 3 * plan.freeCount; layer++) {
    for (let row = 0; row < sideOf(plan.stencil, 1); row++) {
      const crossesBox =
        layer >= plan.start(0) && layer < plan.end(0) && row >= plan.start(1) && row < plan.end(1);
      for (let column = 0; column < sideOf(plan.stencil, 2); column++) {
        if (crossesBox && column === plan.start(2)) column = plan.end(2) - 1;
        else {
          plan.free[at++] = layer;
          plan.free[at++] = row;
          plan.free[at++] = column;
        }
      }
    }
  }
}
