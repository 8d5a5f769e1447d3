// What a worker runs, in Node or in a browser.

import { FlipError } from "../base/errors.ts";
import type { Layout } from "../board/layout.ts";
import type { UnitSearch } from "../solver/search/unit-search.ts";
import { Solver } from "../solver/solver.ts";
import { configure } from "../wasm/configure.ts";
import { openSearch, type Puzzles, type Reply, type Request, TURN_MS } from "./messages.ts";

interface Port {
  postMessage(reply: Reply): void;
  addEventListener(type: "message", listener: (event: { data: Request }) => void): void;
}

const port = (globalThis.process?.getBuiltinModule?.("node:worker_threads")?.parentPort ??
  globalThis) as unknown as Port;
const solvers = new Map<string, Solver>();
let search: UnitSearch | undefined;

function solverOf({ keys, layout }: Puzzles): Solver {
  for (const key of solvers.keys()) if (!keys.includes(key)) solvers.delete(key);
  const solver = solvers.get(keys[0]) ?? new Solver(layout as Layout);
  solvers.set(keys[0], solver);
  return solver;
}

function replyTo(request: Request): Reply {
  if (request.module) configure({ module: request.module });
  if ("assignment" in request ? !request.keepsSearch : request.opens) {
    const closing = search;
    search = undefined;
    closing?.close();
  }
  if ("assignment" in request) {
    const { board, goal, search: options } = request.assignment;
    return { answer: solverOf(request.puzzles).solve(board, goal, options) };
  }
  const { opens, turn, deadline } = request;
  if (opens) search = openSearch(solverOf(opens.puzzles), opens.assignment, opens.seed);
  return { report: (search as UnitSearch).run(turn, Math.min(TURN_MS, deadline - Date.now())) };
}

// Loaded outside a worker in Node, as a check of the package may do, there is nothing to listen to.
port.addEventListener?.("message", ({ data }) => {
  try {
    port.postMessage(replyTo(data));
  } catch (error) {
    const refusal = error instanceof FlipError ? error : undefined;
    port.postMessage({ failure: refusal?.message ?? String(error), code: refusal?.code });
  }
});
