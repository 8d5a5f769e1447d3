// What `structuredClone` and `postMessage` leave of a board: `{ packed: grid }`, with no methods. IndexedDB stores
// this form, so it must stay readable.
import { lastWordMask, listWords, MAX_EAGER_LENGTH, unlistWords, wordsFor } from "../algebra/bits.ts";
import { bitRing, byteRing, type Vector } from "../algebra/ring.ts";
import { describe, isTyped } from "../base/checks.ts";
import { FlipError } from "../base/errors.ts";
import { MAX_COLORS } from "../base/limits.ts";
import { firstAtLeast, type Grid, makeGrid } from "./grid.ts";
import { checkShape, shapeName, sizeOf } from "./shape.ts";

export type Packed = Omit<Grid, "values"> & { readonly values: Vector | number[] | number };

/** Every result has a board, so the values take the form that is quickest to make. */
export function copyOf({ shape, values, holes }: Grid): Packed {
  const isListed = values instanceof Uint32Array && values.length <= MAX_EAGER_LENGTH;
  const copy = isListed ? (values.length === 1 ? values[0] | 0 : listWords(values)) : values.slice();
  return { shape, values: copy, holes: holes?.slice() ?? null };
}

export function isClone(input: unknown): input is { packed: unknown } {
  return typeof input === "object" && input !== null && "packed" in input;
}

/** A checked copy of a clone's grid: anyone may have changed the clone, and may do so later. */
export function readClone({ packed }: { packed: unknown }): Grid {
  const found = Object(packed);
  const shape = checkShape(found.shape);
  const size = sizeOf(shape);
  const damaged = (what: string): FlipError =>
    new FlipError(
      "BAD_BOARD",
      `a cloned board of ${shapeName(shape)} has ${what}; expected it as it was cloned`,
    );
  const bits = (name: "values" | "holes"): Uint32Array => {
    const words = unlistWords(typeof found[name] === "number" ? [found[name]] : found[name]);
    if (!isTyped(words, "Uint32Array")) throw damaged(`${describe(words)} as its ${name}`);
    if (words.length !== wordsFor(size)) throw damaged(`${words.length} words of ${name}`);
    if (words[words.length - 1] & ~lastWordMask(size)) throw damaged(`${name} past its last cell`);
    return new Uint32Array(words);
  };
  const values: Vector = isTyped(found.values, "Uint8Array") ? new Uint8Array(found.values) : bits("values");
  if (values instanceof Uint8Array) {
    if (values.length !== size) throw damaged(`${values.length} values`);
    if (firstAtLeast(values, MAX_COLORS) >= 0) throw damaged(`the value ${MAX_COLORS}`);
  }
  const holes = found.holes === null ? null : bits("holes");
  if (holes) {
    const ring = values instanceof Uint8Array ? byteRing(MAX_COLORS) : bitRing;
    const weight = ring.weight(values);
    ring.clear(values, holes);
    if (ring.weight(values) !== weight) throw damaged("a value in a hole");
  }
  return makeGrid(shape, values, holes);
}
