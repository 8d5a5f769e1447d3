// Chooses the join tree of a whole puzzle. The order of the joins decides their cost by powers of ten, so time goes into
// it in proportion to the forecast: a few greedy trees, then ever longer runs of simulated annealing on the best.
// See the Greedy and TreeSA optimisers of the `omeco` library, which order tensor contractions in the same way.
// The plan depends on the puzzle alone, since slices are cut from it.
import { type Work, watched } from "../../../base/work.ts";
import type { Code } from "../subproblem.ts";
import { type JoinTree, ROTATION_NS } from "./join-tree.ts";

/** Planning stops once its next stage would bring it past this share of the forecast, or past the second figure. */
const PLANNING_SHARE = 1 / 2;
const MAX_PLANNING_NS = 6e9;
/** The `growth` of the greedy stages, and the sweeps of the first annealing, which each later one doubles. */
const GREEDY_GROWTHS = [2, 0, 3, 1];
const FIRST_SWEEPS = 8;
/** No annealing is likely to bring a plan that takes longer than this within reach. */
export const MAX_FORECAST_NS = 1e17;

/** How far planning has come for one code. A `Puzzle` keeps it. */
class TreePlan {
  /** The best tree so far; null if all were too wide. */
  shape: Uint32Array | null = null;
  forecastNs = Number.POSITIVE_INFINITY;
  /** The forecast after the greedy stages, before any annealing. */
  greedyNs = Number.POSITIVE_INFINITY;
  stages = 0;
  spentNs = 0;

  /** Whether another stage is worth its time, for a graph of so many edges. */
  isWorthImproving(edges: number): boolean {
    const annealings = this.stages - GREEDY_GROWTHS.length;
    const stageNs = annealings < 0 ? 500 * edges : FIRST_SWEEPS * 2 ** annealings * ROTATION_NS * edges;
    if (annealings >= 0 && this.forecastNs > MAX_FORECAST_NS) return false;
    return (
      this.stages === 0 ||
      this.spentNs + stageNs < Math.min(PLANNING_SHARE * this.forecastNs, MAX_PLANNING_NS)
    );
  }

  get isPastGreedy(): boolean {
    return this.stages >= GREEDY_GROWTHS.length;
  }

  /** Does the next stage on `tree`, whose graph is built. Returns whether that now holds the best plan, measured. */
  *improve(tree: JoinTree): Work<boolean> {
    const stage = this.stages;
    let spentNs = 0;
    const fits = yield* watched(this.#stage(tree), (stepNs) => (spentNs += stepNs));
    // While this search was paused, another of the same puzzle may have done the stage, and the next must not be skipped.
    if (this.stages !== stage) return false;
    const isBetter = fits && tree.forecastNs < this.forecastNs;
    if (isBetter) [this.shape, this.forecastNs] = [tree.save(), tree.forecastNs];
    if (!this.isPastGreedy) this.greedyNs = this.forecastNs;
    this.spentNs += spentNs;
    this.stages++;
    return isBetter;
  }

  *#stage(tree: JoinTree): Work<boolean> {
    if (!this.isPastGreedy) return yield* tree.planGreedily(GREEDY_GROWTHS[this.stages], this.stages);
    tree.restore(this.shape as Uint32Array);
    yield* tree.measure();
    return yield* tree.anneal(FIRST_SWEEPS * 2 ** (this.stages - GREEDY_GROWTHS.length), this.stages);
  }
}

const plans = new WeakMap<Code, TreePlan>();

export function planOf(code: Code): TreePlan {
  const plan = plans.get(code) ?? new TreePlan();
  plans.set(code, plan);
  return plan;
}
