// What the methods of the search share. The solutions of a board are a coset of the code of quiet patterns,
// and the search looks for the lightest vector in it.
import type { Incidence } from "../../algebra/incidence.ts";
import type { Objective } from "../../algebra/objective.ts";
import type { Ring, Vector } from "../../algebra/ring.ts";
import type { Work } from "../../base/work.ts";
import type { Shape } from "../../board/types.ts";
import type { Arena } from "../../wasm/arena.ts";
import type { QuietSpace } from "../system.ts";
import type { Slice } from "./slices.ts";
import type { UnitFeed } from "./units.ts";
import { VectorSpace } from "./vectors.ts";

/** The quiet patterns of a puzzle or of one of its components. A `Puzzle` keeps it from solve to solve. */
export interface Code {
  readonly ring: Ring;
  readonly objective: Objective;
  readonly quiet: QuietSpace;
  /** The shape of the whole puzzle's presses, in which methods look for structure. */
  readonly shape: Shape;
  /** The equations that the code solves, if they are sparse enough for the methods that work on them. */
  readonly checks?: ParityChecks;
  readonly methods: readonly Method[];
  /** The largest basis that is written out. */
  readonly maxBasisBits: number;
  /** The most entries of the tables of a join tree, beyond a few for each edge. */
  readonly maxTableEntries: number;
  readonly component?: Component;
}

/** A puzzle's incidence matrix, without the cells whose value does not matter and the buttons that stay unpressed. */
export interface ParityChecks {
  readonly incidence: Incidence;
  readonly cells: number;
  readonly ignored: Uint32Array | null;
  readonly idle: Uint32Array | null;
}

/** Quiet patterns that share no button with any others, in reduced form and cut down to their own buttons. */
export interface Component {
  readonly rows: readonly Vector[];
  /** With more than two colours, the columns from one pivot up to the next are touched by no later row. */
  readonly pivots: readonly number[];
  /** Which unit of the puzzle's vectors each of its own is: a word with two colours, and a byte with more. */
  readonly places: Uint32Array;
  /** With two colours, the bits of those words that are its buttons. */
  readonly mask: Uint32Array;
  /** With two colours, rows that share no button with one another, so that each can be chosen on its own. */
  readonly disjointRows: readonly number[];
}

/** A way to search. It gives null for a subproblem that it does not suit. */
export type Method = (subproblem: Subproblem) => Run | null;

/** One method at work on one subproblem. */
export interface Run {
  /** Whether it can search just a slice. Only the first such method of the list is used; all others run beside it. */
  readonly cuts?: boolean;
  /** Lets a method that does not cut take over the slices and units, if it finds itself the faster. The last wins. */
  claimsSlices?(): Work<boolean>;
  /** Whether it gives good solutions or bounds long before it ends. */
  readonly isAnytime?: boolean;
  /** What it takes to get the first of those, where that is a pass over the whole puzzle. */
  readonly warmUpNs?: number;
  /** What searching all slices is expected to take, until `search` reports something better. By default, for ever. */
  forecastNs?(): number;
  /**
   * Offers solutions and proves bounds. Returns true once nothing in its slice can beat the limit, or false to give up.
   * It pauses every millisecond or so, and may be dropped at any pause. It never reads the clock, so more time only
   * ever continues the same work.
   */
  search(assignment: Assignment): Work<boolean>;
}

/** What a method is to search. All but the one that cuts get the whole. */
export interface Assignment {
  readonly subproblem: Subproblem;
  readonly slice: Slice;
  /** Where workers share the slice, the units come from here. */
  readonly feed?: UnitFeed;
  /** Takes the share of the slice that is done, and a new forecast for all slices. */
  report(fraction: number, forecastNs: number): void;
}

/** A batch of the solutions of a component that cost `cost`, its least, and the place where the next batch begins. */
export type TieLister = (loaded: LoadedCode, start: number, cost: number, from?: number[]) => TieBatch | null;
type TieBatch = { readonly found: Vector[]; readonly next?: number[] };

/** A paused job that whichever target needs it may run on. */
interface Shared {
  readonly steps: Work<unknown>;
  end?: IteratorReturnResult<unknown>;
}

/** A code in wasm memory, for the length of one search. All targets of a goal share it. */
export class LoadedCode {
  readonly code: Code;
  readonly space: VectorSpace;
  /** Is called as the search ends, to copy out work that the next one can continue. */
  save: (() => void) | undefined;
  readonly #prepared = new Map<unknown, Shared>();
  readonly #holders = new Map<object, Shared>();

  constructor(arena: Arena, code: Code) {
    this.code = code;
    this.space = new VectorSpace(arena, code.quiet.buttons, code.ring.colors, code.objective);
  }

  /** What `prepare` makes of this code. It runs only once, carried on by whichever target is asking. */
  *prepared<Result>(prepare: (loaded: LoadedCode) => Work<Result>): Work<Result> {
    const entry = this.#prepared.get(prepare) ?? { steps: prepare(this) };
    this.#prepared.set(prepare, entry);
    while (!entry.end) {
      const step = entry.steps.next();
      if (step.done) entry.end = step;
      else yield step.value;
    }
    return entry.end.value as Result;
  }

  /** Runs `work`, which needs `resource` to itself. A target that has to wait for it carries on the one that holds it. */
  *exclusively<Result>(resource: object, work: Work<Result>): Work<Result> {
    const holders = this.#holders;
    const own: Shared = { steps: work };
    while (!own.end) {
      const holder = holders.get(resource) ?? own;
      holders.set(resource, holder);
      const step = holder.steps.next();
      if (step.done) holders.delete(resource);
      if (step.done) holder.end = step;
      else yield step.value;
    }
    return own.end.value as Result;
  }
}

/** The search of one coset: its incumbent, which is the best solution so far, and its lower bound. */
export class Subproblem {
  readonly loaded: LoadedCode;
  readonly space: VectorSpace;
  /** Differs from slice to slice, so that randomised methods do not all make the same choices. */
  readonly seed: number;
  /** The address of the incumbent. */
  readonly best: number;
  cost: number;
  /** How often the incumbent has changed. */
  revision = 0;
  /** No solution, in any slice, costs less. */
  lowerBound = 0;
  /** The share of the slice that is done, and what the rest of it is expected to take. */
  fraction = 0;
  remainingNs = Number.POSITIVE_INFINITY;
  /** The address of the solution that the search began with. It never changes, so slices can be cut from it. */
  readonly start: number;
  readonly #ceiling: () => number;

  /** `ceiling` gives the most that a solution may cost and still be of use to the search around this one. */
  constructor(loaded: LoadedCode, start: number, seed: number, ceiling: () => number) {
    this.loaded = loaded;
    this.space = loaded.space;
    this.seed = seed;
    this.start = start;
    this.best = this.space.copy(start);
    this.cost = this.space.cost(start);
    this.#ceiling = ceiling;
  }

  /** The most that a solution may cost and still matter. It never rises. */
  limit(): number {
    return Math.min(this.cost, this.#ceiling());
  }

  /** Keeps a copy of `presses` if they cost less, or as much and win the tie-break. */
  offer(presses: number, cost = this.space.cost(presses)): void {
    if ((cost - this.cost || this.space.compare(presses, this.best)) >= 0) return;
    this.space.copy(presses, this.best);
    this.cost = cost;
    this.revision++;
  }

  /** Records that every solution that costs less than `bound`, in any slice, was offered or was past the limit. */
  prove(bound: number): void {
    this.lowerBound = Math.max(this.lowerBound, Math.min(bound, this.cost, this.limit() + 1));
  }
}
