// The method that searches each connected component by itself, with a portfolio of its own. Costs and bounds
// add up over the components, and the tie-break holds in each apart. Boards with holes often have a large
// nullity and only tiny components. split.ts finds them, and has the source. Cost: that of all components together.

import type { Work } from "../../base/work.ts";
import { descend } from "./descent.ts";
import { enumerate } from "./enumeration.ts";
import { fitsMemory, generatorReader } from "./generators.ts";
import { roundRobin, runPortfolio, type Task } from "./scheduler.ts";
import { isWorthSplitting, keptSplit, type Split } from "./split.ts";
import {
  type Assignment,
  type Code,
  type Component,
  LoadedCode,
  type Method,
  Subproblem,
} from "./subproblem.ts";
import { SPARSE_HANDICAP } from "./tuning.ts";
import type { VectorSpace } from "./vectors.ts";

/** A component in wasm memory, and where its buttons lie in the puzzle's vectors. */
export class PlacedComponent extends LoadedCode {
  readonly #units: readonly [places: number, count: number, mask: number, colors: number];

  constructor({ arena, colors }: VectorSpace, code: Code) {
    super(arena, code);
    const { places, mask } = code.component as Component;
    this.#units = [arena.put(places), places.length, arena.put(mask), colors];
  }

  /** A new vector with this component's entries of `whole`. */
  gather(whole: number): number {
    const part = this.space.zero();
    this.space.kernels.gatherUnits(part, whole, ...this.#units);
    return part;
  }

  scatter(part: number, whole: number): void {
    this.space.kernels.scatterUnits(part, whole, ...this.#units);
  }
}

/** The search of one component. The three numbers are its subproblem's, as they were last added to the totals. */
interface ComponentTask extends Task, Pick<Subproblem, "cost" | "lowerBound" | "revision"> {
  readonly placed: PlacedComponent;
  readonly subproblem: Subproblem;
}

export const byComponents: Method = (subproblem) => {
  if (!isWorthSplitting(subproblem.loaded.code)) return null;
  const { quiet, checks } = subproblem.loaded.code;
  const splittingNs = (2000 + (quiet.nullity * subproblem.space.passNs) / 4) * quiet.nullity;
  return {
    cuts: true,
    isAnytime: true,
    warmUpNs: splittingNs,
    // Once the components are found, their own forecasts replace this.
    forecastNs: () => (checks ? SPARSE_HANDICAP : 1) * splittingNs,
    search,
  };
};

function* search(assignment: Assignment): Work<boolean> {
  const { subproblem } = assignment;
  const { loaded, space } = subproblem;
  const presses = space.copy(subproblem.start);
  // A descent comes first, so that the count improves even if time runs out during the split.
  if (fitsMemory(loaded.code))
    yield* descend(subproblem, presses, generatorReader(loaded), loaded.code.quiet.nullity);
  const split = yield* loaded.prepared(keptSplit);
  if (!split) return yield* enumerate(assignment);
  yield* dropNeedlessPresses(space, split, presses);
  yield* searchComponents(assignment, presses);
  return true;
}

export function* dropNeedlessPresses(space: VectorSpace, { idle, needless }: Split, presses: number): Work {
  if (!idle && needless.length === 0) return;
  const spare = space.allocate();
  if (idle) space.clearWhere(presses, space.put(idle, spare));
  for (const { row, pivot } of needless) {
    if (space.entry(presses, pivot) === 0) continue;
    space.add(presses, space.put(row, spare));
    yield 3 * space.passNs;
  }
}

function* placeComponents(loaded: LoadedCode): Work<PlacedComponent[]> {
  const placed: PlacedComponent[] = [];
  for (const code of ((yield* loaded.prepared(keptSplit)) as Split).components) {
    placed.push(new PlacedComponent(loaded.space, code));
    yield 1000 + code.quiet.buttons / 8;
  }
  return placed;
}

/** Gives the components turns until each is settled, and offers `presses` with the best solution of each. */
function* searchComponents({ subproblem: whole, slice, feed, report }: Assignment, presses: number): Work {
  const components = yield* whole.loaded.prepared(placeComponents);
  let total = whole.space.cost(presses);
  /** The cost outside all components, plus the bound of each. */
  let lowerBound = total;
  const tasks: ComponentTask[] = [];
  for (const placed of components) {
    const ceiling = (): number => whole.limit() - (lowerBound - task.lowerBound);
    const subproblem = new Subproblem(placed, placed.gather(presses), whole.seed, ceiling);
    // Only the hardest is cut, since some slice has to hold the best solution of every component at once.
    const isCut = placed === components.at(-1);
    const steps = isCut ? runPortfolio(subproblem, slice, feed) : runPortfolio(subproblem);
    const { cost } = subproblem;
    const task = { placed, subproblem, steps, isDone: false, cost, lowerBound: 0, revision: 0 };
    lowerBound -= cost;
    if (placed.space.weigh(subproblem.start) > 0) tasks.push(task);
    yield 1000 + 20 * placed.space.passNs + placed.space.costNs;
  }

  function reportAndShare(open: readonly ComponentTask[]): number[] {
    const fraction = open.reduce((least, { subproblem }) => Math.min(least, subproblem.fraction), 1);
    const remainingNs = open.reduce((sum, { subproblem }) => sum + subproblem.remainingNs, 0);
    report(fraction, fraction < 1 ? (remainingNs * slice[1]) / (1 - fraction) : 0);
    if (feed) feed.isOpen = open.length === 1;
    return open.map(() => 1);
  }

  let isOffered = false;
  let sinceOfferNs = 0;
  for (const [task, turnNs] of roundRobin(tasks, reportAndShare)) {
    const { placed, subproblem } = task;
    total += subproblem.cost - task.cost;
    lowerBound += subproblem.lowerBound - task.lowerBound;
    [task.cost, task.lowerBound] = [subproblem.cost, subproblem.lowerBound];
    if (subproblem.revision !== task.revision) {
      task.revision = subproblem.revision;
      placed.scatter(subproblem.best, presses);
      isOffered = false;
    }
    sinceOfferNs += turnNs + 1000;
    // An offer copies every button, which is too dear for each turn of a small component.
    // Workers offer at once, since a unit is reported as done together with its best solution.
    if (!isOffered && (sinceOfferNs > 4 * whole.space.passNs || feed?.isOpen)) {
      whole.offer(presses, total);
      [isOffered, sinceOfferNs] = [true, 0];
    }
    whole.prove(lowerBound);
    yield turnNs + 1000;
  }
  whole.offer(presses, total);
  whole.prove(lowerBound);
}
