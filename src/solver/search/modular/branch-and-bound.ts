// Branch and bound over the Howell form of a component with more than two colours. It works on the whole coset, since
// the shortest solutions modulo each factor of the colours do not join to the shortest one. A level fixes one pivot,
// which settles the buttons that no later row touches; classes of parallel columns bound what the others cost.
// Cost: at worst one row addition for each solution. See "Branch and bound" in Wikipedia.

import type { Vector } from "../../../algebra/ring.ts";
import { finish, inSteps, STEP_NS, type Work } from "../../../base/work.ts";
import { withArena } from "../../../wasm/arena.ts";
import { BranchTree, ColumnClasses, LeafTable } from "../../../wasm/records.ts";
import { quietBits } from "../../system.ts";
import { componentRows } from "../generators.ts";
import { cutDigits, fractionAt, type Slice, WHOLE } from "../slices.ts";
import {
  type Code,
  type Component,
  LoadedCode,
  type Method,
  type ProgressReport,
  type Subproblem,
} from "../subproblem.ts";
import { inUnits, type Unit } from "../units.ts";
import type { VectorSpace } from "../vectors.ts";

/** The most leaves that are weighed together, and the most bytes of their table, to stay in cache. */
const MAX_TABLED_LEAVES = 256;
const MAX_TABLE_BYTES = 2 ** 18;
/** Listing ties sets up its tree again after this many. */
const TIE_BATCH = 256;

export const branchAndBound: Method = (subproblem) => {
  const { loaded, space } = subproblem;
  const { component, quiet } = loaded.code;
  if (!component || space.colors === 2) return null;
  const unprunedNs = 2 ** quietBits(quiet) * (space.objective ? space.costNs / 4 : 1 + space.bytes / 32);
  return {
    cuts: true,
    isAnytime: false,
    forecastNs: () => unprunedNs,
    search: (slice, report) => search(subproblem, slice, unprunedNs, report),
  };
};

function* search(
  subproblem: Subproblem,
  slice: Slice,
  unprunedNs: number,
  report: ProgressReport,
): Work<boolean> {
  const { loaded, space } = subproblem;
  const radices = radicesOf(loaded.code);
  const presses = space.allocate();
  const tree = space.arena.alloc(space.kernels.treeBytes(radices.length));
  let spentNs = 0;
  /** The share of the slice that this thread has searched. */
  let searched = 0;

  function* searchUnit(unit: Unit): Work {
    space.copy(subproblem.best, presses);
    subproblem.prove((yield* openTree(loaded, presses, cutDigits(radices, slice, unit), tree)).lowerBound);
    // What the tree finds later loses the tie-break to what it has found.
    let found = Number.POSITIVE_INFINITY;
    const limit = (): number => Math.min(subproblem.limit(), found - 1);
    const onFind = (): void => {
      found = space.cost(presses);
      subproblem.offer(presses, found);
    };
    const [from, to, of] = unit;
    for (const stepNs of searchTree(space, tree, limit, onFind)) {
      spentNs += stepNs;
      const fraction = fractionAt(radices, (level) => space.kernels.digitAt(tree, level), slice);
      const share = searched + Math.max(0, Math.min(fraction, to / of) - from / of);
      report(fraction, Math.min(unprunedNs, (slice[1] * spentNs) / share));
      yield stepNs;
    }
    searched += (to - from) / of;
  }

  const line = { ns: unprunedNs / slice[1], setupNs: 10 * space.colors * space.length, isUneven: true };
  yield* inUnits(subproblem.feed, line, searchUnit);
  return true;
}

function radicesOf({ quiet }: Code): number[] {
  return Array.from({ length: quiet.nullity }, (_, row) => quiet.order(row));
}

/** Calls `onFind` whenever the vector of `tree` holds a solution that costs at most `limit()`, until its end. */
export function* searchTree(space: VectorSpace, tree: number, limit: () => number, onFind: () => void): Work {
  const { kernels } = space;
  for (let reason = 0; reason !== kernels.TREE_FINISHED.value; ) {
    const outcome = kernels.searchTree(tree, limit(), STEP_NS / 2);
    reason = outcome % 4;
    if (reason === kernels.TREE_FOUND.value) onFind();
    yield 200 + (outcome >> 2) + 3 * space.costNs;
  }
}

