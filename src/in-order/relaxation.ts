// The same puzzle with no order and no stops, as equations modulo one number. assembly/in-order/estimate.ts bounds
// the search by their solutions.
import { MAX_COLORS } from "../base/limits.ts";
import { factorBytes } from "../solver/modular/factor.ts";
import { systemOf } from "../solver/system.ts";
import type { Arena } from "../wasm/arena.ts";
import { Relaxation } from "../wasm/records.ts";
import { ANY_VALUE, type Problem } from "./problem.ts";

/** Values that never wrap satisfy the equations modulo any number, and a large prime leaves the fewest solutions. */
const MODULUS_FOR_STOPS = 251;

/** The address of a `Relaxation`, or 0 if the dials have no common modulus. */
export function putRelaxation(arena: Arena, { sizes, start, targets, steps, stops }: Problem): number {
  let modulus = stops ? MODULUS_FOR_STOPS : 2;
  while (!stops && sizes.some((size) => modulus % size !== 0)) if (++modulus > MAX_COLORS) return 0;
  const scales = sizes.map((size, cell) => (targets[0][cell] === ANY_VALUE ? 0 : stops ? 1 : modulus / size));
  const scaled = (value: number, cell: number): number => ((value + 2 * modulus) * scales[cell]) % modulus;
  const entries = Uint8Array.from(sizes.flatMap((_, cell) => steps.map((row) => scaled(row[cell], cell))));
  const factored = factorBytes({ rows: sizes.length, columns: steps.length, entries }, modulus);
  // Modulo 2 its patterns would be taken for packed bits.
  const { solve, nullity, order, pattern } = systemOf(MAX_COLORS, factored);
  const outcomes = targets.map((target) => solve(start.map((value, i) => scaled(target[i] - value, i))));
  const starts = outcomes.flatMap((outcome) => ("presses" in outcome ? [[...outcome.presses]] : []));
  const patterns = Array.from({ length: nullity }, (_, i) => [order(i), ...pattern(i)]);
  const rows = arena.put(Uint8Array.from([...starts, ...patterns].flat()));
  return arena.put(Relaxation({ modulus, starts: starts.length, nullity, rows }));
}
