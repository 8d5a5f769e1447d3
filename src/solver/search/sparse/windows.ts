// Large-neighbourhood search: solves a window of buttons exactly while all others keep their values, and moves on to
// another. Windows grow for as long as the present size finds nothing. It proves nothing, but comes close to the
// shortest solution on boards that are too wide for tree-decomposition.ts. Cost: a small join tree for each window.
// See Shaw, "Using constraint programming and local search methods to solve vehicle routing problems", 1998.

import { pairsOf } from "../../../algebra/incidence.ts";
import type { Work } from "../../../base/work.ts";
import { PuzzlePart } from "../../../wasm/records.ts";
import { nextRandom } from "../information-sets.ts";
import { GOLDEN } from "../slices.ts";
import type { Assignment, LoadedCode, Method, ParityChecks } from "../subproblem.ts";
import { JoinTree } from "./join-tree.ts";
import { listedMatrix, type Selection } from "./tanner-graph.ts";

/** The most button–cell pairs of a part of the puzzle, and the most entries of its tables. */
export const MAX_PART_PAIRS = 2 ** 14;
const MAX_PART_ENTRIES = 2 ** 24;
/** The first window is small enough to fit on any sparse puzzle. Later ones creep up to the budget, and drop back fast. */
const FIRST_BUTTONS = 64;
const GROWTH = 1.02;
const SHRINKAGE = 0.85;
/** A window that took less than this share of the budget grows faster. */
const ROOMY_SHARE = 1 / 8;
const ROOMY_GROWTH = 1.15;
/** The budget doubles once every button has been in about this many windows, to no avail. */
const MAX_VAIN_VISITS = 4;
/** Fewer sweeps of annealing are not worth starting, and more gain little. One is allowed this long for each join. */
const MIN_SWEEPS = 4;
const MAX_SWEEPS = 256;
const SWEEP_JOIN_NS = 300;
/** What any join takes, however small its tables. It is not held against the budget. */
const JOIN_NS = 600;
/** With more buttons to a light, a part would hold few of them. */
const MAX_MEAN_DEGREE = 32;
/** What the tables of a window may take at first, and at most. */
const FIRST_BUDGET_NS = 2e6;
const MAX_BUDGET_NS = 1e8;

export function* partTree(loaded: LoadedCode): Work<JoinTree> {
  return new JoinTree(loaded, yield* loaded.prepared(listedMatrix), MAX_PART_PAIRS);
}

/** Windows have a tree to themselves, or the methods that bound would spend their turns on carrying windows on. */
const windowTree = (loaded: LoadedCode): Work<JoinTree> => partTree(loaded);

/** The addresses of a `PuzzlePart` for `tree`, and of the list of buttons in it. */
export function putPart({ address: graph, loaded }: JoinTree): [part: number, list: number] {
  const list = loaded.space.arena.alloc(4 * MAX_PART_PAIRS);
  return [loaded.space.arena.put(PuzzlePart({ graph, list, maxPairs: MAX_PART_PAIRS })), list];
}

/** Builds and plans a part of the puzzle. Returns whether its tables fit in memory and take at most `budgetNs`. */
export function* planPart(
  tree: JoinTree,
  selection: Selection,
  budgetNs: number,
  seed: number,
): Work<boolean> {
  yield* tree.build(selection);
  if (!(yield* tree.planGreedily(2, seed))) return false;
  // Annealing gets up to half of what the tables would take, if it has a chance to bring them within the budget.
  const sweeps = Math.floor(Math.min(tree.forecastNs, budgetNs) / (SWEEP_JOIN_NS * tree.joins + 1));
  const isAnnealed = sweeps >= MIN_SWEEPS && tree.forecastNs < sweeps * budgetNs;
  if (isAnnealed && !(yield* tree.anneal(Math.min(sweeps, MAX_SWEEPS), seed))) return false;
  return tree.forecastNs <= budgetNs + JOIN_NS * tree.joins && tree.entries <= MAX_PART_ENTRIES;
}

/** Whether a part of the puzzle can hold most of the buttons that reach its lights. */
export function hasLocalParts({ incidence, cells }: ParityChecks): boolean {
  return pairsOf(incidence) <= MAX_MEAN_DEGREE * cells;
}

export const windows: Method = (subproblem) => {
  const { checks } = subproblem.loaded.code;
  return checks && hasLocalParts(checks) ? { isAnytime: true, search } : null;
};

function* search({ subproblem }: Assignment): Work<boolean> {
  const { loaded, space } = subproblem;
  const { arena, kernels, length } = space;
  const tree = yield* loaded.prepared(windowTree);
  const [part, list] = putPart(tree);
  const stamps = arena.zeroed(4 * length);
  // Its own copy may move among equally cheap solutions, where the incumbent keeps to the tie-break.
  const presses = space.copy(subproblem.best);
  let cost = subproblem.cost;
  let size = FIRST_BUTTONS;
  let budgetNs = FIRST_BUDGET_NS;
  let random = Math.imul(subproblem.seed, GOLDEN) | 1;

  function* improveWindow(stamp: number): Work<number> {
    random = nextRandom(random);
    const count = kernels.growWindow(part, (random >>> 0) % length, size, stamps, stamp);
    const fits = yield* planPart(tree, { reference: presses, buttons: [list, count] }, budgetNs, stamp);
    const growth = tree.forecastNs < ROOMY_SHARE * budgetNs ? ROOMY_GROWTH : GROWTH;
    const next = Math.round(fits ? size * growth + 1 : size * SHRINKAGE);
    size = Math.min(Math.max(2, next), length, MAX_PART_PAIRS);
    if (!fits) return 0;
    const before = kernels.costOfButtons(tree.address, presses);
    cost += (yield* tree.contract(before)) - before;
    yield* tree.writeSolution(presses, stamp);
    return count;
  }

  for (let stamp = 1, sinceGain = 0; ; stamp++) {
    if (subproblem.cost < cost) space.copy(subproblem.best, presses);
    cost = Math.min(cost, subproblem.cost);
    const before = cost;
    sinceGain += 1 + (yield* loaded.exclusively(tree, improveWindow(stamp)));
    if (cost < before) subproblem.offer(presses, cost);
    if (cost < before) sinceGain = 0;
    if (sinceGain > MAX_VAIN_VISITS * length)
      [sinceGain, budgetNs] = [0, Math.min(2 * budgetNs, MAX_BUDGET_NS)];
    yield 1000 + (cost < before ? space.passNs : 0);
  }
}
