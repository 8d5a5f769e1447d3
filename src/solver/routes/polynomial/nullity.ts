// The nullity on the polynomial route, with no board and no chase. It counts the pairs of an eigenvalue u of U and
// one v of V at which the rule vanishes (v = u + 1 for the cross, v = u without self, v = 1/u for the diagonal rule),
// each as often as the smaller of their two Jordan blocks is long. Apart from 0, the eigenvalues of an axis are the
// roots of one square-free polynomial, of at most half the degree of the side. So one gcd counts all those pairs.
// Cost: (side / 2)² bit operations at worst, and a quarter as many for each factor 2 of the side plus one.
// See Sutner, "σ-Automata and Chebyshev-polynomials", 2000.
import { withArena } from "../../../wasm/arena.ts";
import { CROSS, DIAGONAL } from "./polynomial.ts";
import { Rows } from "./rows.ts";
import type { Terms } from "./terms.ts";

/** The invariant factors of U on an axis. Each is u^zeros · R^power, where R² = F(period - 1). */
interface Spectrum {
  /** Odd. R has degree (period - 1) / 2, and the root 1 just if 3 divides the period. */
  readonly period: number;
  readonly factors: readonly (readonly [zeros: number, power: number])[];
}

function spectrumOf(side: number, isRing: boolean): Spectrum {
  const length = isRing ? side : side + 1;
  const twos = length & -length;
  const period = length / twos;
  if (!isRing) return { period, factors: [[twos - 1, 2 * twos]] };
  return { period, factors: [Math.floor, Math.ceil].map((round) => [round(twos / 2), twos]) };
}

/** The pairs of eigenvalues other than 0 at which the rule vanishes. */
function commonRoots(sum: number, periods: readonly number[]): number {
  return withArena((arena) => {
    const { kernels } = arena;
    const [low, high] = periods.map((period) => (period - 1) / 2).sort((x, y) => x - y);
    const rows = new Rows(arena, high, 0);
    let [a, b] = [rows.make(), rows.make()];
    kernels.fibonacciRoot(a, high, false);
    kernels.fibonacciRoot(b, low, sum === DIAGONAL);
    if (sum === CROSS) kernels.taylorShift(b, low);
    for (let bound = high, degree = low; ; [a, b] = [b, a]) {
      const left = kernels.reducePolynomial(a, b, 0, 0, bound);
      if (left < 0) return degree;
      [bound, degree] = [degree, left];
    }
  });
}

export function polynomialNullity({ sides, isRing, sum }: Terms): number {
  // On a single row the sum lacks V, whose one eigenvalue is 0 anyway.
  const rule = sum === DIAGONAL ? sum : (sum & 1) | (CROSS - 1);
  const [down, across] = [1, 2].map((axis) => spectrumOf(sides[axis], isRing[axis]));
  const roots = commonRoots(rule, [down.period, across.period]);
  let nullity = 0;
  for (const [zerosDown, powerDown] of down.factors) {
    for (const [zerosAcross, powerAcross] of across.factors) {
      nullity += roots * Math.min(powerDown, powerAcross);
      if (rule === CROSS) {
        if (across.period % 3 === 0) nullity += Math.min(zerosDown, powerAcross);
        if (down.period % 3 === 0) nullity += Math.min(powerDown, zerosAcross);
      } else if (rule !== DIAGONAL) nullity += Math.min(zerosDown, zerosAcross);
    }
  }
  return nullity;
}
