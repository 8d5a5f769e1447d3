// The nearest board by syndrome decoding. A change can be made exactly if every witness sums to 0 on it, so the cells
// to leave wrong are an error pattern that has the same sums. This suits puzzles on which few cells stay wrong, however
// wide they are. Witnesses are learnt from the changes that fail, so only those that matter are ever made.
// Cost: cells^(t − 1) steps to list the patterns of t cells.
import { bitAt, wordsFor } from "../../algebra/bits.ts";
import { objectiveOf } from "../../algebra/objective.ts";
import type { Vector } from "../../algebra/ring.ts";
import type { Equations } from "../equations.ts";
import { findShortest, type Shortest } from "../search/driver.ts";
import { nextRandom } from "../search/information-sets.ts";
import { codeOf } from "../search/methods.ts";
import { WHOLE } from "../search/slices.ts";

/** Steps of a listing between two pauses. */
const STEPS_PER_PAUSE = 2 ** 11;

/** Looks for a slack of few cells on which some witnesses have the same sums as on `change`. */
export type Decoder = (change: Vector, timeLimit: number) => Shortest;

export function decoderOf({ algebra, layout: { cells } }: Equations, witnesses: readonly Vector[]): Decoder {
  const { ring } = algebra;
  const stride = ring.filled(cells, 0).length;
  const entries = ring.filled(witnesses.length * stride * (ring.colors === 2 ? 32 : 1), 0);
  for (const [row, witness] of witnesses.entries()) entries.set(witness, row * stride);
  const system = algebra.factor({ rows: witnesses.length, columns: cells, entries });
  const objective = objectiveOf(ring.colors === 2 ? null : new Float64Array(cells).fill(-1), false);
  const code = codeOf(system, ring, [cells], { objective });
  return (change, timeLimit) => {
    const sums = ring.filled(witnesses.length, 0);
    for (const [row, witness] of witnesses.entries()) ring.set(sums, row, ring.dot(witness, change));
    const { presses } = system.solve(sums) as { presses: Vector };
    return findShortest(code, [presses], { timeLimit, slice: WHOLE, canonical: false });
  };
}

export class Witnesses {
  readonly #equations: Equations;
  readonly #list: Vector[] = [];
  /** A cell's hash has this many digits: random sums of the witnesses, which together fit a safe integer. */
  readonly #digits: number;
  readonly #hashes: Uint8Array;
  /** For each witness, how many times it counts towards each digit. */
  readonly #times: Uint8Array[] = [];
  /** How many entries of the witnesses are in the hashes. Only a listing needs them, so it brings them up to date. */
  #hashed = 0;
  /** The cells that `fit` keeps to, and what the witnesses sum to on each change that it was given. */
  readonly #support: number[] = [];
  readonly #sums = new WeakMap<Vector, number[]>();
  #random = 1;

  constructor(equations: Equations) {
    const { cells, colors } = equations.layout;
    this.#equations = equations;
    this.#digits = Math.floor(48 / Math.log2(colors));
    this.#hashes = new Uint8Array(this.#digits * cells);
  }

  /** Whether one more witness would be past the size of a matrix. */
  get isFull(): boolean {
    return (this.#list.length + 1) * this.#equations.layout.cells > this.#equations.algebra.maxSide ** 2;
  }

  /** Whether presses can make `change` less `slack`. If not, the witness against it is learnt. */
  allows(change: Vector, slack: Vector): boolean {
    const { algebra, system } = this.#equations;
    const { ring } = algebra;
    const rest = change.slice();
    ring.addMultiple(rest, slack, ring.colors - 1);
    const outcome = system.solve(rest);
    if ("presses" in outcome) return true;
    this.#list.push(outcome.witness);
    const times = new Uint8Array(this.#digits).map((): number => {
      this.#random = nextRandom(this.#random);
      return (this.#random >>> 8) % ring.colors;
    });
    this.#times.push(times);
    return false;
  }

  /** Some slack that agrees with `change` on the witnesses so far. It has about one cell for each, so its matrix is small. */
  fit(change: Vector): Vector {
    const { algebra, layout } = this.#equations;
    const { ring } = algebra;
    const [list, support] = [this.#list, this.#support];
    const slack = ring.filled(layout.cells, 0);
    if (list.length === 0) return slack;
    const sums = this.#sumsOn(change);
    for (let weights = list[0]; ; ) {
      const columns = support.length;
      const stride = ring.colors === 2 ? 32 * wordsFor(columns) : columns;
      const entries = ring.filled(list.length * stride, 0);
      list.forEach((witness, row) => {
        for (let i = 0; i < columns; i++) ring.set(entries, row * stride + i, ring.get(witness, support[i]));
      });
      const outcome = columns > 0 && algebra.factor({ rows: list.length, columns, entries }).solve(sums);
      if (outcome && "presses" in outcome) {
        for (const [i, cell] of support.entries()) ring.set(slack, cell, ring.get(outcome.presses, i));
        return slack;
      }
      // This sum of witnesses is 0 on the support but not on the change, so it names a cell that is missing.
      if (outcome) weights = ring.filled(layout.cells, 0);
      for (let row = 0; outcome && row < list.length; row++)
        ring.addMultiple(weights, list[row], ring.get(outcome.witness, row));
      support.push(ring.firstNonZero(weights));
    }
  }

  #sumsOn(change: Vector): Vector {
    const { ring } = this.#equations.algebra;
    const known = this.#sums.get(change) ?? [];
    this.#sums.set(change, known);
    const sums = ring.filled(this.#list.length, 0);
    this.#list.forEach((witness, row) => {
      known[row] ??= ring.dot(witness, change);
      ring.set(sums, row, known[row]);
    });
    return sums;
  }

  /** Decodes by the witnesses so far. The `lowerBound` holds for all witnesses. */
  decode(change: Vector, timeLimit: number): Shortest {
    return decoderOf(this.#equations, this.#list)(change, timeLimit);
  }

  #addTimes(target: Uint8Array, at: number, source: Uint8Array, from: number, times: number): void {
    const { colors } = this.#equations.layout;
    for (let i = 0; i < this.#digits; i++)
      target[at + i] = (target[at + i] + times * source[from + i]) % colors;
  }

  /** It may be dropped at any pause, and the next call goes on from there. */
  *#updateHashes(): Generator<null, void> {
    const { algebra, layout } = this.#equations;
    while (this.#hashed < this.#list.length * layout.cells) {
      const [row, cell] = [Math.floor(this.#hashed / layout.cells), this.#hashed % layout.cells];
      const weight = algebra.ring.get(this.#list[row], cell);
      if (weight !== 0) this.#addTimes(this.#hashes, cell * this.#digits, this.#times[row], 0, weight);
      if (++this.#hashed % STEPS_PER_PAUSE === 0) yield null;
    }
  }

  /**
   * Every slack of exactly `size` cells that agrees with `change` on the witnesses so far, and very few others.
   * It yields null now and then, as a pause.
   */
  *slacksOf(change: Vector, size: number): Generator<Vector | null, void> {
    const { algebra, layout, ignored } = this.#equations;
    const { ring } = algebra;
    const { colors, cells } = layout;
    const digits = this.#digits;
    yield* this.#updateHashes();
    const hashes = this.#hashes;
    const rest = new Uint8Array(digits);
    const add = (cell: number, times: number): void => this.#addTimes(rest, 0, hashes, cell * digits, times);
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
    for (let cell = 0; cell < cells; cell++) {
      add(cell, ring.get(change, cell));
      if (++steps % STEPS_PER_PAUSE === 0) yield null;
    }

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
