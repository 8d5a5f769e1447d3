/** A browser may round its clock to a tenth of a second, so less reckoned work than this need not move it. */
const MAX_TICK_MS = 500;

let lastReading = 0;
/** Milliseconds of work charged since the host's clock last moved, and those added to `now` while it stood still. */
let uncounted = 0;
let counted = 0;
let isStill = false;

/** Whether this is workerd, the runtime of Cloudflare Workers. */
export function isWorkerd(): boolean {
  return globalThis.navigator?.userAgent === "Cloudflare-Workers";
}

/** The host's clock, or 0 where it is known not to move during a computation. */
function readHostClock(): number {
  // Node loads `performance` and `navigator` on first use, which would slow every start-up.
  const uptime = globalThis.process?.versions?.node ? globalThis.process.uptime() : 0;
  return 1000 * uptime || (isWorkerd() ? 0 : performance.now());
}

export const clock = {
  /** Milliseconds that only ever go up: the host's, and while those stand still, the work that was charged. */
  now(): number {
    const reading = readHostClock();
    isStill = reading === lastReading && (isStill || reading === 0 || uncounted > MAX_TICK_MS);
    if (isStill) counted += uncounted;
    if (isStill || reading !== lastReading) uncounted = 0;
    lastReading = reading;
    return reading + counted;
  },

  /** Reports work that has been done, reckoned from sizes. Every loop that waits for a deadline must call it. */
  charge(nanoseconds: number): void {
    uncounted += nanoseconds / 1e6;
  },
};
