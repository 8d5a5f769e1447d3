// Polynomials in u over GF(2), stored as rows (see rows.ts): bit i is the coefficient of u^i.
// With F0 = 1, F1 = u and F(j+1) = u·Fj + F(j-1), the unit row e(j) is Fj(U)·e(0), so every row of
// width w is one polynomial modulo Fw. On a ring, u is the rotation and a row is its own polynomial, modulo u^w + 1.

import { entryAt, placeEntry, xorBits } from "../../common/runs";
import { rowBytes, seamOf, shiftedUp, stepRow } from "./rows";

/**
 * The degree, known to be at most `bound`; -1 for zero.
 * @param polynomial stored as a row
 * @param bound the highest degree that can occur
 */
export function degreeOf(polynomial: usize, bound: i32): i32 {
  for (let word = bound >> 6; word >= 0; word--) {
    const bits = load<u64>(polynomial + (word << 3));
    if (bits !== 0) return (word << 6) + 63 - <i32>clz(bits);
  }
  return -1;
}

/** Adds `source`·u + `constant`. */
function addTimesU(target: usize, source: usize, constant: u64, bytes: usize): void {
  let before = i64x2.splat(constant << 63);
  for (let at: usize = 0; at < bytes; at += 16) {
    const current = v128.load(source + at);
    v128.store(target + at, v128.xor(v128.load(target + at), shiftedUp(current, seamOf(before, current))));
    before = current;
  }
}

/**
 * Writes the polynomial of `row` to `result` by Clenshaw's recurrence.
 * @param row a row with its margin
 * @param width the bits of a row
 * @param result a zeroed row
 * @param spare another zeroed row
 */
export function rowToPolynomial(row: usize, width: i32, result: usize, spare: usize): void {
  for (let j = width - 1; j >= 0; j--)
    addTimesU(j & 1 ? spare : result, j & 1 ? result : spare, entryAt(row, j, 2), rowBytes(width - j));
}

/**
 * Writes the row `polynomial(generator)·row` to `result` by Horner's rule.
 * @param polynomial stored as a row
 * @param row a row with its margin
 * @param width the bits of a row
 * @param isRing whether the ends of a row are joined
 * @param result a zeroed row
 * @param spare another zeroed row
 */
export function applyPolynomial(
  polynomial: usize,
  row: usize,
  width: i32,
  isRing: bool,
  result: usize,
  spare: usize,
): void {
  for (let j = degreeOf(polynomial, width); j >= 0; j--) {
    stepRow(j & 1 ? spare : result, j & 1 ? result : spare, row, entryAt(polynomial, j, 2), width, isRing);
  }
}

/**
 * One step of extended Euclid: reduces `a` modulo `b`, adds the quotient × `bFactor` to `aFactor`, and
 * returns the degree of what is left.
 * @param a the dividend, and then the remainder
 * @param b the divisor, not zero
 * @param aFactor the Bézout coefficient of `a`
 * @param bFactor that of `b`, or 0 if no coefficients are wanted
 * @param bound the highest degree that can occur
 */
export function reducePolynomial(a: usize, b: usize, aFactor: usize, bFactor: usize, bound: i32): i32 {
  const divisor = degreeOf(b, bound);
  const factor = bFactor ? degreeOf(bFactor, bound) : -1;
  let degree = degreeOf(a, bound);
  while (degree >= divisor) {
    xorBits(a, degree - divisor, b, 0, divisor + 1);
    xorBits(aFactor, degree - divisor, bFactor, 0, factor + 1);
    degree = degreeOf(a, degree);
  }
  return degree;
}

/** The coefficient of u^j in Fn + F(n-1). It is a binomial coefficient, whose parity Lucas's theorem gives. */
export function fibonacciCoefficient(n: u32, j: u32): u32 {
  return (((n + j) >> 1) & j) === j ? 1 : 0;
}

/**
 * Writes Fn + F(n-1), which is the square root of F(2n).
 * @param result a zeroed row
 * @param n its degree
 * @param isReversed whether to write the coefficients in reverse, which inverts the roots
 */
export function fibonacciRoot(result: usize, n: u32, isReversed: bool): void {
  for (let j: u32 = 0; j <= n; j++) placeEntry(result, isReversed ? n - j : j, fibonacciCoefficient(n, j), 2);
}

/**
 * Turns p(u) into p(u + 1). This Taylor shift is a butterfly, because (u + 1)^s = u^s + 1 for a power of two.
 * @param polynomial stored as a row
 * @param degree its degree
 */
export function taylorShift(polynomial: usize, degree: u32): void {
  for (let span: u32 = 1; span <= degree; span <<= 1) {
    for (let j = span; j <= degree; j += 2 * span)
      xorBits(polynomial, j - span, polynomial, j, min(span, degree + 1 - j));
  }
}
