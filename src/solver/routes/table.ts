// The one place that chooses how a puzzle is solved. Proven answers are the same on every route.
import { checkPairs, type LineIncidence, pairsOf } from "../../algebra/incidence.ts";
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
import { type Terms, termsOf } from "./polynomial/terms.ts";
import type { StencilPlan } from "./stencil/plan.ts";
import { stencilPlanFor, stencilSystem } from "./stencil/stencil.ts";
import { EnumerationTable } from "./tables/enumeration.ts";
import { InverseTable } from "./tables/lookup.ts";
import { SmallTable } from "./tables/small.ts";

/** What a route is chosen by and made from. It holds no board. */
export interface Problem {
  readonly layout: Layout;
  /** The cells whose value does not matter: holes of the board and of the goal. */
  readonly ignored: Uint32Array | null;
  readonly presser: Presser;
  readonly algebra: LinearAlgebra;
  /** Prepared when it is first read, so only a table's route may read it. */
  readonly system: System;
  /** Row b is what one press of button b adds to the cells that matter. */
  effects(): Matrix;
}

/** Gives shortest solutions by itself, but is made only once `tablePays`. */
interface TableRoute {
  readonly name: string;
  fits(problem: Problem): boolean;
  table(problem: Problem): LookupTable;
}

/** Gives a first solution and the quiet patterns, from which the search finds the shortest. */
export interface SystemRoute {
  readonly name: string;
  fits(problem: Pick<Problem, "layout" | "ignored">): boolean;
  /** Refuses a puzzle that is past the route's limits, before anything is prepared. */
  checkSize?(layout: Layout): void;
  system(problem: Problem): System;
  /** The nullity by a formula, which needs no board and so serves past the limit on cells too. */
  nullity?(layout: Layout): number;
  /** It works on packed rows, with no plan and no dense core, so that preparing costs next to nothing. */
  readonly isPacked?: boolean;
  /** A method of search that knows the structure of this route's patterns. */
  method?(layout: Layout): Method;
}

export const sideOf = ({ cells, buttons }: Layout): number => Math.max(cells, buttons);
/** Past 2^10 quiet patterns the search is faster than trying each. */
export const MAX_QUIET_BITS = 10;
export const MAX_ENUMERATED_SIDE = 16;
/** At four bytes a button–cell pair, the largest tables have 4 MiB and stay in the arena's cache. */
export const MAX_LOOKUP_SIDE = 1024;
const hasFewPatterns = ({ system }: Problem): boolean => quietBits(system) <= MAX_QUIET_BITS;

/** A row for rules that are sums of terms. */
function packedRoute(
  name: string,
  fits: (terms: Terms) => boolean,
  system: (terms: Terms) => System,
  nullity: (terms: Terms) => number,
): SystemRoute {
  return {
    name,
    isPacked: true,
    fits: ({ layout, ignored }) => {
      const terms = termsOf(layout, ignored);
      return terms !== null && fits(terms);
    },
    system: ({ layout }) => system(termsOf(layout, null) as Terms),
    nullity: (layout) => nullity(termsOf(layout, null) as Terms),
  };
}

/** A puzzle takes the first row of each list that fits it. */
const TABLE_ROUTES: readonly TableRoute[] = [
  {
    name: "enumeration",
    fits: ({ layout }) => layout.colors === 2 && sideOf(layout) <= MAX_ENUMERATED_SIDE,
    table: (problem) => new EnumerationTable(problem.effects()),
  },
  {
    name: "lookup",
    fits: (problem) =>
      problem.layout.colors === 2 &&
      problem.layout.buttons > 0 &&
      sideOf(problem.layout) <= MAX_LOOKUP_SIDE &&
      hasFewPatterns(problem),
    table: (problem) => new InverseTable(problem),
  },
  {
    name: "small",
    // Up to this size the tables take a few milliseconds and fit in the processor's cache.
    fits: (problem) => problem.layout.colors > 2 && sideOf(problem.layout) <= 128 && hasFewPatterns(problem),
    table: ({ presser, ignored }) => new SmallTable(presser, ignored),
  },
];

const SYSTEM_ROUTES: readonly SystemRoute[] = [
  /* @__PURE__ */ packedRoute("polynomial", fitsPolynomial, polynomialSystem, polynomialNullity),
  /* @__PURE__ */ packedRoute("kronecker", fitsKronecker, kroneckerSystem, kroneckerNullity),
  {
    name: "lines",
    fits: ({ layout, ignored }) =>
      layout.incidence.kind === "lines" && layout.colors === 2 && !layout.idle && !ignored,
    system: ({ layout }) => linesSystem(layout.incidence as LineIncidence),
    nullity: ({ incidence }) => linesSystem(incidence as LineIncidence).nullity,
    method: ({ incidence }) =>
      linesMethod((incidence as LineIncidence).rows, (incidence as LineIncidence).columns),
  },
  {
    name: "stencil",
    fits: ({ layout, ignored }) => !ignored && stencilPlanFor(layout) !== null,
    system: ({ layout }) => stencilSystem(stencilPlanFor(layout) as StencilPlan),
  },
  {
    name: "peel",
    fits: () => true,
    checkSize: ({ incidence }) => checkPairs(pairsOf(incidence)),
    system: ({ layout, ignored, algebra }) => peeledSystem(layout, ignored, algebra),
  },
];

export function systemRouteFor(problem: Pick<Problem, "layout" | "ignored">): SystemRoute {
  return SYSTEM_ROUTES.find((route) => route.fits(problem)) as SystemRoute;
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

/** Null if the puzzle is too big for any table. */
export function tableRouteFor(problem: Problem): TableRoute | null {
  // Tables hold the fewest presses, counted plainly.
  if (!isPlain(problem.layout.objective)) return null;
  return TABLE_ROUTES.find((route) => route.fits(problem)) ?? null;
}
