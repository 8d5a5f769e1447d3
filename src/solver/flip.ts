import { allOnes } from "../algebra/bits.ts";
import { type Incidence, type LineIncidence, stencilWords } from "../algebra/incidence.ts";
import type { Vector } from "../algebra/ring.ts";
import { type Arena, Resident, withArena } from "../wasm/arena.ts";
import { LineSums } from "../wasm/records.ts";
import { takeVector, zeroVector } from "../wasm/vectors.ts";

/** Gives `board` plus what `presses` add to it. */
export type Flip = (board: Vector, presses: Vector) => Vector;

export function makeFlip(incidence: Incidence, cells: number, colors: number): Flip {
  const add = adderOf(incidence, colors);
  return (board, presses) =>
    withArena((arena) => {
      const sum = arena.put(board);
      add(arena, sum, arena.put(presses));
      return takeVector(arena, sum, cells, colors);
    });
}

function adderOf(
  incidence: Incidence,
  colors: number,
): (arena: Arena, board: number, presses: number) => void {
  if (incidence.kind === "stencil") {
    const stencil = new Resident(stencilWords(incidence));
    const offsets = incidence.steps.length / 3;
    return (arena, board, presses) =>
      arena.kernels.flipStencil(board, presses, arena.locate(stencil), offsets, colors);
  }
  if (incidence.kind === "csr") {
    const starts = new Resident(incidence.starts);
    const items = new Resident(incidence.items);
    const buttons = incidence.starts.length - 1;
    return (arena, board, presses) =>
      arena.kernels.flipCsr(board, presses, arena.locate(starts), arena.locate(items), buttons, colors);
  }
  return (arena, board, presses) => {
    addLines(arena, incidence, board, sumLines(arena, incidence, presses, colors), colors);
    // A pressed cell lies on both of its lines, and steps only once.
    arena.kernels.addEntries(board, presses, 0, incidence.rows * incidence.columns, colors - 1, colors);
  };
}

/** The addresses of the sums of each row and of each column of `board`. */
export function sumLines(
  arena: Arena,
  { rows, columns }: LineIncidence,
  board: number,
  colors: number,
): number[] {
  const [byRow, byColumn] = [zeroVector(arena, rows, colors), zeroVector(arena, columns, colors)];
  arena.kernels.sumLines(board, arena.put(LineSums({ rows, columns, byRow, byColumn, colors })));
  return [byRow, byColumn];
}

/** Adds to each cell of `board` the entries of its row and of its column. */
export function addLines(
  arena: Arena,
  { rows, columns }: LineIncidence,
  board: number,
  [byRow, byColumn]: readonly number[],
  colors: number,
): void {
  const ones = arena.put(colors === 2 ? allOnes(columns) : new Uint8Array(columns).fill(1));
  arena.kernels.addLines(board, arena.put(LineSums({ rows, columns, byRow, byColumn, colors })), ones);
}
