// Sparse Gaussian elimination, for puzzles whose chase leaves a needlessly large core: forests, long strips, boards
// full of holes. Pivots come in Markowitz's order, the unsymmetric form of minimum degree, by sweeps with a rising
// threshold. A connected component that has become dense leaves as a block, and is eliminated as a core is.
// Cost: linear where a few cells cut the puzzle apart at every scale; about n^1.5 on a board with few holes.
// See Markowitz, "The elimination form of the inverse and its application to linear programming", 1957.
import { MAX_MARKOWITZ_BYTES, MAX_MARKOWITZ_PAIRS, MAX_MARKOWITZ_SIDE } from "../../../base/limits.ts";
import { type Arena, Resident, withArena } from "../../../wasm/arena.ts";
import { takeEntries, vectorBytes } from "../../../wasm/vectors.ts";
import { algebraFor } from "../../linear-algebra.ts";
import type { ListedMatrix, ListedSide } from "../../lists.ts";
import { joinPrimePowers, primePowers } from "../../modular/prime-powers.ts";
import type { System } from "../../system.ts";
import { type Block, type Elimination, systemOfFactors } from "./system.ts";

/** Times are reckoned from sizes and never read from a clock, so every machine makes the same choices. */
const OPERATION_NS = 15;
/** The operations that loading a button–cell pair is worth. */
const OPERATIONS_TO_LOAD = 4;
/** The fill cannot be known beforehand, so only this share of the chase's time is risked on it. */
const RISKED_SHARE = 1 / 8;
/** Below this Markowitz cost a pivot is cheaper than looking for dense components. */
const MIN_DENSE_THRESHOLD = 256;
/** Updates of entries in one call. Its records make one piece of the log, which replays well within a step. */
const OPERATIONS_A_CALL = 1 << 16;
const LINES_A_CALL = 1 << 13;
/** What `sweepPivots` returns when it has not just paused. */
const POOL_IS_FULL = 1;
const SWEPT = 2;

export function fitsMarkowitz(cells: number, buttons: number, pairs: number): boolean {
  return Math.max(cells, buttons) <= MAX_MARKOWITZ_SIDE && pairs <= MAX_MARKOWITZ_PAIRS;
}

/**
 * The system of `matrix`, cut down to the first `lengths` cells and buttons, which must decide the others.
 * Null as soon as it is seen to pass a limit, or not to beat a chase that takes `chaseNs`.
 */
export function markowitzSystem(
  matrix: ListedMatrix,
  lengths: readonly [cells: number, buttons: number],
  colors: number,
  chaseNs: number,
): System | null {
  const totals = [matrix.cells.total, matrix.buttons.total] as const;
  if (!fitsMarkowitz(...totals, matrix.pairs)) return null;
  const powers = primePowers(colors);
  const parts: Elimination[] = [];
  for (const [prime, modulus] of powers) {
    const part = withArena((arena) => eliminate(arena, matrix, prime, modulus, chaseNs / powers.length));
    if (part === null) return null;
    parts.push(part);
  }
  return joinPrimePowers(
    parts.map((part) => systemOfFactors(part, totals, lengths, colors)),
    colors,
  );
}

