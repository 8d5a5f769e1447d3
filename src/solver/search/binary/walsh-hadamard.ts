// Maximum-likelihood decoding by the fast Hadamard transform. Buttons that every row treats alike become one
// weighted column, and the press counts of all 2^k sums of k rows are then the Walsh–Hadamard transform of the
// weights. It is computed a block at a time. Cost: a fraction of a nanosecond a solution, however large the board.
// See Be'ery and Snyders, "Optimal Soft Decision Block Decoders Based on Fast Hadamard Transform", 1986.

import { STEP_NS, type Work } from "../../../base/work.ts";
import { withArena } from "../../../wasm/arena.ts";
import { Coset, ScoreBlocks } from "../../../wasm/records.ts";
import { cutter } from "../slices.ts";
import type { Assignment } from "../subproblem.ts";
import { inUnits, narrow } from "../units.ts";
import type { VectorSpace } from "../vectors.ts";

/** The bits of a column's signature. */
export const MAX_TRANSFORMED_ROWS = 64;
/** More columns than this would make one block take longer than the time limit may be overrun. */
export const MAX_COLUMNS = 2 ** 20;
/** Words that are turned into columns between two pauses. */
const CHUNK_WORDS = 1 << 11;
/** 2^12 scores are three whole passes, well inside the first-level cache. */
const BLOCK_BITS = 12;
/** The least and the most that a block is changed to, and the bits that one pass of the transform takes. */
const MIN_BLOCK_BITS = 6;
const MAX_BLOCK_BITS = 21;
const PASS_BITS = 3;
/** Scores have 32 bits, so all buttons together may cost this much. */
export const MAX_TOTAL_COST = 2 ** 30;
/** The time for each score of a block, and for each column that is added to it. */
export const SCORE_NS = 0.25;
const COLUMN_NS = 1.5;

/** Scores the sums of up to 64 rows. Choice c is at place `c % 2^blockBits` of its block. */
export interface Transform {
  readonly space: VectorSpace;
  /** As in `ScoreBlocks`; see assembly/search/binary/walsh-hadamard.ts. */
  readonly columns: number;
  readonly ends: Uint32Array;
  readonly buttons: number;
  readonly blockBits: number;
  readonly wide: boolean;
  /** The presses that no choice can avoid, since buttons of one column disagree. */
  readonly floor: number;
  readonly blocks: number;
  readonly blockNs: number;
}

export interface CosetTransform extends Transform {
  /** The address of the solution that a choice stands for. It is good until the next call. */
  solution(choice: bigint): number;
}

/** What a scan looks for. */
export interface Filter {
  /** The most presses that are of interest at present. */
  limit(): number;
  /** Whether only the fewest presses of each block are. */
  readonly onlyBest: boolean;
  /** Takes a choice within the limit, and returns the time that this took. Choices come in rising order. */
  visit(choice: bigint, count: number): number;
}

/** The transform of `columns` for `bits` rows, with blocks that span at most `maxBlockBits` of them. */
export function transformOfColumns(
  space: VectorSpace,
  { columns, ends, buttons }: Pick<Transform, "columns" | "ends" | "buttons">,
  bits: number,
  maxBlockBits = bits,
): Transform {
  const count = ends[ends.length - 1];
  const maxScore = space.kernels.sumMagnitudes(columns, count);
  const timeAt = (blockBits: number): number =>
    ends.length * (SCORE_NS * 2 ** blockBits + 50) + COLUMN_NS * count;
  // Blocks grow by whole passes until the columns are the smaller cost, and shrink if they would take long.
  let blockBits = BLOCK_BITS;
  while (blockBits < MAX_BLOCK_BITS && COLUMN_NS * count > timeAt(blockBits) / 2) blockBits += PASS_BITS;
  while (
    blockBits > Math.max(MIN_BLOCK_BITS, bits - 52) &&
    ends.length > 1 &&
    timeAt(blockBits) > 4 * STEP_NS
  )
    blockBits--;
  blockBits = Math.min(blockBits, maxBlockBits);
  const [floor, blocks, wide] = [(buttons - maxScore) / 2, 2 ** (bits - blockBits), maxScore > 0x7fff];
  return { space, columns, ends, buttons, blockBits, floor, blocks, blockNs: timeAt(blockBits), wide };
}

/**
 * The transform that counts the buttons in `masks` for `start` plus any of `rows`; null if it has too many columns.
 * Each mask but the first is also a further row, which is taken if that saves presses.
 */
