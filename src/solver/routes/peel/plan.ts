// Chooses the order of a chase: of a few cheap plans, the one that decides the most buttons.
import type { Incidence } from "../../../algebra/incidence.ts";
import { finish } from "../../../base/work.ts";
import type { Layout } from "../../../board/layout.ts";
import { type Arena, Resident, withArena } from "../../../wasm/arena.ts";
import { ChasePlanner } from "../../../wasm/records.ts";
import { type ListedMatrix, type ListedSide, listMatrix } from "../../lists.ts";

/** A core this small costs less to eliminate than a second plan does to make. */
const SMALL_CORE_SIDE = 64;

/** The cells or the buttons of a plan, each with its compressed row of the others. */
export interface PlanSide<List = Resident<Uint32Array>> {
  readonly total: number;
  /** Those left over after the steps: the core's rows, or its columns. */
  readonly core: number;
  /** Cells that no button reaches, or buttons that reach no cell. */
  readonly isolated: number;
  /** Those of the steps, then those of the core, then the isolated ones. */
  readonly order: List;
  readonly starts: List;
  readonly items: List;
}

/** An order in which all buttons but those of the core are decided, each by one cell. */
export interface ChasePlan<List = Resident<Uint32Array>> {
  readonly steps: number;
  readonly cells: PlanSide<List>;
  readonly buttons: PlanSide<List>;
}

/** A plan that still lies in wasm memory, so that its core can be judged before anything is copied out. */
export type DraftPlan = ChasePlan<number>;

export function matrixToPeel(
  arena: Arena,
  { incidence, cells, buttons, idle }: Layout,
  ignored: Uint32Array | null,
): ListedMatrix {
  // `lines` does not peel as it stands. Minus the sum of each line becomes a button, and the equation that
  // says so a cell; the real cells then decide the real buttons, but with the sign reversed.
  const extra = incidence.kind === "lines" ? incidence.rows + incidence.columns : 0;
  return finish(listMatrix(arena, incidence, [cells + extra, buttons + extra], ignored, idle));
}

/** Null if every plan frees more than `maxFree` buttons. */
export function draftChase(
  arena: Arena,
  matrix: ListedMatrix,
  { incidence, buttons, idle }: Layout,
  ignored: Uint32Array | null,
  maxFree: number,
): DraftPlan | null {
  const scan = scanOf(incidence, buttons);
  const scanned = draftPlan(arena, matrix, scan, false, maxFree);
  // On a whole grid the scan is a chase from the smallest face; elsewhere the greedy choice may be better.
  const isIrregular =
    incidence.kind === "csr" || (incidence.kind === "stencil" && (ignored ?? idle) !== null);
  if (!isIrregular || (scanned && scanned.buttons.core <= SMALL_CORE_SIDE)) return scanned;
  const best = draftPlan(arena, matrix, scan, true, scanned ? scanned.buttons.core - 1 : maxFree) ?? scanned;
  if (!best || best.cells.core <= SMALL_CORE_SIDE || best.buttons.core < best.steps) return best;
  // Freeing cells in place of buttons leaves few rows in the core, however many columns.
  const transposed = { ...matrix, cells: matrix.buttons, buttons: matrix.cells };
  const other = draftPlan(
    arena,
    transposed,
    [matrix.cells.total, 1, 1, 0, 1, 0],
    true,
    Infinity,
  ) as DraftPlan;
  if (other.steps <= best.steps) return best;
  for (const { order } of [other.cells, other.buttons])
    arena.u32.subarray(order / 4, order / 4 + other.steps).reverse();
  return { ...other, cells: other.buttons, buttons: other.cells };
}

/** A grid is scanned along its longest axis last, so that the chase runs that way. */
function scanOf(incidence: Incidence, buttons: number): number[] {
  if (incidence.kind !== "stencil") return [buttons, 1, 1, 0, 1, 0];
  const { sides, wrap } = incidence;
  const strides = [sides[1] * sides[2], sides[2], 1];
  // A chase round a ring must start from two faces.
  const worth = (axis: number): number => sides[axis] / (wrap[axis] ? 2 : 1);
  return [2, 1, 0].sort((a, b) => worth(a) - worth(b)).flatMap((axis) => [sides[axis], strides[axis]]);
}

/** A greedy plan first frees a button of any cell that has two undecided ones, and only then one of `scan`. */
export function draftPlan(
  arena: Arena,
  { cells, buttons }: ListedMatrix,
  scan: readonly number[],
  isGreedy: boolean,
  maxFree: number,
): DraftPlan | null {
  const [cellOrder, buttonOrder] = [arena.alloc(4 * cells.total), arena.alloc(4 * buttons.total)];
  return withArena(({ kernels }) => {
    const planner = arena.put(
      ChasePlanner({
        cells: cells.address,
        buttons: buttons.address,
        scan: arena.put(Uint32Array.from(scan)),
        states: arena.zeroed(buttons.total),
        undecided: arena.alloc(4 * cells.total),
        twos: isGreedy ? arena.alloc(4 * cells.total) : 0,
        cellOrder,
        buttonOrder,
      }),
    );
    const steps = kernels.planChase(planner, Math.min(maxFree, buttons.total));
    const complete = (side: ListedSide, order: number): PlanSide<number> => {
      const coreEnd = kernels.appendUnplanned(planner, side === cells, steps, false);
      const end = kernels.appendUnplanned(planner, side === cells, coreEnd, true);
      return { ...side, order, core: coreEnd - steps, isolated: end - coreEnd };
    };
    return steps < 0
      ? null
      : { steps, cells: complete(cells, cellOrder), buttons: complete(buttons, buttonOrder) };
  });
}

/** Copies a plan of a matrix of so many `pairs` out of wasm memory. */
export function keepPlan(arena: Arena, pairs: number, { steps, cells, buttons }: DraftPlan): ChasePlan {
  const keep = (side: PlanSide<number>): PlanSide => ({
    ...side,
    order: new Resident(arena.takeWords(side.order, steps + side.core + side.isolated)),
    starts: new Resident(arena.takeWords(side.starts, side.total + 1)),
    items: new Resident(arena.takeWords(side.items, pairs)),
  });
  return { steps, cells: keep(cells), buttons: keep(buttons) };
}
