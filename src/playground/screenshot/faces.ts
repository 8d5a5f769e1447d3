// What the places of a grid look like, with uneven light taken out.
import { range } from "../model/boards.ts";
import { type Frame, placesOf, projection } from "./frame.ts";
import { leastSquares } from "./least-squares.ts";
import { clamp, colorAt, distance, medianColor, type Pixels, type Point, type Rgb } from "./pixels.ts";

/** The colours at some offsets from the centre of a place. */
export type Sampler = (place: Point, offsets: readonly Point[]) => Rgb[];

/** A patch of one cell: its median colour, and the share of it that has that colour. */
export interface Face {
  color: Rgb;
  purity: number;
}

/** Colours this far apart are distinct. Nearer than `SAME_COLOR` they are one, whatever the player expects. */
export const MIN_DISTANCE = 24;
export const SAME_COLOR = 14;
/** No noise takes a colour this far. */
export const FAR = 45;
/** Light changes by less than this from one cell to the next, as a logarithm. */
const MAX_LIGHT_STEP = 0.3;

const scaled = (color: Rgb, gain: number): Rgb => [color[0] * gain, color[1] * gain, color[2] * gain];

const square = (reach: number): Point[] =>
  placesOf(9, 9).map(([x, y]) => [reach * (x / 4 - 1), reach * (y / 4 - 1)]);
const disc = (radius: number): Point[] => square(radius).filter(([x, y]) => Math.hypot(x, y) <= 1.1 * radius);

/** Where a cell may show its state: on its face, around a large mark, or in a small lamp. The first is preferred. */
export const PATCHES = [disc(0.27), square(0.38).filter(([x, y]) => Math.hypot(x, y) > 0.3), disc(0.12)];

export function faceOf(sample: Sampler, place: Point, patch: readonly Point[]): Face {
  const samples = sample(place, patch);
  const color = medianColor(samples);
  return { color, purity: samples.filter((one) => distance(one, color) <= FAR).length / samples.length };
}

/**
 * Flat-field correction. The logarithm of the light is a quadratic surface, fitted to the steps between neighbours that
 * differ only in brightness. Reweighting makes it a fit of least absolute error, which a change of state cannot bend.
 */
function lightOn({ rows, columns }: Frame, colors: readonly Rgb[]): (place: Point) => number {
  function terms([column, row]: Point): number[] {
    const [x, y] = [clamp((column + 0.5) / columns, 0, 1) - 0.5, clamp((row + 0.5) / rows, 0, 1) - 0.5];
    return [x, y, x * x, x * y, y * y];
  }
  const steps = placesOf(columns, rows).flatMap(([x, y], cell) =>
    [[x + 1, y] as const, ...[-1, 0, 1].map((right): Point => [x + right, y + 1])].flatMap((next) => {
      if (next[0] < 0 || next[0] >= columns || next[1] >= rows) return [];
      const [a, b] = [colors[cell], colors[next[1] * columns + next[0]]];
      const [from, to] = [1 + Math.hypot(...a), 1 + Math.hypot(...b)];
      const rise = Math.log(to / from);
      if (Math.abs(rise) > MAX_LIGHT_STEP || distance(scaled(a, to / from), b) > SAME_COLOR) return [];
      const here = terms([x, y]);
      return [{ slopes: terms(next).map((term, i) => term - here[i]), rise, brightness: from }];
    }),
  );
  let surface = [0, 0, 0, 0, 0];
  const height = (at: number[]): number => at.reduce((sum, term, i) => sum + term * surface[i], 0);
  for (let round = 0; round < 5; round++) {
    const weighted = steps.map(({ slopes, rise, brightness }) => {
      const weight = brightness / Math.sqrt(1 + brightness * Math.abs(height(slopes) - rise));
      return [...slopes, rise].map((term) => weight * term);
    });
    surface = leastSquares(weighted, [9, 9, 9, 9, 9]);
  }
  return (place) => Math.exp(height(terms(place)));
}

/** Samples the picture as if all of it had the light that falls on the middle of the frame. */
export function evenSampler(pixels: Pixels, frame: Frame): Sampler {
  const project = projection(frame);
  const raw: Sampler = ([column, row], offsets) =>
    offsets.map(([x, y]) => colorAt(pixels, project(column + x, row + y)));
  const colors = placesOf(frame.columns, frame.rows).map((place) => medianColor(raw(place, PATCHES[0])));
  const light = lightOn(frame, colors);
  return (place, offsets) => {
    const gain = 1 / light(place);
    return raw(place, offsets).map((color) => scaled(color, gain));
  };
}

/** From near the centre of a cell to just inside its border. */
const RAYS = range(20).map((ray) => {
  const [x, y] = [Math.cos((Math.PI * ray) / 10), Math.sin((Math.PI * ray) / 10)];
  const step = (0.485 / Math.max(Math.abs(x), Math.abs(y)) - 0.2) / 16;
  return range(17).map((i): Point => [x * (0.2 + i * step), y * (0.2 + i * step)]);
});
const hasEdge = (line: Rgb[]): boolean =>
  line.slice(2).some((one, i) => distance(one, line[i]) > MIN_DISTANCE);

/** The share of the rays that cross an edge. A dashed outline has less than `CLOSED`. */
export const outline = (sample: Sampler, place: Point): number =>
  RAYS.filter((ray) => hasEdge(sample(place, ray))).length / RAYS.length;
export const CLOSED = 0.8;

/** The colours that a hole may have: that between the cells, and that just outside the frame. */
export function backgrounds(sample: Sampler, { rows, columns }: Frame): Rgb[] {
  const between = placesOf(columns, rows).flatMap((place) => sample(place, [[0.5, 0.5]]));
  const rim = square(1).filter((point) => point.some((at) => Math.abs(at) === 1));
  const outside = rim.map(([x, y]): Point => [x * (columns / 2 + 0.1), y * (rows / 2 + 0.1)]);
  return [between, sample([(columns - 1) / 2, (rows - 1) / 2], outside)].map(medianColor);
}
