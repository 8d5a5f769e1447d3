import { type Board, Puzzle, type PuzzleOptions, type Result } from "flipsolve";
import { inProcess } from "./contender.ts";
import type { Report, Timing } from "./report.ts";

/** A solve with nothing prepared and no search, and a check that plays the presses. */
export interface FirstSolution {
  run(): Result;
  isRight(result: Result): boolean;
}

export function firstSolution(puzzle: Puzzle, board: Board, options?: PuzzleOptions): FirstSolution {
  return {
    run: () => new Puzzle(board, options).solve(board, { timeLimit: 0 }),
    isRight: (result) => result.solvable && puzzle.apply(board, result.presses).cells().next().done === true,
  };
}

export async function timeFirst(
  report: Report,
  job: string,
  { run, isRight }: FirstSolution,
): Promise<Timing> {
  return (await report.time(job, inProcess("flipsolve", run, isRight, { repeats: 3, time: 200 }))) as Timing;
}

export const solvesRight = ({ run, isRight }: FirstSolution): boolean => isRight(run());
