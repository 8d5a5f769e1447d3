// One search for the fewest presses, as flipsolve and its rival are both given it, in a process of its own.
import { execFileSync } from "node:child_process";
import { Board, type BoardLike, Puzzle, type PuzzleOptions } from "flipsolve";
import { wrongAnswer } from "./contender.ts";
import { ROOT } from "./root.ts";

/** It must survive JSON, and any costs are a flat list. Without a goal, all cells go off. */
export interface SearchJob extends PuzzleOptions {
  readonly board: string | number[] | number[][];
  readonly goal?: string;
}

export interface SearchAnswer {
  readonly ms: number;
  /** Null if time ran out before any solution. */
  readonly presses: number[] | null;
  readonly lowerBound: number;
  readonly optimal: boolean;
  /** Whether the tie-break is settled too, which no rival does. */
  readonly canonical?: boolean;
}

const COLD_SOLVE = `
  import { readFileSync } from "node:fs";
  import { solve } from "flipsolve";
  const { board, ...options } = JSON.parse(readFileSync(0, "utf8"));
  const start = performance.now();
  const { presses, lowerBound, optimal, canonical } = solve(board, options);
  const ms = performance.now() - start;
  console.log(JSON.stringify({ ms, presses: presses.values(), lowerBound, optimal, canonical }));`;

/** The first `solve` of a fresh process, so that compiling and preparing both count. */
export function solveCold(job: SearchJob, timeLimit: number, canonical = true): SearchAnswer {
  const input = JSON.stringify({ ...job, timeLimit, canonical });
  const options = { input, cwd: ROOT, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", COLD_SOLVE], options));
}

/** A flat list is one line of cells, even if their number is a square. */
export function boardOf(board: SearchJob["board"]): Board {
  return typeof board[0] === "number" ? Board.from(board, { shape: [board.length] }) : Board.from(board);
}

export function puzzleOf({ board, goal, ...options }: SearchJob): Puzzle {
  return new Puzzle(boardOf(board).shape, options);
}

/** The shape of the job's presses, which is a plain list if its buttons are. */
export function pressShape({ board, rule }: SearchJob): readonly number[] {
  return typeof rule === "object" && "buttons" in rule ? [rule.buttons.length] : Board.from(board).shape;
}

/** Plays the presses, and gives their count or cost. Throws if they miss the goal, or are below the bound. */
export function checkedCount(name: string, job: SearchJob, { presses, lowerBound }: SearchAnswer): number {
  if (!presses) return Number.POSITIVE_INFINITY;
  const played: BoardLike = Board.from(presses, { shape: pressShape(job) });
  const after = puzzleOf(job).apply(job.board, played).values();
  const goal = job.goal === undefined ? after.map(() => 0) : Board.from(job.goal).values();
  const costs = job.costs as readonly number[] | undefined;
  const count = presses.reduce((sum, times, i) => sum + times * (costs?.[i] ?? 1), 0);
  if (count < lowerBound || goal.some((value, i) => value !== null && value !== after[i]))
    throw wrongAnswer(name);
  return count;
}
