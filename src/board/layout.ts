import { bitAt, unite, wordsFor } from "../algebra/bits.ts";
import type { Incidence } from "../algebra/incidence.ts";
import { FEWEST_PRESSES, type Objective, objectiveOf } from "../algebra/objective.ts";
import { bitRing } from "../algebra/ring.ts";
import { badOption, checkBoolean, checkColors } from "../base/checks.ts";
import { readCosts } from "./costs.ts";
import { hasOwnButtons, incidenceOf, isShapeless } from "./rules.ts";
import { indexOf, sizeOf } from "./shape.ts";
import type { Cell, PuzzleOptions, Shape } from "./types.ts";

export const PUZZLE_OPTIONS = ["rule", "wrap", "colors", "locked", "costs", "twoWay"];

/** A checked rule on a shape: plain data, so that it can be posted to a worker. */
export interface Layout {
  readonly shape: Shape;
  readonly cells: number;
  readonly holes: Uint32Array | null;
  /** The shape and holes of a board of presses. */
  readonly buttonShape: Shape;
  readonly buttons: number;
  readonly buttonHoles: Uint32Array | null;
  /** The buttons that are never pressed: holes and locks. */
  readonly idle: Uint32Array | null;
  readonly colors: number;
  readonly incidence: Incidence;
  readonly objective: Objective;
  /** The rule's name, if it has one and there is no wrap, hole or lock. */
  readonly plainRule: string | null;
}

export function makeLayout(shape: Shape, holes: Uint32Array | null, options: PuzzleOptions): Layout {
  const twoWay = checkBoolean("twoWay", options.twoWay);
  const layout = plainLayout(shape, holes, options);
  const { buttonShape, idle, colors } = layout;
  const weights = options.costs === undefined ? null : readCosts(options.costs, buttonShape, idle, colors);
  return { ...layout, objective: objectiveOf(weights, twoWay && colors > 2) };
}

/** The layout in which each press counts as one, whatever the options say of costs. */
export function plainLayout(shape: Shape, holes: Uint32Array | null, options: PuzzleOptions): Layout {
  const { rule = "cross", colors = 2 } = options;
  checkColors(colors);
  const wrap = wrapOf(options.wrap, shape);
  const wraps = wrap.includes(true);
  if (wraps && isShapeless(rule))
    throw badOption("wrap", options.wrap, "none with a rule of edges, buttons or a matrix");
  const incidence = incidenceOf(rule, shape, wrap, colors, holes);

  const ownButtons = incidence.kind === "csr" && hasOwnButtons(rule);
  const buttonShape = ownButtons ? Object.freeze([incidence.starts.length - 1]) : shape;
  const buttonHoles = ownButtons ? null : holes;
  const locks = maskOf(buttonShape, options.locked, "locked");
  // Wrap adds nothing to whole lines.
  const isPlain = typeof rule === "string" && (!wraps || rule === "lines") && !holes && !locks;
  return {
    shape,
    cells: sizeOf(shape),
    holes,
    buttonShape,
    buttons: sizeOf(buttonShape),
    buttonHoles,
    idle: unite(buttonHoles, locks),
    colors,
    incidence,
    objective: FEWEST_PRESSES,
    plainRule: isPlain ? rule : null,
  };
}

/** A bit for each of a user's `cells`, or null if there are none. `name` is what a refusal calls them. */
export function maskOf(shape: Shape, cells: readonly Cell[] | undefined, name: string): Uint32Array | null {
  if (cells !== undefined && !Array.isArray(cells)) throw badOption(name, cells, "an array of cells");
  if (!cells?.length) return null;
  const mask = new Uint32Array(wordsFor(sizeOf(shape)));
  for (let i = 0; i < cells.length; i++) bitRing.set(mask, indexOf(shape, cells[i], `${name}[${i}]`), 1);
  return mask;
}

/** The buttons that may be pressed. */
export function liveButtonsOf({ buttons, idle }: Layout): Uint32Array {
  const live = new Uint32Array(buttons);
  let count = 0;
  for (let button = 0; button < buttons; button++) if (!idle || !bitAt(idle, button)) live[count++] = button;
  return live.subarray(0, count);
}

function wrapOf(wrap: PuzzleOptions["wrap"], shape: Shape): boolean[] {
  if (wrap === undefined || typeof wrap === "boolean") return shape.map(() => wrap === true);
  const axes: unknown[] = Array.isArray(wrap) && wrap.length === shape.length ? [...wrap] : [wrap];
  if (axes.every((axis) => typeof axis === "boolean")) return axes;
  throw badOption("wrap", wrap, `true, false or ${shape.length} of them, one for each axis`);
}
