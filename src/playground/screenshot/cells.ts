// Reads the cells of a grid whose frame is known: their colours, which of those is off, and which is no cell at all.
import type { Value } from "../model/boards.ts";
import { type Clustering, clusterings, indexOfLeast } from "./clusters.ts";
import * as looks from "./faces.ts";
import { type Frame, placesOf } from "./frame.ts";
import { distance, median, type Pixels, type Rgb } from "./pixels.ts";

/** A colour that cells have in a picture, and what it stands for. Several may stand for the same. */
export interface Swatch {
  color: Rgb;
  value: Value;
  /** Whether the value could well be another, and the player has not yet spoken for it. */
  isGuess: boolean;
}

export interface Reading {
  /** The known swatches, and then the new ones. */
  swatches: Swatch[];
  /** Row by row. */
  cells: { swatch: number; isUnclear: boolean }[];
}

export interface Hints {
  colors: number;
  /** Whether the player has given that number. */
  isTold?: boolean;
  /** The swatches of an earlier layer, whose colours keep their values. */
  known?: readonly Swatch[];
  /** Those of the last board. That may be of another game, so they settle nothing, but cast doubt where they differ. */
  last?: readonly Swatch[];
}

/** The cells as one patch shows them. */
interface View extends Clustering {
  faces: looks.Face[];
  /** For each cluster, how much of an outline its cells have. */
  outlines: number[];
  /** The cluster that is the background showing through, or -1. */
  hole: number;
  isHoleGuess: boolean;
}

const { CLOSED, FAR, MIN_DISTANCE, SAME_COLOR } = looks;
const MAX_SWATCHES = 8;
/** Clusters are distinct if they lie this many times their spread apart. */
const MIN_SEPARATION = 3;
/** A cell is doubtful if it lies this share of the way to another value, or if less of it has its colour. */
const DOUBTFUL_SHARE = 0.25;
const MIN_PURITY = 0.4;
/** Or if its outline differs this much from the others', as that of a dark hole does among dark cells. */
const ODD_OUTLINE = 0.6;
/** How many times better another patch must separate the colours to be taken instead. */
const PREFERENCE = 2;

const chroma = (color: Rgb): number => Math.max(...color) - Math.min(...color);

/** Only a colour that is both brighter and far more vivid is surely the lit one. Black and white could be either. */
const outshines = (lit: Rgb, off: Rgb): boolean =>
  chroma(lit) > Math.max(2 * chroma(off), chroma(off) + FAR) && Math.max(...lit) > Math.max(...off);

/** The known swatch of this colour, or -1. */
export function recall(color: Rgb, known: readonly Swatch[]): number {
  const distances = known.map((swatch) => distance(swatch.color, color));
  return Math.min(...distances) <= MIN_DISTANCE ? indexOfLeast(distances) : -1;
}

/** The most clusters that can be told apart, or more if a gradient leaves cells far from theirs. */
function choose(all: Clustering[], { colors, isTold }: Hints): Clustering {
  const isApart = ({ distances, centres }: Clustering): boolean =>
    Math.min(...distances) >= (isTold && centres.length <= colors ? SAME_COLOR : MIN_DISTANCE);
  // Two vague clusters are better than one.
  const least = all.findLastIndex((one, i) => isApart(one) && (i < 2 || one.separation >= MIN_SEPARATION));
  return all.slice(least).find(({ errors }) => Math.max(...errors) <= FAR) ?? all[least];
}

function viewOf(faces: looks.Face[], edges: number[], backgrounds: Rgb[], hints: Hints): View {
  const colors = faces.map(({ color }) => color);
  const clustering = choose(clusterings(colors, MAX_SWATCHES), hints);
  const { centres, labels } = clustering;
  const outlines = centres.map((_, cluster) => median(edges.filter((_, cell) => labels[cell] === cluster)));
  const gaps = centres.map((color) => Math.min(...backgrounds.map((one) => distance(one, color))));
  const like = indexOfLeast(gaps.map((gap, i) => (gap > FAR ? Infinity : gap + FAR * outlines[i])));
  // Where cells touch, as on squared paper, none has an outline. An empty outline is a hole or an unlit cell.
  const isBare = outlines[like] < CLOSED && Math.max(...outlines) >= CLOSED;
  const isSpare = centres.length > hints.colors;
  const hole = (isBare ? gaps[like] <= FAR : isSpare && gaps[like] <= MIN_DISTANCE) ? like : -1;
  return {
    ...clustering,
    faces,
    outlines,
    hole,
    isHoleGuess: !isBare || !isSpare || gaps[like] > SAME_COLOR,
  };
}

