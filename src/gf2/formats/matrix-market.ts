// The Matrix Market format: a header, comments, the sizes, and then either a row, a column and a value for each entry
// (`coordinate`) or every value, column by column (`array`). See http://math.nist.gov/MatrixMarket/formats.html.
// Other values than 0 and 1, and repeated entries, are refused: programs differ on whether to add or to replace them.
import { checkSize } from "../size.ts";
import { Entries } from "./entries.ts";
import { Tokens } from "./tokens.ts";

const BANNER = /^\s*%%?MatrixMarket\b/i;

export const isMatrixMarket = (text: string): boolean => BANNER.test(text);

function readChoice(tokens: Tokens, ...choices: string[]): string {
  const word = tokens.next().toLowerCase();
  if (!choices.includes(word)) throw tokens.unexpected(`${choices.join(" or ")} in the header`);
  return word;
}

function readBit(tokens: Tokens): boolean {
  const word = tokens.next();
  // With any digit but one 1, a number would only round to 0 or 1.
  if (/^\+?[0.]*1[0.]*(e[+-]?\d+)?$/i.test(word) && Number(word) === 1) return true;
  if (/^[+-]?[0.]+(e[+-]?\d+)?$/i.test(word) && Number(word) === 0) return false;
  throw tokens.unexpected("an entry of 0 or 1");
}

export function readMatrixMarket(text: string): Entries {
  const tokens = new Tokens(text, BANNER.exec(text)?.[0].length);
  readChoice(tokens, "matrix");
  const isArray = readChoice(tokens, "coordinate", "array") === "array";
  const isPattern =
    readChoice(tokens, "unsigned-integer", "integer", "real", ...(isArray ? [] : ["pattern"])) === "pattern";
  const isSymmetric = readChoice(tokens, "general", "symmetric") === "symmetric";
  const rows = tokens.integer("the number of rows");
  const columns = tokens.integer("the number of columns");
  checkSize("the matrix", rows, columns);
  if (isSymmetric && columns !== rows)
    throw tokens.unexpected(`${rows} columns, since the matrix is symmetric`);
  const stored = isSymmetric ? (rows * (rows + 1)) / 2 : rows * columns;
  const count = isArray ? stored : tokens.integer("a number of entries", 0, stored);
  tokens.checkRoom(isArray ? count : count * (isPattern ? 2 : 3));

  const matrix = new Entries(rows, columns);
  for (let i = 0, row = 0, column = 1; i < count; i++) {
    if (!isArray) {
      row = tokens.integer("a row", 1, rows);
      column = tokens.integer("a column", 1, columns);
      if (matrix.has(row, column)) {
        throw tokens.error(`found row ${row}, column ${column} again, but expected each entry once`);
      }
    } else if (++row > rows) {
      column++;
      // Of a symmetric matrix, only the lower triangle is stored.
      row = isSymmetric ? column : 1;
    }
    if (!isPattern && !readBit(tokens)) continue;
    matrix.set(row, column);
    if (isSymmetric) matrix.set(column, row);
  }
  if (tokens.next() !== "") throw tokens.unexpected(`the end of the text, after entry ${count}`);
  return matrix;
}
