// Branch and bound over the Howell form of a component with more than two colours. It works on the whole coset, since
// the shortest solutions modulo each factor of the colours do not join to the shortest one. A level fixes one pivot,
// which settles the buttons that no later row touches; classes of parallel columns bound what the others cost.
// Cost: at worst one row addition for each solution. See "Branch and bound" in Wikipedia.

import type { Vector } from "../../../algebra/ring.ts";
import { finish, inSteps, STEP_NS, type Work } from "../../../base/work.ts";
import { BranchTree, ColumnClasses, LeafTable } from "../../../wasm/records.ts";
import { quietBits } from "../../system.ts";
import { componentRows } from "../generators.ts";
import { cutDigits, fractionAt, WHOLE } from "../slices.ts";
import type { Assignment, Code, Component, LoadedCode, Method, TieLister } from "../subproblem.ts";
import { inUnits, type Unit } from "../units.ts";
import type { VectorSpace } from "../vectors.ts";

/** The most leaves that are weighed together, and the most bytes of their table, to stay in cache. */
const MAX_TABLED_LEAVES = 256;
const MAX_TABLE_BYTES = 2 ** 18;
/** Listing ties sets up its tree again after this many. */
const TIE_BATCH = 256;

function unprunedNs({ code, space }: LoadedCode): number {
  return 2 ** quietBits(code.quiet) * (space.objective ? space.costNs / 4 : 1 + space.bytes / 32);
}

export const branchAndBound: Method = ({ loaded }) => {
  if (!loaded.code.component || loaded.space.colors === 2) return null;
  const forecastNs = unprunedNs(loaded);
  return { cuts: true, forecastNs: () => forecastNs, search };
};

function* search({ subproblem, slice, feed, report }: Assignment): Work<boolean> {
  const { loaded, space } = subproblem;
  const mostNs = unprunedNs(loaded);
  const radices = radicesOf(loaded.code);
  const presses = space.allocate();
  const tree = yield* treeOver(loaded, presses);
  let spentNs = 0;
  /** The share of the slice that this thread has searched. */
  let searched = 0;

  function* searchUnit(unit: Unit): Work {
    space.copy(subproblem.best, presses);
    subproblem.prove(yield* openTree(loaded, tree, presses, cutDigits(radices, slice, unit)));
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
      report(fraction, Math.min(mostNs, (slice[1] * spentNs) / share));
      yield stepNs;
    }
    searched += (to - from) / of;
  }

  const line = { ns: mostNs / slice[1], setupNs: 10 * space.colors * space.length, isUneven: true };
  yield* inUnits(feed, line, searchUnit);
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
  const { kernels, objective, length, bytes, colors: modulus } = loaded.space;
  const { 0: rows, length: count } = yield* loaded.prepared(componentRows);
  const classes = loaded.space.putCarved(
    ColumnClasses({ objective, rows, count, bytes, modulus }),
    kernels.carveClasses,
  );
  yield* inSteps(length, 100 + 10 * count, (first, more) =>
    kernels.classifyColumns(classes, first, first + more),
  );
  return classes;
}

/** The address of a `LeafTable`, or 0 unless it would be used many times. */
function* leafTable({ space, code }: LoadedCode): Work<number> {
  const radices = radicesOf(code);
  const most = Math.min(MAX_TABLED_LEAVES, MAX_TABLE_BYTES / space.length, 2 ** quietBits(code.quiet) / 64);
  let [level, total] = [radices.length, 1];
  while (total * radices[level - 1] <= most) total *= radices[--level];
  yield 100;
  if (level === radices.length || space.objective) return 0;
  return space.putCarved(LeafTable({ level, total, bytes: space.bytes }), space.kernels.carveLeaves);
}

/** The address of a `BranchTree` over the coset of the solution `vector`, which it changes. */
export function* treeOver(loaded: LoadedCode, vector: number): Work<number> {
  const { space, code } = loaded;
  const { kernels, objective, bytes, colors: modulus } = space;
  const pivots = space.putList((code.component as Component).pivots);
  const { 0: rows, length: capacity } = yield* loaded.prepared(componentRows);
  const leaves = yield* loaded.prepared(leafTable);
  const record = BranchTree({ objective, rows, bytes, capacity, pivots, vector, modulus, leaves });
  return space.putCarved(record, kernels.carveLevels);
}

/** Starts that tree on the digits from `from` up to `to`, and returns a lower bound for the whole coset. */
export function* openTree(
  loaded: LoadedCode,
  tree: number,
  vector: number,
  [from, to]: number[][],
): Work<number> {
  const { kernels, length, colors } = loaded.space;
  const { pivots } = loaded.code.component as Component;
  const classes = yield* loaded.prepared(parallelColumns);
  kernels.openTree(tree, pivots.length, 2 ** 30);
  let lowerBound = 0;
  for (let level = pivots.length - 1; level >= 0; level--) {
    const first = pivots[level];
    kernels.boundLevel(tree, level, first, lowerBound, from[level], to[level]);
    yield* inSteps((pivots[level + 1] ?? length) - first, 10 * colors, (skipped, count) => {
      lowerBound += kernels.boundClasses(classes, first + skipped, first + skipped + count, vector);
    });
  }
  return lowerBound;
}

/** A batch begins at a leaf of the tree, which `from` gives by its digits. */
export const modularTies: TieLister = (loaded, presses, cost, from) => {
  const { code, space } = loaded;
  const [first, to] = cutDigits(radicesOf(code), WHOLE);
  const tree = finish(treeOver(loaded, presses));
  finish(openTree(loaded, tree, presses, [from ?? first, to]));
  const found: Vector[] = [];
  const keep = (): number => found.push(space.take(presses));
  for (const _ of searchTree(space, tree, () => cost, keep)) {
    if (found.length === TIE_BATCH)
      return { found, next: to.map((_, level) => space.kernels.digitAt(tree, level)) };
  }
  return { found };
};
