import { sampleTimes, type Trial } from "../../src/benchmark/timing.ts";

/** flipsolve or a rival, set up for one job. */
export interface Contender {
  readonly name: string;
  /** Warms up, then gives the milliseconds of each repeat. Throws on a wrong answer, or `Unavailable`. */
  sample(): number[] | Promise<number[]>;
}

/** A rival that cannot run here. The message says how to install what it needs. */
export class Unavailable extends Error {}

export interface Effort {
  /** Boards, or other items, that one run handles. Times are then given for one item. */
  items?: number;
  /** The fewest timed runs. */
  repeats?: number;
  /** Runs go on until they have taken this many milliseconds. */
  time?: number;
}

export const DEFAULT_EFFORT: Required<Effort> = { items: 1, repeats: 5, time: 300 };

export function wrongAnswer(name: string): Error {
  return new Error(`${name} gave a wrong answer`);
}

export function trialOf<Answer>(
  name: string,
  run: Trial<Answer>["run"],
  isRight: (answer: Answer) => boolean,
): Trial<Answer> {
  return {
    run,
    check(answer: Answer): void {
      if (!isRight(answer)) throw wrongAnswer(name);
    },
  };
}

/** A function in this process. `isRight` judges the answer of every run, outside the time. */
export function inProcess<Answer>(
  name: string,
  run: () => Answer | Promise<Answer>,
  isRight: (answer: Answer) => boolean,
  effort: Effort = {},
): Contender {
  const { items, repeats, time } = { ...DEFAULT_EFFORT, ...effort };
  return {
    name,
    async sample(): Promise<number[]> {
      const samples = await sampleTimes(trialOf(name, run, isRight), { warmUp: time / 3, repeats, time });
      return samples.map((ms) => ms / items);
    },
  };
}

/**
 * Contenders that take `repeats` turns each, so that a drift in the machine's speed falls on all of them.
 * Each run checks its answer and gives its milliseconds.
 */
export async function inTurns(
  runs: Record<string, () => number | Promise<number>>,
  repeats: number,
): Promise<Contender[]> {
  const entries = Object.entries(runs).map(([name, run]) => ({ name, run, samples: [] as number[] }));
  for (let turn = 0; turn < repeats; turn++)
    for (const { run, samples } of entries) samples.push(await run());
  return entries.map(({ name, samples }) => ({ name, sample: () => samples }));
}

/** The same contenders, sampled in `rounds` rounds, so that a slow spell of the machine falls on all of them. */
export async function inRounds(contenders: Contender[], rounds: number): Promise<Contender[]> {
  const samples = contenders.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, contender] of contenders.entries()) {
      try {
        samples[i].push(...(await contender.sample()));
      } catch (error) {
        if (!(error instanceof Unavailable)) throw error;
      }
    }
  }
  // One that cannot run stays as it is, and says why when it is timed.
  return contenders.map((each, i) => (samples[i].length > 0 ? { ...each, sample: () => samples[i] } : each));
}

export function sameWords(one: Uint32Array | Int32Array, other: Uint32Array | Int32Array): boolean {
  return bytesOf(one).equals(bytesOf(other));
}

export function bytesOf(words: ArrayBufferView): Buffer {
  return Buffer.from(words.buffer, words.byteOffset, words.byteLength);
}
