import type { Board, Cell, Rule, Shape, SolvedInOrder } from "../index.ts";

export { sizeOf } from "../board/shape.ts";

/** The sum of a board's values. Of a solution, this is the number of presses. */
export function totalOf(board: Board): number {
  return board.values().reduce<number>((sum, value) => sum + (value ?? 0), 0);
}

/** A number of steps round a dial as the shorter way: backwards is negative. */
export function shorterWay(steps: number, states: number): number {
  const forwards = ((steps % states) + states) % states;
  return 2 * forwards > states ? forwards - states : forwards;
}

/** Presses of one button in a row. Backward ones are negative. */
export type Run = [button: Cell, times: number];

export function runsOf({ sequence }: SolvedInOrder): Run[] {
  const runs: Run[] = [];
  for (const { button, back } of sequence) {
    const [last, way] = [runs.at(-1), back ? -1 : 1];
    if (last && `${last[0]}` === `${button}` && last[1] * way > 0) last[1] += way;
    else runs.push([button, way]);
  }
  return runs;
}

/** Undefined where the buttons are the board's cells. A rule from a file may be anything, and is checked later. */
export function buttonCountOf(rule: Rule | undefined, shape: Shape): number | undefined {
  const { buttons, matrix } = Object(rule);
  return rule === "rows-and-columns" ? shape[0] + (shape[1] ?? 1) : (buttons ?? matrix)?.length;
}

/** Whether `rule` names cells by index, so that a board needs no rows. */
export function listsCells(rule: unknown): boolean {
  return ["edges", "buttons", "matrix"].some((key) => key in Object(rule));
}
