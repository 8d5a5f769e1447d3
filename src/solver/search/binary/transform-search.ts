// The method that goes through all solutions of a two-colour component by transform; walsh-hadamard.ts has the source.
// Three things cut the number of blocks, each looked for in the patterns and never assumed from the rule:
// rows that share no button, a projection bound, and symmetry. Cost: at most 2^k scores for k rows.
import { bitAt } from "../../../algebra/bits.ts";
import type { Vector } from "../../../algebra/ring.ts";
import { finish, type Work } from "../../../base/work.ts";
import { GOLDEN } from "../slices.ts";
import { MAX_ENUMERATED_ROWS } from "../split.ts";
import type { Assignment, Code, Component, Method, Subproblem, TieLister } from "../subproblem.ts";
import { inUnits, overlap, TICKS, type Unit } from "../units.ts";
import { clearPivots } from "./echelon.ts";
import { decodeInStages } from "./multistage.ts";
import { lowRankProjections, MAX_PUNCTURED_RANK, planProjections } from "./projection-bound.ts";
import { binaryBasis, puncture } from "./puncturing.ts";
import { type SubcodeCosets, subcodeCosets } from "./subcode-cosets.ts";
import { type Permutation, symmetriesOf } from "./symmetry.ts";
import {
  MAX_TOTAL_COST,
  MAX_TRANSFORMED_ROWS,
  SCORE_NS,
  scan,
  scanSlice,
  transformOf,
} from "./walsh-hadamard.ts";

/** With fewer rows, looking for projections and symmetries costs about as much as scoring everything. */
const MIN_PRUNED_ROWS = 24;
/** From here on, multistage decoding is a small share of even a pruned proof. */
const MIN_STAGED_ROWS = 46;
/** Words of all rows, of which multistage decoding makes a copy. */
const MAX_STAGED_WORDS = 2 ** 21;
/** Each projection keeps a copy of the rows, and makes columns of all buttons again. */
const MAX_PROJECTED_WORDS = 2 ** 15;
/** Each symmetry takes a word for every button, and is made without a pause. */
const MAX_SYMMETRIC_WORDS = 2 ** 12;
/** Enough buttons that nearly every way of pressing them differs from all its images. */
const ORBIT_BUTTONS = 10;
/** With smaller cosets, symmetry costs more than it saves; it also keeps block numbers exact. */
const MIN_SYMMETRIC_COSET_BITS = 12;
/** Listing ties sets up its transform again after about this many bytes of them, counted every few blocks. */
const TIE_BATCH_BYTES = 2 ** 16;
const TIE_BLOCKS = 8;

/** Whether `code` is a two-colour component that is worth a transform, and whose costs fit in its scores. */
function suitsTransform({ objective: { weights }, component, ring }: Code): boolean {
  if (!component || ring.colors !== 2 || component.rows.length <= MAX_ENUMERATED_ROWS) return false;
  const total = weights?.reduce((sum, weight, i) => sum + bitAt(component.mask, i) * Math.abs(weight), 0);
  return (total ?? 0) <= MAX_TOTAL_COST;
}

export const transformSearch: Method = ({ loaded: { code } }) => {
  if (!suitsTransform(code)) return null;
  const { rows, disjointRows } = code.component as Component;
  const disjoint = disjointRows.length;
  const forecastNs = (): number => SCORE_NS * 2 ** (rows.length - disjoint) * (disjoint + 1);
  return { cuts: true, isAnytime: true, forecastNs, search };
};

function* search(assignment: Assignment): Work<boolean> {
  const { rows, places, disjointRows } = assignment.subproblem.loaded.code.component as Component;
  const disjoint = disjointRows.length;
  const isStaged = rows.length >= MIN_STAGED_ROWS && rows.length * places.length <= MAX_STAGED_WORDS;
  if (isStaged && disjoint === 0) yield* decodeInStages(assignment.subproblem);
  if (rows.length - disjoint > MAX_TRANSFORMED_ROWS) return false;
  return yield* disjoint > 0 ? searchWithDisjointRows(assignment, disjointRows) : searchCosets(assignment);
}

