// Tells whether two boards are alike: whether a rigid motion takes the puzzle to itself, and one board to the other.
// Each motion is tried on the holes, locks, goal and incidence, so nothing is assumed from the name of a rule.
// Boards are compared by hashes of 53 bits, and only if a cheap invariant has failed to tell them apart.
import { bitAt } from "../algebra/bits.ts";
import type { Vector } from "../algebra/ring.ts";
import { clock } from "../base/clock.ts";
import { scramble } from "../random/random.ts";
import type { CheckedGoal, Solver } from "../solver/solver.ts";
import { Lattice, type Motion } from "./motions.ts";
import type { Timer } from "./timer.ts";

/** Cells that are visited between two readings of the clock, and what each costs. */
const CELLS_PER_CHECK = 1 << 16;
const NS_PER_CELL = 20;

const HOLE = -1;
const STILL: Motion = (cell) => cell;

/** Gives a function that adds a board to a set, unless one like it is there, and says whether it was added. */
export function distinctBoards(solver: Solver, goal: CheckedGoal, timer: Timer): (board: Vector) => boolean {
  /** For each invariant its only board, or else the hashes of its boards. */
  const kinds = new Map<number, Vector | Set<number>>();
  let symmetries: Symmetries | undefined;
  return (board) => {
    const change = solver.change(board, goal.targets[0], solver.whole);
    const invariant = invariantOf(solver, change);
    const kind = kinds.get(invariant);
    if (kind === undefined) {
      kinds.set(invariant, change);
      return true;
    }
    symmetries ??= new Symmetries(solver, goal, timer);
    const known = kind instanceof Set ? kind : new Set([symmetries.hashes(kind)[0]]);
    kinds.set(invariant, known);
    const hashes = symmetries.hashes(change);
    if (hashes.some((hash) => known.has(hash))) return false;
    known.add(hashes[0]);
    return true;
  };
}

/** A hash of the weights of x, (1 + A)x, (1 + A + A²)x…, where A is the incidence matrix. Symmetries commute with A. */
function invariantOf(solver: Solver, change: Vector): number {
  const { ring, layout } = solver;
  let invariant = ring.weight(change);
  for (let round = 0, values = change; round < 3 && layout.buttonShape === layout.shape; round++) {
    values = solver.press(change, values);
    invariant = scramble(invariant) + ring.weight(values);
  }
  return invariant;
}

/** The motions that take a puzzle with its goal to itself. */
class Symmetries {
  readonly #solver: Solver;
  readonly #timer: Timer;
  readonly #lattice: Lattice;
  readonly #buttonsAreCells: boolean;
  /** For each cell, what a symmetry must keep: `HOLE`, or its goal and its lock. */
  readonly #labels: Int16Array;
  /** A few cells whose label is not the first cell's. Most shifts fail on these. */
  readonly #landmarks: number[] = [];
  /** For each cell, the number of the last trial that took another cell to it. */
  readonly #takenIn: Int32Array;
  /** The rings along which every shift is a symmetry. `#motions` leaves those shifts out. */
  readonly #freeAxes: readonly number[];
  /** The first moves nothing. */
  readonly #motions: Motion[] = [STILL];
  #trials = 0;
  #visited = 0;

