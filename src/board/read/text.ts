import { describe } from "../../checks.ts";
import type { Grid } from "../grid.ts";
import { readArray } from "./array.ts";
import { badBoard, type Reading } from "./reading.ts";

/** Reads rows of digits, or of `b` and `w`. */
export function readText(text: string, reading: Reading): Grid {
  const stray = /[^\d_bw\s]/.exec(text);
  if (stray !== null) throw badBoard(`found ${describe(stray[0])}, but expected a digit, "b", "w" or "_"`);
  const rows = text
    .trim()
    .split(/\s*\n\s*/)
    .map((row) =>
      Array.from(row.replace(/\s/g, ""), (cell) => (cell === "_" ? null : cell === "b" || +cell || 0)),
    );
  return readArray(rows.length === 1 ? rows[0] : rows, reading);
}

export function readPack(text: string, reading: Reading): Grid[] {
  return text
    .trim()
    .split(/\n\s*\n/)
    .map((block) => readText(block, reading));
}
