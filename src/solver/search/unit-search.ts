// One worker's part in a search that is shared out in units (units.ts). It runs in turns, and between them its
// thread is free to hear of better solutions and to do other jobs.
import type { Vector } from "../../algebra/ring.ts";
import { clock } from "../../base/clock.ts";
import { holdArena } from "../../wasm/arena.ts";
import type { Candidate } from "../system.ts";
import { Search } from "./driver.ts";
import type { Slice } from "./slices.ts";
import { type Code, LoadedCode } from "./subproblem.ts";
import { type Range, TICKS } from "./units.ts";

export interface Turn {
  /** The cost of the best solution that any worker has found. */
  readonly ceiling: number;
  /** That solution, if this worker has not had it. */
  readonly presses?: Vector;
  /** Only if no tie-break is wanted: the best lower bound of all workers. */
  readonly bound?: number;
  readonly workers: number;
  readonly doneUpTo: number;
  /** The next unit, if the last report wanted one. */
  readonly unit?: Range;
}

export interface TurnReport {
  /** Only if it has changed. */
  readonly best?: Candidate;
  /** No solution costs less than both this and the best of all workers. */
  readonly lowerBound: number;
  /** The ticks from here on need no search. */
  readonly end: number;
  /** The ticks that it asks for next. 0 means that it is still preparing, or at work on its unit. */
  readonly wanted: number;
  /** The fewest ticks that are worth a unit. */
  readonly narrowest: number;
  /** Whether its unit has to be done again. */
  readonly hasDropped: boolean;
}

/** A thread holds one at a time, since it keeps its place in the arena until it is closed. */
export class UnitSearch {
  readonly #loaded: LoadedCode;
  readonly #search: Search;
  readonly #release: () => void;
  #reported: Candidate | undefined;

  /** Searches with the same `seed` make the same random choices. */
  constructor(code: Code, starts: readonly Vector[], slice: Slice, seed: number) {
    const [arena, release] = holdArena();
    this.#release = release;
    try {
      this.#loaded = new LoadedCode(arena, code);
      this.#search = new Search(this.#loaded, starts, slice, seed, true);
    } catch (error) {
      release();
      throw error;
    }
  }

  /** Searches until it wants a unit, or for about `milliseconds`. */
  run({ ceiling, presses, bound, workers, doneUpTo, unit }: Turn, milliseconds: number): TurnReport {
    const search = this.#search;
    search.ceiling = Math.min(search.ceiling, ceiling);
    if (presses) search.adopt(presses);
    for (const feed of search.openFeeds()) {
      Object.assign(feed, { workers, doneUpTo }, unit && { unit: [...unit, TICKS], wanted: 0 });
    }
    const isComplete = search.run(clock.now(), milliseconds, bound);
    const feeds = isComplete ? [] : search.openFeeds();
    const best = search.best();
    const isNew = best !== this.#reported;
    this.#reported = best;
    return {
      best: isNew ? best : undefined,
      lowerBound: search.lowerBound(),
      end: Math.max(0, ...feeds.map(({ end }) => end)),
      wanted: Math.min(TICKS, ...feeds.map(({ wanted }) => wanted)),
      narrowest: Math.min(TICKS, ...feeds.map(({ narrowest }) => narrowest)),
      hasDropped: feeds.some(({ hasDropped }) => hasDropped),
    };
  }

  close(): void {
    try {
      this.#loaded.save?.();
    } finally {
      this.#release();
    }
  }
}
