// A small puzzle with two colours and few quiet patterns: a generalised inverse, applied by the Method of Four
// Russians. A table for each byte of the board (each nibble, if it is one word) gives one solution and the
// syndrome, which is zero if the board is solvable. Then the solution is compared with each other one.
// Cost: one elimination, then cells / 8 lookups and 2^nullity counts a board. For such tables see Albrecht, Bard
// and Hart, "Efficient multiplication of dense matrices over GF(2)".
import { bitAt, flipBit, wordsFor } from "../../../algebra/bits.ts";
import { reducedEchelon } from "../../../gf2/dense.ts";
import { type Arena, Resident, withArena } from "../../../wasm/arena.ts";
import { Inverse } from "../../../wasm/records.ts";
import type { LookupTable, Matrix } from "../../system.ts";
import { BatchTable, type SliceSolver, SPARE_WORDS } from "./batch.ts";

/**
 * Reduces the rows (effect of a button | that button). A row that starts at a cell then gives presses that
 * flip it and only cells where no row starts: those are the syndrome. The other rows are quiet, and since all
 * rows are reduced, counting through them from the last up follows the tie-break.
 */
export function lookupTable(
  effects: Matrix,
  ignored: Uint32Array | null,
  idle: Uint32Array | null,
): LookupTable {
  const { rows: buttons, columns: cells, entries } = effects;
  const cellWords = wordsFor(cells);
  const rowWords = cellWords + wordsFor(buttons);
  const rows = new Uint32Array(buttons * rowWords);
  for (let button = 0; button < buttons; button++) {
    rows.set(entries.subarray(button * cellWords, (button + 1) * cellWords), button * rowWords);
    if (idle === null || bitAt(idle, button) === 0)
      flipBit(rows, 32 * (button * rowWords + cellWords) + button);
  }
  const { words: reduced, pivots } = reducedEchelon(buttons, 32 * rowWords, rows);
  const pressesOf = (row: number): Uint32Array =>
    reduced.subarray(row * rowWords + cellWords, (row + 1) * rowWords);

  const rowAt = new Map(pivots.map((pivot, row) => [pivot, row]));
  const checked = Array.from({ length: cells }, (_, cell) => cell).filter(
    (cell) => !rowAt.has(cell) && (ignored === null || bitAt(ignored, cell) === 0),
  );
  const words = withArena(({ kernels }) => kernels.recordWords(cells, buttons + checked.length));

  const ofCells = new Uint32Array(32 * cellWords * words);
  for (let cell = 0; cell < cells; cell++) {
    const row = rowAt.get(cell);
    if (row !== undefined) ofCells.set(pressesOf(row), cell * words);
    checked.forEach((other, i) => {
      const isLeft = row === undefined ? other === cell : bitAt(reduced, 32 * row * rowWords + other) === 1;
      if (isLeft) flipBit(ofCells, 32 * cell * words + buttons + i);
    });
  }
  const nullity = pivots.filter((pivot) => pivot >= cells).length;
  const ofQuiet = new Uint32Array(nullity * words);
  for (let i = 0; i < nullity; i++) ofQuiet.set(pressesOf(pivots.length - 1 - i), i * words);
  return new InverseTable({ cells, buttons, checks: checked.length, words, ofCells, ofQuiet });
}

/** A linear map from changes to presses and a syndrome, as assembly/tables/lookup.ts reads it. */
interface Records {
  readonly cells: number;
  readonly buttons: number;
  /** The bits of the syndrome, which follow the presses. */
  readonly checks: number;
  /** The length of a record, in words. */
  readonly words: number;
  /** A record for each bit of a board's words. */
  readonly ofCells: Uint32Array;
  /** A record for each quiet generator, the one that matters least to the tie-break first. */
  readonly ofQuiet: Uint32Array;
}

/** A prepared inverse, applied through a table for each nibble or byte of the board. */
class InverseTable extends BatchTable {
  readonly #words: number;
  readonly #tables: Resident;

  constructor({ cells, buttons, checks, words, ofCells, ofQuiet }: Records) {
    super(cells, buttons);
    const nullity = ofQuiet.length / words;
    this.#words = words;
    this.#tables = withArena((arena) => {
      const { kernels } = arena;
      const bytes =
        words === 1 ? kernels.planeTablesBytes(nullity) : kernels.byteTablesBytes(cells, nullity, 4 * words);
      const tables = arena.zeroed(bytes);
      arena.write(tables, Inverse({ cells, buttons, checks, nullity }));
      const fill = words === 1 ? kernels.fillPlaneTables : kernels.fillByteTables;
      fill(tables, arena.put(ofCells), arena.put(ofQuiet));
      return new Resident(arena.takeBytes(tables, bytes));
    });
  }

  shortest(change: Uint32Array): { presses: Uint32Array; count: number } | null {
    return withArena((arena) => {
      const { boardWords, pressWords } = this;
      // One allocation for four blocks: the count, a goal of one zero target, the board and the presses.
      const block = Math.max(boardWords, pressWords) + SPARE_WORDS;
      const counts = arena.alloc(4 * 4 * block) / 4;
      const goal = counts + block;
      const board = goal + block;
      const found = board + block;
      arena.u32[goal] = 1;
      for (let i = 0; i < boardWords; i++) {
        arena.u32[goal + 1 + i] = 0;
        arena.u32[board + i] = change[i];
      }
      this.#kernel(arena)(arena.locate(this.#tables), 4 * goal, 4 * board, 1, 4 * counts, 4 * found);
      const count = arena.u32[counts] | 0;
      if (count < 0) return null;
      const presses = new Uint32Array(pressWords);
      for (let i = 0; i < pressWords; i++) presses[i] = arena.u32[found + i];
      return { presses, count };
    });
  }

  protected sliceSolver(arena: Arena, targets: Uint32Array): SliceSolver {
    const goal = arena.put(Uint32Array.of(targets.length / this.boardWords, ...targets));
    const tables = arena.locate(this.#tables);
    return (...slice) => this.#kernel(arena)(tables, goal, ...slice);
  }

  #kernel({ kernels }: Arena): Arena["kernels"]["solveByBytes"] {
    return this.#words === 1 ? kernels.solveByPlanes : kernels.solveByBytes;
  }
}
