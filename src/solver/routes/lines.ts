// Plain `lines` on a rectangle, with two colours: a press flips its whole row and column, as in Alien Tiles.
// A cell's press is its change plus the parity of the presses in its row and in its column, so only those
// parities are unknown, and they have a closed form. Let S be the parity of all presses. A line of even length
// has the parity of its change plus S. Lines of odd length must all have a change of parity S, and may then
// have any parities that sum to S.
// Cost: two passes over the packed board. See https://puzzling.stackexchange.com/questions/58374 for the game.
import { allOnes, bitAt, countBits, nextBit, wordsFor } from "../../algebra/bits.ts";
import type { LineIncidence } from "../../algebra/incidence.ts";
import { bitRing } from "../../algebra/ring.ts";
import { inSteps, type Work } from "../../base/work.ts";
import type { Arena } from "../../wasm/arena.ts";
import { clear, vectorBytes } from "../../wasm/vectors.ts";
import { addLines, sumLines } from "../flip.ts";
import { bitSystemOf, type Outcome, type PatternWriter, type System } from "../system.ts";

const ROWS = 0;
const COLUMNS = 1;

export function linesSystem(lines: LineIncidence): System {
  const counts = [lines.rows, lines.columns];
  const isOdd = [lines.columns % 2 === 1, lines.rows % 2 === 1];
  const spare = counts.map((count, axis) => (isOdd[axis] ? count - 1 : 0));
  const buttons = lines.rows * lines.columns;

  /** A generator is the cells of line 0 and of another line of odd length. It serves as a witness too. */
  const patternWriter = (arena: Arena): PatternWriter =>
    function* (index: number, target: number): Work {
      const isRow = index < spare[ROWS];
      const otherStart = isRow ? (index + 1) * lines.columns : index - spare[ROWS] + 1;
      const [length, stride, cellNs] = isRow ? [lines.columns, 1, 1 / 2] : [lines.rows, lines.columns, 20];
      yield* clear(arena, target, vectorBytes(buttons, 2));
      yield* inSteps(length, cellNs, (first, count) => {
        for (const start of [0, otherStart])
          arena.kernels.flipEvery(target, start + first * stride, stride, count);
      });
    };

  function solve(arena: Arena, change: Uint32Array): Outcome {
    const board = arena.put(change);
    const sums = sumLines(arena, lines, board, 2);
    const parities = sums.map((sum, axis) => arena.takeWords(sum, wordsFor(counts[axis])));
    const oddAxis = isOdd.indexOf(true);
    const total = oddAxis < 0 ? countBits(parities[ROWS]) % 2 : bitAt(parities[oddAxis], 0);
    for (const axis of [ROWS, COLUMNS]) {
      const shift = isOdd[axis] ? bitAt(parities[axis], 0) : total;
      bitRing.addMultiple(parities[axis], allOnes(counts[axis]), shift);
      if (isOdd[axis]) {
        const unlike = nextBit(parities[axis], 0);
        if (unlike >= 0) return { witness: system.pattern((axis === ROWS ? 0 : spare[ROWS]) + unlike - 1) };
        bitRing.set(parities[axis], 0, total);
      }
      arena.write(sums[axis], parities[axis]);
    }
    addLines(arena, lines, board, sums, 2);
    return { presses: arena.takeWords(board, wordsFor(buttons)) };
  }

  const system = bitSystemOf({ buttons, nullity: spare[ROWS] + spare[COLUMNS], patternWriter }, solve);
  return system;
}
