// An incidence matrix in compressed sparse rows (CSR), as 32-bit numbers: row i lists items[starts[i]] up to
// items[starts[i + 1]]. An item that is listed twice counts twice. The owner of a row is a button, or a cell.
import { entryAt, item, setItem } from "./common/runs";
import { Span } from "./common/span";
import { moved, movedRow, sideOf } from "./common/stencil";

/** The cells or the buttons of a puzzle, each with its compressed row of the others. */
@unmanaged
export class Lists {
  readonly total: u32;
  readonly starts: Span<u32>;
  readonly items: Span<u32>;
  /** A bit for each that is left out. Its row is empty. */
  readonly skipped: usize;

  length(owner: u32): u32 {
    return this.starts[owner + 1] - this.starts[owner];
  }
}

/**
 * Lists the cells of each button of a stencil.
 * @param stencil as stencil.ts lays it out
 * @param offsets how many offsets the stencil has
 * @param starts where each compressed row starts, and where the last one ends
 * @param items the entries of the compressed rows
 * @param rowStarts room for a word an offset
 */
export function csrOfStencil(
  stencil: usize,
  offsets: u32,
  starts: usize,
  items: usize,
  rowStarts: usize,
): void {
  let button: u32 = 0;
  let count: u32 = 0;
  for (let layer = 0; layer < sideOf(stencil, 0); layer++) {
    for (let row = 0; row < sideOf(stencil, 1); row++) {
      for (let offset: u32 = 0; offset < offsets; offset++) {
        setItem(rowStarts, offset, movedRow(stencil, offset, layer, row));
      }
      for (let column = 0, columns = sideOf(stencil, 2); column < columns; column++) {
        setItem(starts, button++, count);
        for (let offset: u32 = 0; offset < offsets; offset++) {
          const first = <i32>item(rowStarts, offset);
          const to = inline.always(moved(stencil, offset, 2, column));
          if ((first | to) >= 0) setItem(items, count++, first + to);
        }
      }
    }
  }
  setItem(starts, button, count);
}

/**
 * Lists for `lines`: each cell, and then each row and each column, joins itself and all that cross it.
 * @param rows how many rows
 * @param columns how many columns
 * @param starts where each compressed row starts, and where the last one ends
 * @param items the entries of the compressed rows
 */
export function csrOfLines(rows: u32, columns: u32, starts: usize, items: usize): void {
  const cells = rows * columns;
  let count: u32 = 0;
  for (let owner: u32 = 0; owner < cells + rows + columns; owner++) {
    setItem(starts, owner, count);
    setItem(items, count++, owner);
    if (owner < cells) {
      setItem(items, count++, cells + owner / columns);
      setItem(items, count++, cells + rows + (owner % columns));
    } else if (owner < cells + rows) {
      for (let i: u32 = 0; i < columns; i++) setItem(items, count++, (owner - cells) * columns + i);
    } else {
      for (let i: u32 = 0; i < rows; i++) setItem(items, count++, i * columns + owner - cells - rows);
    }
  }
  setItem(starts, cells + rows + columns, count);
}

/**
 * Empties the lists marked in `noOwners` and takes out the items marked in `noItems`, in place.
 * @param starts where each compressed row starts, and where the last one ends
 * @param items the entries of the compressed rows
 * @param owners how many compressed rows
 * @param noOwners a bit for each row to empty
 * @param noItems a bit for each item to take out
 */
export function csrFilter(starts: usize, items: usize, owners: u32, noOwners: usize, noItems: usize): void {
  let count: u32 = 0;
  for (let owner: u32 = 0, i: u32 = 0; owner < owners; owner++) {
    const end = item(starts, owner + 1);
    setItem(starts, owner, count);
    if (entryAt(noOwners, owner, 2)) i = end;
    for (; i < end; i++) {
      const value = item(items, i);
      setItem(items, count, value);
      count += 1 - entryAt(noItems, value, 2);
    }
  }
  setItem(starts, owners, count);
}

// A transpose lists, for each item, the owners that list it. It takes the three passes below, over zeroed `toStarts`
// with two spare words. Counted two places up, summed, and then advanced while filling, the starts end in their own places.

/** Counts entries `from` to `to` of `items`. */
export function csrCount(items: usize, from: u32, to: u32, toStarts: usize): void {
  for (let i = from; i < to; i++) {
    const place = item(items, i) + 2;
    setItem(toStarts, place, item(toStarts, place) + 1);
  }
}

/** Sums the counts of all items, which are less than `range`. */
export function csrSum(range: u32, toStarts: usize): void {
  for (let i: u32 = 2; i < range + 2; i++) setItem(toStarts, i, item(toStarts, i) + item(toStarts, i - 1));
}

/** Writes owners `from` to `to` into `toItems`, which has room for all the entries. */
export function csrFill(
  starts: usize,
  items: usize,
  from: u32,
  to: u32,
  toStarts: usize,
  toItems: usize,
): void {
  for (let owner = from, i = item(starts, from); owner < to; owner++) {
    for (const end = item(starts, owner + 1); i < end; i++) {
      const place = item(items, i) + 1;
      const next = item(toStarts, place);
      setItem(toItems, next, owner);
      setItem(toStarts, place, next + 1);
    }
  }
}
