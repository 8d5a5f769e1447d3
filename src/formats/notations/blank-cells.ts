// Cells from a spreadsheet in which only the lit ones were filled in. Its edges do not show, so a size must say them.
import type { Shape } from "../../index.ts";
import { FormatError } from "../error.ts";
import { byRuns, type Context, type Notation, sidesIn } from "./notation.ts";

/** A row of a spreadsheet with nothing but short cells in it. */
const ROW = /^(?=.*[\t,;])(?!\d+x\d|.{65536}) *(?:[^\s,;]{1,4} *)?(?:[\t,;] *(?:[^\s,;]{1,4} *)?)*$/;

export const blankCells: Notation = {
  sign: /(?:^|[\t,;]) *[\t,;]|[\t,;] *$/m,
  rewrite: (lines, context) =>
    lines.some((line) => /[[\]]/.test(line))
      ? lines
      : byRuns(lines, ROW, (run, top) => filled(run, top, sidesIn(lines[top - 1]) ?? context.shape, context)),
};

function filled(run: string[], line: number, size: Shape | undefined, { on, symbols }: Context): string[] {
  const rows = run.map((row) => row.split(/[\t,;]/).map((cell) => cell.trim().toLowerCase()));
  const [mark = "1", other] = new Set(rows.flat().filter(Boolean));
  if (other || symbols || on === "0" || !/^(1|on|true|[^\d_.w-]\ufe0f?)$/u.test(mark)) return run;
  if (size?.length === 2 && rows.length === size[0] && rows.every((row) => row.length === size[1]))
    return run.map((row) => row.replace(/(?<=^|[\t,;]) *(?=[\t,;]|$)/g, "0"));
  // Rows with the same number of marks may be a whole board, which the reader judges.
  const counts = new Set(rows.map((row) => row.filter(Boolean).length).filter(Boolean));
  if (size || counts.size < 2 || !rows.flat().includes("")) return run;
  throw new FormatError("found empty cells among lit ones; if they are off, give `shape`", { line });
}
