// Two colours, and buttons of at most two lights. These are the edges of a graph, and a solution is a T-join: a set of
// edges that meets just the wrong lights an odd number of times. The least one pairs those lights up by shortest paths,
// which is a weighted matching; assembly/search/matching/ finds it, and then breaks the ties.
// Cost: polynomial, and about linear in the buttons on grids and random graphs.
// See Edmonds and Johnson, "Matching, Euler tours and the Chinese postman", Mathematical Programming 5, 1973.
import { inSteps, STEP_NS, type Work } from "../../../base/work.ts";
import { GraphPart, TJoin } from "../../../wasm/records.ts";
import { roundRobin, runPortfolio } from "../scheduler.ts";
import { WHOLE } from "../slices.ts";
import {
  LoadedCode,
  type Method,
  type ParityChecks,
  type ProgressReport,
  Subproblem,
} from "../subproblem.ts";
import { listedMatrix, MAX_SPARSE_PAIRS } from "./tanner-graph.ts";

/** What the first round takes for each button, and what one visit of a vertex or an edge takes. */
const BUTTON_NS = 300;
const VISIT_NS = 10;
const PATH_BYTES = 24;
/** A round that needs more room for paths starts again with four times as much, unless it has had this many. */
const MAX_PATHS = 2 ** 23;
/** As `Status` in t-join.ts. */
const IMPROVED = 1;
const SETTLED = 2;
const OUT_OF_PATHS = 3;

export const matching: Method = (subproblem) => {
  const { checks } = subproblem.loaded.code;
  const { colors, length } = subproblem.space;
  if (!checks || colors !== 2 || checks.cells > MAX_SPARSE_PAIRS) return null;
  const forecastNs = (): number => BUTTON_NS * length;
  return { cuts: false, isAnytime: false, forecastNs, search: (_, report) => search(subproblem, report) };
};

/** Marks the buttons of the components that are graphs, and counts their edges. */
function* graphPart(loaded: LoadedCode): Work<{ mask: number; edges: number }> {
  const { arena, kernels, length } = loaded.space;
  const { buttons, cells, pairs } = yield* loaded.prepared(listedMatrix);
  const [parents, sizes, mask] = [
    arena.zeroed(4 * cells.total),
    arena.zeroed(4 * cells.total),
    loaded.space.zero(),
  ];
  const part = arena.put(GraphPart({ buttons: buttons.address, parents, sizes, mask }));
  let edges = 0;
  yield* inSteps(length, 5 + (5 * pairs) / length, (first, count) =>
    kernels.linkLights(part, first, first + count),
  );
  yield* inSteps(length, 5, (first, count) => (edges += kernels.markGraphs(part, first, first + count)));
  return { mask, edges };
}

/** Settles a subproblem that presses only buttons of the graphs. */
function* match(subproblem: Subproblem, mask: number, edges: number): Work<boolean> {
  const { arena, kernels, length, objective } = subproblem.space;
  const { buttons, cells } = yield* subproblem.loaded.prepared(listedMatrix);
  const presses = subproblem.space.copy(subproblem.start);
  const join = arena.put(
    TJoin({ buttons: buttons.address, mask, objective, presses, lights: cells.total, maxEdges: edges }),
  );
  kernels.carveJoin(join, arena.alloc(kernels.carveJoin(join, 0)));
  yield* inSteps(length, VISIT_NS, (first, count) => kernels.addEdges(join, first, first + count));
  for (let paths = 4 * edges + 2; ; paths *= 4) {
    kernels.givePaths(join, arena.alloc(PATH_BYTES * paths), paths);
    for (let status = 0; status !== OUT_OF_PATHS; ) {
      status = kernels.continueJoin(join, STEP_NS / 2 / VISIT_NS);
      if (status === IMPROVED || status === SETTLED) subproblem.offer(presses);
      subproblem.prove(kernels.joinBound(join));
      if (status === SETTLED) return true;
      yield VISIT_NS * kernels.joinWork(join);
    }
    if (paths > MAX_PATHS) return false;
  }
}

function* search(whole: Subproblem, report: ProgressReport): Work<boolean> {
  const { loaded, space, start, seed } = whole;
  const { mask, edges } = yield* loaded.prepared(graphPart);
  if (space.weigh(mask) === space.length) return yield* match(whole, mask, edges);
  if (edges === 0) return false;

  // The other components get a portfolio of their own, in which the graphs are solved already and their buttons idle.
  const checks = { ...(loaded.code.checks as ParityChecks), idle: space.take(mask) as Uint32Array };
  const [inside, outside, both] = [space.copy(start), space.copy(start), space.allocate()];
  space.clearWhere(outside, mask);
  space.add(inside, outside);
  const graphs = new Subproblem(loaded, inside, seed, () => Infinity);
  const rest = new Subproblem(
    new LoadedCode(space.arena, { ...loaded.code, checks }),
    outside,
    seed,
    () => Infinity,
  );
  let [isMatched, revision] = [false, 0];
  const matched = (function* (): Work {
    isMatched = yield* match(graphs, mask, edges);
  })();
  const tasks = [matched, runPortfolio(rest, WHOLE)].map((steps) => ({ steps, isDone: false }));
  for (const [, turnNs] of roundRobin(tasks, (open) => open.map(() => 1))) {
    if (revision < graphs.revision + rest.revision) {
      revision = graphs.revision + rest.revision;
      space.clearWhere(space.copy(rest.best, both), mask);
      space.add(both, graphs.best);
      whole.offer(both);
    }
    whole.prove(graphs.lowerBound + rest.lowerBound);
    if (tasks[0].isDone) report(rest.fraction, rest.remainingNs);
    yield turnNs;
  }
  return isMatched;
}
