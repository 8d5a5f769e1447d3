// Quiet spaces made to order, and the slow, obviously right way to search them.
import { bitRing } from "../../../src/algebra/ring.ts";
import { finish } from "../../../src/base/work.ts";
import { findShortest } from "../../../src/solver/search/driver.ts";
import { codeOf } from "../../../src/solver/search/methods.ts";
import { split } from "../../../src/solver/search/split.ts";
import { LoadedCode } from "../../../src/solver/search/subproblem.ts";
import { withArena } from "../../../src/wasm/arena.ts";

/** A seeded source of numbers from 0 up to 1. */
export function randomFrom(seed) {
  let counter = Math.imul(seed, 0x2c1b3c6d);
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    const once = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
    return ((twice ^ (twice >>> 16)) >>> 0) / 2 ** 32;
  };
}

export function vectorOf(length, isSet) {
  const words = new Uint32Array(Math.ceil(length / 32));
  for (let i = 0; i < length; i++) if (isSet(i)) words[i >>> 5] |= 1 << i;
  return words;
}

export const bit = (words, i) => (words[i >>> 5] >>> i) & 1;
export const sum = (a, b) => a.map((word, i) => word ^ b[i]);
export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const noise = (length, random, density = 0.5) => vectorOf(length, () => random() < density);
export const textOf = (words) =>
  Array.from(words, (word) => [...word.toString(2).padStart(32, "0")].reverse().join("")).join("");
const numberOf = (words) => BigInt(`0b${textOf(words)}`);

const ONES = Uint8Array.from({ length: 65536 }, (_, half) => half.toString(2).replaceAll("0", "").length);
export function weightOf(words) {
  let weight = 0;
  for (let i = 0; i < words.length; i++) weight += ONES[words[i] & 0xffff] + ONES[words[i] >>> 16];
  return weight;
}

/** Those of `rows` that are no sum of earlier ones. */
export function independent(rows) {
  const reduced = [];
  return rows.filter((row) => {
    let rest = numberOf(row);
    for (const other of reduced) if ((rest ^ other) < rest) rest ^= other;
    return rest !== 0n && reduced.push(rest);
  });
}

export function quietSpace(buttons, rows) {
  return { buttons, nullity: rows.length, order: () => 2, pattern: (index) => rows[index].slice() };
}

/** The same space by another basis, so that no structure shows in the rows. */
export function mixed(rows, random) {
  const result = [...rows];
  for (let turn = 0; turn < 3 * rows.length; turn++) {
    const [a, b] = [0, 1].map(() => Math.floor(random() * rows.length));
    if (a !== b) result[a] = sum(result[a], result[b]);
  }
  return result;
}

/** Weighs every solution. Gives the fewest presses, and all solutions with that many as text, the best first. */
export function bruteForce(rows, ...starts) {
  let count = Number.POSITIVE_INFINITY;
  let found = [];
  const [ones, steps] = [ONES, 1 << rows.length];
  for (const start of starts) {
    const presses = Int32Array.from(start);
    // Gray code: step s adds the row of its lowest set bit. The last adds a blank row.
    const table = Int32Array.from([...rows.flatMap((row) => [...row]), ...start.map(() => 0)]);
    for (let step = 1; step <= steps; step++) {
      const row = (31 - Math.clz32(step & -step)) * presses.length;
      let weight = 0;
      for (let i = 0; i < presses.length; i++) {
        const word = presses[i];
        weight += ones[word & 0xffff] + ones[word >>> 16];
        presses[i] = word ^ table[row + i];
      }
      if (weight < count) [count, found] = [weight, []];
      if (weight === count) found.push(sum(Uint32Array.from(presses), table.subarray(row)));
    }
  }
  return { count, ties: [...new Set(found.map(textOf))].sort() };
}

export const bitCode = (quiet, shape, ownMethod) => codeOf(quiet, bitRing, shape, { ownMethod });

/** The components of the code that `rows` generate, each with only the given methods. */
export function componentsOf(rows, shape, methods) {
  const code = { ...bitCode(quietSpace(32 * rows[0].length, rows), shape), methods };
  return withArena((arena) => finish(split(new LoadedCode(arena, code), false)).components);
}

export function search(code, starts, options = {}) {
  return findShortest(code, starts, {
    timeLimit: Number.POSITIVE_INFINITY,
    slice: [0, 1],
    ...options,
  });
}

/** The rows and columns that the `lines` rule may flip, as a basis. */
export function linesBasis(height, width) {
  const line = (isIn) => vectorOf(height * width, (i) => isIn(Math.floor(i / width), i % width));
  const rows = Array.from({ length: width % 2 ? height : 0 }, (_, row) => line((r) => r === row));
  const columns = Array.from({ length: height % 2 ? width : 0 }, (_, column) => line((_, c) => c === column));
  const [first, ...others] = [...rows, ...columns];
  return independent(others.map((other) => sum(first, other)));
}
