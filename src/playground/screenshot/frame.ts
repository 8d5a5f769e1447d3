import { range } from "../model/boards.ts";
import { leastSquares } from "./least-squares.ts";
import type { Point } from "./pixels.ts";

/** Where a grid lies in a picture. Each cell takes in half of the gap around it. */
export interface Frame {
  /** Clockwise from the top left. */
  corners: readonly Point[];
  rows: number;
  columns: number;
  /** Whether it may be only a part of the board, and the player has not yet spoken for it. */
  isGuess?: boolean;
}

/** The most rows or columns that are read from a picture. */
export const MAX_COUNT = 50;

export const rectangle = (left: number, top: number, right: number, bottom: number): Point[] =>
  range(4).map((corner) => [corner % 3 === 0 ? left : right, corner < 2 ? top : bottom]);

/** The places of a grid, row by row. A place is counted in cells, across and down. */
export const placesOf = (columns: number, rows: number): Point[] =>
  range(rows * columns).map((cell) => [cell % columns, Math.floor(cell / columns)]);

/** From a place to its pixel. */
type Projection = (column: number, row: number) => Point;

/** The direct linear transform, from places (u, v) to pixels (x, y). `stiffness` holds the perspective back. */
export function homography(pairs: readonly number[][], stiffness = 0): Projection {
  const equations = pairs.flatMap(([u, v, x, y]) => [
    [u, v, 1, 0, 0, 0, -x * u, -x * v, x],
    [0, 0, 0, u, v, 1, -y * u, -y * v, y],
  ]);
  const [a, b, c, d, e, f, g, h] = leastSquares(equations, [0, 0, 0, 0, 0, 0, stiffness, stiffness]);
  return (u, v) => [(a * u + b * v + c) / (g * u + h * v + 1), (d * u + e * v + f) / (g * u + h * v + 1)];
}

/** It puts the centre of the first cell at (0, 0). */
export const projection = ({ corners, rows, columns }: Frame): Projection =>
  homography(rectangle(-0.5, -0.5, columns - 0.5, rows - 0.5).map((place, i) => [...place, ...corners[i]]));

/** Moves one corner, and unless `alone` its two sides with it. A move that would fold the frame is not made. */
export function withCorner(frame: Frame, corner: number, to: Point, alone: boolean): Frame {
  const corners = frame.corners.map(([x, y], other): Point => {
    if (alone) return other === corner ? to : [x, y];
    const sharesColumn = other === corner || other === 3 - corner;
    const sharesRow = other >> 1 === corner >> 1;
    return [sharesColumn ? to[0] : x, sharesRow ? to[1] : y];
  });
  const isConvex = corners.every(([x, y], i) => {
    const [[nextX, nextY], [lastX, lastY]] = [corners[(i + 1) % 4], corners[(i + 3) % 4]];
    return (nextX - x) * (lastY - y) - (nextY - y) * (lastX - x) > 0;
  });
  const isUpright = corners[0][0] < corners[2][0] || corners[0][1] < corners[2][1];
  return isConvex && isUpright ? { ...frame, corners } : frame;
}

export const haveSameCells = (a: Frame, b: Frame): boolean => a.rows === b.rows && a.columns === b.columns;

export const isSlanted = ({ corners: [a, b, c, d] }: Frame): boolean =>
  Math.hypot(a[1] - b[1], b[0] - c[0], c[1] - d[1], d[0] - a[0]) > 0.02 * (c[1] - a[1]);
