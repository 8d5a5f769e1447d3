// Undoes what spreadsheets do to a board when they save it as CSV.
import { blanks, type Notation } from "./notation.ts";

/** Excel's first line. Among digits it would pass for a title, but not among letters. */
const SEPARATOR_LINE = /^sep=[,;\t]$/m;

export const csv: Notation = {
  sign: /"|\d\.0|[eE]\+0|^[,;]|^sep=/m,
  rewrite(lines) {
    const text = lines.join("\n").replace(SEPARATOR_LINE, blanks);
    return /^ *\[/m.test(text)
      ? lines
      : withoutEmptyColumns(withoutDecimals(withoutQuotes(text))).split("\n");
  },
};

/** Quotes go from around one cell, or one whole row. Others stay and are refused: `"1,0"` may be a decimal. */
function withoutQuotes(text: string): string {
  return text
    .replace(/(?<=^|[,;\t] ?)"( ?[^\s",;]* ?)"(?=[,;\t]| *$)/gm, " $1 ")
    .replace(/^"(?! *\d+,\d+ *")([^"\r\n]*)"(?=[,;\t ]*$)/gm, " $1 ");
}

/** `1.0` and `1E+00` are 1 in a row of several numbers. */
function withoutDecimals(text: string): string {
  return text.replace(/^.+$/gm, (row) =>
    /\d[ ,;\t]+\d/.test(row) && /^[,;\t ]*$/.test(row.replace(/(?<!\d)\d+(\.0+)?(e\+0+)?(?![\d.])/gi, ""))
      ? row.replace(/\.0+|e\+0+/gi, blanks)
      : row,
  );
}

/** A board that starts in column B or later. Without a 0 in it, an empty cell may mean off, and stays. */
function withoutEmptyColumns(text: string): string {
  const margin = /^([,;]{1,100}) *\d/m.exec(text)?.[1];
  if (margin === undefined || !/[,;] *0/.test(text) || /^ *\w+ *[,;] *\d/m.test(text)) return text;
  return text.replace(new RegExp(`^${margin}`, "gm"), blanks);
}
