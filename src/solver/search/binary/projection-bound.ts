// Pruning by a projection bound. Split the buttons into classes on which the code has low rank. A solution's presses
// are the sum of its presses in each class, so a short one is among the shortest in some class. Only the cosets
// that extend those need a visit, and whatever is left has at least the sum of the counts that each class has reached.
// It is the argument of Brouwer and Zimmermann (see ../information-sets.ts), with whole classes for sets.
// Cost: one transform for each class, then about 2^(-k/m) of the 2^k solutions for m classes.

import type { Work } from "../../../base/work.ts";
import { withArena } from "../../../wasm/arena.ts";
import type { Assignment, LoadedCode, Subproblem } from "../subproblem.ts";
import { overlap, TICKS, type Unit } from "../units.ts";
import { clearPivots } from "./echelon.ts";
import { type PuncturedCode, parityClasses, puncture } from "./puncturing.ts";
import { type SubcodeCosets, subcodeCosets } from "./subcode-cosets.ts";
import type { Permutation } from "./symmetry.ts";
import { SCORE_NS, scoreBlocks, transformOf } from "./walsh-hadamard.ts";

/** A coset's number is one word. */
export const MAX_PUNCTURED_RANK = 32;
/** Smaller cosets cost more to set up than to score. */
const MIN_COSET_BITS = 9;
/** A class lists at most one coset in this many. If a proof needs more, pruning saves little. */
const LISTED_SHARE = 32;
/** A list is this many times as long as a proof on a random board needs, for slices that hold no short solution. */
const LIST_MARGIN = 16;
/** These bound the memory of a list, which has a tally for each cost up to half that of all buttons. */
const MAX_LISTED = 2 ** 19;
const MAX_LISTED_COST = 2 ** 21;

/** The cosets that have the same number of presses within one class. */
interface Layer {
  readonly count: number;
  readonly cosets: Uint32Array;
}

/** A class's lowest layers, and a count that all its other cosets reach. */
interface Shortlist {
  readonly layers: Layer[];
  readonly beyond: number;
}

/** A layer to go through, what it and all before it take, and the presses of every solution left after it. */
interface Stage {
  readonly cosets: SubcodeCosets;
  readonly layer: Layer;
  readonly totalNs: number;
  readonly bound: number;
  /** The layer's cosets that symmetry leaves, once they are needed. */
  lowest?: ArrayLike<number>;
}

/** The stages, placed on the line of ticks that units are cut from (../units.ts). A search of every solution follows. */
export interface ProjectionPlan {
  /** Where the last stage ends. */
  readonly ticks: number;
  /** What the whole line would take in all slices. */
  readonly lineNs: number;
  /** Where the bound passes the present limit; the end of the line if the lists run out first. */
  end(): number;
  search(unit: Unit): Work;
}

/** The code punctured to each parity class, or none unless all have a rank that makes pruning pay. */
export function* lowRankProjections(loaded: LoadedCode): Work<PuncturedCode[]> {
  const projections: PuncturedCode[] = [];
  for (const mask of yield* loaded.prepared(parityClasses)) {
    const punctured = yield* puncture(loaded, mask);
    if (punctured.rank > Math.min(MAX_PUNCTURED_RANK, punctured.rows.length - MIN_COSET_BITS)) return [];
    projections.push(punctured);
  }
  return projections;
}

function* shortlistOf(
  { space, best }: Subproblem,
  punctured: PuncturedCode,
  classes: number,
  onWork: (workNs: number) => void,
): Work<Shortlist> {
  const { arena, kernels } = space;
  const { rows, rank, mask } = punctured;
  const start = yield* clearPivots(space, space.copy(best), punctured);
  const transform = yield* transformOf(space, [mask], start, rows.slice(-rank));
  if (!transform || transform.buttons > MAX_LISTED_COST) return { layers: [], beyond: 0 };
  const share = Math.min(1 / LISTED_SHARE, LIST_MARGIN / 2 ** Math.floor(rows.length / classes));
  const room = Math.min(Math.ceil(share * 2 ** rank), MAX_LISTED);
  let limit = Math.floor(transform.buttons / 2);
  const list = arena.zeroed(kernels.shortlistBytes(limit, room));
  kernels.openShortlist(list, limit, room);
  for (let block = 0; block < transform.blocks; ) {
    const [next, hits] = scoreBlocks(transform, block, transform.blocks, limit, false);
    const first = (next - 1) * 2 ** transform.blockBits;
    if (hits) limit = withArena(() => kernels.addToShortlist(list, arena.put(hits), hits.length / 2, first));
    onWork((next - block) * transform.blockNs);
    yield (next - block) * transform.blockNs + 1000;
    block = next;
  }

  const [sorted, ends] = [arena.alloc(4 * room), arena.alloc(4 * (limit + 1))];
  kernels.sortShortlist(list, sorted, ends);
  const layers: Layer[] = [];
  let from = 0;
  arena.takeWords(ends, limit + 1).forEach((to, count) => {
    if (to > from) layers.push({ count, cosets: arena.takeWords(sorted + 4 * from, to - from) });
    from = to;
  });
  return { layers, beyond: limit + 1 };
}

