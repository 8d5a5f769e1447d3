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
import { type Coset, scan, type Transform, transformOf, writeChoice } from "./walsh-hadamard.ts";

/** Up to this many ties in one scan, it is quicker to turn each than to score the images of their coset. */
const MAX_TURNED_TIES = 64;

interface CosetSymmetry {
  readonly permutation: Permutation;
  /** What each bit of a coset's number adds to that of its image, and last the image of 0. */
  readonly map: readonly number[];
}

/** Null if the transform would be too big. */
export function* subcodeCosets(
  subproblem: Subproblem,
  punctured: PuncturedCode,
  symmetries: readonly Permutation[],
  slice: Slice,
): Work<SubcodeCosets | null> {
  const { space, loaded } = subproblem;
  const { rows, pivots, mask, rank } = punctured;
  const subcodeRows = rows.length - rank;
  const start = yield* clearPivots(space, space.copy(subproblem.best), punctured);
  const buttons = (yield* loaded.prepared(binaryBasis)).mask;
  const transform = yield* transformOf(space, [buttons], { start, rows }, subcodeRows);
  if (!transform) return null;
  subproblem.prove(transform.floor);

  const kept: CosetSymmetry[] = [];
  const image = space.allocate();
  for (const symmetry of symmetries) {
    yield 20 * space.bytes;
    space.kernels.permuteBits(mask, space.bytes, symmetry, image);
    if (space.compare(image, mask) !== 0) continue;
    const moved = pivots.slice(subcodeRows).map((pivot) => space.arena.u32[symmetry / 4 + pivot]);
    const numberOf = (vector: number): number =>
      moved.reduce((number, button, i) => number | (space.entry(vector, button) << i), 0);
    kept.push({ permutation: symmetry, map: [...rows.slice(subcodeRows), start].map(numberOf) });
  }
  return new SubcodeCosets(subproblem, transform, { start, rows }, rank, kept, slice);
}

export class SubcodeCosets {
  readonly count: number;
  /** What going through one coset takes. */
  readonly cosetNs: number;
  readonly #subproblem: Subproblem;
  readonly #transform: Transform;
  readonly #solutions: Coset;
  readonly #blocks: number;
  readonly #symmetries: readonly CosetSymmetry[];
  readonly #cut: (coset: number) => [from: number, to: number];
  readonly #presses: number;
  readonly #image: number;
  /** The cosets that hold more solutions of `#fewest` presses than were turned. */
  #holders: number[] = [];
  #fewest = Number.POSITIVE_INFINITY;
  readonly #scoredImages = new Set<number>();

  constructor(
    subproblem: Subproblem,
    transform: Transform,
    solutions: Coset,
    rank: number,
    symmetries: readonly CosetSymmetry[],
    slice: Slice,
  ) {
    this.#subproblem = subproblem;
    this.#transform = transform;
    this.#solutions = solutions;
    this.#blocks = transform.blocks / 2 ** rank;
    this.#symmetries = symmetries;
    this.#cut = cutter(this.#blocks, slice);
    this.#presses = subproblem.space.allocate();
    this.#image = subproblem.space.allocate();
    this.count = 2 ** rank;
    this.cosetNs = this.#blocks * transform.blockNs;
  }

  /** Scores this slice's share of `unit` of a list of `length` cosets. `onFraction` hears how far into the list it is. */
  *visit(
    length: number,
    cosetAt: (index: number) => number,
    unit: Unit,
    onFraction: (fraction: number) => void,
  ): Work {
    // A unit may begin and end inside a coset.
    const steps = 2 ** (20 + Math.clz32(length - 1));
    const range = narrow([0, length * steps], unit);
    for (let i = Math.floor(range[0] / steps); i * steps < range[1]; i++) {
      const coset = cosetAt(i);
      const share = this.#cut(coset);
      const [from, to] = narrow(share, overlap(range, i * steps, (i + 1) * steps));
      if (from === to || !this.#isLowest(coset)) {
        onFraction((i + 1) / length);
        yield this.#skipNs();
        continue;
      }
      let done = from - share[0];
      const { fewest, ties } = yield* this.#score(coset, [from, to], (blocks) => {
        done += blocks;
        onFraction((i + done / (share[1] - share[0])) / length);
      });
      if (ties <= MAX_TURNED_TIES || fewest > this.#fewest) continue;
      if (fewest < this.#fewest) this.#holders = [];
      this.#fewest = fewest;
      this.#holders.push(coset);
    }
  }

  /** Those of `cosets` that are not skipped for a symmetry. */
  *lowestOf(cosets: Uint32Array): Work<ArrayLike<number>> {
    if (this.#symmetries.length === 0) return cosets;
    const lowest: number[] = [];
    yield* inSteps(cosets.length, this.#skipNs(), (first, count) => {
      for (const coset of cosets.subarray(first, first + count))
        if (this.#isLowest(coset)) lowest.push(coset);
    });
    return lowest;
  }

  /** Scores the skipped images of the cosets with many ties for the fewest presses, since they may win the tie-break. */
  *breakTies(): Work {
    const holders = this.#holders.splice(0);
    if (this.#fewest > this.#subproblem.limit()) return;
    for (const coset of holders) {
      for (const image of this.#imagesOf(coset)) {
        if (image === coset || this.#scoredImages.has(image)) continue;
        this.#scoredImages.add(image);
        yield* this.#score(image, [0, this.#blocks]);
      }
    }
  }

  #skipNs(): number {
    return 100 + 100 * this.#symmetries.length;
  }

  #isLowest(coset: number): boolean {
    return this.#imagesOf(coset).every((image) => image >= coset);
  }

  #imagesOf(coset: number): number[] {
    return this.#symmetries.map(({ map }) => {
      let image = map[map.length - 1];
      for (let bits = coset | 0; bits !== 0; bits &= bits - 1) image ^= map[31 - Math.clz32(bits & -bits)];
      return image >>> 0;
    });
  }

  /** Returns the fewest presses that it met within the limit, and how many solutions with that many it turned. */
  *#score(
    coset: number,
    [from, to]: Range,
    onBlocks?: (blocks: number) => void,
  ): Work<{ fewest: number; ties: number }> {
    const subproblem = this.#subproblem;
    const { space } = subproblem;
    const symmetries = this.#symmetries;
    const first = coset * this.#blocks;
    let fewest = Number.POSITIVE_INFINITY;
    let ties = 0;
    const visit = (block: number, place: number, count: number): number => {
      if (symmetries.length > 0) ties = count < fewest ? 1 : ties + 1;
      fewest = count;
      const presses = writeChoice(this.#transform, this.#solutions, [block, place], this.#presses);
      subproblem.offer(presses, count);
      for (const { permutation } of symmetries) {
        space.kernels.permuteBits(presses, space.bytes, permutation, this.#image);
        subproblem.offer(this.#image, count);
      }
      return this.#solutions.rows.length * space.passNs + 10 * symmetries.length * space.bytes;
    };
    // Later choices lose a tie, so after a find only fewer presses are of interest, unless their images are.
    const limit = (): number =>
      Math.min(subproblem.limit(), ties > 0 && ties <= MAX_TURNED_TIES ? fewest : fewest - 1);
    yield* scan(this.#transform, first + from, first + to, { limit, onlyBest: true, visit }, onBlocks);
    return { fewest, ties };
  }
}
