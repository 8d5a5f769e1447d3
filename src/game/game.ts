import { bitAt } from "../algebra/bits.ts";
import { bitRing, byteRing, type Vector } from "../algebra/ring.ts";
import { badOption, checkInteger, checkOptionNames, describe } from "../base/checks.ts";
import { FlipError } from "../base/errors.ts";
import { maskOf, plainLayout } from "../board/layout.ts";
import { cellAt, checkSides, sizeOf } from "../board/shape.ts";
import type { Cell, PuzzleOptions, Shape } from "../board/types.ts";
import { Dealer, streamOfLevel } from "../random/dealer.ts";
import type { Random } from "../random/random.ts";
import { type CheckedGoal, Presser, type Scope } from "../solver/presser.ts";
import { MAX_SMALL_SIDE, SmallTable } from "../solver/routes/tables/small.ts";
import type { Candidate } from "../solver/system.ts";

const MAX_SOLUTIONS = 65536;
/** The work that one `generate` may do, in nanoseconds reckoned from sizes, so that it is the same on every machine. */
const GENERATE_NS = 2e9;

/** What makes a game, besides its shape. */
export interface GameOptions extends Pick<PuzzleOptions, "rule" | "wrap" | "colors" | "locked"> {
  /** Cells that are not part of the board. */
  holes?: readonly Cell[];
  /** All 0 (the default), all 1, all of any one colour, all of this value, or this board. */
  goal?: "off" | "on" | "uniform" | number | readonly number[];
}

/** A small puzzle and its goal. Boards and presses are flat arrays in index order, with 0 at holes. */
export class Game {
  readonly #presser: Presser;
  readonly #scope: Scope;
  readonly #goal: CheckedGoal;
  readonly #table: SmallTable;
  readonly #values: Uint8Array;

