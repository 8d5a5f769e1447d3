// Shares one thread among targets, components and methods. Time is reckoned from sizes and never read from a
// clock, so a search takes the same steps on every machine.
import type { Work } from "../../base/work.ts";
import { enumeration } from "./enumeration.ts";
import { type Slice, WHOLE } from "./slices.ts";
import type { Assignment, Run, Subproblem } from "./subproblem.ts";
import {
  ANYTIME_SHARE,
  BYSTANDER_SHARE,
  FAR_NS,
  FINDER_SHARE,
  HOPELESS_NS,
  MIN_SHARE,
  PATIENCE,
  RUNNER_UP_SHARE,
  SHORT_NS,
  TURN_NS,
} from "./tuning.ts";
import type { UnitFeed } from "./units.ts";

export interface Task {
  readonly steps: Work<unknown>;
  /** Set once the steps have ended. */
  isDone: boolean;
}

/**
 * Deficit round-robin: gives the tasks turns, and after each yields the task and what its turn took.
 * `sharesOf` is asked before each round for the relative share of each open task; by default they are equal.
 */
export function* roundRobin<T extends Task>(
  tasks: readonly T[],
  sharesOf = (open: readonly T[]): readonly number[] => open.map(() => 1),
): Generator<[task: T, turnNs: number], void> {
  let open = tasks;
  let debtsNs = tasks.map(() => 0);
  while (open.length > 0) {
    const shares = sharesOf(open);
    // Rounds in which every task would still be in debt are skipped.
    const skippedNs = shares.reduce(
      (least, share, i) => (share > 0 ? Math.min(least, debtsNs[i] / share) : least),
      Number.POSITIVE_INFINITY,
    );
    for (let i = 0; i < open.length; i++) {
      const task = open[i];
      const creditNs = (skippedNs + TURN_NS) * shares[i] - debtsNs[i];
      let turnNs = 0;
      while (turnNs < creditNs && !task.isDone) {
        const step = task.steps.next();
        if (step.done) task.isDone = true;
        else turnNs += step.value;
      }
      debtsNs[i] = turnNs - creditNs;
      if (creditNs > 0) yield [task, turnNs];
    }
    if (!open.some((task) => task.isDone)) continue;
    debtsNs = debtsNs.filter((_, i) => !open[i].isDone);
    open = open.filter((task) => !task.isDone);
  }
}

/** A method in a portfolio. */
class Entrant implements Task {
  readonly steps: Work;
  readonly run: Run;
  readonly assignment: Assignment;
  isDone = false;
  /** Whether it ended with its slice searched, rather than by giving up. */
  hasFinished = false;
  spentNs = 0;
  fraction = 0;
  #forecastNs: number | undefined;

