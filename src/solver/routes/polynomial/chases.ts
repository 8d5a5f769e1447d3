// The three ways in which the polynomial route carries unknown rows of presses through a board. Each leaves one
// residual row for each unknown row: what the lights add to it, plus a fixed polynomial times that unknown alone.

import { finish, type Work } from "../../../base/work.ts";
import type { RowPair, Rows } from "./rows.ts";

/** Rows and boards are pointers. Every call may write over the unknowns; only `residuals` allocates. */
export interface Chase {
  /** Turns each unknown into its residual. With a `stride` of 0, `board` is one blank row. */
  residuals(board: number, stride: number, unknowns: readonly number[]): void;
  /** Replaces a board that is blank, or has been through `residuals`, with the presses that the unknowns give. */
  press(board: number, unknowns: readonly number[]): Work;
  /**
   * For unknowns that leave no residual on a blank board, writes a quiet pattern over one. This is the transpose
   * of `residuals`: for any lights, pattern · lights = unknowns · residuals(lights), as dot products over GF(2).
   */
  witness(board: number, unknowns: readonly number[]): void;
}

/** From the top edge to the bottom one. The unknown is row 0, and the residual is what the last row still needs. */
export function edgeChase(rows: Rows, height: number): Chase {
  const { width } = rows;
  const above = rows.make();
  const chase = (board: number, from: number, stride: number, row: number, record: boolean): Work =>
    rows.chase(board, [from, stride, height], [row, rows.clear(above)], record);
  return {
    residuals: (board, stride, [row]) => finish(chase(board, 0, stride, row, false)),
    press: (board, [row]) => chase(board, 0, width, row, true),
    witness: (board, [row]) => finish(chase(board, (height - 1) * width, -width, row, true)),
  };
}

/**
 * Both ways round a ring of rows, from the first and the last, to meet in the middle. One step of a chase is a
 * 2×2 matrix T of determinant 1, so T^m + T^-m is a scalar, and with an even height the two rows do not mix.
 * With an odd height, T^(m+1) + T^-m is a scalar times T + 1, which one addition on each side makes diagonal.
 */
export function ringChase(rows: Rows, height: number): Chase {
  const { width } = rows;
  const upper = Math.ceil(height / 2);
  const lower = height - upper;
  const pairOf = ([first, second]: readonly number[]): [number, number] => {
    if (upper > lower) rows.add(second, first);
    return [first, second];
  };
  return {
    residuals(board, stride, unknowns): void {
      const [row, above] = pairOf(unknowns);
      const [rising, below] = [above, row].map((start) => rows.copy(rows.make(), start));
      finish(rows.chase(board, [0, stride, upper], [row, above], false));
      finish(rows.chase(board, [(height - 1) * stride, -stride, lower], [rising, below], false));
      rows.add(row, below);
      rows.add(above, rising);
      if (upper > lower) rows.add(row, above);
    },
    press: (board, unknowns) => rows.chase(board, [0, width, height], pairOf(unknowns), true),
    witness(board, unknowns): void {
      const pair = pairOf(unknowns);
      finish(rows.chase(board, [(upper - 1) * width, -width, upper], pair, true));
      finish(rows.chase(board, [(height - 1) * width, -width, lower], pair, true));
    },
  };
}

/**
 * The diagonal rule, 1 + U·V. Chasing it row by row would divide by U, which an odd width forbids. So read each
 * column as a polynomial in z = V, modulo the F of the height. The presses are then (lights + t·F) / (1 + U·z),
 * for the row t that leaves no remainder, and that long division only multiplies by U.
 */
export function diagonalChase(rows: Rows, height: number): Chase {
  const spare = rows.make();
  const press = (board: number, [unknown]: readonly number[]): Work =>
    pressDiagonals(rows, board, height, [unknown, spare]);
  return {
    residuals(board, stride, [unknown]): void {
      if (stride > 0) finish(rows.changeBasis(board, height, false));
      finish(rows.divide(board, [0, stride, height], [unknown, spare], false));
    },
    press,
    witness(board, [unknown]): void {
      // A remainder r stands for the lights r·z^height. Dividing a blank board that is one row higher turns the
      // unknown into the t whose pattern has pattern · lights = unknown · r.
      finish(rows.divide(board, [0, 0, height + 1], [unknown, spare], false));
      finish(press(board, [unknown]));
    },
  };
}

/** Not a closure: the first call of each new generator function costs more than a small board's whole chase. */
function* pressDiagonals(rows: Rows, board: number, height: number, pair: RowPair): Work {
  yield* rows.divide(board, [0, rows.width, height], pair, true);
  yield* rows.changeBasis(board, height, true);
}
