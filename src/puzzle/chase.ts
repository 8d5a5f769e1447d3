// The method that people use by hand. A row here is one row of every layer.
import { wordsFor } from "../algebra/bits.ts";
import type { Sides } from "../algebra/incidence.ts";
import { isPlain } from "../algebra/objective.ts";
import type { Vector } from "../algebra/ring.ts";
import { checkLimit } from "../base/checks.ts";
import { FlipError } from "../base/errors.ts";
import { MAX_BIT_ENTRIES, MAX_CANDIDATES } from "../base/limits.ts";
import { type Board, type BoardLike, boardOf } from "../board/board.ts";
import { makeGrid } from "../board/grid.ts";
import { incidenceOf } from "../board/rules.ts";
import type { Shape } from "../board/types.ts";
import { reducedEchelon, solveBits, transposeBits } from "../gf2/dense.ts";
import { type Flip, makeFlip } from "../solver/flip.ts";
import { findShortest } from "../solver/search/driver.ts";
import { codeOf } from "../solver/search/methods.ts";
import type { Code } from "../solver/search/subproblem.ts";
import type { CheckedGoal, Solver } from "../solver/solver.ts";
import type { QuietSpace } from "../solver/system.ts";
import { withArena } from "../wasm/arena.ts";
import { takeVector, zeroVector } from "../wasm/vectors.ts";
import { readVector, TO_THE_END } from "./inputs.ts";
import { pressBoard } from "./result.ts";
import { checkCandidates } from "./solutions.ts";

function unsupported(found: string): FlipError {
  return new FlipError(
    "UNSUPPORTED",
    `found ${found}, but chasing by hand needs the plain cross rule on two or three axes, and one target with no holes`,
  );
}

export class Chaser {
  readonly #solver: Solver;
  readonly #sides: Sides;
  readonly #rowShape: Shape;
  readonly #rowLength: number;
  #firstRows: Code | undefined;

  constructor(solver: Solver) {
    const { shape, plainRule } = solver.layout;
    if (plainRule !== "cross")
      throw unsupported(plainRule ? `the rule "${plainRule}"` : "wrap, holes, locks or a rule of your own");
    if (!isPlain(solver.layout.objective)) throw unsupported("costs or two-way buttons");
    if (shape.length === 1) throw unsupported("a board of one axis");
    const [layers, rows, columns] = shape.length === 2 ? [1, ...shape] : shape;
    this.#solver = solver;
    this.#sides = [layers, rows, columns];
    this.#rowShape = Object.freeze(shape.length === 2 ? [columns] : [layers, columns]);
    this.#rowLength = layers * columns;
  }

