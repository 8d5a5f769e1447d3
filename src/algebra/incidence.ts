// The incidence matrix of a puzzle says which cells each button changes. It is held in one of three forms.
import { checkLimit } from "../base/checks.ts";
import { MAX_PAIRS } from "../base/limits.ts";

/** Layers, rows and columns, with 1 for an axis that is not there. */
export type Sides = readonly [layers: number, rows: number, columns: number];

/** The same offsets around every cell of a grid. */
export interface Stencil {
  readonly kind: "stencil";
  /** The rule that it stands for, if that has a name. */
  readonly name?: string;
  readonly sides: Sides;
  readonly wrap: readonly boolean[];
  /** Three steps for each offset: all different, shorter than their sides, and not negative under wrap. */
  readonly steps: Int32Array;
}

/** A whole row and column of a rectangle. */
export interface LineIncidence {
  readonly kind: "lines";
  readonly rows: number;
  readonly columns: number;
}

/** Button i changes `items[starts[i]]` up to `items[starts[i + 1]]`. A cell that is listed twice steps twice. */
export interface CompressedRows {
  readonly kind: "csr";
  readonly starts: Uint32Array;
  readonly items: Uint32Array;
  /** As a stencil's, if the rule was stated on the grid. */
  readonly wrap?: readonly boolean[];
}

export type Incidence = Stencil | LineIncidence | CompressedRows;

/** A stencil as assembly/common/stencil.ts lays it out. */
export function stencilWords({ sides, wrap, steps }: Stencil): Uint32Array {
  const words = new Uint32Array(3 + steps.length);
  for (let axis = 0; axis < 3; axis++) words[axis] = wrap[axis] ? -sides[axis] : sides[axis];
  words.set(steps, 3);
  return words;
}

/** The button–cell pairs; for lines, those of the smaller matrix that the peel route uses instead. */
export function pairsOf(incidence: Incidence): number {
  if (incidence.kind === "csr") return incidence.items.length;
  if (incidence.kind === "lines")
    return 5 * incidence.rows * incidence.columns + incidence.rows + incidence.columns;
  const { sides, wrap, steps } = incidence;
  let pairs = 0;
  for (let at = 0; at < steps.length; at += 3) {
    pairs += sides.reduce(
      (count, side, axis) => count * (wrap[axis] ? side : side - Math.abs(steps[at + axis])),
      1,
    );
  }
  return pairs;
}

export function checkPairs(pairs: number): void {
  checkLimit(pairs, MAX_PAIRS, (amount) => `this puzzle has ${amount} button–cell pairs`);
}

/** The lists of `buttons` buttons, with at most `pairs` items in all. `list` adds those of one button. */
export function compressRows(
  buttons: number,
  pairs: number,
  list: (button: number, add: (cell: number) => void) => void,
): CompressedRows {
  checkPairs(pairs);
  const starts = new Uint32Array(buttons + 1);
  const items = new Uint32Array(pairs);
  let count = 0;
  const add = (cell: number): void => {
    items[count++] = cell;
  };
  for (let button = 0; button < buttons; starts[++button] = count) list(button, add);
  return { kind: "csr", starts, items: count < pairs ? items.slice(0, count) : items };
}

/** The most steps that one press makes in all. */
export function maxStepsPerPress(incidence: Incidence): number {
  if (incidence.kind === "stencil") return incidence.steps.length / 3;
  if (incidence.kind === "lines") return incidence.rows + incidence.columns - 1;
  const { starts } = incidence;
  return starts.reduce((most, end, i) => (i === 0 ? 0 : Math.max(most, end - starts[i - 1])), 0);
}
