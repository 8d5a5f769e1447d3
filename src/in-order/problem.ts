// Checks a call of `solveInOrder`, and turns it into plain numbers.
import { bitAt } from "../algebra/bits.ts";
import { byteRing } from "../algebra/ring.ts";
import { badOption, checkBoolean, checkInteger, checkLimit, describe } from "../base/checks.ts";
import { FlipError } from "../base/errors.ts";
import { MAX_COLORS, MAX_IN_ORDER_CELLS } from "../base/limits.ts";
import { type BoardLike, checkReadOptions, readGrid } from "../board/board.ts";
import { type Layout, liveButtonsOf, makeLayout } from "../board/layout.ts";
import { hasOwnButtons, isShapeless } from "../board/rules.ts";
import { cellAt, sizeOf } from "../board/shape.ts";
import type { Rule } from "../board/types.ts";
import { readGoal } from "../puzzle/inputs.ts";
import { makeFlip } from "../solver/flip.ts";
import type { InOrderOptions } from "./types.ts";

/** In the order, and with the mark for a cell that may end with any value, of assembly/in-order/sequencing.ts. */
export const PRESSABLE = ["any", "lit", "alternating"];
export const ANY_VALUE = 255;

export interface Problem {
  readonly layout: Layout;
  /** The number of values of each cell; 1 at a hole. */
  readonly sizes: readonly number[];
  readonly start: Uint8Array;
  readonly targets: readonly number[][];
  /** The buttons that may be pressed, and what each adds to each cell. */
  readonly live: Uint32Array;
  readonly steps: readonly number[][];
  readonly stops: boolean;
  readonly twoWay: boolean;
  readonly pressable: NonNullable<InOrderOptions["pressable"]>;
}

export function readProblem(board: BoardLike, options: InOrderOptions): Problem {
  const { colors, rule, pressable = "any" } = options;
  const stops = checkBoolean("stops", options.stops);
  if (!PRESSABLE.includes(pressable))
    throw badOption("pressable", pressable, '"any", "lit" or "alternating"');
  if (pressable !== "any" && hasOwnButtons(rule))
    throw badOption("pressable", pressable, '"any" with a rule whose buttons are not cells');
  const dials = Array.isArray(colors)
    ? Array.from(colors, (size, cell) => checkInteger(`colors[${cell}]`, size, 2, MAX_COLORS))
    : undefined;
  const most = dials ? dials.reduce((a, b) => Math.max(a, b), 2) : (colors as number | undefined);
  const reading = checkReadOptions({ ...options, colors: most, shapeless: isShapeless(rule) });
  reading.colors ??= 2;
  if (rule !== undefined) reading.staggered ??= rule === "hex";
  // A value past every dial is refused below, by its own dial. Past ten colours, text has cells of several digits.
  const range = dials && !reading.alphabet ? (reading.colors > 10 ? MAX_COLORS : 10) : reading.colors;
  const { shape, values, holes } = readGrid(board, { ...reading, colors: range });
  const cells = sizeOf(shape);
  checkLimit(cells, MAX_IN_ORDER_CELLS, (amount) => `found ${amount} cells to solve in order`);
  if (dials && dials.length !== cells)
    throw badOption("colors", colors, `${cells} numbers, one for each cell`);
  const layout = makeLayout(shape, holes, { ...options, colors: reading.colors });
  checkLimit(layout.buttons, MAX_IN_ORDER_CELLS, (amount) => `found ${amount} buttons to press in order`);

  const ring = byteRing(layout.colors);
  const goal = readGoal(options.goal, { layout, ring }, reading);
  const isIn = (mask: Uint32Array | null, cell: number): boolean => mask !== null && bitAt(mask, cell) === 1;
  const sizes = Array.from({ length: cells }, (_, i) => (isIn(holes, i) ? 1 : (dials?.[i] ?? layout.colors)));
  const misfit = (some: ArrayLike<number>): number =>
    sizes.findIndex((size, cell) => some[cell] >= size && some[cell] !== ANY_VALUE);
  const checkFit = (some: ArrayLike<number>, name: string): void => {
    const cell = misfit(some);
    if (cell < 0) return;
    const found = `${name}cell ${describe(cellAt(shape, cell))}: found ${some[cell]}`;
    throw new FlipError("BAD_BOARD", `${found}, but expected a value from 0 to ${sizes[cell] - 1}`);
  };
  const start = ring.adopt(values, cells) as Uint8Array;
  checkFit(start, "");
  const targets = goal.targets
    .map((target) => (typeof target === "number" ? ring.filled(cells, target) : target))
    .map((target) => sizes.map((size, i) => (size === 1 || isIn(goal.free, i) ? ANY_VALUE : target[i])))
    // "uniform" means the values that every dial has.
    .filter((target, i) => i === 0 || misfit(target) < 0);
  checkFit(targets[0], "goal: ");

  const live = liveButtonsOf(layout);
  const fitted = (step: number, size: number): number =>
    stops && size > 1 ? Math.max(-size, Math.min(step, size)) : ((step % size) + size) % size;
  const steps = Array.from(live, (button) =>
    stepsOf(button, layout, rule).map((step, i) => fitted(step, sizes[i])),
  );
  // With two values that wrap round, back is the same as forwards.
  const twoWay = options.twoWay === true && (stops || layout.colors > 2);
  return { layout, sizes, start, targets, live, steps, stops, twoWay, pressable };
}

/** What a press adds to each cell, as whole numbers: at an end stop, a step back is not many steps forwards. */
function stepsOf(button: number, { incidence, cells, buttons }: Layout, rule: Rule | undefined): number[] {
  if (typeof rule === "object" && "matrix" in rule) return [...rule.matrix[button]];
  if (incidence.kind !== "csr") {
    const press = new Uint8Array(buttons).fill(1, button, button + 1);
    return [...makeFlip(incidence, cells, MAX_COLORS)(new Uint8Array(cells), press)];
  }
  const steps = new Array<number>(cells).fill(0);
  for (const cell of incidence.items.subarray(incidence.starts[button], incidence.starts[button + 1]))
    steps[cell]++;
  return steps;
}
