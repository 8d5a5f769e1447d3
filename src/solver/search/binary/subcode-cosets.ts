// Goes through a component's solutions one coset of a subcode at a time. Those that agree on the buttons of a
// punctured code are one such coset. It is numbered by its choice of that code's rows, at most 32, and is a run
// of blocks of the transform, in tie-break order. Where a symmetry takes one coset to another, only one is scored.
import { inSteps, type Work } from "../../../base/work.ts";
import { cutter, type Slice } from "../slices.ts";
import type { Subproblem } from "../subproblem.ts";
import { narrow, overlap, type Range, type Unit } from "../units.ts";
import { clearPivots } from "./echelon.ts";
import { binaryBasis, type PuncturedCode } from "./puncturing.ts";
import type { Permutation } from "./symmetry.ts";
import { type CosetTransform, scan, transformOf } from "./walsh-hadamard.ts";

/** Up to this many ties in one scan, it is quicker to permute each than to score the images of their coset. */
const MAX_PERMUTED_TIES = 64;
/** What a symmetry does to the numbers of cosets; see assembly/search/binary/geometry.ts. */
const MAP_BYTES = 4 * 33;

export interface SubcodeCosets {
  readonly count: number;
  /** What going through one coset takes. */
  readonly cosetNs: number;
  /** Scores this slice's share of `unit` of a list of `length` cosets. `onFraction` hears how far into the list it is. */
  visit(
    length: number,
    cosetAt: (index: number) => number,
    unit: Unit,
    onFraction: (fraction: number) => void,
  ): Work;
  /** Those of `cosets` that are not skipped for a symmetry. */
  lowestOf(cosets: Uint32Array): Work<ArrayLike<number>>;
  /** Scores the skipped images of the cosets with many ties for the fewest presses, since they may win the tie-break. */
  breakTies(): Work;
}

/** Null if the transform would be too big. */
export function* subcodeCosets(
  subproblem: Subproblem,
  punctured: PuncturedCode,
  symmetries: readonly Permutation[],
  slice: Slice,
): Work<SubcodeCosets | null> {
  const { space, loaded } = subproblem;
  const { arena, kernels, bytes } = space;
  const { rows, pivots, mask, rank } = punctured;
  const subcodeRows = rows.length - rank;
  const start = yield* clearPivots(space, space.copy(subproblem.best), punctured);
  const buttons = (yield* loaded.prepared(binaryBasis)).mask;
  const transform = yield* transformOf(space, [buttons], start, rows, subcodeRows);
  if (!transform) return null;
  subproblem.prove(transform.floor);

  const kept: Permutation[] = [];
  const [image, maps] = [space.allocate(), arena.alloc(MAP_BYTES * symmetries.length)];
  const vectors = space.putList([start, ...rows.slice(subcodeRows)]);
  const ownPivots = space.putList(pivots.slice(subcodeRows));
  for (const symmetry of symmetries) {
    yield 20 * bytes;
    kernels.permuteBits(mask, bytes, symmetry, image);
    if (space.compare(image, mask) !== 0) continue;
    kernels.mapCosets(symmetry, vectors, ownPivots, rank, maps + MAP_BYTES * kept.length);
    kept.push(symmetry);
  }
  const isLowest = (coset: number): boolean => kernels.isLowestCoset(maps, kept.length, coset);

  const blocks = transform.blocks / 2 ** rank;
  const cut = cutter(blocks, slice);
  const skipNs = 100 + 100 * kept.length;
  /** The cosets that hold too many solutions of `tiedPresses` presses to permute each. */
  const tied: number[] = [];
  let tiedPresses = Number.POSITIVE_INFINITY;
  const scoredImages = new Set<number>();

  function* visit(...[length, cosetAt, unit, onFraction]: Parameters<SubcodeCosets["visit"]>): Work {
    // A unit may begin and end inside a coset.
    const steps = 2 ** (20 + Math.clz32(length - 1));
    const range = narrow([0, length * steps], unit);
    for (let i = Math.floor(range[0] / steps); i * steps < range[1]; i++) {
      const coset = cosetAt(i);
      const share = cut(coset);
      const [from, to] = narrow(share, overlap(range, i * steps, (i + 1) * steps));
      if (from === to || !isLowest(coset)) {
        onFraction((i + 1) / length);
        yield skipNs;
        continue;
      }
      let done = from - share[0];
      const { fewest, ties } = yield* score(coset, [from, to], (more) => {
        done += more;
        onFraction((i + done / (share[1] - share[0])) / length);
      });
      if (ties <= MAX_PERMUTED_TIES || fewest > tiedPresses) continue;
      if (fewest < tiedPresses) tied.length = 0;
      tiedPresses = fewest;
      tied.push(coset);
    }
  }

  function* lowestOf(cosets: Uint32Array): Work<ArrayLike<number>> {
    if (kept.length === 0) return cosets;
    const lowest: number[] = [];
    yield* inSteps(cosets.length, skipNs, (first, count) => {
      for (const coset of cosets.subarray(first, first + count)) if (isLowest(coset)) lowest.push(coset);
    });
    return lowest;
  }

  function* breakTies(): Work {
    const pending = tied.splice(0);
    if (tiedPresses > subproblem.limit()) return;
    for (const coset of pending) {
      for (const index of kept.keys()) {
        const other = kernels.imageOfCoset(maps, index, coset) >>> 0;
        if (other === coset || scoredImages.has(other)) continue;
        scoredImages.add(other);
        yield* score(other, [0, blocks]);
      }
    }
  }

  /** Returns the fewest presses that it met within the limit, and how many solutions with that many it permuted. */
  function* score(
    coset: number,
    [from, to]: Range,
    onBlocks?: (blocks: number) => void,
  ): Work<{ fewest: number; ties: number }> {
    const first = coset * blocks;
    let fewest = Number.POSITIVE_INFINITY;
    let ties = 0;
    const offer = (choice: bigint, count: number): number => {
      if (kept.length > 0) ties = count < fewest ? 1 : ties + 1;
      fewest = count;
      const presses = (transform as CosetTransform).solution(choice);
      subproblem.offer(presses, count);
      for (const symmetry of kept) {
        kernels.permuteBits(presses, bytes, symmetry, image);
        subproblem.offer(image, count);
      }
      return rows.length * space.passNs + 10 * kept.length * bytes;
    };
    // Later choices lose a tie, so after a find only fewer presses are of interest, unless their images are.
    const limit = (): number =>
      Math.min(subproblem.limit(), ties > 0 && ties <= MAX_PERMUTED_TIES ? fewest : fewest - 1);
    const filter = { limit, onlyBest: true, visit: offer };
    yield* scan(transform as CosetTransform, first + from, first + to, filter, onBlocks);
    return { fewest, ties };
  }

  return { count: 2 ** rank, cosetNs: blocks * transform.blockNs, visit, lowestOf, breakTies };
}
