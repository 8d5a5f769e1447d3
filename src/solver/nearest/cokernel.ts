// All witnesses of a puzzle at once. They generate the kernel of its transpose, in which cells and buttons trade
// places, so any route can find them. With k of them, elimination alone leaves at most k cells wrong.
import { countBits } from "../../algebra/bits.ts";
import type { CompressedRows, Incidence } from "../../algebra/incidence.ts";
import { FEWEST_PRESSES } from "../../algebra/objective.ts";
import type { Vector } from "../../algebra/ring.ts";
import { FlipError } from "../../base/errors.ts";
import { finish } from "../../base/work.ts";
import type { Layout } from "../../board/layout.ts";
import { withArena } from "../../wasm/arena.ts";
import type { Equations } from "../equations.ts";
import { listMatrix } from "../lists.ts";
import { Solver } from "../solver.ts";

/** Roughly what making one entry of a witness takes, with two colours and with more. */
const [BIT_NS, BYTE_NS] = [1, 20];

export function witnessCount({ layout, ignored, liveCount, system }: Equations): number {
  return layout.cells - (ignored ? countBits(ignored) : 0) - liveCount + system.nullity;
}

/** Null if making and eliminating them is expected to take over `maxNs`, or is past a limit. */
export function allWitnesses(equations: Equations, maxNs: number): Vector[] | null {
  const { layout, ignored, algebra } = equations;
  const count = witnessCount(equations);
  const entryNs = layout.colors === 2 ? BIT_NS : BYTE_NS;
  if (algebra.factorNs(count, layout.cells) + count * layout.cells * entryNs >= maxNs) return null;
  const transpose = {
    ...layout,
    shape: layout.buttonShape,
    cells: layout.buttons,
    holes: null,
    buttonShape: layout.shape,
    buttons: layout.cells,
    buttonHoles: null,
    idle: ignored,
    incidence: transposed(layout),
    objective: FEWEST_PRESSES,
    plainRule: ignored || layout.incidence.kind === "csr" ? null : layout.plainRule,
  };
  try {
    const { system } = new Solver(transpose).equations({ targets: [0], free: layout.idle });
    return Array.from({ length: system.nullity }, (_, index) => system.pattern(index));
  } catch (error) {
    // The transpose may be past a limit that the puzzle is within.
    if (error instanceof FlipError && error.code === "TOO_LARGE") return null;
    throw error;
  }
}

/** The incidence matrix with a row for each cell, or for each button. */
export function compressedRows(
  { incidence, cells, buttons }: Layout,
  side: "cells" | "buttons",
): CompressedRows {
  return withArena((arena) => {
    const matrix = finish(listMatrix(arena, incidence, [cells, buttons], null, null));
    const { starts, items, total } = matrix[side];
    return {
      kind: "csr",
      starts: arena.takeWords(starts, total + 1),
      items: arena.takeWords(items, matrix.pairs),
    };
  });
}

function transposed(layout: Layout): Incidence {
  const { incidence } = layout;
  if (incidence.kind === "csr") return compressedRows(layout, "cells");
  // Rules with names are symmetric.
  if (incidence.kind === "lines" || incidence.name) return incidence;
  const { sides, wrap, steps } = incidence;
  return {
    ...incidence,
    steps: steps.map((step, i) => (wrap[i % 3] ? (sides[i % 3] - step) % sides[i % 3] : -step)),
  };
}
