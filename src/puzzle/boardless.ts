// The nullity needs no board, so a puzzle that has a formula for it may be far past the limit on cells.

import { checkLimit } from "../base/checks.ts";
import { MAX_SIDE } from "../base/limits.ts";
import { type Layout, makeLayout } from "../board/layout.ts";
import { isShapeless } from "../board/rules.ts";
import { checkCells, shapeName } from "../board/shape.ts";
import type { PuzzleOptions, Shape } from "../board/types.ts";
import { routeFor } from "../solver/routes/table.ts";

/** For a shape past the limit on cells: refuses it unless its nullity has a formula. */
export function boardlessLayout(shape: Shape, options: PuzzleOptions): Layout {
  // Locks, costs and lists of cells would take memory for each cell.
  if (options.locked?.length || options.costs !== undefined || isShapeless(options.rule)) checkCells(shape);
  const layout = makeLayout(shape, null, options);
  if (!routeFor(layout, null).nullity) checkCells(shape);
  checkLimit(
    Math.max(...shape),
    MAX_SIDE,
    (side) => `${shapeName(shape)}, too big for a board, has a side of ${side}`,
  );
  return layout;
}
