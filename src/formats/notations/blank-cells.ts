// Cells from a spreadsheet in which only the lit ones were filled in. Its edges do not show, so a size must say them.
import type { Shape } from "../../index.ts";
import { byRuns, type Context, type Notation, sidesIn } from "./notation.ts";

/** A row of a spreadsheet with nothing but short cells in it. */
const ROW = /^(?=.*[\t,;])(?!\d+x\d|.*[[\]]|.{65536}) *(?:[^\s,;]{1,4} *)?(?:[\t,;] *(?:[^\s,;]{1,4} *)?)*$/;

export const blankCells: Notation = {
  sign: /(?:^|[\t,;]) *[\t,;]|[\t,;] *$/m,
  rewrite: (lines, context) =>
    byRuns(lines, ROW, (run, top) => filled(run, sidesIn(lines[top - 1]), context)),
};

function filled(run: string[], sides: Shape | undefined, { on, symbols, shape }: Context): string[] {
  const [height, width, more] = sides ?? shape ?? [];
  if (more || symbols || on === "0" || run.length !== height) return run;
  const rows = run.map((row) => row.split(/[\t,;]/).map((cell) => cell.trim().toLowerCase()));
  const [mark = "1", other] = new Set(rows.flat().filter(Boolean));
  const isLitAlone = !other && /^(1|on|true|[^\d_.w-]\ufe0f?)$/u.test(mark);
  if (!isLitAlone || rows.some((row) => row.length !== width)) return run;
  return run.map((row) => row.replace(/(?<=^|[\t,;]) *(?=[\t,;]|$)/g, "0"));
}
