// Triangular substitution by the steps of a plan. Cost: a pass over the button–cell pairs.
import type { Vector } from "../../../algebra/ring.ts";
import { finish, inSteps, type Work } from "../../../base/work.ts";
import { type Arena, withArena } from "../../../wasm/arena.ts";
import { LaneProgram, Triangle } from "../../../wasm/records.ts";
import { Uploads } from "../../../wasm/uploads.ts";
import {
  prefixWriter,
  takeEntries,
  takePrefix,
  takeVector,
  vectorBytes,
  zeroVector,
} from "../../../wasm/vectors.ts";
import type { PlanSide } from "./plan.ts";

/** Slots of a cache line each are 2 to 3 times as fast a lane as slots of one vector, but take 4 times the room. */
const MAX_WIDE_SLOTS = 1 << 22;

/**
 * A plan, run one way. Forwards, cells are equations on buttons. Backwards, buttons are equations on cells,
 * which is the transposed system. Either way the core's unknowns decide all others.
 */
export interface Substitution {
  readonly steps: number;
  readonly backwards: boolean;
  readonly equations: PlanSide;
  readonly unknowns: PlanSide;
  readonly colors: number;
}

/** The core: a row for each equation left over, and a column for each free unknown. */
export function coreOf(way: Substitution): Vector {
  const { steps, equations, unknowns, colors } = way;
  const [rows, columns] = [equations.core, unknowns.core];
  const rowBytes = vectorBytes(columns, colors);
  return withArena((arena) => {
    const { kernels } = arena;
    const core = arena.alloc(rows * rowBytes);
    if (rows * columns === 0) return takeEntries(arena, core, 0, colors);
    const triangle = locate(arena, way);
    const programBytes = 4 * equations.items.data.length + 8 * (steps + rows);
    const end = arena.alloc(programBytes) + programBytes;
    const [slotOf, spares] = [arena.zeroed(4 * unknowns.total), arena.alloc(4 * steps)];
    const program = arena.put(LaneProgram({ triangle, core, rows, columns, rowBytes, slotOf, spares, end }));
    const slotCount = kernels.compileLanes(program);
    const slotBytes = rowBytes > 16 && slotCount <= MAX_WIDE_SLOTS ? 64 : 16;
    const slots = arena.zeroed(slotCount * slotBytes);
    while (kernels.continueLanes(program, slots, slotBytes));
    return takeEntries(arena, core, rows * rowBytes, colors);
  });
}

/** The residuals of the core's equations, and of the isolated ones, when the free unknowns are zero. */
export function residualsOf(way: Substitution, rightSide: Vector): { core: Vector; isolated: Vector } {
  const { equations, unknowns, colors } = way;
  return withArena((arena) => {
    const triangle = locate(arena, way);
    const right = putRightSide(arena, way, rightSide);
    const values = zeroVector(arena, unknowns.total, colors);
    finish(substitute(arena, way, triangle, right, values));
    const gather = (first: number, count: number): Vector => {
      const result = zeroVector(arena, count, colors);
      arena.kernels.gatherResiduals(triangle, first, count, right, values, result);
      return takeVector(arena, result, count, colors);
    };
    return { core: gather(0, equations.core), isolated: gather(equations.core, equations.isolated) };
  });
}

/** The first `length` unknowns, given the free ones and the right-hand side (null for zero). */
export function valuesOf(way: Substitution, rightSide: Vector | null, free: Vector, length: number): Vector {
  return withArena((arena) => {
    const values = zeroVector(arena, way.unknowns.total, way.colors);
    const right = rightSide ? putRightSide(arena, way, rightSide) : 0;
    const triangle = locate(arena, way);
    arena.kernels.scatterValues(triangle, 0, way.unknowns.core, arena.put(free), values);
    finish(substitute(arena, way, triangle, right, values));
    return takePrefix(arena, values, length, way.colors);
  });
}

/** `valuesOf` for a right-hand side of zero, from the address `free` to another. It lasts as long as the job. */
export function valueWriter(
  arena: Arena,
  way: Substitution,
  free: number,
  length: number,
): (target: number) => Work {
  const uploads = new Uploads(arena);
  const triangle = locate(arena, way, uploads);
  const write = prefixWriter(arena, way.unknowns.total, length, way.colors);
  function* fill(values: number): Work {
    yield* uploads.copy();
    yield* inSteps(way.unknowns.core, 4, (first, count) =>
      arena.kernels.scatterValues(triangle, first, count, free, values),
    );
    yield* substitute(arena, way, triangle, 0, values);
  }
  return (target) => write(target, fill);
}

/** `rightSide` may be shorter than the equations: the rest are zero. */
function putRightSide(arena: Arena, { equations, colors }: Substitution, rightSide: Vector): number {
  const pointer = zeroVector(arena, equations.total, colors);
  arena.write(pointer, rightSide);
  return pointer;
}

/** Fills in `values`, which has only the free unknowns so far. A `right` side of 0 stands for zeros. */
function substitute(arena: Arena, way: Substitution, triangle: number, right: number, values: number): Work {
  const stepNs = 10 + (3 * way.equations.items.data.length) / Math.max(1, way.equations.total);
  return inSteps(way.steps, stepNs, (done, count) =>
    arena.kernels.substitute(triangle, done, count, right, values),
  );
}

/** The address of the plan's `Triangle`. */
function locate(arena: Arena, way: Substitution, memory: Arena | Uploads = arena): number {
  const lists = [way.equations.starts, way.equations.items, way.equations.order, way.unknowns.order];
  const [starts, items, equations, unknowns] = lists.map((list) => memory.locate(list));
  return arena.put(Triangle({ ...way, starts, items, equations, unknowns, backwards: +way.backwards }));
}
