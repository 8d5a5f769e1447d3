// Users store seeds, so what this file draws, in what order, is a format. A draw may depend on the puzzle and
// on proven shortest solutions, which are the same on every route, but never on a basis or on the clock.
import { countBits } from "../algebra/bits.ts";
import type { Ring, Vector } from "../algebra/ring.ts";
import { checkInteger } from "../base/checks.ts";
import { clock } from "../base/clock.ts";
import { FlipError } from "../base/errors.ts";
import { MAX_CENSUS_BOARDS } from "../base/limits.ts";
import type { Equations } from "../solver/equations.ts";
import type { Shortest } from "../solver/search/driver.ts";
import { WHOLE } from "../solver/search/slices.ts";
import type { CheckedGoal, Solver } from "../solver/solver.ts";
import { beats, type Candidate, type QuietSpace } from "../solver/system.ts";
import { census, changeBits, ROUNDING, solvableBits } from "./census.ts";
import { readTimeLimit } from "./inputs.ts";
import { Random, randomVector } from "./random.ts";
import { readSeed, streamFor } from "./seeds.ts";
import { Timer } from "./timer.ts";
import type { GenerateOptions } from "./types.ts";

// Part of the format: how many fresh draws are tried before climbing. Many are worth it only where they are
// cheap and even, which takes two colours and few buttons.
const FEW_BUTTONS = 64;
const MANY_DRAWS = 4096;
const FEW_DRAWS = 4;
/** Part of the format: a climb takes one in this many of the steps that lead down, to get off a low peak. */
const DOWNHILL_ODDS = 4;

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
  const { presses } = options;
  const timeLimit = readTimeLimit(options.timeLimit);
  const seed = readSeed(options.seed);
  if (presses !== undefined) checkInteger("presses", presses, 0, Number.MAX_SAFE_INTEGER);
  const random =
    typeof seed === "number"
      ? new Random(seed)
      : streamFor(seed, solver, goal, `generate ${presses ?? "any"}`);
  const dealer = new Dealer(solver, goal, random);
  if (presses === undefined) return dealer.anyBoard();
  const failure = `no board was proven to need exactly ${pressesName(presses)}`;
  return dealer.boardOfLength(presses, new Timer(timeLimit, failure));
}

/** Draws boards of one puzzle and goal from one stream of random numbers. */
export class Dealer {
  readonly #solver: Solver;
  readonly #ring: Ring;
  readonly #goal: CheckedGoal;
  readonly #equations: Equations;
  readonly #random: Random;
  /** The most presses that any board needs, once a census has told. */
  #longest: number | undefined;
  #changeBits: number | undefined;
  #fewQuiet: Vector[] | undefined;

  constructor(solver: Solver, goal: CheckedGoal, random: Random) {
    this.#solver = solver;
    this.#ring = solver.ring;
    this.#goal = goal;
    this.#equations = solver.equations(goal);
    this.#random = random;
  }

  /** Random presses make every solvable board equally often, so nothing needs to be prepared. */
  anyBoard(): Vector {
    const { buttons, idle } = this.#solver.layout;
    for (let draw = 0; ; draw++) {
      const presses = randomVector(this.#ring, buttons, this.#random);
      if (idle) this.#ring.clear(presses, idle);
      const board = this.#undo(this.#solvedBoard(), presses);
      if (!this.#isSolved(board)) return board;
      if (draw === 0) this.#checkAnyUnsolved();
    }
  }

  /** A board whose proven shortest solution has `length` presses. */
  boardOfLength(length: number, timer: Timer): Vector {
    this.#checkLength(length);
    const solved = this.#solvedBoard();
    const drawn = this.#draw(solved, length, timer);
    if (drawn) return drawn;
    this.#checkCensus(length, timer.left());
    return this.#climb(solved, length, timer);
  }

  /** The proven shortest solution of a solvable board. */
  shortest(board: Vector, timer: Timer): Candidate {
    const answer = this.#solver.solve(board, this.#goal, {
      timeLimit: timer.left(),
      slice: WHOLE,
    }) as Shortest;
    clock.charge(this.#solveNanoseconds());
    if (answer.optimal) return answer;
    throw timer.refusal();
  }

  /** Roughly what a draw and its solve cost, up to the first step of a search, which charges for the rest. */
  #solveNanoseconds(): number {
    const { buttons, colors } = this.#solver.layout;
    const { system } = this.#equations;
    return 2000 + 20 * (colors - 1) * buttons + Math.min(1e6, 20 * colors ** system.nullity);
  }

