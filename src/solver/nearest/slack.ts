// The nearest board as a search for the cheapest presses. Each cell gets a further, *slack* button that changes it
// alone, and costs more than all real presses together. Every board then has solutions, and the cheapest leaves the
// fewest cells wrong. This suits puzzles that are narrow or have few buttons, however many cells stay wrong.
// Linear programming calls it the big-M method. Cost: that of a search whose nullity is the number of buttons.
import { flipBit, nextBit, wordsFor } from "../../algebra/bits.ts";
import { type CompressedRows, compressRows, pairsOf } from "../../algebra/incidence.ts";
import { objectiveOf } from "../../algebra/objective.ts";
import type { Vector } from "../../algebra/ring.ts";
import { checkLimit } from "../../base/checks.ts";
import type { Equations } from "../equations.ts";
import { codeOf } from "../search/methods.ts";
import { MAX_SPARSE_PAIRS } from "../search/sparse/tanner-graph.ts";
import type { Code } from "../search/subproblem.ts";
import { compressedRows } from "./cokernel.ts";

/** Copies `length` entries of `source`, from `from` on, over the zeros of `target` from `to` on, and returns that. */
function copyEntries(source: Vector, from: number, length: number, target: Vector, to: number): Vector {
  if (source instanceof Uint8Array) target.set(source.subarray(from, from + length), to);
  else {
    for (let i = nextBit(source, from); i >= 0 && i < from + length; i = nextBit(source, i + 1))
      flipBit(target as Uint32Array, to + i - from);
  }
  return target;
}

export class SlackCode {
  /** Its vectors are the presses, and then the slack of each cell. */
  readonly code: Code;
  /** What a wrong cell costs. */
  readonly penalty: number;
  readonly #buttons: number;
  readonly #cells: number;

  constructor(equations: Equations) {
    const { layout, ignored, liveButtons } = equations;
    const { buttons, cells, objective } = layout;
    const { ring } = equations.algebra;
    this.#buttons = buttons;
    this.#cells = cells;
    this.penalty =
      1 +
      (ring.colors - 1) * liveButtons.reduce((sum, button) => sum + (objective.weights?.[button] ?? 1), 0);
    checkLimit(
      this.penalty * (cells + 1),
      Number.MAX_SAFE_INTEGER,
      (amount) => `costs times cells come to ${amount}`,
    );
    const weights = new Float64Array(buttons + cells).fill(-this.penalty).fill(1, 0, buttons);
    if (objective.weights) weights.set(objective.weights);

    const idle = new Uint32Array(wordsFor(buttons + cells));
    idle.set(layout.idle ?? []);
    if (ignored) copyEntries(ignored, 0, cells, idle, buttons);
    const incidence = withSlack(equations);
    const pattern = (index: number): Vector => {
      const presses = ring.filled(buttons, 0);
      ring.set(presses, liveButtons[index], 1);
      return this.join(presses, ring.negated(equations.effects([liveButtons[index]]).entries));
    };
    const quiet = {
      buttons: buttons + cells,
      nullity: liveButtons.length,
      order: (): number => ring.colors,
      pattern,
    };
    this.code = codeOf(quiet, ring, [buttons + cells], {
      objective: objectiveOf(weights, objective.twoWay),
      checks: incidence ? { incidence, cells, ignored, idle } : undefined,
    });
  }

  join(presses: Vector, slack: Vector): Vector {
    const { ring } = this.code;
    const joined = ring.filled(this.#buttons + this.#cells, 0);
    joined.set(presses);
    return copyEntries(slack, 0, this.#cells, joined, this.#buttons);
  }

  split(joined: Vector): { presses: Vector; slack: Vector } {
    const { ring } = this.code;
    return {
      presses: copyEntries(joined, 0, this.#buttons, ring.filled(this.#buttons, 0), 0),
      slack: copyEntries(joined, this.#buttons, this.#cells, ring.filled(this.#cells, 0), 0),
    };
  }
}

/** The incidence matrix with a button for each cell after the real ones; null if it is too dense to be of use. */
function withSlack({ layout }: Equations): CompressedRows | null {
  const { incidence, cells, buttons } = layout;
  if (incidence.kind === "lines" || pairsOf(incidence) + cells > MAX_SPARSE_PAIRS) return null;
  const { starts, items } = compressedRows(layout, "buttons");
  return compressRows(buttons + cells, items.length + cells, (button, add) => {
    if (button >= buttons) add(button - buttons);
    else for (let at = starts[button]; at < starts[button + 1]; at++) add(items[at]);
  });
}
