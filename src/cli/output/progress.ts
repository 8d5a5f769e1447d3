import { TimeLeft } from "../../base/time-left.ts";
import { plural } from "../../display/words.ts";
import type { Solved } from "../../index.ts";
import { isTerminal, writeError } from "./streams.ts";

const BAR_WIDTH = 20;
/** Milliseconds: a short search shows no bar at all. */
const FIRST_DRAWN_AFTER = 300;
const ERASE_LINE = "\r\x1b[K";

/** A line on a terminal's standard error that follows a search. Elsewhere it writes nothing. */
export class ProgressBar {
  readonly #start = Date.now();
  readonly #timeLimit: number;
  readonly #timeLeft = new TimeLeft();
  #shown = false;

  constructor(timeLimit: number) {
    this.#timeLimit = timeLimit;
  }

  update(fraction: number, best: Solved): void {
    const spent = Date.now() - this.#start;
    if (spent < FIRST_DRAWN_AFTER || !isTerminal(2) || process.env.TERM === "dumb") return;
    // The search ends when it is done or when its time is up, whichever comes first.
    const done = Math.min(1, Math.max(fraction, spent / this.#timeLimit));
    const bar = "#".repeat(Math.floor(done * BAR_WIDTH)).padEnd(BAR_WIDTH, "-");
    const limitLeft = Math.max(0, this.#timeLimit - spent);
    const steady = this.#timeLeft.update(spent / 1000, fraction);
    let left = `, at least ${best.lowerBound}`;
    if (steady !== undefined && 1000 * steady < limitLeft) left = `, about ${duration(1000 * steady)} left`;
    else if (Number.isFinite(limitLeft)) left = `, at most ${duration(limitLeft)} left`;
    const line = `[${bar}] ${Math.floor(done * 100)}%  best ${plural(best.count, "press")}${left}  (Ctrl-C stops)`;
    writeError(ERASE_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
    this.#shown = true;
  }

  erase(): void {
    if (this.#shown) writeError(ERASE_LINE);
  }
}

function duration(milliseconds: number): string {
  const units = { years: 31_557_600, days: 86_400, h: 3600, min: 60 };
  const seconds = milliseconds / 1000;
  const [unit, length] = Object.entries(units).find(([, each]) => seconds >= 2 * each) ?? ["s", 1];
  return seconds > 1000 * units.years ? "over 1000 years" : `${Math.ceil(seconds / length)} ${unit}`;
}