const solidCount = ({ centres, hole }: View): number => centres.length - Number(hole >= 0);

/** How well a patch shows the cells' states. One on the rim of a lamp shows none, and one on a mark is impure. */
function clarity(view: View): number {
  const { faces, distances, separation } = view;
  if (solidCount(view) < 2) return 0;
  const purity = Math.min(...faces.map((face) => face.purity));
  return (separation * purity ** 3 * Math.max(...distances)) / Math.min(...distances);
}

/** The patch with more colours may have met a mark, and most likely has if they are more than the player gave. */
function isBetter(one: View, other: View, { colors, isTold }: Hints): boolean {
  const more = Math.sign(one.centres.length - other.centres.length);
  const weight = (view: View): number => clarity(view) / (isTold && solidCount(view) > colors ? 16 : 1);
  return weight(one) > weight(other) * PREFERENCE ** (1 + more);
}

/**
 * Off is taken to be the colour that stands out least: dull, and like the surroundings. More than two shades of a game
 * with two colours are parted at the widest gap in how they stand out. No picture shows the order of more colours.
 */
function guessed(view: View, background: Rgb, colors: number): Swatch[] {
  const { centres, labels, outlines, hole } = view;
  const salience = (color: Rgb): number => chroma(color) + 0.3 * distance(color, background);
  const ranked = centres.filter((_, cluster) => cluster !== hole);
  ranked.sort((a, b) => salience(a) - salience(b));
  const firstLit = 1 + indexOfLeast(ranked.slice(1).map((color, i) => salience(ranked[i]) - salience(color)));
  const isDarkest = indexOfLeast(ranked.map((color) => Math.max(...color))) === 0;
  const isOffSure = isDarkest && outshines(ranked[ranked.length - 1], ranked[0]);
  return centres.map((color, cluster) => {
    if (cluster === hole) return { color, value: null, isGuess: view.isHoleGuess };
    const rank = ranked.indexOf(color);
    const value = colors === 2 ? Number(rank >= firstLit) : Math.min(rank, colors - 1);
    const isSure = colors === 2 && (value === 1 ? outshines(color, ranked[0]) : rank === 0 && isOffSure);
    // A shade too many may be a pointer if one cell alone is like it, and a hole if it has no outline.
    const isLone = labels.indexOf(cluster) === labels.lastIndexOf(cluster);
    const isFar = ranked.every((other) => other === color || distance(other, color) > FAR);
    const isOdd = (isLone && isFar) || (outlines[cluster] < CLOSED && Math.max(...outlines) >= CLOSED);
    return { color, value, isGuess: !isSure || (ranked.length > colors && isOdd) };
  });
}

export function readCells(pixels: Pixels, frame: Frame, hints: Hints): Reading {
  const { colors, known = [], last = [] } = hints;
  const sample = looks.evenSampler(pixels, frame);
  const places = placesOf(frame.columns, frame.rows);
  const backgrounds = looks.backgrounds(sample, frame);
  const outlines = places.map((place) => looks.outline(sample, place));
  const view = looks.PATCHES.map((patch) => places.map((place) => looks.faceOf(sample, place, patch)))
    .map((faces) => viewOf(faces, outlines, backgrounds, hints))
    .reduce((best, other) => (isBetter(other, best, hints) ? other : best));

  const swatches = [...known];
  const indices = guessed(view, backgrounds[1], colors).map((swatch) => {
    const [index, { value }] = [recall(swatch.color, known), last[recall(swatch.color, last)] ?? swatch];
    // What a new colour means beside known ones is for the player to say.
    const isGuess = swatch.isGuess || value !== swatch.value || (known.length > 0 && swatch.value !== null);
    return index >= 0 ? index : swatches.push({ ...swatch, isGuess }) - 1;
  });
  const values = indices.map((index) => swatches[index].value);
  const cells = view.labels.map((own, cell) => {
    const [{ color, purity }, error] = [view.faces[cell], view.errors[cell]];
    const others = view.centres.filter((_, cluster) => values[cluster] !== values[own]);
    const reach = Math.min(FAR, ...others.map((other) => DOUBTFUL_SHARE * distance(other, color)));
    const mayBeHole = error > Math.max(SAME_COLOR, 2 * distance(color, backgrounds[1]));
    const isOdd = mayBeHole || Math.abs(outlines[cell] - view.outlines[own]) > ODD_OUTLINE;
    return { swatch: indices[own], isUnclear: error > reach || purity < MIN_PURITY || isOdd };
  });
  return { swatches, cells };
}
