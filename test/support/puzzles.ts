// Random puzzles for property tests, and the bridge between the oracle's flat arrays and the library.
import fc from "fast-check";
import { expect } from "vitest";
import { Board, Puzzle } from "../../src/index.ts";
import {
  applyPresses,
  buttonsOf,
  cellsOf,
  countOf,
  isWitness,
  meetsGoal,
  sizeOf,
  targetsOf,
} from "../oracle.ts";

export const NAMED_RULES = ["cross", "king", "diagonal", "cross-no-self", "lines", "knight"];

export const boardOf = (shape, values) => Board.from(values, { shape });
export const goalOf = (shape, goal) => (Array.isArray(goal) ? boardOf(shape, goal) : goal);
export const pressesOf = (board) => board.values().map((times) => times ?? 0);
export const refusal = (code, message = /./) =>
  expect.objectContaining({ name: "FlipError", code, message: expect.stringMatching(message) });

export const buttonShapeOf = ({ shape, rule }) =>
  rule === "rows-and-columns" ? [shape[0] + shape[1]] : rule?.buttons ? [rule.buttons.length] : shape;

export function puzzleOf({ shape, holes = [], ...options }) {
  const values = Array.from({ length: sizeOf(shape) }, (_, i) => (holes.includes(i) ? null : 0));
  return new Puzzle(boardOf(shape, values), options);
}

/** A small seeded generator of whole numbers below a bound. */
export function dice(seed) {
  let state = (Math.abs(seed) % 2147483646) + 1;
  return (bound) => {
    state = (state * 48271) % 2147483647;
    state = (state * 48271) % 2147483647;
    return Math.floor((state / 2147483647) * bound);
  };
}

export function shapes(mostCells, longest = mostCells) {
  const side = (most) => fc.integer({ min: 1, max: Math.min(longest, Math.ceil(most)) });
  const [square, cube] = [side(1.5 * Math.sqrt(mostCells)), side(1.5 * Math.cbrt(mostCells))];
  return fc
    .oneof(
      fc.tuple(side(mostCells)),
      fc.tuple(square, square),
      fc.tuple(square, square),
      fc.tuple(cube, cube, cube),
    )
    .filter((shape) => sizeOf(shape) <= mostCells);
}

function rules(shape, colors) {
  const size = sizeOf(shape);
  const index = fc.nat(size - 1);
  const list = colors === 2 ? fc.uniqueArray(index, { maxLength: 5 }) : fc.array(index, { maxLength: 5 });
  const offsets = fc.record({
    offsets: fc.array(fc.tuple(...shape.map(() => fc.integer({ min: -4, max: 4 }))), { maxLength: 6 }),
  });
  const tile = fc.oneof(offsets, {
    weight: 4,
    arbitrary: fc.constantFrom(...NAMED_RULES, "row", "column", ...(shape.length === 2 ? ["hex"] : [])),
  });
  const exactly = (item, length) => fc.array(item, { minLength: length, maxLength: length });
  const tileRow = exactly(fc.constantFrom(..."|/x"), shape.at(-1)).map((row) => row.join(""));
  return fc.oneof(
    { weight: 5, arbitrary: fc.constantFrom(...NAMED_RULES) },
    fc.constantFrom("row", "column", ...(shape.length === 2 ? ["rows-and-columns"] : [])),
    fc.record({
      tiles: exactly(tileRow, size / shape.at(-1)),
      legend: fc.record({ "|": tile, "/": tile, x: tile }),
    }),
    offsets,
    fc.record({ edges: fc.array(fc.tuple(index, index), { maxLength: 2 * size, size: "max" }) }),
    fc
      .record({ buttons: fc.array(list, { minLength: 1, maxLength: size + 1, size: "max" }) })
      // Lists that all look like rows of a matrix are refused.
      .filter(
        ({ buttons }) => size < 3 || buttons.some((each) => each.length !== size || Math.max(...each) > 1),
      ),
  );
}

/** Specs of every kind on the given shapes. */
export function specs(shapeChoices, colors = 2) {
  return shapeChoices.chain((shape) =>
    rules(shape, colors).chain((rule) => {
      const few = (items) =>
        fc.oneof(
          fc.constant([]),
          fc.array(fc.constantFrom(...items), { maxLength: 1 + (items.length >> 3), size: "max" }),
        );
      const wraps = fc.oneof(fc.constant(false), fc.boolean(), fc.tuple(...shape.map(() => fc.boolean())));
      return fc.record({
        shape: fc.constant(shape),
        rule: fc.constant(rule),
        colors: fc.constant(colors),
        wrap: rule.edges || rule.buttons ? fc.constant(false) : wraps,
        holes: few([...Array(sizeOf(shape)).keys()]),
        locked: few(cellsOf(buttonShapeOf({ shape, rule }))),
      });
    }),
  );
}

/** A goal of any kind, and a board that is as often solvable as it is random. */
export function deal(spec, seed, buttons = buttonsOf(spec)) {
  const roll = dice(seed);
  const colors = spec.colors ?? 2;
  const noise = () => Array.from({ length: sizeOf(spec.shape) }, () => roll(colors));
  const holeOdds = [2, 10, 30][roll(3)];
  const goal = [
    "off",
    "on",
    "uniform",
    noise(),
    noise().map((value) => (roll(holeOdds) === 0 ? null : value)),
  ][roll(5)];
  const presses = buttons.map((list) => (list === null ? 0 : roll(colors)));
  const solved = targetsOf(spec, goal)
    .at(-1)
    .map((value) => value ?? roll(colors));
  const values = roll(3) === 0 ? noise() : applyPresses(spec, solved, presses, buttons);
  return { goal, board: values.map((value, i) => (spec.holes?.includes(i) ? null : value)) };
}

/** Checks a result on its own terms: presses by applying them, and witnesses by their definition. */
export function expectSound(spec, board, goal, result, buttons = buttonsOf(spec)) {
  if (result.solvable) {
    const presses = pressesOf(result.presses);
    expect(meetsGoal(spec, applyPresses(spec, board, presses, buttons), goal)).toBe(true);
    expect(result.count).toBe(countOf(presses));
    expect(result.lowerBound).toBeLessThanOrEqual(result.count);
    expect(result.optimal).toBe(result.lowerBound === result.count);
    if (result.canonical) expect(result.optimal).toBe(true);
    return;
  }
  const proofs = targetsOf(spec, goal).map((target, i) =>
    isWitness(spec, board, target, result.witnesses[i].values(), buttons),
  );
  expect(proofs).toEqual(result.witnesses.map(() => true));
}

/** `spec` with two-way buttons, costs of some kind, or both. */
export function priced(spec, seed) {
  const roll = dice(seed);
  const dearest = [1, 2, 4, 30_000, 1_000_000][roll(5)];
  const least = roll(2);
  const costs = buttonsOf(spec).map(() => least + roll(dearest + 1 - least));
  return { ...spec, ...[{ costs }, { twoWay: true }, { costs, twoWay: true }][roll(3)] };
}
