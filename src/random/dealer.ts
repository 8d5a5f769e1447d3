// Users store seeds, so what this file draws, in what order, is a format. A draw may depend on the puzzle and
// on proven shortest solutions, which are the same on every route, but never on a basis or on the clock.
import type { Ring, Vector } from "../algebra/ring.ts";
import { checkInteger } from "../base/checks.ts";
import { FlipError } from "../base/errors.ts";
import { liveButtonsOf } from "../board/layout.ts";
import type { CheckedGoal, Presser, Scope } from "../solver/presser.ts";
import type { Candidate } from "../solver/system.ts";
import { Random, randomVector } from "./random.ts";
import { readSeed, type Seed, streamFor } from "./seeds.ts";

// Part of the format: how many fresh draws are tried before climbing. Many are worth it only where they are
// cheap and even, which takes two colours and few buttons.
export const FEW_BUTTONS = 64;
const MANY_DRAWS = 4096;
const FEW_DRAWS = 4;
/** Part of the format: a climb takes one in this many of the steps that lead down, to get off a low peak. */
const DOWNHILL_ODDS = 4;
/** If any solvable board is unsolved then at least half are, so this many solved draws in a row mean that none is. */
const MAX_SOLVED_DRAWS = 64;
/** Sums of logarithms are a little off, and whole numbers of boards are never this close. */
export const ROUNDING = 1e-6;

/** Checks the options of one level, and gives the stream from which it is drawn. */
export function streamOfLevel(
  presser: Presser,
  goal: CheckedGoal,
  options: { presses?: number; seed?: Seed },
): Random {
  const { presses } = options;
  const seed = readSeed(options.seed);
  if (presses !== undefined) checkInteger("presses", presses, 0, Number.MAX_SAFE_INTEGER);
  return typeof seed === "number"
    ? new Random(seed)
    : streamFor(seed, presser, goal, `generate ${presses ?? "any"}`);
}

/** Draws boards of one puzzle and goal from one stream of random numbers. A subclass solves them. */
export abstract class Dealer {
  protected readonly presser: Presser;
  protected readonly goal: CheckedGoal;
  protected readonly scope: Scope;
  readonly #ring: Ring;
  readonly #random: Random;
  /** The buttons that may be pressed, or null if all may. */
  readonly #live: Uint32Array | null;
  readonly #liveCount: number;

  constructor(presser: Presser, goal: CheckedGoal, scope: Scope, random: Random) {
    this.presser = presser;
    this.goal = goal;
    this.scope = scope;
    this.#ring = presser.ring;
    this.#random = random;
    this.#live = presser.layout.idle && liveButtonsOf(presser.layout);
    this.#liveCount = this.#live?.length ?? presser.layout.buttons;
  }

  /** The proven shortest solution of a solvable board. */
  abstract shortest(board: Vector): Candidate;
  /** The base-2 logarithm of the number of quiet patterns. */
  protected abstract quietBits(): number;
  /** Counts work that has been done, and throws `NOT_FOUND` if no more may be. */
  protected abstract spend(nanoseconds: number): void;
  /** A quick test, which may say that `candidate` is not the answer that its board gets. */
  protected isBeaten?(candidate: Candidate): boolean;
  /** May refuse a length that no draw has had, if it can show that no board has it. */
  protected checkRareLength?(length: number): void;

  /** A solvable, unsolved board. Its proven shortest solution has `length` presses, if that is given. */
  board(length?: number): Vector {
    if (length === undefined) return this.#anyBoard();
    this.#checkLength(length);
    const solved = this.#solvedBoard();
    const drawn = this.#draw(solved, length);
    if (drawn) return drawn;
    this.checkRareLength?.(length);
    return this.#climb(solved, length);
  }

  /** Random presses make every solvable board equally often, so nothing needs to be prepared. */
  #anyBoard(): Vector {
    const { buttons, idle } = this.presser.layout;
    for (let draw = 0; draw < MAX_SOLVED_DRAWS; draw++) {
      const presses = randomVector(this.#ring, buttons, this.#random);
      if (idle) this.#ring.clear(presses, idle);
      const board = this.#undo(this.#solvedBoard(), presses);
      if (!this.presser.isSolved(board, this.goal, this.scope)) return board;
    }
    throw new FlipError(
      "NOT_FOUND",
      "every solvable board of this puzzle is already solved, but a level needs one that is not",
    );
  }

