// Branch and bound on a wrong light, for two colours and buttons of few lights, where no cut is narrow enough for tables.
// Some button of a wrong light must be pressed, so it tries the likeliest, and then closes it. Each node is bounded by the
// dual of the linear relaxation, which also fixes buttons. The target cost rises from pass to pass (iterative deepening).
// Cost: a few sweeps over the edges for each node, and nodes that multiply with each press between bound and target.
// See Aghababaie Beni, Higgott and Shutty, "Tesseract: a search-based decoder for quantum error correction", 2025.
import { type Incidence, pairsOf } from "../../../algebra/incidence.ts";
import { STEP_NS, type Work } from "../../../base/work.ts";
import { Branching } from "../../../wasm/records.ts";
import { cutter } from "../slices.ts";
import type { Assignment, Method } from "../subproblem.ts";
import { inUnits, narrow, TICKS } from "../units.ts";
import { planOf } from "./planning.ts";
import { listedMatrix, TannerGraph } from "./tanner-graph.ts";

/** The stack grows with the square of the buttons, and the kernel's sums hold 2^11 button–cell pairs. */
const MAX_BUTTONS = 2 ** 9;
/** With more lights to a button, on average, the bound is too weak. */
const MAX_MEAN_LIGHTS = 4;
/** What the median cost is scaled to. */
const MEDIAN_SHARE = 2 ** 11;
/** What a node takes for each edge, light and half a button. */
const ITEM_NS = 15;
/** About how many times as long a pass takes if its target is higher by the median cost. */
const GROWTH = 4;
/** The step from target to target doubles after a pass that took less than this many times as long as the last. */
const MIN_GROWTH = 2;
/** Every shard and worker repeats the passes that are shorter than this. */
const MAX_REPEATED_NS = 1e7;
/** Units are cut as if the line took at least this, or its empty stretches would let one grow to take all the rest. */
const MIN_LINE_NS = 5e10;
/** It takes over the slices if the greedy plans of the tables are slower than this, and the solutions too many to compare. */
const MIN_TABLES_NS = 1e10;
const MIN_CUT_NULLITY = 40;

export function suitsBranching(incidence: Incidence, buttons: number, colors: number): boolean {
  const isSmall = buttons <= MAX_BUTTONS && pairsOf(incidence) <= MAX_MEAN_LIGHTS * buttons;
  return colors === 2 && incidence.kind === "csr" && isSmall;
}

export const branching: Method = ({ loaded, space }) => {
  const { checks, quiet } = loaded.code;
  if (!checks || !suitsBranching(checks.incidence, space.length, space.colors)) return null;
  let forecast = (): number => 0;
  return {
    isAnytime: true,
    // The tables come earlier in the list, so they have made their greedy plans by now.
    *claimsSlices(): Work<boolean> {
      yield 0;
      return quiet.nullity >= MIN_CUT_NULLITY && planOf(loaded.code).greedyNs > MIN_TABLES_NS;
    },
    forecastNs: () => forecast(),
    search: (assignment) => search(assignment, (latest) => (forecast = latest)),
  };
};

function* search(
  { subproblem, slice, feed }: Assignment,
  setForecast: (forecast: () => number) => void,
): Work<boolean> {
  const { loaded, space, start } = subproblem;
  const { kernels } = space;
  const graph = new TannerGraph(loaded, yield* loaded.prepared(listedMatrix));
  yield* graph.build({ reference: start });
  const costs = loaded.code.objective.weights?.map(Math.abs).filter((cost) => cost > 0) ?? [];
  const median = costs.sort()[costs.length >> 1] ?? 1;
  let scale = MEDIAN_SHARE;
  while (scale * median > MEDIAN_SHARE) scale /= 2;
  const [sliceFrom, sliceTo] = cutter(2 ** 24, slice)(0);
  const found = space.zero();
  const record = Branching({ graph: graph.address, found, sliceFrom, sliceTo });
  const state = space.putCarved(record, kernels.carveBranching);
  const rootBound = kernels.openBranching(state, scale);
  const spacing = kernels.costSpacing(state);
  const subtrees = 2 ** kernels.BRANCHING_CUT_LEVELS.value;
  const isCut = slice[1] > 1 || feed !== undefined;
  /** The most that a solution may cost, up to `most`. */
  const attainable = (most: number): number => most - (Math.abs(most - subproblem.cost) % spacing);
  const isProven = (): boolean => subproblem.lowerBound >= subproblem.limit();
  const belowLimit = (): number => attainable(subproblem.limit() - 1);

  /** Goes through the started search, and returns what that took. */
  function* pass(target: () => number, breaksTies = false): Work<number> {
    for (let spentNs = 0; ; ) {
      // Until every worker has ruled out cheaper solutions, one that loses the tie-break may yet be the best.
      const isCostSettled = breaksTies && (isProven() || (feed?.doneUpTo ?? TICKS) >= TICKS / 2);
      if (isCostSettled && slice[1] === 1) subproblem.prove(subproblem.limit());
      const rival = isCostSettled && subproblem.cost === subproblem.limit() ? subproblem.best : 0;
      const items = kernels.continueBranching(state, target(), rival, STEP_NS / 8 / ITEM_NS);
      if (items === 0) return spentNs;
      if (items < 0) subproblem.offer(found);
      spentNs += Math.abs(items) * ITEM_NS;
      yield Math.abs(items) * ITEM_NS;
    }
  }

  let [target, step, lastNs] = [attainable(rootBound), spacing, ITEM_NS * graph.edges];
  const forecastNs = (most: number): number => lastNs * GROWTH ** ((most - target) / median);
  setForecast(() => forecastNs(isProven() ? subproblem.limit() : belowLimit()));
  while (!isCut || lastNs < MAX_REPEATED_NS) {
    const next = attainable(Math.max(target + step, subproblem.lowerBound + spacing - 1));
    if (next >= belowLimit()) break;
    kernels.startBranching(state, false, 0, 0);
    const passNs = yield* pass(() => Math.min(next, belowLimit()));
    subproblem.prove(Math.min(next, belowLimit()) + spacing);
    if (passNs < MIN_GROWTH * lastNs && 4 * step <= median) step *= 2;
    [target, lastNs] = [next, passNs];
  }

  // The first half of the line rules out cheaper solutions, and the second settles the tie-break.
  const line = { ns: Math.max(forecastNs(subproblem.limit()) / slice[1], MIN_LINE_NS), items: 2 * subtrees };
  yield* inUnits(feed, line, function* (unit): Work {
    const [from, to] = narrow([0, 2 * subtrees], unit);
    kernels.startBranching(state, isCut, from, Math.min(to, subtrees));
    const passNs = isProven() ? 0 : yield* pass(belowLimit);
    if (passNs > 0 && !feed) [target, lastNs] = [belowLimit(), passNs * slice[1]];
    kernels.startBranching(state, isCut, Math.max(from - subtrees, 0), Math.max(to - subtrees, 0));
    yield* pass(() => attainable(subproblem.limit()), true);
  });
  return true;
}
