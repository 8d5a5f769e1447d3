// The nearest board as a search for the cheapest presses. Each cell gets a further, *slack* button that changes it
// alone, and costs more than all real presses together. Every board then has solutions, and the cheapest leaves the
// fewest cells wrong. This suits puzzles that are narrow or have few buttons, however many cells stay wrong.
// Linear programming calls it the big-M method. Cost: that of a search whose nullity is the number of buttons.
import { wordsFor } from "../../algebra/bits.ts";
import { type CompressedRows, compressRows, pairsOf } from "../../algebra/incidence.ts";
import { objectiveOf } from "../../algebra/objective.ts";
import type { Vector } from "../../algebra/ring.ts";
import { checkLimit } from "../../base/checks.ts";
import type { Equations } from "../equations.ts";
import { codeOf } from "../search/methods.ts";
import { MAX_SPARSE_PAIRS } from "../search/sparse/tanner-graph.ts";
import type { Code } from "../search/subproblem.ts";
import { compressedRows } from "./cokernel.ts";

export class SlackCode {
  /** Its vectors are the presses, padded to whole words with buttons that do nothing, and then the slack of each cell. */
  readonly code: Code;
  /** What a wrong cell costs. */
  readonly penalty: number;
  readonly #buttons: number;
  /** The element of a vector at which the slack begins. */
  readonly #offset: number;

  constructor(equations: Equations) {
    const { layout, ignored, liveButtons } = equations;
    const { buttons, cells, objective } = layout;
    const { ring } = equations.algebra;
    const padded = 32 * wordsFor(buttons);
    this.#buttons = buttons;
    this.#offset = ring.filled(padded, 0).length;
    this.penalty =
      1 +
      (ring.colors - 1) * liveButtons.reduce((sum, button) => sum + (objective.weights?.[button] ?? 1), 0);
    checkLimit(
      this.penalty * (cells + 1),
      Number.MAX_SAFE_INTEGER,
      (amount) => `costs times cells come to ${amount}`,
    );
    const weights = new Float64Array(padded + cells).fill(-this.penalty).fill(1, 0, buttons);
    if (objective.weights) weights.set(objective.weights);

    const idle = new Uint32Array(wordsFor(padded + cells));
    idle.set(layout.idle ?? []);
    if (ignored) idle.set(ignored, padded / 32);
    const incidence = withSlack(equations, padded);
    const pattern = (index: number): Vector => {
      const presses = ring.filled(buttons, 0);
      ring.set(presses, liveButtons[index], 1);
      return this.join(presses, ring.negated(equations.effects([liveButtons[index]]).entries));
    };
    const quiet = {
      buttons: padded + cells,
      nullity: liveButtons.length,
      order: (): number => ring.colors,
      pattern,
    };
    this.code = codeOf(quiet, ring, [padded + cells], {
      objective: objectiveOf(weights, objective.twoWay),
      checks: incidence ? { incidence, cells, ignored, idle } : undefined,
    });
  }

  join(presses: Vector, slack: Vector): Vector {
    const joined = this.code.ring.filled(this.code.quiet.buttons, 0);
    joined.set(presses);
    joined.set(slack, this.#offset);
    return joined;
  }

  split(joined: Vector): { presses: Vector; slack: Vector } {
    const { length } = this.code.ring.filled(this.#buttons, 0);
    return { presses: joined.slice(0, length), slack: joined.slice(this.#offset) };
  }
}

/** The incidence matrix with a button for each cell from `padded` on; null if it is too dense to be of use. */
function withSlack({ layout }: Equations, padded: number): CompressedRows | null {
  const { incidence, cells, buttons } = layout;
  if (incidence.kind === "lines" || pairsOf(incidence) + cells > MAX_SPARSE_PAIRS) return null;
  const { starts, items } = compressedRows(layout, "buttons");
  return compressRows(padded + cells, items.length + cells, (button, add) => {
    if (button >= padded) add(button - padded);
    else if (button < buttons) for (let at = starts[button]; at < starts[button + 1]; at++) add(items[at]);
  });
}
