import { bitAt, countBits } from "../algebra/bits.ts";
import type { Vector } from "../algebra/ring.ts";
import type { Layout } from "../board/layout.ts";
import type { Flip } from "./flip.ts";
import type { LinearAlgebra } from "./linear-algebra.ts";
import { type Problem, type SystemRoute, systemRouteFor, tablePays, tableRouteFor } from "./routes/table.ts";
import { codeOf } from "./search/methods.ts";
import type { Code } from "./search/subproblem.ts";
import type { LookupTable, Matrix, System } from "./system.ts";

/** The list takes a whole elimination, which up to this many cells costs less than the rest of a first solve. */
const MAX_CELLS_WITH_LISTED_WITNESSES = 128;

/** One puzzle with one set of cells that matter. It prepares each thing on first need, and keeps it. */
export class Equations implements Problem {
  readonly layout: Layout;
  readonly ignored: Uint32Array | null;
  readonly algebra: LinearAlgebra;
  readonly route: SystemRoute;
  readonly #flip: Flip;
  #system: System | undefined;
  #code: Code | undefined;
  #table: LookupTable | null | undefined;
  #live: Uint32Array | undefined;
  #witnesses: Vector[] | undefined;
  #boardsSoFar = 0;

  constructor(layout: Layout, ignored: Uint32Array | null, algebra: LinearAlgebra, flip: Flip) {
    this.layout = layout;
    this.ignored = ignored;
    this.algebra = algebra;
    this.#flip = flip;
    this.route = systemRouteFor(this);
  }

  get isPrepared(): boolean {
    return this.#system !== undefined;
  }

  get system(): System {
    if (this.#system) return this.#system;
    this.route.checkSize?.(this.layout);
    this.#system = this.route.system(this);
    return this.#system;
  }

  /** The quiet patterns, as the search takes them. */
  get code(): Code {
    const { layout } = this;
    this.#code ??= codeOf(this.system, this.algebra.ring, layout.buttonShape, {
      objective: layout.objective,
      checks: { incidence: layout.incidence, cells: layout.cells, ignored: this.ignored, idle: layout.idle },
      ownMethod: this.route.method?.(layout),
    });
    return this.#code;
  }

  /** The lookup table, if there can be one and it pays for the boards so far and these `boards` more. */
  lookupTable(boards: number): LookupTable | null {
    if (this.#table !== undefined) return this.#table;
    this.#boardsSoFar += boards;
    if (!tablePays(this.layout, this.#boardsSoFar)) return null;
    this.#table = tableRouteFor(this)?.table(this) ?? null;
    return this.#table;
  }

  /**
   * For a small puzzle, the first of a fixed list of witnesses that rules `change` out; else undefined.
   * That costs next to nothing after a table has said no, and is the same with tables as without.
   */
  listedWitness(change: Vector): Vector | undefined {
    if (Math.max(this.layout.cells, this.layout.buttons) > MAX_CELLS_WITH_LISTED_WITNESSES) return undefined;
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
    if (this.#live) return this.#live;
    const { idle, buttons } = this.layout;
    this.#live = new Uint32Array(this.liveCount);
    for (let button = 0, count = 0; button < buttons; button++) {
      if (idle === null || bitAt(idle, button) === 0) this.#live[count++] = button;
    }
    return this.#live;
  }

  /** What one press adds to the cells that matter. */
  #effect(button: number): Vector {
    const { ring } = this.algebra;
    const { cells, buttons, idle } = this.layout;
    const presses = ring.filled(buttons, 0);
    if (idle === null || bitAt(idle, button) === 0) ring.set(presses, button, 1);
    const effect = this.#flip(ring.filled(cells, 0), presses);
    if (this.ignored) ring.clear(effect, this.ignored);
    return effect;
  }

  /** A row for each of `buttons`, by default all. */
  effects(
    buttons: ArrayLike<number> = Array.from({ length: this.layout.buttons }, (_, button) => button),
  ): Matrix {
    const row = this.algebra.ring.filled(this.layout.cells, 0);
    const length = buttons.length * row.length;
    const entries = row instanceof Uint8Array ? new Uint8Array(length) : new Uint32Array(length);
    for (let i = 0; i < buttons.length; i++) entries.set(this.#effect(buttons[i]), i * row.length);
    return { rows: buttons.length, columns: this.layout.cells, entries };
  }
}
