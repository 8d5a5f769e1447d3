import { lastWordMask, wordsFor } from "../bits.ts";
import { type Arena, Resident, withArena } from "./arena.ts";

/** Boards in, and counts and presses out, for one slice: small enough to stay in the second-level cache. */
const SLICE_BYTES = 96 << 10;

/** Solves `count` boards, each for the nearest of the targets. It may write over the boards. */
type Kernel = (
  arena: Arena,
  boards: number,
  count: number,
  targets: number,
  targetCount: number,
  counts: number,
  presses: number,
) => void;

/** Shortest solutions of packed boards, straight from tables. */
export class Batch {
  readonly #kernel: Kernel;
  readonly #boardWords: number;
  readonly #pressWords: number;

  constructor(cells: number, buttons: number, kernel: Kernel) {
    this.#kernel = kernel;
    this.#boardWords = wordsFor(cells);
    this.#pressWords = wordsFor(buttons);
  }

  shortest(change: Uint32Array): { presses: Uint32Array; count: number } | null {
    return withArena((arena) => {
      const boardWords = this.#boardWords;
      const pressWords = this.#pressWords;
      // Four blocks of whole vectors: the count, a zero target, the board and the presses.
      const block = 16 * Math.ceil(boardWords / 4);
      const counts = arena.alloc(32 + 2 * block + 4 * pressWords);
      const target = counts + 16;
      const board = target + block;
      const found = board + block;
      for (let i = 0; i < boardWords; i++) {
        arena.u32[target / 4 + i] = 0;
        arena.u32[board / 4 + i] = change[i];
      }
      this.#kernel(arena, board, 1, target, 1, counts, found);
      const count = arena.u32[counts / 4] | 0;
      if (count < 0) return null;
      const presses = new Uint32Array(pressWords);
      for (let i = 0; i < pressWords; i++) presses[i] = arena.u32[found / 4 + i];
      return { presses, count };
    });
  }

  /** Fills `counts` and `presses`, a slice of `boards` at a time. `targets` are packed boards too. */
  solveAll(boards: Uint32Array, targets: Uint32Array, counts: Int32Array, presses: Uint32Array): void {
    const boardWords = this.#boardWords;
    const pressWords = this.#pressWords;
    const most = Math.ceil(SLICE_BYTES / (4 * (boardWords + pressWords + 1)));
    const unsignedCounts = new Uint32Array(counts.buffer);
    withArena((arena) => {
      const goals = arena.put(targets);
      const slice = arena.alloc(4 * most * boardWords);
      const sliceCounts = arena.alloc(4 * most);
      const slicePresses = arena.alloc(4 * most * pressWords);
      for (let done = 0; done < counts.length; done += most) {
        const count = Math.min(most, counts.length - done);
        arena.write(slice, boards.subarray(done * boardWords, (done + count) * boardWords));
        withArena(() =>
          this.#kernel(arena, slice, count, goals, targets.length / boardWords, sliceCounts, slicePresses),
        );
        unsignedCounts.set(arena.u32.subarray(sliceCounts / 4, sliceCounts / 4 + count), done);
        presses.set(
          arena.u32.subarray(slicePresses / 4, slicePresses / 4 + count * pressWords),
          done * pressWords,
        );
      }
    });
  }
}

/** The first of some packed boards that has a bit set past its `cells`, or -1. */
export function firstWithStrayBits(boards: Uint32Array, cells: number): number {
  if (cells % 32 === 0) return -1;
  const words = wordsFor(cells);
  const stray = ~lastWordMask(cells);
  for (let last = words - 1; last < boards.length; last += words) {
    if ((boards[last] & stray) !== 0) return (last + 1) / words - 1;
  }
  return -1;
}

/** The 2^16 enumeration. `effects` has a word for each button, and `cared` a bit for each cell that counts. */
export function tableBatch(cells: number, effects: Uint32Array, cared: number): Batch {
  const table = withArena((arena) => {
    const entries = arena.alloc(4 << cells);
    arena.kernels.fillTable(entries, cells, arena.put(effects), effects.length);
    return new Resident(arena.takeWords(entries, 1 << cells));
  });
  return new Batch(cells, effects.length, (arena, boards, count, targets, targetCount, counts, presses) =>
    arena.kernels.solveByTable(
      arena.locate(table),
      cared,
      boards,
      count,
      targets,
      targetCount,
      counts,
      presses,
    ),
  );
}

/** A linear map from changes to presses and a syndrome, as assembly/puzzle/lookup.ts reads it. */
export interface Records {
  readonly cells: number;
  readonly buttons: number;
  /** The length of a record: 1, or a multiple of 4. */
  readonly words: number;
  /** A record for each bit of a board's words. */
  readonly ofCells: Uint32Array;
  /** A record for each quiet generator, the one that matters least to the tie-break first. */
  readonly ofQuiet: Uint32Array;
}

export function lookupBatch({ cells, buttons, words, ofCells, ofQuiet }: Records): Batch {
  const subsets = (records: Uint32Array, count: number, bits: number): Resident =>
    withArena((arena) => {
      const length = (count * words) << bits;
      const tables = arena.alloc(4 * length);
      arena.kernels.fillSubsets(tables, count, bits, arena.put(records), 4 * words);
      return new Resident(arena.takeWords(tables, length));
    });
  const tables = subsets(ofCells, 4 * wordsFor(cells), 8);
  const quiet = subsets(ofQuiet, 1, ofQuiet.length / words);
  const patterns = 1 << (ofQuiet.length / words);
  const syndrome = ~lastWordMask(buttons);
  const pressWords = wordsFor(buttons);
  const inWords: Kernel = (arena, boards, count, targets, targetCount, counts, presses) =>
    arena.kernels.solveByWords(
      arena.locate(tables),
      arena.locate(quiet),
      patterns,
      syndrome,
      boards,
      count,
      targets,
      targetCount,
      counts,
      presses,
    );
  const inVectors: Kernel = (arena, boards, count, targets, targetCount, counts, presses) =>
    arena.kernels.solveByVectors(
      arena.locate(tables),
      arena.locate(quiet),
      patterns,
      cells,
      4 * words,
      pressWords,
      arena.alloc(4 * words),
      boards,
      count,
      targets,
      targetCount,
      counts,
      presses,
    );
  return new Batch(cells, buttons, words === 1 ? inWords : inVectors);
}
