// Any rule, with any number of colours, by light chasing in general form. Coding theory calls it inactivation
// decoding: a cell with one undecided button decides it (peeling), and when there is no such cell a button is
// declared free. The equations left over form a dense matrix on the free buttons, the core, which is eliminated.
// The same steps, run backwards, solve the transposed system and so give witnesses.
// Cost: a pass over the button–cell pairs for each 512 free buttons (64 with more colours), and the cube of the
// core's side; then two passes a board. See Lázaro, Liva and Bauch, "Inactivation decoding of LT and Raptor codes".
// Where the core would cost more than Markowitz elimination of the whole puzzle (../markowitz/), that takes its place.
import { pairsOf } from "../../../algebra/incidence.ts";
import type { Vector } from "../../../algebra/ring.ts";
import { FlipError } from "../../../base/errors.ts";
import type { Work } from "../../../base/work.ts";
import type { Layout } from "../../../board/layout.ts";
import { type Arena, withArena } from "../../../wasm/arena.ts";
import { clear, vectorBytes } from "../../../wasm/vectors.ts";
import type { LinearAlgebra } from "../../linear-algebra.ts";
import type { ListedMatrix } from "../../lists.ts";
import { type Outcome, type PatternWriter, type System, systemOf } from "../../system.ts";
import { fitsMarkowitz, markowitzSystem } from "../markowitz/eliminate.ts";
import { minCore } from "./min-core.ts";
import { type ChasePlan, type DraftPlan, draftChase, keepPlan, matrixToPeel, type PlanSide } from "./plan.ts";
import { coreOf, residualsOf, valuesOf, valueWriter } from "./substitute.ts";

/** A chase that is reckoned to take less than this is not worth improving on. */
const SHORT_CHASE_NS = 1e6;
/** No order of elimination does much better on a grid than a core of this many cross-sections. */
const CROSS_SECTIONS_IN_A_GOOD_CORE = 6;
/** The time that one pass of the chase takes for a button–cell pair. */
const LANE_PAIR_NS = 3;
/** What a large core is taken to cost for each pair, so that Markowitz elimination of any forest beats it. */
const LARGE_CORE_PAIR_NS = 10_000;

function checkCore(rows: number, columns: number, { maxSide }: LinearAlgebra): void {
  if (rows * columns <= maxSide ** 2) return;
  const [high, wide, limit] = [rows, columns, maxSide].map((side) => side.toLocaleString("en-US"));
  throw new FlipError(
    "TOO_LARGE",
    `chasing this puzzle leaves a core of at least ${high} by ${wide}, but the limit is ${limit} by ${limit}`,
  );
}

/** `ignored` marks the cells whose value does not matter. */
export function peeledSystem(layout: Layout, ignored: Uint32Array | null, algebra: LinearAlgebra): System {
  const { incidence, cells, buttons, idle } = layout;
  const { side, cut } = minCore(incidence, ignored, idle);
  if (cut > algebra.maxSide || !fitsMarkowitz(cells, buttons, pairsOf(incidence)))
    checkCore(side, side, algebra);
  // One job, so that the pages that planning touches serve the chase and the elimination too.
  const system = withArena(() => {
    const chosen = withArena((arena) => markowitzSystemOrPlan(arena, layout, ignored, algebra, cut));
    return "solve" in chosen ? chosen : systemOfPlan(chosen, layout, algebra);
  });
  if (incidence.kind !== "lines") return system;
  return { ...system, solve: (change: Vector): Outcome => system.solve(algebra.ring.negated(change)) };
}

