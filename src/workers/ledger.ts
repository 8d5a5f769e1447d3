// The books of one shared search: the best solution, and which units are done or out with a worker.
import type { Ring, Vector } from "../algebra/ring.ts";
import type { SearchOptions, Shortest } from "../solver/search/driver.ts";
import type { Slice } from "../solver/search/slices.ts";
import type { Turn, TurnReport } from "../solver/search/unit-search.ts";
import { type Range, TICKS } from "../solver/search/units.ts";
import { type Candidate, costOf } from "../solver/system.ts";
import { mergeSlices } from "./merge.ts";

/** Near the end, units shrink to as little as this share of what a worker asks for, so that all finish together. */
const MIN_TAIL_SHARE = 1 / 8;

/** All that a search needs to go on. It is never changed, so it can be kept without a copy. */
export interface SearchState {
  readonly best: Candidate & { readonly lowerBound: number };
  /** The stretches of the line that are searched, in order and not touching. */
  readonly done: readonly Range[];
  /** The ticks from here on need no search. */
  readonly end: number;
  /** How many seeds workers have had. A search that goes on takes new ones, or it would repeat its random choices. */
  readonly seeds: number;
}

/** What the ledger knows of one worker's search. */
export class Account {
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

export class Ledger {
  /** How many workers it would take. */
  workers = 1;
  #state: SearchState;
  readonly #ring: Ring;
  readonly #slice: Slice;
  readonly #isWhole: boolean;
  readonly #breaksTies: boolean;
  readonly #claims = new Set<Range>();
  #fraction = 0;

  /** `earlier` is where a search of the same slice had come to. */
  constructor(
    ring: Ring,
    { slice, canonical = true }: Omit<SearchOptions, "timeLimit">,
    first: Shortest,
    earlier?: SearchState,
  ) {
    this.#ring = ring;
    this.#slice = slice;
    this.#isWhole = slice[1] === 1 || first.canonical;
    this.#breaksTies = canonical;
    const { done, end, seeds } = earlier ?? { done: [], end: TICKS, seeds: 0 };
    this.#state = { best: first, done, end: first.complete ? 0 : end, seeds };
    if (earlier) this.#offer(earlier.best);
  }

  get state(): SearchState {
    return this.#state;
  }

  get isComplete(): boolean {
    return this.#doneUpTo() >= this.#state.end;
  }

  /** Whether all that was asked for is proven. */
  get isOver(): boolean {
    const { best } = this.#state;
    return this.isComplete || (!this.#breaksTies && best.lowerBound === costOf(best));
  }

  get best(): Shortest {
    const { best } = this.#state;
    const complete = this.isComplete;
    const canonical = complete && (this.#isWhole || best.count === 0);
    return { ...mergeSlices([best], this.#ring.compare, canonical), canonical, complete };
  }

  /** The share of the needed ticks that is done. It jumps up when a better solution makes the line shorter. */
  fraction(): number {
    const { done, end } = this.#state;
    this.#fraction = Math.max(this.#fraction, this.isOver ? 1 : this.#ticksIn(done) / end);
    return this.#fraction;
  }

  /** A seed that no worker of any slice has had. */
  nextSeed(): number {
    const [index, total] = this.#slice;
    this.#state = { ...this.#state, seeds: this.#state.seeds + 1 };
    return index + total * this.#state.seeds;
  }

  hasFreeUnits(): boolean {
    return this.#gap() !== undefined;
  }

  /** What a worker is to do next; undefined if it wants a unit and all that are left are out. */
  turnFor(account: Account): Turn | undefined {
    const { wanted, narrowest } = account;
    const gap = wanted > 0 ? this.#gap() : undefined;
    if (wanted > 0 && !gap) return undefined;
    const { best } = this.#state;
    const presses = best.presses === account.presses ? undefined : best.presses;
    account.presses = best.presses;
    const bound = this.#breaksTies ? undefined : best.lowerBound;
    const turn = { ceiling: costOf(best), presses, bound, workers: this.workers, doneUpTo: this.#doneUpTo() };
    if (!gap) return turn;
    const free = this.#state.end - this.#ticksIn([...this.#state.done, ...this.#claims]);
    const share = Math.max(narrowest, wanted * MIN_TAIL_SHARE, free / this.workers);
    const width = Math.min(wanted, Math.ceil(share));
    const unit: Range = [gap[0], Math.min(gap[1], gap[0] + width)];
    this.#claims.add(unit);
    account.unit = unit;
    account.wanted = 0;
    return { ...turn, unit };
  }

  record(account: Account, { best, lowerBound, end, wanted, narrowest, hasDropped }: TurnReport): void {
    this.#offer({ ...(best ?? this.#state.best), lowerBound });
    const state = this.#state;
    if (state.best.presses === best?.presses) account.presses = best.presses;
    const finished = wanted > 0 && !hasDropped && account.unit;
    const done = finished ? joined([...state.done, finished]) : state.done;
    this.#state = { ...state, done, end: Math.min(state.end, end) };
    if (wanted > 0) this.release(account);
    Object.assign(account, { wanted, narrowest });
  }

  /** Takes back a worker's unit, which is handed out again unless it is done. */
  release(account: Account): void {
    if (account.unit) this.#claims.delete(account.unit);
    account.unit = undefined;
  }

  #offer(found: SearchState["best"]): void {
    const best = mergeSlices([this.#state.best, found], this.#ring.compare, false);
    this.#state = { ...this.#state, best };
  }

  #doneUpTo(): number {
    const [first] = this.#state.done;
    return first?.[0] === 0 ? first[1] : 0;
  }

  #ticksIn(ranges: readonly Range[]): number {
    const { end } = this.#state;
    return ranges.reduce((sum, [from, to]) => sum + Math.min(to, end) - Math.min(from, end), 0);
  }

  /** The first stretch that is neither done nor out. */
  #gap(): Range | undefined {
    const { done, end } = this.#state;
    const taken = joined([[0, 0], ...done, ...this.#claims, [end, TICKS]]);
    return taken.length > 1 ? [taken[0][1], taken[1][0]] : undefined;
  }
}
