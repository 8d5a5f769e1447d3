// Finds grids by lattice growing: a region and its nearest likes start a lattice, which spreads to every neighbouring
// site that holds a region. A homography is fitted anew after each ring of sites, so the lattice follows a slant.
// Clutter rarely lies on those sites, and holes are walked around.
import { range } from "../model/boards.ts";
import { readCells, recall } from "./cells.ts";
import { indexOfLeast } from "./clusters.ts";
import { CLOSED, evenSampler, faceOf, outline, PATCHES } from "./faces.ts";
import { type Frame, haveSameCells, homography, MAX_COUNT, placesOf, rectangle } from "./frame.ts";
import { mean, type Pixels, type Point } from "./pixels.ts";
import { findRegions, type Region } from "./regions.ts";

type Site = Region & { place: Point };
/** The regions whose centres lie within `reach` of a point. */
type Near = (point: Point, reach: number) => Region[];

const BAND = 16;
/** How far a cell may lie from its site, as a share of the spacing. */
const TOLERANCE = 0.13;
/** The steepest row or column, as a sine. The next row of hexagons lies steeper. */
const MAX_SLANT = 0.37;
/** The widest spacing, in cell sides. */
const MAX_SPACING = 2.6;
/** A lit cell may look larger than a dark one, up to this ratio of sides. */
const MAX_SIZE_RATIO = 1.45;
const MIN_CELLS = 4;
/** A grid that scores less than this share of the best is taken for clutter. */
const MIN_SHARE_OF_BEST = 0.1;
const AROUND = placesOf(3, 3);

const keyOf = ([column, row]: Point): number => 4096 * row + column;

function spatialIndex(regions: readonly Region[], { height }: Pixels): Near {
  const bands = Array.from({ length: Math.ceil(height / BAND) }, (): Region[] => []);
  const band = (y: number): number => Math.max(0, Math.floor(y / BAND));
  for (const region of regions) bands[band(region.y)].push(region);
  return ([x, y], reach) =>
    bands
      .slice(band(y - reach), band(y + reach) + 1)
      .flatMap((all) => all.filter((one) => Math.abs(one.x - x) <= reach && Math.abs(one.y - y) <= reach));
}

/** 1 for regions of one size, and more the more they differ. */
const sizeRatio = (a: Region, b: Region): number =>
  Math.max(a.width / b.width, b.width / a.width, a.height / b.height, b.height / a.height);

/** The nearest region like `seed`, more or less along `axis`. */
function neighbour(seed: Region, axis: "x" | "y", near: Near): Region | undefined {
  const [side, other] = axis === "x" ? [seed.width, "y" as const] : [seed.height, "x" as const];
  const gap = (region: Region): number => Math.hypot(region.x - seed.x, region.y - seed.y);
  return near([seed.x, seed.y], MAX_SPACING * side)
    .filter((region) => sizeRatio(region, seed) <= MAX_SIZE_RATIO && gap(region) > 0.75 * side)
    .filter((region) => Math.abs(region[other] - seed[other]) <= MAX_SLANT * gap(region))
    .sort((a, b) => gap(a) - gap(b))[0];
}

/** A few sites say little about perspective, so it is held back. Of many, some dozens say enough. */
function fitted(sites: readonly Site[]): ReturnType<typeof homography> {
  const some = sites.filter((_, i) => i % Math.ceil(sites.length / 80) === 0);
  const pairs = some.map(({ place, x, y }) => [...place, x, y]);
  return homography(pairs, sites[0].width ** 2 / 4);
}

/** The sites that `seed` spreads to. Their regions join `spent`, as they would only give the same lattice. */
function grow(seed: Region, near: Near, spent: Set<Region>): Site[] {
  const [beside, below] = [neighbour(seed, "x", near), neighbour(seed, "y", near)];
  if (!beside || !below) return [];
  const reach = TOLERANCE * mean([Math.abs(beside.x - seed.x), Math.abs(below.y - seed.y)]);
  const sites: Site[] = [
    { ...seed, place: [0, 0] },
    { ...beside, place: [Math.sign(beside.x - seed.x), 0] },
    { ...below, place: [0, Math.sign(below.y - seed.y)] },
  ];
  const taken = new Set(sites.map(({ place }) => keyOf(place)));
  const used = new Set([seed, beside, below]);
  // The last ring but one is tried again, with the better fit.
  for (let [older, count] = [0, 0]; count < sites.length; ) {
    const [project, rings] = [fitted(sites), sites.slice(older)];
    [older, count] = [count, sites.length];
    for (const from of rings) {
      for (const place of AROUND.map(([x, y]): Point => [from.place[0] + x - 1, from.place[1] + y - 1])) {
        if (taken.has(keyOf(place))) continue;
        const likes = near(project(...place), reach)
          .filter((region) => !used.has(region) && sizeRatio(region, from) <= MAX_SIZE_RATIO)
          .sort((a, b) => sizeRatio(a, seed) - sizeRatio(b, seed));
        if (likes.length === 0) continue;
        taken.add(keyOf(place));
        sites.push({ ...likes[0], place });
        for (const region of likes) used.add(region);
      }
    }
  }
  if (sites.length > MIN_CELLS) for (const region of used) spent.add(region);
  return sites;
}

