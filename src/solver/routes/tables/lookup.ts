// A small puzzle with two colours and few quiet patterns: a generalised inverse, applied by the Method of Four
// Russians. A table for each byte of the board (each nibble, if it is one word) gives one solution and the
// syndrome, which is zero if the board is solvable. Then the solution is compared with each other one.
// Cost: one elimination, then cells / 8 lookups and 2^nullity counts a board. For such tables see Albrecht, Bard
// and Hart, "Efficient multiplication of dense matrices over GF(2)".
import { bitAt, flipBit, wordsFor } from "../../../algebra/bits.ts";
import { reducedEchelon } from "../../../gf2/dense.ts";
import type { LookupTable, Matrix } from "../../system.ts";
import { InverseTable, recordWords } from "./lookup-kernels.ts";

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
  const words = recordWords(cells, buttons + checked.length);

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