/** Units take the stages of the projection bound first, and then every coset in case those do not settle it. */
function* searchCosets(assignment: Assignment): Work<boolean> {
  const { subproblem, slice, feed, report } = assignment;
  const { loaded } = subproblem;
  const basis = yield* loaded.prepared(binaryBasis);
  const isPruned = basis.rows.length >= MIN_PRUNED_ROWS && basis.words <= MAX_PROJECTED_WORDS;
  // Weights are seldom symmetric.
  const seeksSymmetry = isPruned && basis.words <= MAX_SYMMETRIC_WORDS && !loaded.code.objective.weights;
  const symmetries = seeksSymmetry ? yield* symmetriesOf(subproblem) : [];
  const projections = isPruned ? yield* loaded.prepared(lowRankProjections) : [];
  const plan = projections.length > 0 ? yield* planProjections(assignment, projections, symmetries) : null;

  function* everyCoset(): Work<SubcodeCosets | null> {
    const orbits =
      symmetries.length > 0 && (yield* puncture(loaded, fewOrbits(subproblem, basis.pivots, symmetries)));
    const maxRank = Math.min(MAX_PUNCTURED_RANK, basis.rows.length - MIN_SYMMETRIC_COSET_BITS);
    return yield* orbits && orbits.rank <= maxRank
      ? subcodeCosets(subproblem, orbits, symmetries, slice)
      : subcodeCosets(subproblem, { ...basis, rank: 0 }, [], slice);
  }

  let cosets = plan ? null : yield* everyCoset();
  const ns = plan?.lineNs ?? (cosets && cosets.count * cosets.cosetNs);
  if (ns === null) return false;

  function* searchUnit(unit: Unit): Work {
    if (plan) yield* plan.search(unit);
    const first = plan?.ticks ?? 0;
    if (Math.min(unit[1], plan?.end() ?? TICKS) <= first) return;
    // The plan's transforms had the same columns, so this one fits too.
    cosets ??= (yield* everyCoset()) as SubcodeCosets;
    const { count, cosetNs } = cosets;
    // An odd multiplier mixes the cosets that are skipped with the others, so progress is even.
    const cosetAt = (i: number): number => (Math.imul(i, GOLDEN) >>> 0) % count;
    yield* cosets.visit(count, cosetAt, overlap(unit, first, TICKS), (fraction) =>
      report(fraction, count * cosetNs),
    );
    yield* cosets.breakTies();
  }

  yield* inUnits(feed, { ns: ns / slice[1], end: plan?.end }, searchUnit);
  return true;
}

/** A vector of a few buttons that every symmetry takes to themselves. */
function fewOrbits(
  { space }: Subproblem,
  pivots: readonly number[],
  symmetries: readonly Permutation[],
): number {
  const buttons = new Set<number>();
  for (const pivot of pivots) {
    if (buttons.size >= ORBIT_BUTTONS) break;
    buttons.add(pivot);
    for (const symmetry of symmetries) buttons.add(space.arena.u32[symmetry / 4 + pivot]);
  }
  const mask = space.zero();
  for (const button of buttons) space.flip(mask, button);
  return mask;
}

/** Tries every sum of the other rows, and with each takes those disjoint rows that save presses. */
function* searchWithDisjointRows(assignment: Assignment, indices: readonly number[]): Work<boolean> {
  const { subproblem } = assignment;
  const { space, loaded } = subproblem;
  const basis = yield* loaded.prepared(binaryBasis);
  const disjoint = new Set(indices.map((index) => basis.rows[index]));
  const start = yield* clearPivots(space, space.copy(subproblem.best), basis);
  const others = basis.rows.filter((row) => !disjoint.has(row));
  const elsewhere = space.copy(basis.mask);
  for (const row of disjoint) {
    space.add(elsewhere, row);
    yield space.passNs;
  }
  const transform = yield* transformOf(space, [elsewhere, ...disjoint], start, others);
  if (!transform) return false;

  const visit = (choice: bigint): number => {
    const presses = transform.solution(choice);
    let cost = space.cost(presses);
    // On a tie a row is left out, which leaves its pivot, its first button, unpressed.
    for (const row of disjoint) cost = space.kernels.addBestMultiple(space.kind, presses, row, 1, cost);
    subproblem.offer(presses, cost);
    return 2 * basis.rows.length * space.costNs;
  };
  yield* scanSlice(transform, assignment, { limit: () => subproblem.limit(), onlyBest: true, visit });
  return true;
}

/** A batch begins at a block of the transform. Null for a component that is not worth a transform, or is past one. */
export const binaryTies: TieLister = (loaded, start, cost, [from] = [0]) => {
  const { code, space } = loaded;
  if (!suitsTransform(code) || code.quiet.nullity > MAX_TRANSFORMED_ROWS) return null;
  const { rows, mask } = finish(binaryBasis(loaded));
  const transform = finish(transformOf(space, [mask], start, rows));
  if (!transform) return null;
  const found: Vector[] = [];
  const visit = (choice: bigint): number => {
    found.push(space.take(transform.solution(choice)));
    return space.passNs;
  };
  for (let block = from; block < transform.blocks; block += TIE_BLOCKS) {
    if (found.length * space.bytes > TIE_BATCH_BYTES) return { found, next: [block] };
    const end = Math.min(block + TIE_BLOCKS, transform.blocks);
    finish(scan(transform, block, end, { limit: () => cost, onlyBest: true, visit }));
  }
  return { found };
};
