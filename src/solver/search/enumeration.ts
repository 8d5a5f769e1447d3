// Exhaustive search in Gray-code order: each solution is the one before plus a single generator.
// Cost: two passes over the presses for each solution. It needs only one generator at a time, so it suits the
// smallest searches and those whose basis is too big to hold. With more than two colours the order is the modular
// Gray code; see `mixedradix_modular_gray` in Arndt's FXT library.

import { STEP_NS, type Work } from "../../base/work.ts";
import { quietBits } from "../system.ts";
import { descend } from "./descent.ts";
import { componentRows, type GeneratorReader, generatorReader } from "./generators.ts";
import { cutDigits, cutter, fractionAt, type Slice } from "./slices.ts";
import { MAX_ENUMERATED_ROWS } from "./split.ts";
import type { Assignment, Run, Subproblem } from "./subproblem.ts";
import { inUnits, narrow, type Unit } from "./units.ts";
import type { VectorSpace } from "./vectors.ts";

/** With up to 2^4 solutions nothing is gained by a descent first, and up to 2^10 by more than one. */
const MAX_UNDESCENDED_BITS = 4;
const MAX_ONCE_DESCENDED_BITS = 10;
/** There are at most 2^32 slices, so with two colours they differ in this many generators. */
const SLICED_BITS = 32;

const stepNs = ({ passNs, costNs }: VectorSpace): number => passNs + costNs;

/** It suits every subproblem, and never gives up. */
export function enumeration(subproblem: Subproblem): Run {
  const { loaded, space } = subproblem;
  const { component, quiet } = loaded.code;
  const isTiny = component && space.colors === 2 && quiet.nullity <= MAX_ENUMERATED_ROWS;
  return {
    cuts: true,
    isAnytime: true,
    forecastNs: () => space.colors ** quiet.nullity * stepNs(space),
    search: isTiny ? enumerateTiny : enumerate,
  };
}

/** A two-colour component of a few rows. There may be thousands, and every slice settles all of each. */
function* enumerateTiny({ subproblem }: Assignment): Work<boolean> {
  const { space, loaded } = subproblem;
  const rows = yield* loaded.prepared(componentRows);
  const presses = space.copy(subproblem.best);
  for (let step = 1; step < 1 << rows.length; step++) {
    space.add(presses, rows[31 - Math.clz32(step & -step)]);
    subproblem.offer(presses);
    if (stepNs(space) > STEP_NS / 32) yield stepNs(space);
  }
  subproblem.prove(Number.POSITIVE_INFINITY);
  return true;
}

export function* enumerate(assignment: Assignment): Work<boolean> {
  const { subproblem, slice, feed } = assignment;
  const { space, loaded } = subproblem;
  const bits = quietBits(loaded.code.quiet);
  const read = generatorReader(loaded);
  if (bits > MAX_UNDESCENDED_BITS) yield* descendAndBound(subproblem, read, bits > MAX_ONCE_DESCENDED_BITS);
  const line = {
    ns: (2 ** bits * stepNs(space)) / slice[1],
    setupNs: Math.min(loaded.code.quiet.nullity, SLICED_BITS) * stepNs(space),
    items: 2 ** (space.colors === 2 ? Math.min(bits, SLICED_BITS) : bits) / slice[1],
  };
  const presses = space.allocate();
  yield* inUnits(feed, line, (unit) => offerAll(assignment, read, unit, presses));
  return true;
}

/** Descends, and proves a bound on the way: the presses that no generator touches are in every solution. */
function* descendAndBound(subproblem: Subproblem, read: GeneratorReader, repeats: boolean): Work {
  const { space, loaded } = subproblem;
  const { nullity } = loaded.code.quiet;
  const untouched = space.copy(subproblem.best);
  yield 4 * space.passNs;
  const presses = space.copy(subproblem.best);
  yield 4 * space.passNs;
  function* readAndClear(index: number): Work<number> {
    const pattern = yield* read(index);
    space.clearWhere(untouched, pattern);
    return pattern;
  }
  let helped = yield* descend(subproblem, presses, readAndClear, nullity);
  subproblem.prove(space.cost(untouched));
  while (helped && repeats) helped = yield* descend(subproblem, presses, read, nullity);
}

/** The digits at which `unit` of `slice` starts and ends, where the first digit is that of the last of `bits` generators. */
function cutBits(bits: number, slice: Slice, unit: Unit): number[][] {
  const sliced = Math.min(bits, SLICED_BITS);
  return narrow(cutter(2 ** sliced, slice)(0), unit).map((prefix) =>
    Array.from({ length: bits + 1 }, (_, place) => {
      const digit = place < sliced ? Math.floor(prefix / 2 ** (sliced - 1 - place)) : 0;
      return bits === 0 ? prefix : place === 0 ? digit : digit % 2;
    }),
  );
}

/** Offers every solution in `unit` of the slice, each made in the vector `presses`. */
export function* offerAll(assignment: Assignment, read: GeneratorReader, unit: Unit, presses: number): Work {
  const { subproblem, slice, report } = assignment;
  const { space, start, loaded } = subproblem;
  const { quiet } = loaded.code;
  const { nullity } = quiet;
  const forecastNs = 2 ** quietBits(quiet) * stepNs(space);
  const isBinary = space.colors === 2;
  // The extra digit, of radix 1, gives a code with no generator one solution to count.
  const radices = [...Array.from({ length: nullity }, (_, index) => quiet.order(index)), 1];
  const [digits, to] = isBinary ? cutBits(nullity, slice, unit) : cutDigits(radices, slice, unit);
  // A digit past the last that the cut fixes runs through all its values from any start, so it may wrap round
  // without adding its generator. That makes the order a Gray code.
  const lastCut = radices.findLastIndex((_, place) => digits[place] > 0 || to[place] > 0);
  const generatorAt = (place: number): Work<number> => read(isBinary ? nullity - 1 - place : place);
  space.copy(start, presses);
  yield 4 * space.passNs;
  for (let place = 0; place < nullity; place++) {
    if (digits[place] === 0) continue;
    space.add(presses, yield* generatorAt(place), digits[place]);
    yield space.passNs;
  }
  while (digits.some((digit, place) => digit !== to[place])) {
    subproblem.offer(presses);
    const fraction = fractionAt(radices, (place) => digits[place], slice);
    report(fraction, forecastNs);
    for (let place = nullity, wraps = true; wraps; place--) {
      wraps = ++digits[place] === radices[place] && place > 0;
      if (wraps) digits[place] = 0;
      if (place === nullity || (wraps && place > lastCut)) continue;
      space.add(presses, yield* generatorAt(place));
      yield 200 + stepNs(space);
    }
  }
}
