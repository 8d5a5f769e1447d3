// A small puzzle with few quiet patterns, and any number of colours. The Howell form is the echelon form that works
// modulo any number: reducing a board by it gives one solution, which is then compared with each other one.
// Cost: one elimination, then at most `cells` row additions, and one count for each quiet pattern, a board.
// See Storjohann and Mulders, "Fast Algorithms for Linear Algebra Modulo N", 1998.
import { byteRing, type Vector } from "../../../algebra/ring.ts";
import { type Layout, liveButtonsOf } from "../../../board/layout.ts";
import { Resident, withArena } from "../../../wasm/arena.ts";
import { takeVector } from "../../../wasm/vectors.ts";
import type { Presser } from "../../presser.ts";
import type { Candidate, LookupTable } from "../../system.ts";

/** The most cells, and buttons, that the kernels have room for. */
export const MAX_SMALL_SIDE = 256;

/** `length` rounded up to whole vectors, of which there is at least one. */
const padded = (length: number): number => Math.ceil((length || 1) / 16) * 16;

export class SmallTable implements LookupTable {
  /** The number of quiet patterns, which is the number of solutions that a solvable board has. */
  readonly patterns: number;
  readonly #layout: Layout;
  readonly #table: Resident;

  constructor(presser: Presser, ignored: Uint32Array | null) {
    const { cells, buttons, colors } = presser.layout;
    this.#layout = presser.layout;
    const live = liveButtonsOf(presser.layout);
    const width = padded(cells) + padded(buttons);
    // The table has a byte an entry, with two colours too.
    const bytes = byteRing(colors);
    const rows = new Uint8Array(live.length * width);
    live.forEach((button, i) => {
      rows.set(bytes.adopt(presser.effect(button, ignored), cells), i * width);
      rows[i * width + padded(cells) + button] = 1;
    });
    [this.patterns, this.#table] = withArena((arena) => {
      const { kernels } = arena;
      const table = arena.alloc(kernels.smallTableRoom(width));
      const patterns = kernels.fillSmallTable(
        table,
        arena.put(rows),
        live.length,
        padded(cells),
        width,
        colors,
      );
      return [patterns, new Resident(arena.takeBytes(table, kernels.smallTableBytes(table)))];
    });
  }

  shortest(board: Vector): Candidate | null {
    const { buttons, colors } = this.#layout;
    return withArena((arena) => {
      const presses = arena.alloc(MAX_SMALL_SIDE);
      const count = arena.kernels.solveSmall(arena.locate(this.#table), arena.put(board), presses);
      return count < 0 ? null : { presses: takeVector(arena, presses, buttons, colors), count };
    });
  }
}
