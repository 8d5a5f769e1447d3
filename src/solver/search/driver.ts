// The entry to the search. It alone watches the clock and reports progress.
import { countPresses } from "../../algebra/objective.ts";
import type { Vector } from "../../algebra/ring.ts";
import { clock } from "../../base/clock.ts";
import { STEP_NS, type Work } from "../../base/work.ts";
import { withArena } from "../../wasm/arena.ts";
import { beats, type Candidate, costOf } from "../system.ts";
import { roundRobin, runPortfolio, type Task } from "./scheduler.ts";
import { type Slice, WHOLE } from "./slices.ts";
import { type Code, LoadedCode, Subproblem } from "./subproblem.ts";
import type { UnitFeed } from "./units.ts";

/** Often enough for a smooth progress bar, and seldom enough to cost nothing. */
const REPORT_EVERY_MS = 30;
/** On a huge board one step is long, so none is begun that looks set to pass the limit by more than this. */
const OVERRUN_MS = 20;

export interface Shortest extends Candidate {
  /** No solution of the whole puzzle costs less. */
  readonly lowerBound: number;
  /** Count and tie-break are proven for the whole puzzle. */
  readonly optimal: boolean;
  /** No solution in the slice is better. */
  readonly complete: boolean;
}

export interface SearchOptions {
  readonly timeLimit: number;
  readonly slice: Slice;
  readonly onProgress?: (fraction: number, best: Shortest) => void;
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

  /** Returns true once the slice is searched, and false if the time is up or every open target wants a unit. */
  run(began: number, timeLimit: number, onProgress?: (fraction: number) => void): boolean {
    const targets = this.#targets;
    const isEmpty = (): boolean => this.#least === 0 && this.#loaded.code.objective.minWeight > 0;
    let reported = began;
    let stepBegan = began;
    let stepNs = 0;
    while (!isEmpty() && targets.some(hasWork)) {
      const [target, turnNs] = this.#turns.next().value as [Target, number];
      this.lowerCeiling(target.subproblem?.cost ?? this.#least);
      stepNs += turnNs;
      if (stepNs < STEP_NS) continue;
      clock.charge(stepNs);
      stepNs = 0;
      const now = clock.now();
      if (now - began + Math.max(0, now - stepBegan - OVERRUN_MS) >= timeLimit) break;
      stepBegan = now;
      if (onProgress && now - reported >= REPORT_EVERY_MS) {
        reported = now;
        onProgress(
          targets.reduce((sum, { subproblem }) => sum + (subproblem?.fraction ?? 0), 0) / targets.length,
        );
      }
    }
    clock.charge(stepNs);
    return isEmpty() || targets.every(({ isDone }) => isDone);
  }
}

/**
 * The shortest solution that the methods of `code` find in time. `starts` has one solution for each solvable
 * target; none is changed, and one of them may come back as the answer.
 */
export function findShortest(code: Code, starts: readonly Vector[], options: SearchOptions): Shortest {
  const began = clock.now();
  return withArena((arena) => {
    const loaded = new LoadedCode(arena, code);
    const { timeLimit, slice, onProgress } = options;
    const search = new Search(loaded, starts, { slice, seed: slice[0] });
    const first = search.best();
    if (code.quiet.nullity === 0) return verdict(first, 0, true, WHOLE);
    const isEmpty = first.count === 0;
    // Even a start with presses may be a quiet pattern, so without a search no bound above 0 is proven.
    if (timeLimit === 0 || isEmpty) return verdict(first, 0, isEmpty, slice);
    const soFar = (complete: boolean): Shortest =>
      verdict(search.best(), search.lowerBound(), complete, slice);
    const shortest = soFar(
      search.run(began, timeLimit, onProgress && ((done) => onProgress(done, soFar(false)))),
    );
    loaded.save?.();
    return shortest;
  });
}

function candidateOf({ code, space }: LoadedCode, presses: Vector, known?: number): Candidate {
  const cost = known ?? withArena(() => space.cost(space.put(presses)));
  const { objective, ring } = code;
  return objective.weights
    ? { presses, count: countPresses(objective, ring, presses), cost }
    : { presses, count: cost };
}

function verdict(best: Candidate, bound: number, complete: boolean, slice: Slice): Shortest {
  const optimal = best.count === 0 || (complete && slice[1] === 1);
  return { ...best, lowerBound: optimal ? costOf(best) : Math.min(bound, costOf(best)), optimal, complete };
}
