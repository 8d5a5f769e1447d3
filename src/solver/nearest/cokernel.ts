// All witnesses of a puzzle at once. They generate the kernel of its transpose, in which cells and buttons trade
// places, so any route can find them. With k of them, elimination alone leaves at most k cells wrong.
import { countBits } from "../../algebra/bits.ts";
import type { Incidence } from "../../algebra/incidence.ts";
import { FEWEST_PRESSES } from "../../algebra/objective.ts";
import type { Vector } from "../../algebra/ring.ts";
import { finish } from "../../base/work.ts";
import { withArena } from "../../wasm/arena.ts";
import type { Equations } from "../equations.ts";
import { listMatrix } from "../lists.ts";
import { Solver } from "../solver.ts";

/** Roughly what making one entry of a witness takes, with two colours and with more. */
const [BIT_NS, BYTE_NS] = [1, 20];

export function witnessCount({ layout, ignored, liveCount, system }: Equations): number {
  return layout.cells - (ignored ? countBits(ignored) : 0) - liveCount + system.nullity;
}

/** What making and eliminating them is expected to take; for ever if they are past the size of a matrix. */
export function allWitnessesNs(equations: Equations): number {
  const { cells, colors } = equations.layout;
  const count = witnessCount(equations);
  return equations.algebra.factorNs(count, cells) + count * cells * (colors === 2 ? BIT_NS : BYTE_NS);
}

export function allWitnesses(equations: Equations): Vector[] {
  const { layout, ignored } = equations;
  const transpose = new Solver({
    ...layout,
    shape: layout.buttonShape,
    cells: layout.buttons,
    holes: null,
    buttonShape: layout.shape,
    buttons: layout.cells,
    buttonHoles: null,
    idle: ignored,
    incidence: transposed(equations),
    objective: FEWEST_PRESSES,
    plainRule: ignored || layout.incidence.kind === "csr" ? null : layout.plainRule,
  });
  const { system } = transpose.equations({ targets: [0], free: layout.idle });
  return Array.from({ length: system.nullity }, (_, index) => system.pattern(index));
}

function transposed({ layout: { incidence, cells, buttons } }: Equations): Incidence {
  if (incidence.kind === "csr") {
    return withArena((arena) => {
      const { cells: listed, pairs } = finish(listMatrix(arena, incidence, [cells, buttons], null, null));
      const starts = arena.takeWords(listed.starts, cells + 1);
      return { kind: "csr", starts, items: arena.takeWords(listed.items, pairs) };
    });
  }
  // Rules with names are symmetric.
  if (incidence.kind === "lines" || incidence.name) return incidence;
  const { sides, wrap, steps } = incidence;
  return {
    ...incidence,
    steps: steps.map((step, i) => (wrap[i % 3] ? (sides[i % 3] - step) % sides[i % 3] : -step)),
  };
}
