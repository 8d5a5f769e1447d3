import { unite } from "../algebra/bits.ts";
import { maxStepsPerPress } from "../algebra/incidence.ts";
import { countPresses, isPlain } from "../algebra/objective.ts";
import { bitRing, type Ring, type Vector } from "../algebra/ring.ts";
import type { Layout } from "../board/layout.ts";
import { withArena } from "../wasm/arena.ts";
import { Equations } from "./equations.ts";
import { type Flip, makeFlip } from "./flip.ts";
import { algebraFor, type LinearAlgebra } from "./linear-algebra.ts";
import { findShortest, type SearchOptions, type Shortest } from "./search/driver.ts";
import { beats, type Candidate, type LookupTable } from "./system.ts";

export interface CheckedGoal {
  /** Any one of these will do: a colour for all cells, or a value for each. */
  readonly targets: readonly (number | Vector)[];
  /** The cells, holes aside, that may end with any value; null if there are none. */
  readonly free: Uint32Array | null;
}

/** One witness for each target. */
export interface Refutation {
  readonly witnesses: readonly Vector[];
}

export type Answer = Shortest | Refutation;

function proven({ presses, count }: Candidate): Shortest {
  return { presses, count, lowerBound: count, optimal: true, complete: true };
}

/** Solves boards of one layout, and keeps what it prepares. Boards are vectors of its ring. */
export class Solver {
  readonly layout: Layout;
  readonly algebra: LinearAlgebra;
  readonly ring: Ring;
  /** The equations of a goal in which every cell matters. */
  readonly whole: Equations;
  /** Those of the last goal with holes: each set of holes is another system. */
  #partial: Equations | undefined;
  readonly #flip: Flip;

  constructor(layout: Layout) {
    this.layout = layout;
    this.algebra = algebraFor(layout.colors);
    this.ring = this.algebra.ring;
    this.#flip = makeFlip(layout.incidence, layout.cells, layout.colors);
    this.whole = new Equations(layout, layout.holes, this.algebra, this.#flip);
    this.whole.route.checkSize?.(layout);
  }

  equations(goal: CheckedGoal): Equations {
    if (goal.free === null) return this.whole;
    const ignored = unite(this.layout.holes, goal.free) as Uint32Array;
    if (this.#partial?.ignored && bitRing.compare(this.#partial.ignored, ignored) === 0) return this.#partial;
    this.#partial = new Equations(this.layout, ignored, this.algebra, this.#flip);
    return this.#partial;
  }

  /** A new vector: `board` after `presses`. */
  press(board: Vector, presses: Vector): Vector {
    const pressed = this.#flip(board, presses);
    if (this.layout.holes) this.ring.clear(pressed, this.layout.holes);
    return pressed;
  }

  /** A new vector with the values of `target`. */
  spread(target: number | Vector): Vector {
    return typeof target === "number" ? this.ring.filled(this.layout.cells, target) : target.slice();
  }

  /** What the presses must add to `board`. It may be `board` itself. */
  change(board: Vector, target: number | Vector, { ignored }: Equations): Vector {
    if (target === 0 && ignored === null) return this.ring.negated(board);
    const change = this.spread(target);
    this.ring.addMultiple(change, board, this.ring.colors - 1);
    if (ignored) this.ring.clear(change, ignored);
    return change;
  }

  /** One solution for each target that has any, and a witness for each other. */
  starts(board: Vector, goal: CheckedGoal, equations: Equations): { starts: Vector[]; witnesses: Vector[] } {
    const starts: Vector[] = [];
    const witnesses: Vector[] = [];
    for (const target of goal.targets) {
      const outcome = equations.system.solve(this.change(board, target, equations));
      if ("presses" in outcome) starts.push(outcome.presses);
      else witnesses.push(outcome.witness);
    }
    return { starts, witnesses };
  }

  solve(board: Vector, goal: CheckedGoal, options: SearchOptions): Answer {
    const equations = this.equations(goal);
    // Tables are made only once they pay, and no answer may depend on whether they have been.
    const table = options.timeLimit > 0 && options.slice[1] === 1 ? equations.lookupTable(1) : null;
    const looked = table && this.#lookUp(board, goal, equations, table);
    if (looked) return proven(looked);
    const listed = table && this.#listedRefutation(board, goal, equations);
    if (listed) return listed;

    // One job, so that the search does not have to wait while the memory of a big first solution is given back.
    return withArena(() => this.#solveSystem(board, goal, equations, options));
  }

  #solveSystem(board: Vector, goal: CheckedGoal, equations: Equations, options: SearchOptions): Answer {
    const { starts, witnesses } = this.starts(board, goal, equations);
    if (starts.length === 0) return this.#listedRefutation(board, goal, equations) ?? { witnesses };
    if (equations.system.nullity > 0 || !isPlain(this.layout.objective))
      return this.#search(board, goal, equations, starts, options);
    const candidates = starts.map((presses): Candidate => ({ presses, count: this.ring.weight(presses) }));
    return proven(candidates.reduce((best, other) => this.better(best, other)));
  }

  better<T extends Candidate>(a: T, b: T): T {
    return beats(this.ring, b, a) ? b : a;
  }

  /** The search knows only the quiet patterns, so the bound that comes from counting steps is added here. */
  #search(
    board: Vector,
    { targets }: CheckedGoal,
    equations: Equations,
    starts: Vector[],
    options: SearchOptions,
  ): Shortest {
    let counted: number | undefined;
    const bounded = (best: Shortest): Shortest => {
      if (best.optimal) return best;
      const { objective, incidence } = this.layout;
      const stepsFor = (target: number | Vector): number =>
        countPresses(objective, this.ring, this.change(board, target, equations));
      counted ??=
        objective.minWeight *
        Math.ceil(Math.min(...targets.map(stepsFor)) / Math.max(1, maxStepsPerPress(incidence)));
      return { ...best, lowerBound: Math.max(best.lowerBound, counted) };
    };
    const { timeLimit, slice, onProgress } = options;
    const report =
      onProgress && ((fraction: number, best: Shortest): void => onProgress(fraction, bounded(best)));
    return bounded(findShortest(equations.code, starts, { timeLimit, slice, onProgress: report }));
  }

  #listedRefutation(board: Vector, { targets }: CheckedGoal, equations: Equations): Refutation | null {
    const witnesses = targets.map((target) => equations.listedWitness(this.change(board, target, equations)));
    return witnesses.every((witness) => witness !== undefined) ? { witnesses } : null;
  }

  #lookUp(
    board: Vector,
    { targets }: CheckedGoal,
    equations: Equations,
    table: LookupTable,
  ): Candidate | null {
    let best: Candidate | null = null;
    for (let i = 0; i < targets.length; i++) {
      const found = table.shortest(this.change(board, targets[i], equations));
      if (found) best = best ? this.better(best, found) : found;
    }
    return best;
  }
}
