import { allOnes, bitAt, countBits, nextBit, wordsFor } from "./bits.ts";

/** One value per cell or button: packed bits with two colours, a byte each with more. */
export type Vector = Uint32Array | Uint8Array;

/** Arithmetic modulo `colors` on vectors of the kind that suits it. */
export interface Ring {
  readonly colors: number;
  filled(length: number, value: number): Vector;
  get(vector: Vector, index: number): number;
  set(vector: Vector, index: number, value: number): void;
  /** Adds `times` × `source` to `target`; `times` is from 0 to `colors - 1`. */
  addMultiple(target: Vector, source: Vector, times: number): void;
  /** Minus `vector`, which with two colours is `vector` itself and no copy. */
  negated(vector: Vector): Vector;
  /** The index of the first entry that is not zero, or -1. */
  firstNonZero(vector: Vector): number;
  /** Zeroes the entries at the set bits of `mask`. */
  clear(vector: Vector, mask: Uint32Array): void;
  /** The sum of the entries: a solution's number of presses. */
  weight(vector: Vector): number;
  /** The sum of the products of the entries, modulo `colors`. */
  dot(a: Vector, b: Vector): number;
  /** The tie-break: negative if `a` is less at the first entry where the two differ. */
  compare(a: Vector, b: Vector): number;
  /** The same values, which must be less than `colors`, in this ring's kind of vector. Copies only to convert. */
  adopt(vector: Vector, length: number): Vector;
}

export const bitRing: Ring = {
  colors: 2,
  filled: (length: number, value: number): Uint32Array =>
    value === 0 ? new Uint32Array(wordsFor(length)) : allOnes(length),
  get: bitAt,
  set(vector: Uint32Array, index: number, value: number): void {
    vector[index >>> 5] ^= (bitAt(vector, index) ^ value) << (index & 31);
  },
  addMultiple(target: Uint32Array, source: Uint32Array, times: number): void {
    if (times !== 0) for (let i = 0; i < target.length; i++) target[i] ^= source[i];
  },
  negated: (vector: Uint32Array): Uint32Array => vector,
  firstNonZero: (vector: Uint32Array): number => nextBit(vector, 0),
  clear(vector: Uint32Array, mask: Uint32Array): void {
    for (let i = 0; i < mask.length; i++) vector[i] &= ~mask[i];
  },
  weight: countBits,
  dot(a: Uint32Array, b: Uint32Array): number {
    let common = 0;
    for (let i = 0; i < a.length; i++) common ^= a[i] & b[i];
    for (let half = 16; half > 0; half >>= 1) common ^= common >> half;
    return common & 1;
  },
  compare(a: Uint32Array, b: Uint32Array): number {
    for (let i = 0; i < a.length; i++) {
      const difference = a[i] ^ b[i];
      if (difference !== 0) return (a[i] & difference & -difference) === 0 ? -1 : 1;
    }
    return 0;
  },
  adopt(vector: Vector, length: number): Uint32Array {
    if (vector instanceof Uint32Array) return vector;
    const words = new Uint32Array(wordsFor(length));
    let i = 0;
    for (; i + 8 <= length; i += 8) {
      const low = vector[i] | (vector[i + 1] << 1) | (vector[i + 2] << 2) | (vector[i + 3] << 3);
      const high = vector[i + 4] | (vector[i + 5] << 1) | (vector[i + 6] << 2) | (vector[i + 7] << 3);
      words[i >>> 5] |= (low | (high << 4)) << (i & 31);
    }
    for (; i < length; i++) words[i >>> 5] |= vector[i] << (i & 31);
    return words;
  },
};

export function byteRing(colors: number): Ring {
  return {
    colors,
    filled: (length: number, value: number): Uint8Array => new Uint8Array(length).fill(value),
    get: (vector: Uint8Array, index: number): number => vector[index],
    set(vector: Uint8Array, index: number, value: number): void {
      vector[index] = value;
    },
    addMultiple(target: Uint8Array, source: Uint8Array, times: number): void {
      for (let i = 0; i < target.length; i++) target[i] = (target[i] + times * source[i]) % colors;
    },
    negated(vector: Uint8Array): Uint8Array {
      const negative = new Uint8Array(vector.length);
      // A branch on zero would often be guessed wrong.
      for (let i = 0; i < vector.length; i++) negative[i] = (colors - vector[i]) & (-vector[i] >> 31);
      return negative;
    },
    firstNonZero: (vector: Uint8Array): number => vector.findIndex((value) => value !== 0),
    clear(vector: Uint8Array, mask: Uint32Array): void {
      for (let i = nextBit(mask, 0); i >= 0; i = nextBit(mask, i + 1)) vector[i] = 0;
    },
    weight(vector: Uint8Array): number {
      let sum = 0;
      for (let i = 0; i < vector.length; i++) sum += vector[i];
      return sum;
    },
    dot(a: Uint8Array, b: Uint8Array): number {
      let sum = 0;
      for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
      return sum % colors;
    },
    compare(a: Uint8Array, b: Uint8Array): number {
      for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return a[i] - b[i];
      return 0;
    },
    adopt(vector: Vector, length: number): Uint8Array {
      if (vector instanceof Uint8Array) return vector;
      const bytes = new Uint8Array(length);
      for (let word = 0; word < vector.length; word++) {
        for (let bits = vector[word] | 0; bits !== 0; bits &= bits - 1) {
          bytes[32 * word + 31 - Math.clz32(bits & -bits)] = 1;
        }
      }
      return bytes;
    },
  };
}
