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
import type { UnitFeed } from "./units.ts";

/** On a huge board one step is long, so none is begun that looks set to pass the limit by more than this. */
const OVERRUN_MS = 20;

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

/** Which solutions a search goes through. */
interface Scope {
  readonly slice: Slice;
  readonly seed: number;
  /** One for each target, where workers share the slice. */
  readonly feeds?: readonly UnitFeed[];
}

/** The search for one target of the goal. Its subproblem is made in its first turn. */
class Target implements Task {
  readonly steps: Work;
  readonly feed: UnitFeed | undefined;
  isDone = false;
  subproblem: Subproblem | undefined;
  /** The revision of the incumbent that was last copied out of wasm memory. */
  copied = 0;
  /** A solution that was found elsewhere before there was a subproblem. */
  #early: Vector | undefined;

  constructor(
    loaded: LoadedCode,
    start: Vector,
    scope: Scope,
    feed: UnitFeed | undefined,
    ceiling: () => number,
  ) {
    this.feed = feed;
    this.steps = this.#search(loaded, start, scope, ceiling);
  }

  adopt(presses: Vector): void {
    const { subproblem } = this;
    if (subproblem) withArena(() => subproblem.offer(subproblem.space.put(presses)));
    this.#early = subproblem ? undefined : presses;
  }

  *#search(loaded: LoadedCode, start: Vector, { slice, seed }: Scope, ceiling: () => number): Work {
    const placed = loaded.space.put(start);
    yield 4 * loaded.space.passNs;
    this.subproblem = new Subproblem(loaded, placed, seed, ceiling);
    this.subproblem.feed = this.feed;
    if (this.#early) this.adopt(this.#early);
    yield 4 * loaded.space.passNs;
    yield* runPortfolio(this.subproblem, slice);
  }
}

const hasWork = ({ isDone, feed }: Target): boolean => !isDone && !feed?.wanted;

/** The search of all targets. It can be run on from wherever it stopped. */
export class Search {
  readonly #loaded: LoadedCode;
  readonly #targets: readonly Target[];
  readonly #turns: Generator<[task: Target, turnNs: number], void>;
  #best: Candidate;
  #least: number;

  constructor(loaded: LoadedCode, starts: readonly Vector[], scope: Scope) {
    this.#loaded = loaded;
    this.#best = starts
      .map((presses) => candidateOf(loaded, presses))
      .reduce((best, other) => (beats(loaded.code.ring, other, best) ? other : best));
    this.#least = costOf(this.#best);
    this.#targets = starts.map(
      (start, i) => new Target(loaded, start, scope, scope.feeds?.[i], () => this.#least),
    );
    this.#turns = roundRobin(
      this.#targets,
      scope.feeds && ((open) => open.map((each) => Number(hasWork(each)))),
    );
  }

  /** Lets it skip all that costs more than a solution that was found elsewhere. */
  lowerCeiling(cost: number): void {
    this.#least = Math.min(this.#least, cost);
  }

  /** Lets local search go on from a solution that was found elsewhere, if it is clear which target that meets. */
  adopt(presses: Vector): void {
    if (this.#targets.length === 1) this.#targets[0].adopt(presses);
  }

  openFeeds(): UnitFeed[] {
    return this.#targets.flatMap(({ isDone, feed }) => (isDone || !feed ? [] : [feed]));
  }

  /** An incumbent is copied out of wasm memory only when it is asked for, and has changed. */
  best(): Candidate {
    const { space, code } = this.#loaded;
    // One target may have carried on another's work, and improved it outside its own turn.
    for (const { subproblem } of this.#targets) this.lowerCeiling(subproblem?.cost ?? this.#least);
    for (const target of this.#targets) {
      const { subproblem } = target;
      if (subproblem?.cost !== this.#least || subproblem.revision === target.copied) continue;
      target.copied = subproblem.revision;
      const found = candidateOf(this.#loaded, space.take(subproblem.best), this.#least);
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
    const isEmpty = (): boolean => this.#least === 0 && this.#loaded.code.objective.minWeight > 0;
    const isEnough = (): boolean => bound !== undefined && this.#least <= Math.max(bound, this.lowerBound());
    let stepBegan = began;
    let stepNs = 0;
    while (!isEmpty() && targets.some(hasWork) && !isEnough()) {
      const [target, turnNs] = this.#turns.next().value as [Target, number];
      this.lowerCeiling(target.subproblem?.cost ?? this.#least);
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
    const search = new Search(loaded, starts, { slice, seed: slice[0] });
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
