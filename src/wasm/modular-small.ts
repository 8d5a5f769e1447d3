import { Resident, withArena } from "./arena.ts";
import { type Echelon, padded } from "./modular-rows.ts";

/**
 * Lays out the tables of assembly/modular/small.ts, and returns the solve that uses them. Each row has
 * its cells, at most 256, and then from `padded(cells)` on its presses.
 */
export function smallSolver(
  { rows, pivots }: Echelon,
  tour: readonly Uint8Array[],
  cells: number,
  buttons: number,
  colors: number,
): (change: Uint8Array) => { presses: Uint8Array; count: number } | null {
  const cellBytes = padded(cells);
  const buttonBytes = padded(buttons);
  const width = cellBytes + buttonBytes;
  const table = new Uint8Array(rows.length * (width + 1) + tour.length * buttonBytes);
  let end = 0;
  for (const row of [...rows, ...tour]) {
    table.set(row, end);
    end += padded(row.length);
  }
  table.set(pivots, end);
  const resident = new Resident(table);
  const rank = rows.length;
  const steps = tour.length;

  return (change) =>
    withArena((arena) => {
      const tables = arena.locate(resident);
      const vector = arena.alloc(width + buttonBytes);
      const best = vector + width;
      arena.u8.fill(0, vector, best);
      arena.u8.set(change, vector);
      const count = arena.kernels.modShortest(
        tables,
        rank,
        steps,
        cellBytes,
        buttonBytes,
        colors,
        vector,
        best,
      );
      return count < 0 ? null : { presses: arena.takeBytes(best, buttons), count };
    });
}
