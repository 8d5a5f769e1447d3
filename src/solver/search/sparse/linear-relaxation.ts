// Linear-programming decoding, for two colours: assembly/search/sparse/dual.ts climbs the dual of the relaxation in
// which each light's parity need only hold on average. That gives three things. The dual's value is a lower bound.
// A button whose other value would lift it past a target cost is fixed, and what is left may be narrow enough to be
// solved exactly for that target. And it ranks the buttons by how reliable their values are, for ordered-statistics.ts.
// Cost: some hundred passes over the edges.
// See Feldman, Wainwright and Karger, "Using linear programming to decode binary linear codes", 2005.
import { pairsOf } from "../../../algebra/incidence.ts";
import { inSteps, type Work } from "../../../base/work.ts";
import { Dual } from "../../../wasm/records.ts";
import type { Assignment, Method, Subproblem } from "../subproblem.ts";
import { type Decoder, openDecoder, setNs } from "./ordered-statistics.ts";
import { listedMatrix, TannerGraph } from "./tanner-graph.ts";
import { MAX_PART_PAIRS, partTree, planPart } from "./windows.ts";

/** The relaxation says next to nothing about lights that more buttons than this reach, on average. */
const MAX_MEAN_DEGREE = 12;
/** Each stage halves the temperature, which starts at the mean cost of a button, and takes more sweeps. */
const STAGES = 9;
/** Further stages run for as long as they look set to lift the bound past a whole number. */
const MAX_STAGES = 12;
/** Before this stage the temperature blurs the ranking of the buttons. */
const FIRST_RANKED_STAGE = 3;
const FIRST_SWEEPS = 10;
const SWEEP_GROWTH = 1.4;
/** What the tables for one target may take, in sweeps: after the first stage, its growth, and its leap after the last. */
const FIRST_BUDGET = 30;
const BUDGET_GROWTH = 1.6;
const LAST_BUDGET_LEAP = 16;
const EDGE_NS = 12;
/** Covers the rounding of all the shares, as a part of the sum of the costs. */
const ROUNDING = 1e-9;

export const linearRelaxation: Method = ({ loaded }) => {
  const { checks, ring } = loaded.code;
  if (!checks || ring.colors !== 2) return null;
  return { isAnytime: true, warmUpNs: FIRST_SWEEPS * EDGE_NS * pairsOf(checks.incidence), search };
};

function* search({ subproblem }: Assignment): Work<boolean> {
  const { loaded, space, start } = subproblem;
  const { kernels, length } = space;
  const matrix = yield* loaded.prepared(listedMatrix);
  const graph = new TannerGraph(loaded, matrix);
  yield* graph.build({ reference: start });
  const lights = graph.vertices - length;
  if (graph.edges > MAX_MEAN_DEGREE * lights) return false;
  const dual = space.putCarved(Dual({ graph: graph.address }), kernels.carveDual);
  const meanCost = Math.max(kernels.openDual(dual), 1e-3);
  const rounding = ROUNDING * (meanCost * length + subproblem.cost);
  let decode: Decoder | undefined;
  // Targets rise from its own bound. Another method's may be too high to solve for, and lower ones find solutions too.
  let proven = 0;

  for (let stage = 0, before = 0, isLast = false; !isLast; stage++) {
    for (let sweep = 0; sweep < FIRST_SWEEPS * SWEEP_GROWTH ** stage; sweep++) {
      yield* inSteps(lights, (EDGE_NS * graph.edges) / lights, (first, count) =>
        kernels.sweepDual(dual, length + first, length + first + count, meanCost / 2 ** stage),
      );
    }
    yield 2 * EDGE_NS * graph.edges;
    const bound = kernels.dualBound(dual) - rounding;
    proven = Math.max(proven, Math.ceil(bound));
    subproblem.prove(proven);
    // The gains fall by about half a stage, so all that are to come are less than twice the last.
    const isStalled = bound + 2 * (bound - before) <= subproblem.lowerBound;
    [before, isLast] = [bound, stage + 1 >= (isStalled ? STAGES : MAX_STAGES)];
    const budgetNs =
      EDGE_NS * graph.edges * FIRST_BUDGET * BUDGET_GROWTH ** stage * (isLast ? LAST_BUDGET_LEAP : 1);
    // A ranking is tried as soon as that is about as cheap as those tables.
    if (stage >= FIRST_RANKED_STAGE && setNs(subproblem) <= (isLast ? Number.MAX_VALUE : 2 * budgetNs)) {
      decode ??= yield* openDecoder(subproblem, dual, meanCost);
      yield* decode(false, isLast ? 2 : 1);
    }
    const isSmall = Math.max(matrix.pairs, length) <= MAX_PART_PAIRS;
    if (isSmall) proven = yield* solveTargets(subproblem, dual, bound, proven, budgetNs);
    if (proven > subproblem.limit()) return true;
  }
  while (decode) yield* decode(true, 2);
  return false;
}

/** Solves for target costs that rise from `proven`, for as long as fixing leaves a narrow puzzle. Returns the new bound. */
function* solveTargets(
  subproblem: Subproblem,
  dual: number,
  bound: number,
  proven: number,
  budgetNs: number,
): Work<number> {
  const { loaded, space, start } = subproblem;
  const tree = yield* loaded.prepared(partTree);
  const presses = space.copy(start);

  /** Whether all solutions up to `target` have been seen to; null if that is too much work. */
  function* solveTarget(target: number): Work<boolean | null> {
    const fix = (graph: number): void => space.kernels.fixByPenalties(dual, graph, target - bound);
    if (!(yield* planPart(tree, { reference: start, fix }, budgetNs, 1))) return null;
    const cost = yield* tree.contract(subproblem.limit());
    if (cost === Number.POSITIVE_INFINITY) return true;
    const isWinner = yield* tree.writeSolution(presses);
    subproblem.offer(presses, cost);
    return isWinner || cost > target;
  }

  // With costs the targets rise by ever larger steps, which is a search for the widest gap that is narrow enough.
  for (let step = 1, target = proven; proven <= subproblem.limit(); target += step, step *= 2) {
    target = Math.min(target, subproblem.limit());
    if (!(yield* loaded.exclusively(tree, solveTarget(target)))) break;
    proven = target + 1;
    subproblem.prove(proven);
  }
  return proven;
}
