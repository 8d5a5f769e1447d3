// The state of a search that workers share: the best solution, and which units are done, taken or still to do.
import type { Ring, Vector } from "../algebra/ring.ts";
import type { SearchOptions, Shortest } from "../solver/search/driver.ts";
import type { Turn, TurnReport } from "../solver/search/unit-search.ts";
import { type Range, TICKS } from "../solver/search/units.ts";
import { beats, type Candidate, costOf } from "../solver/system.ts";

/** Near the end, units shrink to as little as this share of what a worker asks for, so that all finish together. */
const MIN_TAIL_SHARE = 1 / 8;

/** All that a search needs to go on. It is never changed, so it can be kept without a copy. */
export interface SearchState {
  readonly best: Candidate;
  readonly lowerBound: number;
  /** The ranges of ticks that are searched, in order and not touching. */
  readonly done: readonly Range[];
  /** The ticks from here on need no search. */
  readonly end: number;
  /** How many seeds workers have had. A resumed search takes new ones, or it would repeat its random choices. */
  readonly seeds: number;
}

/** What the queue knows of one worker. `wanted` and `narrowest` are those of its last report. */
export class WorkerState {
  unit: Range | undefined;
  wanted = 0;
  narrowest = 1;
  /** The last solution that it found or was told of. */
  presses: Vector | undefined;
}

function joined(ranges: readonly Range[]): Range[] {
  const result: [number, number][] = [];
  for (const [from, to] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else result.push([from, to]);
  }
  return result;
}

export class UnitQueue {
  /** How many workers the search would take. */
  workers = 1;
  state: SearchState;
  readonly #ring: Ring;
  readonly #options: Omit<SearchOptions, "timeLimit">;
  readonly #taken = new Set<Range>();
  #fraction = 0;

  /** `earlier` is where a search of the same slice had come to. */
  constructor(ring: Ring, options: Omit<SearchOptions, "timeLimit">, first: Shortest, earlier?: SearchState) {
    this.#ring = ring;
    // With a single solution, or no press needed, even a slice is the whole.
    this.#options = first.canonical ? { slice: [0, 1] } : options;
    this.state = earlier ?? { best: first, lowerBound: 0, done: [], end: TICKS, seeds: 0 };
    this.#update(first, first.lowerBound, first.complete ? 0 : TICKS);
  }

  /** Whether all that was asked for is proven. */
  get isOver(): boolean {
    const { best, lowerBound, end } = this.state;
    return this.#doneUpTo() >= end || (this.#options.canonical === false && lowerBound === costOf(best));
  }

  get best(): Shortest {
    const { best, lowerBound, end } = this.state;
    const complete = this.#doneUpTo() >= end;
    const canonical = complete && (this.#options.slice[1] === 1 || best.count === 0);
    return { ...best, lowerBound: canonical ? costOf(best) : lowerBound, canonical, complete };
  }

  /** The share of the needed ticks that is done. It jumps up when a better solution moves the end. */
  fraction(): number {
    const { done, end } = this.state;
    this.#fraction = Math.max(this.#fraction, this.isOver ? 1 : this.#ticksIn(done) / end);
    return this.#fraction;
  }

  /** A seed that no worker of any slice has had. */
  nextSeed(): number {
    const [index, total] = this.#options.slice;
    this.state = { ...this.state, seeds: this.state.seeds + 1 };
    return index + total * this.state.seeds;
  }

  /** The first range that is neither done nor taken. */
  firstFree(): Range | undefined {
    const { done, end } = this.state;
    const taken = joined([[0, 0], ...done, ...this.#taken, [end, TICKS]]);
    return taken.length > 1 ? [taken[0][1], taken[1][0]] : undefined;
  }

  /** What a worker is to do next; undefined if it wants a unit and all that are left are taken. */
  turnFor(worker: WorkerState): Turn | undefined {
    const { wanted, narrowest } = worker;
    const { best, lowerBound, done, end } = this.state;
    if (wanted > 0) {
      const free = this.firstFree();
      if (!free) return undefined;
      const left = end - this.#ticksIn([...done, ...this.#taken]);
      const share = Math.max(narrowest, wanted * MIN_TAIL_SHARE, left / this.workers);
      worker.unit = [free[0], Math.min(free[1], free[0] + Math.min(wanted, Math.ceil(share)))];
      this.#taken.add(worker.unit);
    }
    const presses = best.presses === worker.presses ? undefined : best.presses;
    Object.assign(worker, { presses: best.presses, wanted: 0 });
    return {
      ceiling: costOf(best),
      presses,
      bound: this.#options.canonical === false ? lowerBound : undefined,
      workers: this.workers,
      doneUpTo: this.#doneUpTo(),
      unit: wanted > 0 ? worker.unit : undefined,
    };
  }

  record(worker: WorkerState, { best, lowerBound, end, wanted, narrowest, hasDropped }: TurnReport): void {
    this.#update(best, lowerBound, end, wanted > 0 && !hasDropped ? worker.unit : undefined);
    if (this.state.best === best) worker.presses = best.presses;
    if (wanted > 0) this.release(worker);
    Object.assign(worker, { wanted, narrowest });
  }

  /** Takes back a worker's unit, which is handed out again unless it is done. */
  release(worker: WorkerState): void {
    if (worker.unit) this.#taken.delete(worker.unit);
    worker.unit = undefined;
  }

  #update(found: Candidate | undefined, bound: number, end: number, finished?: Range): void {
    const { state } = this;
    const best = found && beats(this.#ring, found, state.best) ? found : state.best;
    const lowerBound = Math.min(Math.max(state.lowerBound, bound), costOf(best));
    const done = finished ? joined([...state.done, finished]) : state.done;
    this.state = { best, lowerBound, done, end: Math.min(state.end, end), seeds: state.seeds };
  }

  #doneUpTo(): number {
    const [first] = this.state.done;
    return first?.[0] === 0 ? first[1] : 0;
  }

  #ticksIn(ranges: readonly Range[]): number {
    const { end } = this.state;
    return ranges.reduce((sum, [from, to]) => sum + Math.min(to, end) - Math.min(from, end), 0);
  }
}
