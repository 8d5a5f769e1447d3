import { bitAt } from "../algebra/bits.ts";
import { badOption, checkLimit } from "../base/checks.ts";
import { MAX_COST } from "../base/limits.ts";
import { sizeOf } from "./shape.ts";
import type { Shape } from "./types.ts";

/** The weight of each button, from a user's `costs`: nested like the presses, or flat. `idle` buttons may have null. */
export function readCosts(
  costs: unknown,
  shape: Shape,
  idle: Uint32Array | null,
  colors: number,
): Float64Array {
  const buttons = sizeOf(shape);
  const isNested = Array.isArray(costs) && Array.isArray(costs[0]) && shape.length > 1;
  const sides = isNested ? shape : [buttons];
  const weights: number[] = [];

  function read(part: unknown, axis: number, name: string): void {
    if (!Array.isArray(part) || part.length !== sides[axis]) {
      const flat = `an array of ${sides[axis]}`;
      throw badOption(name, part, isNested ? flat : `${flat}, one number for each button`);
    }
    for (let i = 0; i < part.length; i++) {
      const cost: unknown = part[i];
      if (axis + 1 < sides.length) {
        read(cost, axis + 1, `${name}[${i}]`);
        continue;
      }
      const isIdle = idle !== null && bitAt(idle, weights.length) === 1;
      const isCost = typeof cost === "number" && Number.isInteger(cost) && cost >= 0 && cost <= MAX_COST;
      if (!isCost && !(isIdle && cost === null))
        throw badOption(`${name}[${i}]`, cost, `a whole number from 0 to ${MAX_COST}`);
      // A button that is never pressed must not pass for a free one.
      weights.push(isIdle ? MAX_COST : (cost as number));
    }
  }

  read(costs, 0, "costs");
  const dearest = weights.reduce((sum, weight) => sum + weight, 0) * (colors - 1);
  checkLimit(dearest, Number.MAX_SAFE_INTEGER, (amount) => `the dearest presses would cost ${amount}`);
  return Float64Array.from(weights);
}