  constructor(solver: Solver, { targets, free }: CheckedGoal, timer: Timer) {
    const { layout, ring } = solver;
    const lattice = new Lattice(layout);
    this.#solver = solver;
    this.#timer = timer;
    this.#lattice = lattice;
    this.#buttonsAreCells = layout.buttonShape === layout.shape;
    this.#takenIn = new Int32Array(layout.cells);
    this.#labels = new Int16Array(layout.cells);
    const target = solver.spread(targets[0]);
    const locks = this.#buttonsAreCells ? layout.idle : null;
    for (let cell = 0; cell < layout.cells; cell++) {
      const wanted = free && bitAt(free, cell) === 1 ? ring.colors : ring.get(target, cell);
      const isHole = layout.holes && bitAt(layout.holes, cell) === 1;
      this.#labels[cell] = isHole ? HOLE : 2 * wanted + (locks ? bitAt(locks, cell) : 0);
      if (this.#labels[cell] !== this.#labels[0] && this.#landmarks.length < 8) this.#landmarks.push(cell);
    }

    const rings = [0, 1, 2].filter((axis) => lattice.wrap[axis]);
    this.#freeAxes = rings.filter((axis) =>
      this.#isSymmetry((cell) => lattice.shifted(cell, +(axis === 0), +(axis === 1), +(axis === 2))),
    );
    for (const motion of lattice.motions(rings.filter((axis) => !this.#freeAxes.includes(axis))))
      if (this.#isSymmetry(motion)) this.#motions.push(motion);
  }

  /** A hash of each image of `values`, with that of `values` itself first. */
  hashes(values: Vector): number[] {
    const { ring, layout } = this.#solver;
    const cells: number[] = [];
    for (let cell = 0; cell < layout.cells; cell++) if (ring.get(values, cell) !== 0) cells.push(cell);
    const salts = cells.map((cell) => scramble(ring.get(values, cell)));
    return this.#motions.map((motion) => {
      const images = cells.map(motion);
      if (this.#freeAxes.length === 0) return this.#hash(images, salts);
      // Of all shifts, those that take one of the cells to the origin are the same wherever the cells began.
      return images.reduce((least, anchor) => {
        const [z, y, x] = [0, 1, 2].map((axis) =>
          this.#freeAxes.includes(axis) ? -this.#lattice.coordinate(anchor, axis) : 0,
        );
        const moved = images.map((cell) => this.#lattice.shifted(cell, z, y, x));
        return Math.min(least, this.#hash(moved, salts));
      }, Number.MAX_SAFE_INTEGER);
    });
  }

  /** The same for any order of the cells. */
  #hash(cells: readonly number[], salts: readonly number[]): number {
    let low = 0;
    let high = 0;
    for (let i = 0; i < cells.length; i++) {
      const term = scramble(scramble(cells[i] + 1) ^ salts[i]);
      low = (low + term) | 0;
      high = (high + scramble(term + cells[i])) | 0;
    }
    this.#spend(cells.length);
    return (high >>> 11) * 2 ** 32 + (low >>> 0);
  }

  #isSymmetry(motion: Motion): boolean {
    const labels = this.#labels;
    const trial = ++this.#trials;
    this.#spend(this.#landmarks.length + 1);
    // Only on rings are there many motions to try, and there a hole too has an image.
    const isTorus = this.#lattice.sides.every((side, axis) => side === 1 || this.#lattice.wrap[axis]);
    const strays = (cell: number): boolean =>
      (isTorus || labels[cell] !== HOLE) && labels[motion(cell)] !== labels[cell];
    if (this.#landmarks.some(strays)) return false;
    for (let cell = 0; cell < labels.length; cell++) {
      if (labels[cell] === HOLE) continue;
      const image = motion(cell);
      if (image < 0 || labels[image] !== labels[cell] || this.#takenIn[image] === trial) return false;
      this.#takenIn[image] = trial;
      if (this.#buttonsAreCells && this.#effect(cell, motion) !== this.#effect(image, STILL)) return false;
    }
    return this.#buttonsAreCells || this.#allEffects(motion) === this.#allEffects(STILL);
  }

  /** A hash of the effects of all buttons that can be pressed, in any order. */
  #allEffects(motion: Motion): number {
    const { liveButtons } = this.#solver.whole;
    return liveButtons.reduce((sum, button) => (sum + scramble(this.#effect(button, motion))) | 0, 0);
  }

  /** A hash of the images of the cells that a button steps, in any order. */
  #effect(button: number, motion: Motion): number {
    const { incidence } = this.#solver.layout;
    let hash = 0;
    let count = 0;
    const step = (cell: number): void => {
      count++;
      if (cell >= 0 && this.#labels[cell] !== HOLE) hash = (hash + scramble(motion(cell) + 2)) | 0;
    };
    if (incidence.kind === "csr") {
      for (let at = incidence.starts[button]; at < incidence.starts[button + 1]; at++)
        step(incidence.items[at]);
    } else if (incidence.kind === "stencil") {
      const { steps } = incidence;
      for (let at = 0; at < steps.length; at += 3)
        step(this.#lattice.shifted(button, steps[at], steps[at + 1], steps[at + 2]));
    } else {
      const { rows, columns } = incidence;
      const column = button % columns;
      for (let other = 0; other < columns; other++) if (other !== column) step(button - column + other);
      for (let row = 0; row < rows; row++) step(row * columns + column);
    }
    this.#spend(count);
    return hash;
  }

  #spend(cells: number): void {
    this.#visited += cells;
    if (this.#visited < CELLS_PER_CHECK) return;
    clock.charge(NS_PER_CELL * this.#visited);
    this.#visited = 0;
    this.#timer.check();
  }
}
