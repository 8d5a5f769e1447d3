import type { Work } from "../../base/work.ts";
import type { Arena } from "../../wasm/arena.ts";
import type { Matrix, Outcome, PatternWriter, System } from "../system.ts";
import { Decomposition } from "./lu.ts";
import { joinPrimePowers, type PrimePowerSystem, primePowers } from "./prime-powers.ts";

/** One decomposition for each prime power in `colors`. */
export function decompose({ rows, columns, entries }: Matrix, colors: number): Decomposition[] {
  return primePowers(colors).map(
    ([prime, modulus]) => new Decomposition(entries as Uint8Array, rows, columns, prime, modulus),
  );
}

/** Prepares `matrix·presses = change` modulo any number of colours. */
export function factorBytes(matrix: Matrix, colors: number): System {
  const parts = decompose(matrix, colors).map((part) => systemOfDecomposition(part, matrix.columns));
  return joinPrimePowers(parts, colors);
}

function systemOfDecomposition(part: Decomposition, buttons: number): PrimePowerSystem {
  const stepOf = (index: number): number => buttons - 1 - index;
  const order = (index: number): number => part.order(stepOf(index));
  let nullity = buttons - part.rank;
  while (nullity < buttons && order(nullity) > 1) nullity++;
  return {
    modulus: part.modulus,
    buttons,
    nullity,
    order,
    patternWriter(arena: Arena): PatternWriter {
      const write = part.kernelWriter(arena);
      return (index: number, target: number): Work => write(stepOf(index), target);
    },
    solve: (change: Uint8Array): Outcome => part.solve(change),
  };
}
