// The diagonal rule on a packed board that is read as a polynomial in z, with rows for its coefficients.
// src/solver/routes/polynomial/chases.ts explains the method.
import { fewBits, shiftedVector, xorBits, xorFewBits } from "../../common/runs";
import { fibonacciCoefficient } from "./polynomial";
import { RowChase, rowBytes, stepRow, trim } from "./rows";

/**
 * Part of one level of the change of basis from F0(z), F1(z), … to 1, z, z², …. As F(2j+1) = z·Fj(z²) and
 * F(2j) = Fj(z²) + F(j-1)(z²), every other block of cells takes in the block two places on. Blocks are one row
 * at the first level, and double. Levels and blocks in reverse order undo it.
 * @param board the packed board
 * @param cells how many cells it has
 * @param span the cells of a block
 * @param first the first pair of blocks
 * @param count how many pairs
 * @param step 1, or -1 to go backwards
 */
export function changeBasis(board: usize, cells: u32, span: u32, first: u32, count: u32, step: i32): void {
  for (let to = 2 * span * first; count > 0; count--, to += 2 * span * step) {
    const length = min(span, cells - to - 2 * span);
    if (length > 56) xorBits(board, to, board, to + 2 * span, length);
    else inline.always(xorFewBits(board, to, inline.always(fewBits(board, to + 2 * span, length))));
  }
}

/**
 * Divides board + unknown·F(height) by 1 + U·z, from the lowest power up: x[j] = b[j] + U·x[j-1] + f[j]·unknown,
 * where f[j] is a coefficient of F(height). Row `height`, just past the board, leaves the remainder in `unknown`.
 * @param chase a `RowChase` of lights in the basis of powers, whose `row` is x[j-1] and whose `above` is the unknown
 * @param first the first row to take
 * @param count how many rows
 * @param height the rows of the board
 */
export function divideRows(chase: usize, first: u32, count: u32, height: u32): void {
  const self = changetype<RowChase>(chase);
  const board = self.board;
  const stride: u32 = self.stride;
  const width = self.width;
  const unknown = self.above;
  const row = self.row;
  const swap = self.swap;
  const record = self.record;
  let j = first;
  if (width <= 56) {
    // Such a row stays in a register, which is several times faster than a trip through memory.
    let current = load<u64>(row);
    for (const end = min(first + count, height); j < end; j++) {
      const times = <u64>((height - j + 1) & inline.always(fibonacciCoefficient(height, j)));
      const added =
        (((current << 1) ^ (current >> 1)) & (((<u64>1) << width) - 1)) ^ (load<u64>(unknown) * times);
      current = added ^ inline.always(fewBits(board, j * stride, width));
      if (record) inline.always(xorFewBits(board, j * stride, added));
    }
    store<u64>(row, current);
  }
  for (let from = j * stride; j < first + count; j++, from += stride) {
    stepRow(swap, row, unknown, (height - j) & 1 ? 0 : fibonacciCoefficient(height, j), width, false);
    if (j === height) {
      memory.copy(unknown, swap, rowBytes(width));
      return;
    }
    for (let at: usize = 0, end = rowBytes(width); at < end; at += 16) {
      const lights = inline.always(shiftedVector(board + (from >> 3) + at, from & 7));
      v128.store(row + at, v128.xor(lights, v128.load(swap + at)));
    }
    trim(row, width);
    if (record) xorBits(board, from, swap, 0, width);
  }
}
