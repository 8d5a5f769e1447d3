import { withArena } from "../../../wasm/arena.ts";
import type { VectorSpace } from "../vectors.ts";

/** The kernels work on whole cache lines. A smaller block repeats itself to fill one. */
const MIN_BLOCK_BITS = 5;

/** What scoring the sums of up to 64 patterns needs. Choice c is at place `c % 2^blockBits` of its block. */
export interface ScoredColumns {
  /** The address of the columns; see assembly/search/binary/columns.ts. */
  readonly columns: number;
  /** Where each run of columns ends. Every run but the first has a further pattern, taken if that is better. */
  readonly ends: Uint32Array;
  /** What pressing every button that the columns stand for would cost. */
  readonly buttons: number;
  readonly blockBits: number;
  /** Whether scores may pass 16 bits. */
  readonly wide: boolean;
}

/** Merges the buttons of words `from` to `to` of `mask` into the `count` columns at `columns`. Returns the new count. */
export function addColumns(
  { kernels, objective }: VectorSpace,
  { columns, count }: { columns: number; count: number },
  { mask, start, rows }: { mask: number; start: number; rows: readonly number[] },
  from: number,
  to: number,
): number {
  return withArena((arena) => {
    const end = columns + count * kernels.COLUMN_BYTES.value;
    const list = arena.put(Uint32Array.from(rows));
    const total = count + kernels.gatherColumns(objective, mask, start, list, rows.length, from, to, end);
    const slotBits = Math.min(rows.length + 2, 33 - Math.clz32(total));
    return kernels.mergeColumns(columns, total, arena.zeroed(4 << slotBits), slotBits);
  });
}

/**
 * Scores blocks from `from` until `to`, or until one has choices of at most `limit` presses, and returns the
 * first block that was not scored. `take` gets those choices in order, as `count` pairs of a place and its
 * presses at the address `hits`; with `onlyBest`, just the ones with the block's fewest presses.
 */
export function scanBlocks(
  { columns, ends, buttons, blockBits, wide }: ScoredColumns,
  from: number,
  to: number,
  { limit, onlyBest }: { limit: number; onlyBest: boolean },
  take: (hits: number, count: number, block: number) => void,
): number {
  return withArena((arena) => {
    const { kernels } = arena;
    const bits = Math.max(blockBits, MIN_BLOCK_BITS);
    const scores = arena.alloc(8 << bits);
    const least = Math.min(Math.max(buttons - 2 * limit, wide ? -buttons : -0x8000), 2 ** 31 - 1);
    const runs = arena.put(ends);
    const block =
      from + kernels.scanBlocks(columns, runs, ends.length, from, to - from, bits, wide, least, scores);
    if (block === to) return to;
    const hits = arena.alloc(8 << bits);
    const floor = onlyBest ? kernels.peakScore(scores, bits, wide) : least;
    take(hits, kernels.collectScores(scores, 1 << blockBits, wide, floor, buttons, hits), block);
    return block + 1;
  });
}
