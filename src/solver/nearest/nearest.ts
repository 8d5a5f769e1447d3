// Leaves the fewest cells wrong on a board that has no solution. The two ways to do that, syndromes.ts and slack.ts,
// each suit puzzles on which the other is hopeless. So they take turns, in rounds that double in length.
import { countPresses } from "../../algebra/objective.ts";
import type { Vector } from "../../algebra/ring.ts";
import { clock } from "../../base/clock.ts";
import { FlipError } from "../../base/errors.ts";
import { STEP_NS } from "../../base/work.ts";
import type { Equations } from "../equations.ts";
import { findShortest, type Shortest } from "../search/driver.ts";
import { WHOLE } from "../search/slices.ts";
import type { CheckedGoal, Solver } from "../solver.ts";
import { beats, type Candidate, costOf } from "../system.ts";
import { allWitnesses, allWitnessesNs, witnessCount } from "./cokernel.ts";
import { SlackCode } from "./slack.ts";
import { Witnesses } from "./syndromes.ts";

const FIRST_ROUND_MS = 10;
/** Like the first solution of a solve, an elimination this short is done whatever the time limit. */
const FREE_ELIMINATION_MS = 250;

/** Presses, and the change that they leave unmade, which is not 0 in `left` cells. */
export interface Approximation extends Candidate {
  readonly slack: Vector;
  readonly left: number;
}

export interface NearestAnswer extends Approximation {
  /** No presses leave fewer cells wrong. */
  readonly lowerBound: number;
  readonly optimal: boolean;
}

/** What is kept for later boards. */
interface Prepared {
  readonly witnesses: Witnesses;
  slack?: SlackCode;
}

const prepared = new WeakMap<Equations, Prepared>();

export class NearestSearch {
  readonly #solver: Solver;
  readonly #board: Vector;
  readonly #goal: CheckedGoal;
  readonly #equations: Equations;
  readonly #prepared: Prepared;
  readonly #changes: readonly Vector[];
  /** The best so far for each target. */
  readonly #found: Approximation[];
  #lowerBound = 1;
  #deadline = 0;

