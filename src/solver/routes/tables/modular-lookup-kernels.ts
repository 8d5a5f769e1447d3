import { Resident, withArena } from "../../../wasm/arena.ts";

/** `length` rounded up to whole vectors, of which there is at least one. */
export const padded = (length: number): number => Math.ceil(Math.max(1, length) / 16) * 16;

/** The solve that uses `table`, which is laid out as assembly/modular/small.ts says. There are at most 256 cells. */
export function smallSolver(
  table: Uint8Array,
  rank: number,
  groups: number,
  [cells, buttons]: readonly number[],
  colors: number,
): (change: Uint8Array) => { presses: Uint8Array; count: number } | null {
  const cellBytes = padded(cells);
  const buttonBytes = padded(buttons);
  const width = cellBytes + buttonBytes;
  const resident = new Resident(table);
  return (change) =>
    withArena((arena) => {
      const tables = arena.locate(resident);
      const row = arena.alloc(arena.kernels.modShortestBytes(groups, cellBytes, buttonBytes));
      arena.u8.fill(0, row, row + width).set(change, row);
      const count = arena.kernels.modShortest(tables, rank, groups, cellBytes, buttonBytes, colors, row);
      return count < 0 ? null : { presses: arena.takeBytes(row + cellBytes, buttons), count };
    });
}
