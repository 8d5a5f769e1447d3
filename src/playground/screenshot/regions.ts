// Finds the patches of a picture that could be cells: connected components of the pixels that lie on no edge.
// No one threshold suits both a faint line and a noisy glow, so the components of several thresholds and scales
// are pooled, and the lattice that is fitted to them sorts the cells from the rest.
import { halved, type Pixels } from "./pixels.ts";

/** The centre and sides of a component's bounding box, in pixels. */
export interface Region {
  x: number;
  y: number;
  width: number;
  height: number;
  /** The share of the box that the component fills. */
  fill: number;
}

const EDGE_THRESHOLDS = [5, 11, 24, 52];
const SCALES = [1, 2, 4];
const MIN_SIDE = 6;
const MAX_ASPECT = 2.2;
/** The share of its box that a cell fills. It is low, as a ring or a numeral cuts out the middle. */
const MIN_FILL = 0.25;
/** How far a cell's centre of mass may lie from the centre of its box, as a share of the side. */
const MAX_OFF_CENTRE = 0.08;

/** For each pixel, the greatest change of any channel across it or next to it. The picture's rim is all edge. */
function edgeStrengths({ width, height, data }: Pixels): Uint8Array {
  const strengths = new Uint8Array(width * height).fill(255);
  const stride = 4 * width;
  for (let y = 1; y < height - 1; y++) {
    for (let pixel = y * width + 1, end = pixel + width - 2; pixel < end; pixel++) {
      let most = 0;
      for (let at = 4 * pixel; at < 4 * pixel + 3; at++) {
        const across = Math.abs(data[at - 4] - data[at + 4]);
        const down = Math.abs(data[at - stride] - data[at + stride]);
        most = Math.max(most, across, down);
      }
      strengths[pixel] = most;
    }
  }
  return strengths;
}

/** Flood-fills the pixels whose strength is below `threshold`, and keeps the components shaped like cells. */
function components(strengths: Uint8Array, stride: number, threshold: number, scale: number): Region[] {
  const queue = new Int32Array(strengths.length);
  const open = strengths.slice();
  const regions: Region[] = [];
  let size = 0;
  const visit = (pixel: number): void => {
    if (open[pixel] >= threshold) return;
    open[pixel] = 255;
    queue[size++] = pixel;
  };
  for (let start = 0; start < open.length; start++) {
    if (open[start] >= threshold) continue;
    size = 0;
    visit(start);
    const top = Math.floor(start / stride);
    let left = stride;
    let right = 0;
    let bottom = top;
    let sumX = 0;
    let sumY = 0;
    for (let next = 0; next < size; next++) {
      const pixel = queue[next];
      const y = (pixel / stride) | 0;
      const x = pixel - y * stride;
      left = Math.min(left, x);
      right = Math.max(right, x);
      bottom = Math.max(bottom, y);
      sumX += x;
      sumY += y;
      visit(pixel - 1);
      visit(pixel + 1);
      visit(pixel - stride);
      visit(pixel + stride);
    }
    const width = right - left + 1;
    const height = bottom - top + 1;
    const fill = size / (width * height);
    const isCellLike =
      Math.min(width, height) >= Math.max(MIN_SIDE, Math.max(width, height) / MAX_ASPECT) &&
      fill >= MIN_FILL &&
      Math.abs(sumX / size - (left + right) / 2) <= MAX_OFF_CENTRE * width &&
      Math.abs(sumY / size - (top + bottom) / 2) <= MAX_OFF_CENTRE * height;
    if (!isCellLike) continue;
    const [x, y] = [scale * (left + width / 2), scale * (top + height / 2)];
    // The edge itself takes a pixel from each side.
    regions.push({ x, y, width: scale * (width + 2), height: scale * (height + 2), fill });
  }
  return regions;
}

/** A cell is listed once for each threshold and scale that shows it, the finest scale first. */
export function findRegions(pixels: Pixels): Region[] {
  let level = pixels;
  return SCALES.flatMap((scale) => {
    if (scale > 1) level = halved(level);
    const strengths = edgeStrengths(level);
    return EDGE_THRESHOLDS.flatMap((threshold) => components(strengths, level.width, threshold, scale));
  });
}
