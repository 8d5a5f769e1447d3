import type { Given } from "../format.ts";

/** Null in place of a line that is dropped. */
export type Lines = readonly (string | null)[];

/** What is given, and what the passages so far have shown. */
export interface Context extends Given {
  /** The last size line had three axes. */
  hasLayers?: boolean;
  /** The number of the last label of a layer. */
  layer?: number;
}

/** A way to write boards, such as CSV. */
export interface Notation {
  /** What a passage that needs rewriting always has. */
  readonly sign: RegExp;
  /**
   * Gives a line for each line, with every cell still in its column, so that errors point into the user's text.
   * It throws a `FormatError` whose `line` is an index, if the lines have two readings.
   */
  rewrite(lines: string[], context: Context): Lines;
}

/** Spaces in place of `text`, so that what follows it keeps its column. */
export const blanks = (text: string): string => " ".repeat(text.length);

/** Rewrites each run of lines that match `member`, which starts at the index `top`. */
export function byRuns(
  lines: string[],
  member: RegExp,
  rewrite: (run: string[], top: number) => Lines,
): Lines {
  const runs: Lines[] = [];
  for (let top = 0, end = 1; top < lines.length; top = end++) {
    const isRun = member.test(lines[top]);
    while (isRun && end < lines.length && member.test(lines[end])) end++;
    runs.push(isRun ? rewrite(lines.slice(top, end), top) : [lines[top]]);
  }
  return runs.flat();
}

/** The sides that a line such as `5x6` gives. */
export const sidesIn = (line = ""): number[] | undefined =>
  /^ *\d+( ?[x\xd7] ?\d+)+[\s,;]*$/i.test(line) ? line.match(/\d+/g)?.map(Number) : undefined;
