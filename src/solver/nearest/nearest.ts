// Leaves the fewest cells wrong on a board that has no solution: the nearest codeword problem, which is NP-hard
// (Berlekamp, McEliece and Van Tilborg, 1978). The two methods, syndromes.ts and slack.ts, each suit puzzles on which
// the other is hopeless. So they take turns, in rounds that double in length.
import { countPresses } from "../../algebra/objective.ts";
import type { Vector } from "../../algebra/ring.ts";
import { clock } from "../../base/clock.ts";
import { STEP_NS } from "../../base/work.ts";
import type { Equations } from "../equations.ts";
import { findShortest, type Shortest } from "../search/driver.ts";
import { WHOLE } from "../search/slices.ts";
import type { CheckedGoal, Solver } from "../solver.ts";
import { beats, type Candidate, costOf } from "../system.ts";
import { witnessCount } from "./cokernel.ts";
import { SlackCode } from "./slack.ts";
import { type Slip, slipsBehind } from "./suspects.ts";
import { Witnesses } from "./syndromes.ts";

const FIRST_ROUND_MS = 10;
/** Like the first solution of a solve, a start this short is made whatever the time limit. */
const FREE_START_MS = 250;
/** Listing slacks takes about 12 bytes for each cell and value. */
const MAX_LISTED_SLIPS = 2 ** 24;

/** Presses, and the change that they leave unmade, which is not 0 in `left` cells. */
interface Approximation extends Candidate {
  readonly slack: Vector;
  readonly left: number;
}

/** `lowerBound` is a bound on `left`. If that is 1, `suspects` marks each cell whose change alone makes the board solvable. */
type NearestAnswer = Approximation & Pick<Shortest, "lowerBound" | "canonical"> & { suspects?: Vector };

/** What is kept for later boards. */
const prepared = new WeakMap<Equations, { readonly witnesses: Witnesses; slackCode?: SlackCode }>();

export const signsOf = (slack: Vector): Vector =>
  slack instanceof Uint8Array ? slack.map(Math.sign) : slack;

