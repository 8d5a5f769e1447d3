// Kernels for the `lines` rule, on a packed board whose rows and columns are flipped as a whole.
// They take one tile or one range at a time, so that no call is long whatever the board's shape.

function bitAt(bits: usize, index: u32): u32 {
  return (load<u32>(bits + ((index >> 5) << 2)) >> index) & 1;
}

/**
 * Adds to each of `lines` u32 `weights` the set bits among cells `from` to `to` of its line, after flipping
 * the cells in `across`. Cell c of line l is bit `origin + l·lineStep + c·cellStep` of `board`.
 */
export function weighLines(
  board: usize,
  origin: u32,
  lines: u32,
  lineStep: u32,
  from: u32,
  to: u32,
  cellStep: u32,
  across: usize,
  weights: usize,
): void {
  for (let line: u32 = 0; line < lines; line++) {
    let weight = load<u32>(weights + (line << 2));
    let index = origin + line * lineStep + from * cellStep;
    for (let cell = from; cell < to; cell++, index += cellStep) {
      weight += bitAt(board, index) ^ bitAt(across, cell);
    }
    store<u32>(weights + (line << 2), weight);
  }
}

/** Writes to `out` bits `from` to `to` of `board` with `rows` and `columns` flipped. 32 divides `from`. */
export function crossLines(
  board: usize,
  width: u32,
  rows: usize,
  columns: usize,
  from: u32,
  to: u32,
  out: usize,
): void {
  let row = from / width;
  let column = from % width;
  for (let first = from; first < to; first += 32, out += 4) {
    let word = load<u32>(board + (first >> 3));
    const size = min<u32>(32, to - first);
    // Each turn takes the stretch of one row that lies in this word.
    for (let done: u32 = 0; done < size; ) {
      const run = min(size - done, width - column);
      const flips = u32(load<u64>(columns + (column >> 3)) >> (column & 7)) ^ (0 - bitAt(rows, row));
      word ^= (flips & (u32.MAX_VALUE >> (32 - run))) << done;
      done += run;
      column += run;
      if (column === width) {
        column = 0;
        row++;
      }
    }
    store<u32>(out, word);
  }
}
