import { type Packed, randomBits } from "../../../bench/inputs.ts";
import * as plainMatrix from "../../../bench/rivals/js/matrix.ts";
import { BitMatrix } from "../../gf2/index.ts";
import type { Workload } from "./measure.ts";

/** Small enough for a phone to run the rival in a second or so. */
const SIDE = 2048;

const load = ({ rows, columns, words }: Packed): BitMatrix => BitMatrix.fromBits(rows, columns, words);

function matrixWorkload(
  name: string,
  ours: (a: Packed, b: Packed) => Uint32Array,
  plain: (a: Packed, b: Packed) => Uint32Array,
): Workload {
  return {
    name: `${name}, ${SIDE.toLocaleString("en")}² bits`,
    rival: "Four Russians on 32-bit words",
    prepare() {
      const [a, b] = [1, 2].map((seed) => randomBits(SIDE, SIDE, seed));
      return { ours: () => [ours(a, b)], plain: () => [plain(a, b)] };
    },
  };
}

export const WORKLOADS: readonly Workload[] = [
  matrixWorkload(
    "Rank of a matrix",
    (a) => Uint32Array.of(load(a).rank()),
    (a) => Uint32Array.of(plainMatrix.rank(a)),
  ),
  matrixWorkload("Reduced echelon form", (a) => load(a).rref().matrix.toBits(), plainMatrix.rref),
  matrixWorkload("Product of matrices", (a, b) => load(a).multiply(load(b)).toBits(), plainMatrix.multiply),
];