/** `board` has no solution. */
export function findNearest(
  solver: Solver,
  board: Vector,
  goal: CheckedGoal,
  timeLimit: number,
): NearestAnswer {
  const end = clock.now() + timeLimit;
  const { ring, layout } = solver;
  const equations = solver.equations(goal);
  const kept = prepared.get(equations) ?? { witnesses: new Witnesses(equations) };
  prepared.set(equations, kept);
  const { witnesses } = kept;
  const changes = goal.targets.map((target) => solver.change(board, target, equations));
  const cellsIn = (slack: Vector): number => ring.weight(signsOf(slack));
  const none = { presses: ring.filled(layout.buttons, 0), count: 0 };
  /** The best so far for each target. */
  const found = changes.map((slack): Approximation => ({ ...none, slack, left: cellsIn(slack) }));
  let lowerBound = 1;
  let deadline = 0;

  function timeLeft(): number {
    clock.charge(STEP_NS / 10);
    return Math.max(0, deadline - clock.now());
  }

  function better(a: Approximation, b: Approximation): Approximation {
    if (a.left !== b.left) return a.left < b.left ? a : b;
    return beats(ring, b, a) || (!beats(ring, a, b) && ring.compare(b.slack, a.slack) < 0) ? b : a;
  }

  /** Solves for one target with `slack` left unmade, which is possible. Returns whether its presses are proven. */
  function offer(target: number, slack: Vector, timeLimit: number): boolean {
    const mended = board.slice();
    ring.addMultiple(mended, slack, 1);
    const ownGoal = { ...goal, targets: [goal.targets[target]] };
    const shortest = solver.solve(mended, ownGoal, { timeLimit, slice: WHOLE }) as Shortest;
    found[target] = better(found[target], { ...shortest, slack, left: cellsIn(slack) });
    return shortest.canonical;
  }

  /** Finds a light slack for each target, and a bound. It proves no tie-break. */
  function decode(): false {
    const bounds = changes.map((change, target) => {
      // Only a slack that presses allow is worth making lighter. Until there is one, each try teaches a witness.
      while (!witnesses.isFull && timeLeft() > 0) {
        const first = witnesses.decode(change, 0).presses;
        if (!witnesses.allows(change, first)) continue;
        offer(target, first, 0);
        if (cellsIn(first) <= lowerBound || timeLeft() === 0) break;
        const decoded = witnesses.decode(change, timeLeft() / (changes.length - target));
        if (!witnesses.allows(change, decoded.presses)) continue;
        offer(target, decoded.presses, 0);
        return decoded.lowerBound;
      }
      return 0;
    });
    lowerBound = Math.max(lowerBound, Math.min(...bounds));
    return false;
  }

  /** Solves for every slack of as few cells as there can be. Returns whether that has proven the answer. */
  function listSlacks(): boolean {
    if (layout.cells * (ring.colors - 1) > MAX_LISTED_SLIPS) return false;
    for (let [hasAny, isProven] = [false, true]; ; lowerBound++) {
      for (const [target, change] of changes.entries()) {
        for (const slack of witnesses.slacksOf(change, lowerBound)) {
          if (timeLeft() === 0 || witnesses.isFull) return false;
          if (!slack) continue;
          isProven = offer(target, slack, timeLeft()) && isProven;
          hasAny = true;
        }
      }
      if (hasAny) return isProven;
    }
  }

  function searchWithSlack(): boolean {
    kept.slackCode ??= new SlackCode(equations);
    const { slackCode } = kept;
    const starts = found.map(({ presses, slack }) => slackCode.join(presses, slack));
    const shortest = findShortest(slackCode.code, starts, { timeLimit: timeLeft(), slice: WHOLE });
    const { presses, slack } = slackCode.split(shortest.presses);
    const left = cellsIn(slack);
    const cost = costOf(shortest) - left * slackCode.penalty;
    const count = countPresses(layout.objective, ring, presses);

    const made = solver.press(slack, presses);
    if (equations.ignored) ring.clear(made, equations.ignored);
    const target = changes.findIndex((change) => ring.compare(change, made) === 0);
    found[target] = better(found[target], { presses, count, cost, slack, left });
    lowerBound = Math.max(lowerBound, Math.floor(shortest.lowerBound / slackCode.penalty));
    return shortest.canonical;
  }

  function slackOf(slips: readonly Slip[]): Vector {
    const slack = solver.spread(0);
    for (const { cell, value } of slips) ring.set(slack, cell, value);
    return slack;
  }

  // One mistyped cell is the commonest cause, and takes only a few solves to find.
  const startEnd = Math.max(end, clock.now() + FREE_START_MS);
  const slips = changes.map((change, target) => {
    const own = slipsBehind(equations, change, startEnd);
    if (own?.length) offer(target, slackOf(own.slice(0, 1)), 0);
    return own;
  });

  let canonical = false;
  for (let round = 0; !canonical && (round === 0 || clock.now() < end); round++) {
    for (const way of [decode, listSlacks, searchWithSlack]) {
      deadline = Math.min(end, clock.now() + FIRST_ROUND_MS * 2 ** round);
      canonical ||= clock.now() < end && way();
    }
    // The first round finds a few slips for less than it costs to make every witness. Failing that, an elimination
    // leaves at most one cell wrong for each.
    const isFar = round === 0 && !canonical && found.reduce(better).left > witnessCount(equations);
    if (isFar && witnesses.learnAll(Math.max(timeLimit, FREE_START_MS)))
      for (const [target, change] of changes.entries()) offer(target, witnesses.decode(change, 0).presses, 0);
  }
  const best = found.reduce(better);
  lowerBound = canonical ? best.left : Math.min(best.left, lowerBound);
  if (best.left > 1) return { ...best, canonical, lowerBound };
  const all = changes.flatMap((change, i) => slips[i] ?? slipsBehind(equations, change, Infinity) ?? []);
  return { ...best, canonical, lowerBound, suspects: signsOf(slackOf(all)) };
}
