// Light chasing for any rule: plan the chase, eliminate the small core that it leaves, and chase again.
import { countBits } from "../bits.ts";
import type { Layout } from "../board/layout.ts";
import { checkPairs } from "../board/rules.ts";
import { sizeOf } from "../board/shape.ts";
import type { Vector } from "../board/vector.ts";
import { FlipError } from "../errors.ts";
import { withArena } from "../wasm/arena.ts";
import { coreColumns, makePlan, type Network, type PlanSide, walkedAxes } from "../wasm/plan.ts";
import { pairsOf, type Sides } from "../wasm/reach.ts";
import { Sweep } from "../wasm/sweep.ts";
import type { Methods } from "./methods.ts";
import type { Outcome, System } from "./system.ts";

/** Up to here a whole plan takes well under a second, so a core past the limit is refused soon enough. */
const QUICKLY_PLANNED_PAIRS = 2 ** 23;

/** `ignored` marks the cells whose value does not matter. */
export function peeledSystem(layout: Layout, ignored: Uint32Array | null, methods: Methods): System {
  // One job, so that the pages that planning touches serve the sweep and the elimination too.
  return withArena(() => prepare(layout, ignored, methods));
}

function prepare(layout: Layout, ignored: Uint32Array | null, methods: Methods): System {
  const { ring } = methods;
  const { reach, cells, buttons, colors } = layout;
  // `lines` does not peel as it stands. Minus the sum of each line becomes a button, and the equation that
  // says so a cell; the real cells then decide the real buttons, but with the sign reversed.
  const extra = reach.kind === "lines" ? reach.rows + reach.columns : 0;
  const network = {
    reach,
    cells: cells + extra,
    buttons: buttons + extra,
    noCells: ignored,
    noButtons: layout.idle,
  };
  const checkCore = (rows: number, columns: number): void => {
    if (rows * columns <= methods.largestSide ** 2) return;
    const [high, wide, most] = [rows, columns, methods.largestSide].map((side) =>
      side.toLocaleString("en-US"),
    );
    throw new FlipError(
      "TOO_LARGE",
      `chasing this puzzle leaves a core of at least ${high} by ${wide}, but the limit is ${most} by ${most}`,
    );
  };
  checkPairs(pairsOf(reach));
  const forecast = forecastCore(network);
  checkCore(forecast, forecast);

  const plan = makePlan(network, checkCore);
  const forwards = new Sweep(plan, false, colors);
  const backwards = new Sweep(plan, true, colors);
  const rows = plan.cells.core;
  const columns = plan.buttons.core;
  // A sweep costs in proportion to its free unknowns, and many goal holes leave far more columns than rows.
  const core = methods.factor(
    2 * rows < columns && rows > 0
      ? methods.transpose({ rows: columns, columns: rows, entries: backwards.core() })
      : { rows, columns, entries: forwards.core() },
  );

  function looseUnit(side: PlanSide, index: number, length: number): Vector {
    const unit = ring.filled(length, 0);
    ring.set(unit, side.order.data[plan.steps + side.core + index], 1);
    return unit;
  }

  function solve(change: Vector): Outcome {
    const sides = extra === 0 ? change : ring.negated(change);
    const lacking = forwards.shortfalls(sides);
    const unreached = ring.firstNonZero(lacking.loose);
    if (unreached >= 0) return { witness: looseUnit(plan.cells, unreached, cells) };
    const outcome = core.solve(lacking.core);
    if ("witness" in outcome) return { witness: backwards.values(null, outcome.witness, cells) };
    return { presses: forwards.values(sides, outcome.presses, buttons) };
  }

  return {
    buttons,
    nullity: core.nullity + plan.buttons.loose,
    order: (index: number): number => (index < core.nullity ? core.order(index) : colors),
    pattern: (index: number): Vector =>
      index < core.nullity
        ? forwards.values(null, core.pattern(index), buttons)
        : looseUnit(plan.buttons, index - core.nullity, buttons),
    // One job, so that both sweeps of a big plan run in the same memory.
    solve: (change: Vector): Outcome => withArena(() => solve(change)),
  };
}

/**
 * A low estimate of the side of a big grid's core, or 0. The core grows in a straight line with the length
 * of the chase, so two short pieces of the grid foretell it at a twentieth of the cost of the plan.
 */
function forecastCore({ reach, noCells, noButtons }: Network): number {
  if (reach.kind !== "stencil" || pairsOf(reach) <= QUICKLY_PLANNED_PAIRS) return 0;
  const axis = walkedAxes(reach.sides, reach.wrap)[2];
  const length = reach.sides[axis];
  const nearest = (step: number): number => (reach.wrap[axis] && 2 * step > length ? step - length : step);
  const steps = reach.steps.map((step, i) => (i % 3 === axis ? nearest(step) : step));
  const span = steps.reduce((most, step, i) => (i % 3 === axis ? Math.max(most, Math.abs(step)) : most), 1);
  const short = 2 * Math.max(2 * span, Math.floor(length / 128));
  if (8 * short > length) return 0;
  const [first, second] = [short, 2 * short].map((side) => {
    const sides = reach.sides.with(axis, side) as unknown as Sides;
    const cut = steps.map((step, i) => (i % 3 === axis && reach.wrap[axis] && step < 0 ? step + side : step));
    const cells = sizeOf(sides);
    return coreColumns({
      reach: { ...reach, sides, steps: cut },
      cells,
      buttons: cells,
      noCells: null,
      noButtons: null,
    });
  });
  // Leaving out a cell or a button shrinks the core by one at most; the rest of the margin is for rounding.
  const leftOut = (noCells ? countBits(noCells) : 0) + (noButtons ? countBits(noButtons) : 0);
  return Math.max(0, Math.floor(second + 0.95 * (second - first) * (length / short - 2)) - leftOut);
}
