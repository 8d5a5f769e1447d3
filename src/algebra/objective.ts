import type { Ring, Vector } from "./ring.ts";

/** What a solution costs: the sum over all buttons of a weight times the presses. Plain data. */
export interface Objective {
  /** A whole number for each button, or null if all are 1. A negative weight is paid once, without its sign. */
  readonly weights: Float64Array | null;
  /** The least weight, without its sign. */
  readonly minWeight: number;
  /** Whether the value v of k counts as min(v, k − v) presses. Never with two colours. */
  readonly twoWay: boolean;
}

export const FEWEST_PRESSES: Objective = { weights: null, minWeight: 1, twoWay: false };

export function objectiveOf(weights: Float64Array | null, twoWay: boolean): Objective {
  const minWeight = weights?.reduce(
    (least, weight) => Math.min(least, Math.abs(weight)),
    Number.MAX_SAFE_INTEGER,
  );
  return { weights, minWeight: minWeight ?? 1, twoWay };
}

/** Whether the cost is simply the sum of the values. */
export function isPlain({ weights, twoWay }: Objective): boolean {
  return weights === null && !twoWay;
}

/** How many presses `presses` stand for, whatever the weights. */
export function countPresses({ twoWay }: Objective, ring: Ring, presses: Vector): number {
  if (!twoWay) return ring.weight(presses);
  return ring.weight(presses.map((value) => Math.min(value, ring.colors - value)));
}

/** How many presses each value of a button stands for. */
export function pressCounts({ twoWay }: Objective, colors: number): number[] {
  return Array.from({ length: colors }, (_, value) => (twoWay ? Math.min(value, colors - value) : value));
}
