// Batches by tables. Each kernel's file in assembly/batches/ says how it works.
import { allOnes, lastWordMask } from "../../algebra/bits.ts";
import { bitRing } from "../../algebra/ring.ts";
import { finish, inSteps } from "../../base/work.ts";
import { Resident, withArena } from "../../wasm/arena.ts";
import type { Equations } from "../equations.ts";
import type { EnumerationTable } from "../routes/tables/enumeration.ts";
import { type InverseTable, invert, tabulate } from "../routes/tables/lookup.ts";
import { fillTrellis } from "../search/binary/trellis.ts";
import { VectorSpace } from "../search/vectors.ts";
import { type Batch, batchKernels, targetByTarget } from "./batch.ts";

/** The table of every board, made anew for the last batch's targets, so that a board takes one load whatever the goal. */
export function enumerated(equations: Equations): Batch {
  const { entries } = equations.lookupTable(0) as EnumerationTable;
  const { cells } = equations.layout;
  const cared = lastWordMask(cells) & ~(equations.ignored?.[0] ?? 0);
  let last: { goal: string; table: Resident } | undefined;
  return (arena, targets) => {
    const [kernels, goal] = [batchKernels(arena), targets.join()];
    if (last?.goal !== goal) {
      const table = arena.alloc(4 << cells);
      kernels.retargetTable(arena.put(entries), cells, cared, arena.put(targets), targets.length, table);
      last = { goal, table: new Resident(arena.takeWords(table, 1 << cells)) };
    }
    const table = arena.locate(last.table);
    return (...chunk) => kernels.solveByTable(table, ...chunk);
  };
}

/** The tables that serve single boards, which there must be. */
export function byBytes(equations: Equations): Batch {
  const { tables } = equations.lookupTable(0) as InverseTable;
  return targetByTarget(equations.layout, (arena) => {
    const at = arena.locate(tables);
    return (...chunk) => arena.kernels.solveByBytes(at, ...chunk);
  });
}

/** Null unless the presses and the syndrome fit in one word together. */
export function inPlanes(equations: Equations): Batch | null {
  const records = invert(equations);
  if (records.bits > 32) return null;
  const tables = withArena((arena) => {
    const kernels = batchKernels(arena);
    return tabulate(records, kernels.planeTablesBytes, kernels.fillPlaneTables);
  });
  return (arena, targets) => {
    const [kernels, at] = [batchKernels(arena), arena.locate(tables)];
    const goal = arena.put(targets);
    return (...chunk) => kernels.solveByPlanes(at, goal, targets.length, ...chunk);
  };
}

/** The shortest solution of every board that presses can reach, traced from the search's trellis. */
export function reachable(equations: Equations): Batch {
  const { layout, liveCount } = equations;
  const records = invert(equations);
  const { words, ofQuiet } = records;
  const rows = Array.from({ length: ofQuiet.length / words }, (_, i) =>
    ofQuiet.subarray(i * words, (i + 1) * words),
  );
  const mask = allOnes(layout.buttons);
  if (layout.idle) bitRing.clear(mask, layout.idle);
  const tables = withArena((arena) => {
    const kernels = batchKernels(arena);
    const trellis = finish(fillTrellis(new VectorSpace(arena, 32 * words, 2), { rows, mask }));
    return tabulate(records, kernels.reachableBytes, (at, ofCells) => {
      kernels.fillKeyTables(at, ofCells, trellis);
      finish(
        inSteps(2 ** (liveCount - rows.length), 4 * liveCount, (...some) =>
          kernels.fillAnswers(at, trellis, ...some),
        ),
      );
    });
  });
  return targetByTarget(layout, (arena) => {
    const [kernels, at] = [batchKernels(arena), arena.locate(tables)];
    return (...chunk) => kernels.solveByKeys(at, ...chunk);
  });
}
