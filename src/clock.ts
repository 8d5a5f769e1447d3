/** Milliseconds that only ever go up. Node loads `performance` on first use, which would slow every start-up. */
export const clock = {
  now: (): number =>
    globalThis.process?.versions?.node ? 1000 * globalThis.process.uptime() : performance.now(),
};
