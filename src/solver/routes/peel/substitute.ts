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
import type { ChasePlan, PlanSide } from "./plan.ts";

/** Slots of a cache line each are 2 to 3 times as fast a lane as slots of one vector, but take 4 times the room. */
const MAX_WIDE_SLOTS = 1 << 22;

/**
 * A plan, run one way. Forwards, cells are equations on buttons. Backwards, buttons are equations on cells,
 * which is the transposed system. Either way the core's unknowns decide all others.
 */
export class Substitution {
  readonly #steps: number;
  readonly #backwards: boolean;
  readonly #equations: PlanSide;
  readonly #unknowns: PlanSide;
  readonly #colors: number;

  constructor(plan: ChasePlan, backwards: boolean, colors: number) {
    this.#steps = plan.steps;
    this.#backwards = backwards;
    this.#equations = backwards ? plan.buttons : plan.cells;
    this.#unknowns = backwards ? plan.cells : plan.buttons;
    this.#colors = colors;
  }

  /** The core: a row for each equation left over, and a column for each free unknown. */
  core(): Vector {
    const [colors, steps] = [this.#colors, this.#steps];
    const [rows, columns] = [this.#equations.core, this.#unknowns.core];
    const rowBytes = vectorBytes(columns, colors);
    return withArena((arena) => {
      const { kernels } = arena;
      const core = arena.alloc(rows * rowBytes);
      if (rows * columns === 0) return takeEntries(arena, core, 0, colors);
      const triangle = this.#locate(arena);
      const programBytes = 4 * this.#equations.items.data.length + 8 * (steps + rows);
      const end = arena.alloc(programBytes) + programBytes;
      const [slotOf, spares] = [arena.zeroed(4 * this.#unknowns.total), arena.alloc(4 * steps)];
      const program = arena.put(
        LaneProgram({ triangle, core, rows, columns, rowBytes, slotOf, spares, end }),
      );
      const slotCount = kernels.compileLanes(program);
      const slotBytes = rowBytes > 16 && slotCount <= MAX_WIDE_SLOTS ? 64 : 16;
      const slots = arena.zeroed(slotCount * slotBytes);
      while (kernels.continueLanes(program, slots, slotBytes));
      return takeEntries(arena, core, rows * rowBytes, colors);
    });
  }

  /** The residuals of the core's equations, and of the isolated ones, when the free unknowns are zero. */
  residuals(rightSide: Vector): { core: Vector; isolated: Vector } {
    const colors = this.#colors;
    return withArena((arena) => {
      const plan = this.#locate(arena);
      const right = this.#putRightSide(arena, rightSide);
      const values = zeroVector(arena, this.#unknowns.total, colors);
      finish(this.#substitute(arena, plan, right, values));
      const gather = (first: number, count: number): Vector => {
        const result = zeroVector(arena, count, colors);
        arena.kernels.gatherResiduals(plan, first, count, right, values, result);
        return takeVector(arena, result, count, colors);
      };
      const { core, isolated } = this.#equations;
      return { core: gather(0, core), isolated: gather(core, isolated) };
    });
  }

  /** The first `length` unknowns, given the free ones and the right-hand side (null for zero). */
  values(rightSide: Vector | null, free: Vector, length: number): Vector {
    return withArena((arena) => {
      const { total, core } = this.#unknowns;
      const values = zeroVector(arena, total, this.#colors);
      const right = rightSide ? this.#putRightSide(arena, rightSide) : 0;
      const plan = this.#locate(arena);
      arena.kernels.scatterValues(plan, 0, core, arena.put(free), values);
      finish(this.#substitute(arena, plan, right, values));
      return takePrefix(arena, values, length, this.#colors);
    });
  }

  /** `values` for a right-hand side of zero, from and to wasm memory. It lasts as long as the job of `arena`. */
  valueWriter(arena: Arena, length: number): (free: number, target: number) => Work {
    const { total, core } = this.#unknowns;
    const uploads = new Uploads(arena);
    const plan = this.#locate(arena, uploads);
    const write = prefixWriter(arena, total, length, this.#colors);
    function* fill(this: Substitution, free: number, values: number): Work {
      yield* uploads.copy();
      yield* inSteps(core, 4, (first, count) =>
        arena.kernels.scatterValues(plan, first, count, free, values),
      );
      yield* this.#substitute(arena, plan, 0, values);
    }
    return (free: number, target: number): Work => write(target, fill.bind(this, free));
  }

  /** `rightSide` may be shorter than the equations: the rest are zero. */
  #putRightSide(arena: Arena, rightSide: Vector): number {
    const pointer = zeroVector(arena, this.#equations.total, this.#colors);
    arena.write(pointer, rightSide);
    return pointer;
  }

  /** Fills in `values`, which has only the free unknowns so far. A `rightSide` of 0 stands for zeros. */
  #substitute({ kernels }: Arena, plan: number, rightSide: number, values: number): Work {
    const stepNs = 10 + (3 * this.#equations.items.data.length) / Math.max(1, this.#equations.total);
    return inSteps(this.#steps, stepNs, (done, count) =>
      kernels.substitute(plan, done, count, rightSide, values),
    );
  }

  /** The address of the plan's `Triangle`. */
  #locate(arena: Arena, memory: Arena | Uploads = arena): number {
    const lists = [
      this.#equations.starts,
      this.#equations.items,
      this.#equations.order,
      this.#unknowns.order,
    ];
    const [starts, items, equations, unknowns] = lists.map((list) => memory.locate(list));
    const [steps, backwards, colors] = [this.#steps, Number(this.#backwards), this.#colors];
    return arena.put(Triangle({ starts, items, equations, unknowns, steps, backwards, colors }));
  }
}