  /** Presses count only if they are their board's one shortest solution, so with two colours all boards are as likely. */
  #draw(solved: Vector, length: number, timer: Timer): Vector | null {
    const ring = this.#ring;
    const { buttons, idle } = this.#solver.layout;
    const { liveCount, system } = this.#equations;
    const isEven = ring.colors === 2 && buttons <= FEW_BUTTONS;
    const none = ring.filled(buttons, 0);
    const all = ring.filled(buttons, ring.colors - 1);
    if (idle) ring.clear(all, idle);
    // Past half of all presses, it is quicker to draw those that are left out.
    const leftOut = this.#solver.layout.objective.twoWay ? length : liveCount * (ring.colors - 1) - length;
    const rival = ring.filled(buttons, 0);
    for (let draw = 0; draw < (isEven ? MANY_DRAWS : FEW_DRAWS); draw++) {
      let presses = this.#morePresses(none, Math.min(length, leftOut), timer);
      if (leftOut < length) {
        presses = ring.negated(presses);
        ring.addMultiple(presses, all, 1);
      }
      // Most draws of a rare length lose to one of these, which shows without a solve what a solve would.
      const loses = this.#fewQuiet?.some((pattern) => {
        for (let i = 0; i < rival.length; i++) rival[i] = pattern[i];
        ring.addMultiple(rival, presses, 1);
        return beats(ring, { presses: rival, count: ring.weight(rival) }, { presses, count: length });
      });
      if (loses) continue;
      const board = this.#undo(solved, presses);
      if (ring.compare(this.shortest(board, timer).presses, presses) === 0) return board;
      timer.check();
      if (isEven) this.#fewQuiet ??= fewQuietPatterns(ring, system);
    }
    return null;
  }

  /** Adds presses to a board's shortest solution for as long as the new board's is too short. */
  #climb(solved: Vector, length: number, timer: Timer): Vector {
    let board = solved;
    let best: Candidate = { presses: this.#ring.filled(this.#solver.layout.buttons, 0), count: 0 };
    while (best.count < length) {
      timer.check();
      const next = this.#undo(
        board,
        this.#morePresses(best.presses, Math.ceil((length - best.count) / 2), timer),
      );
      const found = this.shortest(next, timer);
      if (found.count < best.count && this.#random.below(DOWNHILL_ODDS) !== 0) continue;
      board = next;
      best = found;
    }
    return board;
  }

  /** Any board that meets the goal, with random values where the goal has holes. */
  #solvedBoard(): Vector {
    const { targets, free } = this.#goal;
    const board = this.#solver.spread(targets[targets.length === 1 ? 0 : this.#random.below(targets.length)]);
    if (free === null) return board;
    const noise = randomVector(this.#ring, this.#solver.layout.cells, this.#random);
    this.#ring.addMultiple(board, noise, 1);
    this.#ring.clear(noise, free);
    this.#ring.addMultiple(board, noise, this.#ring.colors - 1);
    return board;
  }

  /** The board that `presses` turn into `board`. */
  #undo(board: Vector, presses: Vector): Vector {
    return this.#solver.press(board, this.#ring.negated(presses));
  }

  /** `count` random presses that can be added to `taken` without any button coming full circle. */
  #morePresses(taken: Vector, count: number, timer: Timer): Vector {
    const { colors } = this.#ring;
    if (!this.#solver.layout.objective.twoWay) return this.#spreadPresses(taken, count, colors - 1, timer);
    // A button goes on the way that it has been turned, and no further than halfway round.
    const turned = taken.map((value) => Math.min(value, colors - value));
    return this.#spreadPresses(turned, count, colors >> 1, timer).map((times, button) => {
      const isBack =
        times > 0 && (taken[button] === 0 ? this.#random.below(2) === 1 : turned[button] < taken[button]);
      return isBack ? colors - times : times;
    });
  }

  /** `count` presses on random buttons, such that with those of `taken` none has more than `most`. */
  #spreadPresses(taken: Vector, count: number, most: number, timer: Timer): Vector {
    const ring = this.#ring;
    const live = this.#solver.layout.idle && this.#equations.liveButtons;
    const choices = live?.length ?? this.#solver.layout.buttons;
    const presses = ring.filled(this.#solver.layout.buttons, 0);
    for (let left = count, tries = 1; left > 0; tries++) {
      if ((tries & 0xffff) === 0) {
        clock.charge(1e6);
        timer.check();
      }
      const choice = this.#random.below(choices);
      const button = live ? live[choice] : choice;
      const times = ring.get(presses, button);
      // 1 if there is room for another press. A branch on this would often be guessed wrong.
      const added = (times + ring.get(taken, button) - most) >>> 31;
      ring.set(presses, button, times + added);
      left -= added;
    }
    return presses;
  }

  #isSolved(board: Vector): boolean {
    return this.#goal.targets.some(
      (target) => this.#ring.firstNonZero(this.#solver.change(board, target, this.#equations)) < 0,
    );
  }

  #checkAnyUnsolved(): void {
    const { targets, free } = this.#goal;
    const cared =
      this.#solver.layout.cells - (this.#equations.ignored ? countBits(this.#equations.ignored) : 0);
    const solvedBits =
      Math.log2(cared === 0 ? 1 : targets.length) +
      (free ? countBits(free) : 0) * Math.log2(this.#ring.colors);
    if (solvableBits(this.#solver, this.#goal) > solvedBits + ROUNDING) return;
    throw new FlipError(
      "NOT_FOUND",
      "every solvable board of this puzzle is already solved, but a level needs one that is not",
    );
  }

  #checkLength(length: number): void {
    if (length === 0)
      throw new FlipError("NOT_FOUND", "a board that needs 0 presses is already solved; expected 1 or more");
    // No part of a shortest solution is quiet. With two colours that makes its buttons independent. With k,
    // it keeps the length under Davenport's constant, k(1 + ln(changes / k)) at most, so within (k - 1)·log2(changes).
    this.#changeBits ??= changeBits(this.#solver, this.#equations);
    const buttons = Math.min(this.#equations.liveCount, this.#changeBits + ROUNDING);
    const { colors } = this.#ring;
    const perButton = this.#solver.layout.objective.twoWay ? colors >> 1 : colors - 1;
    const most = Math.min(Math.floor((colors - 1) * buttons), perButton * this.#equations.liveCount);
    if (length > most) throw noSuchLength(length, `none needs more than ${most}`);
  }

  /** A census, if there is time for it, tells a rare length from one that does not exist. */
  #checkCensus(length: number, time: number): void {
    const affordable = Math.min(MAX_CENSUS_BOARDS, time * CENSUS_BOARDS_A_MILLISECOND);
    if (
      2 ** (solvableBits(this.#solver, this.#goal) - ROUNDING) > affordable ||
      this.#solver.layout.buttons > FEW_BUTTONS
    )
      return;
    this.#longest ??= census(this.#solver, this.#goal).length - 1;
    if (length > this.#longest) throw noSuchLength(length, `the hardest need ${this.#longest}`);
  }
}

function noSuchLength(length: number, reason: string): FlipError {
  return new FlipError("NOT_FOUND", `no board of this puzzle needs ${pressesName(length)}: ${reason}`);
}

function pressesName(count: number): string {
  return count === 1 ? "1 press" : `${count} presses`;
}
