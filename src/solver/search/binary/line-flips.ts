// Chooses which rows and columns of one solution of the `lines` rule to flip.
import { wordsFor } from "../../../algebra/bits.ts";
import { inSteps, type Work } from "../../../base/work.ts";
import type { Subproblem } from "../subproblem.ts";
import { type Transform, transformOfColumns } from "./walsh-hadamard.ts";

/** Lines that are weighed together. Columns then share the cache lines that they cross. */
const TILE_LINES = 1024;

/** The rows of a board, or its columns. Cell c of line l has index `l·lineStep + c·cellStep`. */
export interface Axis {
  readonly count: number;
  readonly length: number;
  readonly lineStep: number;
  readonly cellStep: number;
}

export class LineFlips {
  readonly #subproblem: Subproblem;
  readonly #rows: Axis;
  /** The addresses of a bit for each row and for each column, set if it is flipped. */
  readonly #flips: readonly [rows: number, columns: number];
  readonly #weights: number;
  readonly #mend: number;
  readonly #presses: number;

  constructor(subproblem: Subproblem, rows: Axis) {
    const { arena, kernels } = subproblem.space;
    this.#subproblem = subproblem;
    this.#rows = rows;
    this.#flips = [arena.zeroed(4 * wordsFor(rows.count)), arena.zeroed(4 * wordsFor(rows.length))];
    this.#weights = arena.alloc(4 * TILE_LINES);
    this.#mend = arena.alloc(kernels.MEND_BYTES.value);
    this.#presses = subproblem.space.zero();
  }

  /** The flips of `lines`, and those of the lines across them. */
  #flipsOf(lines: Axis): readonly number[] {
    return lines === this.#rows ? this.#flips : this.#flips.toReversed();
  }

  /** Says which of the lines across `lines` are flipped. */
  flipAcross(lines: Axis, flips: Uint32Array): void {
    this.#subproblem.space.arena.write(this.#flipsOf(lines)[1], flips);
  }

  /**
   * Flips each of `lines`, whose length is odd, just if that saves presses, and returns the presses left.
   * Their parity may be wrong; the best solution with these flips across is offered.
   */
  *settle(lines: Axis): Work<number> {
    const { space, start } = this.#subproblem;
    const { arena, kernels } = space;
    const { length, lineStep, cellStep } = lines;
    const [flips, across] = this.#flipsOf(lines);
    const weights = this.#weights;
    arena.u8.fill(0, flips, flips + 4 * wordsFor(lines.count));
    let count = 0;
    for (let first = 0; first < lines.count; first += TILE_LINES) {
      const size = Math.min(TILE_LINES, lines.count - first);
      arena.u8.fill(0, weights, weights + 4 * size);
      yield* inSteps(length, 2 * size, (from, cells) =>
        kernels.weighLines(
          start,
          first * lineStep,
          size,
          lineStep,
          from,
          from + cells,
          cellStep,
          across,
          weights,
        ),
      );
      count += kernels.flipHeavyLines(
        start,
        lineStep,
        space.entry(across, 0),
        weights,
        first,
        size,
        length,
        flips,
        this.#mend,
      );
      yield 10 * size + 500;
    }

    const flipped = (marks: number, bits: number): number =>
      kernels.weighVector(marks, 16 * Math.ceil(bits / 128), 2);
    const parity = (flipped(flips, lines.count) + flipped(across, length)) % 2;
    const cost = count + parity * kernels.costToMend(this.#mend);
    if (cost > this.#subproblem.limit()) return count;
    const mend = (): void => (parity ? space.flip(flips, kernels.lineToMend(this.#mend)) : undefined);
    mend();
    yield* inSteps(wordsFor(space.length), 10, (first, words) => {
      const to = Math.min(32 * (first + words), space.length);
      kernels.crossLines(start, this.#rows.length, ...this.#flips, 32 * first, to, this.#presses);
    });
    mend();
    this.#subproblem.offer(this.#presses, cost);
    yield 2 * space.passNs;
    return count;
  }

  /** The transform for `cells` cells of each of `count` lines, each of which is flipped if that is better. */
  tileTransform(
    lines: Axis,
    [firstLine, count]: readonly number[],
    [firstCell, cells]: readonly number[],
    columns: number,
  ): Transform {
    const { space, start } = this.#subproblem;
    const { lineStep, cellStep } = lines;
    const origin = firstLine * lineStep + firstCell * cellStep;
    space.kernels.gatherLineColumns(start, origin, count, lineStep, cells, cellStep, columns);
    const ends = Uint32Array.from({ length: count + 1 }, (_, line) => line * cells);
    return transformOfColumns(space, { columns, ends, buttons: count * cells }, cells - 1);
  }
}
