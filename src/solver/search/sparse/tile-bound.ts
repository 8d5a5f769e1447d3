// A lower bound by relaxation. Leaving lights out only makes a puzzle easier. Without the lights along the borders of
// some tiles, each tile is a narrow puzzle of its own, and their least costs add up. Each round takes larger tiles.
// Cost: a small join tree for each tile. See Dechter and Rish, "Mini-buckets: a general scheme for bounded inference".
import { pairsOf } from "../../../algebra/incidence.ts";
import type { Work } from "../../../base/work.ts";
import type { Assignment, Method } from "../subproblem.ts";
import { hasLocalParts, partTree, planPart, putPart } from "./windows.ts";

/** About how many buttons the first tiles have. */
const FIRST_BUTTONS = 64;
/** Each round keeps this share of the tiles along one axis. */
const COARSENING = 3 / 4;
/** What the tables of one tile may take. */
const BUDGET_NS = 2e8;
/** What the first round takes for each button–cell pair. */
const PAIR_NS = 500;

export const tileBound: Method = (subproblem) => {
  const { checks } = subproblem.loaded.code;
  if (!checks || !hasLocalParts(checks)) return null;
  return { isAnytime: true, warmUpNs: PAIR_NS * pairsOf(checks.incidence), search };
};

function* search({ subproblem }: Assignment): Work<boolean> {
  const { loaded, space, start } = subproblem;
  const { kernels, length } = space;
  const tree = yield* loaded.prepared(partTree);
  const [part, list] = putPart(tree);

  /** Null if the tile is too large. */
  function* leastCostOf(grid: number, tile: number): Work<number | null> {
    const count = kernels.listTile(part, grid, tile);
    const selection = { reference: start, buttons: [list, count] as const, dropsBoundary: true };
    if (count < 0 || !(yield* planPart(tree, selection, BUDGET_NS, 1))) return null;
    return yield* tree.contract(kernels.costOfButtons(tree.address, start));
  }

  const sides = [1, 1, ...loaded.code.shape].slice(-3);
  const axes = sides.filter((side) => side > 1).length;
  const counts = sides.map((side) => Math.ceil(side / FIRST_BUTTONS ** (1 / axes)));
  while (counts.some((count) => count > 1) && length > FIRST_BUTTONS) {
    const grid = space.putList([...sides, ...counts]);
    for (let tile = 0, bound = 0; tile < counts[0] * counts[1] * counts[2]; tile++) {
      const least = yield* loaded.exclusively(tree, leastCostOf(grid, tile));
      if (least === null) return false;
      bound += least;
      subproblem.prove(bound);
    }
    const most = counts.indexOf(Math.max(...counts));
    counts[most] = Math.floor(counts[most] * COARSENING);
  }
  return false;
}
