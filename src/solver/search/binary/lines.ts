// The search for the plain `lines` rule on a rectangle: the Gale–Berlekamp switching game, with a parity condition.
// Its quiet patterns flip whole rows and columns of a solution, and are never written out. With one odd side they are
// the even sets of the lines that are as long as it. With two, they are any rows and columns that are even in number
// together; flipping all of both does nothing, so the first line across is never flipped.
// Cost: linear with one odd side; with two, that for each of the 2^(shorter side - 1) ways to flip the long lines.
// See "Berlekamp switching game" in Wikipedia.

import { wordsFor } from "../../../algebra/bits.ts";
import { finish, inSteps, type Work } from "../../../base/work.ts";
import { BoardLines } from "../../../wasm/records.ts";
import { zeroVector } from "../../../wasm/vectors.ts";
import { cutter } from "../slices.ts";
import type { Assignment, Method, Subproblem } from "../subproblem.ts";
import { inUnits, narrow } from "../units.ts";
import {
  fewestIn,
  MAX_COLUMNS,
  MAX_TRANSFORMED_ROWS,
  scanSlice,
  type Transform,
  transformOfColumns,
} from "./walsh-hadamard.ts";

/** The width of a band whose fewest presses go into the lower bound: 2^11 choices for each short line. */
const BAND_CELLS = 12;
/** Short lines of one band that are scored together, which keeps a block to a millisecond. */
const BAND_LINES = 1024;
/** With lines this short, settling every choice is quicker than scoring them first. */
const MAX_UNSCORED_CELLS = 5;
/** Choices are counted exactly up to 2^52. */
const MAX_COUNTED_BITS = 52;
/** Lines that are weighed together. Columns then share the cache lines that they cross. */
const TILE_LINES = 1024;

/** The rows of a board or its columns: the address of a `BoardLines` (assembly/search/binary/lines.ts), and its size. */
type Lines = Readonly<Record<"address" | "count" | "length", number>>;

/** One search. Its `short` lines have an odd length; so have the `long` ones, if both sides are odd. */
interface Game {
  readonly subproblem: Subproblem;
  readonly rows: Lines;
  readonly short: Lines;
  readonly long: Lines;
  /** Room for a solution. */
  readonly presses: number;
}

function openGame(subproblem: Subproblem, height: number, width: number, areRowsShort: boolean): Game {
  const { arena } = subproblem.space;
  const [byRow, byColumn] = [zeroVector(arena, height, 2), zeroVector(arena, width, 2)];
  const [rows, columns] = [
    { count: height, length: width, lineStep: width, cellStep: 1, flips: byRow, across: byColumn },
    { count: width, length: height, lineStep: 1, cellStep: width, flips: byColumn, across: byRow },
  ].map((lines) => {
    const record = BoardLines({ ...lines, board: subproblem.start, weights: arena.alloc(4 * TILE_LINES) });
    return { ...lines, address: arena.put(record) };
  });
  const [short, long] = areRowsShort ? [rows, columns] : [columns, rows];
  return { subproblem, rows, short, long, presses: subproblem.space.zero() };
}

export function linesMethod(height: number, width: number): Method {
  const [shorter, longer] = [width, height].filter((side) => side % 2 === 1).sort((a, b) => a - b);
  return (subproblem) => {
    if (!shorter || subproblem.loaded.code.component || subproblem.space.objective) return null;
    const forecastNs = (): number => (longer ? 2 ** (shorter - 1) * longer : height * width);
    function* search(assignment: Assignment): Work<boolean> {
      const game = openGame(subproblem, height, width, shorter === width);
      if (!longer) yield* settle(game, game.short);
      else if (!(yield* alternateOften(game))) {
        yield* tryEveryChoice(game, assignment);
        return true;
      }
      subproblem.prove(Number.POSITIVE_INFINITY);
      return true;
    }
    return { cuts: true, isAnytime: true, forecastNs, search };
  };
}

/**
 * Flips each of `lines`, whose length is odd, just if that saves presses, and returns the presses left.
 * Their parity may be wrong; the best solution with the present flips across is offered.
 */
function* settle({ subproblem, rows, presses }: Game, { address, count, length }: Lines): Work<number> {
  const { space } = subproblem;
  const { kernels } = space;
  let left = 0;
  for (let first = 0; first < count; first += TILE_LINES) {
    const size = Math.min(TILE_LINES, count - first);
    yield* inSteps(length, 2 * size, (from, cells) =>
      kernels.weighLines(address, first, size, from, from + cells),
    );
    left += kernels.flipHeavyLines(address, first, size);
    yield 10 * size + 500;
  }
  const extra = kernels.costToMend(address);
  if (left + extra > subproblem.limit()) return left;
  if (extra > 0) kernels.mendParity(address);
  yield* inSteps(wordsFor(space.length), 10, (first, words) =>
    kernels.crossLines(rows.address, 32 * first, Math.min(32 * (first + words), space.length), presses),
  );
  if (extra > 0) kernels.mendParity(address);
  subproblem.offer(presses, left + extra);
  yield 2 * space.passNs;
  return left;
}

