// The nearest board by syndrome decoding. Witnesses are the parity checks: presses can make a change exactly if its
// syndrome, its product with each witness, is 0. So the *slack*, the part of the change that is left unmade, is a light
// error pattern with the same syndrome. This suits puzzles on which few cells stay wrong, however wide they are.
// Witnesses are learnt from the changes that fail, so at first only those that matter are made.
// Cost: cells^(t − 1) steps to list the patterns of t cells. See MacWilliams and Sloane, "The Theory of
// Error-Correcting Codes", chapter 1.
import nearestPart from "../../../build/parts/nearest.js";
import { objectiveOf } from "../../algebra/objective.ts";
import type { Vector } from "../../algebra/ring.ts";
import { holdArena } from "../../wasm/arena.ts";
import { partKernels } from "../../wasm/parts.ts";
import { SlackList } from "../../wasm/records.ts";
import type { Equations } from "../equations.ts";
import { findShortest, type Shortest } from "../search/driver.ts";
import { nextRandom } from "../search/information-sets.ts";
import { codeOf } from "../search/methods.ts";
import { WHOLE } from "../search/slices.ts";
import type { Code } from "../search/subproblem.ts";
import { VectorSpace } from "../search/vectors.ts";
import type { System } from "../system.ts";
import { allWitnesses } from "./cokernel.ts";

/** Steps of a listing between two pauses. */
const STEPS_PER_PAUSE = 2 ** 12;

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
   * Every slack of exactly `size` cells that presses allow, some perhaps twice, and null now and then as a pause.
   * The caller must stop once the witnesses are full.
   */
  *slacksOf(change: Vector, size: number): Generator<Vector | null, void> {
    for (let known = 0; known < this.#list.length; ) {
      known = this.#list.length;
      for (const slack of this.#agreeing(change, size)) {
        // With the witness against this slack, the list is shorter, so it starts again.
        if (slack && !this.allows(change, slack)) break;
        yield slack;
      }
    }
  }

  /** Those that agree with `change` on the witnesses so far, and very few others. */
  *#agreeing(change: Vector, size: number): Generator<Vector | null, void> {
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
    const [arena, release] = holdArena();
    try {
      const kernels = partKernels(arena, nearestPart);
      const space = new VectorSpace(arena, cells, colors);
      const record = SlackList({
        cells,
        colors,
        ignored: ignored ? arena.put(ignored) : 0,
        checks: space.putList(sums.map((sum) => space.put(sum))),
        count: sums.length,
        change: space.put(change),
        size,
      });
      const [list, slack] = [space.putCarved(record, kernels.carveSlacks), space.zero()];
      for (let found = 0; found >= 0; found = kernels.nextSlack(list, STEPS_PER_PAUSE, slack))
        yield found ? space.take(slack) : null;
    } finally {
      release();
    }
  }
}
