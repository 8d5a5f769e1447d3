/** Work that can be paused. It yields a guess, in nanoseconds, at the time since it last did. */
export type Steps<T = void> = Generator<number, T>;

/** The time of one `addMultiple`, most of it copying. */
export const rowTime = (row: Uint8Array): number => 200 + row.length / 4;

/** Runs `steps` without a pause. */
export function complete<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** The same work in steps of at least `least`. Returns the time of what came after the last. */
export function* batched(steps: Steps, least: number): Steps<number> {
  let time = 0;
  for (const step of steps) {
    time += step;
    if (time < least) continue;
    yield time;
    time = 0;
  }
  return time;
}