  /** `board` has no solution. */
  constructor(solver: Solver, board: Vector, goal: CheckedGoal) {
    const equations = solver.equations(goal);
    this.#solver = solver;
    this.#board = board;
    this.#goal = goal;
    this.#equations = equations;
    this.#prepared = prepared.get(equations) ?? { witnesses: new Witnesses(equations) };
    prepared.set(equations, this.#prepared);
    this.#changes = goal.targets.map((target) => solver.change(board, target, equations));
    const presses = solver.ring.filled(solver.layout.buttons, 0);
    this.#found = this.#changes.map((slack) => ({ presses, count: 0, slack, left: this.#cellsIn(slack) }));
  }

  run(timeLimit: number): NearestAnswer {
    const end = clock.now() + timeLimit;
    const ways = [() => this.#decode(), () => this.#listSlacks(), () => this.#searchWithSlack()];
    let optimal = false;
    for (let round = 0; !optimal && (round === 0 || clock.now() < end); round++) {
      for (const way of ways) {
        this.#deadline = Math.min(end, clock.now() + FIRST_ROUND_MS * 2 ** round);
        optimal ||= clock.now() < end && way();
      }
      // A few slips have been found by now, for less than it costs to make every witness.
      if (round === 0 && !optimal) this.#eliminate(Math.max(timeLimit, FREE_ELIMINATION_MS));
    }
    const best = this.#best();
    return { ...best, optimal, lowerBound: optimal ? best.left : Math.min(best.left, this.#lowerBound) };
  }

  #timeLeft(): number {
    clock.charge(STEP_NS / 10);
    return Math.max(0, this.#deadline - clock.now());
  }

  #cellsIn(slack: Vector): number {
    return this.#solver.ring.weight(slack instanceof Uint8Array ? slack.map(Math.sign) : slack);
  }

  #better(a: Approximation, b: Approximation): Approximation {
    const { ring } = this.#solver;
    if (a.left !== b.left) return a.left < b.left ? a : b;
    return beats(ring, b, a) || (!beats(ring, a, b) && ring.compare(b.slack, a.slack) < 0) ? b : a;
  }

  #best(): Approximation {
    return this.#found.reduce((a, b) => this.#better(a, b));
  }

  /** Solves for one target with `slack` left unmade, which is possible. Returns whether its presses are proven. */
  #offer(target: number, slack: Vector, timeLimit: number): boolean {
    const { ring } = this.#solver;
    const board = this.#board.slice();
    ring.addMultiple(board, slack, 1);
    const goal = { targets: [this.#goal.targets[target]], free: this.#goal.free };
    const { presses, count, cost, canonical } = this.#solver.solve(board, goal, {
      timeLimit,
      slice: WHOLE,
    }) as Shortest;
    const found = { presses, count, cost, slack, left: this.#cellsIn(slack) };
    this.#found[target] = this.#better(this.#found[target], found);
    return canonical;
  }

  /** Leaves at most one cell wrong for each witness, if that is expected to take no more than `milliseconds`. */
  #eliminate(milliseconds: number): void {
    const equations = this.#equations;
    const { witnesses } = this.#prepared;
    if (this.#best().left <= witnessCount(equations)) return;
    if (!witnesses.isComplete && allWitnessesNs(equations) > 1e6 * milliseconds) return;
    try {
      if (!witnesses.isComplete) witnesses.learnAll(allWitnesses(equations));
    } catch (error) {
      // The transpose may be past a limit that the puzzle is within. The other ways do without it.
      if (error instanceof FlipError && error.code === "TOO_LARGE") return;
      throw error;
    }
    for (const [target, change] of this.#changes.entries())
      this.#offer(target, witnesses.decode(change, 0).presses, 0);
  }

  /** Finds a light slack for each target, and a bound. It proves no tie-break. */
  #decode(): false {
    const { witnesses } = this.#prepared;
    const bounds = this.#changes.map((change, target) => {
      // Only a slack that presses allow is worth making lighter. Until there is one, each try teaches a witness.
      while (!witnesses.isFull && this.#timeLeft() > 0) {
        const first = witnesses.decode(change, 0).presses;
        if (!witnesses.allows(change, first)) continue;
        this.#offer(target, first, 0);
        if (this.#cellsIn(first) <= this.#lowerBound || this.#timeLeft() === 0) break;
        const decoded = witnesses.decode(change, this.#timeLeft() / (this.#changes.length - target));
        if (!witnesses.allows(change, decoded.presses)) continue;
        this.#offer(target, decoded.presses, 0);
        return decoded.lowerBound;
      }
      return 0;
    });
    this.#lowerBound = Math.max(this.#lowerBound, Math.min(...bounds));
    return false;
  }

  /** Solves for every slack of as few cells as there can be. Returns whether that has proven the answer. */
  #listSlacks(): boolean {
    const { witnesses } = this.#prepared;
    for (let hasAny = false; !hasAny; this.#lowerBound++) {
      let isProven = true;
      for (const [target, change] of this.#changes.entries()) {
        for (const slack of witnesses.slacksOf(change, this.#lowerBound)) {
          if (this.#timeLeft() === 0 || witnesses.isFull) return false;
          if (!slack) continue;
          // With the witness against this slack, the list is shorter.
          if (!witnesses.allows(change, slack)) return this.#timeLeft() > 0 && this.#listSlacks();
          isProven = this.#offer(target, slack, this.#timeLeft()) && isProven;
          hasAny = true;
        }
      }
      if (hasAny) return isProven;
    }
    return false;
  }

  #searchWithSlack(): boolean {
    this.#prepared.slack ??= new SlackCode(this.#equations);
    const slackCode = this.#prepared.slack;
    const { ring, layout } = this.#solver;
    const starts = this.#found.map(({ presses, slack }) => slackCode.join(presses, slack));
    const shortest = findShortest(slackCode.code, starts, { timeLimit: this.#timeLeft(), slice: WHOLE });
    const { presses, slack } = slackCode.split(shortest.presses);
    const left = this.#cellsIn(slack);
    const cost = costOf(shortest) - left * slackCode.penalty;
    const found = { presses, count: countPresses(layout.objective, ring, presses), cost, slack, left };

    const made = this.#solver.press(slack, presses);
    if (this.#equations.ignored) ring.clear(made, this.#equations.ignored);
    const target = this.#changes.findIndex((change) => ring.compare(change, made) === 0);
    this.#found[target] = this.#better(this.#found[target], found);
    this.#lowerBound = Math.max(this.#lowerBound, Math.floor(shortest.lowerBound / slackCode.penalty));
    return shortest.canonical;
  }
}
