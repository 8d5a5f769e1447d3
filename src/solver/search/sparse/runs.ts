// The runs of a join tree. Each holds the first few conditions at one choice of values, and together they cover all
// solutions. Slices and units are cut from them.
import { cutDigits, type Slice } from "../slices.ts";
import { ALL, type Unit } from "../units.ts";
import type { Condition } from "./planning.ts";

/** A condition that is there only to make units smaller may bring the whole search to this many times its cost. */
const MAX_UNIT_OVERHEAD = 1.25;
/** A run this short is a unit as it is. */
const UNIT_RUN_NS = 1e8;

export interface Runs {
  readonly conditions: readonly Condition[];
  /** A digit for each condition, and a last one that lets a tree with none be cut like any other. */
  readonly radices: readonly number[];
  /** What all runs take, if none has more conditions than memory needs. */
  readonly totalNs: number;
  /** How many pieces all slices together have for units. */
  readonly items: number;
  /** The values of the conditions in each run of `unit` of `slice`. A run is as coarse as memory allows. */
  within(slice: Slice, unit?: Unit): Iterable<number[]>;
}

/** The first `needed` conditions make the tables fit in memory. `plainNs` is what a run with none would take. */
export function runsOf(
  colors: number,
  conditions: readonly Condition[],
  needed: number,
  plainNs: number,
): Runs {
  const runNs = (count: number): number => conditions[count - 1]?.runNs ?? plainNs;
  const allNs = (count: number): number => colors ** count * runNs(count);
  const radices = [...conditions.map(() => colors), 1];
  /** Units differ in this many conditions. */
  let grain = needed;
  const isWorthCutting = (): boolean =>
    runNs(grain) > UNIT_RUN_NS && allNs(grain + 1) <= MAX_UNIT_OVERHEAD * allNs(needed);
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
  return { conditions, radices, totalNs: allNs(needed), items: colors ** grain, within };
}
