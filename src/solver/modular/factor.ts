// Dense equations with more than two colours, by an LU decomposition with full pivoting modulo each prime power.
// A `step` is a place on its diagonal, after the swaps. Cost: rank × rows row additions for each prime.
import { inSteps, type Work } from "../../base/work.ts";
import { type Arena, Resident, withArena } from "../../wasm/arena.ts";
import { LuFactors } from "../../wasm/records.ts";
import { Uploads } from "../../wasm/uploads.ts";
import { clear } from "../../wasm/vectors.ts";
import type { Matrix, Outcome, PatternWriter, System } from "../system.ts";
import { joinPrimePowers, type PrimePowerSystem, primePowers } from "./prime-powers.ts";

export interface Decomposition extends PrimePowerSystem {
  readonly rank: number;
  /** The order of the kernel vector of `step`. It never falls from one step to the next. */
  stepOrder(step: number): number;
  /** How many times each row of the matrix holds row `step` of U. The row space is the direct sum of those. */
  coordinates(step: number): Uint8Array;
}

/** Prepares `matrix·presses = change` modulo any number of colours. */
export function factorBytes(matrix: Matrix, colors: number): System {
  return joinPrimePowers(decompose(matrix, colors), colors);
}

/** One decomposition for each prime power in `colors`. The entries may be any bytes. */
export function decompose(matrix: Matrix, colors: number): Decomposition[] {
  return primePowers(colors).map(([prime, modulus]) => decomposeModulo(matrix, prime, modulus));
}

function decomposeModulo({ rows, columns, entries }: Matrix, prime: number, modulus: number): Decomposition {
  const [keptMatrix, keptPivots, powers] = withArena((arena) => {
    const [pivotBytes, most] = [arena.kernels.LU_PIVOT_BYTES.value, Math.min(rows, columns)];
    const [matrix, pivots, powers] = [arena.put(entries), arena.alloc(pivotBytes * most), arena.alloc(most)];
    const factors = arena.put(LuFactors({ matrix, rows, columns, modulus, pivots, rank: 0 }));
    const rank = arena.kernels.luDecompose(factors, prime, powers);
    const keep = (pointer: number, bytes: number): Resident => new Resident(arena.takeBytes(pointer, bytes));
    return [
      keep(matrix, rows * columns),
      keep(pivots, pivotBytes * rank),
      arena.takeBytes(powers, rank),
    ] as const;
  });
  const rank = powers.length;
  const stepOrder = (step: number): number => powers[step] ?? modulus;

  function locate(arena: Arena, memory: Arena | Uploads = arena): number {
    const [matrix, pivots] = [memory.locate(keptMatrix), memory.locate(keptPivots)];
    return arena.put(LuFactors({ matrix, rows, columns, modulus, pivots, rank }));
  }

  function solve(arena: Arena, change: Uint8Array): Outcome {
    const vector = arena.alloc(Math.max(rows, columns));
    arena.write(vector, change);
    return arena.kernels.luSolve(locate(arena), vector)
      ? { presses: arena.takeBytes(vector, columns) }
      : { witness: arena.takeBytes(vector, rows) };
  }

  /** The kernel is the direct sum of the spans of a vector for each step. The last step comes first. */
  function patternWriter(arena: Arena): PatternWriter {
    const { kernels } = arena;
    const uploads = new Uploads(arena);
    const factors = locate(arena, uploads);
    return function* (index: number, target: number): Work {
      const step = columns - 1 - index;
      const size = Math.min(step, rank);
      const times = modulus / stepOrder(step);
      yield* uploads.copy();
      yield* clear(arena, target, columns);
      kernels.luNegateColumn(factors, step, 0, size, times, target);
      yield* inSteps(size, 30 + size / 8, (done, count) =>
        kernels.luBackward(factors, size, done, count, target),
      );
      arena.u8[target + step] = times;
      kernels.luPermute(factors, true, true, target);
    };
  }

  function coordinates(arena: Arena, step: number): Uint8Array {
    const [factors, vector] = [locate(arena), arena.zeroed(rows)];
    arena.kernels.luNegateColumn(factors, step, step + 1, rows, 1, vector);
    arena.u8[vector + step] = 1;
    arena.kernels.luPermute(factors, false, true, vector);
    return arena.takeBytes(vector, rows);
  }

  return {
    modulus,
    rank,
    buttons: columns,
    nullity: columns - 1 - powers.lastIndexOf(1),
    stepOrder,
    order: (index) => stepOrder(columns - 1 - index),
    patternWriter,
    solve: (change) => withArena((arena) => solve(arena, change as Uint8Array)),
    coordinates: (step) => withArena((arena) => coordinates(arena, step)),
  };
}
