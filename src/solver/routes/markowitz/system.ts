// Solutions, witnesses and quiet patterns from the factors of an elimination. Each takes a pass or two over them.
import type { Vector } from "../../../algebra/ring.ts";
import { finish, inSteps, type Work } from "../../../base/work.ts";
import { type Arena, Resident, withArena } from "../../../wasm/arena.ts";
import { Residues } from "../../../wasm/records.ts";
import { Uploads } from "../../../wasm/uploads.ts";
import { prefixWriter, takePrefix, takeVector, vectorBytes, zeroVector } from "../../../wasm/vectors.ts";
import { algebraFor } from "../../linear-algebra.ts";
import type { PrimePowerSystem } from "../../modular/prime-powers.ts";
import { countOrders, type Outcome, type PatternWriter } from "../../system.ts";

/** The time to replay a byte of the log. */
const LOG_BYTE_NS = 1;

/** A connected component that has left the sparse matrix as a dense one, with the places of its rows and columns. */
export interface Block {
  readonly rows: Resident<Uint32Array>;
  readonly columns: Resident<Uint32Array>;
  readonly entries: Vector;
}

export interface Elimination {
  readonly modulus: number;
  /** The records of the pivots, in pieces. */
  readonly log: readonly Resident[];
  readonly blocks: readonly Block[];
  readonly zeroRows: Uint32Array;
  /** For each order, the columns outside the blocks that each give a generator of it. */
  readonly freeColumns: ReadonlyMap<number, Uint32Array>;
}

/** Generators of one order: those of a block from its generator `first` on, or one for each free column. */
type Run = { order: number; count: number } & ({ block: number; first: number } | { columns: Uint32Array });
/** The log in wasm memory, with the address of its `Residues`. */
interface Replay {
  readonly ring: number;
  readonly pieces: readonly { start: number; bytes: number }[];
  /** Back-substitution on the columns, or its transpose on the rows. */
  backwards(ofRows: boolean, rightSide: number, vector: number): Work;
}
type Sizes = readonly [cells: number, buttons: number];

/** The matrix has `totals` rows and columns, and vectors are cut down to `lengths`. */
export function systemOfFactors(
  { modulus, log, ...factors }: Elimination,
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

  function replayer(arena: Arena, memory: Arena | Uploads): Replay {
    const ring = arena.put(Residues({ modulus, colors }));
    const pieces = log.map((piece) => ({ start: memory.locate(piece), bytes: piece.data.byteLength }));
    function* backwards(ofRows: boolean, rightSide: number, vector: number): Work {
      for (const { start, bytes } of pieces.toReversed()) {
        arena.kernels.replayBackwards(ring, start, start + bytes, ofRows, rightSide, vector);
        yield bytes * LOG_BYTE_NS;
      }
    }
    return { ring, pieces, backwards };
  }

  function solve(arena: Arena, change: Vector): Outcome {
    const { kernels } = arena;
    const { ring, pieces, backwards } = replayer(arena, arena);
    const rightSide = zeroVector(arena, rows, colors);
    const [values, weights] = [zeroVector(arena, columns, colors), zeroVector(arena, rows, colors)];
    const gather = (list: Resident<Uint32Array>): Vector => {
      const count = list.data.length;
      const part = zeroVector(arena, count, modulus);
      kernels.gatherListed(ring, arena.locate(list), count, part, rightSide);
      return takeVector(arena, part, count, modulus);
    };
    const scatter = (list: Resident<Uint32Array>, part: Vector, whole: number): void =>
      kernels.scatterListed(ring, arena.locate(list), 0, list.data.length, arena.put(part), whole);
    const witness = (): Outcome => {
      finish(backwards(true, 0, weights));
      return { witness: takePrefix(arena, weights, cells, colors) };
    };
    const witnessOfRow = (row: number, weight: number): Outcome => {
      kernels.placeEntry(weights, row, weight, colors);
      return witness();
    };

    arena.write(rightSide, change);
    for (const { start, bytes } of pieces) {
      const failed = kernels.replayForwards(ring, start, start + bytes, rightSide);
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
    finish(backwards(false, rightSide, values));
    return { presses: takePrefix(arena, values, buttons, colors) };
  }

  function patternWriter(arena: Arena): PatternWriter {
    const { kernels } = arena;
    const uploads = new Uploads(arena);
    const { ring, backwards } = replayer(arena, uploads);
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
            kernels.scatterListed(ring, list, first, count, part, values),
          );
        }
        yield* backwards(false, 0, values);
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