function markowitzSystemOrPlan(
  arena: Arena,
  layout: Layout,
  ignored: Uint32Array | null,
  algebra: LinearAlgebra,
  cut: number,
): System | ChasePlan {
  const { incidence, cells, buttons, colors } = layout;
  // Enough for the plans and for Markowitz elimination of a forest. Pages that are never touched cost nothing.
  if (incidence.kind === "csr") arena.expect(32 * (pairsOf(incidence) + cells + buttons));
  const matrix = matrixToPeel(arena, layout, ignored);
  const eliminate = (rivalNs: number): System | null =>
    markowitzSystem(matrix, [cells, buttons], colors, rivalNs);
  const chase = (maxFree: number): DraftPlan | null => draftChase(arena, matrix, layout, ignored, maxFree);
  // Planning a forest's chase takes as long as eliminating it, so that stops once the core is seen to be large.
  const mayBeForest = incidence.kind === "csr" && buttons === cells && matrix.pairs <= 3 * cells;
  let draft = chase(mayBeForest ? 2048 + Math.floor(cells / 128) : Infinity);
  if (draft === null) {
    const system = eliminate(LARGE_CORE_PAIR_NS * matrix.pairs);
    if (system) return system;
    draft = chase(Infinity) as DraftPlan;
  }
  const [rows, columns] = [draft.cells.core, draft.buttons.core];
  const ns = chaseNs(matrix, rows, columns, algebra);
  if (ns > SHORT_CHASE_NS && Math.max(rows, columns) > CROSS_SECTIONS_IN_A_GOOD_CORE * cut) {
    const system = eliminate(ns);
    if (system) return system;
  }
  checkCore(rows, columns, algebra);
  return keepPlan(arena, matrix.pairs, draft);
}

/** Roughly how long it takes to make a core and eliminate it; for ever if it is past the limit. */
function chaseNs({ pairs }: ListedMatrix, rows: number, columns: number, algebra: LinearAlgebra): number {
  const passes = Math.ceil(Math.min(2 * rows, columns) / (algebra.ring.colors === 2 ? 512 : 64));
  return passes * pairs * LANE_PAIR_NS + algebra.factorNs(rows, columns);
}

function systemOfPlan(plan: ChasePlan, { cells, buttons, colors }: Layout, algebra: LinearAlgebra): System {
  const { ring } = algebra;
  const { steps } = plan;
  const forwards = { steps, colors, backwards: false, equations: plan.cells, unknowns: plan.buttons };
  const backwards = { steps, colors, backwards: true, equations: plan.buttons, unknowns: plan.cells };
  const [rows, columns] = [plan.cells.core, plan.buttons.core];
  // The core costs in proportion to the free unknowns, and many goal holes leave far more columns than rows.
  const core = algebra.factor(
    2 * rows < columns && rows > 0
      ? algebra.transpose({ rows: columns, columns: rows, entries: coreOf(backwards) })
      : { rows, columns, entries: coreOf(forwards) },
  );
  const isolatedAt = (side: PlanSide, index: number): number => side.order.data[steps + side.core + index];

  function solve(change: Vector): Outcome {
    const residuals = residualsOf(forwards, change);
    const unreached = ring.firstNonZero(residuals.isolated);
    if (unreached >= 0) {
      const witness = ring.filled(cells, 0);
      ring.set(witness, isolatedAt(plan.cells, unreached), 1);
      return { witness };
    }
    const outcome = core.solve(residuals.core);
    if ("witness" in outcome) return { witness: valuesOf(backwards, null, outcome.witness, cells) };
    return { presses: valuesOf(forwards, change, outcome.presses, buttons) };
  }

  /** The core's generators, chased over the board, and then each button that reaches no cell. */
  function patternWriter(arena: Arena): PatternWriter {
    const writeFree = core.patternWriter(arena);
    const free = arena.alloc(vectorBytes(columns, colors));
    const writeValues = valueWriter(arena, forwards, free, buttons);
    return function* (index: number, target: number): Work {
      if (index < core.nullity) {
        yield* writeFree(index, free);
        yield* writeValues(target);
      } else {
        yield* clear(arena, target, vectorBytes(buttons, colors));
        arena.kernels.placeEntry(target, isolatedAt(plan.buttons, index - core.nullity), 1, colors);
      }
    };
  }

  return systemOf(colors, {
    buttons,
    nullity: core.nullity + plan.buttons.isolated,
    order: (index: number): number => (index < core.nullity ? core.order(index) : colors),
    patternWriter,
    // One job, so that both passes of a big plan run in the same memory.
    solve: (change: Vector): Outcome => withArena(() => solve(change)),
  });
}
