// The inner loop of the Method of Four Russians in plain JavaScript: four tables of 256 sums, one cache line wide.
// It is unrolled, and its tables are constants of a closure with masked indices, so an engine drops their bounds checks.
// It is written twice because an engine specialises a function for one kind of array.
import { randomWords } from "../inputs.ts";
import { sampleTimes } from "../timing.ts";

export const STRIP_WORDS = 16;

/** Adds to each of the rows `first` to `end` of `target` those of 32 sources that its key picks. */
export interface Pass {
  readonly source: Int32Array;
  /** Where each source begins. One that no key picks may be any row. */
  readonly starts: Int32Array;
  readonly target: Int32Array;
  /** Words in a row, in whole strips. */
  readonly width: number;
  readonly keys: Int32Array;
  readonly first: number;
  readonly end: number;
}

/** Does the pass on the strip that starts at `word`. The sources count as they were before. */
export type AddStrip = (pass: Pass, word: number) => void;

/** For any engine. */
export function byWords(): AddStrip {
  const sums = new Int32Array(1024 * 16);
  return ({ source, starts, target, width, keys, first, end }, word) => {
    const from = new Int32Array(source.buffer);
    for (let bit = 0; bit < 32; bit++) {
      const half = 16 << (bit & 7);
      const table = (bit >> 3) * 256 * 16;
      for (let i = 0, start = starts[bit] + word; i < 16; i += 4, start += 4) {
        const a = from[start];
        const b = from[start + 1];
        const c = from[start + 2];
        const d = from[start + 3];
        for (let at = table + i; at < table + half; at += 16) {
          const entry = at & 16380;
          const to = (at + half) & 16380;
          sums[to] = sums[entry] ^ a;
          sums[to + 1] = sums[entry + 1] ^ b;
          sums[to + 2] = sums[entry + 2] ^ c;
          sums[to + 3] = sums[entry + 3] ^ d;
        }
      }
    }
    const rows = new Int32Array(target.buffer);
    for (let row = first; row < end; row++) {
      const key = keys[row];
      const to = (Math.imul(row, width) + word) | 0;
      const a = (key & 255) << 4;
      const b = (256 | ((key >>> 8) & 255)) << 4;
      const c = (512 | ((key >>> 16) & 255)) << 4;
      const d = (768 | (key >>> 24)) << 4;
      rows[to] ^= sums[a] ^ sums[b] ^ sums[c] ^ sums[d];
      rows[(to + 1) | 0] ^= sums[a + 1] ^ sums[b + 1] ^ sums[c + 1] ^ sums[d + 1];
      rows[(to + 2) | 0] ^= sums[a + 2] ^ sums[b + 2] ^ sums[c + 2] ^ sums[d + 2];
      rows[(to + 3) | 0] ^= sums[a + 3] ^ sums[b + 3] ^ sums[c + 3] ^ sums[d + 3];
      rows[(to + 4) | 0] ^= sums[a + 4] ^ sums[b + 4] ^ sums[c + 4] ^ sums[d + 4];
      rows[(to + 5) | 0] ^= sums[a + 5] ^ sums[b + 5] ^ sums[c + 5] ^ sums[d + 5];
      rows[(to + 6) | 0] ^= sums[a + 6] ^ sums[b + 6] ^ sums[c + 6] ^ sums[d + 6];
      rows[(to + 7) | 0] ^= sums[a + 7] ^ sums[b + 7] ^ sums[c + 7] ^ sums[d + 7];
      rows[(to + 8) | 0] ^= sums[a + 8] ^ sums[b + 8] ^ sums[c + 8] ^ sums[d + 8];
      rows[(to + 9) | 0] ^= sums[a + 9] ^ sums[b + 9] ^ sums[c + 9] ^ sums[d + 9];
      rows[(to + 10) | 0] ^= sums[a + 10] ^ sums[b + 10] ^ sums[c + 10] ^ sums[d + 10];
      rows[(to + 11) | 0] ^= sums[a + 11] ^ sums[b + 11] ^ sums[c + 11] ^ sums[d + 11];
      rows[(to + 12) | 0] ^= sums[a + 12] ^ sums[b + 12] ^ sums[c + 12] ^ sums[d + 12];
      rows[(to + 13) | 0] ^= sums[a + 13] ^ sums[b + 13] ^ sums[c + 13] ^ sums[d + 13];
      rows[(to + 14) | 0] ^= sums[a + 14] ^ sums[b + 14] ^ sums[c + 14] ^ sums[d + 14];
      rows[(to + 15) | 0] ^= sums[a + 15] ^ sums[b + 15] ^ sums[c + 15] ^ sums[d + 15];
    }
  };
}

