import type { Ring, Vector } from "../algebra/ring.ts";
import { clock } from "../base/clock.ts";
import { MAX_CENSUS_BOARDS } from "../base/limits.ts";
import { Dealer, FEW_BUTTONS, noSuchLength, pressesName, ROUNDING, streamOfLevel } from "../random/dealer.ts";
import type { Random } from "../random/random.ts";
import type { Equations } from "../solver/equations.ts";
import type { Shortest } from "../solver/search/driver.ts";
import { WHOLE } from "../solver/search/slices.ts";
import type { CheckedGoal, Solver } from "../solver/solver.ts";
import { beats, type Candidate, type QuietSpace, quietBits } from "../solver/system.ts";
import { census, solvableBits } from "./census.ts";
import { readTimeLimit } from "./inputs.ts";
import { Timer } from "./timer.ts";
import type { GenerateOptions } from "./types.ts";

/** A cautious figure. It decides only how soon a refusal comes, never which board. */
const CENSUS_BOARDS_A_MILLISECOND = 50_000;

/** The first few generators, and the sum of each two in a row. */
function fewQuietPatterns(ring: Ring, quiet: QuietSpace): Vector[] {
  const patterns = Array.from({ length: Math.min(quiet.nullity, 4) }, (_, i) => quiet.pattern(i));
  const sums = patterns.slice(1).map((pattern, i) => {
    const sum = pattern.slice();
    ring.addMultiple(sum, patterns[i], 1);
    return sum;
  });
  return [...patterns, ...sums];
}

export function generate(solver: Solver, goal: CheckedGoal, options: GenerateOptions): Vector {
  const timeLimit = readTimeLimit(options.timeLimit);
  const random = streamOfLevel(solver, goal, options);
  const timer = new Timer(
    timeLimit,
    `no board was proven to need exactly ${pressesName(options.presses ?? 0)}`,
  );
  return new TimedDealer(solver, goal, random, timer).board(options.presses);
}

/** Proves par by any route and search, within a time limit. */
export class TimedDealer extends Dealer {
  declare protected readonly presser: Solver;
  declare protected readonly scope: Equations;
  readonly #timer: Timer;
  /** The most presses that any board needs, once a census has told. */
  #longest: number | undefined;
  #quietBits: number | undefined;
  #fewQuiet: Vector[] | undefined;
  #rival: Vector | undefined;

  constructor(solver: Solver, goal: CheckedGoal, random: Random, timer: Timer) {
    super(solver, goal, solver.equations(goal), random);
    this.#timer = timer;
  }

  shortest(board: Vector): Candidate {
    const answer = this.presser.solve(board, this.goal, {
      timeLimit: this.#timer.left(),
      slice: WHOLE,
    }) as Shortest;
    // Roughly what a draw and its solve cost, up to the first step of a search, which charges for the rest.
    const { buttons, colors } = this.presser.layout;
    clock.charge(
      2000 + 20 * (colors - 1) * buttons + Math.min(1e6, 20 * colors ** this.scope.system.nullity),
    );
    if (answer.canonical) return answer;
    throw this.#timer.refusal();
  }

  protected quietBits(): number {
    this.#quietBits ??= quietBits(this.scope.system);
    return this.#quietBits;
  }

  protected spend(nanoseconds: number): void {
    clock.charge(nanoseconds);
    this.#timer.check();
  }

  /** Most draws of a rare length are made shorter by one of a few quiet patterns, which costs less to see than a solve. */
  protected override isBeaten(candidate: Candidate): boolean {
    const { ring } = this.presser;
    this.#fewQuiet ??= fewQuietPatterns(ring, this.scope.system);
    this.#rival ??= candidate.presses.slice();
    const rival = this.#rival;
    return this.#fewQuiet.some((pattern) => {
      for (let i = 0; i < rival.length; i++) rival[i] = pattern[i];
      ring.addMultiple(rival, candidate.presses, 1);
      return beats(ring, { presses: rival, count: ring.weight(rival) }, candidate);
    });
  }

  /** A census, if there is time for it, tells a rare length from one that does not exist. */
  protected override checkRareLength(length: number): void {
    const { presser, goal } = this;
    const affordable = Math.min(MAX_CENSUS_BOARDS, this.#timer.left() * CENSUS_BOARDS_A_MILLISECOND);
    if (2 ** (solvableBits(presser, goal) - ROUNDING) > affordable || presser.layout.buttons > FEW_BUTTONS)
      return;
    this.#longest ??= census(presser, goal).length - 1;
    if (length > this.#longest) throw noSuchLength(length, `the hardest need ${this.#longest}`);
  }
}
