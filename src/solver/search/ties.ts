// Lists all shortest solutions, lazily. They are the products of the shortest solutions of each component.
// Users run their own code between two of them, so no wasm memory is held from one to the next.
import { isPlain } from "../../algebra/objective.ts";
import type { Ring, Vector } from "../../algebra/ring.ts";
import { finish } from "../../base/work.ts";
import { withArena } from "../../wasm/arena.ts";
import { costOf, type QuietSpace } from "../system.ts";
import { binaryTies } from "./binary/transform-search.ts";
import { dropNeedlessPresses, PlacedComponent } from "./components.ts";
import { findShortest } from "./driver.ts";
import { modularTies } from "./modular/branch-and-bound.ts";
import { WHOLE } from "./slices.ts";
import { isWorthSplitting, split } from "./split.ts";
import { type Code, LoadedCode, type TieLister } from "./subproblem.ts";

/** `start` plus each quiet pattern, like an odometer: only the generators that it has turned to are ever made. */
export function* everySum(ring: Ring, quiet: QuietSpace, start: Vector): Generator<Vector, void> {
  const wheels: { pattern: Vector; times: number }[] = [];
  const sum = start.slice();
  for (let i = 0; ; i = 0) {
    yield sum.slice();
    do {
      if (i === quiet.nullity) return;
      wheels[i] ??= { pattern: quiet.pattern(i), times: 0 };
      ring.addMultiple(sum, wheels[i].pattern, 1);
      wheels[i].times = (wheels[i].times + 1) % quiet.order(i);
    } while (wheels[i++].times === 0);
  }
}

const withLoaded = <Result>(code: Code, job: (loaded: LoadedCode) => Result): Result =>
  withArena((arena) => job(new LoadedCode(arena, code)));

export function costIn(code: Code, presses: Vector): number {
  if (isPlain(code.objective)) return code.ring.weight(presses);
  return withLoaded(code, ({ space }) => space.cost(space.put(presses)));
}

export function leastCostIn(code: Code, start: Vector): number {
  return costOf(findShortest(code, [start], { timeLimit: Number.POSITIVE_INFINITY, slice: WHOLE }));
}

/** The solutions that cost `cost`, the least, in a code that is not split any further. */
export function* componentTies(code: Code, start: Vector, cost: number): Generator<Vector, void> {
  const list = code.ring.colors === 2 ? binaryTies : modularTies;
  const batchAt = (from?: number[]): ReturnType<TieLister> =>
    withLoaded(code, (loaded) => list(loaded, loaded.space.put(start), cost, from));
  const first = code.component && batchAt();
  for (let batch = first; batch; batch = batch.next && batchAt(batch.next)) yield* batch.found;
  if (first) return;
  for (const presses of everySum(code.ring, code.quiet, start))
    if (costIn(code, presses) === cost) yield presses;
}

/** `start` without its idle presses, and its entries in each component; null if the code is not split. */
export function partsOf(
  code: Code,
  start: Vector,
): { base: Vector; parts: { code: Code; start: Vector }[] } | null {
  if (!isWorthSplitting(code)) return null;
  return withLoaded(code, (loaded) => {
    const found = finish(split(loaded, true));
    if (!found) return null;
    const whole = loaded.space.put(start);
    finish(dropNeedlessPresses(loaded.space, found, whole));
    const parts = found.components.map((component) => {
      const placed = new PlacedComponent(loaded.space, component);
      return { code: component, start: placed.space.take(placed.gather(whole)) };
    });
    return { base: loaded.space.take(whole), parts };
  });
}

/** `presses` with the entries of one component replaced by `part`. */
function withPart(code: Code, presses: Vector, component: Code, part: Vector): Vector {
  return withLoaded(code, ({ space }) => {
    const placed = new PlacedComponent(space, component);
    const whole = space.put(presses);
    placed.scatter(placed.space.put(part), whole);
    return space.take(whole);
  });
}

/** Every solution in the coset of `start` that costs exactly `cost`, where none costs less. */
export function* ties(code: Code, start: Vector, cost: number): Generator<Vector, void> {
  const found = partsOf(code, start);
  if (!found) return yield* componentTies(code, start, cost);
  const { base, parts } = found;
  // Each component must be at its least cost. The hardest needs no search for that: it has what the others leave.
  let rest = parts.reduce((outside, part) => outside - costIn(part.code, part.start), costIn(code, base));
  const costs = parts.map((part, i) => {
    const least = i < parts.length - 1 ? leastCostIn(part.code, part.start) : cost - rest;
    rest += least;
    return least;
  });
  if (rest !== cost) return;

  // The hardest is the outermost loop, so it is listed only once.
  function* extend(presses: Vector, i: number): Generator<Vector, void> {
    if (i < 0) return yield presses;
    const { code: component, start: own } = parts[i];
    for (const part of componentTies(component, own, costs[i])) {
      yield* extend(withPart(code, presses, component, part), i - 1);
    }
  }
  yield* extend(base, parts.length - 1);
}
