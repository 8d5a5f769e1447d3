import { inSteps, type Work } from "../../base/work.ts";
import { type Arena, Resident, withArena } from "../../wasm/arena.ts";
import { Uploads } from "../../wasm/uploads.ts";
import { clear } from "../../wasm/vectors.ts";

/**
 * The LU decomposition of a matrix modulo a power of a prime. Rows and columns are numbered as in the
 * matrix given; a `step` is a place on the diagonal, after the swaps.
 */
export class Decomposition {
  readonly modulus: number;
  readonly rank: number;
  readonly #rows: number;
  readonly #columns: number;
  readonly #entries: Resident;
  readonly #records: Resident;
  readonly #powers: Uint8Array;

  /** `entries` may be any bytes; they are reduced here. */
  constructor(entries: Uint8Array, rows: number, columns: number, prime: number, modulus: number) {
    [this.#entries, this.#records, this.#powers] = withArena((arena) => {
      const { kernels } = arena;
      const matrix = arena.put(entries);
      const records = arena.alloc(kernels.modRecordBytes(Math.min(rows, columns)));
      const rank = kernels.modDecompose(matrix, rows, columns, records, prime, modulus);
      return [
        new Resident(arena.takeBytes(matrix, rows * columns)),
        new Resident(arena.takeBytes(records, kernels.modRecordBytes(rank))),
        new Uint8Array(rank).map((_, step) => kernels.modPivotPower(records, step)),
      ] as const;
    });
    this.modulus = modulus;
    this.rank = this.#powers.length;
    this.#rows = rows;
    this.#columns = columns;
  }

  /** The order of the kernel vector of `step`. It never falls from one step to the next. */
  order(step: number): number {
    return step < this.rank ? this.#powers[step] : this.modulus;
  }

  solve(change: Uint8Array): { presses: Uint8Array } | { witness: Uint8Array } {
    return withArena((arena) => {
      const { kernels } = arena;
      const { rank, modulus } = this;
      const [matrix, records] = [arena.locate(this.#entries), arena.locate(this.#records)];
      const vector = arena.alloc(Math.max(this.#rows, this.#columns));
      const unswapped = (filled: number, ofColumns: boolean): Uint8Array => {
        const length = ofColumns ? this.#columns : this.#rows;
        arena.u8.fill(0, vector + filled, vector + length);
        kernels.modPermute(records, rank, ofColumns, true, vector);
        return arena.takeBytes(vector, length);
      };
      arena.write(vector, change);
      kernels.modPermute(records, rank, false, false, vector);
      const failed = kernels.modForward(matrix, this.#rows, this.#columns, records, rank, modulus, vector);
      if (failed >= 0) return { witness: unswapped(failed + 1, false) };
      kernels.modBackward(matrix, this.#columns, records, rank, 0, rank, modulus, vector);
      return { presses: unswapped(rank, true) };
    });
  }

  /** Writes the kernel vector of a step, for as long as the job lasts. The kernel is the direct sum of their spans. */
  kernelWriter(arena: Arena): (step: number, target: number) => Work {
    const { kernels } = arena;
    const [rank, modulus, columns] = [this.rank, this.modulus, this.#columns];
    const uploads = new Uploads(arena);
    const [matrix, records] = [uploads.locate(this.#entries), uploads.locate(this.#records)];
    return function* (this: Decomposition, step: number, target: number): Work {
      const size = Math.min(step, rank);
      const times = modulus / this.order(step);
      yield* uploads.copy();
      yield* clear(arena, target, columns);
      kernels.modNegateColumn(matrix + step, columns, 0, size, times, modulus, target);
      yield* inSteps(size, 30 + size / 8, (done, count) =>
        kernels.modBackward(matrix, columns, records, size, done, count, modulus, target),
      );
      arena.u8[target + step] = times;
      kernels.modPermute(records, rank, true, true, target);
    }.bind(this);
  }

  /** How many times each row of the matrix holds row `step` of U. The row space is the direct sum of those. */
  coordinates(step: number): Uint8Array {
    return withArena((arena) => {
      const vector = arena.zeroed(this.#rows);
      const column = arena.locate(this.#entries) + step;
      arena.kernels.modNegateColumn(column, this.#columns, step + 1, this.#rows, 1, this.modulus, vector);
      arena.u8[vector + step] = 1;
      arena.kernels.modPermute(arena.locate(this.#records), this.rank, false, true, vector);
      return arena.takeBytes(vector, this.#rows);
    });
  }
}
