import { lastWordMask, wordsFor } from "../../../algebra/bits.ts";
import { type Arena, withArena } from "../../../wasm/arena.ts";

/** Boards in, and counts and presses out, for one slice: with the tables, they fit the second-level cache. */
const SLICE_BYTES = 192 << 10;

/** A kernel may read and write this far past the end of each of its arrays. */
export const SPARE_WORDS = 16;

/** Solves `count` boards. */
export type SliceSolver = (boards: number, count: number, counts: number, presses: number) => void;

/** Tables that give the shortest solutions of packed boards. */
export abstract class BatchTable {
  protected readonly cells: number;
  protected readonly boardWords: number;
  protected readonly pressWords: number;

  constructor(cells: number, buttons: number) {
    this.cells = cells;
    this.boardWords = wordsFor(cells);
    this.pressWords = wordsFor(buttons);
  }

  abstract shortest(change: Uint32Array): { presses: Uint32Array; count: number } | null;

  /** A solver for the nearest of `targets`, which are packed boards. It lasts as long as the job. */
  protected abstract sliceSolver(arena: Arena, targets: Uint32Array): SliceSolver;

  /** Fills `counts` and `presses`, a slice at a time. Stops, and returns false, at a bit past a board's cells. */
  solveAll(boards: Uint32Array, targets: Uint32Array, counts: Int32Array, presses: Uint32Array): boolean {
    const { boardWords, pressWords } = this;
    const sliceBoards = 16 * Math.ceil(SLICE_BYTES / (64 * (boardWords + pressWords + 1)));
    const unsignedCounts = new Uint32Array(counts.buffer, counts.byteOffset, counts.length);
    return withArena((arena) => {
      const solveSlice = this.sliceSolver(arena, targets);
      const slice = arena.alloc(4 * (sliceBoards * boardWords + SPARE_WORDS)) / 4;
      const sliceCounts = arena.alloc(4 * (sliceBoards + SPARE_WORDS)) / 4;
      const slicePresses = arena.alloc(4 * (sliceBoards * Math.max(1, pressWords) + SPARE_WORDS)) / 4;
      const { u32, kernels } = arena;
      for (let done = 0; done < counts.length; done += sliceBoards) {
        const count = Math.min(sliceBoards, counts.length - done);
        u32.set(boards.subarray(done * boardWords, (done + count) * boardWords), slice);
        u32.fill(0, slice + count * boardWords, slice + count * boardWords + SPARE_WORDS);
        if ((kernels.uniteLastWords(4 * slice, count, boardWords) & ~lastWordMask(this.cells)) !== 0)
          return false;
        solveSlice(4 * slice, count, 4 * sliceCounts, 4 * slicePresses);
        unsignedCounts.set(u32.subarray(sliceCounts, sliceCounts + count), done);
        presses.set(u32.subarray(slicePresses, slicePresses + count * pressWords), done * pressWords);
      }
      return true;
    });
  }
}
