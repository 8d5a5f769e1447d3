// A rule for each cell, from a map of characters and a legend.
import { bitAt } from "../algebra/bits.ts";
import { type CompressedRows, compressRows, type Stencil } from "../algebra/incidence.ts";
import { badOption, describe, kindOf } from "../base/checks.ts";
import { cellAt, shapeName, sizeOf } from "./shape.ts";
import type { Rule, Shape, Tiles } from "./types.ts";

/** The stencil of each cell. A hole needs none. `stencilFor` checks a rule, and calls it `name` in a refusal. */
export function readTiles(
  { tiles, legend }: Tiles,
  shape: Shape,
  holes: Uint32Array | null,
  stencilFor: (rule: Rule, name: string) => Stencil,
): (Stencil | undefined)[] {
  const lines = [tiles].flat();
  if (!lines.every((line) => typeof line === "string")) throw badOption("rule.tiles", tiles, "rows of text");
  if (kindOf(legend) !== "Object") throw badOption("rule.legend", legend, "an object of rules");
  // A mark belongs to the character before it, as in emoji. Blanks only lay the map out, unless the legend has them.
  const rows = lines
    .flatMap((line) => line.split(/[\r\n]/))
    .map((line) => (line.match(/.\p{M}*/gu) ?? []).filter((tile) => tile.trim() || tile in legend))
    .filter((row) => row.length > 0);
  const columns = shape[shape.length - 1];
  const board = `for a board of ${shapeName(shape)}`;
  const height = sizeOf(shape) / columns;
  if (rows.length !== height)
    throw badOption("the number of rows in rule.tiles", rows.length, `${height} ${board}`);
  rows.forEach((row, i) => {
    if (row.length !== columns)
      throw badOption(`rule.tiles[${i}]`, row.join(""), `a length of ${columns} ${board}`);
  });
  const stencils = new Map(
    Object.entries(legend).map(([tile, rule]) => [tile, stencilFor(rule, `rule.legend[${describe(tile)}]`)]),
  );
  return rows.flat().map((tile, cell) => {
    if (holes && bitAt(holes, cell)) return undefined;
    if (stencils.has(tile)) return stencils.get(tile);
    const name = `rule.tiles at cell ${describe(cellAt(shape, cell))}`;
    throw badOption(name, tile, `a key of rule.legend: ${describe([...stencils.keys()])}`);
  });
}

/** Each button reaches what its own stencil does. */
export function tiledOf(stencils: readonly (Stencil | undefined)[]): CompressedRows {
  // This counts the steps that leave the board too.
  const pairs = stencils.reduce((sum, stencil) => sum + (stencil?.steps.length ?? 0) / 3, 0);
  return compressRows(stencils.length, pairs, (button, add) => {
    if (!stencils[button]) return;
    const { sides, wrap, steps } = stencils[button];
    const from = cellAt(sides, button);
    for (let at = 0; at < steps.length; at += 3) {
      let cell = 0;
      for (let axis = 0; axis < 3; axis++) {
        const to = from[axis] + steps[at + axis];
        cell = wrap[axis] || (to >= 0 && to < sides[axis]) ? cell * sides[axis] + (to % sides[axis]) : NaN;
      }
      if (cell >= 0) add(cell);
    }
  });
}
