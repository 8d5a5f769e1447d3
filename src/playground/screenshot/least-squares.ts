import { range } from "../model/boards.ts";

/**
 * Ridge regression. An equation lists the coefficients of the unknowns, and last what their sum should be. `ridge` says
 * how firmly each unknown is drawn to 0. The normal equations are positive definite, so elimination needs no pivoting.
 */
export function leastSquares(equations: readonly number[][], ridge: readonly number[]): number[] {
  const rows = ridge.map((pull, i) =>
    range(ridge.length + 1).map((j) =>
      equations.reduce((sum, one) => sum + one[i] * one[j], i === j ? pull : 0),
    ),
  );
  for (const [i, pivot] of rows.entries()) {
    for (const row of rows) {
      const factor = row === pivot ? 0 : row[i] / pivot[i];
      for (let j = i; j < row.length; j++) row[j] -= factor * pivot[j];
    }
  }
  return rows.map((row, i) => row[ridge.length] / row[i]);
}
