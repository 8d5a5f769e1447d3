// The one place that chooses how a puzzle is solved: by the first route that fits. Proven answers are the same on all.
import { checkPairs, pairsOf } from "../../algebra/incidence.ts";
import { isPlain } from "../../algebra/objective.ts";
import type { Layout } from "../../board/layout.ts";
import type { LinearAlgebra } from "../linear-algebra.ts";
import type { Presser } from "../presser.ts";
import { linesMethod } from "../search/binary/lines.ts";
import type { Method } from "../search/subproblem.ts";
import { type LookupTable, type Matrix, quietBits, type System } from "../system.ts";
import { linesSystem } from "./lines.ts";
import { peeledSystem } from "./peel/peel.ts";
import { fitsKronecker, kroneckerNullity, kroneckerSystem } from "./polynomial/kronecker.ts";
import { polynomialNullity } from "./polynomial/nullity.ts";
import { fitsPolynomial, polynomialSystem } from "./polynomial/polynomial.ts";
import { termsOf } from "./polynomial/terms.ts";
import { stencilPlanFor, stencilSystem } from "./stencil/stencil.ts";
import { EnumerationTable } from "./tables/enumeration.ts";
import { InverseTable } from "./tables/lookup.ts";
import { SmallTable } from "./tables/small.ts";

/** What a lookup table is chosen by and made from. It holds no board. */
export interface Problem {
  readonly layout: Layout;
  /** The cells whose value does not matter: holes of the board and of the goal. */
  readonly ignored: Uint32Array | null;
  readonly presser: Presser;
  /** Prepared when it is first read. */
  readonly system: System;
  /** Row b is what one press of button b adds to the cells that matter. */
  effects(): Matrix;
}

/** Gives a first solution and the quiet patterns, from which the search finds the shortest. */
export interface Route {
  readonly name: string;
  /** Refuses a puzzle that is past the route's limits, before anything is prepared. */
  checkSize?(): void;
  system(algebra: LinearAlgebra): System;
  /** The nullity by a formula, which needs no board and so serves past the limit on cells too. */
  nullity?(): number;
  /** It works on packed rows, with no plan and no dense core, so that preparing costs next to nothing. */
  readonly isPacked?: boolean;
  /** A method of search that knows the structure of this route's patterns. */
  readonly method?: Method;
}

export const sideOf = ({ cells, buttons }: Layout): number => Math.max(cells, buttons);
/** Past 2^10 quiet patterns the search is faster than trying each. */
export const MAX_QUIET_BITS = 10;
export const MAX_ENUMERATED_SIDE = 16;
/** At four bytes a button–cell pair, the largest tables have 4 MiB and stay in the arena's cache. */
export const MAX_LOOKUP_SIDE = 1024;
/** Up to this size the tables for more colours take a few milliseconds, and fit in the processor's cache. */
const MAX_HOWELL_SIDE = 128;

export function routeFor(layout: Layout, ignored: Uint32Array | null): Route {
  const { incidence, colors, idle } = layout;
  const terms = termsOf(layout, ignored);
  if (terms && fitsPolynomial(terms)) {
    const nullity = (): number => polynomialNullity(terms);
    return { name: "polynomial", isPacked: true, system: () => polynomialSystem(terms), nullity };
  }
  if (terms && fitsKronecker(terms)) {
    const nullity = (): number => kroneckerNullity(terms);
    return { name: "kronecker", isPacked: true, system: () => kroneckerSystem(terms), nullity };
  }
  if (incidence.kind === "lines" && colors === 2 && !idle && !ignored) {
    const system = (): System => linesSystem(incidence);
    const method = linesMethod(incidence.rows, incidence.columns);
    return { name: "lines", system, nullity: () => system().nullity, method };
  }
  const plan = !ignored && stencilPlanFor(layout);
  if (plan) return { name: "stencil", system: () => stencilSystem(plan) };
  const checkSize = (): void => checkPairs(pairsOf(incidence));
  return { name: "peel", checkSize, system: (algebra) => peeledSystem(layout, ignored, algebra) };
}

/** The table that gives a small puzzle's shortest solutions fastest; null if the puzzle is too big for any. */
export function tableFor(problem: Problem): LookupTable | null {
  const { layout, presser, ignored } = problem;
  const isBinary = layout.colors === 2;
  // Tables hold the fewest presses, counted plainly.
  if (!isPlain(layout.objective)) return null;
  if (isBinary && sideOf(layout) <= MAX_ENUMERATED_SIDE) return new EnumerationTable(problem.effects());
  if (sideOf(layout) > (isBinary ? MAX_LOOKUP_SIDE : MAX_HOWELL_SIDE)) return null;
  if (quietBits(problem.system) > MAX_QUIET_BITS) return null;
  if (!isBinary) return new SmallTable(presser, ignored);
  return layout.buttons > 0 ? new InverseTable(problem) : null;
}

/** The table that `Game` uses needs no system, and up to 64 cells costs less to make than one solve without it. */
export function firstTableFor({ layout, presser, ignored }: Problem): LookupTable | null {
  if (!isPlain(layout.objective) || sideOf(layout) > 64) return null;
  const table = new SmallTable(presser, ignored);
  return table.patterns <= 2 ** MAX_QUIET_BITS ? table : null;
}

/** A table costs about one solve without it for each 16 cells. */
export function tablePays(layout: Layout, boards: number): boolean {
  return sideOf(layout) <= MAX_ENUMERATED_SIDE || 16 * boards > layout.cells;
}