/** The fewest presses of a solution that lies in none of the cosets taken from `lists` so far. */
function boundOf(lists: readonly Shortlist[]): number {
  return lists.reduce((sum, { layers, beyond }) => sum + (layers[0]?.count ?? beyond), 0);
}

/** Takes layers so that all classes get equal work. The order depends on no solution found, so slices agree. */
function planStages(all: readonly SubcodeCosets[], lists: readonly Shortlist[]): Stage[] {
  const queues = lists.map(({ layers }, i) => ({ cosets: all[i], layers, spentNs: 0 }));
  const spentAfter = ({ cosets, layers, spentNs }: (typeof queues)[0]): number =>
    spentNs + (layers[0]?.cosets.length ?? Number.POSITIVE_INFINITY) * cosets.cosetNs;
  const stages: Stage[] = [];
  for (let totalNs = 0; ; ) {
    const queue = queues.reduce((a, b) => (spentAfter(b) < spentAfter(a) ? b : a));
    queue.spentNs = spentAfter(queue);
    const layer = queue.layers.shift();
    if (!layer) return stages;
    totalNs += layer.cosets.length * queue.cosets.cosetNs;
    stages.push({ cosets: queue.cosets, layer, totalNs, bound: boundOf(lists) });
  }
}

/** Makes the lists for a search by way of `projections`. Null if a transform would be too big. */
export function* planProjections(
  { subproblem, slice, feed, report }: Assignment,
  projections: readonly PuncturedCode[],
  symmetries: readonly Permutation[],
): Work<ProjectionPlan | null> {
  const bits = projections[0].rows.length;
  // Until the lists tell better: a proof tends to take a few hundred cosets.
  const guessNs = SCORE_NS * 2 ** (bits - projections[0].rank + 8);
  // Every slice makes all the lists.
  const listsNs = slice[1] * projections.reduce((sum, { rank }) => sum + SCORE_NS * 2 ** rank, 0);
  let listedNs = 0;
  const onListed = (workNs: number): void => {
    listedNs += slice[1] * workNs;
    report(Math.min(listedNs, listsNs) / (listsNs + guessNs), listsNs + guessNs);
  };
  onListed(0);
  const all: SubcodeCosets[] = [];
  const lists: Shortlist[] = [];
  for (const punctured of projections) {
    const cosets = yield* subcodeCosets(subproblem, punctured, symmetries, slice);
    if (!cosets) return null;
    all.push(cosets);
    lists.push(yield* shortlistOf(subproblem, punctured, projections.length, onListed));
    subproblem.prove(boundOf(lists));
  }

  const firstBound = boundOf(lists);
  const stages = planStages(all, lists);
  const unprunedNs = SCORE_NS * 2 ** bits;
  const stagesNs = stages.at(-1)?.totalNs ?? 0;
  const lineNs = stagesNs + unprunedNs;
  const tickAt = (ns: number): number => Math.floor((ns / lineNs) * TICKS);

  /** What comes on the line before the bound passes the limit. */
  function neededNs(): number {
    const limit = subproblem.limit();
    return firstBound > limit ? 0 : (stages.find(({ bound }) => bound > limit)?.totalNs ?? lineNs);
  }

  function* search(unit: Unit): Work {
    let beforeNs = 0;
    for (const stage of stages) {
      const totalNs = neededNs();
      if (beforeNs >= totalNs) break;
      const part = overlap(unit, tickAt(beforeNs), tickAt(stage.totalNs));
      if (part[0] < part[1]) {
        stage.lowest ??= yield* stage.cosets.lowestOf(stage.layer.cosets);
        const { lowest } = stage;
        const onFraction = (fraction: number): void => {
          const doneNs = beforeNs + fraction * (stage.totalNs - beforeNs);
          report((listedNs + doneNs) / (listedNs + totalNs), listedNs + totalNs);
        };
        yield* stage.cosets.visit(lowest.length, (i) => lowest[i], part, onFraction);
      }
      beforeNs = stage.totalNs;
      const isDone = tickAt(beforeNs) <= (feed?.doneUpTo ?? TICKS);
      if (isDone && slice[1] === 1) subproblem.prove(stage.bound);
    }
    // Also when the lists ran out: another slice may have stopped sooner, and rely on these cosets' images.
    for (const cosets of all) yield* cosets.breakTies();
  }

  return { ticks: tickAt(stagesNs), lineNs, end: () => tickAt(neededNs()), search };
}
