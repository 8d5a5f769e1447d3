import type { InOrderOptions } from "../index.ts";

/** The options that only `solveInOrder` takes. */
export type InOrder = Pick<InOrderOptions, "stops" | "pressable"> & { colors?: readonly number[] };

/** Undefined if all are as by default, so that `solve` will do. The library checks their values. */
export function inOrderOf(
  colors: InOrder["colors"],
  stops = false,
  pressable: InOrder["pressable"] = "any",
): InOrder | undefined {
  if (colors) return { colors, stops, pressable };
  return stops !== false || pressable !== "any" ? { stops, pressable } : undefined;
}