/** The address of the classes of parallel columns; see assembly/search/modular/parallel-columns.ts. */
function* parallelColumns(loaded: LoadedCode): Work<number> {
  const { arena, kernels, objective, length, bytes, colors: modulus } = loaded.space;
  const { 0: rows, length: count } = yield* loaded.prepared(componentRows);
  const columns = arena.zeroed(length * kernels.PARALLEL_COLUMN_BYTES.value);
  const slotBits = 33 - Math.clz32(length);
  const slots = arena.zeroed(4 << slotBits);
  const classes = arena.put(
    ColumnClasses({ objective, rows, count, bytes, modulus, columns, slots, slotBits }),
  );
  yield* inSteps(length, 100 + 10 * count, (first, more) =>
    kernels.classifyColumns(classes, first, first + more),
  );
  return classes;
}

/** The addresses of a component's pivots, and of a `LeafTable`: 0 unless it would be used many times. */
function* treeTables({ space, code }: LoadedCode): Work<{ pivots: number; leaves: number }> {
  const { arena, kernels } = space;
  const radices = radicesOf(code);
  const pivots = space.putList((code.component as Component).pivots);
  const most = Math.min(MAX_TABLED_LEAVES, MAX_TABLE_BYTES / space.length, 2 ** quietBits(code.quiet) / 64);
  let [level, total] = [radices.length, 1];
  while (total * radices[level - 1] <= most) total *= radices[--level];
  yield 100;
  if (level === radices.length || space.objective) return { pivots, leaves: 0 };
  const groups = Math.ceil(total / 4);
  const [sums, weights] = [
    arena.zeroed(kernels.patternTableBytes(total, space.bytes)),
    arena.alloc(16 * groups),
  ];
  return { pivots, leaves: arena.put(LeafTable({ level, groups, sums, weights, spare: space.allocate() })) };
}

/** A tree over the coset of the solution `vector`, which it changes, for the digits from `from` up to `to`. */
export function* openTree(
  loaded: LoadedCode,
  vector: number,
  [from, to]: readonly (readonly number[])[],
  tree = loaded.space.arena.alloc(loaded.space.kernels.treeBytes(from.length)),
): Work<{ tree: number; lowerBound: number }> {
  const { space, code } = loaded;
  const { arena, kernels, objective, length, bytes, colors: modulus } = space;
  const firsts = (code.component as Component).pivots;
  const { 0: rows, length: depth } = yield* loaded.prepared(componentRows);
  const classes = yield* loaded.prepared(parallelColumns);
  const { pivots, leaves } = yield* loaded.prepared(treeTables);
  const budget = 2 ** 30;
  arena.write(tree, BranchTree({ objective, rows, bytes, depth, pivots, vector, modulus, budget, leaves }));
  kernels.openTree(tree);
  let lowerBound = 0;
  for (let level = depth - 1; level >= 0; level--) {
    const first = firsts[level];
    kernels.boundLevel(tree, level, first, lowerBound, from[level], to[level]);
    yield* inSteps((firsts[level + 1] ?? length) - first, 10 * modulus, (skipped, count) => {
      lowerBound += kernels.boundClasses(classes, first + skipped, first + skipped + count, vector);
    });
  }
  return { tree, lowerBound };
}

/** The solutions of a component that cost `cost`, its least. */
export function* modularTies(code: Code, start: Vector, cost: number): Generator<Vector, void> {
  const radices = radicesOf(code);
  const [first, to] = cutDigits(radices, WHOLE);
  for (let from: number[] | null = first; from; ) {
    const found: Vector[] = [];
    const range: number[][] = [from, to];
    from = withArena((arena) => {
      const loaded = new LoadedCode(arena, code);
      const { space } = loaded;
      const presses = space.put(start);
      const { tree } = finish(openTree(loaded, presses, range));
      const keep = (): number => found.push(space.take(presses));
      for (const _ of searchTree(space, tree, () => cost, keep)) {
        if (found.length === TIE_BATCH) return radices.map((_, level) => space.kernels.digitAt(tree, level));
      }
      return null;
    });
    yield* found;
  }
}
