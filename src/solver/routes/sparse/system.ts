// Solutions, witnesses and quiet patterns from the factors of a sparse elimination. Each takes a pass or two over them.
import type { Vector } from "../../../algebra/ring.ts";
import { finish, inSteps, type Work } from "../../../base/work.ts";
import { type Arena, Resident, withArena } from "../../../wasm/arena.ts";
import { Uploads } from "../../../wasm/uploads.ts";
import { prefixWriter, takePrefix, takeVector, vectorBytes, zeroVector } from "../../../wasm/vectors.ts";
import { algebraFor } from "../../linear-algebra.ts";
import type { PrimePowerSystem } from "../../modular/prime-powers.ts";
import { countOrders, type Outcome, type PatternWriter } from "../../system.ts";
import type { Block } from "./eliminate-kernels.ts";

/** The time to replay a byte of the log. */
const LOG_BYTE_NS = 1;

export interface SparseFactors {
  readonly modulus: number;
  readonly log: readonly Resident[];
  readonly blocks: readonly Block[];
  readonly zeroRows: Uint32Array;
  /** For each order, the columns outside the blocks that each give a generator of it. */
  readonly freeColumns: ReadonlyMap<number, Uint32Array>;
}

/** Generators of one order: those of a block from its generator `first` on, or one for each free column. */
type Run = { order: number; count: number } & ({ block: number; first: number } | { columns: Uint32Array });
type Sizes = readonly [cells: number, buttons: number];

/** The matrix has `totals` rows and columns, and vectors are cut down to `lengths`. */
export function systemOfFactors(
  { modulus, log, ...factors }: SparseFactors,
  [rows, columns]: Sizes,
  [cells, buttons]: Sizes,
  colors: number,
): PrimePowerSystem {
  const algebra = algebraFor(modulus);
  const zeroRows = new Resident(factors.zeroRows);
  const blocks = factors.blocks.map(({ rows, columns, entries }) => ({
    rows,
    columns,
    system: algebra.factor({ rows: rows.data.length, columns: columns.data.length, entries }),
  }));

  const runs: Run[] = [...factors.freeColumns].map(([order, columns]) => ({
    order,
    count: columns.length,
    columns,
  }));
  blocks.forEach(({ system }, block) => {
    let first = 0;
    for (const [order, count] of countOrders(system)) {
      runs.push({ order, count, block, first });
      first += count;
    }
  });
  runs.sort((a, b) => b.order - a.order);
  const starts = [0];
  for (const [i, { count }] of runs.entries()) starts.push(starts[i] + count);
  const runOf = new Uint32Array(starts[runs.length]);
  for (let i = 0; i < runs.length; i++) runOf.fill(i, starts[i], starts[i + 1]);

  function* replayBackwards(
    { kernels }: Arena,
    pieces: readonly number[],
    ofRows: boolean,
    rightSide: number,
    vector: number,
  ): Work {
    for (let i = log.length - 1; i >= 0; i--) {
      const bytes = log[i].data.byteLength;
      kernels.sparseBackward(pieces[i], pieces[i] + bytes, ofRows, rightSide, vector, modulus, colors);
      yield bytes * LOG_BYTE_NS;
    }
  }

  function solve(arena: Arena, change: Vector): Outcome {
    const { kernels } = arena;
    const pieces = log.map((piece) => arena.locate(piece));
    const rightSide = zeroVector(arena, rows, colors);
    const [values, weights] = [zeroVector(arena, columns, colors), zeroVector(arena, rows, colors)];
    const gather = (list: Resident<Uint32Array>): Vector => {
      const count = list.data.length;
      const part = zeroVector(arena, count, modulus);
      kernels.addListed(arena.locate(list), 0, count, part, rightSide, true, modulus, colors);
      return takeVector(arena, part, count, modulus);
    };
    const scatter = (list: Resident<Uint32Array>, part: Vector, whole: number): void =>
      kernels.addListed(
        arena.locate(list),
        0,
        list.data.length,
        arena.put(part),
        whole,
        false,
        modulus,
        colors,
      );
    const witness = (): Outcome => {
      finish(replayBackwards(arena, pieces, true, 0, weights));
      return { witness: takePrefix(arena, weights, cells, colors) };
    };
    const witnessOfRow = (row: number, weight: number): Outcome => {
      kernels.placeEntry(weights, row, weight, colors);
      return witness();
    };

    arena.write(rightSide, change);
    for (const [i, piece] of pieces.entries()) {
      const failed = kernels.sparseForward(piece, piece + log[i].data.byteLength, rightSide, modulus, colors);
      if (failed !== 0) return witnessOfRow(failed >>> 8, modulus / (failed & 255));
    }
    const unmet = algebra.ring.firstNonZero(gather(zeroRows));
    if (unmet >= 0) return witnessOfRow(zeroRows.data[unmet], 1);
    for (const block of blocks) {
      const outcome = block.system.solve(gather(block.rows));
      if ("witness" in outcome) {
        scatter(block.rows, outcome.witness, weights);
        return witness();
      }
      scatter(block.columns, outcome.presses, values);
    }
    finish(replayBackwards(arena, pieces, false, rightSide, values));
    return { presses: takePrefix(arena, values, buttons, colors) };
  }

  function patternWriter(arena: Arena): PatternWriter {
    const { kernels } = arena;
    const uploads = new Uploads(arena);
    const pieces = log.map((piece) => uploads.locate(piece));
    const writers = blocks.map(({ columns, system }) => ({
      write: system.patternWriter(arena),
      list: uploads.locate(columns),
      part: arena.alloc(vectorBytes(system.buttons, modulus) + 32),
    }));
    const write = prefixWriter(arena, columns, buttons, colors);
    return (index: number, target: number): Work =>
      write(target, function* (values: number): Work {
        const run = runs[runOf[index]];
        const offset = index - starts[runOf[index]];
        yield* uploads.copy();
        if ("columns" in run) kernels.placeEntry(values, run.columns[offset], modulus / run.order, colors);
        else {
          const { write, list, part } = writers[run.block];
          yield* write(run.first + offset, part);
          yield* inSteps(blocks[run.block].system.buttons, 8, (first, count) =>
            kernels.addListed(list, first, count, part, values, false, modulus, colors),
          );
        }
        yield* replayBackwards(arena, pieces, false, 0, values);
      });
  }

  return {
    modulus,
    buttons,
    nullity: runOf.length,
    order: (index: number): number => runs[runOf[index]].order,
    patternWriter,
    solve: (change: Vector): Outcome => withArena((arena) => solve(arena, change)),
  };
}
