// How the workers of one call share a slice. The method that can split its work (it *cuts*) numbers that work from 0
// to `TICKS`, in the order in which one thread would do it. That is its *line*, and a *unit* is a range of it. A worker
// prepares once and then takes unit after unit, while the other methods run on beside it.
import type { Work } from "../../base/work.ts";
import { MAX_OVERRUN, MAX_STRETCH, TURN_NS, UNIT_NS } from "./tuning.ts";

/** Raise this whenever a method lays out its line differently, so that old checkpoints are searched anew. */
export const LINE_VERSION = 2;
export const TICKS = 2 ** 52;

/** The part of some work from `from / of` up to `to / of`. */
export type Unit = readonly [from: number, to: number, of: number];
export type Range = readonly [from: number, to: number];

export const ALL: Unit = [0, TICKS, TICKS];

/** The items of `range` that fall to `unit`. Units that join up get items that join up. */
export function narrow([first, last]: Range, [from, to, of]: Unit): Range {
  if (to - from === of) return [first, last];
  const edge = (tick: number): number =>
    first + Number((BigInt(last - first) * BigInt(tick) + BigInt(of - 1)) / BigInt(of));
  return [edge(from), edge(to)];
}

/** What lies of `range` between `first` and `last`, as a unit of that stretch. */
export function overlap([from, to]: Range | Unit, first: number, last: number): Unit {
  const place = (tick: number): number => Math.min(Math.max(tick, first), last) - first;
  return [place(from), place(to), last - first];
}

/** Carries units to the method that cuts for one target, and back what became of them. */
export class UnitFeed {
  /** False while a unit's best solution would be of no use, because other components are not settled. */
  isOpen = true;
  /** How many threads share the line. */
  workers = 1;
  /** All ticks below this have been searched, by whichever worker. */
  doneUpTo = 0;
  /** The ticks from here on hold nothing within the limit. */
  end = TICKS;
  /** The ticks that the method asks for; 0 while it is preparing or has a unit. */
  wanted = 0;
  /** The ticks of one piece that cannot be cut. A narrower unit would be empty, and pass for progress. */
  narrowest = 1;
  unit: Unit | undefined;
  /** Whether the last unit was given back unfinished. */
  hasDropped = false;
}

/** What a method says of its line. */
export interface Line {
  /** What all of it would take, with nothing skipped. */
  readonly ns: number;
  /** What any unit takes, however narrow. */
  readonly setupNs?: number;
  /** How many pieces it has that cannot be cut. */
  readonly items?: number;
  /** Whether pruning may make one stretch far quicker than the next. */
  readonly isUneven?: boolean;
  /** See `UnitFeed.end`. */
  end?(): number;
}

/**
 * Searches all of a line or, with a feed, each unit that comes. Only the thread that hands out units knows when all are
 * done, so it then returns only if `search` gives up by returning false, and that unit never counts as done.
 * `search` must not allocate for each unit, and must offer all that it finds before it ends.
 */
export function* inUnits(
  feed: UnitFeed | undefined,
  line: Line,
  search: (unit: Unit) => Work<unknown>,
): Work {
  if (!feed) return void (yield* search(ALL));
  const targetNs = Math.max(UNIT_NS, 8 * (line.setupNs ?? 0));
  const forecast = (TICKS * targetNs) / line.ns;
  const narrowest = Math.max(1, Math.ceil(TICKS / (line.items ?? TICKS)));
  feed.narrowest = narrowest;
  const widest = line.isUneven ? TICKS : MAX_STRETCH * forecast;
  for (let width = forecast; ; ) {
    while (!feed.isOpen) yield TURN_NS;
    width = Math.min(TICKS, Math.max(narrowest, Math.ceil(Math.min(width, widest))));
    feed.wanted = width;
    feed.end = line.end?.() ?? TICKS;
    while (!feed.unit) yield TURN_NS;

    const ticks = feed.unit[1] - feed.unit[0];
    let spentNs = 0;
    feed.hasDropped = false;
    for (const steps = search(feed.unit); !feed.hasDropped; ) {
      const step = steps.next();
      if (step.value === false) return;
      if (step.done) break;
      spentNs += step.value;
      yield step.value;
      feed.hasDropped = !!line.isUneven && ticks > narrowest && spentNs > MAX_OVERRUN * targetNs;
    }
    feed.unit = undefined;
    width = Math.min(4 * width, (ticks * targetNs) / (spentNs + 1));
  }
}
