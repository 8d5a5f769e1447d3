// Two colours, and buttons of at most two lights. These are the edges of a graph, and a solution is a T-join: a set of
// edges that meets just the wrong lights an odd number of times. The least one pairs those lights up by shortest paths,
// which is a weighted matching; assembly/search/matching/ finds it, and then breaks the ties.
// Cost: polynomial, and about linear in the buttons on grids and random graphs.
// See Edmonds and Johnson, "Matching, Euler tours and the Chinese postman", Mathematical Programming 5, 1973.
import { inSteps, STEP_NS, type Work } from "../../../base/work.ts";
import { TJoin } from "../../../wasm/records.ts";
import { PlacedComponent } from "../components.ts";
import type { LoadedCode, Method, Subproblem } from "../subproblem.ts";
import { listedMatrix } from "./tanner-graph.ts";

/** What the first round takes for each button, and what one visit of a vertex or an edge takes. */
const BUTTON_NS = 300;
const VISIT_NS = 10;
/** A component with no more generators than this is searched sooner in other ways. */
const MAX_COMPARED_ROWS = 12;
/** About what this and the methods beside it allocate at first. */
const BUTTON_BYTES = 600;
const PATH_BYTES = 24;
/** A round that needs more room for paths starts again with four times as much, unless it has had this many. */
const MAX_PATHS = 2 ** 23;
/** As `Status` in t-join.ts. */
const [IMPROVED, SETTLED, OUT_OF_PATHS] = [1, 2, 3];

export const matching: Method = (subproblem) => {
  const { loaded, space } = subproblem;
  const whole = loaded instanceof PlacedComponent ? loaded.whole : loaded;
  if (!whole.code.checks || space.colors !== 2) return null;
  if (whole !== loaded && loaded.code.quiet.nullity <= MAX_COMPARED_ROWS) return null;
  return {
    cuts: false,
    isAnytime: false,
    forecastNs: () => BUTTON_NS * space.length,
    search: () => search(subproblem, whole),
  };
};

/** Room to number the lights, which all components share. */
function* lightNumbers(whole: LoadedCode): Work<{ numbers: number }> {
  const { cells } = yield* whole.prepared(listedMatrix);
  return { numbers: whole.space.arena.alloc(4 * cells.total) };
}

function* search(subproblem: Subproblem, whole: LoadedCode): Work<boolean> {
  const { loaded, space, start } = subproblem;
  const { arena, kernels, length, objective } = space;
  const { buttons, cells } = yield* whole.prepared(listedMatrix);
  const shared = yield* whole.prepared(lightNumbers);
  const [places, , mask] = loaded instanceof PlacedComponent ? loaded.units : [0, 0, 0];
  const presses = space.copy(start);
  const maxVertices = Math.min(cells.total, 2 * length);
  const join = arena.put(
    TJoin({
      ...shared,
      buttons: buttons.address,
      places,
      mask,
      objective,
      presses,
      maxVertices,
      maxEdges: length,
    }),
  );
  if (!kernels.isGraph(join, 0, length)) return false;
  arena.expect(BUTTON_BYTES * length);
  kernels.carveJoin(join, arena.alloc(kernels.carveJoin(join, 0)));
  const adding = inSteps(length, 2 * VISIT_NS, (first, count) =>
    kernels.addEdges(join, first, first + count),
  );
  yield* whole.exclusively(shared, adding);

  for (let paths = 2 * (length + maxVertices) + 2; ; paths *= 4) {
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
