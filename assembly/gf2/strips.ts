// A matrix is one block of memory that holds no pointers, so it can be copied out and back in anywhere:
//
//   header | pivots | pivot masks | strip 0 | strip 1 | …
//
// A *panel* is 64 columns, one u64 of each row. A *strip* is 8 panels: one cache line of each row, row
// after row. Elimination sweeps a strip at a time, so it reads memory in order and its tables stay in cache.
// A matrix of fewer than 8 panels has shorter rows. Bits past the last column are zero.
// src/wasm/strips.ts lays the block out and fills in the header.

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

/** Copies `count` packed rows of `words` u32 each into the matrix, from row `first` and from `panel` on. */
export function gf2PutRows(
  block: usize,
  first: usize,
  count: usize,
  panel: usize,
  packed: usize,
  words: usize,
): void {
  const matrix = changetype<Strips>(block);
  const pitch = matrix.pitch;
  for (let word: usize = 0; word < words; word += 2) {
    let to = matrix.at(first, panel + word / 2);
    const end = to + count * pitch;
    const kept: u64 = word + 1 < words ? u64.MAX_VALUE : usize.MAX_VALUE;
    for (let from = packed + word * 4; to < end; to += pitch, from += words * 4) {
      store<u64>(to, load<u64>(from) & kept);
    }
  }
}

/** The reverse of `gf2PutRows`. */
export function gf2TakeRows(
  block: usize,
  first: usize,
  count: usize,
  panel: usize,
  packed: usize,
  words: usize,
): void {
  const matrix = changetype<Strips>(block);
  const pitch = matrix.pitch;
  for (let word: usize = 0; word < words; word += 2) {
    let from = matrix.at(first, panel + word / 2);
    const end = from + count * pitch;
    for (let to = packed + word * 4; from < end; from += pitch, to += words * 4) {
      if (word + 1 < words) store<u64>(to, load<u64>(from));
      else store<u32>(to, load<u32>(from));
    }
  }
}
