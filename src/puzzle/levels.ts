// A pack of distinct levels with rising pars. As in random/dealer.ts, what this file draws is a stored format: it may depend
// on proven answers, but never on a basis or on the clock.
import { bitAt } from "../algebra/bits.ts";
import { countPresses, pressCounts } from "../algebra/objective.ts";
import type { Vector } from "../algebra/ring.ts";
import { badOption, checkBoolean, checkInteger, checkLimit } from "../base/checks.ts";
import { clock } from "../base/clock.ts";
import { FlipError } from "../base/errors.ts";
import { MAX_LEVEL_CELLS, MAX_LEVELS } from "../base/limits.ts";
import type { Random } from "../random/random.ts";
import { readSeed, streamFor } from "../random/seeds.ts";
import { everySum, ties } from "../solver/search/ties.ts";
import type { CheckedGoal, Solver } from "../solver/solver.ts";
import { TimedDealer } from "./generate.ts";
import { readTimeLimit } from "./inputs.ts";
import { checkCandidates } from "./solutions.ts";
import { distinctBoards } from "./symmetries.ts";
import { Timer } from "./timer.ts";
import type { LevelsOptions } from "./types.ts";

// Part of the format: once this many draws in a row have failed, and one for every so many ways to press,
// all boards of the par are listed. That finds the last ones, and shows when there are no more.
const MIN_MISSES = 32;
const WAYS_PER_MISS = 1024;

/** Roughly what it costs to hold a board against the pack. */
const CHECK_NS = 5000;
const MAX_NAMED_PARS = 10;

export function levels(solver: Solver, goal: CheckedGoal, options: LevelsOptions | undefined): Vector[] {
  const number = checkInteger("number", options?.number, 1, Number.MAX_SAFE_INTEGER);
  const { presses, seed, timeLimit } = options as LevelsOptions;
  const [least, most] = readPars(presses);
  const unique = checkBoolean("unique", options?.unique);
  checkLimit(number, MAX_LEVELS, (amount) => `this pack has ${amount} levels`);
  checkLimit(number * solver.layout.cells, MAX_LEVEL_CELLS, (amount) => `this pack has ${amount} cells`);
  const random = streamFor(readSeed(seed), solver, goal, `levels ${number} ${least} ${most} ${unique}`);
  const timer = new Timer(readTimeLimit(timeLimit), "no more were proven");
  if (unique) checkCandidates(solver.equations(goal).system, "proving a solution unique");

  const pack = new Pack(solver, goal, unique, random, timer);
  try {
    pack.fill(number, least, most);
  } catch (error) {
    if (!(error instanceof FlipError) || error.code !== "NOT_FOUND") throw error;
    throw new FlipError(
      "NOT_FOUND",
      `found ${pack.size} of ${number} levels: ${[...pack.gaps(), error.message].join("; ")}`,
    );
  }
  return pack.boards();
}

function readPars(presses: LevelsOptions["presses"]): readonly [least: number, most: number] {
  const [least, most] = Array.isArray(presses) && presses.length === 2 ? presses : [presses, presses];
  if (Number.isSafeInteger(least) && Number.isSafeInteger(most) && least >= 0 && least <= most)
    return [least, most];
  throw badOption("presses", presses, "a whole number, or a rising range such as [3, 12]");
}

/** The par of level `index` of `number`. Two levels or more reach both ends of the range. */
function evenPar(index: number, number: number, least: number, most: number): number {
  const pars = most - least + 1;
  if (number >= pars) return least + Math.floor((index * pars) / number);
  return least + Math.round((index * (pars - 1)) / Math.max(1, number - 1));
}

function parNames(entries: readonly (readonly [par: number, boards: number])[]): string {
  const names = entries.slice(0, MAX_NAMED_PARS).map(([par]) => String(par));
  if (entries.length > names.length) names.push(`${entries.length - names.length} more`);
  const last = names.pop();
  return names.length === 0 ? `par ${last}` : `pars ${names.join(", ")} and ${last}`;
}

