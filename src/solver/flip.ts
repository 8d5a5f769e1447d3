import { allOnes } from "../algebra/bits.ts";
import { type Incidence, type LineIncidence, type Sides, stencilWords } from "../algebra/incidence.ts";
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
    const [byRow, byColumn] = sumLines(arena, incidence, presses, colors);
    addLines(arena, incidence, board, byRow, byColumn, colors);
    // A pressed cell lies on both of its lines, and steps only once.
    arena.kernels.addEntries(board, presses, 0, incidence.rows * incidence.columns, colors - 1, colors);
  };
}

function sumLines(
  arena: Arena,
  { rows, columns }: LineIncidence,
  board: number,
  colors: number,
): [number, number] {
  const byRow = zeroVector(arena, rows, colors);
  const byColumn = zeroVector(arena, columns, colors);
  arena.kernels.sumLines(board, arena.put(LineSums({ rows, columns, byRow, byColumn, colors })));
  return [byRow, byColumn];
}

function addLines(
  arena: Arena,
  { rows, columns }: LineIncidence,
  board: number,
  byRow: number,
  byColumn: number,
  colors: number,
): void {
  const ones = arena.put(colors === 2 ? allOnes(columns) : new Uint8Array(columns).fill(1));
  arena.kernels.addLines(board, arena.put(LineSums({ rows, columns, byRow, byColumn, colors })), ones);
}

/** The parity of each row and of each column of a packed board. */
export function lineParities(lines: LineIncidence, board: Uint32Array): [Uint32Array, Uint32Array] {
  return withArena((arena) => {
    const [byRow, byColumn] = sumLines(arena, lines, arena.put(board), 2);
    return [
      takeVector(arena, byRow, lines.rows, 2) as Uint32Array,
      takeVector(arena, byColumn, lines.columns, 2) as Uint32Array,
    ];
  });
}

/** A packed board with the marked rows and columns flipped. */
export function withLinesFlipped(
  lines: LineIncidence,
  board: Uint32Array,
  rows: Uint32Array,
  columns: Uint32Array,
): Vector {
  const cells = lines.rows * lines.columns;
  return withArena((arena) => {
    const sum = arena.put(board);
    addLines(arena, lines, sum, arena.put(rows), arena.put(columns), 2);
    return takeVector(arena, sum, cells, 2);
  });
}

/** The presses of one chase of the cross rule, and the board whose last row is what they leave. */
export function chaseByHand(
  [layers, rows, columns]: Sides,
  board: Vector,
  colors: number,
): { presses: Vector; left: Vector } {
  const cells = layers * rows * columns;
  return withArena((arena) => {
    const left = arena.put(board);
    const presses = zeroVector(arena, cells, colors);
    arena.kernels.chaseByHand(left, presses, layers, rows, columns, colors);
    return {
      presses: takeVector(arena, presses, cells, colors),
      left: takeVector(arena, left, cells, colors),
    };
  });
}
