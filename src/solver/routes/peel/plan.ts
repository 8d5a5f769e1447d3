import { type Arena, Resident, withArena } from "../../../wasm/arena.ts";
import { csrArguments, type ListedMatrix, type ListedSide } from "../../lists.ts";

/** The cells or the buttons of a plan, each with its compressed row of the others. */
export interface PlanSide {
  readonly total: number;
  /** Those left over after the steps: the core's rows, or its columns. */
  readonly core: number;
  /** Cells that no button reaches, or buttons that reach no cell. */
  readonly loose: number;
  /** Those of the steps, then those of the core, then the loose ones. */
  readonly order: Resident<Uint32Array>;
  readonly starts: Resident<Uint32Array>;
  readonly items: Resident<Uint32Array>;
}

/** An order in which all buttons but those of the core are decided, each by one cell. */
export interface ChasePlan {
  readonly steps: number;
  readonly cells: PlanSide;
  readonly buttons: PlanSide;
}

type DraftSide = { readonly core: number; readonly loose: number; readonly order: number };

/** A plan that still lies in wasm memory, so that its core can be judged before anything is copied out. */
export interface DraftPlan {
  readonly steps: number;
  readonly cells: DraftSide;
  readonly buttons: DraftSide;
}

/**
 * `scan` is the order in which buttons are declared free: a side and a stride for each of three axes, fastest
 * first. A greedy plan first frees a button of any cell that has two undecided ones. Null if more than
 * `maxFree` buttons would be free.
 */
export function draftPlan(
  arena: Arena,
  { cells, buttons }: ListedMatrix,
  scan: readonly number[],
  isGreedy: boolean,
  maxFree: number,
): DraftPlan | null {
  const orders = [arena.alloc(4 * cells.total), arena.alloc(4 * buttons.total)] as const;
  return withArena(({ kernels }) => {
    const steps = kernels.planChase(
      ...csrArguments(cells),
      ...csrArguments(buttons),
      arena.put(Uint32Array.from(scan)),
      Math.min(maxFree, buttons.total),
      arena.zeroed(buttons.total),
      arena.alloc(4 * cells.total),
      isGreedy ? arena.alloc(4 * cells.total) : 0,
      ...orders,
    );
    if (steps < 0) return null;
    const rest = (order: number, ofCells: boolean, { total, skipped }: ListedSide): DraftSide => {
      const coreEnd = kernels.appendUnplanned(order, steps, ofCells, total, skipped, false);
      const end = kernels.appendUnplanned(order, coreEnd, ofCells, total, skipped, true);
      return { order, core: coreEnd - steps, loose: end - coreEnd };
    };
    return { steps, cells: rest(orders[0], true, cells), buttons: rest(orders[1], false, buttons) };
  });
}

/** A greedy plan that frees cells in place of buttons, and so leaves few rows in the core however many columns. */
export function draftTransposedPlan(arena: Arena, { cells, buttons, pairs }: ListedMatrix): DraftPlan {
  const transposed = { cells: buttons, buttons: cells, pairs };
  const draft = draftPlan(arena, transposed, [cells.total, 1, 1, 0, 1, 0], true, Infinity) as DraftPlan;
  for (const { order } of [draft.cells, draft.buttons])
    arena.u32.subarray(order / 4, order / 4 + draft.steps).reverse();
  return { steps: draft.steps, cells: draft.buttons, buttons: draft.cells };
}

export function keepPlan(
  arena: Arena,
  matrix: ListedMatrix,
  { steps, cells, buttons }: DraftPlan,
): ChasePlan {
  const keep = (pointer: number, count: number): Resident<Uint32Array> =>
    new Resident(arena.takeWords(pointer, count));
  const side = ({ core, loose, order }: DraftSide, { total, starts, items }: ListedSide): PlanSide => ({
    total,
    core,
    loose,
    order: keep(order, steps + core + loose),
    starts: keep(starts, total + 1),
    items: keep(items, matrix.pairs),
  });
  return { steps, cells: side(cells, matrix.cells), buttons: side(buttons, matrix.buttons) };
}
