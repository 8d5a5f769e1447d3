// The one seam between two colours and more. Everything above it is written once, for a Ring.

import { bitRing, byteRing, type Ring } from "../algebra/ring.ts";
import { MAX_BIT_ENTRIES, MAX_BYTE_ENTRIES } from "../base/limits.ts";
import { transposeBits } from "../gf2/dense.ts";
import { withKernels } from "../wasm/ring.ts";
import { factorBits } from "./binary/factor.ts";
import { factorBytes } from "./modular/factor.ts";
import { primePowers } from "./modular/prime-powers.ts";
import type { Matrix, System } from "./system.ts";

export interface LinearAlgebra {
  readonly ring: Ring;
  /** The side of the largest square matrix; other shapes may have as many entries. */
  readonly maxSide: number;
  factor(matrix: Matrix): System;
  /** Roughly how long `factor` takes; for ever past `maxSide`. */
  factorNs(rows: number, columns: number): number;
  transpose(matrix: Matrix): Matrix;
}

export function algebraFor(colors: number): LinearAlgebra {
  return colors === 2 ? bitAlgebra() : byteAlgebra(colors);
}

function bitAlgebra(): LinearAlgebra {
  return {
    ring: withKernels(bitRing),
    maxSide: Math.sqrt(MAX_BIT_ENTRIES),
    factor: ({ rows, columns, entries }) => factorBits(rows, columns, entries as Uint32Array),
    factorNs: (rows, columns) =>
      rows * columns > MAX_BIT_ENTRIES ? Infinity : rows * columns * (0.2 + Math.min(rows, columns) / 6000),
    transpose: ({ rows, columns, entries }) => ({
      rows: columns,
      columns: rows,
      entries: transposeBits(rows, columns, entries as Uint32Array),
    }),
  };
}

function byteAlgebra(colors: number): LinearAlgebra {
  return {
    ring: withKernels(byteRing(colors)),
    maxSide: Math.sqrt(MAX_BYTE_ENTRIES),
    factor: (matrix) => factorBytes(matrix, colors),
    factorNs: (rows, columns) =>
      rows * columns > MAX_BYTE_ENTRIES
        ? Infinity
        : primePowers(colors).length * rows * columns * (8 + Math.min(rows, columns) / 60),
    transpose: ({ rows, columns, entries }) => ({
      rows: columns,
      columns: rows,
      entries: entries.map((_, i) => entries[(i % rows) * columns + Math.floor(i / rows)]),
    }),
  };
}
