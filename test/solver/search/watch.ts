import { vi } from "vitest";
import { clock } from "../../../src/base/clock.ts";
import { findShortest } from "../../../src/solver/search/driver.ts";

/** Searches by a clock that moves `tick` at each reading, and notes at each how the search stands. */
export function watchSearch(code, start, options, tick) {
  let [now, whole] = [0, undefined];
  const reports = [];
  const reading = vi.spyOn(clock, "now").mockImplementation(() => {
    if (whole) reports.push({ fraction: whole.fraction, lowerBound: whole.lowerBound });
    now += tick;
    return now;
  });
  const onlooker = (subproblem) => {
    whole ??= subproblem;
    return null;
  };
  const best = findShortest({ ...code, methods: [onlooker, ...code.methods] }, [start], options);
  reading.mockRestore();
  return { best, reports };
}
