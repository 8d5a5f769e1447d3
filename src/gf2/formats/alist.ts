// The alist format of parity-check matrices: the numbers of columns and rows, the largest weight of a column and of
// a row, the weight of each column and of each row, and then where the 1s are, first by column and again by row.
// Lists may be padded with zeros. See http://www.inference.org.uk/mackay/codes/alist.html.
import { checkSize } from "../size.ts";
import { Entries } from "./entries.ts";
import { Tokens } from "./tokens.ts";

/** Two lines of two numbers open it. With a third line of two bits, it is rather a matrix typed with spaces. */
export function isAlist(text: string): boolean {
  const head = text.slice(0, 2 ** 16).replace(/#.*/g, "");
  return (
    /^\s*(\d+[ \t]+\d+[ \t\r]*\n\s*){2}\d/.test(head) &&
    !/^\s*([01][ \t]+[01][ \t\r]*\n\s*){2}[01][ \t]+[01]/.test(head)
  );
}

function readWeights(tokens: Tokens, count: number, most: number, side: string): Uint32Array {
  const what = `the weight of a ${side}`;
  return Uint32Array.from({ length: count }, () => tokens.integer(what, 0, most));
}

function skipPadding(tokens: Tokens): string {
  let word = tokens.next();
  while (word === "0") word = tokens.next();
  return word;
}

function readPlace(tokens: Tokens, what: string, count: number): number {
  skipPadding(tokens);
  return tokens.asInteger(what, 1, count);
}

const total = (weights: Uint32Array): number => weights.reduce((sum, weight) => sum + weight, 0);

export function readAlist(text: string): Entries {
  const tokens = new Tokens(text);
  const columns = tokens.integer("the number of columns");
  const rows = tokens.integer("the number of rows");
  checkSize("the matrix", rows, columns);
  tokens.checkRoom(2 + columns + rows);
  const maxInColumn = Math.min(rows, tokens.integer("the largest weight of a column"));
  const maxInRow = Math.min(columns, tokens.integer("the largest weight of a row"));
  const columnWeights = readWeights(tokens, columns, maxInColumn, "column");
  const rowWeights = readWeights(tokens, rows, maxInRow, "row");
  const ones = total(columnWeights);
  if (total(rowWeights) !== ones) {
    throw tokens.error(
      `the rows' weights add up to ${total(rowWeights)}, but expected ${ones}, like the columns'`,
    );
  }
  tokens.checkRoom(2 * ones);

  const matrix = new Entries(rows, columns);
  for (let column = 1; column <= columns; column++) {
    for (let i = 0; i < columnWeights[column - 1]; i++) {
      const row = readPlace(tokens, "a row", rows);
      if (matrix.has(row, column)) throw tokens.unexpected(`a row that column ${column} has not listed yet`);
      matrix.set(row, column);
    }
  }
  // The rows list as many 1s again, so they agree if each is a different one of those.
  const lastRow = new Uint32Array(columns);
  for (let row = 1; row <= rows; row++) {
    for (let i = 0; i < rowWeights[row - 1]; i++) {
      const column = readPlace(tokens, "a column", columns);
      if (!matrix.has(row, column)) throw tokens.unexpected(`a column whose own list has row ${row}`);
      if (lastRow[column - 1] === row) throw tokens.unexpected(`a column that row ${row} has not listed yet`);
      lastRow[column - 1] = row;
    }
  }
  if (skipPadding(tokens) !== "")
    throw tokens.unexpected("the end of the text, after the list of the last row");
  return matrix;
}
