// Passes the packed boards of `solveMany` through wasm memory, a chunk at a time.
import batchesPart from "../../../build/parts/batches.js";
import { lastWordMask, wordsFor } from "../../algebra/bits.ts";
import type { Layout } from "../../board/layout.ts";
import { type Arena, withArena } from "../../wasm/arena.ts";
import type { PartKernels } from "../../wasm/module.ts";
import { partKernels } from "../../wasm/parts.ts";
import { SPARE_WORDS } from "../routes/tables/lookup.ts";

/** Boards in, and counts and presses out, for one chunk: with the tables, they fit the second-level cache. */
const CHUNK_BYTES = 192 << 10;
/** Bit slices take this many boards at a time, so a chunk has room for a multiple of it. */
export const STEP_BOARDS = 512;

/** Solves `count` boards, which it may change. */
export type ChunkSolver = (boards: number, count: number, counts: number, presses: number) => void;
/** Gives a solver for the nearest of `targets`, which are packed boards. It lasts as long as the job. */
export type Batch = (arena: Arena, targets: Uint32Array) => ChunkSolver;

export const batchKernels = (arena: Arena): PartKernels => partKernels(arena, batchesPart);

const chunkBoards = ({ cells, buttons }: Layout): number =>
  STEP_BOARDS * Math.ceil(CHUNK_BYTES / (4 * STEP_BOARDS * (wordsFor(cells) + wordsFor(buttons) + 1)));
const chunkRoom = (arena: Arena, layout: Layout, bits: number): number =>
  arena.alloc(4 * (chunkBoards(layout) * wordsFor(bits || 1) + SPARE_WORDS));

/** The batch of a solver that knows only the goal of all off. */
export function targetByTarget(layout: Layout, solverFor: (arena: Arena) => ChunkSolver): Batch {
  const [boardWords, pressWords] = [wordsFor(layout.cells), wordsFor(layout.buttons)];
  return (arena, targets) => {
    const [kernels, solve, goal] = [batchKernels(arena), solverFor(arena), arena.put(targets)];
    const [rivalCounts, rivals] = [chunkRoom(arena, layout, 1), chunkRoom(arena, layout, layout.buttons)];
    return (boards, count, counts, presses) => {
      for (let at = 0; at < targets.length; at += boardWords) {
        if (at > 0) kernels.addTarget(boards, count, boardWords, goal + 4 * (at - boardWords));
        kernels.addTarget(boards, count, boardWords, goal + 4 * at);
        solve(boards, count, at === 0 ? counts : rivalCounts, at === 0 ? presses : rivals);
        if (at > 0) kernels.keepShorter(count, pressWords, counts, presses, rivalCounts, rivals);
      }
    };
  };
}

/** Fills `counts` and `presses`. Stops, and returns false, at a bit past a board's cells. */
export function solveBatch(
  batch: Batch,
  layout: Layout,
  boards: Uint32Array,
  targets: Uint32Array,
  { counts, presses }: { counts: Int32Array; presses: Uint32Array },
): boolean {
  const { cells, buttons } = layout;
  const [boardWords, pressWords, most] = [wordsFor(cells), wordsFor(buttons), chunkBoards(layout)];
  return withArena((arena) => {
    const [kernels, solve] = [batchKernels(arena), batch(arena, targets)];
    const chunk = chunkRoom(arena, layout, cells) / 4;
    const chunkCounts = chunkRoom(arena, layout, 1) / 4;
    const chunkPresses = chunkRoom(arena, layout, buttons) / 4;
    const { u32 } = arena;
    for (let done = 0; done < counts.length; done += most) {
      const count = Math.min(most, counts.length - done);
      u32.set(boards.subarray(done * boardWords, (done + count) * boardWords), chunk);
      u32.fill(0, chunk + count * boardWords, chunk + count * boardWords + SPARE_WORDS);
      if ((kernels.uniteLastWords(4 * chunk, count, boardWords) & ~lastWordMask(cells)) !== 0) return false;
      solve(4 * chunk, count, 4 * chunkCounts, 4 * chunkPresses);
      counts.set(new Int32Array(u32.buffer, 4 * chunkCounts, count), done);
      presses.set(u32.subarray(chunkPresses, chunkPresses + count * pressWords), done * pressWords);
    }
    return true;
  });
}