export function* transformOf(
  space: VectorSpace,
  masks: readonly number[],
  start: number,
  rows: readonly number[],
  maxBlockBits?: number,
): Work<CosetTransform | null> {
  const { arena, kernels, objective } = space;
  const columnBytes = kernels.COLUMN_BYTES.value;
  const words = space.length / 32;
  const ends = new Uint32Array(masks.length);
  let buttons = 0;
  let count = 0;
  for (const mask of masks) {
    buttons += space.cost(mask);
    count += space.weigh(mask);
    yield space.passNs + space.costNs;
  }
  const columns = arena.alloc(columnBytes * Math.min(count, MAX_COLUMNS + 32 * CHUNK_WORDS));
  const coset = arena.put(Coset({ objective, start, rows: space.putList(rows), count: rows.length }));
  for (let run = 0, earlier = 0; run < masks.length; earlier = ends[run++]) {
    const first = columns + earlier * columnBytes;
    let kept = 0;
    for (let from = 0; from < words; from += CHUNK_WORDS) {
      const to = Math.min(from + CHUNK_WORDS, words);
      const total = kept + kernels.gatherColumns(coset, masks[run], from, to, first + kept * columnBytes);
      const slotBits = Math.min(rows.length + 2, 33 - Math.clz32(total));
      kept = withArena(() => kernels.mergeColumns(first, total, arena.zeroed(4 << slotBits), slotBits));
      if (earlier + kept > MAX_COLUMNS) return null;
      yield (to - from) * (run === 0 ? 300 : 30) + 8 * kept + 1000;
    }
    ends[run] = earlier + kept;
  }
  const presses = space.allocate();
  const solution = (choice: bigint): number => kernels.writeChoice(coset, choice, space.bytes, presses);
  const transform = transformOfColumns(space, { columns, ends, buttons }, rows.length, maxBlockBits);
  return Object.assign(transform, { solution });
}

/**
 * Scores a step's worth of blocks from `from` towards `to`, or until one has choices of at most `limit` presses.
 * Returns the next block, and those choices in order, as pairs of a place and its presses.
 */
export function scoreBlocks(
  transform: Transform,
  from: number,
  to: number,
  limit: number,
  onlyBest: boolean,
): [next: number, hits: Uint32Array | null] {
  const { space, columns, ends, buttons, blockBits: bits, blockNs, wide } = transform;
  const count = Math.min(Math.ceil(STEP_NS / blockNs), to - from);
  const least = Math.min(Math.max(buttons - 2 * limit, wide ? -buttons : -0x8000), 2 ** 31 - 1);
  return withArena((arena) => {
    // The kernels score at least 32 choices.
    const [scores, hits] = [arena.alloc(8 << Math.max(bits, 5)), arena.alloc(8 << bits)];
    const blocks = arena.put(
      ScoreBlocks({ columns, ends: arena.put(ends), runs: ends.length, buttons, bits, wide: +wide, scores }),
    );
    const passed = space.kernels.scoreBlocks(blocks, from, count, least);
    if (passed === count) return [from + count, null];
    const found = space.kernels.collectScores(blocks, least, onlyBest, hits);
    return [from + passed + 1, arena.takeWords(hits, 2 * found)];
  });
}

/** Scores blocks `from` to `to`, and tells `onBlocks` how many more are done. */
export function* scan(
  transform: Transform,
  from: number,
  to: number,
  filter: Filter,
  onBlocks?: (blocks: number) => void,
): Work {
  for (let block = from; block < to; ) {
    const [next, hits] = scoreBlocks(transform, block, to, filter.limit(), filter.onlyBest);
    let workNs = (next - block) * transform.blockNs;
    for (let i = 0; hits && i < hits.length; i += 2) {
      if (hits[i + 1] > filter.limit()) continue;
      workNs += filter.visit(
        (BigInt(next - 1) << BigInt(transform.blockBits)) + BigInt(hits[i]),
        hits[i + 1],
      );
      if (workNs < STEP_NS) continue;
      yield workNs;
      workNs = 0;
    }
    onBlocks?.(next - block);
    block = next;
    yield workNs;
  }
}

/** Scores the blocks of a slice, or the units of it that the feed gives. */
export function scanSlice(transform: Transform, { slice, feed, report }: Assignment, filter: Filter): Work {
  const [first, last] = cutter(transform.blocks, slice)(0);
  const items = last - first;
  // What a visit takes is not forecast, and a filter that lets every choice through may pay it for each.
  const line = { ns: items * transform.blockNs, items, isUneven: !filter.onlyBest };
  return inUnits(feed, line, (unit) => {
    const [from, to] = narrow([first, last], unit);
    let done = from - first;
    return scan(transform, from, to, filter, (blocks) => {
      done += blocks;
      report(done / items, transform.blocks * transform.blockNs);
    });
  });
}

/** The first choice of the whole transform that has the fewest presses. */
export function* fewestIn(transform: Transform): Work<{ choice: bigint; count: number }> {
  let fewest = { choice: 0n, count: transform.buttons + 1 };
  const visit = (choice: bigint, count: number): number => {
    fewest = { choice, count };
    return 0;
  };
  yield* scan(transform, 0, transform.blocks, { limit: () => fewest.count - 1, onlyBest: true, visit });
  return fewest;
}
