import { countBits } from "../algebra/bits.ts";
import type { Vector } from "../algebra/ring.ts";
import { type Layout, liveButtonsOf } from "../board/layout.ts";
import type { LinearAlgebra } from "./linear-algebra.ts";
import type { Presser } from "./presser.ts";
import { firstTableFor, type Route, routeFor, sideOf, tableFor, tablePays } from "./routes/table.ts";
import { codeOf } from "./search/methods.ts";
import type { Code } from "./search/subproblem.ts";
import type { LookupTable, Matrix, System } from "./system.ts";

/** Listing the witnesses takes a dense elimination, which up to this size is a small part of a first solve. */
const MAX_CELLS_WITH_LISTED_WITNESSES = 128;
/** So many single boards are answered by the table that is quickest to make, before a faster one is made. */
const FIRST_BOARDS = 32;

/** One puzzle with one set of cells that matter. It prepares each thing on first need, and keeps it. */
export class Equations {
  readonly layout: Layout;
  readonly ignored: Uint32Array | null;
  readonly algebra: LinearAlgebra;
  readonly route: Route;
  readonly presser: Presser;
  #system: System | undefined;
  #code: Code | undefined;
  #table: LookupTable | null | undefined;
  #firstTable: LookupTable | null | undefined;
  #live: Uint32Array | undefined;
  #witnesses: Vector[] | undefined;
  #boardsSoFar = 0;

  constructor(presser: Presser, ignored: Uint32Array | null, algebra: LinearAlgebra) {
    this.presser = presser;
    this.layout = presser.layout;
    this.ignored = ignored;
    this.algebra = algebra;
    this.route = routeFor(this.layout, ignored);
    this.route.checkSize?.();
  }

  get isPrepared(): boolean {
    return this.#system !== undefined;
  }

  get system(): System {
    this.#system ??= this.route.system(this.algebra);
    return this.#system;
  }

  /** The quiet patterns, as the search takes them. */
  get code(): Code {
    const { layout } = this;
    this.#code ??= codeOf(this.system, this.algebra.ring, layout.buttonShape, {
      objective: layout.objective,
      checks: { incidence: layout.incidence, cells: layout.cells, ignored: this.ignored, idle: layout.idle },
      ownMethod: this.route.method,
    });
    return this.#code;
  }

  /** The lookup table, if there can be one and it pays for the boards so far and these `boards` more. */
  lookupTable(boards: number): LookupTable | null {
    if (this.#table !== undefined) return this.#table;
    this.#boardsSoFar += boards;
    if (!tablePays(this.layout, this.#boardsSoFar)) return null;
    this.#table = tableFor(this);
    return this.#table;
  }

  /** The table for one more board, if there is one. */
  tableForOne(): LookupTable | null {
    if (this.#table || this.#boardsSoFar >= FIRST_BOARDS) return this.lookupTable(1);
    if (this.#firstTable === undefined) this.#firstTable = firstTableFor(this);
    if (this.#firstTable === null) return this.lookupTable(1);
    this.#boardsSoFar++;
    return this.#firstTable;
  }

  /**
   * For a small puzzle, the first of a fixed list of witnesses that rules `change` out; else undefined.
   * A table gives no witness, so this supplies one cheaply, and the same one whether or not there is a table.
   */
  listedWitness(change: Vector): Vector | undefined {
    if (sideOf(this.layout) > MAX_CELLS_WITH_LISTED_WITNESSES) return undefined;
    const { ring } = this.algebra;
    if (this.#witnesses === undefined) {
      const unmoved = this.algebra.factor(this.effects());
      this.#witnesses = Array.from({ length: unmoved.nullity }, (_, i) => unmoved.pattern(i));
      for (const witness of this.#witnesses) if (this.ignored) ring.clear(witness, this.ignored);
    }
    return this.#witnesses.find((witness) => ring.dot(witness, change) !== 0);
  }

  /** How many buttons may be pressed. */
  get liveCount(): number {
    return this.layout.buttons - (this.layout.idle ? countBits(this.layout.idle) : 0);
  }

  get liveButtons(): Uint32Array {
    this.#live ??= liveButtonsOf(this.layout);
    return this.#live;
  }

  /** A row for each of `buttons`, by default all. */
  effects(
    buttons: ArrayLike<number> = Array.from({ length: this.layout.buttons }, (_, button) => button),
  ): Matrix {
    const row = this.algebra.ring.filled(this.layout.cells, 0);
    const length = buttons.length * row.length;
    const entries = row instanceof Uint8Array ? new Uint8Array(length) : new Uint32Array(length);
    for (let i = 0; i < buttons.length; i++)
      entries.set(this.presser.effect(buttons[i], this.ignored), i * row.length);
    return { rows: buttons.length, columns: this.layout.cells, entries };
  }
}
