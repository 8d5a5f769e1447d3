// The king rule on any axes, wrapped or not, with two colours. Its matrix is the Kronecker product of one
// tridiagonal matrix for each axis, (1 + U)(1 + V)(1 + W), so the board is solved along each axis in turn.
// All lines along the first axis are chased at once, and a transpose then brings the next axis to the front.
// A chase along a line repeats every three cells, so the only quiet lines are 110110…: one if the line's length
// is 2 modulo 3, and two on a ring whose length is a multiple of 3. They are the witnesses too.
// Cost: two chases and a transpose for each axis. See Van Loan, "The ubiquitous Kronecker product", 2000.
import { nextBit, wordsFor } from "../../../algebra/bits.ts";
import { finish, inSteps, type Work } from "../../../base/work.ts";
import type { Arena } from "../../../wasm/arena.ts";
import { clear, vectorBytes } from "../../../wasm/vectors.ts";
import { bitSystemOf, type Outcome, type PatternWriter, type System } from "../../system.ts";
import { Rows, SELF } from "./rows.ts";
import type { Terms } from "./terms.ts";
import { transpose } from "./transpose.ts";

interface Axis {
  readonly side: number;
  readonly isRing: boolean;
  /** Whether a press reaches along it. */
  readonly isReached: boolean;
  /** Cells from one to the next along it. */
  readonly stride: number;
  /** The nullity of one line. */
  readonly nullity: number;
  /**
   * How many lines along it give generators: all that miss the last `nullity` places of each earlier axis. The
   * others are sums of these and of the earlier axes' generators.
   */
  readonly lines: number;
}

/** The sum of terms that the product of 1 + U, 1 + V and 1 + W has, over the axes that `sum` reaches along. */
const productOf = (sum: number): number => (sum & 2 ? 3 : 1) * (sum & 4 ? 5 : 1) * (sum & 16 ? 17 : 1);

export const fitsKronecker = ({ sum }: Terms): boolean => sum === productOf(sum);

function axesOf({ sides, isRing, sum }: Terms): Axis[] {
  let earlier = 1;
  return sides.map((side, axis) => {
    const isReached = (sum & [16, 4, 2][axis]) !== 0;
    const isSingular = isReached && side % 3 === (isRing[axis] ? 0 : 2);
    const nullity = isSingular ? (isRing[axis] ? 2 : 1) : 0;
    const stride = [sides[1] * sides[2], sides[2], 1][axis];
    const lines = earlier * stride;
    earlier *= side - nullity;
    return { side, isRing: isRing[axis], isReached, stride, nullity, lines };
  });
}

export function kroneckerNullity(terms: Terms): number {
  return axesOf(terms).reduce((total, { nullity, lines }) => total + nullity * lines, 0);
}

export function kroneckerSystem(terms: Terms): System {
  const axes = axesOf(terms);
  const buttons = axes[0].side * axes[0].stride;
  const boardBytes = vectorBytes(buttons, 2);

  /** Writes 110110… on the line from cell `start`, or 011011… if `shift` is 1. */
  function* writeLine(arena: Arena, axis: Axis, start: number, shift: number, target: number): Work {
    const { side, stride } = axis;
    yield* clear(arena, target, boardBytes);
    yield* inSteps(Math.ceil(side / 3), 40, (first, count) => {
      for (const place of [shift, shift + 1])
        arena.kernels.flipEvery(target, start + (3 * first + place) * stride, 3 * stride, count);
    });
  }

  /**
   * Chases every line along `axis`, which is first in `board`, and replaces it with its presses if `record` is set.
   * If a line has no solution, it writes a witness over `board` instead, and returns false.
   */
  function solveLines(arena: Arena, axis: Axis, board: number, record: boolean): boolean {
    const { side, stride } = axis;
    const width = buttons / side;
    const rows = new Rows(arena, width, SELF);
    let [row, above] = [rows.make(), rows.make()];
    finish(rows.chase(board, [0, width, side], [row, above], false));
    for (let shift = 0; shift < axis.nullity; shift++) {
      const line = nextBit(rows.take(axis.isRing && shift === 0 ? above : row), 0);
      if (line < 0) continue;
      // The earlier axes have gone to the back.
      const earlier = width / stride;
      const start = (line % earlier) * side * stride + Math.floor(line / earlier);
      finish(writeLine(arena, axis, start, shift, board));
      return false;
    }
    if (!record) return true;
    // Starting a line from its residual leaves none. On a ring the residual must first be chased once round a
    // blank line, which repeats every three cells.
    if (!axis.isRing) rows.clear(above);
    for (let step = axis.isRing ? side % 3 : 0; step > 0; step--) {
      rows.add(above, row);
      [row, above] = [above, row];
    }
    finish(rows.chase(board, [0, width, side], [row, above], true));
    return true;
  }

  function solve(arena: Arena, change: Uint32Array, record = true): Outcome {
    let [board, other] = [arena.put(change), arena.alloc(boardBytes + 32)];
    const take = (): Uint32Array => arena.takeWords(board, wordsFor(buttons));
    for (const axis of axes) {
      if (axis.isReached && !solveLines(arena, axis, board, record)) {
        // Solving an earlier axis mixes the lines of this one, so the witness must come from the untouched lights.
        const hasEarlierAxes = axis.side * axis.stride < buttons;
        return record && hasEarlierAxes ? solve(arena, change, false) : { witness: take() };
      }
      if (axis.side === 1 || axis.side === buttons) continue;
      finish(transpose(arena, board, axis.side, buttons / axis.side, other));
      [board, other] = [other, board];
    }
    return { presses: take() };
  }

  const patternWriter =
    (arena: Arena): PatternWriter =>
    (index: number, target: number): Work => {
      let [rest, at] = [index, 0];
      for (; rest >= axes[at].nullity * axes[at].lines; at++) rest -= axes[at].nullity * axes[at].lines;
      const axis = axes[at];
      const line = Math.floor(rest / axis.nullity);
      let start = line % axis.stride;
      for (let i = at - 1, outer = Math.floor(line / axis.stride); i >= 0; i--) {
        const places = axes[i].side - axes[i].nullity;
        start += (outer % places) * axes[i].stride;
        outer = Math.floor(outer / places);
      }
      return writeLine(arena, axis, start, rest % axis.nullity, target);
    };

  return bitSystemOf({ buttons, nullity: kroneckerNullity(terms), patternWriter }, solve);
}
