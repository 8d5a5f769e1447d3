// Dynamic programming over a tree decomposition of the Tanner graph, for any rule, goal, costs and number of colours.
// It is also known as bucket elimination, as contracting a tensor network in the (min, +) semiring, and on a path as
// the syndrome trellis. A table holds the least cost of some buttons for each way in which they can meet the rest, and
// tables are joined two at a time. Where they would not fit in memory, a few axes are held at each value in turn.
// Those runs are also the cut for slices and units. Cost: colours^width for each join, whatever the nullity.
// See Dechter, "Bucket elimination: a unifying framework for reasoning", Artificial Intelligence 113, 1999.
import { pairsOf } from "../../../algebra/incidence.ts";
import { type Work, watched } from "../../../base/work.ts";
import { quietBits } from "../../system.ts";
import { fractionAt } from "../slices.ts";
import type { Assignment, LoadedCode, Method, Subproblem } from "../subproblem.ts";
import { inUnits, type Unit } from "../units.ts";
import { JoinTree } from "./join-tree.ts";
import { MAX_FORECAST_NS, planOf } from "./planning.ts";
import { cutIntoRuns, type Runs } from "./runs.ts";
import { listedMatrix } from "./tanner-graph.ts";

/** Building, planning, filling and tracing back take at least this for each edge. */
const EDGE_NS = 1500;
/** A shorter job is not worth cutting, and for a larger graph the question takes too long to settle. */
const MIN_CUT_NS = 5e7;
const MAX_CUT_PAIRS = 2 ** 15;
/** How many times as fast annealing may yet make a plan: the first one, and one that has had many stages. */
const HOPED_GAIN = 1000;
const MIN_HOPED_GAIN = 4;

export function* wholeTree(loaded: LoadedCode): Work<JoinTree> {
  const matrix = yield* loaded.prepared(listedMatrix);
  const tree = new JoinTree(loaded, matrix);
  if (matrix.pairs > MAX_CUT_PAIRS) yield* tree.orderDepthFirst(matrix);
  return tree;
}

export const treeDecomposition: Method = (subproblem) => {
  const { loaded } = subproblem;
  const { checks } = loaded.code;
  if (!checks) return null;
  const pairs = pairsOf(checks.incidence);
  function* claimsSlices(): Work<boolean> {
    // The tables may be large, so the targets of a goal take the one tree in turn.
    const tree = yield* loaded.prepared(wholeTree);
    return yield* loaded.exclusively(tree, isBestCutter(subproblem, tree));
  }
  return {
    claimsSlices: pairs <= MAX_CUT_PAIRS ? claimsSlices : undefined,
    forecastNs: () => EDGE_NS * pairs,
    search,
  };
};

/** Whether this method looks set to beat trying every solution, going by the greedy plans. */
function* isBestCutter({ loaded, start }: Subproblem, tree: JoinTree): Work<boolean> {
  const plan = planOf(loaded.code);
  yield* tree.build({ reference: start });
  while (!plan.isPastGreedy && plan.isWorthImproving(tree.edges)) yield* plan.improve(tree);
  const hopedNs = plan.greedyNs / HOPED_GAIN;
  return (
    plan.greedyNs > MIN_CUT_NS &&
    hopedNs < MAX_FORECAST_NS / HOPED_GAIN &&
    hopedNs < 2 ** (quietBits(loaded.code.quiet) - 2)
  );
}

/** Plans the tree. Null if it is too wide. */
function* planRuns({ subproblem, slice, feed, report }: Assignment, tree: JoinTree): Work<Runs | null> {
  const { loaded, start } = subproblem;
  const plan = planOf(loaded.code);
  yield* tree.build({ reference: start });
  let isMeasured = false;
  while (plan.isWorthImproving(tree.edges)) {
    isMeasured = yield* plan.improve(tree);
    // While planning goes on, it is taken to succeed, though each stage leaves less to hope for.
    const hopedGain = Math.max(MIN_HOPED_GAIN, HOPED_GAIN / 2 ** (plan.stages - 1));
    report(0, Math.min(plan.forecastNs, 4 * plan.spentNs + plan.forecastNs / hopedGain));
  }
  if (!plan.shape) return null;
  if (!isMeasured) {
    tree.restore(plan.shape);
    yield* tree.measure();
  }
  return yield* cutIntoRuns(tree, start, plan.forecastNs, slice[1] > 1 || feed !== undefined);
}

