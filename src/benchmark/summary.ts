// How timings are summed up and written, wherever they are shown.

export interface Summary {
  /** In milliseconds. */
  readonly median: number;
  /** The range of the middle half of the runs, as a share of the median. */
  readonly spread: number;
  readonly runs: number;
}

export const ABOUT_TIMES = "Times are medians; in brackets is the range of the middle half of the runs.";

export function summarise(samples: readonly number[]): Summary {
  const sorted = [...samples].sort((a, b) => a - b);
  const quantile = (share: number): number => {
    const place = share * (sorted.length - 1);
    return (sorted[Math.floor(place)] + sorted[Math.ceil(place)]) / 2;
  };
  const median = quantile(0.5);
  return { median, spread: (quantile(0.75) - quantile(0.25)) / median, runs: sorted.length };
}

export const rounded = (value: number): string =>
  value.toLocaleString("en-US", { maximumSignificantDigits: 3 });

export function duration(ms: number): string {
  if (ms >= 1000) return `${rounded(ms / 1000)} s`;
  if (ms >= 1) return `${rounded(ms)} ms`;
  return ms >= 1e-3 ? `${rounded(ms * 1e3)} µs` : `${rounded(ms * 1e6)} ns`;
}

export const withSpread = ({ median, spread }: Summary): string =>
  `${duration(median)} (${Math.round(100 * spread)}%)`;

/** Whether the gap between two times is within the range of the middle half of either's runs. */
export const isTie = (one: Summary, other: Summary): boolean =>
  Math.abs(one.median - other.median) <= Math.max(one.spread * one.median, other.spread * other.median);

/** flipsolve's result against a rival, in words that no one can take for a win when it is a loss. */
export function verdict(ours: Summary, rival: Summary): string {
  if (isTie(ours, rival)) return "About as fast";
  const speedUp = rival.median / ours.median;
  return speedUp >= 1 ? `${speedUp.toFixed(2)}× as fast` : `${(1 / speedUp).toFixed(2)}× slower`;
}
