// A matrix is one block of memory that holds no pointers, so it can be copied out and back in anywhere:
//
//   header | pivots | pivot masks | strip 0 | strip 1 | …
//
// A *panel* is 64 columns, one u64 of each row. A *strip* is 8 panels: one cache line of each row, row
// after row. Elimination updates a strip at a time, so it reads memory in order and its tables stay in cache.
// A matrix of fewer than 8 panels has shorter rows. Bits past the last column are zero.

export const STRIP_BYTES: usize = 64;
export const STRIP_PANELS: usize = 8;
const HEADER_BYTES: usize = 64;

/** The column that a row has cleared, and the row that it was swapped with to get its place. */
@unmanaged
export class Pivot {
  column: usize;
  origin: usize;
}

@unmanaged
export class Strips {
  rows: usize;
  panels: usize;
  /** Bytes from one row of a strip to the next. */
  pitch: usize;
  /** Bytes from one strip to the next. */
  stride: usize;
  masksOffset: usize;
  stripsOffset: usize;
  /** Rows that have a pivot so far. They come first, panel by panel, in no order within a panel. */
  rank: usize;

  /** The address of the word that `row` has in `panel`. */
  at(row: usize, panel: usize): usize {
    const strip = changetype<usize>(this) + this.stripsOffset + (panel / STRIP_PANELS) * this.stride;
    return strip + row * this.pitch + (panel % STRIP_PANELS) * 8;
  }

  pivot(row: usize): Pivot {
    return changetype<Pivot>(changetype<usize>(this) + HEADER_BYTES + row * offsetof<Pivot>());
  }

  /** The address of the word that marks the pivot columns of `panel`. */
  maskAt(panel: usize): usize {
    return changetype<usize>(this) + this.masksOffset + panel * 8;
  }

  /** The panel in which `row` has its pivot. */
  panelOf(row: usize): usize {
    return this.pivot(row).column / 64;
  }

  pivotsIn(panel: usize): usize {
    return <usize>popcnt(load<u64>(this.maskAt(panel)));
  }
}

/**
 * How many panels of `rows` rows to update together. A block of about 4 MiB stays in cache from one pass to the
 * next. Each pass first lists its rows, which a block of only a strip or two would not repay.
 */
export function blockPanels(rows: usize): usize {
  return STRIP_PANELS * max<usize>(4, (1 << 16) / max<usize>(1, rows));
}

const SCRATCH_HEADER = memory.data(<i32>HEADER_BYTES, 16);

/**
 * Writes the header of a matrix of zeros, and returns the size of its whole block.
 * @param block zeroed room for it, or 0 to ask only for the size
 * @param rows how many rows
 * @param panels its width, in units of 64 columns
 */
export function gf2LayOut(block: usize, rows: usize, panels: usize): f64 {
  const matrix = changetype<Strips>(block === 0 ? SCRATCH_HEADER : block);
  matrix.rows = rows;
  matrix.panels = panels;
  matrix.pitch = min(STRIP_BYTES, panels * 8);
  // An odd number of lines keeps the strips of one row from competing for one cache set.
  matrix.stride = (rows | 1) * matrix.pitch;
  matrix.masksOffset = HEADER_BYTES + min(rows, panels * 64) * offsetof<Pivot>();
  matrix.stripsOffset = (matrix.masksOffset + panels * 8 + 63) & ~63;
  const strips = (panels + STRIP_PANELS - 1) / STRIP_PANELS;
  return <f64>matrix.stripsOffset + <f64>strips * <f64>(rows | 1) * <f64>matrix.pitch;
}

/**
 * Writes the pivot column of each row that has one.
 * @param block a matrix as strips.ts lays it out
 * @param columns room for a word a pivot
 */
export function gf2Pivots(block: usize, columns: usize): void {
  const matrix = changetype<Strips>(block);
  for (let row: usize = 0; row < matrix.rank; row++)
    store<usize>(columns + row * 4, matrix.pivot(row).column);
}

/** Copies the same 4, 8 or 64 bytes of each of `count` rows. */
function copyColumn(
  to: usize,
  toPitch: usize,
  from: usize,
  fromPitch: usize,
  count: usize,
  bytes: usize,
): void {
  for (; count; count--, to += toPitch, from += fromPitch) {
    if (bytes === STRIP_BYTES) {
      v128.store(to, v128.load(from));
      v128.store(to, v128.load(from, 16), 16);
      v128.store(to, v128.load(from, 32), 32);
      v128.store(to, v128.load(from, 48), 48);
    } else if (bytes === 8) store<u64>(to, load<u64>(from));
    else store<u32>(to, load<u32>(from));
  }
}

function moveRows(
  matrix: Strips,
  first: usize,
  count: usize,
  panel: usize,
  packed: usize,
  rowBytes: usize,
  inward: bool,
): void {
  for (let done: usize = 0; done < rowBytes; ) {
    const here = panel + done / 8;
    const left = rowBytes - done;
    const bytes = here % STRIP_PANELS === 0 && left >= STRIP_BYTES ? STRIP_BYTES : min(left, 8);
    if (inward) copyColumn(matrix.at(first, here), matrix.pitch, packed + done, rowBytes, count, bytes);
    else copyColumn(packed + done, rowBytes, matrix.at(first, here), matrix.pitch, count, bytes);
    done += bytes;
  }
}

/**
 * Copies packed rows into the matrix.
 * @param block a matrix as strips.ts lays it out
 * @param first the first row of the matrix
 * @param count how many rows
 * @param panel the first panel of the matrix
 * @param packed the rows outside it
 * @param rowBytes the length of each, a multiple of 4
 */
export function gf2PutRows(
  block: usize,
  first: usize,
  count: usize,
  panel: usize,
  packed: usize,
  rowBytes: usize,
): void {
  moveRows(changetype<Strips>(block), first, count, panel, packed, rowBytes, true);
}

/** The reverse of `gf2PutRows`. */
export function gf2TakeRows(
  block: usize,
  first: usize,
  count: usize,
  panel: usize,
  packed: usize,
  rowBytes: usize,
): void {
  moveRows(changetype<Strips>(block), first, count, panel, packed, rowBytes, false);
}
