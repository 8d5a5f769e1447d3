// Equations modulo any number of colours are solved modulo each prime power in it, because only there does some
// entry divide all the others. The Chinese remainder theorem joins the results.
import { byteRing } from "../../algebra/ring.ts";
import { inSteps, type Work } from "../../base/work.ts";
import type { Arena } from "../../wasm/arena.ts";
import { clear } from "../../wasm/vectors.ts";
import { type Outcome, type PatternWriter, type System, systemOf } from "../system.ts";

/**
 * Equations modulo one prime power, on the vectors of the whole number of colours. A change need not be
 * reduced. The orders of the generators never rise from one to the next.
 */
export interface PrimePowerSystem extends Omit<System, "pattern"> {
  readonly modulus: number;
}

export function primePowers(colors: number): [prime: number, modulus: number][] {
  const powers: [number, number][] = [];
  for (let prime = 2, rest = colors; rest > 1; prime++) {
    let modulus = 1;
    for (; rest % prime === 0; rest /= prime) modulus *= prime;
    if (modulus > 1) powers.push([prime, modulus]);
  }
  return powers;
}

/** `parts` has a system for each of the `primePowers` of `colors`. */
export function joinPrimePowers(parts: readonly PrimePowerSystem[], colors: number): System {
  if (parts.length === 1) return systemOf(colors, parts[0]);
  const { buttons } = parts[0];
  const ring = byteRing(colors);
  /** For each part, the number that is 1 modulo its prime power and 0 modulo the others. */
  const idempotents = parts.map(({ modulus }) => {
    let times = 0;
    while (times % modulus !== 1) times += colors / modulus;
    return times;
  });

  // Generator i joins the i-th largest of each part, which takes the fewest generators.
  return systemOf(colors, {
    buttons,
    nullity: Math.max(...parts.map((part) => part.nullity)),
    order: (index: number): number =>
      parts.reduce((product, part) => (index < part.nullity ? product * part.order(index) : product), 1),
    patternWriter(arena: Arena): PatternWriter {
      const writers = parts.map((part) => part.patternWriter(arena));
      const residues = arena.alloc(buttons + 32);
      return function* (index: number, target: number): Work {
        yield* clear(arena, target, buttons);
        for (const [i, part] of parts.entries()) {
          if (index >= part.nullity) continue;
          yield* writers[i](index, residues);
          yield* inSteps(buttons, 1 / 4, (first, count) =>
            arena.kernels.modAdd(target + first, residues + first, count, idempotents[i], colors),
          );
        }
      };
    },
    solve(change: Uint8Array): Outcome {
      const presses = new Uint8Array(buttons);
      for (const [i, part] of parts.entries()) {
        const outcome = part.solve(change);
        if ("witness" in outcome) {
          const witness = new Uint8Array(outcome.witness.length);
          ring.addMultiple(witness, outcome.witness, idempotents[i]);
          return { witness };
        }
        ring.addMultiple(presses, outcome.presses, idempotents[i]);
      }
      return { presses };
    },
  });
}
