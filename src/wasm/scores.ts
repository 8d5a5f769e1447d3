import { withArena } from "./arena.ts";

/** Words of one column; assembly/search/columns.ts has the layout. */
export const COLUMN_WORDS = 4;
/** Where a column keeps its weight. */
export const WEIGHT_WORD = 2;
/** The kernels work on whole cache lines. A smaller table repeats itself to fill one. */
const LEAST_BLOCK_BITS = 5;

/** What scoring the sums of up to 64 patterns needs. Choice c is at place `c % 2^blockBits` of its block. */
export interface ScoreTable {
  readonly columns: Uint32Array;
  /** Where each run of columns ends. Every run but the first has a further pattern, taken if that is better. */
  readonly ends: readonly number[];
  /** How many buttons the columns stand for. */
  readonly buttons: number;
  readonly blockBits: number;
  /** Whether scores may pass 16 bits. */
  readonly wide: boolean;
}

export interface Scan {
  /** The first block that was not scored. */
  readonly next: number;
  /** Pairs of a place in block `next - 1` and its number of presses. */
  readonly hits: Uint32Array;
}

/** Makes column `index` stand for one button, which only pattern `row` presses; none does if that is -1. */
export function setColumn(columns: Uint32Array, index: number, row: number, pressed: number): void {
  const at = index * COLUMN_WORDS;
  if (row >= 0) columns[at + (row >>> 5)] = 1 << (row & 31);
  columns[at + WEIGHT_WORD] = 1 - 2 * pressed;
  columns[at + WEIGHT_WORD + 1] = 2 * pressed - 1;
}

/** `columns` merged with those of the buttons of `mask` in words `from` to `to`. */
export function addColumns(
  columns: Uint32Array,
  mask: Uint32Array,
  start: Uint32Array,
  rows: readonly Uint32Array[],
  from: number,
  to: number,
): Uint32Array {
  return withArena((arena) => {
    const words = to - from;
    const vectors = arena.alloc((rows.length + 2) * words * 4);
    const whole = words === mask.length;
    [mask, start, ...rows].forEach((vector, i) => {
      arena.write(vectors + i * words * 4, whole ? vector : vector.subarray(from, to));
    });
    const out = arena.alloc(columns.byteLength + (words + 1) * 32 * COLUMN_WORDS * 4);
    arena.write(out, columns);
    const added = arena.kernels.gatherColumns(vectors, rows.length, words, out + columns.byteLength);
    const count = columns.length / COLUMN_WORDS + added;
    const slotBits = Math.min(rows.length + 2, 33 - Math.clz32(count));
    const left = arena.kernels.mergeColumns(out, count, arena.zeroed(4 << slotBits), slotBits);
    return arena.takeWords(out, left * COLUMN_WORDS);
  });
}

/**
 * Scores blocks from `from` until `to`, or until one has choices of at most `limit` presses.
 * Returns those, in order; with `onlyBest`, just the ones with the block's fewest presses.
 */
export function scanBlocks(
  table: ScoreTable,
  from: number,
  to: number,
  limit: number,
  onlyBest: boolean,
): Scan {
  return withArena((arena) => {
    const { ends, buttons, wide } = table;
    const { kernels } = arena;
    const bits = Math.max(table.blockBits, LEAST_BLOCK_BITS);
    const columns = arena.put(table.columns);
    const scores = arena.alloc(4 << bits);
    const extra = arena.alloc(4 << bits);
    const out = arena.alloc(8 << bits);
    const least = Math.max(buttons - 2 * limit, wide ? -buttons : -0x8000);
    for (let block = from; block < to; block++) {
      kernels.scoreColumns(columns, ends[0], block, bits, wide, scores);
      for (let run = 1; run < ends.length; run++) {
        const first = columns + ends[run - 1] * COLUMN_WORDS * 4;
        kernels.scoreColumns(first, ends[run] - ends[run - 1], block, bits, wide, extra);
        kernels.addMagnitudes(scores, extra, bits, wide);
      }
      const peak = kernels.peakScore(scores, bits, wide);
      if (peak < least) continue;
      const found = kernels.collectScores(scores, 1 << table.blockBits, wide, onlyBest ? peak : least, out);
      const hits = arena.takeWords(out, 2 * found);
      for (let i = 1; i < hits.length; i += 2) hits[i] = (buttons - (hits[i] | 0)) / 2;
      return { next: block + 1, hits };
    }
    return { next: to, hits: new Uint32Array(0) };
  });
}
