import { expect, test } from "vitest";
import { TimeLeft } from "../src/base/time-left.ts";

/** The seconds at which an estimate is given, each with the time of the end that it stands for. */
function estimates(duration, fractionAt) {
  const timeLeft = new TimeLeft();
  const given = [];
  for (let tenths = 1; tenths < 10 * duration; tenths++) {
    const seconds = tenths / 10;
    const left = timeLeft.update(seconds, fractionAt(seconds));
    if (left !== undefined) given.push({ seconds, end: seconds + left });
  }
  return given;
}

test.each([
  ["an even search", (seconds) => seconds / 200],
  ["one that prepares first", (seconds) => Math.max(0, seconds - 8) / 192],
  ["one that is resumed half way", (seconds) => 0.5 + Math.max(0, seconds - 4) / 392],
  [
    "one that better solutions cut short",
    (seconds) => seconds / (seconds < 10 ? 2e7 : seconds < 30 ? 4500 : 200),
  ],
])("%s of 200 s gets an estimate within half of that, and never a wild one", (_, fractionAt) => {
  const given = estimates(200, fractionAt);
  expect(given[0].seconds).toBeLessThan(100);
  expect(given.filter(({ end }) => Math.abs(end - 200) > 50)).toEqual([]);
});

test("a search that does not move gets none", () => {
  expect(estimates(1000, () => 0.5)).toEqual([]);
});

test("a search of days gets one after ten minutes", () => {
  const [first] = estimates(1000, (seconds) => seconds / 1e6);
  expect([first.seconds, Math.round(first.end)]).toEqual([600, 1e6]);
});
