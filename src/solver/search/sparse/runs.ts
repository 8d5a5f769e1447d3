// The runs of a join tree. Each holds the first few conditions at one choice of values, and together they cover all
// solutions. Slices and units are cut from them.
import type { Work } from "../../../base/work.ts";
import { cutDigits, type Slice } from "../slices.ts";
import { ALL, type Unit } from "../units.ts";
import type { JoinTree } from "./join-tree.ts";
import { MAX_FORECAST_NS } from "./planning.ts";

/** Entries for each edge beyond a code's `maxTableEntries`, so that a long and narrow puzzle always fits. */
const ENTRIES_PER_EDGE = 16;
/** Each condition multiplies the time by up to the number of colours. */
const MAX_CONDITIONS = 40;
/** Slices are cut from about 2^8 runs. With more slices than that, some are empty. */
const CUT_BITS = 8;
/** A condition that is there only to make units smaller may bring the whole search to this many times its cost. */
const MAX_UNIT_OVERHEAD = 1.25;
/** A run this short is a unit as it is. */
const UNIT_RUN_NS = 1e8;

export interface Runs {
  readonly tree: JoinTree;
  /** Each is an axis of a node, which is held at each of its values in turn. */
  readonly conditions: readonly { readonly node: number; readonly vertex: number }[];
  /** A digit for each condition, and a last one that lets a tree with none be cut like any other. */
  readonly radices: readonly number[];
  /** What all runs take, if none has more conditions than memory needs. */
  readonly totalNs: number;
  /** How many pieces all slices together have for units. */
  readonly items: number;
  /** The values of the conditions in each run of `unit` of `slice`. A run is as coarse as memory allows. */
  within(slice: Slice, unit?: Unit): Iterable<number[]>;
}

/**
 * Gives a measured tree, which would take `plainNs` as it is, the conditions that it needs to fit in memory, and with
 * `isCut` more for slices and units. Null if it cannot be made to fit. No solution that matters costs more than `start`.
 */
export function* cutIntoRuns(
  tree: JoinTree,
  start: number,
  plainNs: number,
  isCut: boolean,
): Work<Runs | null> {
  const { space, code } = tree.loaded;
  const { kernels, colors } = space;
  const hasWideEntries = space.cost(start) > kernels.MAX_NARROW_COST.value;
  const maxEntries = code.maxTableEntries / (hasWideEntries ? 4 : 1) + ENTRIES_PER_EDGE * tree.edges;
  const spare = isCut ? Math.ceil(CUT_BITS / Math.log2(colors)) : 0;
  const conditions: Runs["conditions"][0][] = [];
  /** What one run takes, by its number of conditions. */
  const runNs = [plainNs];
  let needed = 0;
  while (tree.entries > maxEntries || conditions.length < needed + spare) {
    if (tree.entries > maxEntries) needed++;
    if (needed > MAX_CONDITIONS || tree.forecastNs * colors ** needed > MAX_FORECAST_NS) return null;
    const [node, vertex] = [kernels.largestNode(tree.tree), kernels.chooseCondition(tree.tree)];
    if (vertex < 0) break;
    kernels.condition(tree.tree, node, vertex, 0);
    yield 100 * tree.joins;
    yield* tree.measure();
    conditions.push({ node, vertex });
    runNs.push(tree.forecastNs);
  }

  const allNs = (count: number): number => colors ** count * (runNs[count] ?? plainNs);
  const radices = [...conditions.map(() => colors), 1];
  /** Units differ in this many conditions. */
  let grain = needed;
  const isWorthCutting = (): boolean =>
    runNs[grain] > UNIT_RUN_NS && allNs(grain + 1) <= MAX_UNIT_OVERHEAD * allNs(needed);
  while (grain < conditions.length && isWorthCutting()) grain++;

  function* within(slice: Slice, unit = ALL): Generator<number[], void> {
    // The unit's ends are rounded down to the grain, but never lie outside the slice.
    const [first, last] = cutDigits(radices, slice);
    const [digits, to] = cutDigits(radices, slice, unit).map((end, side) => {
      if (unit[side] === unit[2]) return [...last];
      return end.every((digit, place) => place >= grain || digit === first[place])
        ? [...first]
        : end.fill(0, grain);
    });
    if (needed === 0 && to[0] === radices[0] && digits.every((digit) => digit === 0)) return yield [];
    for (;;) {
      const differing = digits.findIndex((digit, place) => digit !== to[place]);
      if (differing < 0) return;
      const length = Math.max(needed, differing + 1, digits.findLastIndex((digit) => digit > 0) + 1);
      yield digits.slice(0, length);
      for (let place = length - 1; ++digits[place] === colors && place > 0; place--) digits[place] = 0;
    }
  }
  return { tree, conditions, radices, totalNs: allNs(needed), items: colors ** grain, within };
}
