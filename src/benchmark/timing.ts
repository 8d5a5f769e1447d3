// The one timing loop, for `flipsolve bench`, the playground and bench/.

/** A job to time. `check` sees the answer of every run, outside the time, and throws if it is wrong. */
export interface Trial<Answer> {
  run(): Answer | Promise<Answer>;
  check?(answer: Answer): void;
}

/** The mean milliseconds of as many runs as fill `budget`, and of one at least. */
export async function meanTime<Answer>({ run, check }: Trial<Answer>, budget = 0): Promise<number> {
  let [runs, total] = [0, 0];
  do {
    const start = performance.now();
    const pending = run();
    // An idle `await` would count as part of the run.
    const answer = pending instanceof Promise ? await pending : pending;
    total += performance.now() - start;
    check?.(answer);
    runs++;
  } while (total < budget);
  return total / runs;
}

/** All times are in milliseconds. */
export interface Sampling {
  readonly warmUp: number;
  /** Samples are taken until there are `repeats` of them, and they add up to `time`. */
  readonly repeats: number;
  readonly time?: number;
  /** The budget of one sample. */
  readonly grain?: number;
}

export async function sampleTimes<Answer>(trial: Trial<Answer>, sampling: Sampling): Promise<number[]> {
  const { warmUp, repeats, time = 0, grain } = sampling;
  await meanTime(trial, warmUp);
  const samples: number[] = [];
  for (let spent = 0; samples.length < repeats || spent < time; spent += samples[samples.length - 1])
    samples.push(await meanTime(trial, grain));
  return samples;
}
