// The bitset flip: what a whole board of presses adds to a board, a row at a time.
import { addRun, entryAt, item, placeEntry, sumRun, xorFewBits } from "../common/runs";
import { movedRow, sideOf, stepOf, wraps } from "../common/stencil";

/**
 * Adds to `board` one shifted copy of `presses` for each offset.
 * @param board the cells, row after row
 * @param presses a value for each button
 * @param stencil as stencil.ts lays it out
 * @param offsets how many offsets the stencil has
 * @param colors the number of colours; with 2, vectors are packed bits
 */
export function flipStencil(board: usize, presses: usize, stencil: usize, offsets: u32, colors: u32): void {
  const layers = sideOf(stencil, 0);
  const rows = sideOf(stencil, 1);
  const columns = sideOf(stencil, 2);
  let from = 0;
  for (let layer = 0; layer < layers; layer++) {
    for (let row = 0; row < rows; row++, from += columns) {
      for (let offset: u32 = 0; offset < offsets; offset++) {
        const to = inline.always(movedRow(stencil, offset, layer, row));
        if (to < 0) continue;
        const step = stepOf(stencil, offset, 2);
        addRun(board, to + max(step, 0), presses, from + max(-step, 0), columns - abs(step), 1, colors);
        if (wraps(stencil, 2)) addRun(board, to, presses, from + columns - step, step, 1, colors);
      }
    }
  }
}

/**
 * The same for an incidence matrix in compressed rows (see ../lists.ts).
 * @param board the cells, row after row
 * @param presses a value for each button
 * @param starts where each compressed row starts, and where the last one ends
 * @param items the entries of the compressed rows
 * @param buttons how many buttons, each with a compressed row of cells
 * @param colors the number of colours; with 2, vectors are packed bits
 */
export function flipCsr(
  board: usize,
  presses: usize,
  starts: usize,
  items: usize,
  buttons: u32,
  colors: u32,
): void {
  for (let button: u32 = 0; button < buttons; button++) {
    if (entryAt(presses, button, colors) === 0) continue;
    for (let i = item(starts, button); i < item(starts, button + 1); i++) {
      addRun(board, item(items, i), presses, button, 1, 1, colors);
    }
  }
}

/** A value for each row and for each column of a rectangle. With two colours, vectors are packed bits. */
@unmanaged
class LineSums {
  readonly rows: u32;
  readonly columns: u32;
  readonly byRow: usize;
  readonly byColumn: usize;
  readonly colors: u32;
}

/** Writes the sum of each row and of each column of `board` to the zeroed vectors of a `LineSums`. */
export function sumLines(board: usize, sums: usize): void {
  const self = changetype<LineSums>(sums);
  const columns = self.columns;
  for (let row: u32 = 0; row < self.rows; row++) {
    placeEntry(self.byRow, row, sumRun(board, row * columns, columns, self.colors), self.colors);
    addRun(self.byColumn, 0, board, row * columns, columns, 1, self.colors);
  }
}

/** Adds to each cell the entries of its row and of its column in a `LineSums`. `ones` has a 1 for each column. */
export function addLines(board: usize, sums: usize, ones: usize): void {
  const self = changetype<LineSums>(sums);
  const columns = self.columns;
  for (let row: u32 = 0; row < self.rows; row++) {
    addRun(board, row * columns, ones, 0, columns, entryAt(self.byRow, row, self.colors), self.colors);
    addRun(board, row * columns, self.byColumn, 0, columns, 1, self.colors);
  }
}

/**
 * Flips evenly spaced cells of a packed board: a stretch of a row, or of a column.
 * @param board the cells, row after row
 * @param first the first cell
 * @param stride cells from one to the next
 * @param count how many cells
 */
export function flipEvery(board: usize, first: u32, stride: u32, count: u32): void {
  const together: u32 = stride === 1 ? 32 : 1;
  for (let i: u32 = 0; i < count; i += together) {
    inline.always(xorFewBits(board, first + i * stride, ((<u64>1) << min(together, count - i)) - 1));
  }
}

/**
 * Chases the cross rule as a person does: presses under every non-zero cell of `board`, row by row in all
 * layers at once, and records that in the zeroed `presses`. Only the last row of `board` ends right.
 * @param board the cells, row after row
 * @param presses a value for each button
 * @param layers 1 for a flat board
 * @param rows how many rows
 * @param columns how many columns
 * @param colors the number of colours; with 2, vectors are packed bits
 */
export function chaseByHand(
  board: usize,
  presses: usize,
  layers: u32,
  rows: u32,
  columns: u32,
  colors: u32,
): void {
  const face = rows * columns;
  for (let row: u32 = 1; row < rows; row++) {
    for (let layer: u32 = 0; layer < layers; layer++) {
      const at = layer * face + row * columns;
      addRun(presses, at, board, at - columns, columns, colors - 1, colors);
      addRun(board, at, presses, at, columns, 1, colors);
      addRun(board, at + 1, presses, at, columns - 1, 1, colors);
      addRun(board, at, presses, at + 1, columns - 1, 1, colors);
      if (row + 1 < rows) addRun(board, at + columns, presses, at, columns, 1, colors);
      if (layer > 0) addRun(board, at - face, presses, at, columns, 1, colors);
      if (layer + 1 < layers) addRun(board, at + face, presses, at, columns, 1, colors);
    }
  }
}
