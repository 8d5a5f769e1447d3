// The nearest board by syndrome decoding. Witnesses are the parity checks: presses can make a change exactly if its
// syndrome, its product with each witness, is 0. So the *slack*, the part of the change that is left unmade, is a light
// error pattern with the same syndrome. This suits puzzles on which few cells stay wrong, however wide they are.
// Witnesses are learnt from the changes that fail, so at first only those that matter are made.
// Cost: cells^(t − 1) steps to list the patterns of t cells. See MacWilliams and Sloane, "The Theory of
// Error-Correcting Codes", chapter 1.
import { bitAt } from "../../algebra/bits.ts";
import { objectiveOf } from "../../algebra/objective.ts";
import type { Vector } from "../../algebra/ring.ts";
import type { Equations } from "../equations.ts";
import { findShortest, type Shortest } from "../search/driver.ts";
import { nextRandom } from "../search/information-sets.ts";
import { codeOf } from "../search/methods.ts";
import { WHOLE } from "../search/slices.ts";
import type { Code } from "../search/subproblem.ts";
import type { System } from "../system.ts";
import { allWitnesses } from "./cokernel.ts";

/** Steps of a listing between two pauses. */
const STEPS_PER_PAUSE = 2 ** 11;

export class Witnesses {
  readonly #equations: Equations;
  #list: Vector[];
  /** The syndrome equations of the list, and the code of their solutions. */
  #decoder: { system: System; code: Code } | undefined;
  /** Random sums of the first `#hashed` witnesses. A vector's products with them are the digits of a 48-bit hash. */
  readonly #sums: Vector[] = [];
  #hashed = 0;
  #isComplete = false;
  #random = 1;

  constructor(equations: Equations) {
    this.#equations = equations;
    // A matrix needs a row.
    this.#list = [equations.algebra.ring.filled(equations.layout.cells, 0)];
  }

  /** Whether one more witness would be past the size of a matrix. */
  get isFull(): boolean {
    return (this.#list.length + 1) * this.#equations.layout.cells > this.#equations.algebra.maxSide ** 2;
  }

  /** Learns every witness, unless that is expected to take over `milliseconds`. Returns whether all are known. */
  learnAll(milliseconds: number): boolean {
    const all = this.#isComplete ? null : allWitnesses(this.#equations, 1e6 * milliseconds);
    if (all) [this.#list, this.#hashed, this.#decoder, this.#isComplete] = [all, 0, undefined, true];
    return this.#isComplete;
  }

  /** Whether presses can make `change` less `slack`. If not, the witness against it is learnt. */
  allows(change: Vector, slack: Vector): boolean {
    const { algebra, system } = this.#equations;
    const rest = change.slice();
    algebra.ring.addMultiple(rest, slack, algebra.ring.colors - 1);
    const outcome = system.solve(rest);
    if ("presses" in outcome) return true;
    this.#list.push(outcome.witness);
    this.#decoder = undefined;
    return false;
  }

  /** Decodes by the witnesses so far, to about one cell for each at most. The `lowerBound` holds for all witnesses. */
  decode(change: Vector, timeLimit: number): Shortest {
    const { algebra, layout } = this.#equations;
    const [{ ring }, { cells }, list] = [algebra, layout, this.#list];
    if (!this.#decoder) {
      const entries = ring.filled(list.length * change.length * (ring.colors === 2 ? 32 : 1), 0);
      for (const [row, witness] of list.entries()) entries.set(witness, row * change.length);
      const system = algebra.factor({ rows: list.length, columns: cells, entries });
      const objective = objectiveOf(ring.colors === 2 ? null : new Float64Array(cells).fill(-1), false);
      this.#decoder = { system, code: codeOf(system, ring, [cells], { objective }) };
    }
    const syndrome = ring.filled(list.length, 0);
    for (const [row, witness] of list.entries()) ring.set(syndrome, row, ring.dot(witness, change));
    const { presses } = this.#decoder.system.solve(syndrome) as { presses: Vector };
    return findShortest(this.#decoder.code, [presses], { timeLimit, slice: WHOLE, canonical: false });
  }

  /**
   * Every slack of exactly `size` cells that agrees with `change` on the witnesses so far, and very few others.
   * It yields null now and then, as a pause.
   */
  *slacksOf(change: Vector, size: number): Generator<Vector | null, void> {
    const { algebra, layout, ignored } = this.#equations;
    const { ring } = algebra;
    const { colors, cells } = layout;
    const sums = this.#sums;
    while (sums.length < Math.floor(48 / Math.log2(colors))) sums.push(ring.filled(cells, 0));
    while (this.#hashed < this.#list.length) {
      for (const sum of sums) {
        this.#random = nextRandom(this.#random);
        ring.addMultiple(sum, this.#list[this.#hashed], (this.#random >>> 8) % colors);
      }
      this.#hashed++;
      yield null;
    }
    const rest = new Uint8Array(sums.length);
    const add = (cell: number, times: number): void => {
      for (let i = 0; i < rest.length; i++) rest[i] = (rest[i] + times * ring.get(sums[i], cell)) % colors;
    };
    const key = (): number => rest.reduce((number, digit) => number * colors + digit, 0);
    const isCared = (cell: number): boolean => !ignored || bitAt(ignored, cell) === 0;

    // The last cell of a slack is looked up by its hash, as cell × colours + value.
    const lastCells = new Map<number, number[]>();
    let steps = 0;
    for (let cell = 0; cell < cells; cell++) {
      for (let value = 1; value <= colors && isCared(cell); value++) {
        add(cell, 1);
        if (value < colors && !lastCells.get(key())?.push(cell * colors + value))
          lastCells.set(key(), [cell * colors + value]);
        if (++steps % STEPS_PER_PAUSE === 0) yield null;
      }
    }
    rest.set(sums.map((sum) => ring.dot(sum, change)));

    const slack = ring.filled(cells, 0);
    function* extend(first: number, left: number): Generator<Vector | null, void> {
      if (++steps % STEPS_PER_PAUSE === 0) yield null;
      for (const last of (left === 1 && lastCells.get(key())) || []) {
        if (last < first * colors) continue;
        const found = slack.slice();
        ring.set(found, Math.floor(last / colors), last % colors);
        yield found;
      }
      for (let cell = first; left > 1 && cell < cells; cell++) {
        for (let value = 1; value <= colors && isCared(cell); value++) {
          add(cell, colors - 1);
          ring.set(slack, cell, value % colors);
          if (value < colors) yield* extend(cell + 1, left - 1);
        }
      }
    }
    yield* extend(0, size);
  }
}
