// Chooses the order of a chase: of a few cheap plans, the one that decides the most buttons.
import type { Incidence } from "../../../algebra/incidence.ts";
import type { Layout } from "../../../board/layout.ts";
import type { Arena } from "../../../wasm/arena.ts";
import { type ListedMatrix, listMatrix } from "../../lists.ts";
import { type DraftPlan, draftPlan, draftTransposedPlan } from "./plan.ts";

/** A core this small costs less to eliminate than a second plan does to make. */
const SMALL_CORE_SIDE = 64;

export function matrixToPeel(
  arena: Arena,
  { incidence, cells, buttons, idle }: Layout,
  ignored: Uint32Array | null,
): ListedMatrix {
  // `lines` does not peel as it stands. Minus the sum of each line becomes a button, and the equation that
  // says so a cell; the real cells then decide the real buttons, but with the sign reversed.
  const extra = incidence.kind === "lines" ? incidence.rows + incidence.columns : 0;
  return listMatrix(arena, incidence, [cells + extra, buttons + extra], ignored, idle);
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
  const transposed = draftTransposedPlan(arena, matrix);
  return transposed.steps > best.steps ? transposed : best;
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
