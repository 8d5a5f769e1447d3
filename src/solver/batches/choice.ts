// The one place that chooses how a batch is solved. Times are rough nanoseconds, reckoned from sizes.
import { wordsFor } from "../../algebra/bits.ts";
import { pairsOf } from "../../algebra/incidence.ts";
import { MAX_BATCH_NULLITY } from "../../base/limits.ts";
import type { Equations } from "../equations.ts";
import { MAX_ENUMERATED_SIDE, MAX_LOOKUP_SIDE, MAX_QUIET_BITS, sideOf, tablePays } from "../routes/table.ts";
import { type Batch, STEP_BOARDS } from "./batch.ts";
import { sliced } from "./sliced.ts";
import { byBytes, enumerated, inPlanes, reachable } from "./tables.ts";

/** These keep a table or a program to a few MiB, and a count in 16 bits. */
const MAX_REACHABLE_WORDS = 2 ** 20;
const MAX_SLICED_PAIRS = 2 ** 20;
const MAX_SLICED_SIDE = 2 ** 16 - 1;
const PLANNING_PAIR_NS = 30;

/** What a puzzle has made so far, and its last choice, which holds for `count` boards until there have been `until`. */
class History {
  boards = 0;
  readonly made = new Map<unknown, unknown>();
  last: { count: number; until: number; batch: Batch | null } | undefined;
}
const histories = /* @__PURE__ */ new WeakMap<Equations, History>();

/** The quickest way for `count` more boards that pays for those so far; null if that is to solve them one by one. */
export function batchFor(equations: Equations, count: number): Batch | null {
  const history = histories.get(equations) ?? new History();
  if (!history.last) histories.set(equations, history);
  history.boards += count;
  if (history.last?.count !== count || history.boards >= history.last.until)
    history.last = { count, until: 2 * history.boards, batch: choose(equations, count, history) };
  return history.last.batch;
}

function choose(equations: Equations, count: number, { boards, made }: History): Batch | null {
  function once<T>(make: (equations: Equations) => T): T {
    if (!made.has(make)) made.set(make, make(equations));
    return made.get(make) as T;
  }

  const { layout } = equations;
  const { cells, buttons, incidence } = layout;
  const side = sideOf(layout);
  if (side <= MAX_ENUMERATED_SIDE) return once(enumerated);
  if (buttons === 0) return null;
  const { nullity } = equations.system;
  const [patterns, states] = [2 ** nullity, 2 ** (equations.liveCount - nullity)];
  if (side <= MAX_LOOKUP_SIDE && states * wordsFor(buttons) <= MAX_REACHABLE_WORDS) {
    const savedNs = nullity > MAX_QUIET_BITS ? 20_000 : patterns / 4 - 4;
    if (nullity > MAX_BATCH_NULLITY || boards * savedNs > 3 * states * buttons) return once(reachable);
  }
  if (nullity > MAX_QUIET_BITS) return null;
  if (side <= 32 && tablePays(layout, boards) && once(inPlanes)) return once(inPlanes);

  const pairs = pairsOf(incidence);
  const bySearchNs = 3000 + (equations.route.isPacked ? side / 2 : 4 * pairs) + 500 * nullity;
  const rivalNs = side > MAX_LOOKUP_SIDE ? bySearchNs : Math.ceil(side / 256) * (cells / 10 + 3 * patterns);
  const beatsRival = (programBytes: number): boolean =>
    Math.ceil(count / STEP_BOARDS) * (0.4 * programBytes + STEP_BOARDS * (side / 20 + patterns / 5)) <
    count * rivalNs;
  const fits = side <= MAX_SLICED_SIDE && pairs <= MAX_SLICED_PAIRS;
  const pays = boards * bySearchNs > PLANNING_PAIR_NS * pairs;
  const slices = fits && pays && beatsRival(4 * pairs) ? once(sliced) : null;
  if (slices && beatsRival(slices.programBytes)) return slices;
  return equations.lookupTable(count) && once(byBytes);
}
