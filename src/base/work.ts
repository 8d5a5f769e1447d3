/**
 * A job that can pause. It yields what it has done since the last pause, in rough nanoseconds reckoned from
 * sizes. That shares out time and paces the driver without reading a clock.
 */
export type Work<Result = void> = Generator<number, Result>;

/** How much work may pass before the driver looks at the clock. */
export const STEP_NS = 1e6;

/** Runs `work` to its end without a pause. */
export function finish<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** How many items of `itemNs` each make half a step, and at least one. */
export function itemsPerStep(itemNs: number): number {
  return Math.ceil(STEP_NS / 2 / itemNs);
}

/**
 * Does `total` items in runs, with a pause after each. Short runs also matter where nobody pauses, because
 * an engine never upgrades a running WebAssembly call to optimised code.
 */
export function* inSteps(total: number, itemNs: number, run: (first: number, count: number) => void): Work {
  const perStep = itemsPerStep(itemNs);
  for (let first = 0; first < total; first += perStep) {
    const count = Math.min(perStep, total - first);
    run(first, count);
    yield count * itemNs;
  }
}

/** `work`, with `onStep` told of each of its steps before the pause. */
export function* watched<Result>(work: Work<Result>, onStep: (stepNs: number) => void): Work<Result> {
  for (let step = work.next(); ; step = work.next()) {
    if (step.done) return step.value;
    onStep(step.value);
    yield step.value;
  }
}
