// A small puzzle with two colours and few quiet patterns: a generalised inverse, applied by the Method of Four
// Russians. A table for each byte of the board gives one solution and the syndrome, which is zero if the board is
// solvable. Then the solution is compared with each other one.
// Cost: one elimination, then cells / 8 lookups and 2^nullity counts a board. For such tables see Albrecht, Bard
// and Hart, "Efficient multiplication of dense matrices over GF(2)".
import { bitAt, flipBit, wordsFor } from "../../../algebra/bits.ts";
import type { Layout } from "../../../board/layout.ts";
import { reducedEchelon } from "../../../gf2/dense.ts";
import { Resident, withArena } from "../../../wasm/arena.ts";
import { Inverse } from "../../../wasm/records.ts";
import type { Candidate, LookupTable, Matrix } from "../../system.ts";

/** A kernel may read and write this far past the end of each of its arrays. */
export const SPARE_WORDS = 16;

/** A record has `words` words, of which the first `bits` bits are presses and then a syndrome. */
interface Records {
  /** The fields of an `Inverse`. */
  readonly header: Uint32Array;
  readonly bits: number;
  readonly words: number;
  /** One for each bit of a board's words. */
  readonly ofCells: Uint32Array;
  /** One for each quiet generator, the one that matters least to the tie-break first. */
  readonly ofQuiet: Uint32Array;
}

type Inverted = { readonly layout: Layout; readonly ignored: Uint32Array | null; effects(): Matrix };

/**
 * Reduces the rows (effect of a button | that button). A row that starts at a cell then gives presses that
 * flip it and only cells where no row starts: those are the syndrome. The other rows are quiet, and since all
 * rows are reduced, counting through them from the last up follows the tie-break.
 */
export function invert(problem: Inverted): Records {
  const [{ idle }, ignored] = [problem.layout, problem.ignored];
  const { rows: buttons, columns: cells, entries } = problem.effects();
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
  const bits = buttons + checked.length;
  const words = 8 * Math.ceil(bits / 256);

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
  const rank = pivots.length - nullity;
  const header = Inverse({ cells, buttons, checks: checked.length, nullity, rank, recordBytes: 4 * words });
  return { header, bits, words, ofCells, ofQuiet };
}

/** Tables of `records`, as one kernel measures them and another fills them. */
export function tabulate(
  { header, ofCells, ofQuiet }: Records,
  bytesOf: (inverse: number) => number,
  fill: (tables: number, ofCells: number, ofQuiet: number) => void,
): Resident {
  return withArena((arena) => {
    const bytes = bytesOf(arena.put(header));
    const tables = arena.zeroed(bytes);
    arena.write(tables, header);
    fill(tables, arena.put(ofCells), arena.put(ofQuiet));
    return new Resident(arena.takeBytes(tables, bytes));
  });
}

export class InverseTable implements LookupTable {
  readonly #pressWords: number;
  readonly tables: Resident;

  constructor(problem: Inverted) {
    this.#pressWords = wordsFor(problem.layout.buttons);
    this.tables = withArena(({ kernels }) =>
      tabulate(invert(problem), kernels.byteTablesBytes, kernels.fillByteTables),
    );
  }

  shortest(board: Uint32Array): Candidate | null {
    return withArena((arena) => {
      const pressWords = this.#pressWords;
      // One allocation for three blocks: the count, the board and the presses.
      const counts = arena.alloc(4 * (1 + board.length + pressWords + SPARE_WORDS)) / 4;
      const found = counts + 1 + board.length;
      for (let i = 0; i < board.length; i++) arena.u32[counts + 1 + i] = board[i];
      arena.kernels.solveByBytes(arena.locate(this.tables), 4 * counts + 4, 1, 4 * counts, 4 * found);
      const count = arena.u32[counts] | 0;
      if (count < 0) return null;
      const presses = new Uint32Array(pressWords);
      for (let i = 0; i < pressWords; i++) presses[i] = arena.u32[found + i];
      return { presses, count };
    });
  }
}