/** Calls `visit` for each run of `unit` of the slice, with the tree ready to be contracted, until one returns false. */
function* visitRuns(
  assignment: Assignment,
  runs: Runs,
  visit: () => Work<boolean>,
  unit?: Unit,
): Work<boolean> {
  const { subproblem, slice, report } = assignment;
  const { space, start } = subproblem;
  const { tree, conditions, radices, totalNs } = runs;
  for (const values of runs.within(slice, unit)) {
    // Between two units, another target may have had the tree.
    if (conditions.length > 0 || unit) {
      yield* tree.build({ reference: start });
      for (const [i, value] of values.entries())
        space.kernels.condition(tree.tree, conditions[i].node, conditions[i].vertex, value);
      yield* tree.measure();
    }
    const before = fractionAt(radices, (place) => values[place] ?? 0, slice);
    const share = slice[1] / space.colors ** values.length;
    let doneNs = 0;
    const onStep = (stepNs: number): void => {
      doneNs += stepNs;
      report(Math.min(0.99, before + share * Math.min(0.9, doneNs / tree.forecastNs)), totalNs);
    };
    if (!(yield* watched(visit(), onStep))) return false;
  }
  return true;
}

/** Plans the tree, and visits each run of the slice. Returns false if it is too wide, or a visit did. */
export function* forEachRun(
  assignment: Assignment,
  tree: JoinTree,
  visit: () => Work<boolean>,
): Work<boolean> {
  const runs = yield* planRuns({ ...assignment, feed: undefined }, tree);
  return runs !== null && (yield* visitRuns(assignment, runs, visit));
}

function* search(assignment: Assignment): Work<boolean> {
  const { subproblem, slice, feed, report } = assignment;
  const { loaded, space, start } = subproblem;
  const tree = yield* loaded.prepared(wholeTree);
  const presses = space.copy(start);
  let hasBrokenTies = true;

  function* visit(thinsTies = false): Work<boolean> {
    // Another target may be carrying this on, after this one has been settled by other means.
    if (subproblem.fraction === 1) return false;
    const cost = yield* tree.contract(subproblem.limit());
    if (cost > subproblem.limit()) return true;
    if (thinsTies) yield* tree.thinTies(cost);
    hasBrokenTies = (yield* tree.writeSolution(presses)) && hasBrokenTies;
    subproblem.offer(presses, cost);
    return true;
  }

  if (feed) {
    const runs = yield* loaded.exclusively(tree, planRuns(assignment, tree));
    if (!runs) return false;
    const line = { ns: runs.totalNs / slice[1], items: runs.items / slice[1] };
    yield* inUnits(feed, line, function* (unit): Work<boolean> {
      return (yield* loaded.exclusively(tree, visitRuns(assignment, runs, visit, unit))) && hasBrokenTies;
    });
    // A unit had too many ties. This thread goes on alone, and a lower limit may leave fewer.
    hasBrokenTies = true;
  }
  const isSearched = yield* loaded.exclusively(tree, forEachRun(assignment, tree, visit));
  if (isSearched && slice[1] === 1) subproblem.prove(Number.POSITIVE_INFINITY);
  if (!isSearched || hasBrokenTies) return isSearched;
  // Free presses can leave more ties than a traceback holds. Thinning them may fill the tables once for each button.
  const reportSlower = (_: number, forecastNs: number): void => report(0, forecastNs * space.length);
  const thinned = forEachRun({ ...assignment, report: reportSlower }, tree, () => visit(true));
  hasBrokenTies = true;
  return (yield* loaded.exclusively(tree, thinned)) && hasBrokenTies;
}
