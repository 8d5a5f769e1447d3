import type { Vector } from "../algebra/ring.ts";
import { checkLimit } from "../base/checks.ts";
import { MAX_NEAREST_CELLS } from "../base/limits.ts";
import { findNearest, signsOf } from "../solver/nearest/nearest.ts";
import { sideOf } from "../solver/routes/table.ts";
import { WHOLE } from "../solver/search/slices.ts";
import type { CheckedGoal, Solver } from "../solver/solver.ts";
import { cellBoard, pressBoard } from "./result.ts";
import type { Nearest } from "./types.ts";

export function nearest(solver: Solver, board: Vector, goal: CheckedGoal, timeLimit: number): Nearest {
  const { layout } = solver;
  const answer = solver.solve(board, goal, { timeLimit, slice: WHOLE });
  const side = "presses" in answer ? 0 : sideOf(layout);
  checkLimit(side, MAX_NEAREST_CELLS, (amount) => `this unsolvable board has ${amount} cells or buttons`);
  const { left, slack, suspects, count, presses, canonical, lowerBound } =
    "presses" in answer
      ? { ...answer, slack: solver.spread(0), suspects: undefined, left: 0, lowerBound: 0 }
      : findNearest(solver, board, goal, timeLimit);
  const wrong = cellBoard(layout, signsOf(slack));
  return {
    left,
    wrong,
    suspects: suspects ? cellBoard(layout, suspects) : wrong,
    count,
    presses: pressBoard(layout, presses),
    optimal: canonical,
    lowerBound,
  };
}
