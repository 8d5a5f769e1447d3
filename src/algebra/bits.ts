// A packed vector of n bits is ceil(n / 32) words; bit i is bit `i & 31` of word `i >>> 5`.
// Bits past n are always zero, so whole words can be compared and counted.

export function wordsFor(bits: number): number {
  return Math.ceil(bits / 32);
}

export function bitAt(words: Uint32Array, index: number): number {
  return (words[index >>> 5] >>> (index & 31)) & 1;
}

export function flipBit(words: Uint32Array, index: number): void {
  words[index >>> 5] ^= 1 << (index & 31);
}

/** The bits of the last word of a vector of `bits` bits that belong to it. */
export function lastWordMask(bits: number): number {
  return 0xffffffff >>> (-bits & 31);
}

export function allOnes(bits: number): Uint32Array {
  const words = new Uint32Array(wordsFor(bits));
  if (bits > 32) words.fill(0xffffffff);
  if (bits > 0) words[words.length - 1] = lastWordMask(bits);
  return words;
}

export function countBits(words: Uint32Array): number {
  let count = 0;
  for (let i = 0; i < words.length; i++) {
    const pairs = (words[i] | 0) - ((words[i] >>> 1) & 0x55555555);
    const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
    count += Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return count;
}

/** The index of the first set bit at or after `from`, or -1. */
export function nextBit(words: Uint32Array, from: number): number {
  for (let i = from >>> 5, mask = -1 << (from & 31); i < words.length; i++, mask = -1) {
    const word = words[i] & mask;
    if (word !== 0) return i * 32 + 31 - Math.clz32(word & -word);
  }
  return -1;
}

/** The bits set in either of two vectors of one length, where null stands for none. */
export function unite(a: Uint32Array | null, b: Uint32Array | null): Uint32Array | null {
  return a === null || b === null ? (a ?? b) : a.map((word, i) => word | b[i]);
}

/** A vector of up to this length is copied in less time than it takes to define a getter that would copy it later. */
export const MAX_EAGER_LENGTH = 64;

/** A copy as small integers, which V8 makes several times as fast as a typed array. */
export function listWords(words: Uint32Array): number[] {
  const list = new Array<number>(words.length);
  for (let i = 0; i < list.length; i++) list[i] = words[i] | 0;
  return list;
}

/** The words of such a list. Anything else is returned as it is, for the caller to check. */
export function unlistWords(list: unknown): unknown {
  return Array.isArray(list) && list.every(Number.isInteger) ? Uint32Array.from(list) : list;
}
