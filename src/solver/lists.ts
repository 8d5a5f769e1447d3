import { type Incidence, pairsOf, stencilWords } from "../algebra/incidence.ts";
import { inSteps, STEP_NS, type Work } from "../base/work.ts";
import type { Arena } from "../wasm/arena.ts";
import { Lists } from "../wasm/records.ts";
import { zeroVector } from "../wasm/vectors.ts";

/** The cells or the buttons of a puzzle: the fields of a `Lists` (assembly/lists.ts), and its address. */
export type ListedSide = Parameters<typeof Lists>[0] & { readonly address: number };

/** An incidence matrix both ways round. It lasts as long as the job that made it. */
export interface ListedMatrix {
  readonly cells: ListedSide;
  readonly buttons: ListedSide;
  readonly pairs: number;
}

/** What one pass of the transpose takes for each pair. */
const PAIR_NS = 5;

/** `noCells` and `noButtons` are packed marks of those to leave out. */
export function* listMatrix(
  arena: Arena,
  incidence: Incidence,
  [cells, buttons]: readonly [cells: number, buttons: number],
  noCells: Uint32Array | null,
  noButtons: Uint32Array | null,
): Work<ListedMatrix> {
  const { kernels } = arena;
  const marks = (words: Uint32Array | null, total: number): number => {
    const pointer = zeroVector(arena, total, 2);
    if (words) arena.write(pointer, words);
    return pointer;
  };
  const [skippedCells, skippedButtons] = [marks(noCells, cells), marks(noButtons, buttons)];
  const [starts, items] = csrOf(arena, incidence, buttons);
  // A pass in index order is quick enough to have no pause inside it.
  const passNs = Math.min(pairsOf(incidence), STEP_NS);
  yield passNs;
  if (noCells || noButtons) kernels.csrFilter(starts, items, buttons, skippedButtons, skippedCells);
  yield passNs;
  const pairs = arena.u32[starts / 4 + buttons];
  const byCell = { starts: arena.zeroed(4 * (cells + 2)), items: arena.alloc(4 * pairs) };
  yield* inSteps(pairs, PAIR_NS, (first, count) =>
    kernels.csrCount(items, first, first + count, byCell.starts),
  );
  kernels.csrSum(cells, byCell.starts);
  yield* inSteps(buttons, 1 + (PAIR_NS * pairs) / buttons, (first, count) =>
    kernels.csrFill(starts, items, first, first + count, byCell.starts, byCell.items),
  );
  const side = (lists: Omit<ListedSide, "address">): ListedSide => ({
    ...lists,
    address: arena.put(Lists(lists)),
  });
  const byButton = { starts, items, total: buttons, skipped: skippedButtons };
  return { cells: side({ ...byCell, total: cells, skipped: skippedCells }), buttons: side(byButton), pairs };
}

function csrOf(arena: Arena, incidence: Incidence, buttons: number): [starts: number, items: number] {
  if (incidence.kind === "csr") return [arena.put(incidence.starts), arena.put(incidence.items)];
  const starts = arena.alloc(4 * (buttons + 1));
  const items = arena.alloc(4 * pairsOf(incidence));
  if (incidence.kind === "lines") {
    arena.kernels.csrOfLines(incidence.rows, incidence.columns, starts, items);
  } else {
    const offsets = incidence.steps.length / 3;
    const stencil = arena.put(stencilWords(incidence));
    arena.kernels.csrOfStencil(stencil, offsets, starts, items, arena.alloc(4 * offsets));
  }
  return [starts, items];
}