/** Faster where the engine keeps 64-bit integers in registers, as V8 does, and far slower elsewhere. */
export function byBigInts(): AddStrip {
  const sums = new BigInt64Array(1024 * 8);
  return ({ source, starts, target, width, keys, first, end }, word) => {
    const from = new BigInt64Array(source.buffer);
    for (let bit = 0; bit < 32; bit++) {
      const half = 8 << (bit & 7);
      const table = (bit >> 3) * 256 * 8;
      for (let i = 0, start = (starts[bit] + word) >> 1; i < 8; i += 4, start += 4) {
        const a = from[start];
        const b = from[start + 1];
        const c = from[start + 2];
        const d = from[start + 3];
        for (let at = table + i; at < table + half; at += 8) {
          const entry = at & 8188;
          const to = (at + half) & 8188;
          sums[to] = sums[entry] ^ a;
          sums[to + 1] = sums[entry + 1] ^ b;
          sums[to + 2] = sums[entry + 2] ^ c;
          sums[to + 3] = sums[entry + 3] ^ d;
        }
      }
    }
    const rows = new BigInt64Array(target.buffer);
    for (let row = first; row < end; row++) {
      const key = keys[row];
      const to = (Math.imul(row, width) + word) >> 1;
      const a = (key & 255) << 3;
      const b = (256 | ((key >>> 8) & 255)) << 3;
      const c = (512 | ((key >>> 16) & 255)) << 3;
      const d = (768 | (key >>> 24)) << 3;
      rows[to] ^= sums[a] ^ sums[b] ^ sums[c] ^ sums[d];
      rows[(to + 1) | 0] ^= sums[a + 1] ^ sums[b + 1] ^ sums[c + 1] ^ sums[d + 1];
      rows[(to + 2) | 0] ^= sums[a + 2] ^ sums[b + 2] ^ sums[c + 2] ^ sums[d + 2];
      rows[(to + 3) | 0] ^= sums[a + 3] ^ sums[b + 3] ^ sums[c + 3] ^ sums[d + 3];
      rows[(to + 4) | 0] ^= sums[a + 4] ^ sums[b + 4] ^ sums[c + 4] ^ sums[d + 4];
      rows[(to + 5) | 0] ^= sums[a + 5] ^ sums[b + 5] ^ sums[c + 5] ^ sums[d + 5];
      rows[(to + 6) | 0] ^= sums[a + 6] ^ sums[b + 6] ^ sums[c + 6] ^ sums[d + 6];
      rows[(to + 7) | 0] ^= sums[a + 7] ^ sums[b + 7] ^ sums[c + 7] ^ sums[d + 7];
    }
  };
}

/** The loop that this engine runs faster, by the best of ten short samples of each. */
export async function fastestAddStrip(): Promise<AddStrip> {
  const end = 1024;
  const keys = new Int32Array(randomWords(end * STRIP_WORDS, 1).buffer);
  const [starts, target] = [new Int32Array(32), keys.slice()];
  const pass = { source: keys, starts, target, width: STRIP_WORDS, keys, first: 0, end };
  const timeOf = async (add: AddStrip): Promise<number> =>
    Math.min(...(await sampleTimes({ run: () => add(pass, 0) }, { warmUp: 0, repeats: 10, grain: 10 })));
  const [words, bigInts] = [byWords(), byBigInts()];
  return (await timeOf(bigInts)) < (await timeOf(words)) ? bigInts : words;
}
