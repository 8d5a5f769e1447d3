// Sorts colours by k-means. Each next centre starts at the colour that is farthest from its own, so nothing is random
// and one lit cell among hundreds still gets a cluster.
import { byChannel, distance, mean, type Rgb } from "./pixels.ts";

export interface Clustering {
  centres: Rgb[];
  /** The cluster of each colour. */
  labels: number[];
  /** How far each colour lies from its centre. */
  errors: number[];
  /** Between each two centres. */
  distances: number[];
  /** For the two clusters that are hardest to tell apart, their distance over their spread. 0 for one cluster. */
  separation: number;
}

const ROUNDS = 4;
/** The spread that any cluster is taken to have, for what compression does to a flat colour. */
const NOISE = 2;

export const indexOfLeast = (numbers: readonly number[]): number => numbers.indexOf(Math.min(...numbers));

function refined(colors: readonly Rgb[], starts: Rgb[]): Clustering {
  let centres = starts;
  let labels: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    labels = colors.map((color) => indexOfLeast(centres.map((centre) => distance(color, centre))));
    centres = centres.map((centre, cluster) => {
      const own = colors.filter((_, i) => labels[i] === cluster);
      return own.length === 0 ? centre : byChannel((channel) => mean(own.map((color) => color[channel])));
    });
  }
  const errors = colors.map((color, i) => distance(color, centres[labels[i]]));
  const spreads = centres.map((_, cluster) => {
    const squares = errors.filter((_, i) => labels[i] === cluster).map((error) => error ** 2);
    return squares.length === 0 ? Infinity : NOISE + Math.sqrt(mean(squares));
  });
  const pairs = centres.flatMap((a, i) =>
    centres.slice(0, i).map((b, j) => ({ apart: distance(a, b), spread: spreads[i] + spreads[j] })),
  );
  const distances = pairs.map(({ apart }) => apart);
  const separation = pairs.length === 0 ? 0 : Math.min(...pairs.map(({ apart, spread }) => apart / spread));
  return { centres, labels, errors, distances, separation };
}

/** The clusterings into 1, 2, … and up to `most` clusters. */
export function clusterings(colors: readonly Rgb[], most: number): Clustering[] {
  const all = [refined(colors, [colors[0]])];
  while (all.length < most) {
    const { centres, errors } = all[all.length - 1];
    const worst = Math.max(...errors);
    if (worst <= NOISE) break;
    all.push(refined(colors, [...centres, colors[errors.indexOf(worst)]]));
  }
  return all;
}
