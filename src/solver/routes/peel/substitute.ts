import type { Vector } from "../../../algebra/ring.ts";
import { finish, inSteps, type Work } from "../../../base/work.ts";
import { type Arena, withArena } from "../../../wasm/arena.ts";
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

/** Bytes of a lane program that one call runs, which keeps the call short. */
const PROGRAM_BYTES_A_CALL = 1 << 19;
/** Slots of a cache line each are 2 to 3 times as fast a lane as slots of one vector, but take 4 times the room. */
const MAX_WIDE_SLOTS = 1 << 22;

type Pointers = readonly [starts: number, items: number, equations: number, unknowns: number];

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
      const matrix = arena.alloc(rows * rowBytes);
      if (rows * columns === 0) return takeEntries(arena, matrix, 0, colors);
      const plan = this.#locate(arena);
      const programBytes = kernels.laneProgramBytes(this.#equations.items.data.length, steps + rows);
      const end = arena.alloc(programBytes) + programBytes;
      const scratch = [arena.zeroed(4 * this.#unknowns.total), arena.alloc(4 * steps)] as const;
      const start =
        kernels.compileLanes(...plan, steps, this.#backwards, rows, columns, ...scratch, end) >>> 0;
      const slotBytes = rowBytes > 16 && kernels.laneSlots() <= MAX_WIDE_SLOTS ? 64 : 16;
      const lanes = colors === 2 ? 8 * slotBytes : slotBytes;
      const slots = arena.zeroed(kernels.laneSlots() * slotBytes);
      for (let column = 0, byte = 0; column < columns; column += lanes, byte += slotBytes) {
        const count = Math.min(lanes, columns - column);
        kernels.openLanes(slots, slotBytes, column, count, colors);
        for (let at = start; at < end; )
          at = kernels.runLanes(at, Math.min(end, at + PROGRAM_BYTES_A_CALL), slots, slotBytes, colors) >>> 0;
        kernels.closeLanes(slots, slotBytes, column, count, rows, columns, matrix, rowBytes, byte);
      }
      return takeEntries(arena, matrix, rows * rowBytes, colors);
    });
  }

  /** The residuals of the core's equations, and of the loose ones, when the free unknowns are zero. */
  residuals(rightSide: Vector): { core: Vector; loose: Vector } {
    const colors = this.#colors;
    return withArena((arena) => {
      const plan = this.#locate(arena);
      const [starts, items, equations] = plan;
      const right = this.#putRightSide(arena, rightSide);
      const values = zeroVector(arena, this.#unknowns.total, colors);
      finish(this.#substitute(arena, plan, right, values));
      const gather = (first: number, count: number): Vector => {
        const result = zeroVector(arena, count, colors);
        const listed = equations + 4 * first;
        arena.kernels.gatherResiduals(starts, items, listed, count, right, values, result, colors);
        return takeVector(arena, result, count, colors);
      };
      const { core, loose } = this.#equations;
      return { core: gather(this.#steps, core), loose: gather(this.#steps + core, loose) };
    });
  }

  /** The first `length` unknowns, given the free ones and the right-hand side (null for zero). */
  values(rightSide: Vector | null, free: Vector, length: number): Vector {
    return withArena((arena) => {
      const { total, core } = this.#unknowns;
      const values = zeroVector(arena, total, this.#colors);
      const right = rightSide ? this.#putRightSide(arena, rightSide) : 0;
      const plan = this.#locate(arena);
      arena.kernels.scatterValues(plan[3], this.#steps, 0, core, arena.put(free), values, this.#colors);
      finish(this.#substitute(arena, plan, right, values));
      return takePrefix(arena, values, length, this.#colors);
    });
  }

  /** `values` for a right-hand side of zero, from and to wasm memory. It lasts as long as the job of `arena`. */
  valueWriter(arena: Arena, length: number): (free: number, target: number) => Work {
    const { total, core } = this.#unknowns;
    const colors = this.#colors;
    const uploads = new Uploads(arena);
    const plan = this.#locate(uploads);
    const write = prefixWriter(arena, total, length, colors);
    function* fill(this: Substitution, free: number, values: number): Work {
      yield* uploads.copy();
      yield* inSteps(core, 4, (first, count) =>
        arena.kernels.scatterValues(plan[3], this.#steps, first, count, free, values, colors),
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
  #substitute({ kernels }: Arena, plan: Pointers, rightSide: number, values: number): Work {
    const [starts, items, equations, unknowns] = plan;
    const steps = this.#steps;
    const colors = this.#colors;
    const stepNs = 10 + (3 * this.#equations.items.data.length) / Math.max(1, this.#equations.total);
    return inSteps(steps, stepNs, (done, count) => {
      const [first, stride] = this.#backwards ? [steps - 1 - done, -1] : [done, 1];
      kernels.substitute(starts, items, equations, unknowns, first, stride, count, rightSide, values, colors);
    });
  }

  #locate(memory: Arena | Uploads): Pointers {
    const { starts, items, order } = this.#equations;
    const unknowns = memory.locate(this.#unknowns.order);
    return [memory.locate(starts), memory.locate(items), memory.locate(order), unknowns];
  }
}
