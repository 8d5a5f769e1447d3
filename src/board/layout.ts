import { unite, wordsFor } from "../algebra/bits.ts";
import type { Incidence } from "../algebra/incidence.ts";
import { type Objective, objectiveOf } from "../algebra/objective.ts";
import { bitRing } from "../algebra/ring.ts";
import { badOption, checkInteger } from "../base/checks.ts";
import { MAX_COLORS } from "../base/limits.ts";
import { readCosts } from "./costs.ts";
import { hasOwnButtons, incidenceOf, isShapeless } from "./rules.ts";
import { indexOf, sizeOf } from "./shape.ts";
import type { PuzzleOptions, Shape } from "./types.ts";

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
  const { rule = "cross", colors = 2, locked = [], costs, twoWay = false } = options;
  if (typeof twoWay !== "boolean") throw badOption("twoWay", twoWay, "true or false");
  checkInteger("colors", colors, 2, MAX_COLORS);
  const wrap = wrapOf(options.wrap, shape);
  const wraps = wrap.includes(true);
  if (wraps && isShapeless(rule))
    throw badOption("wrap", options.wrap, "none with a rule of edges, buttons or a matrix");
  if (!Array.isArray(locked)) throw badOption("locked", locked, "an array of cells");
  const incidence = incidenceOf(rule, shape, wrap, colors);

  const ownButtons = incidence.kind === "csr" && hasOwnButtons(rule);
  const buttonShape = ownButtons ? Object.freeze([incidence.starts.length - 1]) : shape;
  const buttons = sizeOf(buttonShape);
  const buttonHoles = ownButtons ? null : holes;
  // Wrap adds nothing to whole lines.
  const isPlain =
    typeof rule === "string" && (!wraps || rule === "lines") && holes === null && locked.length === 0;
  const plainRule = isPlain ? rule : null;

  const locks = locked.length === 0 ? null : new Uint32Array(wordsFor(buttons));
  for (let i = 0; locks !== null && i < locked.length; i++) {
    bitRing.set(locks, indexOf(buttonShape, locked[i], `locked[${i}]`), 1);
  }
  const idle = unite(buttonHoles, locks);
  const weights = costs === undefined ? null : readCosts(costs, buttonShape, idle, colors);
  return {
    shape,
    cells: sizeOf(shape),
    holes,
    buttonShape,
    buttons,
    buttonHoles,
    idle,
    colors,
    incidence,
    objective: objectiveOf(weights, twoWay && colors > 2),
    plainRule,
  };
}

function wrapOf(wrap: PuzzleOptions["wrap"], shape: Shape): boolean[] {
  if (wrap === undefined || typeof wrap === "boolean") return shape.map(() => wrap === true);
  const axes: unknown[] = Array.isArray(wrap) && wrap.length === shape.length ? [...wrap] : [wrap];
  if (axes.every((axis) => typeof axis === "boolean")) return axes;
  throw badOption("wrap", wrap, `true, false or ${shape.length} of them, one for each axis`);
}
