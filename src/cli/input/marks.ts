// Blanks out what comes along when a board is copied from a forum or a program. Every line keeps its number.
import type { Shape } from "../../index.ts";
import { blanks, withoutSpreadsheetMarks } from "./spreadsheet.ts";

export function withoutFences(text: string): string {
  return text.includes("```") ? text.replace(/^```\w*$/gm, "") : text;
}

/** The text for `Board.from`, of a file that is to have `shape`, if that is given. */
export function withoutMarks(text: string, shape: Shape | undefined): string {
  return withoutSpreadsheetMarks(withoutCode(withoutLayerLabels(text, shape)));
}

/** The code around a matrix, as in `board = np.array([[1., 0.]], dtype=float32)`. */
function withoutCode(text: string): string {
  if (!text.includes("[")) return text;
  const assigned = text.replace(/^[ \t]*((const|let|var) )?\w+ ?= ?(?=\[|[\w.]*array\(\[)/gm, blanks);
  const bare = assigned.replace(/^[ \t]*(\w+\.)?array\((?=\[)/gm, blanks);
  const closed = bare === assigned ? bare : bare.replace(/(?<=\])(, dtype=[\w.]+)?\)/g, blanks);
  // A space in place of the point would part `1.1` or `1.x`, so only the end of a number goes.
  return /^\s*\[/.test(closed) ? closed.replace(/(?<=\d)\.0*(?=[\s,;\]])/g, blanks) : closed;
}

/** `Layer 1`, `Layer 2`, … where a size says that there are layers, and the labels are in order. */
function withoutLayerLabels(text: string, shape: Shape | undefined): string {
  if (!text.includes("ayer") || (shape?.length !== 3 && !/^ *\d+x\d+x\d+ *$/m.test(text))) return text;
  let last = -1;
  return text.replace(/^[ \t]*layer ?(\d+):? *$/gim, (label, number) => {
    const inOrder = +number === last + 1 || (+number <= 1 && (last < 0 || last > +number));
    last = inOrder ? +number : Number.NaN;
    return inOrder ? "" : label;
  });
}
