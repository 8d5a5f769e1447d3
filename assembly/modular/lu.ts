// LU decomposition modulo a prime power, of a matrix of bytes stored row after row without padding.
// Each pivot has the fewest factors of the prime among the entries left, so it divides all of them.
// Afterwards U is on and above the diagonal, and below it is the multiple of each pivot row that was added.
import { addRow, dot, useModulus } from "./rows";

@unmanaged
class PivotRecord {
  /** The row and the column that were swapped into the pivot's place. */
  row: u32;
  column: u32;
  /** The power of the prime in the pivot, and the inverse of the rest of it. */
  power: u32;
  inverse: u32;
}

@unmanaged
class LuFactors {
  readonly matrix: usize;
  readonly rows: u32;
  readonly columns: u32;
  /** What entries are reduced by, up to 255. */
  readonly modulus: u32;
  /** A `PivotRecord` for each of `rank` pivots. Before the decomposition, room for as many as the shorter side. */
  readonly pivots: usize;
  readonly rank: u32;

  pivot(step: u32): PivotRecord {
    return changetype<PivotRecord>(this.pivots + step * offsetof<PivotRecord>());
  }
}

export const LU_PIVOT_BYTES: u32 = offsetof<PivotRecord>();

function swapBytes(a: usize, b: usize, count: usize, stride: usize): void {
  if (a === b) return;
  for (let at: usize = 0; at < count * stride; at += stride) {
    const held = load<u8>(a + at);
    store<u8>(a + at, load<u8>(b + at));
    store<u8>(b + at, held);
  }
}

/** What the pivot of `record` must be multiplied by to give `value`, a multiple of its power. */
function quotient(value: u32, record: PivotRecord, modulus: u32): u32 {
  return ((value / record.power) * record.inverse) % modulus;
}

/** Reduces the matrix, decomposes it in place and returns its rank. `powers` gets the power of `prime` in each pivot. */
export function luDecompose(factors: usize, prime: u32, powers: usize): u32 {
  const self = changetype<LuFactors>(factors);
  const matrix = self.matrix;
  const rows = self.rows;
  const columns = self.columns;
  const modulus = self.modulus;
  useModulus(modulus);
  for (let at = matrix; at < matrix + rows * columns; at++) store<u8>(at, (load<u8>(at) as u32) % modulus);
  let rank: u32 = 0;
  for (let power: u32 = 1; power < modulus; power *= prime) {
    // A row with no pivot of this power never gains one, so one pass finds them all.
    for (let row = rank; row < rows; row++) {
      const found = matrix + row * columns;
      let column = rank;
      while (column < columns && (load<u8>(found + column) as u32) % (power * prime) === 0) column++;
      if (column === columns) continue;

      const unit = (load<u8>(found + column) as u32) / power;
      let inverse: u32 = 1;
      while ((inverse * unit) % modulus !== 1) inverse++;
      const record = self.pivot(rank);
      record.row = row;
      record.column = column;
      record.power = power;
      record.inverse = inverse;
      store<u8>(powers + rank, power);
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

/** Makes in `vector` the swaps of rows, or of columns, that the decomposition made; or undoes them. */
export function luPermute(factors: usize, ofColumns: bool, undo: bool, vector: usize): void {
  const self = changetype<LuFactors>(factors);
  for (let i: u32 = 0; i < self.rank; i++) {
    const step = undo ? self.rank - 1 - i : i;
    swapBytes(vector + step, vector + (ofColumns ? self.pivot(step).column : self.pivot(step).row), 1, 1);
  }
}

/** Back-substitution in place, in the first `size` rows and columns of U: `count` more rows after the last `done`. */
export function luBackward(factors: usize, size: u32, done: u32, count: u32, vector: usize): void {
  const self = changetype<LuFactors>(factors);
  const modulus = self.modulus;
  for (let next = size - done; next > size - done - count; next--) {
    const row = next - 1;
    const known = dot(self.matrix + row * self.columns + next, vector + next, size - next) % modulus;
    store<u8>(vector + row, quotient(load<u8>(vector + row) + modulus - known, self.pivot(row), modulus));
  }
}

/**
 * Turns a right-hand side into a solution and returns true, or else into weights on the rows that prove there is none.
 * `vector` has room for the longer side of the matrix.
 */
export function luSolve(factors: usize, vector: usize): bool {
  const self = changetype<LuFactors>(factors);
  const matrix = self.matrix;
  const columns = self.columns;
  const rank = self.rank;
  const modulus = self.modulus;
  luPermute(factors, false, false, vector);
  for (let row: u32 = 0; row < self.rows; row++) {
    const value = (load<u8>(vector + row) + dot(matrix + row * columns, vector, min(row, rank))) % modulus;
    store<u8>(vector + row, value);
    const power = row < rank ? self.pivot(row).power : modulus;
    if (value % power === 0) continue;

    useModulus(modulus);
    memory.fill(vector, 0, self.rows);
    store<u8>(vector + row, modulus / power);
    for (let i = row; i > 0; i--) {
      const weight = load<u8>(vector + i);
      if (weight !== 0) addRow(vector, matrix + i * columns, min(i, rank), weight);
    }
    luPermute(factors, false, true, vector);
    return false;
  }
  luBackward(factors, rank, 0, rank, vector);
  memory.fill(vector + rank, 0, columns - rank);
  luPermute(factors, true, true, vector);
  return true;
}

/** Writes minus `times` × rows `first` to `end` of a column to the same rows of `vector`. */
export function luNegateColumn(
  factors: usize,
  column: u32,
  first: u32,
  end: u32,
  times: u32,
  vector: usize,
): void {
  const self = changetype<LuFactors>(factors);
  for (let row = first; row < end; row++)
    store<u8>(
      vector + row,
      ((self.modulus - load<u8>(self.matrix + row * self.columns + column)) * times) % self.modulus,
    );
}