/** The transform for some cells of some short lines, each of which is flipped if that is better. It fills `columns`. */
function tileTransform(
  { subproblem, short }: Game,
  [line, lines, cell, cells]: number[],
  columns: number,
): Transform {
  subproblem.space.kernels.gatherLineColumns(short.address, line, lines, cell, cells, columns);
  const ends = Uint32Array.from({ length: lines + 1 }, (_, i) => i * cells);
  return transformOfColumns(subproblem.space, { columns, ends, buttons: lines * cells }, cells - 1);
}

/** Whether the choices for `short` lines are scored by transform before any is settled. */
function isScored({ count, length }: Lines): boolean {
  return length > MAX_UNSCORED_CELLS && length - 1 <= MAX_TRANSFORMED_ROWS && count * length <= MAX_COLUMNS;
}

/** Finds good solutions and a bound. Returns true if they meet, and goes on forever where nothing else could. */
function* alternateOften(game: Game): Work<boolean> {
  const { subproblem, short, long } = game;
  if (short.length <= MAX_UNSCORED_CELLS) return false;
  const bits = short.length - 1;
  // About the square root of the work of trying every choice.
  const attempts =
    isScored(short) || bits <= MAX_COUNTED_BITS ? 2 ** ((bits - BAND_CELLS) / 2) : Number.POSITIVE_INFINITY;
  // Any two solutions differ in at least two short lines, or in a row and a column.
  const distance = Math.min(2 * short.length, short.length + long.length - 2);
  for (let attempt = 0; attempt < attempts; attempt++) {
    subproblem.space.kernels.guessFlips(short.address, attempt);
    // Short and long lines are settled in turn while that helps. Every solution within one line of the end is offered.
    let fewest = Number.POSITIVE_INFINITY;
    for (let lines = short; ; lines = lines === short ? long : short) {
      const count = yield* settle(game, lines);
      if (count >= fewest) break;
      fewest = count;
    }
    if (distance - fewest > subproblem.limit()) return true;
    subproblem.prove(distance - fewest);
    if (attempt === 1) yield* boundByBands(game);
  }
  return false;
}

/** Adds up the fewest presses that each tile of the board could have by itself. */
function* boundByBands(game: Game): Work {
  const { subproblem, short } = game;
  const { arena, kernels } = subproblem.space;
  const columns = arena.alloc(BAND_CELLS * BAND_LINES * kernels.COLUMN_BYTES.value);
  let bound = 0;
  for (let cell = 0; cell < short.length; cell += BAND_CELLS) {
    const cells = Math.min(BAND_CELLS, short.length - cell);
    for (let line = 0; line < short.count; line += BAND_LINES) {
      const lines = Math.min(BAND_LINES, short.count - line);
      bound += (yield* fewestIn(tileTransform(game, [line, lines, cell, cells], columns))).count;
      subproblem.prove(bound);
    }
  }
}

/** Tries every way to flip the few long lines, and settles the `short` ones for each. */
function* tryEveryChoice(game: Game, assignment: Assignment): Work {
  const { subproblem, slice, feed, report } = assignment;
  const { short } = game;
  const { arena, kernels } = subproblem.space;
  const tryChoice = (choice: bigint): Work<number> => {
    kernels.chooseFlips(short.address, choice);
    return settle(game, short);
  };
  if (!isScored(short)) {
    const [first, last] = cutter(2 ** (short.length - 1), slice)(0);
    const items = last - first;
    const line = { ns: items * (short.count * short.length + 1000), items };
    return yield* inUnits(feed, line, function* (unit): Work {
      const [from, to] = narrow([first, last], unit);
      for (let choice = from; choice < to; choice++) {
        yield* tryChoice(BigInt(choice));
        report((choice + 1 - first) / items, line.ns * slice[1]);
      }
    });
  }
  // Scores leave out the parity, so they only tell which choices are worth settling.
  const columns = arena.alloc(short.count * short.length * kernels.COLUMN_BYTES.value);
  const transform = tileTransform(game, [0, short.count, 0, short.length], columns);
  const visit = (choice: bigint): number => {
    finish(tryChoice(choice));
    return 5 * transform.buttons + 1000;
  };
  yield* scanSlice(transform, assignment, { limit: () => subproblem.limit(), onlyBest: false, visit });
}
