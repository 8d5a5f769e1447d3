import { byteRing, type Vector } from "../../board/vector.ts";
import type { Arena } from "../../wasm/arena.ts";
import type { Explorer, Headway, Incumbent, Slice } from "../search/explorer.ts";
import type { QuietSpace } from "../system.ts";
import { descend, generatorsOf, hasAtMost, MOST_ENTRIES, visitAll } from "./odometer.ts";
import { PartSearch } from "./part-search.ts";
import { scatter } from "./parts.ts";
import { type Prepared, prepare } from "./prepare.ts";
import { batched, complete, type Steps } from "./steps.ts";

const WHOLE: Slice = [0, 1];
/** Nanoseconds between two looks at the clock, and of one part's turn. */
const PAUSE = 1e6;
const TURN = 2e5;
/** Entries of all patterns from which preparing takes long enough to want a good answer before it. */
const SLOW_ENTRIES = 2 ** 20;
/** Probes change a copy of the rows, so only this many targets of one goal may probe a table of full size. */
const COPIES = 8;

type Progress = { -readonly [Key in keyof Headway]: number };

/** The search with more than two colours. */
export function byteExplorer(quiet: QuietSpace, colors: number): Explorer {
  const { buttons, nullity } = quiet;
  const { weight } = byteRing(colors);
  const entries = nullity * buttons;
  const targets = new WeakMap<Incumbent, number>();

  const generators = generatorsOf(quiet);

  // Preparing costs about as much as visiting this many solutions one by one.
  const few = hasAtMost(quiet, Math.min(buttons + 32, 1024));
  const preparation = prepare(quiet, colors);
  let prepared: Prepared | null | undefined = few ? null : undefined;
  /** Every search carries on the one preparation, so none is lost when a search is dropped. */
  function* ready(): Steps<Prepared | null> {
    while (prepared === undefined) {
      const step = preparation.next();
      if (step.done) prepared = step.value;
      else yield step.value;
    }
    return prepared;
  }

  /** A search for each part. Clears the idle buttons in `presses`. */
  function* begin({ parts, scales, idle }: Prepared, presses: Uint8Array): Steps<PartSearch[]> {
    for (const button of idle) presses[button] = 0;
    const searches: PartSearch[] = [];
    for (const part of parts) {
      const search = new PartSearch(part, presses, colors);
      searches.push(search);
      yield 500 + 4 * part.buttons.length;
      yield* search.bound(presses, scales);
    }
    return searches;
  }

  /** The parts take turns. Only the largest is cut into slices. */
  function* searchParts(
    prepared: Prepared,
    start: Uint8Array,
    best: Incumbent,
    slice: Slice,
    progress: Progress,
  ): Steps {
    const presses = start.slice();
    const searches = yield* begin(prepared, presses);
    progress.lowerBound = searches.reduce((sum, each) => sum - each.count + each.lowerBound, weight(presses));
    targets.set(best, (targets.get(best) ?? 0) + 1);
    const mayProbe = (targets.get(best) ?? 0) * Math.min(entries / MOST_ENTRIES, 1) <= COPIES;
    let others = 0;
    const open = new Map(
      searches.map((search, i) => [
        search,
        batched(
          search.search(i > 0 ? WHOLE : slice, () => best.count - others, mayProbe),
          TURN,
        ),
      ]),
    );
    let unoffered = true;
    let waited = 0;
    while (open.size > 0 && progress.lowerBound <= best.count) {
      let fraction = 1;
      for (const [search, steps] of open) {
        const before = search.presses;
        others = progress.lowerBound - search.lowerBound;
        const { done, value: time } = steps.next();
        progress.lowerBound = others + search.lowerBound;
        if (done) open.delete(search);
        if (search.presses !== before) {
          scatter(presses, search.part, search.presses);
          unoffered = true;
        }
        waited += time;
        // An offer reads every button, which is too dear for each turn of a small part.
        if (unoffered && waited > 4 * buttons) {
          best.offer(presses.slice());
          [unoffered, waited] = [false, 0];
        }
        fraction = Math.min(fraction, search.fraction);
        yield time;
      }
      progress.fraction = fraction;
    }
    best.offer(presses);
  }

  function* explore(start: Uint8Array, best: Incumbent, slice: Slice, progress: Progress): Steps {
    const offer = (presses: Uint8Array): void => best.offer(presses);
    const descended = start.slice();
    if (!prepared && (few || entries > SLOW_ENTRIES)) {
      // The presses that no generator touches are in every solution.
      const untouched = start.slice();
      function* fetch(index: number): Steps<Uint8Array> {
        const pattern = yield* generators.fetch(index);
        for (let i = 0; i < buttons; i++) {
          if (pattern[i] !== 0) untouched[i] = 0;
          if (i % 2 ** 18 === 0) yield Math.min(buttons, PAUSE);
        }
        return pattern;
      }
      yield* descend({ ...generators, fetch }, descended, colors, offer);
      progress.lowerBound = weight(untouched);
    }
    const table = yield* ready();
    if (table) return yield* searchParts(table, start, best, slice, progress);
    while (!few && (yield* descend(generators, descended, colors, offer)));
    yield* visitAll(generators, start, colors, slice, (presses, count, fraction) => {
      if (count <= best.count) offer(presses.slice());
      progress.fraction = fraction;
    });
  }

  function* tiesOfParts(prepared: Prepared, start: Uint8Array, count: number): Generator<Vector, void> {
    const presses = start.slice();
    const searches = complete(begin(prepared, presses));
    // Each part is at its least, which for the largest follows from the others.
    let spare = count - weight(presses);
    for (const search of searches.slice(1)) {
      spare += search.count;
      complete(search.search(WHOLE, () => Infinity, true));
      spare -= search.count;
    }
    if (searches.length === 0 && spare !== 0) return;
    const open: Generator<Uint8Array, void>[] = [];
    for (let depth = 0; depth >= 0; ) {
      const search = searches[depth];
      if (search) {
        open[depth] ??= search.within(search.count + (depth === 0 ? spare : 0));
        const tie = open[depth].next();
        if (!tie.done) {
          scatter(presses, search.part, tie.value);
          depth++;
          continue;
        }
        open.pop();
      } else yield presses.slice();
      depth--;
    }
  }

  return {
    *search(_arena: Arena, start: Uint8Array, best: Incumbent, slice: Slice): Generator<Headway, void> {
      const progress = { fraction: 0, lowerBound: 0 };
      for (const _ of batched(explore(start, best, slice, progress), PAUSE)) yield { ...progress };
      // A finished slice proves nothing about the others, so its bound still matters.
      if (slice[1] > 1) yield { ...progress, fraction: 1 };
    },
    *ties(start: Uint8Array, count: number): Generator<Vector, void> {
      const table = complete(ready());
      if (table) return yield* tiesOfParts(table, start, count);
      const found: Uint8Array[] = [];
      const steps = visitAll(generators, start, colors, WHOLE, (presses, its) => {
        if (its === count) found.push(presses.slice());
      });
      for (const _ of steps) yield* found.splice(0);
      yield* found;
    },
  };
}
