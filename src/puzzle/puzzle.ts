import { bitAt } from "../algebra/bits.ts";
import type { Vector } from "../algebra/ring.ts";
import { checkBoolean, checkOptionNames, describe } from "../base/checks.ts";
import { FlipError } from "../base/errors.ts";
import { MAX_CELLS } from "../base/limits.ts";
import { type Board, type BoardLike, gridOf } from "../board/board.ts";
import { makeLayout, PUZZLE_OPTIONS } from "../board/layout.ts";
import { cellAt, checkCells, checkSides, indexOf, sizeOf } from "../board/shape.ts";
import { snapshotOf } from "../board/snapshot.ts";
import type { Cell, PuzzleOptions, Shape } from "../board/types.ts";
import { type CheckedGoal, Solver } from "../solver/solver.ts";
import { ASYNC_OPTIONS, runRequestAsync } from "./async.ts";
import { boardlessLayout } from "./boardless.ts";
import { census } from "./census.ts";
import { Chaser } from "./chase.ts";
import { generate } from "./generate.ts";
import { isHex, readGoal, readTimeLimit, readVector, SOLVE_OPTIONS } from "./inputs.ts";
import { levels } from "./levels.ts";
import { solveMany } from "./many.ts";
import { nearest } from "./nearest.ts";
import { cellBoard, pressBoard } from "./result.ts";
import { countSolutions, solutions } from "./solutions.ts";
import { makeRequest, runRequest } from "./solve.ts";
import type {
  AsyncOptions,
  GenerateOptions,
  GoalOptions,
  LevelsOptions,
  Nearest,
  Result,
  SolveOptions,
} from "./types.ts";

/** A rule on a shape: prepared once, on first need, and then reused for any number of boards. */
export class Puzzle {
  /** The shape of this puzzle's boards. */
  readonly shape: Shape;
  /** Past the limit on cells, it serves only `nullity`. */
  readonly #uncheckedSolver: Solver;
  readonly #options: () => PuzzleOptions;
  #keptNullity: number | undefined;
  #keptChaser: Chaser | undefined;

