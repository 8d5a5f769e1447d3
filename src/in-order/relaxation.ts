// The same puzzle with no order and no stops, as equations modulo one number. assembly/in-order/estimate.ts bounds
// the search by their solutions.
import { MAX_COLORS } from "../base/limits.ts";
import { factorBytes } from "../solver/modular/factor.ts";
import { quietBits, systemOf } from "../solver/system.ts";
import { ANY_VALUE, type Problem } from "./problem.ts";

/** Values that never wrap satisfy the equations modulo any number, and a large prime leaves the fewest solutions. */
const MODULUS_FOR_STOPS = 251;
/** Every board that the search visits is compared with every solution. */
const MAX_SOLUTIONS = 1024;

export interface Relaxation {
  readonly modulus: number;
  readonly solutions: readonly Uint8Array[];
}

/** Null if the dials have no common modulus, or there are too many solutions. */
export function relax({ sizes, start, targets, steps, stops }: Problem): Relaxation | null {
  let modulus = stops ? MODULUS_FOR_STOPS : 2;
  while (!stops && sizes.some((size) => modulus % size !== 0)) if (++modulus > MAX_COLORS) return null;
  const scaled = (value: number, cell: number): number =>
    targets[0][cell] === ANY_VALUE
      ? 0
      : ((value + 2 * modulus) * (stops ? 1 : modulus / sizes[cell])) % modulus;
  const entries = Uint8Array.from(sizes.flatMap((_, cell) => steps.map((row) => scaled(row[cell], cell))));
  // Whatever the modulus, its patterns are to be bytes.
  const system = systemOf(
    MAX_COLORS,
    factorBytes({ rows: sizes.length, columns: steps.length, entries }, modulus),
  );
  let solutions = targets.flatMap((target) => {
    const outcome = system.solve(start.map((value, cell) => scaled(target[cell] - value, cell)));
    return "presses" in outcome ? [outcome.presses as Uint8Array] : [];
  });
  if (solutions.length * 2 ** quietBits(system) > MAX_SOLUTIONS) return null;
  for (let i = 0; i < system.nullity && solutions.length > 0; i++) {
    const pattern = system.pattern(i);
    solutions = solutions.flatMap((presses) =>
      Array.from({ length: system.order(i) }, (_, times) =>
        presses.map((n, at) => (n + times * pattern[at]) % modulus),
      ),
    );
  }
  return { modulus, solutions };
}
