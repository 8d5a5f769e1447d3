// Makes the rows of a core from one another, where the free buttons fill whole layers and the stencil commutes with
// the shifts along them. Moving a free button then only shifts what its chase leaves.
import { xorBits } from "../../common/runs";
import { sideOf, wraps } from "../../common/stencil";
import { StencilBox } from "./plan";

/**
 * Makes some rows of the core, none of them the first of its layer. Let U be a shift each way along an axis. Then
 * row(i + 1) = U·row(i) + row(i − 1); on a ring, row(i + 1) is just row(i) turned by one place.
 * @param box a `StencilBox`
 * @param first the first row to make; those before it must be done
 * @param count how many
 * @param core the matrix, zero in these rows
 * @param rowBytes the length of its rows
 */
export function recurRows(box: usize, first: u32, count: u32, core: usize, rowBytes: u32): void {
  const plan = changetype<StencilBox>(box);
  const side = plan.freeCount;
  const stencil = plan.stencil;
  const columns: u32 = sideOf(stencil, 2);
  for (let i = first; i < first + count; i++) {
    // The slower axis is preferred, because its shifts move longer runs.
    const inLayer = i % (sideOf(stencil, 1) * columns);
    const axis = inLayer < columns ? 2 : 1;
    const stride = axis === 2 ? 1 : columns;
    const run = stride * sideOf(stencil, axis) - stride;
    const target = core + i * rowBytes;
    const before = target - stride * rowBytes;
    const isRing = wraps(stencil, axis);
    if (!isRing && inLayer >= 2 * stride) memory.copy(target, before - stride * rowBytes, rowBytes);
    for (let at: u32 = 0; at < side; at += run + stride) {
      xorBits(target, at, before, at + stride, run);
      if (isRing) xorBits(target, at + run, before, at, stride);
      else xorBits(target, at + stride, before, at, run);
    }
  }
}
