import type { VectorSpace } from "../vectors.ts";

/** A table of assembly/modular/patterns.ts, in groups of four patterns. */
export interface PatternTable {
  /** The address of room for a weight for each pattern. The table follows it. */
  readonly weights: number;
  readonly table: number;
  readonly tableBytes: number;
  readonly groups: number;
}

/** Every sum that takes row i fewer than `radices[i]` times, without the first `skipped` bytes of each row. */
export function tabulateSums(
  space: VectorSpace,
  rows: readonly number[],
  radices: readonly number[],
  skipped = 0,
): PatternTable {
  const { arena, kernels, colors } = space;
  const bytes = space.bytes - skipped;
  const total = radices.reduce((product, radix) => product * radix, 1);
  const groups = Math.ceil(total / 4);
  const tableBytes = kernels.patternTableBytes(total, bytes);
  const weights = arena.zeroed(16 * groups + tableBytes);
  const table = weights + 16 * groups;
  const spare = space.allocate();
  for (let i = 0, count = 1; i < rows.length; count *= radices[i++]) {
    kernels.extendPatterns(table, bytes, count, rows[i] + skipped, radices[i], colors, spare);
  }
  return { weights, table, tableBytes, groups };
}
