// LU decomposition modulo a prime power, of a matrix of bytes stored row after row without padding.
// Each pivot has the fewest factors of the prime among the entries left, so it divides all of them.
// Afterwards U is on and above the diagonal, and below it is the multiple of each pivot row that was added.
//
// A pivot's record is four words: the row and the column swapped into its place, the power of the prime
// in it, and the inverse of the rest of it.
import { addRow, dot, useModulus } from "./rows";

function swapBytes(a: usize, b: usize, count: usize, stride: usize): void {
  if (a === b) return;
  for (let at: usize = 0; at < count * stride; at += stride) {
    const held = load<u8>(a + at);
    store<u8>(a + at, load<u8>(b + at));
    store<u8>(b + at, held);
  }
}

/** What the pivot of `record` must be multiplied by to give `value`, a multiple of its power. */
function quotient(value: u32, record: usize, modulus: u32): u32 {
  return ((value / load<u32>(record, 8)) * load<u32>(record, 12)) % modulus;
}

/** Reduces `matrix` and decomposes it in place, and returns the number of pivots. */
export function modDecompose(
  matrix: usize,
  rows: u32,
  columns: u32,
  records: usize,
  prime: u32,
  modulus: u32,
): u32 {
  useModulus(modulus);
  for (let at = matrix; at < matrix + rows * columns; at++) store<u8>(at, (load<u8>(at) as u32) % modulus);
  let rank: u32 = 0;
  for (let power: u32 = 1; power < modulus; power *= prime) {
    // A row with no pivot of this power never gains one, so one sweep finds them all.
    for (let row = rank; row < rows; row++) {
      const found = matrix + row * columns;
      let column = rank;
      while (column < columns && (load<u8>(found + column) as u32) % (power * prime) === 0) column++;
      if (column === columns) continue;

      const unit = (load<u8>(found + column) as u32) / power;
      let inverse: u32 = 1;
      while ((inverse * unit) % modulus !== 1) inverse++;
      const record = records + rank * 16;
      store<u32>(record, row);
      store<u32>(record, column, 4);
      store<u32>(record, power, 8);
      store<u32>(record, inverse, 12);
      swapBytes(matrix + rank * columns, found, columns, 1);
      swapBytes(matrix + rank, matrix + column, rows, columns);

      const pivot = matrix + rank * columns + rank;
      rank++;
      for (let below = pivot + columns; below < matrix + rows * columns; below += columns) {
        if (load<u8>(below) === 0) continue;
        const times = quotient(modulus - load<u8>(below), record, modulus);
        store<u8>(below, times);
        addRow(below + 1, pivot + 1, columns - rank, times);
      }
    }
  }
  return rank;
}

/**
 * Does to `vector` what was done to the rows. Returns -1 if U can give the result. Otherwise returns the
 * first row that it cannot give, and leaves in `vector`, up to that row, weights that prove it.
 */
export function modForward(
  matrix: usize,
  rows: u32,
  columns: u32,
  records: usize,
  rank: u32,
  modulus: u32,
  vector: usize,
): i32 {
  for (let row: u32 = 0; row < rows; row++) {
    const value = (load<u8>(vector + row) + dot(matrix + row * columns, vector, min(row, rank))) % modulus;
    store<u8>(vector + row, value);
    const power = row < rank ? load<u32>(records + row * 16, 8) : modulus;
    if (value % power === 0) continue;

    useModulus(modulus);
    for (let i: u32 = 0; i < row; i++) store<u8>(vector + i, 0);
    store<u8>(vector + row, modulus / power);
    for (let i = row; i > 0; i--) {
      const weight = load<u8>(vector + i);
      if (weight !== 0) addRow(vector, matrix + i * columns, min(i, rank), weight);
    }
    return row;
  }
  return -1;
}

/** Solves the first `count` rows and columns of U for `vector`, in place. */
export function modBackward(
  matrix: usize,
  columns: u32,
  records: usize,
  count: u32,
  modulus: u32,
  vector: usize,
): void {
  for (let next = count; next > 0; next--) {
    const row = next - 1;
    const known = dot(matrix + row * columns + next, vector + next, count - next) % modulus;
    store<u8>(vector + row, quotient(load<u8>(vector + row) + modulus - known, records + row * 16, modulus));
  }
}