/** Cells are rows, and buttons columns. */
function eliminate(
  arena: Arena,
  matrix: ListedMatrix,
  prime: number,
  modulus: number,
  chaseNs: number,
): Elimination | null {
  const maxOperations = Math.min(
    (RISKED_SHARE * chaseNs) / OPERATION_NS - OPERATIONS_TO_LOAD * matrix.pairs,
    // Past this a puzzle is not sparse, and is given up even where there is no other way.
    2 ** 26 + 1024 * matrix.pairs,
    2 ** 32,
  );
  // Even a forest takes a few operations a pair.
  if (maxOperations < 4 * matrix.pairs) return null;
  const { kernels } = arena;
  const { cells, buttons } = matrix;
  const [rows, columns] = [cells.total, buttons.total];
  const [rowMarks, columnMarks] = [arena.zeroed(rows), arena.zeroed(columns)];
  const buffer = arena.alloc(4 * (OPERATIONS_A_CALL + rows + columns + 8));
  const scratch = [arena.alloc(256 * modulus), arena.alloc(8 * columns), arena.zeroed(columns)] as const;
  const log: Resident[] = [];
  const blocks: Block[] = [];
  // What has been spent: `bytes` is the memory of the pool, the log and the blocks.
  let [operations, bytes, blocksNs] = [0, 0, 0];
  const isSpent = (toCome: number): boolean =>
    bytes > MAX_MARKOWITZ_BYTES || operations + toCome > maxOperations;

  /** The pool of entries grows in place, so once it is open this job may allocate nothing else that lasts. */
  function extendPool(atLeast: number): void {
    const more = 1024 * Math.ceil((atLeast + 1) / 1024);
    arena.alloc(more);
    kernels.extendPool(more);
    bytes += more;
  }

  /** Takes out the blocks that are better eliminated densely, and returns the operations that the rest will need. */
  function takeDenseBlocks(threshold: number): number {
    const seen = [arena.zeroed(rows), arena.zeroed(columns)] as const;
    const lists = [arena.alloc(4 * rows), arena.alloc(4 * columns)] as const;
    const { factorNs } = algebraFor(modulus);
    let toCome = 0;
    const next = (from: number): number => kernels.nextBlock(from, ...seen, ...lists);
    for (let from = next(0); from > 0; from = next(from)) {
      const [height, width] = [kernels.blockRows.value, kernels.blockColumns.value];
      // Capped by the threshold: where a few long rows make every pivot costly, one pivot may remove them.
      const pivotOperations = Math.min(threshold, kernels.blockEntries.value ** 2 / (height * width));
      const needed = Math.min(height, width) * pivotOperations;
      // The dense cost is a cube, so one more sparse pivot saves three times a pivot's share of it.
      if (3 * factorNs(height, width) > needed * OPERATION_NS) toCome += needed;
      else {
        const block = withArena(() => takeBlock(arena, lists, modulus));
        blocks.push(block);
        bytes += block.entries.byteLength;
        blocksNs += factorNs(height, width);
      }
    }
    return toCome;
  }

  const side = Math.max(rows, columns);
  kernels.openMatrix(arena.zeroed(32 * side), rowMarks, columnMarks, arena.alloc(0), modulus);
  extendPool(20 * matrix.pairs);
  for (let done = 0; done < side; ) {
    const end = Math.min(side, done + LINES_A_CALL);
    done = kernels.loadLines(cells.address, buttons.address, done, end);
    if (done < end) extendPool(bytes / 4);
  }
  kernels.startElimination(rows, columns, prime, ...scratch);

  for (let threshold = 1; kernels.openColumns.value > 0; threshold = Math.min(2 * threshold, 2 ** 30)) {
    for (let status = 0; status !== SWEPT; ) {
      status = kernels.sweepPivots(threshold, OPERATIONS_A_CALL, buffer);
      const logged = (kernels.logEnd.value >>> 0) - buffer;
      if (logged > 0) log.push(new Resident(arena.takeWords(buffer, logged / 4)));
      bytes += logged;
      operations += kernels.eliminationWork.value;
      if (status === POOL_IS_FULL) extendPool(bytes / 8);
      if (status !== SWEPT && isSpent(0)) return null;
    }
    if (threshold < MIN_DENSE_THRESHOLD) continue;
    if (isSpent(withArena(() => takeDenseBlocks(threshold))) || blocksNs > chaseNs) return null;
  }

  const marked = (marks: number, { total, skipped }: ListedSide, mark: number): Uint32Array =>
    arena.takeWords(buffer, kernels.listMarked(marks, total, mark, skipped, buffer));
  const freeColumns = new Map<number, Uint32Array>();
  for (let order = modulus; order > 1; order /= prime)
    freeColumns.set(order, marked(columnMarks, buttons, order % modulus));
  return { modulus, log, blocks, zeroRows: marked(rowMarks, cells, 0), freeColumns };
}

/** Moves the block whose rows and columns were listed last to a dense matrix. */
function takeBlock(arena: Arena, lists: readonly [rows: number, columns: number], modulus: number): Block {
  const [rows, columns] = [arena.kernels.blockRows.value, arena.kernels.blockColumns.value];
  const rowBytes = vectorBytes(columns, modulus);
  const dense = arena.zeroed(rows * rowBytes);
  arena.kernels.takeBlock(...lists, dense, rowBytes);
  return {
    rows: new Resident(arena.takeWords(lists[0], rows)),
    columns: new Resident(arena.takeWords(lists[1], columns)),
    entries: takeEntries(arena, dense, rows * rowBytes, modulus),
  };
}
