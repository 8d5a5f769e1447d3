import { endsOf } from "./rules.ts";
import type { PuzzleOptions } from "./types.ts";

/** Gives a function that makes a new copy of these checked options as they are now, whatever their owner does later. */
export function snapshotOf(options: PuzzleOptions): () => PuzzleOptions {
  const { rule } = options;
  if (typeof rule !== "object" || !("edges" in rule)) {
    const kept = deepCopy(options);
    return () => deepCopy(kept);
  }
  // An array for each edge would cost more than solving the graph.
  const ends = endsOf(rule.edges);
  const rest: PuzzleOptions = deepCopy({ ...options, rule: undefined });
  const edge = (_: unknown, i: number): number[] => [ends[2 * i], ends[2 * i + 1]];
  return () => ({ rule: { edges: Array.from({ length: ends.length / 2 }, edge) }, ...deepCopy(rest) });
}

/** It leaves out what is undefined. `structuredClone` would refuse a proxy such as Vue's. */
function deepCopy<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return (typeof value[0] === "number" ? value.slice() : value.map(deepCopy)) as T;
  const entries = Object.entries(value).filter(([, part]) => part !== undefined);
  return Object.fromEntries(entries.map(([key, part]) => [key, deepCopy(part)])) as T;
}
