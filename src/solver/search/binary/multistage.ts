// Multistage decoding, a primal heuristic for boards whose proof will take long. It first makes one parity class
// as short as it can, then the other buttons with the rows that leave that class alone, so that both gains add up.
// Cost: four transforms of the sizes below.
import type { Work } from "../../../base/work.ts";
import type { Subproblem } from "../subproblem.ts";
import { binaryBasis, parityClasses, puncture } from "./puncturing.ts";
import { fewestIn, transformOf } from "./walsh-hadamard.ts";

/** The rows that each round tries in every combination: a few milliseconds, then a tenth of a second or so. */
const ROUND_BITS = [22, 28];

export function* decodeInStages(subproblem: Subproblem): Work {
  const { space, loaded } = subproblem;

  /** `from` plus the sum of `rows` that leaves the fewest presses in `mask`. */
  function* improve(mask: number, from: number, rows: readonly number[]): Work<number> {
    const transform = yield* transformOf(space, [mask], space.copy(from), rows);
    return transform ? transform.solution((yield* fewestIn(transform)).choice) : from;
  }

  const buttons = (yield* loaded.prepared(binaryBasis)).mask;
  const [firstClass] = yield* loaded.prepared(parityClasses);
  const { rows, rank } = yield* puncture(loaded, firstClass);
  const subcodeRows = rows.length - rank;
  for (const bits of ROUND_BITS) {
    const classRows = rows.slice(subcodeRows, subcodeRows + bits);
    const start =
      subcodeRows < bits ? subproblem.best : yield* improve(firstClass, subproblem.best, classRows);
    subproblem.offer(yield* improve(buttons, start, rows.slice(0, bits)));
  }
}
