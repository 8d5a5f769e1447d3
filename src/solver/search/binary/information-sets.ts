// Information-set decoding of a two-colour component; ../information-sets.ts has the argument and the cost.

import { countBits } from "../../../algebra/bits.ts";
import type { Vector } from "../../../algebra/ring.ts";
import { STEP_NS, type Work, watched } from "../../../base/work.ts";
import { InformationSet } from "../../../wasm/records.ts";
import { descend } from "../descent.ts";
import { copyRows } from "../generators.ts";
import { forecastProofNs, maxPresses, nextRandom, provePresses } from "../information-sets.ts";
import { GOLDEN } from "../slices.ts";
import { MAX_ENUMERATED_ROWS } from "../split.ts";
import type { Component, Method, Subproblem } from "../subproblem.ts";

/** Pairs cost about as much as moving to a new set, which makes this the best depth for merely finding. */
const FINDING_DEPTH = 2;
/** A proof that takes this long is out of reach of the usual time limits. */
const FAR_NS = 1e10;
/** The most sets that one button may be in. More would cost about as much as going one deeper. */
const MAX_OVERLAP = 6;

export const binaryInformationSets: Method = (subproblem) => {
  const { component, ring } = subproblem.loaded.code;
  if (!component || ring.colors !== 2 || component.rows.length <= MAX_ENUMERATED_ROWS) return null;
  const buttons = countBits(component.mask);
  const trialNs = 4 + component.places.length / 4;
  const forecastNs = (): number => forecastProofNs(subproblem, buttons, trialNs);
  return { isAnytime: true, forecastNs, search: () => search(subproblem, buttons, trialNs, forecastNs) };
};

/** A copy of `basis`, with the incumbent after it, in an `InformationSet` at `address`. */
export function* openSet(
  subproblem: Subproblem,
  basis: readonly (Vector | number)[],
  trialNs: number,
): Work<OpenSet> {
  const { space } = subproblem;
  const rows = yield* copyRows(space, [...basis, subproblem.best]);
  const [count, stack, found] = [basis.length, space.arena.alloc(4 * basis.length), space.allocate()];
  const address = space.arena.put(
    InformationSet({ rows: rows[0], count, stride: space.bytes, stack, found }),
  );
  function* trySums(depth: number): Work {
    const budget = Math.ceil(STEP_NS / 4 / trialNs);
    for (let tried = 1; tried !== 0; ) {
      tried = space.kernels.nextCombination(address, depth, maxPresses(subproblem), budget);
      if (tried < 0) subproblem.offer(found);
      yield (Math.abs(tried) + 20) * trialNs + space.costNs;
    }
  }
  return { address, rows, trySums };
}

interface OpenSet {
  readonly address: number;
  readonly rows: readonly number[];
  /** Offers the last row, a solution, plus every 1 to `depth` of the others. */
  trySums(depth: number): Work;
}

function* search(
  subproblem: Subproblem,
  buttons: number,
  trialNs: number,
  forecastNs: () => number,
): Work<boolean> {
  const { space, loaded } = subproblem;
  const { arena, kernels, bytes } = space;
  const basis = (loaded.code.component as Component).rows;
  const size = basis.length;
  const { address, rows, trySums } = yield* openSet(subproblem, basis, trialNs);
  const [used, presses] = [space.zero(), space.allocate()];
  let random = Math.imul(subproblem.seed, GOLDEN) | 1;

  /** Gives each of `pending` rows a button that is not yet used, and returns those that found none. */
  function* pivotRows(pending: Iterable<number>): Work<number[]> {
    const lacking: number[] = [];
    for (const row of pending) {
      random = nextRandom(random);
      if (!kernels.pivotRow(address, row, used, random)) lacking.push(row);
      yield (size * trialNs) / 2 + 50;
    }
    return lacking;
  }

  /**
   * Goes through disjoint sets for as long as they add to the bound, and returns whether that settled it. If the
   * buttons left over might settle it, sets go on to overlap, and share their bounds by how often a button is used.
   */
  function* round(depth: number): Work<boolean> {
    arena.u8.fill(0, used, used + bytes);
    for (let sum = 0, overlap = 1; sum <= overlap * maxPresses(subproblem); ) {
      let lacking = yield* pivotRows(Array(size).keys());
      const isAtEnd = overlap > 1 || lacking.length > depth;
      const maySettle = ((depth + 1) * buttons) / size > maxPresses(subproblem);
      if (lacking.length > 0 && isAtEnd && maySettle && overlap < MAX_OVERLAP) {
        arena.u8.fill(0, used, used + bytes);
        overlap++;
        lacking = yield* pivotRows(lacking);
      }
      const gain = depth + 1 - lacking.length;
      if (gain <= 0) return false;
      for (const from of [rows[size], subproblem.best]) {
        subproblem.offer(space.copy(from, presses));
        while (yield* descend(subproblem, presses, rows, size));
      }
      yield* trySums(depth);
      if (depth >= size) return true;
      sum += gain;
      provePresses(subproblem, Math.ceil(sum / overlap));
    }
    return true;
  }

  // Deep rounds raise the bound, and shallow ones find more solutions for their cost. For each nanosecond of the first,
  // the second are owed `share`: most of the time, until a proof is near.
  for (let depth = 1, owedNs = 0; ; ) {
    const isFinding = depth > FINDING_DEPTH && owedNs > 0;
    const share = forecastNs() < FAR_NS ? 1 / 4 : 3;
    const owe = (stepNs: number): number => (owedNs += isFinding ? -stepNs : stepNs * share);
    if (yield* watched(round(isFinding ? FINDING_DEPTH : depth++), owe)) return true;
  }
}
