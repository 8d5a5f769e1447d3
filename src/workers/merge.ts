// Joins the searches of several slices of one puzzle. Workers and `flipsolve merge` both use it.

/** The best solution that a search has found. */
export interface Found<Presses> {
  readonly presses: Presses;
  readonly count: number;
  /** Only where buttons have costs. It then ranks solutions in place of the count. */
  readonly cost?: number;
  /** No solution of the whole puzzle, in any slice, ranks lower. */
  readonly lowerBound: number;
}

/**
 * The best of `slices`, with the highest of their bounds. `compare` is the tie-break, and is negative if its
 * first presses win. `isSettled` says that the searches together have left no better solution unseen.
 */
export function mergeSlices<Presses>(
  slices: readonly Found<Presses>[],
  compare: (a: Presses, b: Presses) => number,
  isSettled: boolean,
): Found<Presses> {
  const { presses, count, cost } = slices.reduce((best, other) =>
    ((other.cost ?? other.count) - (best.cost ?? best.count) || compare(other.presses, best.presses)) < 0
      ? other
      : best,
  );
  const lowerBound = isSettled
    ? (cost ?? count)
    : slices.reduce((bound, slice) => Math.max(bound, slice.lowerBound), 0);
  return {
    count,
    ...(cost === undefined ? {} : { cost }),
    presses,
    lowerBound: Math.min(lowerBound, cost ?? count),
  };
}
