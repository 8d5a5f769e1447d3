// The cross, cross-no-self and diagonal rules on a rectangle, with two colours, by Chebyshev (or Fibonacci)
// polynomials over GF(2). The first two may wrap. One row of presses decides the others by light chasing, or two
// rows on a ring (chases.ts). Read a row as a polynomial modulo F, the polynomial of the width; a chase multiplies
// an unknown row by another, G. So that row must solve G·p ≡ residual (mod F), which extended Euclid does with no
// matrix, and it adds the degree of gcd(F, G) to the nullity.
// Cost: two chases over the packed board, and width² bit operations for the polynomials. The diagonal rule adds
// log(height) passes. See https://oeis.org/A159257 for the gcd, and Muñoz, "Number of solutions to the Lights Out game".
import { wordsFor } from "../../../algebra/bits.ts";
import { finish, inSteps, type Work } from "../../../base/work.ts";
import { type Arena, withArena } from "../../../wasm/arena.ts";
import { clear, vectorBytes } from "../../../wasm/vectors.ts";
import { bitSystemOf, type Outcome, type PatternWriter, type System } from "../../system.ts";
import { type Chase, diagonalChase, edgeChase, ringChase } from "./chases.ts";
import { BESIDE, RING, Rows, SELF } from "./rows.ts";
import type { Terms } from "./terms.ts";
import { transpose } from "./transpose.ts";

// Sums of terms: 1 + U + V, U + V and 1 + U·V.
export const CROSS = 0b0111;
const CROSS_NO_SELF = 0b0110;
export const DIAGONAL = 0b1001;

/** What one unknown row needs. */
interface Euclid {
  readonly nullity: number;
  readonly gcd: Uint32Array;
  /** The row s with s·G ≡ the gcd. */
  readonly inverse: Uint32Array;
  /** F / the gcd, as a row. Times each power of the generator below `nullity`, it starts a quiet pattern. */
  readonly quiet: Uint32Array;
}

export function fitsPolynomial({ sides: [layers, rows, columns], isRing, sum }: Terms): boolean {
  if (layers > 1) return false;
  if (sum === DIAGONAL) return !isRing.includes(true);
  // A single row has no V, and a single cell no U either.
  const possible = rows > 1 ? 0b1111 : columns > 1 ? 0b11 : 0b1;
  return sum === (CROSS & possible) || sum === (CROSS_NO_SELF & possible);
}

/** `multiplier` is G as a row. */
function extendedEuclid({ kernels }: Arena, rows: Rows, multiplier: number): Euclid {
  const { width } = rows;
  let [a, b] = [rows.modulus(), rows.polynomialOf(multiplier)];
  let [aFactor, bFactor] = [rows.make(), rows.unit(0)];
  while (kernels.degreeOf(b, width) >= 0) {
    kernels.reducePolynomial(a, b, aFactor, bFactor, width);
    [a, b, aFactor, bFactor] = [b, a, bFactor, aFactor];
  }
  const [inverse, quiet] = [aFactor, bFactor].map((factor) => rows.take(rows.apply(factor, rows.unit(0))));
  return { nullity: kernels.degreeOf(a, width), gcd: rows.take(a), inverse, quiet };
}

export function polynomialSystem({ sides, isRing, sum }: Terms): System {
  // Polynomials cost the square of the width; transposing costs about as much as they do at this ratio.
  const [down, across] = sides[2] > 8 * sides[1] ? [2, 1] : [1, 2];
  const [height, width] = [sides[down], sides[across]];
  // A single row is laid out just as a single column is.
  const isTransposed = down === 2 && width > 1;
  const buttons = height * width;
  const boardBytes = vectorBytes(buttons, 2);
  const rule = (sum & 1 ? SELF : 0) + BESIDE + (isRing[across] ? RING : 0);
  const chaseOf = sum === DIAGONAL ? diagonalChase : isRing[down] ? ringChase : edgeChase;

  function begin(arena: Arena): [Rows, Chase] {
    const rows = new Rows(arena, width, rule);
    return [rows, chaseOf(rows, height)];
  }

  const euclids = withArena((arena) => {
    const [rows, chase] = begin(arena);
    const multipliers = chaseOf === ringChase ? [rows.unit(0), rows.unit(0)] : [rows.unit(0)];
    chase.residuals(rows.make(), 0, multipliers);
    return multipliers.map((multiplier) => extendedEuclid(arena, rows, multiplier));
  });

  function transposed(arena: Arena, board: number, rows: number, columns: number): number {
    if (!isTransposed) return board;
    const target = arena.alloc(boardBytes + 32);
    finish(transpose(arena, board, rows, columns, target));
    return target;
  }

  function solve(arena: Arena, change: Uint32Array): Outcome {
    const [rows, chase] = begin(arena);
    const board = transposed(arena, arena.put(change), width, height);
    const take = (): Uint32Array =>
      arena.takeWords(transposed(arena, board, height, width), wordsFor(buttons));
    const residuals = euclids.map(() => rows.make());
    chase.residuals(board, width, residuals);
    const unknowns: number[] = [];
    for (let i = 0; i < euclids.length; i++) {
      const { gcd, inverse, quiet } = euclids[i];
      const remainder = rows.polynomialOf(residuals[i]);
      const quotient = rows.make();
      if (arena.kernels.reducePolynomial(remainder, rows.make(gcd), quotient, rows.unit(0), width) < 0) {
        unknowns.push(rows.apply(quotient, rows.make(inverse)));
        continue;
      }
      // The rule is symmetric, so a witness is a quiet pattern whose dot product with the lights is 1.
      const starts = euclids.map((_, other) => rows.make(other === i ? quiet : undefined));
      rows.multiplyUntilOdd(starts[i], residuals[i]);
      finish(clear(arena, board, boardBytes));
      chase.witness(board, starts);
      return { witness: take() };
    }
    finish(chase.press(board, unknowns));
    return { presses: take() };
  }

  function patternWriter(arena: Arena): PatternWriter {
    const [rows, chase] = begin(arena);
    const untransposed = isTransposed ? arena.alloc(boardBytes + 32) : null;
    const unknowns = euclids.map(() => rows.make());
    // The last start of each unknown is kept, so patterns that are asked for in order take one multiplication each.
    const starts = euclids.map(({ quiet }) => ({ quiet, row: rows.make(quiet), power: 0 }));
    return function* (index: number, target: number): Work {
      const which = index < euclids[0].nullity ? 0 : 1;
      const power = index - which * euclids[0].nullity;
      const start = starts[which];
      if (power < start.power) {
        arena.write(start.row, start.quiet);
        start.power = 0;
      }
      yield* inSteps(power - start.power, 8 + width / 64, (_, count) => {
        rows.multiplyByPower(start.row, count);
        start.power += count;
      });
      const board = untransposed ?? target;
      yield* clear(arena, board, boardBytes);
      for (const unknown of unknowns) rows.clear(unknown);
      rows.copy(unknowns[which], start.row);
      yield* chase.press(board, unknowns);
      if (board !== target) yield* transpose(arena, board, height, width, target);
    };
  }

  const nullity = euclids.reduce((total, euclid) => total + euclid.nullity, 0);
  return bitSystemOf({ buttons, nullity, patternWriter }, solve);
}