  /** Draws presses, and keeps them if they are the answer that their board gets. So with two colours no board is favoured. */
  #draw(solved: Vector, length: number): Vector | null {
    const ring = this.#ring;
    const { buttons, idle } = this.presser.layout;
    const isEven = ring.colors === 2 && buttons <= FEW_BUTTONS;
    const none = ring.filled(buttons, 0);
    const all = ring.filled(buttons, ring.colors - 1);
    if (idle) ring.clear(all, idle);
    // Past half of all presses, it is quicker to draw those that are left out.
    const leftOut = this.presser.layout.objective.twoWay
      ? length
      : this.#liveCount * (ring.colors - 1) - length;
    for (let draw = 0; draw < (isEven ? MANY_DRAWS : FEW_DRAWS); draw++) {
      let presses = this.#morePresses(none, Math.min(length, leftOut));
      if (leftOut < length) {
        presses = ring.negated(presses);
        ring.addMultiple(presses, all, 1);
      }
      if (isEven && draw > 0 && this.isBeaten?.({ presses, count: length })) continue;
      const board = this.#undo(solved, presses);
      if (ring.compare(this.shortest(board).presses, presses) === 0) return board;
      this.spend(0);
    }
    return null;
  }

  /** Adds presses to a board's shortest solution for as long as the new board's is too short. */
  #climb(solved: Vector, length: number): Vector {
    let board = solved;
    let best: Candidate = { presses: this.#ring.filled(this.presser.layout.buttons, 0), count: 0 };
    while (best.count < length) {
      this.spend(0);
      const next = this.#undo(board, this.#morePresses(best.presses, Math.ceil((length - best.count) / 2)));
      const found = this.shortest(next);
      if (found.count < best.count && this.#random.below(DOWNHILL_ODDS) !== 0) continue;
      board = next;
      best = found;
    }
    return board;
  }

  /** Any board that meets the goal, with random values where the goal has holes. */
  #solvedBoard(): Vector {
    const { targets, free } = this.goal;
    const board = this.presser.spread(targets[targets.length === 1 ? 0 : this.#random.below(targets.length)]);
    if (free === null) return board;
    const noise = randomVector(this.#ring, this.presser.layout.cells, this.#random);
    this.#ring.addMultiple(board, noise, 1);
    this.#ring.clear(noise, free);
    this.#ring.addMultiple(board, noise, this.#ring.colors - 1);
    return board;
  }

  /** The board that `presses` turn into `board`. */
  #undo(board: Vector, presses: Vector): Vector {
    return this.presser.press(board, this.#ring.negated(presses));
  }

  /** `count` random presses that can be added to `taken` without any button coming full circle. */
  #morePresses(taken: Vector, count: number): Vector {
    const { colors } = this.#ring;
    if (!this.presser.layout.objective.twoWay) return this.#spreadPresses(taken, count, colors - 1);
    // A button goes on the way that it has been turned, and no further than halfway round.
    const turned = taken.map((value) => Math.min(value, colors - value));
    return this.#spreadPresses(turned, count, colors >> 1).map((times, button) => {
      const isBack =
        times > 0 && (taken[button] === 0 ? this.#random.below(2) === 1 : turned[button] < taken[button]);
      return isBack ? colors - times : times;
    });
  }

  /** `count` presses on random buttons, such that with those of `taken` none has more than `most`. */
  #spreadPresses(taken: Vector, count: number, most: number): Vector {
    const ring = this.#ring;
    const live = this.#live;
    const choices = live?.length ?? this.presser.layout.buttons;
    const presses = ring.filled(this.presser.layout.buttons, 0);
    for (let left = count, tries = 1; left > 0; tries++) {
      if ((tries & 0xffff) === 0) this.spend(1e6);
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

  #checkLength(length: number): void {
    if (length === 0)
      throw new FlipError("NOT_FOUND", "a board that needs 0 presses is already solved; expected 1 or more");
    // No part of a shortest solution is quiet. With two colours that makes its buttons independent. With k,
    // it keeps the length under Davenport's constant, k(1 + ln(changes / k)) at most, so within (k - 1)·log2(changes).
    const { colors, objective } = this.presser.layout;
    const changeBits = this.#liveCount * Math.log2(colors) - this.quietBits();
    const buttons = Math.min(this.#liveCount, changeBits + ROUNDING);
    const perButton = objective.twoWay ? colors >> 1 : colors - 1;
    const most = Math.min(Math.floor((colors - 1) * buttons), perButton * this.#liveCount);
    if (length > most) throw noSuchLength(length, `none needs more than ${most}`);
  }
}

export function noSuchLength(length: number, reason: string): FlipError {
  return new FlipError("NOT_FOUND", `no board of this puzzle needs ${pressesName(length)}: ${reason}`);
}

export function pressesName(count: number): string {
  return count === 1 ? "1 press" : `${count} presses`;
}
