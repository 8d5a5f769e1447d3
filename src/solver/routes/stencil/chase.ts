import { wordsFor } from "../../../algebra/bits.ts";
import { finish, inSteps, type Work } from "../../../base/work.ts";
import { type Arena, Resident } from "../../../wasm/arena.ts";
import { clear, vectorBytes, zeroVector } from "../../../wasm/vectors.ts";
import { commutes, depthOf, frontOf, type StencilPlan } from "./plan.ts";

const SLOT_BYTES = 64;

/** Runs the plan of a stencil on packed boards in wasm memory, whose cells are in the order of the plan's axes. */
export class StencilChase {
  readonly #plan: StencilPlan;
  readonly #words: Resident;
  readonly #free: Resident;
  readonly #cells: number;

  constructor(plan: StencilPlan) {
    this.#plan = plan;
    this.#words = new Resident(wordsOf(plan));
    this.#free = new Resident(freeButtonsOf(plan));
    this.#cells = plan.axes.reduce((cells, { side }) => cells * side, 1);
  }

  /**
   * Allocates at once, and returns the chase. That writes the `presses` which have the given free `values` and make
   * `change` at every cell but those of the core. A pointer of 0 stands for zeros.
   */
  chaser(arena: Arena): (values: number, change: number, presses: number) => Work {
    const { kernels } = arena;
    const { axes, offsets, free } = this.#plan;
    const [words, buttons] = [arena.locate(this.#words), arena.locate(this.#free)];
    const [layers, rows, columns] = axes.map(({ start, end }) => end - start);
    const [sum, copy] = [zeroVector(arena, columns, 2), zeroVector(arena, columns, 2)];
    const rowNs = (offsets.length + Math.log2(columns)) * (20 + columns / 100);
    const boardBytes = vectorBytes(this.#cells, 2);
    return function* (values: number, change: number, presses: number): Work {
      yield* clear(arena, presses, boardBytes);
      if (values) kernels.placeFreeButtons(words, buttons, free, values, presses);
      yield 10 * free;
      yield* inSteps(layers * rows, rowNs, (first, count) =>
        kernels.chaseStencil(words, first, count, change, presses, sum, copy),
      );
    };
  }

  /** After a chase, writes what is still wrong at the core's cells to the zeroed `residuals`. */
  gather(arena: Arena, change: number, presses: number, residuals: number): void {
    const [words, buttons] = [arena.locate(this.#words), arena.locate(this.#free)];
    arena.kernels.stencilResiduals(words, buttons, this.#plan.free, change, presses, residuals);
  }

  /** The core, in packed rows. It is symmetric: row i is also the residuals of free button i. */
  core(arena: Arena): Uint32Array {
    const { free } = this.#plan;
    const rowBytes = vectorBytes(free, 2);
    const core = arena.zeroed(free * rowBytes + 32);
    if (commutes(this.#plan)) this.#coreByRecurrence(arena, core, rowBytes);
    else this.#coreByLanes(arena, core, rowBytes);
    return arena.takeWords(core, free * wordsFor(free));
  }

  /** One chase for each free layer. */
  #coreByRecurrence(arena: Arena, core: number, rowBytes: number): void {
    const { kernels } = arena;
    const { axes, free } = this.#plan;
    const face = axes[1].side * axes[2].side;
    const words = arena.locate(this.#words);
    const chase = this.chaser(arena);
    const presses = zeroVector(arena, this.#cells, 2);
    for (let row = 0; row < free; row += face) {
      const unit = zeroVector(arena, free, 2);
      kernels.placeEntry(unit, row, 1, 2);
      finish(chase(unit, 0, presses));
      this.gather(arena, 0, presses, core + row * rowBytes);
      const recur = (first: number, count: number): void =>
        kernels.recurRows(words, row + 1 + first, count, core, free, rowBytes);
      finish(inSteps(face - 1, 50 + rowBytes, recur));
    }
  }

  /** One chase for each 512 free buttons. */
  #coreByLanes(arena: Arena, core: number, rowBytes: number): void {
    const { kernels } = arena;
    const { axes, offsets, free } = this.#plan;
    const [words, buttons] = [arena.locate(this.#words), arena.locate(this.#free)];
    const frontBytes = frontOf(this.#plan) * SLOT_BYTES;
    const [slots, spare, sources] = [frontBytes, SLOT_BYTES, 4 * offsets.length].map((bytes) =>
      arena.alloc(bytes),
    );
    const layerNs = 2 * offsets.length * axes[1].side * axes[2].side;
    for (let column = 0; column < free; column += 8 * SLOT_BYTES) {
      finish(clear(arena, slots, frontBytes));
      const start = kernels.startSlots(words, buttons, free, column, depthOf(this.#plan), slots, sources);
      const run = (first: number, count: number): void =>
        kernels.chaseSlots(start + first, count, core, rowBytes, spare);
      finish(inSteps(axes[0].side - start, layerNs, run));
    }
  }
}

/** The plan as assembly/stencil/plan.ts reads it. */
function wordsOf({ axes, offsets }: StencilPlan): Int32Array {
  const [lead] = offsets;
  const terms = offsets.map((offset) => offset.map((step, axis) => lead[axis] - step));
  return Int32Array.from([
    terms.length,
    terms.filter(([layers, rows]) => layers === 0 && rows === 0).length,
    ...axes.map(({ start }) => start),
    ...axes.map(({ end }) => end),
    ...axes.map(({ side, wraps }) => (wraps ? -side : side)),
    ...[...terms, lead].flatMap((steps) =>
      axes.map(({ side, wraps }, axis) => (wraps ? (steps[axis] + side) % side : steps[axis])),
    ),
  ]);
}

/** The three coordinates of each button outside the box, in reading order. */
function freeButtonsOf({ axes: [layers, rows, columns], free }: StencilPlan): Int32Array {
  const list = new Int32Array(3 * free);
  for (let layer = 0, at = 0; at < list.length; layer++) {
    for (let row = 0; row < rows.side; row++) {
      const crossesBox = layer >= layers.start && layer < layers.end && row >= rows.start && row < rows.end;
      for (let column = 0; column < columns.side; column++) {
        if (crossesBox && column === columns.start) column = columns.end - 1;
        else {
          list[at++] = layer;
          list[at++] = row;
          list[at++] = column;
        }
      }
    }
  }
  return list;
}
