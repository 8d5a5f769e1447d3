// Where each cell lies when a board is drawn, by the command or the page. Lengths are in cells.
import type { Cell, Shape } from "../index.ts";

export type Point = readonly [x: number, y: number];

/** The place of a layer, counted in whole layers. */
interface Tile {
  readonly row: number;
  readonly column: number;
}

/** The layers of a cube, each with its place on the net. */
export const FACES = [
  { name: "up", row: 0, column: 1 },
  { name: "left", row: 1, column: 0 },
  { name: "front", row: 1, column: 1 },
  { name: "right", row: 1, column: 2 },
  { name: "back", row: 1, column: 3 },
  { name: "down", row: 2, column: 1 },
];
/** From one row of hexagons to the next. Each stands on a corner, and is one cell wide. */
const HEX_PITCH = Math.sqrt(3) / 2;
/** From the centre of a hexagon to a corner. */
export const HEX_RADIUS = (2 * HEX_PITCH) / 3;

export interface Geometry {
  width: number;
  height: number;
  /** From one row to the next. */
  pitch: number;
  /** The corner of the square, one cell wide, at the middle of `cell`. */
  pointOf(cell: Cell): Point;
  /** The cell at a point, if there is one. */
  cellAt(x: number, y: number): Cell | undefined;
}

/** `[layers, rows, columns]`. */
export const sidesOf = (shape: Shape): Shape => [1, 1, ...shape].slice(-3);

/** `[layer, row, column]`. */
export const placeOf = (cell: Cell): Cell => [0, 0, ...cell].slice(-3);

/** The cell of `shape` at `[layer, row, column]`. */
export const cellIn = (shape: Shape, place: Cell): Cell => place.slice(3 - shape.length);

/** Where a cell comes in a board's values. */
export const indexOf = (shape: Shape, cell: Cell): number =>
  cell.reduce((index, at, axis) => index * shape[axis] + at, 0);

/** `across` layers stand side by side. By default they fill about a square. */
export function geometryOf(shape: Shape, rule: unknown, across?: number): Geometry {
  if (rule === "hex") return hexagons(shape);
  if (rule === "cube") return tiled(shape, FACES);
  const [layers, rows, columns] = sidesOf(shape);
  const inRow = across ?? Math.max(3, Math.ceil(Math.sqrt((layers * rows) / columns)));
  const tileOf = (_: unknown, layer: number): Tile => ({
    row: Math.floor(layer / inRow),
    column: layer % inRow,
  });
  return tiled(shape, Array.from({ length: layers }, tileOf));
}

/** Each layer in its own tile, with one empty cell between. */
function tiled(shape: Shape, tiles: readonly Tile[]): Geometry {
  const [, rows, columns] = sidesOf(shape);
  const extent = (axis: keyof Tile): number =>
    1 + tiles.reduce((most, tile) => Math.max(most, tile[axis]), 0);
  return {
    width: extent("column") * (columns + 1) - 1,
    height: extent("row") * (rows + 1) - 1,
    pitch: 1,
    pointOf(cell) {
      const [layer, row, column] = placeOf(cell);
      return [tiles[layer].column * (columns + 1) + column, tiles[layer].row * (rows + 1) + row];
    },
    cellAt(x, y) {
      const layer = layerAt(tiles, x / (columns + 1), y / (rows + 1));
      const [row, column] = [Math.floor(y % (rows + 1)), Math.floor(x % (columns + 1))];
      return layer >= 0 && row < rows && column < columns ? cellIn(shape, [layer, row, column]) : undefined;
    },
  };
}

const layerAt = (tiles: readonly Tile[], x: number, y: number): number =>
  tiles.findIndex(({ row, column }) => column === Math.floor(x) && row === Math.floor(y));

function hexagons([rows, columns]: Shape): Geometry {
  const overhang = HEX_RADIUS - 0.5;
  const pointOf = ([row, column]: Cell): Point => [column + row / 2, overhang + row * HEX_PITCH];
  return {
    width: columns + (rows - 1) / 2,
    height: (rows + 1 / 3) * HEX_PITCH,
    pitch: HEX_PITCH,
    pointOf,
    cellAt(x, y) {
      // A hexagon is all that is nearer to its centre than to any other.
      const above = Math.floor((y - overhang - 0.5) / HEX_PITCH);
      const [upper, lower] = [above, above + 1].map((row) => [row, Math.floor(x - row / 2)]);
      const distance = (cell: Cell): number => {
        const [left, top] = pointOf(cell);
        return Math.hypot(x - left - 0.5, y - top - 0.5);
      };
      const [row, column] = distance(upper) <= distance(lower) ? upper : lower;
      return row >= 0 && row < rows && column >= 0 && column < columns ? [row, column] : undefined;
    },
  };
}

/** The cell that is `down` and `right` of `cell` on a cube's net, or `cell` itself at the net's edge. */
export function acrossNet(side: number, cell: Cell, down: number, right: number): Cell {
  const [face, row, column] = cell;
  const [x, y] = [FACES[face].column * side + column + right, FACES[face].row * side + row + down];
  const next = layerAt(FACES, x / side, y / side);
  return next < 0 ? cell : [next, y % side, x % side];
}
