// Up to 16 cells and 16 buttons, with two colours: a syndrome decoding table, which holds the coset leader
// (the shortest solution) of every board. It is filled by going through all press patterns in Gray-code order.
// Cost: 2^buttons steps once, then one load a board.
// See https://hunterlehmann.github.io/MATH-4012/course/activity-linear-code-decoding.html.
import { lastWordMask } from "../../../algebra/bits.ts";
import type { LookupTable, Matrix } from "../../system.ts";
import { LeaderTable } from "./enumeration-kernels.ts";

export function enumerationTable({ columns, entries }: Matrix, ignored: Uint32Array | null): LookupTable {
  return new LeaderTable(columns, entries as Uint32Array, lastWordMask(columns) & ~(ignored?.[0] ?? 0));
}
