// The entry to the search. It alone watches the clock.
import { countPresses } from "../../algebra/objective.ts";
import type { Vector } from "../../algebra/ring.ts";
import { clock } from "../../base/clock.ts";
import { STEP_NS, type Work } from "../../base/work.ts";
import { withArena } from "../../wasm/arena.ts";
import { beats, type Candidate, costOf } from "../system.ts";
import { roundRobin, runPortfolio, type Task } from "./scheduler.ts";
import type { Slice } from "./slices.ts";
import { type Code, LoadedCode, Subproblem } from "./subproblem.ts";
import { OVERRUN_MS } from "./tuning.ts";
import { UnitFeed } from "./units.ts";

export interface Shortest extends Candidate {
  /** No solution of the whole puzzle costs less. */
  readonly lowerBound: number;
  /** Cost and tie-break are both proven for the whole puzzle. */
  readonly canonical: boolean;
  /** No solution in the slice is better. */
  readonly complete: boolean;
}

export interface SearchOptions {
  readonly timeLimit: number;
  readonly slice: Slice;
  /** If false, the search ends as soon as the cost is proven. */
  readonly canonical?: boolean;
}

/** The search for one target of the goal. */
interface Target extends Task {
  readonly feed: UnitFeed | undefined;
  /** It is made in the first turn, since on a huge board that takes time. */
  subproblem?: Subproblem;
  /** The revision of the incumbent that was last copied out of wasm memory. */
  copied: number;
}

const hasWork = ({ isDone, feed }: Target): boolean => !isDone && !feed?.wanted;

/** The search of all targets. It can be run on from wherever it stopped. */
export class Search {
  readonly #loaded: LoadedCode;
  readonly #targets: readonly Target[];
  readonly #turns: Generator<[task: Target, turnNs: number], void>;
  #best: Candidate;
  /** The cost of the best solution here or elsewhere. Whatever costs more is skipped. */
  ceiling: number;
  /** A solution from elsewhere that no subproblem has had yet. */
  #adopted: Vector | undefined;

  /** With `inUnits`, each target searches only the units that its feed is given. */
  constructor(loaded: LoadedCode, starts: readonly Vector[], slice: Slice, seed: number, inUnits = false) {
    this.#loaded = loaded;
    this.#best = starts
      .map((presses) => candidateOf(loaded, presses))
      .reduce((best, other) => (beats(loaded.code.ring, other, best) ? other : best));
    this.ceiling = costOf(this.#best);
    this.#targets = starts.map((start, i) => {
      const feed = inUnits ? new UnitFeed() : undefined;
      return { steps: this.#search(i, start, slice, seed), feed, isDone: false, copied: 0 };
    });
    this.#turns = roundRobin(this.#targets, (open) => open.map((each) => Number(hasWork(each))));
  }

  *#search(index: number, start: Vector, slice: Slice, seed: number): Work {
    const { space } = this.#loaded;
    const target = this.#targets[index];
    const placed = space.put(start);
    yield 4 * space.passNs;
    target.subproblem = new Subproblem(this.#loaded, placed, seed, () => this.ceiling);
    if (this.#adopted) this.adopt(this.#adopted);
    yield 4 * space.passNs;
    yield* runPortfolio(target.subproblem, slice, target.feed);
  }

  /** Lets local search go on from a solution that was found elsewhere, if it is clear which target that meets. */
  adopt(presses: Vector): void {
    if (this.#targets.length > 1) return;
    const [{ subproblem }] = this.#targets;
    if (subproblem) withArena(() => subproblem.offer(subproblem.space.put(presses)));
    this.#adopted = subproblem ? undefined : presses;
  }

  openFeeds(): UnitFeed[] {
    return this.#targets.flatMap(({ isDone, feed }) => (isDone || !feed ? [] : [feed]));
  }

  /** An incumbent is copied out of wasm memory only when it is asked for, and has changed. */
  best(): Candidate {
    const { space, code } = this.#loaded;
    // One target may have carried on another's work, and improved it outside its own turn.
    for (const { subproblem } of this.#targets) this.ceiling = subproblem?.limit() ?? this.ceiling;
    for (const target of this.#targets) {
      const { subproblem } = target;
      if (subproblem?.cost !== this.ceiling || subproblem.revision === target.copied) continue;
      target.copied = subproblem.revision;
      const found = candidateOf(this.#loaded, space.take(subproblem.best), this.ceiling);
      if (beats(code.ring, found, this.#best)) this.#best = found;
    }
    return this.#best;
  }

  lowerBound(): number {
    return Math.min(...this.#targets.map(({ subproblem }) => subproblem?.lowerBound ?? 0));
  }

  /**
   * Returns true once the slice is searched, and false if the time is up or every open target wants a unit.
   * With `bound`, a lower bound from elsewhere, it also stops once the cost is proven by that or by its own.
   */
  run(began: number, timeLimit: number, bound?: number): boolean {
    const targets = this.#targets;
    const isEmpty = (): boolean => this.ceiling === 0 && this.#loaded.code.objective.minWeight > 0;
    const isEnough = (): boolean => bound !== undefined && this.ceiling <= Math.max(bound, this.lowerBound());
    let stepBegan = began;
    let stepNs = 0;
    while (!isEmpty() && targets.some(hasWork) && !isEnough()) {
      const [target, turnNs] = this.#turns.next().value as [Target, number];
      this.ceiling = target.subproblem?.limit() ?? this.ceiling;
      stepNs += turnNs;
      if (stepNs < STEP_NS) continue;
      clock.charge(stepNs);
      stepNs = 0;
      const now = clock.now();
      if (now - began + Math.max(0, now - stepBegan - OVERRUN_MS) >= timeLimit) break;
      stepBegan = now;
    }
    clock.charge(stepNs);
    return isEmpty() || targets.every(({ isDone }) => isDone);
  }
}

/**
 * The shortest solution that the methods of `code` find in time. `starts` has one solution for each solvable
 * target; none is changed, and one of them may come back as the answer. `floor` gives a lower bound from outside the
 * search, and is called only if that is needed.
 */
export function findShortest(
  code: Code,
  starts: readonly Vector[],
  { timeLimit, slice, canonical = true }: SearchOptions,
  floor = (): number => 0,
): Shortest {
  const began = clock.now();
  return withArena((arena) => {
    const loaded = new LoadedCode(arena, code);
    const search = new Search(loaded, starts, slice, slice[0]);
    const isOnly = code.quiet.nullity === 0 || search.best().count === 0;
    const complete =
      isOnly || (timeLimit > 0 && search.run(began, timeLimit, canonical ? undefined : floor()));
    const best = search.best();
    loaded.save?.();
    const isSettled = isOnly || best.count === 0 || (complete && slice[1] === 1);
    const lowerBound = Math.min(costOf(best), isSettled ? Infinity : Math.max(search.lowerBound(), floor()));
    return { ...best, lowerBound, canonical: isSettled, complete };
  });
}

function candidateOf({ code, space }: LoadedCode, presses: Vector, known?: number): Candidate {
  const cost = known ?? withArena(() => space.cost(space.put(presses)));
  const { objective, ring } = code;
  return objective.weights
    ? { presses, count: countPresses(objective, ring, presses), cost }
    : { presses, count: cost };
}
