import { expect } from "vitest";
import { bruteForce, independent, search, sum, textOf } from "./codes.ts";

export function expectSolution(rows, starts, presses) {
  const isIn = (start) => independent([...rows, sum(start, presses)]).length === rows.length;
  expect(starts.some(isIn)).toBe(true);
}

/** The whole search, and the best of `slices`, must both give what trying everything gives. */
export function expectShortest(code, rows, starts, slices, truth = bruteForce(rows, ...starts)) {
  const before = starts.map(textOf);
  const whole = search(code, starts);
  expect({ ...whole, presses: textOf(whole.presses) }).toEqual({
    presses: truth.ties[0],
    count: truth.count,
    lowerBound: truth.count,
    canonical: true,
    complete: true,
  });

  const results = slices.map((slice) => search(code, starts, { slice }));
  for (const result of results) {
    expect(result.complete).toBe(true);
    expect(result.lowerBound).toBeLessThanOrEqual(truth.count);
    if (result.canonical) expect(textOf(result.presses)).toBe(truth.ties[0]);
    expectSolution(rows, starts, result.presses);
  }
  const winners = results.filter(({ count }) => count === truth.count).map(({ presses }) => textOf(presses));
  if (slices.length > 0) expect(winners.sort()[0]).toBe(truth.ties[0]);
  expect(starts.map(textOf)).toEqual(before);
}

/** All `total` slices, with the first cut again into `again`. */
export function slicesOf(total, again = 1) {
  return [
    ...Array.from({ length: again }, (_, index) => [index, total * again]),
    ...Array.from({ length: total - 1 }, (_, index) => [index + 1, total]),
  ];
}
