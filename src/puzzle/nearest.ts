import type { Vector } from "../algebra/ring.ts";
import { checkLimit } from "../base/checks.ts";
import { MAX_NEAREST_CELLS } from "../base/limits.ts";
import { type NearestAnswer, NearestSearch } from "../solver/nearest/nearest.ts";
import { suspectsOf } from "../solver/nearest/suspects.ts";
import { WHOLE } from "../solver/search/slices.ts";
import type { CheckedGoal, Solver } from "../solver/solver.ts";
import { cellBoard, pressBoard } from "./result.ts";
import type { Nearest } from "./types.ts";

function findNearest(solver: Solver, board: Vector, goal: CheckedGoal, timeLimit: number): NearestAnswer {
  const { cells, buttons } = solver.layout;
  const answer = solver.solve(board, goal, { timeLimit, slice: WHOLE });
  if ("presses" in answer)
    return { ...answer, optimal: answer.canonical, slack: solver.spread(0), left: 0, lowerBound: 0 };
  checkLimit(
    Math.max(cells, buttons),
    MAX_NEAREST_CELLS,
    (amount) => `this unsolvable board has ${amount} cells or buttons`,
  );
  return new NearestSearch(solver, board, goal).run(timeLimit);
}

export function nearest(solver: Solver, board: Vector, goal: CheckedGoal, timeLimit: number): Nearest {
  const { layout } = solver;
  const { left, slack, count, presses, optimal, lowerBound } = findNearest(solver, board, goal, timeLimit);
  const wrong = cellBoard(layout, slack instanceof Uint8Array ? slack.map(Math.sign) : slack);
  const equations = solver.equations(goal);
  const changes = (): Vector[] => goal.targets.map((target) => solver.change(board, target, equations));
  const suspects = left === 1 ? cellBoard(layout, suspectsOf(equations, changes())) : wrong;
  return { left, wrong, suspects, count, presses: pressBoard(layout, presses), optimal, lowerBound };
}
