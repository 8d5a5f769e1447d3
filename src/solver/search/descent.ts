// Local search: adds to a solution each quiet pattern that makes it cheaper. It proves nothing, and costs one
// pass over the generators.
import { STEP_NS, type Work } from "../../base/work.ts";
import type { GeneratorReader } from "./generators.ts";
import type { Subproblem } from "./subproblem.ts";

/** Improves the vector `presses` in place by each of `count` rows in turn, and offers it. Returns whether any helped. */
export function* descend(
  subproblem: Subproblem,
  presses: number,
  rows: readonly number[] | GeneratorReader,
  count: number,
): Work<boolean> {
  const { kernels, kind, colors, passNs, costNs } = subproblem.space;
  // With many colours on a huge board, trying every multiple would be too long a step.
  const multiples = Math.min(colors - 1, Math.ceil(STEP_NS / costNs));
  const before = subproblem.space.cost(presses);
  let cost = before;
  let workNs = 0;
  for (let index = 0; index < count; index++) {
    const row = typeof rows === "function" ? yield* rows(index) : rows[index];
    const reached = kernels.addBestMultiple(kind, presses, row, multiples, cost);
    if (reached < cost) subproblem.offer(presses, reached);
    cost = reached;
    workNs += multiples * costNs + passNs;
    if (workNs < STEP_NS / 16 && index + 1 < count) continue;
    yield workNs;
    workNs = 0;
  }
  return cost < before;
}
