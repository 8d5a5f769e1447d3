import { counted } from "../../display/words.ts";

export interface SearchProgress {
  fraction: number;
  /** Since the search began. */
  seconds: number;
  /** Only while the estimate is steady. */
  secondsLeft?: number;
}

const SECONDS_IN = { day: 86_400, hour: 3600, minute: 60 };
const SECONDS_IN_A_YEAR = 31_557_600;
/** A search that will end has shown some progress by now. */
const SECONDS_OF_HOPE = 4;

/** How long a search has left, in words, or nothing if no end is in sight. */
export function timeLeft({ fraction, seconds, secondsLeft: left }: SearchProgress): string | undefined {
  const isEndless = (left ?? (seconds * (1 - fraction)) / fraction) > SECONDS_IN_A_YEAR;
  if (isEndless && seconds >= SECONDS_OF_HOPE) return undefined;
  if (isEndless || left === undefined) return "Searching…";
  const [unit, length] = Object.entries(SECONDS_IN).find(([, each]) => left >= 2 * each) ?? ["second", 1];
  return `About ${counted(Math.ceil(left / length), unit)} left`;
}
