// Any stencil on a whole grid, with two colours, by light chasing. It leaves a dense core as peeling does, but the
// same few shifts serve every row, so nothing is planned or kept for each cell.
// A stencil's matrix is persymmetric: reflected in the board's centre, it is its own transpose. So the core is
// symmetric, and a witness is the reflection of a quiet pattern.
// Cost: the cube of the core's side, and a pass over the button–cell pairs for each 512 free buttons; then two packed
// chases a board. Where the stencil commutes with the shifts along a face, as the cross does on a box, one packed
// chase and a three-term recurrence replace those passes.
// Numerical analysis calls it marching: see Bank and Rose, "Marching algorithms for elliptic boundary value problems".
import { wordsFor } from "../../../algebra/bits.ts";
import { pairsOf } from "../../../algebra/incidence.ts";
import { MAX_BIT_ENTRIES, MAX_PAIRS } from "../../../base/limits.ts";
import { finish, type Work } from "../../../base/work.ts";
import type { Layout } from "../../../board/layout.ts";
import { type Arena, Resident, withArena } from "../../../wasm/arena.ts";
import { zeroVector } from "../../../wasm/vectors.ts";
import { factorBits } from "../../binary/factor.ts";
import { bitSystemOf, type Outcome, type PatternWriter, type System } from "../../system.ts";
import { boxWriter, chase, coreOf } from "./chase.ts";
import { commutes, frontOf, planStencil, type StencilPlan } from "./plan.ts";
import { copier, viewsOf } from "./views.ts";

/** Smaller boards, and shorter rows, are peeled as fast. */
const MIN_CELLS = 8192;
const MIN_COLUMNS = 16;
const MIN_COLUMNS_FOR_LANES = 40;
/** A core of this many lines across the board is as small as any: `knight` leaves as many on a torus. */
const FEW_LINES = 6;
/** This route has no limit on pairs, so this bounds its time. */
const MAX_OFFSETS = 128;
/** The buttons that a chase remembers take 64 bytes each. */
const MAX_FRONT = 2 ** 21;

/** The plan for a puzzle in which every cell matters, or null if the puzzle is better left to peeling. */
export function stencilPlanFor({ incidence, cells, colors, idle }: Layout): StencilPlan | null {
  if (incidence.kind !== "stencil" || colors > 2 || idle || cells < MIN_CELLS) return null;
  if (incidence.steps.length === 0 || incidence.steps.length > 3 * MAX_OFFSETS) return null;
  const plan = planStencil(incidence);
  const { free, axes } = plan;
  const needsLanes = free > 0 && !commutes(plan);
  if (free ** 2 > MAX_BIT_ENTRIES || (needsLanes && frontOf(plan) > MAX_FRONT)) return null;
  const pairs = pairsOf(incidence);
  if (pairs > MAX_PAIRS) return plan;
  // Peeling leaves much the same core for the cross, with or without its centre, and where this one is a few lines
  // across a flat board. Elsewhere it may find a far smaller one, so this core must cost less than peeling's plan alone.
  const isCross = incidence.name?.startsWith("cross") && !needsLanes;
  const isFewLines = incidence.sides[0] === 1 && free <= FEW_LINES * Math.min(axes[0].side, axes[2].side);
  const coreNs = (needsLanes ? (pairs * free) / 400 : 0) + free ** 3 / 8000;
  const isWide = axes[2].side >= (needsLanes ? MIN_COLUMNS_FOR_LANES : MIN_COLUMNS);
  return isWide && (isCross || isFewLines || coreNs < 20 * pairs) ? plan : null;
}

export function stencilSystem(plan: StencilPlan): System {
  const { free, cells: buttons } = plan;
  const { toChase, toBoard, mirror } = viewsOf(plan);
  const putBox = boxWriter(plan);
  const freeButtons = withArena((arena) => {
    const list = arena.alloc(12 * free);
    arena.kernels.listFreeButtons(putBox(arena, list));
    return new Resident(arena.takeWords(list, 3 * free));
  });
  const boxIn = (arena: Arena): number => putBox(arena, arena.locate(freeButtons));
  const core = factorBits(
    free,
    free,
    withArena((arena) => coreOf(arena, plan, boxIn(arena))),
  );
  const newBoard = (arena: Arena): number => zeroVector(arena, buttons, 2);

  function solve(arena: Arena, given: Uint32Array): Outcome {
    const through = (view: number[] | null, board: number): number => {
      if (view === null) return board;
      const copy = newBoard(arena);
      finish(copier(arena, view)(board, copy));
      return copy;
    };
    const take = (board: number): Uint32Array => arena.takeWords(through(toBoard, board), wordsFor(buttons));
    const box = boxIn(arena);
    const change = through(toChase, arena.put(given));
    const [presses, residuals] = [newBoard(arena), zeroVector(arena, free, 2)];
    finish(chase(arena, plan, box, [0, change, presses]));
    arena.kernels.stencilResiduals(box, change, presses, residuals);
    const outcome = core.solve(arena.takeWords(residuals, wordsFor(free)));
    if ("witness" in outcome) {
      finish(chase(arena, plan, box, [arena.put(outcome.witness), 0, presses]));
      return { witness: take(through(mirror, presses)) };
    }
    finish(chase(arena, plan, box, [arena.put(outcome.presses), change, presses]));
    return { presses: take(presses) };
  }

  function patternWriter(arena: Arena): PatternWriter {
    const writeFree = core.patternWriter(arena);
    const box = boxIn(arena);
    const values = zeroVector(arena, free, 2);
    const turned = toBoard && { board: newBoard(arena), copy: copier(arena, toBoard) };
    return function* (index: number, target: number): Work {
      yield* writeFree(index, values);
      yield* chase(arena, plan, box, [values, 0, turned?.board ?? target]);
      if (turned) yield* turned.copy(turned.board, target);
    };
  }

  return bitSystemOf({ buttons, nullity: core.nullity, patternWriter }, solve);
}
