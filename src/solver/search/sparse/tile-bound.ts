// A lower bound by relaxation. Leaving lights out only makes a puzzle easier. Without the lights along the borders of
// some tiles, each tile is a narrow puzzle of its own, and their least costs add up. Each round takes larger tiles.
// Cost: a small join tree for each tile. See Dechter and Rish, "Mini-buckets: a general scheme for bounded inference".
import { pairsOf } from "../../../algebra/incidence.ts";
import type { Work } from "../../../base/work.ts";
import type { Method, Subproblem } from "../subproblem.ts";
import type { JoinTree } from "./join-tree.ts";
import { listedMatrix } from "./tanner-graph.ts";
import { hasLocalParts, MAX_PART_PAIRS, partTree, planPart } from "./windows.ts";

/** About how many buttons the first tiles have. */
const FIRST_BUTTONS = 64;
/** What the tables of one tile may take. */
const BUDGET_NS = 2e8;
/** What the first round takes for each button–cell pair. */
const PAIR_NS = 500;

export const tileBound: Method = (subproblem) => {
  const { checks } = subproblem.loaded.code;
  if (!checks || !hasLocalParts(checks)) return null;
  return {
    cuts: false,
    isAnytime: true,
    warmUpNs: PAIR_NS * pairsOf(checks.incidence),
    forecastNs: () => Number.POSITIVE_INFINITY,
    search: () => search(subproblem),
  };
};

/** The buttons of each tile, where `counts` says how many tiles lie along each of the three `sides`. */
function* tilesOf(sides: readonly number[], counts: readonly number[]): Generator<number[], void> {
  for (let tile = 0; tile < counts[0] * counts[1] * counts[2]; tile++) {
    const places = [
      Math.floor(tile / counts[2] / counts[1]),
      Math.floor(tile / counts[2]) % counts[1],
      tile % counts[2],
    ];
    let buttons = [0];
    sides.forEach((side, axis) => {
      const [from, to] = [0, 1].map((end) => Math.floor(((places[axis] + end) * side) / counts[axis]));
      buttons = buttons.flatMap((outer) =>
        Array.from({ length: to - from }, (_, i) => outer * side + from + i),
      );
    });
    yield buttons;
  }
}

function* search(subproblem: Subproblem): Work<boolean> {
  const { loaded, space, start } = subproblem;
  const { arena, length } = space;
  const { starts } = (yield* loaded.prepared(listedMatrix)).buttons;
  const tree = yield* loaded.prepared(partTree);
  const list = arena.alloc(4 * MAX_PART_PAIRS);

  /** Null if the tile is too large. */
  function* leastCostOf(tile: readonly number[], joiner: JoinTree): Work<number | null> {
    const pairs = tile.reduce(
      (sum, button) => sum + arena.u32[starts / 4 + button + 1] - arena.u32[starts / 4 + button],
      0,
    );
    if (Math.max(pairs, tile.length) > MAX_PART_PAIRS) return null;
    arena.u32.set(tile, list / 4);
    const selection = { reference: start, buttons: [list, tile.length] as const, dropsBoundary: true };
    if (!(yield* planPart(joiner, selection, BUDGET_NS, 1))) return null;
    return yield* joiner.contract(space.kernels.costOfButtons(joiner.address, start));
  }

  const sides = [1, 1, ...loaded.code.shape].slice(-3);
  const axes = sides.filter((side) => side > 1).length;
  const counts = sides.map((side) => Math.ceil(side / FIRST_BUTTONS ** (1 / axes)));
  while (counts.some((count) => count > 1) && length > FIRST_BUTTONS) {
    let bound = 0;
    for (const tile of tilesOf(sides, counts)) {
      const least = yield* loaded.exclusively(tree, leastCostOf(tile, tree));
      if (least === null) return false;
      bound += least;
      subproblem.prove(bound);
    }
    const most = counts.indexOf(Math.max(...counts));
    counts[most] = Math.floor(counts[most] * 0.75);
  }
  return false;
}
