// A table of the least cost of every board that a component's presses can reach, whatever the costs and however dense
// the buttons. Cost: a pass over its 2^rank entries for each quiet pattern. See Wolf, "Efficient maximum likelihood
// decoding of linear block codes using a trellis", 1978.
import { countBits } from "../../../algebra/bits.ts";
import type { Work } from "../../../base/work.ts";
import { sizeOf } from "../../../board/shape.ts";
import { Trellis } from "../../../wasm/records.ts";
import { copyRows } from "../generators.ts";
import type { Component, LoadedCode, Method } from "../subproblem.ts";
import type { VectorSpace } from "../vectors.ts";

/** What a pass takes for each state. */
const STATE_NS = 0.6;
/** The other passes are skipped, since later buttons can stand in for theirs. */
const SHARE_OF_PASSES = 1 / 3;

/** Fills a `Trellis`, and returns its address. See there for `rows` and `mask`. */
export function* fillTrellis(
  space: VectorSpace,
  { rows, mask }: Pick<Component, "rows" | "mask">,
): Work<number> {
  const { arena, bytes, objective } = space;
  const states = 2 ** (countBits(mask) - rows.length);
  const trellis = arena.put(
    Trellis({
      rows: (yield* copyRows(space, rows))[0],
      nullity: rows.length,
      bytes,
      mask: space.put(mask),
      objective,
      names: arena.zeroed(32 * bytes),
      decisionsOf: arena.zeroed(32 * bytes),
      costs: arena.alloc(4 * states + 32),
      decisions: arena.alloc(rows.length * Math.ceil(states / 8)),
    }),
  );
  for (let done = 0; done >= 0; done = arena.kernels.continueTrellis(trellis))
    yield space.passNs + done * STATE_NS;
  return trellis;
}

const trellisOf = ({ space, code }: LoadedCode): Work<number> =>
  fillTrellis(space, code.component as Component);

export const syndromeTrellis: Method = (subproblem) => {
  const { loaded, space } = subproblem;
  const { component, quiet, shape, maxTableEntries } = loaded.code;
  if (!component || space.colors !== 2) return null;
  const buttons = countBits(component.mask);
  const states = 2 ** (buttons - quiet.nullity);
  // Components share the memory for tables by their buttons.
  const fits = states * (4 + quiet.nullity / 8) <= (2 * maxTableEntries * buttons) / sizeOf(shape);
  if (!fits || 16 * states > 2 ** quiet.nullity || space.cost(space.put(component.mask)) >= 2 ** 31)
    return null;
  return {
    forecastNs: () => states * quiet.nullity * STATE_NS * SHARE_OF_PASSES,
    *search(): Work<boolean> {
      const { kernels } = space;
      const trellis = yield* loaded.prepared(trellisOf);
      const presses = space.zero();
      kernels.traceTrellis(trellis, kernels.stateOf(trellis, subproblem.start), presses);
      subproblem.offer(presses);
      return true;
    },
  };
};
