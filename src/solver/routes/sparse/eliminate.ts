// Sparse Gaussian elimination, for puzzles whose chase leaves a needlessly large core: forests, long strips, boards
// full of holes. Pivots come in Markowitz's order, the unsymmetric form of minimum degree, by sweeps with a rising
// threshold. A connected component that has become dense leaves as a block, and is eliminated as a core is.
// Cost: linear where a few cells cut the puzzle apart at every scale; about n^1.5 on a board with few holes.
import { MAX_SPARSE_BYTES, MAX_SPARSE_PAIRS, MAX_SPARSE_SIDE } from "../../../base/limits.ts";
import { type Arena, withArena } from "../../../wasm/arena.ts";
import { algebraFor } from "../../linear-algebra.ts";
import type { ListedMatrix } from "../../lists.ts";
import { joinPrimePowers, primePowers } from "../../modular/prime-powers.ts";
import type { System } from "../../system.ts";
import { type Block, SparseElimination } from "./eliminate-kernels.ts";
import { type SparseFactors, systemOfFactors } from "./system.ts";

/** Times are reckoned from sizes and never read from a clock, so every machine makes the same choices. */
const OPERATION_NS = 15;
/** The operations that loading a button–cell pair is worth. */
const OPERATIONS_TO_LOAD = 4;
/** The fill cannot be known beforehand, so only this share of the chase's time is risked on it. */
const RISKED_SHARE = 1 / 8;
/** Below this Markowitz cost a pivot is cheaper than looking for dense components. */
const MIN_DENSE_THRESHOLD = 256;

export function fitsSparse(cells: number, buttons: number, pairs: number): boolean {
  return Math.max(cells, buttons) <= MAX_SPARSE_SIDE && pairs <= MAX_SPARSE_PAIRS;
}

/**
 * The system of `matrix`, cut down to the first `lengths` cells and buttons, which must decide the others.
 * Null as soon as it is seen to pass a limit, or not to beat a chase that takes `chaseNs`.
 */
export function sparseSystem(
  matrix: ListedMatrix,
  lengths: readonly [cells: number, buttons: number],
  colors: number,
  chaseNs: number,
): System | null {
  const totals = [matrix.cells.total, matrix.buttons.total] as const;
  if (!fitsSparse(...totals, matrix.pairs)) return null;
  const powers = primePowers(colors);
  const parts: SparseFactors[] = [];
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

function eliminate(
  arena: Arena,
  matrix: ListedMatrix,
  prime: number,
  modulus: number,
  chaseNs: number,
): SparseFactors | null {
  const maxOperations = Math.min(
    (RISKED_SHARE * chaseNs) / OPERATION_NS - OPERATIONS_TO_LOAD * matrix.pairs,
    // Past this a puzzle is not sparse, and is given up even where there is no other way.
    2 ** 26 + 1024 * matrix.pairs,
    2 ** 32,
  );
  // Even a forest takes a few operations a pair.
  if (maxOperations < 4 * matrix.pairs) return null;
  const elimination = new SparseElimination(arena, matrix, prime, modulus);
  const isSpent = (operationsToCome: number): boolean =>
    elimination.bytes > MAX_SPARSE_BYTES || elimination.operations + operationsToCome > maxOperations;
  const algebra = algebraFor(modulus);
  const blocks: Block[] = [];
  let blocksNs = 0;

  for (let threshold = 1; !elimination.isDone; threshold = Math.min(2 * threshold, 2 ** 30)) {
    while (!elimination.advance(threshold)) if (isSpent(0)) return null;
    if (threshold < MIN_DENSE_THRESHOLD) continue;
    let operationsToCome = 0;
    elimination.forEachComponent(({ rows, columns, entries, take }) => {
      const denseNs = algebra.factorNs(rows, columns);
      // Where a few long lines make every pivot dear, one pivot may leave all the others cheap.
      const operations = Math.min(rows, columns) * Math.min(threshold, entries ** 2 / (rows * columns));
      // The dense cost is a cube, so one more sparse pivot saves three times a pivot's share of it.
      if (3 * denseNs <= operations * OPERATION_NS) {
        blocks.push(take());
        blocksNs += denseNs;
      } else operationsToCome += operations;
    });
    if (blocksNs > chaseNs || isSpent(operationsToCome)) return null;
  }
  const freeColumns = new Map<number, Uint32Array>();
  for (let order = modulus; order > 1; order /= prime) freeColumns.set(order, elimination.freeColumns(order));
  return { modulus, log: elimination.log, blocks, zeroRows: elimination.zeroRows(), freeColumns };
}
