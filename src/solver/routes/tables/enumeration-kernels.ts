import { type Arena, Resident, withArena } from "../../../wasm/arena.ts";
import { BatchTable, type SliceSolver } from "./batch.ts";

/** The 2^16 enumeration: see assembly/tables/enumeration.ts. */
export class LeaderTable extends BatchTable {
  readonly #cared: number;
  readonly #entries: Uint32Array;
  /** The table for the last batch's targets, in which a board takes one load whatever the goal. */
  #retargeted: { targets: string; entries: Resident } | undefined;

  /** `effects` has a word for each button, and `cared` a bit for each cell that matters. */
  constructor(cells: number, effects: Uint32Array, cared: number) {
    super(cells, effects.length);
    this.#cared = cared;
    this.#entries = withArena((arena) => {
      const table = arena.alloc(4 << cells);
      arena.kernels.fillTable(table, cells, arena.put(effects), effects.length);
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
