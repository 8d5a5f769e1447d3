// Batches on bit slices, for any rule: each vector holds one cell of many boards, and the chase that `peel` plans runs
// on all of them at once. Cost: two passes over the button–cell pairs, and one over the core's inverse, for 512 boards.
// See Biham, "A fast new DES implementation in software", 1997.
import { Resident, withArena } from "../../wasm/arena.ts";
import { Program, Triangle } from "../../wasm/records.ts";
import type { Equations } from "../equations.ts";
import { draftChase, matrixToPeel } from "../routes/peel/plan.ts";
import { type Batch, batchKernels, STEP_BOARDS, targetByTarget } from "./batch.ts";

/** Null if the core has more columns than a step has boards. `programBytes` tells what a step costs. */
export function sliced({ layout, ignored }: Equations): (Batch & { programBytes: number }) | null {
  const { cells, buttons } = layout;
  return withArena((arena) => {
    const kernels = batchKernels(arena);
    const matrix = matrixToPeel(arena, layout, ignored);
    const plan = draftChase(arena, matrix, layout, ignored, STEP_BOARDS);
    if (plan === null) return null;
    const { starts, items, order: equations, core, isolated } = plan.cells;
    const { order, core: free, total: unknowns } = plan.buttons;
    const { steps } = plan;
    const triangle = arena.put(
      Triangle({ starts, items, equations, unknowns: order, steps, backwards: 0, colors: 2 }),
    );
    const header = Program({ triangle, free, residuals: core + isolated, cells, buttons, unknowns });
    const room = arena.alloc(kernels.programRoom(arena.put(header), matrix.pairs));
    arena.write(room, header);
    const slotBytes = kernels.slotBytes(room);
    const programBytes = kernels.compileProgram(room, arena.zeroed(slotBytes));
    const program = new Resident(arena.takeBytes(room, programBytes));
    const batch = targetByTarget(layout, (job) => {
      const [kernels, at, slots] = [batchKernels(job), job.locate(program), job.zeroed(slotBytes)];
      return (...chunk) => kernels.solveBySlices(at, slots, ...chunk);
    });
    return Object.assign(batch, { programBytes });
  });
}
