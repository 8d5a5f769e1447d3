// Up to 16 cells and 16 buttons, with two colours: a syndrome decoding table, which holds the coset leader
// (the shortest solution) of every board. It is filled by going through all press patterns in Gray-code order.
// Cost: 2^buttons steps once, then one load a board.
// See https://hunterlehmann.github.io/MATH-4012/course/activity-linear-code-decoding.html.
import { lastWordMask } from "../../../algebra/bits.ts";
import { type Arena, Resident, withArena } from "../../../wasm/arena.ts";
import type { Matrix } from "../../system.ts";
import { BatchTable, type SliceSolver } from "./batch.ts";

export class EnumerationTable extends BatchTable {
  /** A bit for each cell that matters. */
  readonly #cared: number;
  readonly #entries: Uint32Array;
  /** The table for the last batch's targets, in which a board takes one load whatever the goal. */
  #retargeted: { targets: string; entries: Resident } | undefined;

  constructor({ rows: buttons, columns: cells, entries: effects }: Matrix, ignored: Uint32Array | null) {
    super(cells, buttons);
    this.#cared = lastWordMask(cells) & ~(ignored?.[0] ?? 0);
    this.#entries = withArena((arena) => {
      const table = arena.alloc(4 << cells);
      arena.kernels.fillTable(table, cells, arena.put(effects), buttons);
      return arena.takeWords(table, 1 << cells);
    });
  }

  shortest(change: Uint32Array): { presses: Uint32Array; count: number } | null {
    const entry = this.#entries[change[0]] | 0;
    if (entry < 0) return null;
    const presses = new Uint32Array(this.pressWords);
    presses[0] = entry & 0xffff;
    return { presses, count: entry >> 16 };
  }

  protected sliceSolver(arena: Arena, targets: Uint32Array): SliceSolver {
    const { cells } = this;
    if (this.#retargeted?.targets !== targets.join()) {
      const retargeted = arena.alloc(4 << cells);
      arena.kernels.retargetTable(
        arena.put(this.#entries),
        cells,
        this.#cared,
        arena.put(targets),
        targets.length,
        retargeted,
      );
      this.#retargeted = {
        targets: targets.join(),
        entries: new Resident(arena.takeWords(retargeted, 1 << cells)),
      };
    }
    const table = arena.locate(this.#retargeted.entries);
    return (boards, count, counts, presses) =>
      arena.kernels.solveByTable(table, boards, count, counts, presses);
  }
}
