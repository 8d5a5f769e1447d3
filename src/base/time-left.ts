// How long a search has left. Its progress jumps whenever a better solution prunes more, most of all at the start,
// so an estimate is given only once it has held for a while.

/** The estimate must have held for this share of the time so far, and for at least this many seconds. */
const STEADY_SHARE = 1 / 4;
const MIN_STEADY_SECONDS = 1;
/** Meanwhile the time of the end may have moved by this share of the time until then. */
const TOLERANCE = 0.2;
/** With less done than this, a better solution is likely to come and cut the rest short, unless it has long failed to. */
const MIN_FRACTION = 0.05;
const PATIENCE_SECONDS = 600;
/** Samples are kept this far apart, as a share of the time so far. */
const SAMPLE_SHARE = 1 / 50;

interface Sample {
  readonly seconds: number;
  readonly fraction: number;
  /** When the search then looked set to end. */
  readonly end: number;
}

export class TimeLeft {
  readonly #samples: Sample[] = [];

  /** Takes the share that is done after `seconds`, and gives the seconds left, or undefined while that is unsteady. */
  update(seconds: number, fraction: number): number | undefined {
    const samples = this.#samples;
    const since = seconds - Math.max(MIN_STEADY_SECONDS, STEADY_SHARE * seconds);
    while (samples.length > 1 && samples[1].seconds <= since) samples.shift();
    // The pace is taken over half as long as it must hold, so that one jump cannot pass for a pace.
    const base = samples.findLast((sample) => sample.seconds <= (since + seconds) / 2);
    const pace = base ? (fraction - base.fraction) / (seconds - base.seconds) : 0;
    const end = pace > 0 ? seconds + (1 - fraction) / pace : Number.POSITIVE_INFINITY;
    if (samples.length === 0 || seconds >= samples[samples.length - 1].seconds * (1 + SAMPLE_SHARE))
      samples.push({ seconds, fraction, end });

    const slack = TOLERANCE * (end - since);
    const isSteady =
      samples[0].seconds <= since && samples.every((sample) => Math.abs(sample.end - end) <= slack);
    const isTelling = fraction >= MIN_FRACTION || seconds >= PATIENCE_SECONDS;
    return pace > 0 && isSteady && isTelling ? end - seconds : undefined;
  }
}
