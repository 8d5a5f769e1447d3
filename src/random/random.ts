// Users store seeds, so every number that this file gives is part of a format and may never change.
import { lastWordMask } from "../algebra/bits.ts";
import type { Ring, Vector } from "../algebra/ring.ts";

/** A bijection on 32 bits in which each bit in moves about half of the bits out: MurmurHash3's finaliser. */
export function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** Chris Doty-Humphrey's sfc32 generator, which needs only 32-bit integers and so is the same everywhere. */
export class Random {
  // In a typed array, so that no word of state is ever boxed.
  readonly #state = new Int32Array(4);

  constructor(seed: number) {
    this.#state[1] = scramble(seed % 2 ** 32);
    this.#state[2] = scramble(Math.floor(seed / 2 ** 32));
    for (let i = 0; i < 16; i++) this.word();
  }

  /** 32 random bits, as a signed number. */
  word(): number {
    const state = this.#state;
    const b = state[1];
    const c = state[2];
    const result = (((state[0] + b) | 0) + state[3]) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = Math.imul(c, 9);
    state[2] = (((c << 21) | (c >>> 11)) + result) | 0;
    state[3] = (state[3] + 1) | 0;
    return result;
  }

  /** A whole number from 0 to `bound - 1`. Their odds differ by one in 2^32 at most. */
  below(bound: number): number {
    return ((this.word() >>> 0) * 2 ** -32 * bound) | 0;
  }
}

export function randomVector(ring: Ring, length: number, random: Random): Vector {
  const vector = ring.filled(length, 0);
  if (vector instanceof Uint8Array) return vector.map(() => random.below(ring.colors));
  for (let i = 0; i < vector.length; i++) vector[i] = random.word();
  if (length > 0) vector[vector.length - 1] &= lastWordMask(length);
  return vector;
}
