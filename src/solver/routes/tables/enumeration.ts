// Up to 16 cells and 16 buttons, with two colours: a syndrome decoding table, which holds the coset leader
// (the shortest solution) of every board. It is filled by going through all press patterns in Gray-code order.
// Cost: 2^buttons steps once, then one load a board.
// See https://hunterlehmann.github.io/MATH-4012/course/activity-linear-code-decoding.html.
import { wordsFor } from "../../../algebra/bits.ts";
import { withArena } from "../../../wasm/arena.ts";
import type { Candidate, LookupTable, Matrix } from "../../system.ts";

export class EnumerationTable implements LookupTable {
  readonly entries: Uint32Array;
  readonly #pressWords: number;

  constructor({ rows: buttons, columns: cells, entries: effects }: Matrix) {
    this.#pressWords = wordsFor(buttons);
    this.entries = withArena((arena) => {
      const table = arena.alloc(4 << cells);
      arena.kernels.fillTable(table, cells, arena.put(effects), buttons);
      return arena.takeWords(table, 1 << cells);
    });
  }

  shortest(board: Uint32Array): Candidate | null {
    const entry = this.entries[board[0]] | 0;
    if (entry < 0) return null;
    const presses = new Uint32Array(this.#pressWords);
    presses[0] = entry & 0xffff;
    return { presses, count: entry >> 16 };
  }
}