  /** A `Board` lends its shape and its holes. */
  constructor(layout: Shape | Board, options?: PuzzleOptions) {
    checkOptionNames(options, PUZZLE_OPTIONS);
    const { shape, holes } = gridOf(layout) ?? { shape: checkSides(layout), holes: null };
    this.shape = shape;
    this.#uncheckedSolver = new Solver(
      sizeOf(shape) > MAX_CELLS
        ? boardlessLayout(shape, options ?? {})
        : makeLayout(shape, holes, options ?? {}),
    );
    this.#options = snapshotOf(options ?? {});
  }

  /** The shape and the options, so that `{ ...puzzle.toJSON(), levels }` is a level file. Holes are in the boards. */
  toJSON(): { shape: Shape } & PuzzleOptions {
    return { shape: [...this.shape], ...this.#options() };
  }

  get #solver(): Solver {
    if (this.#uncheckedSolver.layout.cells > MAX_CELLS) checkCells(this.shape);
    return this.#uncheckedSolver;
  }

  /** The fewest press patterns that generate all those that change nothing. */
  get nullity(): number {
    const { whole } = this.#uncheckedSolver;
    this.#keptNullity ??= whole.route.nullity?.() ?? whole.system.nullity;
    return this.#keptNullity;
  }

  /** The board after one press of `button`. */
  press(board: BoardLike, button: Cell): Board {
    const { layout, ring } = this.#solver;
    const index = indexOf(layout.buttonShape, button, "button");
    if (layout.idle && bitAt(layout.idle, index) === 1) throw this.#cannotPress(index);
    const presses = ring.filled(layout.buttons, 0);
    ring.set(presses, index, 1);
    return cellBoard(layout, this.#solver.press(this.#read(board), presses));
  }

  /** The board after each button is pressed as often as `presses` says. */
  apply(board: BoardLike, presses: BoardLike): Board {
    const { layout, ring } = this.#solver;
    const values = this.#read(board);
    const buttons = { shape: layout.buttonShape, cells: layout.buttons, holes: layout.buttonHoles };
    const counts = readVector(presses, buttons, ring, isHex(layout));
    if (layout.idle) {
      const onLocks = counts.slice();
      ring.clear(onLocks, layout.idle);
      ring.addMultiple(onLocks, counts, ring.colors - 1);
      const locked = ring.firstNonZero(onLocks);
      if (locked >= 0) throw this.#cannotPress(locked);
    }
    return cellBoard(layout, this.#solver.press(values, counts));
  }

  /** The fewest presses that take `board` to the goal, or a proof that there are none. */
  solve(board: BoardLike, options?: SolveOptions): Result {
    checkOptionNames(options, SOLVE_OPTIONS);
    return runRequest(makeRequest(this.#solver, this.#read(board), options));
  }

  /** `solve` without blocking: long work runs on workers, reports its progress and can be aborted. */
  async solveAsync(board: BoardLike, options?: SolveOptions & AsyncOptions): Promise<Result> {
    checkOptionNames(options, [...SOLVE_OPTIONS, ...ASYNC_OPTIONS]);
    return runRequestAsync(makeRequest(this.#solver, this.#read(board), options), options);
  }

  /**
   * The proven shortest solutions of packed boards, each starting on a new word, and packed in the same way.
   * An unsolvable board has count -1 and no press set. With `into`, the answers go there, and it is returned.
   */
  solveMany(
    boards: Uint32Array,
    options?: GoalOptions & { into?: { counts: Int32Array; presses: Uint32Array } },
  ): { counts: Int32Array; presses: Uint32Array } {
    this.#refuseCosts("solveMany");
    return solveMany(this.#solver, boards, this.#goal(options, "into"), options?.into);
  }

  /** Every solution, lazily and in no promised order; with `shortest`, all of those with the fewest presses. */
  solutions(board: BoardLike, options?: GoalOptions & { shortest?: boolean }): IterableIterator<Board> {
    const goal = this.#goal(options, "shortest");
    return solutions(this.#solver, this.#read(board), goal, checkBoolean("shortest", options?.shortest));
  }

  /** How many solutions `board` has; with `shortest`, how many have the fewest presses. */
  countSolutions(board: BoardLike, options?: GoalOptions & { shortest?: boolean }): bigint {
    const goal = this.#goal(options, "shortest");
    return countSolutions(this.#solver, this.#read(board), goal, checkBoolean("shortest", options?.shortest));
  }

  /** The presses that leave the fewest cells wrong; of those the fewest presses. On a solvable board it is `solve`. */
  nearest(board: BoardLike, options?: GoalOptions & { timeLimit?: number }): Nearest {
    const goal = this.#goal(options, "timeLimit");
    return nearest(this.#solver, this.#read(board), goal, readTimeLimit(options?.timeLimit));
  }

  /** `nullity` press patterns that change nothing and generate all such patterns, made one at a time. */
  *quietPatterns(): IterableIterator<Board> {
    const { system } = this.#solver.whole;
    for (let i = 0; i < system.nullity; i++) yield pressBoard(this.#solver.layout, system.pattern(i));
  }

  /** Entry k is the number of boards whose shortest solution has k presses. */
  census(options?: GoalOptions): number[] {
    this.#refuseCosts("census");
    return census(this.#solver, this.#goal(options));
  }

  /** A solvable, unsolved board: uniformly drawn, or one whose proven shortest solution has exactly `presses`. */
  generate(options?: GenerateOptions): Board {
    this.#refuseCosts("generate");
    const goal = this.#goal(options, "presses", "seed", "timeLimit");
    return cellBoard(this.#solver.layout, generate(this.#solver, goal, options ?? {}));
  }

  /** A pack in rising order of proven par, in which no level is a turn, reflection or shift of another. */
  levels(options: LevelsOptions): Board[] {
    this.#refuseCosts("levels");
    const goal = this.#goal(options, "number", "presses", "seed", "unique", "timeLimit");
    return levels(this.#solver, goal, options).map((values) => cellBoard(this.#solver.layout, values));
  }

  /**
   * The hand method for the plain cross rule: leave row 0 alone, and press under every wrong cell, row by row.
   * `residual` is board minus goal in the last row afterwards.
   */
  chase(board: BoardLike, options?: GoalOptions): { presses: Board; residual: Board } {
    return this.#chaser().chase(this.#read(board), this.#goal(options));
  }

  /** The fewest presses in row 0 that make a second chase end clean, or null if there are none. */
  firstRow(residual: BoardLike): Board | null {
    return this.#chaser().firstRow(residual);
  }

  /** A basis of residuals with their first rows. Each residual has a cell that no other has. */
  chaseTable(): { residual: Board; firstRow: Board }[] {
    return this.#chaser().table();
  }

  /** @internal Vue wraps only untagged objects in proxies, which could not reach the private fields. */
  get [Symbol.toStringTag](): string {
    return "Puzzle";
  }

  #read(board: BoardLike): Vector {
    const { layout, ring } = this.#solver;
    return readVector(board, layout, ring, isHex(layout));
  }

  /** `others` names the options besides the goal. */
  #goal(options: GoalOptions | undefined, ...others: string[]): CheckedGoal {
    checkOptionNames(options, ["goal", ...others]);
    return readGoal(options?.goal, this.#solver);
  }

  #refuseCosts(call: string): void {
    if (!this.#solver.layout.objective.weights) return;
    throw new FlipError(
      "UNSUPPORTED",
      `this puzzle has costs, but ${call} counts presses; expected a puzzle without them`,
    );
  }

  #chaser(): Chaser {
    this.#keptChaser ??= new Chaser(this.#solver);
    return this.#keptChaser;
  }

  #cannotPress(index: number): FlipError {
    const { buttonShape, buttonHoles } = this.#solver.layout;
    const kind = buttonHoles && bitAt(buttonHoles, index) === 1 ? "a hole" : "locked";
    return new FlipError(
      "BAD_OPTION",
      `${describe(cellAt(buttonShape, index))} is ${kind}, but expected a button that can be pressed`,
    );
  }
}
