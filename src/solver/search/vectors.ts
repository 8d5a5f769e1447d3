import { FEWEST_PRESSES, isPlain } from "../../algebra/objective.ts";
import type { Vector } from "../../algebra/ring.ts";
import type { Arena } from "../../wasm/arena.ts";
import type { Kernels } from "../../wasm/module.ts";
import { Prices, VectorKind } from "../../wasm/records.ts";
import { takeVector, vectorBytes } from "../../wasm/vectors.ts";

/** Vectors of one length and number of colours in wasm memory, named by their addresses. They last for one job. */
export class VectorSpace {
  readonly arena: Arena;
  readonly kernels: Kernels;
  readonly length: number;
  readonly colors: number;
  /** The room that a vector takes: a multiple of 16, with zeros after its last entry. */
  readonly bytes: number;
  /** Roughly what one pass over a vector takes. */
  readonly passNs: number;

  /** The address of the objective, or 0 if it is plain; and roughly what `cost` takes. */
  readonly objective: number;
  readonly costNs: number;
  /** The address of its `VectorKind`. */
  readonly kind: number;

  constructor(arena: Arena, length: number, colors: number, objective = FEWEST_PRESSES) {
    this.arena = arena;
    this.kernels = arena.kernels;
    this.length = length;
    this.colors = colors;
    this.bytes = 16 * Math.max(1, Math.ceil(vectorBytes(length, colors) / 16));
    this.passNs = 20 + this.bytes / 6;
    this.costNs = isPlain(objective) ? this.passNs : 20 + 2 * length;
    const weights = objective.weights ? arena.put(objective.weights) : 0;
    const twoWayColors = objective.twoWay ? colors : 0;
    this.objective = isPlain(objective) ? 0 : arena.put(Prices({ weights, twoWayColors }));
    this.kind = arena.put(VectorKind({ objective: this.objective, bytes: this.bytes, colors }));
  }

  /** Room for `count` vectors, one after another, with arbitrary contents. */
  allocate(count = 1): number {
    return this.arena.alloc(count * this.bytes + 32);
  }

  zero(): number {
    return this.arena.zeroed(this.bytes + 32);
  }

  put(vector: Vector, target = this.allocate()): number {
    this.arena.u8.fill(0, target + vector.byteLength, target + this.bytes);
    this.arena.write(target, vector);
    return target;
  }

  take(vector: number): Vector {
    return takeVector(this.arena, vector, this.length, this.colors);
  }

  copy(source: number, target = this.allocate()): number {
    this.kernels.copyVector(target, source, this.bytes);
    return target;
  }

  entry(vector: number, index: number): number {
    const { u8 } = this.arena;
    return this.colors === 2 ? (u8[vector + (index >>> 3)] >>> (index & 7)) & 1 : u8[vector + index];
  }

  /** With two colours only. */
  flip(vector: number, index: number): void {
    this.arena.u8[vector + (index >>> 3)] ^= 1 << (index & 7);
  }

  add(target: number, source: number, times = 1): void {
    this.kernels.addVector(target, source, this.bytes, times, this.colors);
  }

  /** Zeroes the entries of `target` where `pattern` is not zero. */
  clearWhere(target: number, pattern: number): void {
    this.kernels.clearWhere(target, pattern, this.bytes, this.colors);
  }

  cost(vector: number): number {
    return this.kernels.costOfVector(this.objective, vector, this.bytes, this.colors);
  }

  /** The sum of the entries. */
  weigh(vector: number): number {
    return this.kernels.weighVector(vector, this.bytes, this.colors);
  }

  /** The tie-break: negative if `a` is less at the first entry where the two differ. */
  compare(a: number, b: number): number {
    return this.kernels.compareVectors(a, b, this.bytes, this.colors);
  }

  /** A list of addresses or other words, for a kernel to read. */
  putList(words: ArrayLike<number>): number {
    return this.arena.put(Uint32Array.from(words));
  }

  /** The address of `record`, whose arrays the kernel `carve` takes from a zeroed block; see assembly/common/span.ts. */
  putCarved(record: Uint32Array, carve: (state: number, block: number) => number): number {
    const state = this.arena.put(record);
    carve(state, this.arena.zeroed(carve(state, 0)));
    return state;
  }
}
