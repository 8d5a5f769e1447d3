import type { Matrix } from "../system.ts";
import { countDistances, type Move } from "./census-kernels.ts";
import { decompose } from "./factor.ts";

/**
 * Entry n is how many sums of the rows of `effects` and of `free` need exactly n presses, where adding
 * `free` costs nothing. There must be at most 2^28 such sums.
 */
export function byteCensus(effects: Matrix, colors: number, free: Uint8Array | null): number[] {
  const { columns } = effects;
  const rows = effects.rows + 1;
  // The first row is free, and all zero if nothing is.
  const entries = new Uint8Array(rows * columns);
  entries.set(free ?? []);
  entries.set(effects.entries, columns);

  // The group is a sum of cyclic ones, an axis each. The row of the i-th pivot moves along the first i only.
  const axes = decompose({ rows, columns, entries }, colors)
    .flatMap((part) =>
      Array.from({ length: part.rank }, (_, step) => ({
        step,
        radix: part.modulus / part.order(step),
        shifts: part.coordinates(step),
      })),
    )
    .sort((a, b) => a.step - b.step);

  /** Presses commute, so each button is tried once: as 1, 2, 4, … presses, which add up to any number. */
  function* moves(): Generator<Move, void> {
    // Buttons that leave the later axes alone go first, while little of the group has been reached.
    const byLastAxis = axes.map(() => new Map<string, number>());
    for (let row = rows - 1; row >= 0; row--) {
      const shift = axes.map(({ radix, shifts }) => shifts[row] % radix);
      byLastAxis[shift.findLastIndex((amount) => amount > 0)]?.set(shift.join(), row);
    }
    for (const [lastAxis, buttons] of byLastAxis.entries()) {
      for (const row of buttons.values()) {
        for (let times = 1; times < colors; times *= 2) {
          const shift = axes.slice(0, lastAxis + 1).map(({ radix, shifts }) => (shifts[row] * times) % radix);
          yield { shift, cost: row === 0 ? 0 : times };
        }
      }
    }
  }
  return countDistances(
    axes.map((axis) => axis.radix),
    moves(),
  );
}
