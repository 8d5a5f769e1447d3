// Counts the cheapest solutions: by tables where the puzzle is narrow, or else by listing those of each component.
import type { Vector } from "../../algebra/ring.ts";
import { MAX_CANDIDATES } from "../../base/limits.ts";
import { quietBits } from "../system.ts";
import { addCounts, type CheapestCount, countByTables, NO_SOLUTIONS } from "./sparse/counting.ts";
import type { Code } from "./subproblem.ts";
import { componentTies, costIn, leastCostIn, partsOf } from "./ties.ts";

/** What filling the tables may be expected to take: about as long as comparing `MAX_CANDIDATES` solutions. */
const MAX_TABLES_NS = 3e10;

function countByListing(code: Code, start: Vector): CheapestCount | null {
  const { base, parts } = partsOf(code, start) ?? { base: start, parts: [{ code, start }] };
  if (parts.some((part) => quietBits(part.code.quiet) > Math.log2(MAX_CANDIDATES))) return null;
  let cost = costIn(code, base);
  let solutions = 1n;
  for (const part of parts) {
    const least = leastCostIn(part.code, part.start);
    let count = 0;
    for (const _ of componentTies(part.code, part.start, least)) count++;
    cost += least - costIn(part.code, part.start);
    solutions *= BigInt(count);
  }
  return { cost, solutions };
}

/** How many solutions in the cosets of `starts` cost least; null if that cannot be done. */
export function countCheapest(code: Code, starts: readonly Vector[]): bigint | null {
  const maxNs = Math.min(MAX_TABLES_NS, 10 * 2 ** quietBits(code.quiet));
  let cheapest = NO_SOLUTIONS;
  for (const start of starts) {
    const own = countByTables(code, start, maxNs) ?? countByListing(code, start);
    if (!own) return null;
    cheapest = addCounts(cheapest, own);
  }
  return cheapest.solutions;
}
