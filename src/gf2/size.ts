import { badOption, checkInteger, checkLimit } from "../base/checks.ts";
import { MAX_BIT_ENTRIES, MAX_MATRIX_SIDE } from "../base/limits.ts";

function checkSide(what: string, name: string, side: number): void {
  if (!Number.isInteger(side) || side < 0) throw badOption(name, side, "a whole number from 0");
  checkLimit(side, MAX_MATRIX_SIDE, (count) => `${what} has ${count} ${name}`);
}

/** Refuses a size that is no size or is past the limits. `what` names the matrix: "the product". */
export function checkSize(what: string, rows: number, columns: number): void {
  checkSide(what, "rows", rows);
  checkSide(what, "columns", columns);
  checkLimit(rows * columns, MAX_BIT_ENTRIES, (count) => `${what}, ${rows}×${columns}, has ${count} entries`);
}

export function checkIndex(name: "row" | "column", index: number, count: number): void {
  if (count === 0) throw badOption(name, index, `none: the matrix has no ${name}s`);
  checkInteger(name, index, 0, count - 1);
}