  /** Takes up to 256 cells, 256 buttons, and 2^16 solutions for each target. */
  constructor(shape: Shape, options?: GameOptions) {
    checkOptionNames(options, ["rule", "wrap", "colors", "holes", "locked", "goal"]);
    const sides = checkSides(shape);
    checkSmall(sizeOf(sides), MAX_SMALL_SIDE, "cells");
    const ignored = maskOf(sides, options?.holes, "holes");
    const layout = plainLayout(sides, ignored, options ?? {});
    checkSmall(layout.buttons, MAX_SMALL_SIDE, "buttons");
    this.#presser = new Presser(layout, layout.colors === 2 ? bitRing : byteRing(layout.colors));
    this.#values = new Uint8Array(layout.cells);
    this.#scope = { ignored };
    this.#goal = { targets: this.#targets(options?.goal), free: null };
    this.#table = new SmallTable(this.#presser, ignored);
    checkSmall(this.#table.patterns, MAX_SOLUTIONS, "solutions for a board");
  }

  /** The board after one press of the button with this index. */
  press(board: ArrayLike<number>, button: number): number[] {
    const { layout, ring } = this.#presser;
    checkInteger("button", button, 0, layout.buttons - 1);
    if (layout.idle && bitAt(layout.idle, button))
      throw badOption("button", button, "one that is not locked or a hole");
    const presses = ring.filled(layout.buttons, 0);
    ring.set(presses, button, 1);
    return this.#write(this.#presser.press(this.#read(board), presses), layout.cells);
  }

  /** The fewest presses that reach the goal, as how often to press each button; or null if there are none. */
  solve(board: ArrayLike<number>): { count: number; presses: number[] } | null {
    const best = this.#presser.lookUp(this.#read(board), this.#goal, this.#scope, this.#table);
    return best && { count: best.count, presses: this.#write(best.presses, this.#presser.layout.buttons) };
  }

  /** Whether `board` meets the goal. */
  isSolved(board: ArrayLike<number>): boolean {
    return this.#presser.isSolved(this.#read(board), this.#goal, this.#scope);
  }

  /** A solvable, unsolved board, which needs exactly `presses` if that is given. A seed gives the same one everywhere. */
  generate(options?: { presses?: number; seed?: string }): number[] {
    checkOptionNames(options, ["presses", "seed"]);
    const random = streamOfLevel(this.#presser, this.#goal, options ?? {});
    const dealer = new TableDealer(this.#presser, this.#goal, this.#scope, random, this.#table);
    return this.#write(dealer.board(options?.presses), this.#presser.layout.cells);
  }

  /** @internal Vue wraps only untagged objects in proxies, which could not reach the private fields. */
  get [Symbol.toStringTag](): string {
    return "Game";
  }

  #targets(goal: GameOptions["goal"] = "off"): CheckedGoal["targets"] {
    const { colors } = this.#presser.layout;
    if (goal === "off" || goal === "on") return [goal === "on" ? 1 : 0];
    if (goal === "uniform") return [...Array(colors).keys()];
    if (typeof goal === "number") return [checkInteger("goal", goal, 0, colors - 1)];
    if (typeof goal === "object") return [this.#read(goal, "goal").slice()];
    throw badOption("goal", goal, '"off", "on", "uniform", a value or a board');
  }

  /** Whatever stands at a hole is dropped. The vector lasts until the next is read. */
  #read(board: ArrayLike<number>, name = "board"): Vector {
    const { layout, ring } = this.#presser;
    const { shape, cells, holes, colors } = layout;
    if (board?.length !== cells) {
      const found =
        typeof board === "object" && board?.length >= 0
          ? `has ${board.length} values`
          : `is ${describe(board)}`;
      throw new FlipError("BAD_BOARD", `${name} ${found}, but expected a flat array of ${cells}`);
    }
    const values = this.#values;
    for (let i = 0; i < cells; i++) {
      if (holes && bitAt(holes, i)) continue;
      const value = board[i];
      if (!Number.isInteger(value) || value < 0 || value >= colors) {
        throw new FlipError(
          "BAD_BOARD",
          `${name}[${i}], cell ${describe(cellAt(shape, i))}, is ${describe(value)}, but expected 0 to ${colors - 1}`,
        );
      }
      values[i] = value;
    }
    return ring.adopt(values, cells);
  }

  #write(vector: Vector, length: number): number[] {
    const isPacked = vector instanceof Uint32Array;
    const values = new Array<number>(length);
    for (let i = 0; i < length; i++) values[i] = isPacked ? bitAt(vector, i) : vector[i];
    return values;
  }
}

function checkSmall(amount: number, limit: number, things: string): void {
  if (amount <= limit) return;
  const found = Number.isSafeInteger(amount) ? amount : "over 2^53";
  throw new FlipError(
    "TOO_LARGE",
    `this puzzle has ${found} ${things}, but the limit of a Game is ${limit}; use Puzzle from "flipsolve"`,
  );
}

/** Proves par by the table, and gives up after a fixed amount of work. */
class TableDealer extends Dealer {
  readonly #table: SmallTable;
  #left = GENERATE_NS;

  constructor(presser: Presser, goal: CheckedGoal, scope: Scope, random: Random, table: SmallTable) {
    super(presser, goal, scope, random);
    this.#table = table;
  }

  shortest(board: Vector): Candidate {
    const { cells, buttons } = this.presser.layout;
    const targetNs = 300 + (cells * (cells + buttons) + this.#table.patterns * (buttons + 32)) / 16;
    this.#left -= 2000 + 20 * buttons + this.goal.targets.length * targetNs;
    return this.presser.lookUp(board, this.goal, this.scope, this.#table) as Candidate;
  }

  protected quietBits(): number {
    return Math.log2(this.#table.patterns);
  }

  protected spend(nanoseconds: number): void {
    this.#left -= nanoseconds;
    if (this.#left < 0)
      throw new FlipError("NOT_FOUND", "no board was found that needs so many presses; ask for fewer");
  }
}
