// Counts the cheapest solutions over a join tree: the traceback's graph is evaluated with sums of products.
// Cost: that of the tables, and a step for each entry on the way to a cheapest solution. tree-decomposition.ts has the source.
import type { Vector } from "../../../algebra/ring.ts";
import { finish, type Work } from "../../../base/work.ts";
import { withArena } from "../../../wasm/arena.ts";
import { WHOLE } from "../slices.ts";
import { type Code, LoadedCode, Subproblem } from "../subproblem.ts";
import type { VectorSpace } from "../vectors.ts";
import { forEachRun, wholeTree } from "./tree-decomposition.ts";

/** The least cost in a coset, and how many solutions have it. */
export interface CheapestCount {
  readonly cost: number;
  readonly solutions: bigint;
}

/** The cheaper of two counts, or their sum if they cost the same. */
export function addCounts(a: CheapestCount, b: CheapestCount): CheapestCount {
  if (a.cost === b.cost) return { cost: a.cost, solutions: a.solutions + b.solutions };
  return a.cost < b.cost ? a : b;
}

export const NO_SOLUTIONS: CheapestCount = { cost: Number.POSITIVE_INFINITY, solutions: 0n };

function countDerivations({ arena, kernels }: VectorSpace, traceback: number): bigint {
  const total = kernels.derivationCount(traceback);
  const results = arena.u32.subarray((kernels.derivationResults(traceback) >>> 0) / 4);
  const uses = arena.u32.subarray((kernels.derivationUses(traceback) >>> 0) / 4);
  // Counts can have thousands of digits, so each is dropped after its last use.
  const usesLeft = new Uint32Array(total);
  const isLeaf = (derivation: number): boolean => uses[2 * derivation + 1] >= total;
  for (let use = 0; use < 2 * total; use++) if (!isLeaf(use >>> 1)) usesLeft[uses[use]]++;
  const counts = new Array<bigint>(total).fill(0n);
  const take = (entry: number): bigint => {
    const count = counts[entry];
    if (--usesLeft[entry] === 0) counts[entry] = 0n;
    return count;
  };
  for (let derivation = total - 1; derivation >= 0; derivation--) {
    counts[results[derivation]] += isLeaf(derivation)
      ? 1n
      : take(uses[2 * derivation]) * take(uses[2 * derivation + 1]);
  }
  return counts[0] ?? 1n;
}

/** Null if the tables would take longer than `maxNs`, or the ties too much room. */
export function countByTables(code: Code, start: Vector, maxNs: number): CheapestCount | null {
  if (!code.checks) return null;
  return withArena((arena) => {
    const loaded = new LoadedCode(arena, code);
    const { space } = loaded;
    const subproblem = new Subproblem(loaded, space.put(start), 0, () => Number.POSITIVE_INFINITY);
    const tree = finish(wholeTree(loaded));
    let cheapest = NO_SOLUTIONS;
    function* visit(): Work<boolean> {
      const cost = yield* tree.contract(Math.min(subproblem.cost, cheapest.cost));
      if (cost === Number.POSITIVE_INFINITY) return true;
      const traceback = yield* tree.traceBack();
      if (traceback === 0) return false;
      const indifferent = BigInt(space.colors) ** BigInt(space.kernels.indifferentButtons(tree.address));
      cheapest = addCounts(cheapest, { cost, solutions: indifferent * countDerivations(space, traceback) });
      return true;
    }
    let forecastNs = 0;
    const runs = forEachRun({ subproblem, slice: WHOLE, report: (_, ns) => (forecastNs = ns) }, tree, visit);
    let step = runs.next();
    while (!step.done && forecastNs <= maxNs) step = runs.next();
    return step.value === true ? cheapest : null;
  });
}
