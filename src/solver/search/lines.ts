import type { QuietSpace } from "../system.ts";
import { bitExplorer } from "./bits.ts";
import type { Explorer } from "./explorer.ts";

/** The search for the plain `lines` rule on a rectangle. */
export function linesExplorer(quiet: QuietSpace, rows: number, columns: number): Explorer {
  return bitExplorer(quiet, [rows, columns]);
}
