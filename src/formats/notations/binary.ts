// Rows as binary literals in a program: `0b00110,` in C, Python or Rust, `B00110` for Arduino, `db %00110` in assembly.
// The rest of the program is dropped.
import { finalError } from "../error.ts";
import { blanks, byRuns, type Notation, sidesIn } from "./notation.ts";

const SIGN = /(?<![\w%])(0[bB]|%|B)([01][01_']*)([uU]\d{0,2})?(?![\w'])/;
const LITERAL = new RegExp(SIGN, "g");
const COMMENT = /\/[/*]|[;#]/;
/** What may stand before a line's first literal: a declaration, or a label and a directive. */
const LEAD =
  /^(?:[^=]*=(?!.*0b)[^=,]*|(?:[\w.]+:?\s+)?[.!]?(?:d[bw]|def[bw]|dc\.[bw]|fcb|byte|word)|[\w.]+:)?$/i;
/** A row of plain cells, and a line of data in another notation. */
const PLAIN_ROW = /^[\s,;|/]*[\dbwxo.#*_-][\s\dbwxo.#*_,;|/-]*$/i;
const DATA = /(?:0b|%|\bB).?[01]|^\s*(?:[\d$]|[.!]?(?:d[bw]|def[bw]|dc\.[bw]|fcb|byte|word)\s)/i;

export const isCode = (text: string): boolean =>
  /^[ \t]*(#(include|define|pragma)|INCLUDE|SECTION|import |package |\/[/*]|; *[a-z]{2}|\.\w+:|\w+::)/m.test(
    text,
  ) ||
  (SIGN.test(text) && /[=:]|\bd[bw]\b/.test(text));

export const binaryLiterals: Notation = {
  sign: SIGN,
  rewrite(lines, { on, symbols }) {
    const rows = lines.map((line, i) => rowsIn(line.split(COMMENT, 1)[0], lines[i - 1], lines[i + 1]));
    if (symbols || /^[b%]$/i.test(on ?? "") || !rows.some(Boolean)) return lines;
    return byRuns(lines, /\S/, (run, top) => {
      // Among plain rows, `B10` is a title or a row of symbols.
      if (
        run.some(
          (line) => PLAIN_ROW.test(line) && !SIGN.test(line) && !sidesIn(line) && /^\W*\S\S/.test(line),
        )
      )
        return run;
      return run.map((line, i) => {
        const at = top + i;
        const width = (rows[at - 1] || rows[at + 1])?.match(/\d+/)?.[0].length;
        const isBetween = rows[at - 1] && rows[at + 1] && line.search(COMMENT) < 0;
        const isLost = rows[at]
          ? SIGN.test(line.slice(line.split(COMMENT, 1)[0].length))
          : width && (DATA.test(line) || hasBits(line, width) || isBetween);
        if (!isLost || sidesIn(line)) return rows[at] ?? (sidesIn(line) ? line : "");
        throw finalError("this may be a row, but is not written like the binary rows beside it", at);
      });
    });
  },
};

/** Whether a line has the bits of a row together, or all but one of a wide row's. */
const hasBits = (line: string, width: number): boolean =>
  (line.replace(/[_']/g, "").match(/[01]+/g) ?? []).some((bits) => bits.length >= width - +(width > 3));

/** The literals of a line as rows, each in its own columns. Undefined if the line holds anything else. */
function rowsIn(code: string, above = "", below = ""): string | undefined {
  const literals = [...code.matchAll(LITERAL)];
  let rows = "";
  let end = 0;
  for (const { 0: literal, 1: prefix, 2: digits, index } of literals) {
    const gap = code.slice(end, index);
    if (end > 0 && gap.trim() !== ",") return undefined;
    rows += end > 0 ? gap.replace(",", "/") : blanks(gap);
    rows += (blanks(prefix) + digits.replace(/[_']/g, "")).padEnd(literal.length);
    end = index + literal.length;
  }
  const [lead, tail] = [code.slice(0, literals[0]?.index), code.slice(end)];
  if (end === 0 || !LEAD.test(lead.replace(/[[{(]/g, " ").trim()) || /[^\s,\]})]/.test(tail))
    return undefined;
  // A bracket or a label between two rows ends a board, which plain rows could not show.
  const partsRows = (SIGN.test(above) && /[[{(:=]/.test(lead)) || (SIGN.test(below) && /[\]})]/.test(tail));
  return partsRows && literals.length === 1 ? code : rows.trimEnd();
}
