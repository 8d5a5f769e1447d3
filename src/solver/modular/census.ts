// The twin of ../binary/census.ts for more colours. Cost: log(colours) passes over the table for each button.
import censusPart from "../../../build/parts/census.js";
import { withArena } from "../../wasm/arena.ts";
import { partKernels } from "../../wasm/parts.ts";
import { CyclicGroups } from "../../wasm/records.ts";
import type { Matrix } from "../system.ts";
import { decompose } from "./factor.ts";

/** Above any distance: 28 bits of group hold no more than four axes of 255. */
const FARTHEST = 1024;

/** As `bitCensus`. Presses must make at most 2^28 different changes. */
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
        radix: part.modulus / part.stepOrder(step),
        shifts: part.coordinates(step),
      })),
    )
    .sort((a, b) => a.step - b.step);

  // Buttons that leave the later axes alone go first, while little of the group has been reached.
  const byLastAxis = axes.map(() => new Map<string, number>());
  for (let row = rows - 1; row >= 0; row--) {
    const shift = axes.map(({ radix, shifts }) => shifts[row] % radix);
    byLastAxis[shift.findLastIndex((amount) => amount > 0)]?.set(shift.join(), row);
  }
  return withArena((arena) => {
    const kernels = partKernels(arena, censusPart);
    const size = axes.reduce((product, { radix }) => product * radix, 1);
    const [distances, shift] = [arena.alloc(2 * size), arena.alloc(4 * axes.length)];
    const [places, blocks] = [arena.alloc(4 * Math.min(size, 2 ** 18)), arena.alloc(4 + size / 256)];
    const radices = arena.put(Uint32Array.from(axes, ({ radix }) => radix));
    const groups = arena.put(CyclicGroups({ distances, radices, shift, places, blocks }));
    arena.u8.fill(255, distances, distances + 2 * size).fill(0, distances, distances + 2);
    for (const [lastAxis, buttons] of byLastAxis.entries()) {
      for (const row of buttons.values()) {
        // Presses commute, so each button is tried once: as 1, 2, 4, … presses, which add up to any number.
        for (let times = 1; times < colors; times *= 2) {
          arena.write(
            shift,
            Uint32Array.from(axes, ({ shifts }) => shifts[row] * times),
          );
          kernels.modRelax(groups, lastAxis + 1, row === 0 ? 0 : times);
        }
      }
    }
    const counts = arena.zeroed(4 * FARTHEST);
    kernels.modTally(distances, size, counts);
    // One press less leads from any distance to the one before it, so the only zeros are at the end.
    return [...arena.takeWords(counts, FARTHEST)].filter(Boolean);
  });
}
