import { bitAt } from "../algebra/bits.ts";
import type { Ring, Vector } from "../algebra/ring.ts";
import type { Layout } from "../board/layout.ts";
import { type Flip, makeFlip } from "./flip.ts";
import { beats, type Candidate, type LookupTable } from "./system.ts";

export interface CheckedGoal {
  /** Any one of these will do: a colour for all cells, or a value for each. */
  readonly targets: readonly (number | Vector)[];
  /** The cells, holes aside, that may end with any value; null if there are none. */
  readonly free: Uint32Array | null;
}

/** Which cells a goal leaves out: holes of the board and of the goal. */
export interface Scope {
  readonly ignored: Uint32Array | null;
}

/** What presses do to the boards of one layout, which are vectors of its ring. It needs no route and no search. */
export class Presser {
  readonly layout: Layout;
  readonly ring: Ring;
  readonly #flip: Flip;

  constructor(layout: Layout, ring: Ring) {
    this.layout = layout;
    this.ring = ring;
    this.#flip = makeFlip(layout.incidence, layout.cells, layout.colors);
  }

  /** A new vector: `board` after `presses`. */
  press(board: Vector, presses: Vector): Vector {
    const pressed = this.#flip(board, presses);
    if (this.layout.holes) this.ring.clear(pressed, this.layout.holes);
    return pressed;
  }

  /** What one press adds to the cells that matter. */
  effect(button: number, ignored: Uint32Array | null): Vector {
    const { cells, buttons, idle } = this.layout;
    const presses = this.ring.filled(buttons, 0);
    if (idle === null || bitAt(idle, button) === 0) this.ring.set(presses, button, 1);
    const effect = this.#flip(this.ring.filled(cells, 0), presses);
    if (ignored) this.ring.clear(effect, ignored);
    return effect;
  }

  /** A new vector with the values of `target`. */
  spread(target: number | Vector): Vector {
    return typeof target === "number" ? this.ring.filled(this.layout.cells, target) : target.slice();
  }

  /** What the presses must add to `board`. It may be `board` itself. */
  change(board: Vector, target: number | Vector, scope: Scope): Vector {
    return this.ring.negated(this.#excess(board, target, scope));
  }

  /** `board` less `target`, on the cells that matter. It may be `board` itself. */
  #excess(board: Vector, target: number | Vector, { ignored }: Scope): Vector {
    if (target === 0 && ignored === null) return board;
    const excess = this.ring.negated(this.spread(target));
    this.ring.addMultiple(excess, board, 1);
    if (ignored) this.ring.clear(excess, ignored);
    return excess;
  }

  isSolved(board: Vector, { targets }: CheckedGoal, scope: Scope): boolean {
    return targets.some((target) => this.ring.firstNonZero(this.#excess(board, target, scope)) < 0);
  }

  /** The shortest solution for any of the targets, from a table of the same scope; null if there is none. */
  lookUp(board: Vector, { targets }: CheckedGoal, scope: Scope, table: LookupTable): Candidate | null {
    let best: Candidate | null = null;
    for (let i = 0; i < targets.length; i++) {
      const found = table.shortest(this.#excess(board, targets[i], scope));
      if (found) best = best ? this.better(best, found) : found;
    }
    return best;
  }

  better<T extends Candidate>(a: T, b: T): T {
    return beats(this.ring, b, a) ? b : a;
  }
}
