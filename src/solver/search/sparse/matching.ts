// Two colours, and buttons of at most two lights. These are the edges of a graph, and a solution is a T-join: a set of
// edges that meets just the wrong lights an odd number of times. The least one pairs those lights up by shortest paths,
// which is a weighted matching; assembly/search/matching/ finds it, and then breaks the ties.
// Cost: polynomial. It grows a little faster than the buttons on grids and random graphs, and as their square at a hub.
// See Edmonds and Johnson, "Matching, Euler tours and the Chinese postman", Mathematical Programming 5, 1973.
import { inSteps, STEP_NS, type Work, watched } from "../../../base/work.ts";
import { TJoin } from "../../../wasm/records.ts";
import { roundRobin, runPortfolio } from "../scheduler.ts";
import { type Assignment, LoadedCode, type Method, Subproblem } from "../subproblem.ts";
import { listedMatrix, MAX_SPARSE_PAIRS } from "./tanner-graph.ts";

/** What the first round takes for each button, and what one visit of a vertex or an edge takes. */
const BUTTON_NS = 400;
const VISIT_NS = 15;
/** A shorter job has the thread to itself for this long, since the first turns of other methods would double its time. */
const HEAD_START_NS = 1.5e7;
const PATH_BYTES = 24;
/** A round that needs more room for paths starts again with four times as much, unless it has had this many. */
const MAX_PATHS = 2 ** 23;
/** As `Status` in t-join.ts. */
const PAUSED = 0;
const SETTLED = 2;
const OUT_OF_PATHS = 3;

export const matching: Method = (subproblem) => {
  const { checks } = subproblem.loaded.code;
  const { colors, length } = subproblem.space;
  if (!checks || colors !== 2 || checks.cells > MAX_SPARSE_PAIRS) return null;
  const forecastNs = (): number => (BUTTON_NS * length < HEAD_START_NS ? 0 : BUTTON_NS * length);
  let [spentNs, restNs] = [0, 0];
  const onRest = (ns: number): number => (restNs = ns);
  const paced = ({ report }: Assignment): Work<boolean> =>
    watched(search(subproblem, onRest), (stepNs) => {
      spentNs += stepNs;
      report(0, Math.max(forecastNs(), restNs, spentNs < HEAD_START_NS ? 0 : spentNs));
    });
  return { forecastNs, search: paced };
};

/** `onRest` is told what the components that are not graphs look set to take. */
function* search(whole: Subproblem, onRest: (remainingNs: number) => void): Work<boolean> {
  const { loaded, space, start, seed } = whole;
  const { arena, kernels, length, objective } = space;
  const { buttons, cells, pairs } = yield* loaded.prepared(listedMatrix);
  const [mask, presses, lights] = [space.zero(), space.copy(start), cells.total];
  const forest = arena.zeroed(8 * lights);
  const join = arena.put(TJoin({ buttons: buttons.address, lights, forest, mask, objective, presses }));
  const passNs = 5 + (5 * pairs) / length;
  let edges = 0;
  yield* inSteps(length, passNs, (first, count) => kernels.linkLights(join, first, first + count));
  yield* inSteps(length, passNs, (first, count) => (edges = kernels.markGraphs(join, first, first + count)));

  /** Improves `presses` on the graphs. Once they are settled it sets the fraction to 1. */
  function* match(graphs: Subproblem): Work<boolean> {
    kernels.carveJoin(join, arena.alloc(kernels.carveJoin(join, 0)));
    yield* inSteps(length, passNs, (first, count) => kernels.addEdges(join, first, first + count));
    for (let paths = 4 * edges + 2; ; paths *= 4) {
      kernels.givePaths(join, arena.alloc(PATH_BYTES * paths), paths);
      for (let status = PAUSED; status !== OUT_OF_PATHS; ) {
        status = kernels.continueJoin(join, STEP_NS / 2 / VISIT_NS);
        if (status !== PAUSED) graphs.offer(presses);
        graphs.prove(kernels.joinBound(join));
        if (status === SETTLED) graphs.fraction = 1;
        if (status === SETTLED) return true;
        yield VISIT_NS * kernels.joinWork(join);
      }
      if (paths > MAX_PATHS) return false;
    }
  }
  if (space.weigh(mask) === length) return yield* match(whole);
  if (edges === 0) return false;

  // The other components get a portfolio of their own, in which the graphs are solved already and their buttons idle.
  const checks = loaded.code.checks && { ...loaded.code.checks, idle: space.take(mask) as Uint32Array };
  const others = new LoadedCode(arena, { ...loaded.code, checks });
  const both = space.copy(start);
  space.clearWhere(both, mask);
  space.add(presses, both);
  const graphs = new Subproblem(loaded, presses, seed, () => Infinity);
  const rest = new Subproblem(others, space.copy(both), seed, () => Infinity);
  const tasks = [match(graphs), runPortfolio(rest)].map((steps) => ({ steps, isDone: false }));
  let revision = 0;
  for (const [, turnNs] of roundRobin(tasks)) {
    if (revision < graphs.revision + rest.revision) {
      revision = graphs.revision + rest.revision;
      space.clearWhere(space.copy(rest.best, both), mask);
      space.add(both, graphs.best);
      whole.offer(both);
    }
    whole.prove(graphs.lowerBound + rest.lowerBound);
    if (tasks[0].isDone) onRest(rest.remainingNs);
    yield turnNs;
  }
  return graphs.fraction === 1;
}
