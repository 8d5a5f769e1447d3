import type { Slice } from "./explorer.ts";

export const WHOLE: Slice = [0, 1];

/** 2^32 over the golden ratio: its multiples spread evenly however many are taken. */
const GOLDEN = 0x9e3779b9;

/**
 * Cuts runs of `length` items. The result gives the items of run number `run` that fall to `slice`.
 * Item i lies at (i + shift) / length between 0 and 1, with a shift below 1 that differs from run to run, so
 * slices nest exactly and get equal shares even of runs that are shorter than their number.
 */
export function cutter(length: number, [index, total]: Slice): (run: number) => [from: number, to: number] {
  if (total === 1) return () => [0, length];
  const [from, to] = [index, index + 1].map((part) => {
    const edge = ((BigInt(part) * BigInt(length)) << 32n) / BigInt(total);
    return { whole: Number(edge >> 32n), rest: Number(BigInt.asUintN(32, edge)) };
  });
  return (run) => {
    const shift = Math.imul(run, GOLDEN) >>> 0;
    return [from.whole + Number(shift < from.rest), to.whole + Number(shift < to.rest)];
  };
}
