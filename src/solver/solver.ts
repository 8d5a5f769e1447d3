import { unite } from "../algebra/bits.ts";
import { maxStepsPerPress } from "../algebra/incidence.ts";
import { countPresses, isPlain } from "../algebra/objective.ts";
import { bitRing, type Vector } from "../algebra/ring.ts";
import type { Layout } from "../board/layout.ts";
import { withArena } from "../wasm/arena.ts";
import { Equations } from "./equations.ts";
import { algebraFor, type LinearAlgebra } from "./linear-algebra.ts";
import { type CheckedGoal, Presser } from "./presser.ts";
import { findShortest, type SearchOptions, type Shortest } from "./search/driver.ts";
import type { Candidate } from "./system.ts";

export type { CheckedGoal };

/** One witness for each target. */
export interface Refutation {
  readonly witnesses: readonly Vector[];
}

export type Answer = Shortest | Refutation;

function proven({ presses, count }: Candidate): Shortest {
  return { presses, count, lowerBound: count, canonical: true, complete: true };
}

/** Solves boards of one layout, and keeps what it prepares. */
export class Solver extends Presser {
  readonly algebra: LinearAlgebra;
  /** The equations of a goal in which every cell matters. */
  readonly whole: Equations;
  /** Those of the last goal with holes: each set of holes is another system. */
  #partial: Equations | undefined;

  constructor(layout: Layout) {
    const algebra = algebraFor(layout.colors);
    super(layout, algebra.ring);
    this.algebra = algebra;
    this.whole = new Equations(this, layout.holes, algebra);
  }

  equations(goal: CheckedGoal): Equations {
    if (goal.free === null) return this.whole;
    const ignored = unite(this.layout.holes, goal.free) as Uint32Array;
    if (this.#partial?.ignored && bitRing.compare(this.#partial.ignored, ignored) === 0) return this.#partial;
    this.#partial = new Equations(this, ignored, this.algebra);
    return this.#partial;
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
    // A table gives the proven answer to the whole problem, so it cannot stand in for a shard or for no search.
    const table = options.timeLimit > 0 && options.slice[1] === 1 ? equations.tableForOne() : null;
    const looked = table && this.lookUp(board, goal, equations, table);
    if (looked) return proven(looked);
    const listed = table && this.#listedRefutation(board, goal, equations);
    if (listed) return listed;

    // In one job, or the instance would be dropped after a big first solution, and made anew for the search.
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

  /** The search knows only the quiet patterns, so the bound that comes from counting steps is added here. */
  #search(
    board: Vector,
    { targets }: CheckedGoal,
    equations: Equations,
    starts: Vector[],
    options: SearchOptions,
  ): Shortest {
    const { objective, incidence } = this.layout;
    const stepsFor = (target: number | Vector): number =>
      countPresses(objective, this.ring, this.change(board, target, equations));
    const floor = (): number =>
      objective.minWeight *
      Math.ceil(Math.min(...targets.map(stepsFor)) / Math.max(1, maxStepsPerPress(incidence)));
    return findShortest(equations.code, starts, options, floor);
  }

  #listedRefutation(board: Vector, { targets }: CheckedGoal, equations: Equations): Refutation | null {
    const witnesses = targets.map((target) => equations.listedWitness(this.change(board, target, equations)));
    return witnesses.every((witness) => witness !== undefined) ? { witnesses } : null;
  }
}
