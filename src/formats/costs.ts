// The cost of each button: whole numbers, laid out like the presses or as one list.

import { MAX_COST } from "../base/limits.ts";
import { sizeOf } from "../display/sizes.ts";
import { plural, quote, shapeName } from "../display/words.ts";
import type { Shape } from "../index.ts";
import { FormatError } from "./error.ts";
import { numberedLines } from "./input.ts";

export interface CostTable {
  /** Null where there is no button. */
  readonly costs: readonly (number | null)[];
  /** The lengths that its rows have. */
  readonly widths: readonly number[];
}

export function costsIn(text: string): CostTable {
  const costs: (number | null)[] = [];
  const widths = new Set<number>();
  for (const [content, line] of numberedLines(text.normalize("NFKC"))) {
    for (const row of content.split(/[\]/|]/)) {
      const cells = row.match(/[^\s,;"[]+/g) ?? [];
      for (const cell of cells) {
        const isHole = cell === "_" || cell === "null";
        // A leading zero is most likely what a thousands separator has left.
        if (!isHole && !(/^(0|[1-9]\d*)(\.0)?$/.test(cell) && +cell <= MAX_COST)) {
          const message = `found ${quote(cell)}, but expected a cost from 0 to ${MAX_COST}, or _ at a hole`;
          throw new FormatError(message, line);
        }
        costs.push(isHole ? null : +cell);
      }
      if (cells.length > 0) widths.add(cells.length);
    }
  }
  return { costs, widths: [...widths] };
}

/** The costs in index order, once they are known to fit buttons of this shape. */
export function costsFor({ costs, widths }: CostTable, shape: Shape): CostTable["costs"] {
  const buttons = sizeOf(shape);
  const found = plural(costs.length, "cost");
  if (costs.length !== buttons)
    throw new FormatError(`found ${found}, but expected ${buttons}, one for each button`);
  const [width] = widths;
  if (shape.length === 1 || (widths.length === 1 && [1, buttons, shape.at(-1)].includes(width))) return costs;
  throw new FormatError(`found rows of ${widths.join(" and ")} costs, but the board is ${shapeName(shape)}`);
}
