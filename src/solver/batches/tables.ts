// Batches by tables. Each kernel's file in assembly/batches/ says how it works.
import { allOnes, lastWordMask } from "../../algebra/bits.ts";
import { bitRing } from "../../algebra/ring.ts";
import { finish, inSteps } from "../../base/work.ts";
import { Resident, withArena } from "../../wasm/arena.ts";
import type { Equations } from "../equations.ts";
import type { EnumerationTable } from "../routes/tables/enumeration.ts";
import { type InverseTable, invert } from "../routes/tables/lookup.ts";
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
  const { header, bits, ofCells, quiet } = invert(equations);
  if (bits > 32) return null;
  const tables = withArena((arena) => {
    const kernels = batchKernels(arena);
    const bytes = kernels.planeTablesBytes(quiet.length);
    const tables = arena.zeroed(bytes);
    arena.write(tables, header);
    kernels.fillPlaneTables(
      tables,
      arena.put(ofCells.filter((_, i) => i % 8 === 0)),
      arena.put(Uint32Array.from(quiet, ([word]) => word)),
    );
    return new Resident(arena.takeBytes(tables, bytes));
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
  const { header, words, ofCells, quiet } = invert(equations);
  const mask = allOnes(layout.buttons);
  if (layout.idle) bitRing.clear(mask, layout.idle);
  const tables = withArena((arena) => {
    const kernels = batchKernels(arena);
    const trellis = finish(fillTrellis(new VectorSpace(arena, 32 * words, 2), { rows: quiet, mask }));
    const bytes = kernels.reachableBytes(arena.put(header));
    const tables = arena.zeroed(bytes);
    arena.write(tables, header);
    kernels.fillKeyTables(tables, arena.put(ofCells), trellis);
    const states = 2 ** (liveCount - quiet.length);
    finish(inSteps(states, 4 * liveCount, (...some) => kernels.fillAnswers(tables, trellis, ...some)));
    return new Resident(arena.takeBytes(tables, bytes));
  });
  return targetByTarget(layout, (arena) => {
    const [kernels, at] = [batchKernels(arena), arena.locate(tables)];
    return (...chunk) => kernels.solveByKeys(at, ...chunk);
  });
}
