import { finish, inSteps } from "../../base/work.ts";
import { withArena } from "../../wasm/arena.ts";

/** A change, named by the basis buttons that make it, and the presses that making it in one go costs. */
export interface BitMove {
  readonly name: number;
  readonly cost: number;
}

/** How many of the 2^rank changes lie at each distance, given the basis buttons and the other `moves`. */
export function countBitDistances(rank: number, moves: readonly BitMove[]): number[] {
  return withArena((arena) => {
    const { kernels } = arena;
    const distances = arena.alloc(2 ** rank);
    kernels.fillDistances(distances, rank);
    for (const { name, cost } of moves) kernels.allowMove(distances, rank, name, cost);
    const histograms = arena.zeroed(kernels.histogramBytes());
    finish(
      inSteps(2 ** rank, 8, (first, count) => kernels.tallyDistances(distances + first, count, histograms)),
    );
    // No change is further than the rank, and the only zeros are at the end.
    return Array.from({ length: rank + 1 }, (_, at) => kernels.countAtDistance(histograms, at)).filter(
      Boolean,
    );
  });
}
