import type { Board, Shape } from "../index.ts";

export function sizeOf(shape: Shape): number {
  return shape.reduce((size, side) => size * side);
}

/** The sum of a board's values. Of a solution, this is the number of presses. */
export function totalOf(board: Board): number {
  return board.values().reduce<number>((sum, value) => sum + (value ?? 0), 0);
}

/** A number of steps round a dial as the shorter way: backwards is negative. */
export function shorterWay(steps: number, states: number): number {
  const forwards = ((steps % states) + states) % states;
  return 2 * forwards > states ? forwards - states : forwards;
}
