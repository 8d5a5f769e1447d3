import fc from "fast-check";
import { expect, test } from "vitest";
import { cutter } from "../../../src/solver/search/slices.ts";
import { times } from "./codes.ts";

test("slices join up, nest, and differ by at most one item", () => {
  const cases = fc.record({
    bits: fc.nat(52),
    total: fc.integer({ min: 1, max: 2 ** 29 }),
    place: fc.nat(),
    again: fc.integer({ min: 1, max: 8 }),
    run: fc.nat(),
  });
  fc.assert(
    fc.property(cases, ({ bits, total, place, again, run }) => {
      const range = (index, of) => cutter(2 ** bits, [index, of])(run);
      const index = place % total;
      const [from, to] = range(index, total);
      const pieces = times(again, (i) => range(index * again + i, total * again));
      expect([...pieces.map(([first]) => first), to]).toEqual([from, ...pieces.map(([, last]) => last)]);
      expect([range(0, total)[0], range(total - 1, total)[1]]).toEqual([0, 2 ** bits]);
      expect(Math.abs(to - from - 2 ** bits / total)).toBeLessThanOrEqual(1);
    }),
  );
});

test("runs of one item are dealt evenly", () => {
  for (let index = 0; index < 7; index++) {
    const dealt = times(7000, cutter(1, [index, 7])).filter(([from, to]) => to > from);
    expect(Math.abs(dealt.length - 1000)).toBeLessThan(10);
  }
});
