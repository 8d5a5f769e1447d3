// The rigid motions that a board might have: the turns and reflections of squares, hexagons and cubes, and the shifts
// along joined edges. Seeds of `levels` depend on this list, so it is part of a stored format.
import { bitAt } from "../algebra/bits.ts";
import type { Sides } from "../algebra/incidence.ts";
import type { Layout } from "../board/layout.ts";
import { squeezedSides } from "../board/rules.ts";

/** The cell that a cell is taken to, or -1 if that is off the board. */
export type Motion = (cell: number) => number;

/** Three rows of three entries. Row i gives the new coordinate i. */
type LinearMap = readonly (readonly number[])[];

const SIGNS = [1, -1];
const AXES = [0, 1, 2];
const IDENTITY: LinearMap = AXES.map((row) => AXES.map((column) => +(row === column)));

/** The 48 ways to turn or reflect a cube. */
function turnsOfSpace(): LinearMap[] {
  const rows = IDENTITY.flatMap((row) => SIGNS.map((sign) => row.map((entry) => sign * entry)));
  const triples = rows.flatMap((a) => rows.flatMap((b) => rows.map((c) => [a, b, c])));
  return triples.filter((matrix) => AXES.every((axis) => matrix.some((row) => row[axis] !== 0)));
}

/** The 40 invertible maps of rows and columns with entries -1, 0 and 1. Hexagons need those that shear. */
function turnsOfPlane(): LinearMap[] {
  const rows = [0, 1, -1].flatMap((a) => [0, 1, -1].map((b) => [0, a, b]));
  const pairs = rows.flatMap((a) => rows.map((b) => [IDENTITY[0], a, b]));
  return pairs.filter(([, a, b]) => Math.abs(a[1] * b[2] - a[2] * b[1]) === 1);
}

let turns: { space: LinearMap[]; plane: LinearMap[]; line: LinearMap[] } | undefined;

/** A layout's grid, without its axes of length 1. */
export class Lattice {
  readonly sides: Sides;
  /** Whether each axis may be a ring. Lists of cells on one axis may describe one. */
  readonly wrap: readonly boolean[];
  readonly #layout: Layout;

  constructor(layout: Layout) {
    const { shape, incidence } = layout;
    this.#layout = layout;
    this.sides = squeezedSides(shape);
    const isList = incidence.kind === "csr" && this.sides[1] === 1;
    this.wrap = ("wrap" in incidence && incidence.wrap) || [false, false, isList];
  }

  coordinate(cell: number, axis: number): number {
    const { sides } = this;
    if (axis === 2) return cell % sides[2];
    const row = (cell / sides[2]) | 0;
    return axis === 1 ? row % sides[1] : (row / sides[1]) | 0;
  }

  /** The cell at these coordinates, or -1. */
  cellAt(layer: number, row: number, column: number): number {
    const z = this.#onAxis(layer, 0);
    const y = this.#onAxis(row, 1);
    const x = this.#onAxis(column, 2);
    return (z | y | x) < 0 ? -1 : (z * this.sides[1] + y) * this.sides[2] + x;
  }

  shifted(cell: number, layers: number, rows: number, columns: number): number {
    return this.cellAt(
      this.coordinate(cell, 0) + layers,
      this.coordinate(cell, 1) + rows,
      this.coordinate(cell, 2) + columns,
    );
  }

