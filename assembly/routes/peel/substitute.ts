// Runs a planned chase, which is substitution in a triangular system. Run backwards with cells and buttons swapped,
// the same steps solve the transposed system. Vectors are as in common/runs.ts.
import { entryAt, placeEntry } from "../../common/runs";
import { Span } from "../../common/span";

/** Step t solves equation `equations[t]` for `unknowns[t]`. */
@unmanaged
export class Triangle {
  /** The unknowns of each equation, as compressed rows. */
  readonly starts: Span<u32>;
  readonly items: Span<u32>;
  /** The equation of each step, then those left over. */
  readonly equations: Span<u32>;
  /** The unknown of each step, then the free ones. */
  readonly unknowns: Span<u32>;
  readonly steps: u32;
  /** 1 if the steps run from last to first. */
  readonly backwards: u32;
  readonly colors: u32;
}

/** The entry of `rightSide` for `equation`, less the sum of its unknowns. */
function residual(self: Triangle, equation: u32, rightSide: usize, values: usize): u32 {
  const items = self.items;
  const colors = self.colors;
  const first = self.starts[equation];
  const end = self.starts[equation + 1];
  let sum: u64 = rightSide === 0 ? 0 : entryAt(rightSide, equation, colors);
  if (colors === 2) {
    for (let i = first; i < end; i++) sum ^= inline.always(entryAt(values, items[i], 2));
    return <u32>sum;
  }
  for (let i = first; i < end; i++) sum += colors - load<u8>(values + items[i]);
  return <u32>(sum % colors);
}

/**
 * Runs some steps.
 * @param triangle its record
 * @param done how many steps earlier calls have run
 * @param count how many to run now
 * @param rightSide a value for each equation, or 0 for zeros
 * @param values a value for each unknown, zero at those of these steps
 */
export function substitute(triangle: usize, done: u32, count: u32, rightSide: usize, values: usize): void {
  const self = changetype<Triangle>(triangle);
  const colors = self.colors;
  const stride = self.backwards ? -1 : 1;
  for (let step = self.backwards ? self.steps - 1 - done : done; count > 0; count--, step += stride) {
    const unknown = self.unknowns[step];
    const equation = self.equations[step];
    const value = inline.always(residual(self, equation, rightSide, values));
    inline.always(placeEntry(values, unknown, value, colors));
  }
}

/** Writes to the zeroed `result` the residuals of `count` of the equations left over, from number `first` on. */
export function gatherResiduals(
  triangle: usize,
  first: u32,
  count: u32,
  rightSide: usize,
  values: usize,
  result: usize,
): void {
  const self = changetype<Triangle>(triangle);
  for (let i: u32 = 0; i < count; i++)
    placeEntry(
      result,
      i,
      residual(self, self.equations[self.steps + first + i], rightSide, values),
      self.colors,
    );
}

/** Copies `count` free unknowns, from number `first` on, from the vector `free` to their zero places in `values`. */
export function scatterValues(triangle: usize, first: u32, count: u32, free: usize, values: usize): void {
  const self = changetype<Triangle>(triangle);
  for (let i = first; i < first + count; i++)
    placeEntry(values, self.unknowns[self.steps + i], entryAt(free, i, self.colors), self.colors);
}