/** A seed on a button beside the board bends the lattice to take that in, so it is grown again from its middle. */
function regrown(sites: Site[], near: Near): Site[] {
  const [x, y] = [mean(sites.map((site) => site.x)), mean(sites.map((site) => site.y))];
  const middle = sites[indexOfLeast(sites.map((site) => Math.hypot(site.x - x, site.y - y)))];
  const again = grow(middle, near, new Set());
  return again.length >= Math.max(MIN_CELLS, 0.7 * sites.length) ? again : sites;
}

/** A board is large, with many cells and few holes. The stars between round cells form a lattice too, but fill little. */
function scored(sites: readonly Site[]): { frame: Frame; score: number } {
  const axes = [0, 1].map((axis) => sites.map(({ place }) => place[axis]));
  const [[left, right], [top, bottom]] = axes.map((all) => [Math.min(...all) - 0.5, Math.max(...all) + 0.5]);
  const [project, rows, columns] = [fitted(sites), bottom - top, right - left];
  const corners = rectangle(left, top, right, bottom).map((place) => project(...place));
  const area = mean(sites.map(({ width, height, fill }) => width * height * fill ** 2));
  const score = (sites.length - 3) * area ** 0.75 * (sites.length / (rows * columns));
  return { frame: { corners, rows, columns }, score };
}

const overlaps = ({ corners: a }: Frame, { corners: b }: Frame): boolean =>
  [0, 1].every((axis) => {
    const shared = Math.min(a[2][axis], b[2][axis]) - Math.max(a[0][axis], b[0][axis]);
    return shared > 0.2 * Math.min(a[2][axis] - a[0][axis], b[2][axis] - b[0][axis]);
  });

/**
 * Gloss or noise can stop a lattice short of the board's edge, and buttons can carry it beyond. So a frame is a guess if
 * a line beside it looks like cells, or if its own last line is mostly holes or colours that the rest does not have. It
 * is also one if cells lie past a line of holes, or between its own, as when it has every other row of hexagons.
 */
function isInDoubt(pixels: Pixels, frame: Frame): boolean {
  const { rows, columns } = frame;
  const sample = evenSampler(pixels, frame);
  const { swatches, cells } = readCells(pixels, frame, { colors: 2 });
  const solid = swatches.filter(({ value }) => value !== null);
  const hasColor = (at: Point): boolean =>
    PATCHES.some((one) => recall(faceOf(sample, at, one).color, solid) >= 0);
  const hasOutline = (at: Point): boolean => outline(sample, at) >= CLOSED;
  const hasCells = (line: Point[]): boolean =>
    line.filter((at) => hasColor(at) && hasOutline(at)).length > line.length / 3;
  const looksLikeCells = (line: Point[]): boolean =>
    hasCells(line) || [hasColor, hasOutline].some((test) => line.filter(test).length >= 0.7 * line.length);
  function isForeign(line: Point[]): boolean {
    const own = line.map(([x, y]) => cells[y * columns + x]);
    const usual = new Set(cells.filter((cell) => !own.includes(cell)).map(({ swatch }) => swatch));
    return (
      own.filter(({ swatch }) => usual.has(swatch) && swatches[swatch].value !== null).length < own.length / 2
    );
  }
  const row = (y: number): Point[] => range(columns).map((x) => [x, y]);
  const column = (x: number): Point[] => range(rows).map((y) => [x, y]);
  const ring = (i: number): Point[][] => [row(-i), row(rows - 1 + i), column(-i), column(columns - 1 + i)];
  const between = range(columns).map((x): Point => [x + 0.5, 0.5]);
  return ring(1).some(looksLikeCells) || ring(0).some(isForeign) || [...ring(2), between].some(hasCells);
}

const heightOf = ({ corners }: Frame): number => corners[2][1] - corners[0][1];

/** Whether two grids have the same counts and about the same size, as the layers of one board do. */
export const areAlike = (a: Frame, b: Frame): boolean =>
  haveSameCells(a, b) && Math.abs(heightOf(a) / heightOf(b) - 1) < TOLERANCE;

/** The grids of a picture, the likeliest first. Its equals, such as a board's layers, are in reading order. */
export function findGrids(pixels: Pixels): Frame[] {
  const regions = findRegions(pixels);
  const near = spatialIndex(regions, pixels);
  const spent = new Set<Region>();
  const lattices = regions
    .map((seed) => (spent.has(seed) ? [] : grow(seed, near, spent)))
    .filter((sites) => sites.length >= MIN_CELLS)
    .map((sites) => scored(regrown(sites, near)))
    .sort((a, b) => b.score - a.score);
  const found: Frame[] = [];
  for (const { frame, score } of lattices) {
    if (score < MIN_SHARE_OF_BEST * lattices[0].score) break;
    if (!found.some((better) => overlaps(better, frame))) found.push(frame);
  }
  const frames = found
    .filter(({ rows, columns }) => Math.max(rows, columns) <= MAX_COUNT)
    .map((frame) => ({ ...frame, isGuess: isInDoubt(pixels, frame) }));
  const equals = frames.filter((frame) => areAlike(frame, frames[0]));
  equals.sort(({ corners: [a] }, { corners: [b] }) =>
    Math.abs(a[1] - b[1]) > heightOf(frames[0]) / 2 ? a[1] - b[1] : a[0] - b[0],
  );
  return [...new Set([...equals, ...frames])];
}
