import { type Arena, withArena } from "./arena.ts";
import type { Plan, PlanSide } from "./plan.ts";
import { takeEntries, takeVector, type Vector, vectorBytes, zeroVector } from "./vectors.ts";

/** Steps in one call. A running call is never upgraded to optimised code, so none may be long. */
const STEPS_A_CALL = 1 << 14;
/** Slots of a cache line each are 2 to 3 times as fast a lane as slots of one vector, but take 4 times the room. */
const MOST_WIDE_SLOTS = 1 << 22;

interface Pointers {
  readonly starts: number;
  readonly items: number;
  readonly equations: number;
  readonly unknowns: number;
}

/**
 * A plan, run one way. Forwards, cells are equations on buttons. Backwards, buttons are equations on cells,
 * which is the transposed system. Either way the core's unknowns decide all others.
 */
export class Sweep {
  readonly #steps: number;
  readonly #backwards: boolean;
  readonly #equations: PlanSide;
  readonly #unknowns: PlanSide;
  readonly #colors: number;

  constructor(plan: Plan, backwards: boolean, colors: number) {
    this.#steps = plan.steps;
    this.#backwards = backwards;
    this.#equations = backwards ? plan.buttons : plan.cells;
    this.#unknowns = backwards ? plan.cells : plan.buttons;
    this.#colors = colors;
  }

  /** The core: a row for each equation left over, and a column for each free unknown. */
  core(): Vector {
    const colors = this.#colors;
    const rows = this.#equations.core;
    const columns = this.#unknowns.core;
    const rowBytes = vectorBytes(columns, colors);
    const width = rowBytes > 16 && this.#unknowns.total <= MOST_WIDE_SLOTS ? 64 : 16;
    const lanes = colors === 2 ? 8 * width : width;
    return withArena((arena) => {
      const { kernels } = arena;
      const matrix = arena.alloc(rows * rowBytes);
      if (rows * columns > 0) {
        const { starts, items, equations, unknowns } = this.#locate(arena);
        const slots = arena.zeroed(this.#unknowns.total * width);
        for (let column = 0, byte = 0; column < columns; column += lanes, byte += width) {
          const free = unknowns + 4 * (this.#steps + column);
          const count = Math.min(lanes, columns - column);
          kernels.openLanes(free, count, slots, width, colors);
          this.#run((first, stride, steps) =>
            kernels.sweepLanes(
              starts,
              items,
              equations,
              unknowns,
              first,
              stride,
              steps,
              slots,
              width,
              colors,
            ),
          );
          const bytes = Math.min(width, rowBytes - byte);
          kernels.gatherLanes(
            starts,
            items,
            equations + 4 * this.#steps,
            rows,
            slots,
            width,
            matrix + byte,
            rowBytes,
            bytes,
            colors,
          );
          kernels.closeLanes(free, count, slots, width);
        }
      }
      return takeEntries(arena, matrix, rows * rowBytes, colors);
    });
  }

  /** What the core's equations, and the loose ones, lack of `sides` when the free unknowns are zero. */
  shortfalls(sides: Vector): { core: Vector; loose: Vector } {
    return withArena((arena) => {
      const pointers = this.#locate(arena);
      const { starts, items, equations } = pointers;
      const wanted = this.#putSides(arena, sides);
      const values = this.#fill(arena, pointers, wanted, null);
      const gather = (from: number, count: number): Vector => {
        const result = zeroVector(arena, count, this.#colors);
        arena.kernels.gatherShortfalls(
          starts,
          items,
          equations + 4 * from,
          count,
          wanted,
          values,
          result,
          this.#colors,
        );
        return takeVector(arena, result, count, this.#colors);
      };
      const { core, loose } = this.#equations;
      return { core: gather(this.#steps, core), loose: gather(this.#steps + core, loose) };
    });
  }

  /** The first `length` unknowns, given the free ones and the right-hand `sides` (null for zero). */
  values(sides: Vector | null, free: Vector, length: number): Vector {
    return withArena((arena) => {
      const values = this.#fill(arena, this.#locate(arena), this.#putSides(arena, sides), free);
      const first = zeroVector(arena, length, this.#colors);
      arena.kernels.addRun(first, 0, values, 0, length, 1, this.#colors);
      return takeVector(arena, first, length, this.#colors);
    });
  }

  /** `sides` may be shorter than the equations: the rest are zero. */
  #putSides(arena: Arena, sides: Vector | null): number {
    const pointer = zeroVector(arena, this.#equations.total, this.#colors);
    if (sides) arena.write(pointer, sides);
    return pointer;
  }

  #fill(
    arena: Arena,
    { starts, items, equations, unknowns }: Pointers,
    sides: number,
    free: Vector | null,
  ): number {
    const colors = this.#colors;
    const values = zeroVector(arena, this.#unknowns.total, colors);
    if (free)
      arena.kernels.scatterValues(
        unknowns + 4 * this.#steps,
        this.#unknowns.core,
        arena.put(free),
        values,
        colors,
      );
    this.#run((first, stride, steps) =>
      arena.kernels.sweepValues(
        starts,
        items,
        equations,
        unknowns,
        first,
        stride,
        steps,
        sides,
        values,
        colors,
      ),
    );
    return values;
  }

  #run(call: (first: number, stride: number, steps: number) => void): void {
    for (let done = 0; done < this.#steps; done += STEPS_A_CALL) {
      const steps = Math.min(STEPS_A_CALL, this.#steps - done);
      if (this.#backwards) call(this.#steps - 1 - done, -1, steps);
      else call(done, 1, steps);
    }
  }

  #locate(arena: Arena): Pointers {
    return {
      starts: arena.locate(this.#equations.starts),
      items: arena.locate(this.#equations.items),
      equations: arena.locate(this.#equations.order),
      unknowns: arena.locate(this.#unknowns.order),
    };
  }
}
