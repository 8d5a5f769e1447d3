import { type Arena, Resident, withArena } from "../../../wasm/arena.ts";
import { BatchTable, type SliceSolver, SPARE_WORDS } from "./batch.ts";

/** A linear map from changes to presses and a syndrome, as assembly/tables/lookup.ts reads it. */
export interface Records {
  readonly cells: number;
  readonly buttons: number;
  /** The bits of the syndrome, which follow the presses. */
  readonly checks: number;
  /** The length of a record, from `recordWords`. */
  readonly words: number;
  /** A record for each bit of a board's words. */
  readonly ofCells: Uint32Array;
  /** A record for each quiet generator, the one that matters least to the tie-break first. */
  readonly ofQuiet: Uint32Array;
}

/** The length that the kernels want for a record of `bits` presses and checks. */
export function recordWords(cells: number, bits: number): number {
  return withArena(({ kernels }) => kernels.recordWords(cells, bits));
}

/** A prepared inverse, applied through a table for each nibble or byte of the board. */
export class InverseTable extends BatchTable {
  readonly #words: number;
  readonly #buttons: number;
  readonly #patterns: number;
  readonly #tables: Resident;

  constructor({ cells, buttons, checks, words, ofCells, ofQuiet }: Records) {
    super(cells, buttons);
    const nullity = ofQuiet.length / words;
    this.#words = words;
    this.#buttons = buttons;
    this.#patterns = 1 << nullity;
    this.#tables = withArena((arena) => {
      const { kernels } = arena;
      const bytes =
        words === 1 ? kernels.planeTablesBytes(nullity) : kernels.byteTablesBytes(cells, nullity, 4 * words);
      const common = [arena.zeroed(bytes), arena.put(ofCells), arena.put(ofQuiet), nullity] as const;
      if (words === 1) kernels.fillPlaneTables(...common);
      else kernels.fillByteTables(...common, cells, buttons, checks);
      return new Resident(arena.takeBytes(common[0], bytes));
    });
  }

  shortest(change: Uint32Array): { presses: Uint32Array; count: number } | null {
    return withArena((arena) => {
      const { boardWords, pressWords } = this;
      // One allocation for four blocks: the count, a zero target, the board and the presses.
      const block = Math.max(boardWords, pressWords) + SPARE_WORDS;
      const counts = arena.alloc(4 * 4 * block) / 4;
      const target = counts + block;
      const board = target + block;
      const found = board + block;
      for (let i = 0; i < boardWords; i++) {
        arena.u32[target + i] = 0;
        arena.u32[board + i] = change[i];
      }
      this.#solver(arena, 4 * target, 1)(4 * board, 1, 4 * counts, 4 * found);
      const count = arena.u32[counts] | 0;
      if (count < 0) return null;
      const presses = new Uint32Array(pressWords);
      for (let i = 0; i < pressWords; i++) presses[i] = arena.u32[found + i];
      return { presses, count };
    });
  }

  protected sliceSolver(arena: Arena, targets: Uint32Array): SliceSolver {
    return this.#solver(arena, arena.put(targets), targets.length / this.boardWords);
  }

  #solver(arena: Arena, targets: number, targetCount: number): SliceSolver {
    const { kernels } = arena;
    const tables = arena.locate(this.#tables);
    const patterns = this.#patterns;
    if (this.#words === 1) {
      return (...slice) =>
        kernels.solveByPlanes(tables, patterns, this.cells, this.#buttons, targets, targetCount, ...slice);
    }
    const scratch = arena.alloc(kernels.byteScratchBytes(4 * this.#words));
    return (...slice) => kernels.solveByBytes(tables, scratch, targets, targetCount, ...slice);
  }
}