  /** Every motion that may lay the board onto itself, with each shift along the rings among `shiftAxes`. */
  *motions(shiftAxes: readonly number[]): Generator<Motion, void> {
    turns ??= {
      space: turnsOfSpace(),
      plane: turnsOfPlane(),
      line: [IDENTITY, IDENTITY.with(2, [0, 0, -1])],
    };
    const { sides, wrap } = this;
    const outline = this.#outline();
    const leastOf = ([a, b, c]: readonly number[]): number =>
      outline.reduce((least, [z, y, x]) => Math.min(least, a * z + b * y + c * x), Number.MAX_SAFE_INTEGER);
    const corner = IDENTITY.map(leastOf);
    const [layers, rows, columns] = AXES.map((axis) => (shiftAxes.includes(axis) ? sides[axis] : 1));
    for (const matrix of sides[0] > 1 ? turns.space : sides[1] > 1 ? turns.plane : turns.line) {
      // Holes may put the outline anywhere in the grid, so it is moved back to where it began.
      const [z, y, x] = AXES.map((axis) => (wrap[axis] ? 0 : corner[axis] - leastOf(matrix[axis])));
      for (let layer = 0; layer < layers; layer++)
        for (let row = 0; row < rows; row++)
          for (let column = 0; column < columns; column++)
            yield this.#motion(matrix, z + layer, y + row, x + column);
    }
    const { shape } = this.#layout;
    if (shape.length === 3 && shape[0] === 6 && shape[1] === shape[2])
      for (const matrix of turns.space) yield surfaceMotion(matrix, shape[1]);
  }

  #onAxis(at: number, axis: number): number {
    const side = this.sides[axis];
    if (at >= 0 && at < side) return at;
    return this.wrap[axis] ? ((at % side) + side) % side : -1;
  }

  #motion([a, b, c]: LinearMap, layers: number, rows: number, columns: number): Motion {
    return (cell) => {
      const z = this.coordinate(cell, 0);
      const y = this.coordinate(cell, 1);
      const x = this.coordinate(cell, 2);
      return this.cellAt(
        a[0] * z + a[1] * y + a[2] * x + layers,
        b[0] * z + b[1] * y + b[2] * x + rows,
        c[0] * z + c[1] * y + c[2] * x + columns,
      );
    };
  }

  /** The coordinates of the first and the last cell of each row, holes aside. */
  #outline(): number[][] {
    const { cells, holes } = this.#layout;
    const outline: number[][] = [];
    for (let start = 0; start < cells; start += this.sides[2]) {
      let [first, last] = [start, start + this.sides[2] - 1];
      while (holes && first <= last && bitAt(holes, first) === 1) first++;
      while (holes && first <= last && bitAt(holes, last) === 1) last--;
      if (first > last) continue;
      for (const cell of [first, last]) outline.push(AXES.map((axis) => this.coordinate(cell, axis)));
    }
    return outline;
  }
}

/** For up, left, front, right, back and down: the directions out of the face, down its rows and along its columns. */
// biome-ignore format: a face on each line
const FACES: readonly LinearMap[] = [
  [[0, 1, 0], [0, 0, 1], [1, 0, 0]],
  [[-1, 0, 0], [0, -1, 0], [0, 0, 1]],
  [[0, 0, 1], [0, -1, 0], [1, 0, 0]],
  [[1, 0, 0], [0, -1, 0], [0, 0, -1]],
  [[0, 0, -1], [0, -1, 0], [-1, 0, 0]],
  [[0, -1, 0], [0, 0, -1], [1, 0, 0]],
];

/** A turn of a cube, on the six faces of its net. */
function surfaceMotion(matrix: LinearMap, side: number): Motion {
  const dot = (a: readonly number[], b: readonly number[]): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  const images = FACES.map((directions) => {
    const [out, down, along] = directions.map((direction) => matrix.map((row) => dot(row, direction)));
    const face = FACES.findIndex(([other]) => dot(other, out) === 1);
    return {
      face,
      steps: FACES[face].slice(1).map((direction) => [dot(direction, down), dot(direction, along)]),
    };
  });
  const middle = (side - 1) / 2;
  return (cell) => {
    const { face, steps } = images[Math.floor(cell / side ** 2)];
    const y = (Math.floor(cell / side) % side) - middle;
    const x = (cell % side) - middle;
    const [row, column] = steps.map(([down, along]) => down * y + along * x + middle);
    return (face * side + row) * side + column;
  };
}
