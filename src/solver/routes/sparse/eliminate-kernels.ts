import type { Vector } from "../../../algebra/ring.ts";
import { type Arena, Resident, withArena } from "../../../wasm/arena.ts";
import { takeEntries, vectorBytes } from "../../../wasm/vectors.ts";
import { csrArguments, type ListedMatrix, type ListedSide } from "../../lists.ts";

/** Updates of entries in one call. Its records make one piece of the log, which replays well within a step. */
const OPERATIONS_A_CALL = 1 << 16;
const LINES_A_CALL = 1 << 13;
/** What `sparseSweep` returns when it has not just paused. */
const POOL_IS_FULL = 1;
const SWEPT = 2;

/** A component that has left the sparse matrix as a dense one, with the places of its rows and columns. */
export interface Block {
  readonly rows: Resident<Uint32Array>;
  readonly columns: Resident<Uint32Array>;
  readonly entries: Vector;
}

/** A connected component of what is left. It lasts until the next one is listed. */
export interface Component {
  readonly rows: number;
  readonly columns: number;
  /** Those that are not zero. */
  readonly entries: number;
  take(): Block;
}

/**
 * A sparse elimination under way modulo a prime power, with cells as rows and buttons as columns. Its pool grows
 * in place, so the job of `arena` may allocate nothing else that lasts.
 */
export class SparseElimination {
  /** The records of the pivots, in pieces. */
  readonly log: Resident<Uint32Array>[] = [];
  /** Updates of entries so far. */
  operations = 0;
  /** The memory that the pool, the log and the blocks have taken. */
  bytes = 0;
  readonly #arena: Arena;
  readonly #matrix: ListedMatrix;
  readonly #modulus: number;
  readonly #marks: readonly [rows: number, columns: number];
  readonly #logBuffer: number;

  constructor(arena: Arena, matrix: ListedMatrix, prime: number, modulus: number) {
    const { kernels } = arena;
    const [rows, columns] = [matrix.cells.total, matrix.buttons.total];
    this.#arena = arena;
    this.#matrix = matrix;
    this.#modulus = modulus;
    this.#marks = [arena.zeroed(rows), arena.zeroed(columns)];
    this.#logBuffer = arena.alloc(4 * (OPERATIONS_A_CALL + rows + columns + 8));
    const scratch = [arena.alloc(256 * modulus), arena.alloc(8 * columns), arena.zeroed(columns)] as const;
    const side = Math.max(rows, columns);
    kernels.sparseOpen(arena.zeroed(32 * side), ...this.#marks, arena.alloc(0), modulus);
    this.#extendPool(20 * matrix.pairs);
    for (let done = 0; done < side; ) {
      const end = Math.min(side, done + LINES_A_CALL);
      done = kernels.sparseLoad(...csrArguments(matrix.cells), ...csrArguments(matrix.buttons), done, end);
      if (done < end) this.#extendPool(this.bytes / 4);
    }
    kernels.sparseStart(rows, columns, prime, ...scratch);
  }

  get isDone(): boolean {
    return this.#arena.kernels.sparseActiveColumns() === 0;
  }

  /** Takes pivots whose Markowitz cost is at most `threshold` for a short while. True at the end of a sweep. */
  advance(threshold: number): boolean {
    const { kernels } = this.#arena;
    const status = kernels.sparseSweep(threshold, OPERATIONS_A_CALL, this.#logBuffer);
    const bytes = (kernels.sparseLogEnd() >>> 0) - this.#logBuffer;
    if (bytes > 0) this.log.push(new Resident(this.#arena.takeWords(this.#logBuffer, bytes / 4)));
    this.bytes += bytes;
    this.operations += kernels.sparseOperations();
    if (status === POOL_IS_FULL) this.#extendPool(this.bytes / 8);
    return status === SWEPT;
  }

  /** Only between sweeps. */
  forEachComponent(visit: (component: Component) => void): void {
    withArena((arena) => {
      const { kernels } = arena;
      const { cells, buttons } = this.#matrix;
      const seen = [arena.zeroed(cells.total), arena.zeroed(buttons.total)] as const;
      const lists = [arena.alloc(4 * cells.total), arena.alloc(4 * buttons.total)] as const;
      const next = (from: number): number => kernels.sparseNextComponent(from, ...seen, ...lists);
      for (let from = next(0); from > 0; from = next(from)) {
        const [rows, columns] = [kernels.sparseComponentSize(true), kernels.sparseComponentSize(false)];
        visit({
          rows,
          columns,
          entries: kernels.sparseComponentEntries(),
          take: () => this.#take(lists, rows, columns),
        });
      }
    });
  }

  /** At the end, the rows that have become zero. */
  zeroRows(): Uint32Array {
    return this.#marked(this.#marks[0], this.#matrix.cells, 0);
  }

  /** At the end, the columns outside the blocks that each give a kernel vector of this order. */
  freeColumns(order: number): Uint32Array {
    return this.#marked(this.#marks[1], this.#matrix.buttons, order % this.#modulus);
  }

  #marked(marks: number, { total, skipped }: ListedSide, mark: number): Uint32Array {
    const list = this.#logBuffer;
    return this.#arena.takeWords(list, this.#arena.kernels.listMarked(marks, total, mark, skipped, list));
  }

  #take(lists: readonly [rows: number, columns: number], rows: number, columns: number): Block {
    return withArena((arena) => {
      const rowBytes = vectorBytes(columns, this.#modulus);
      const matrix = arena.zeroed(rows * rowBytes);
      arena.kernels.sparseTakeComponent(...lists, matrix, rowBytes);
      this.bytes += rows * rowBytes;
      return {
        rows: new Resident(arena.takeWords(lists[0], rows)),
        columns: new Resident(arena.takeWords(lists[1], columns)),
        entries: takeEntries(arena, matrix, rows * rowBytes, this.#modulus),
      };
    });
  }

  #extendPool(atLeast: number): void {
    const bytes = 1024 * Math.ceil((atLeast + 1) / 1024);
    this.#arena.alloc(bytes);
    this.#arena.kernels.sparseExtendPool(bytes);
    this.bytes += bytes;
  }
}