  chase(board: Vector, { targets, free }: CheckedGoal): { presses: Board; residual: Board } {
    if (targets.length > 1) throw unsupported('the goal "uniform"');
    if (free) throw unsupported("holes in the goal");
    const { ring, layout, whole } = this.#solver;
    const { presses, residual } = this.#chase(ring.negated(this.#solver.change(board, targets[0], whole)));
    return { presses: pressBoard(layout, presses), residual: this.#rowBoard(residual) };
  }

  firstRow(residual: BoardLike): Board | null {
    const row = readVector(
      residual,
      { shape: this.#rowShape, cells: this.#rowLength, holes: null },
      this.#solver.ring,
    );
    const start = this.#anyFirstRow(row);
    if (start === null) return null;
    checkCandidates(this.#solver.whole.system, "finding the fewest presses for the first row");
    return this.#rowBoard(this.#fewest(start));
  }

  table(): { residual: Board; firstRow: Board }[] {
    const { colors } = this.#solver.ring;
    if (colors !== 2)
      throw new FlipError("UNSUPPORTED", `this puzzle has ${colors} colours, but a chase table needs 2`);
    const length = this.#rowLength;
    checkLimit(length ** 2, MAX_BIT_ENTRIES, (entries) => `this chase table would have ${entries} entries`);
    const words = wordsFor(length);
    const effects = this.#firstRowEffects();
    // The residuals that can be cleared are the sums of these rows.
    const echelon = reducedEchelon(length, length, effects);
    const rank = echelon.pivots.length;
    const residuals = echelon.words.subarray(0, rank * words);
    // The matrix is symmetric, so solving for the residuals as columns gives their first rows as columns.
    const solved = solveBits(length, length, effects, rank, transposeBits(rank, length, residuals));
    const firstRows = transposeBits(length, rank, solved as Uint32Array);
    const canSearch = rank < length && 2 ** (length - rank) <= MAX_CANDIDATES;
    return Array.from({ length: rank }, (_, i) => {
      const start = firstRows.slice(i * words, (i + 1) * words);
      return {
        residual: this.#rowBoard(residuals.slice(i * words, (i + 1) * words)),
        firstRow: this.#rowBoard(canSearch ? this.#fewest(start) : start),
      };
    });
  }

  /** The presses of one chase to all off, and the last row that they leave. */
  #chase(board: Vector): { presses: Vector; residual: Vector } {
    const { cells, colors } = this.#solver.layout;
    return withArena((arena) => {
      const [left, presses] = [arena.put(board), zeroVector(arena, cells, colors)];
      arena.kernels.chaseByHand(left, presses, ...this.#sides, colors);
      const residual = this.#rowOf(takeVector(arena, left, cells, colors), this.#sides[1] - 1);
      return { presses: takeVector(arena, presses, cells, colors), residual };
    });
  }

  /**
   * The matrix whose row i is the residual of pressing cell i of row 0 and chasing. Only the corner is chased.
   * Flipping both neighbours along an axis commutes with the chase, and turns a press at i into presses at
   * i - 1 and i + 1. So row i + 1 is row i - 1 plus the neighbours of row i.
   */
  #firstRowEffects(): Uint32Array {
    const [layers, , columns] = this.#sides;
    const length = this.#rowLength;
    const words = wordsFor(length);
    const neighbourFlip = (step: number[]): Flip => {
      const offsets = [step, step.map((entry) => -entry)];
      return makeFlip(incidenceOf({ offsets }, [layers, columns], [false, false], 2), length, 2);
    };
    const acrossLayers = neighbourFlip([1, 0]);
    const acrossColumns = neighbourFlip([0, 1]);

    const blank = this.#solver.spread(0);
    const corner = blank.slice();
    corner[0] = 1;
    const effects = new Uint32Array(length * words);
    effects.set(this.#chase(this.#solver.press(blank, corner)).residual);
    const row = (index: number): Uint32Array => effects.subarray(index * words, (index + 1) * words);
    for (let i = 1; i < length; i++) {
      const startsLayer = i % columns === 0;
      const [flip, stride, place] = startsLayer
        ? [acrossLayers, columns, i / columns]
        : [acrossColumns, 1, i % columns];
      row(i).set(flip(place > 1 ? row(i - 2 * stride) : new Uint32Array(words), row(i - stride)));
    }
    return effects;
  }

  /** Row 0 of any solution of the board that has only `residual`: its other rows are what a chase would press. */
  #anyFirstRow(residual: Vector): Vector | null {
    const { ring, whole } = this.#solver;
    const board = this.#solver.spread(0);
    for (let i = 0; i < this.#rowLength; i++)
      ring.set(board, this.#cellOf(this.#sides[1] - 1, i), ring.get(residual, i));
    const outcome = whole.system.solve(ring.negated(board));
    return "presses" in outcome ? this.#rowOf(outcome.presses, 0) : null;
  }

  #fewest(start: Vector): Vector {
    const { ring, whole } = this.#solver;
    const { system } = whole;
    if (system.nullity === 0) return start;
    const firstRows: QuietSpace = {
      buttons: this.#rowLength,
      nullity: system.nullity,
      order: (index: number): number => system.order(index),
      pattern: (index: number): Vector => this.#rowOf(system.pattern(index), 0),
    };
    this.#firstRows ??= codeOf(firstRows, ring, this.#rowShape);
    return findShortest(this.#firstRows, [start], TO_THE_END).presses;
  }

  #cellOf(row: number, index: number): number {
    const [, rows, columns] = this.#sides;
    return (Math.floor(index / columns) * rows + row) * columns + (index % columns);
  }

  #rowOf(board: Vector, row: number): Vector {
    const { ring } = this.#solver;
    const values = ring.filled(this.#rowLength, 0);
    for (let i = 0; i < this.#rowLength; i++) ring.set(values, i, ring.get(board, this.#cellOf(row, i)));
    return values;
  }

  #rowBoard(values: Vector): Board {
    return boardOf(makeGrid(this.#rowShape, values, null));
  }
}