  constructor(run: Run, subproblem: Subproblem, slice = WHOLE, feed?: UnitFeed) {
    const report: Assignment["report"] = (...progress) => ([this.fraction, this.#forecastNs] = progress);
    this.run = run;
    this.assignment = { subproblem, slice, feed, report };
    this.steps = this.#search();
  }

  *#search(): Work {
    this.hasFinished = yield* this.run.search(this.assignment);
  }

  remainingNs(): number {
    const { slice, feed } = this.assignment;
    const forecastNs = Math.min(this.#forecastNs ?? this.run.forecastNs?.() ?? Infinity, Number.MAX_VALUE);
    const leftNs = (forecastNs * (1 - this.fraction)) / slice[1];
    // A method that cannot tell how far it has come, and has outlasted its forecast, may take as long again.
    return Math.max(leftNs, this.#forecastNs === undefined ? this.spentNs : 0) / (feed?.workers ?? 1);
  }
}

/** Runs the methods that suit `subproblem` side by side, until one of them has searched `slice`. Enumeration is the last resort. */
export function* runPortfolio(subproblem: Subproblem, slice: Slice = WHOLE, feed?: UnitFeed): Work {
  const runs: Run[] = [];
  for (const method of subproblem.loaded.code.methods) {
    const run = method(subproblem);
    if (run && !(run.cuts && runs.some((other) => other.cuts))) runs.push(run);
  }
  // Slices that two methods had cut would not fit together, so only one gets the slice.
  let cutter = runs.find((run) => run.cuts);
  for (const run of slice[1] > 1 || feed ? runs : [])
    if (run.claimsSlices && (yield* run.claimsSlices())) cutter = run;
  const entrants = runs.map((run) =>
    run === cutter ? new Entrant(run, subproblem, slice, feed) : new Entrant(run, subproblem),
  );
  if (yield* race(subproblem, entrants)) return;
  // Other shards and workers keep to the cut of a method that has given up here, so this goes through every solution.
  yield* race(subproblem, [new Entrant(enumeration(subproblem), subproblem)]);
}

/** Returns true once `subproblem` is settled, or false if every entrant gives up. */
function* race(subproblem: Subproblem, entrants: readonly Entrant[]): Work<boolean> {
  let [costLeader, boundLeader]: (Entrant | undefined)[] = [];
  /** How long the first of those had run when it last improved the incumbent. */
  let foundAtNs = 0;
  let { cost, lowerBound } = subproblem;

  function sharesOf(open: readonly Entrant[]): number[] {
    const remaining = open.map((entrant) => entrant.remainingNs());
    const leastNs = Math.min(...remaining);
    subproblem.remainingNs = leastNs;
    // A sparse puzzle has so many methods that even shares would starve the one that suits it.
    const isFar =
      subproblem.loaded.code.checks !== undefined && lowerBound < subproblem.limit() && leastNs > FAR_NS;
    const findingNs = Math.min(FINDER_SHARE * leastNs, FINDER_SHARE * FAR_NS + PATIENCE * foundAtNs);
    const isFinding = isFar && open.some((each) => each === costLeader && each.spentNs < findingNs);
    return open.map((entrant, i) => {
      const { run, spentNs } = entrant;
      const isFastest = i === remaining.indexOf(leastNs);
      if (isFinding && (isFastest || run.isAnytime) && spentNs >= TURN_NS) {
        if (entrant === costLeader && spentNs < PATIENCE * foundAtNs) return 1;
        return entrant === costLeader || entrant === boundLeader ? RUNNER_UP_SHARE : BYSTANDER_SHARE;
      }
      if (isFastest && leastNs < HOPELESS_NS) return 1;
      // The fastest always has a share: with none at all, no step would be taken and no time limit seen.
      const isOutrun = leastNs <= SHORT_NS || (run.warmUpNs ?? 0) - spentNs > ANYTIME_SHARE * leastNs;
      if (isOutrun && !isFastest) return 0;
      // While no proof is near, a good answer is what counts.
      const isBestHope = run.isAnytime && spentNs < ANYTIME_SHARE * leastNs;
      if (spentNs < TURN_NS || (isBestHope && (entrant === costLeader || entrant === boundLeader))) return 1;
      return Math.max(isBestHope ? RUNNER_UP_SHARE : MIN_SHARE, (leastNs / remaining[i]) ** 2 / 2);
    });
  }

  for (const [entrant, turnNs] of roundRobin(entrants, sharesOf)) {
    entrant.spentNs += turnNs;
    if (subproblem.cost < cost) [costLeader, cost, foundAtNs] = [entrant, subproblem.cost, entrant.spentNs];
    if (subproblem.lowerBound > lowerBound) [boundLeader, lowerBound] = [entrant, subproblem.lowerBound];
    subproblem.fraction = Math.max(subproblem.fraction, entrant.fraction);
    if (entrant.hasFinished && entrant.assignment.slice[1] === 1) subproblem.prove(Number.POSITIVE_INFINITY);
    if (entrant.hasFinished || subproblem.lowerBound > subproblem.limit()) {
      subproblem.fraction = 1;
      subproblem.remainingNs = 0;
      yield turnNs;
      return true;
    }
    yield turnNs;
  }
  return false;
}