class Pack {
  size = 0;
  readonly #solver: Solver;
  readonly #goal: CheckedGoal;
  readonly #unique: boolean;
  readonly #random: Random;
  readonly #timer: Timer;
  readonly #dealer: TimedDealer;
  readonly #isNew: (board: Vector) => boolean;
  readonly #byPar = new Map<number, Vector[]>();
  /** For each par whose boards have been listed, those that are still to be had. */
  readonly #listed = new Map<number, Vector[]>();
  /** For each par that is asked for, how many of its boards were turned down for a tie. */
  readonly #tied = new Map<number, number>();
  #quietPatterns: Vector[] | undefined;

  constructor(solver: Solver, goal: CheckedGoal, unique: boolean, random: Random, timer: Timer) {
    this.#solver = solver;
    this.#goal = goal;
    this.#unique = unique;
    this.#random = random;
    this.#timer = timer;
    this.#dealer = new TimedDealer(solver, goal, random, timer);
    this.#isNew = distinctBoards(solver, goal, timer);
  }

  /** What a par cannot supply is taken from those that have given the fewest, the lowest first. */
  fill(number: number, least: number, most: number): void {
    const pars = Array.from({ length: number }, (_, i) => evenPar(i, number, least, most));
    for (const par of pars) this.#tied.set(par, 0);
    for (const par of pars) this.#add(par);
    for (let share = 0, isOpen = true; this.size < number; share++) {
      if (!isOpen) {
        const kind = this.#unique ? "board with one shortest solution" : "board";
        const pars = least === most ? `of par ${least}` : `with a par from ${least} to ${most}`;
        throw new FlipError("NOT_FOUND", `up to symmetry, this puzzle has no other ${kind} ${pars}`);
      }
      isOpen = false;
      for (let par = least; par <= most && this.size < number; par++)
        if ((this.#byPar.get(par)?.length ?? 0) > share || this.#add(par)) isOpen = true;
    }
  }

  /** In words: the pars that gave no level, and those of them whose boards all had ties. */
  gaps(): string[] {
    const empty = [...this.#tied].filter(([par]) => !this.#byPar.has(par));
    if (empty.length === 0) return [];
    const tied = empty.filter(([, boards]) => boards > 0);
    const why = `every board that was tried of ${parNames(tied)} has several shortest solutions`;
    return [`${parNames(empty)} gave nothing`, ...(tied.length > 0 ? [why] : [])];
  }

  boards(): Vector[] {
    return [...this.#byPar].sort(([a], [b]) => a - b).flatMap(([, boards]) => boards);
  }

  /** False if the par has no more boards. */
  #add(par: number): boolean {
    const board = (this.#listed.has(par) ? undefined : this.#draw(par)) ?? this.#pick(par);
    if (board === undefined) return false;
    if (!this.#byPar.has(par)) this.#byPar.set(par, []);
    this.#byPar.get(par)?.push(board);
    this.size++;
    return true;
  }

  #draw(par: number): Vector | undefined {
    let ways: number | undefined;
    for (let misses = 0; ; misses++) {
      if (misses >= MIN_MISSES) {
        ways ??= this.#waysToPress(par);
        if (misses * WAYS_PER_MISS >= ways) return undefined;
      }
      const board = this.#dealer.board(par);
      if (this.#admits(board, par)) return board;
    }
  }

  #pick(par: number): Vector | undefined {
    const boards = this.#listed.get(par) ?? this.#list(par);
    this.#listed.set(par, boards);
    if (boards.length === 0) return undefined;
    const index = this.#random.below(boards.length);
    const board = boards[index];
    boards[index] = boards[boards.length - 1];
    boards.pop();
    return board;
  }

  #admits(board: Vector, par: number): boolean {
    clock.charge(CHECK_NS);
    this.#timer.check();
    if (!this.#isNew(board)) return false;
    if (!this.#unique || this.#hasOneShortest(board, par)) return true;
    this.#tied.set(par, (this.#tied.get(par) ?? 0) + 1);
    return false;
  }

  #hasOneShortest(board: Vector, par: number): boolean {
    const equations = this.#solver.equations(this.#goal);
    if (this.#goal.targets.length === 1 && equations.lookupTable(0)) return this.#beatsEveryRival(board, par);
    let count = 0;
    for (const start of this.#solver.starts(board, this.#goal, equations).starts)
      for (const _ of ties(equations.code, start, par)) if (++count > 1) return false;
    return true;
  }

  /** A puzzle with a lookup table has so few quiet patterns that they are kept, and added to its shortest solution. */
  #beatsEveryRival(board: Vector, par: number): boolean {
    const { ring, layout } = this.#solver;
    const { system } = this.#solver.equations(this.#goal);
    this.#quietPatterns ??= [...everySum(ring, system, ring.filled(layout.buttons, 0))].slice(1);
    const { presses } = this.#dealer.shortest(board);
    return this.#quietPatterns.every((pattern) => {
      const rival = pattern.slice();
      ring.addMultiple(rival, presses, 1);
      return countPresses(layout.objective, ring, rival) > par;
    });
  }

  /** Every board of the par that the pack can still take. */
  #list(par: number): Vector[] {
    const solver = this.#solver;
    const solved = [...this.#solvedBoards()];
    const boards: Vector[] = [];
    this.#eachWayToPress(par, (presses) => {
      for (const end of solved) {
        const board = solver.press(end, solver.ring.negated(presses));
        const shortest = this.#dealer.shortest(board);
        if (solver.ring.compare(shortest.presses, presses) === 0 && this.#admits(board, par))
          boards.push(board);
        this.#timer.check();
      }
    });
    return boards;
  }

  /** Visits every set of exactly `count` presses. They share one vector. */
  #eachWayToPress(count: number, visit: (presses: Vector) => void): void {
    const { ring, layout, whole } = this.#solver;
    const { liveButtons } = whole;
    const presses = ring.filled(layout.buttons, 0);
    const costs = pressCounts(layout.objective, ring.colors);
    const most = Math.max(...costs);
    // The places in `liveButtons` of the buttons that are pressed, as a stack.
    const chosen: number[] = [];
    for (let place = 0, value = 1, left = count; ; ) {
      if (left === 0) visit(presses);
      if (left === 0 || (liveButtons.length - place) * most < left) {
        if (chosen.length === 0) return;
        place = chosen.pop() as number;
        value = ring.get(presses, liveButtons[place]);
        ring.set(presses, liveButtons[place], 0);
        left += costs[value++];
      } else if (value === ring.colors) {
        place++;
        value = 1;
      } else if (costs[value] > left) value++;
      else {
        ring.set(presses, liveButtons[place], value);
        left -= costs[value];
        chosen.push(place++);
        value = 1;
      }
    }
  }

  /** How many boards `#list` would try. Only sums and products of doubles, which are the same everywhere. */
  #waysToPress(count: number): number {
    const costs = pressCounts(this.#solver.layout.objective, this.#solver.ring.colors);
    const ways = new Float64Array(count + 1);
    ways[0] = this.#freeCells().reduce((product) => product * costs.length, this.#goal.targets.length);
    for (let button = 0; button < this.#solver.whole.liveCount; button++) {
      for (let total = count; total > 0; total--)
        for (let value = 1; value < costs.length; value++)
          if (costs[value] <= total) ways[total] += ways[total - costs[value]];
      clock.charge(count * costs.length);
      if (button % 64 === 0) this.#timer.check();
    }
    return ways[count];
  }

  #freeCells(): number[] {
    const { free } = this.#goal;
    const cells: number[] = [];
    for (let cell = 0; free && cell < this.#solver.layout.cells; cell++)
      if (bitAt(free, cell)) cells.push(cell);
    return cells;
  }

  /** Every board that meets the goal. */
  *#solvedBoards(): Generator<Vector, void> {
    const { ring } = this.#solver;
    const free = this.#freeCells();
    for (const target of this.#goal.targets) {
      for (let filling = 0; filling < ring.colors ** free.length; filling++) {
        const board = this.#solver.spread(target);
        for (let i = 0, rest = filling; i < free.length; i++, rest = Math.floor(rest / ring.colors))
          ring.set(board, free[i], rest % ring.colors);
        yield board;
      }
    }
  }
}
