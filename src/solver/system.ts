import type { Ring, Vector } from "../algebra/ring.ts";
import { finish, type Work } from "../base/work.ts";
import { type Arena, withArena } from "../wasm/arena.ts";
import { takeVector, vectorBytes } from "../wasm/vectors.ts";

/**
 * The press patterns that change nothing. Each is, in exactly one way, a sum of the `nullity` generators,
 * with generator i taken from 0 to `order(i) - 1` times.
 */
export interface QuietSpace {
  /** The length of a pattern. */
  readonly buttons: number;
  readonly nullity: number;
  /** Always 2 with two colours; otherwise a divisor of the number of colours. */
  order(index: number): number;
  /** A generator, made on demand: all of them together may not fit in memory. The caller owns it. */
  pattern(index: number): Vector;
  /** Allocates all that it needs at once. The writer lasts as long as the job of `arena`. */
  patternWriter?(arena: Arena): PatternWriter;
}

/**
 * Writes generator `index` into wasm memory. `target` is 16-byte aligned and may hold anything; the 32 bytes
 * after the vector must be addressable, and keep their values. The work may be dropped at any pause, but one
 * writer has only one under way at a time.
 */
export type PatternWriter = (index: number, target: number) => Work;

/** How many of the generators have each order. */
export function countOrders(quiet: QuietSpace): [order: number, generators: number][] {
  const counts = new Map<number, number>();
  for (let i = 0, end = 0; i < quiet.nullity; i = end) {
    const order = quiet.order(i);
    while (end < quiet.nullity && quiet.order(end) === order) end++;
    counts.set(order, (counts.get(order) ?? 0) + end - i);
  }
  return [...counts];
}

/** The base-2 logarithm of the number of quiet patterns. */
export function quietBits(quiet: QuietSpace): number {
  return countOrders(quiet).reduce((bits, [order, generators]) => bits + generators * Math.log2(order), 0);
}

/** Presses that make a change, or weights on the cells that sum to 0 for every button but not for the change. */
export type Outcome = { readonly presses: Vector } | { readonly witness: Vector };

/** The prepared equations `A·presses = change`. Every route, and every dense matrix, gives one. */
export interface System extends QuietSpace {
  patternWriter(arena: Arena): PatternWriter;
  /** Leaves `change` as it is. The caller owns what comes back. */
  solve(change: Vector): Outcome;
}

/** Completes a system with the `pattern` that its writer gives. */
export function systemOf(colors: number, system: Omit<System, "pattern">): System {
  const pattern = (index: number): Vector =>
    withArena((arena) => {
      const target = arena.alloc(vectorBytes(system.buttons, colors) + 32);
      finish(system.patternWriter(arena)(index, target));
      return takeVector(arena, target, system.buttons, colors);
    });
  return { ...system, pattern };
}

/** A system with two colours, whose `solve` is one job. */
export function bitSystemOf(
  system: Pick<System, "buttons" | "nullity" | "patternWriter">,
  solve: (arena: Arena, change: Uint32Array) => Outcome,
): System {
  const inJob = (change: Vector): Outcome => withArena((arena) => solve(arena, change as Uint32Array));
  return systemOf(2, { ...system, order: () => 2, solve: inJob });
}

/** A dense matrix, row after row. With two colours each row starts on a new word. */
export interface Matrix {
  readonly rows: number;
  readonly columns: number;
  readonly entries: Vector;
}

/** A solution and its number of presses. */
export interface Candidate {
  readonly presses: Vector;
  readonly count: number;
  /** Only where buttons have weights. */
  readonly cost?: number;
}

/** What the search makes least. */
export const costOf = ({ cost, count }: Candidate): number => cost ?? count;

/** Whether `a` costs less than `b`, or as much and wins the tie-break. */
export function beats(ring: Ring, a: Candidate, b: Candidate): boolean {
  return (costOf(a) - costOf(b) || ring.compare(a.presses, b.presses)) < 0;
}

/** Gives a small puzzle's proven shortest solutions with no search. */
export interface LookupTable {
  /** The presses that switch `board` off, or null. It takes no change, which would cost the usual goal a copy. */
  shortest(board: Vector): Candidate | null;
}
