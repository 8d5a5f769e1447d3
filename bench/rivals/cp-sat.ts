import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { Board } from "flipsolve";
import { Unavailable } from "../harness/contender.ts";
import { ROOT } from "../harness/root.ts";
import { boardOf, pressShape, puzzleOf, type SearchAnswer, type SearchJob } from "../harness/search-job.ts";

/** For each cell that the goal names: the buttons that reach it, and what their presses must add up to. */
function equationsOf(job: SearchJob, buttons: number): { buttons: number[]; total: number }[] {
  const { colors = 2 } = job;
  const puzzle = puzzleOf(job);
  const blank = Board.filled(puzzle.shape, 0);
  const board = boardOf(job.board).values();
  const goal = (job.goal === undefined ? blank : Board.from(job.goal)).values();
  const reaching = board.map((): number[] => []);
  for (let button = 0; button < buttons; button++) {
    const presses = Array.from({ length: buttons }, (_, i) => Number(i === button));
    const steps = puzzle.apply(blank, Board.from(presses, { shape: pressShape(job) })).values();
    for (const [cell, times] of steps.entries()) reaching[cell].push(...Array(times ?? 0).fill(button));
  }
  return goal.flatMap((value, cell) =>
    value === null
      ? []
      : [{ buttons: reaching[cell], total: (value - (board[cell] ?? 0) + colors) % colors }],
  );
}

/** CP-SAT times only its own solve, and not Python's start or the making of the model. `withCore` is its core search. */
export function solveByCpSat(job: SearchJob, timeLimit: number, withCore: boolean): SearchAnswer {
  const buttons = pressShape(job).reduce((product, side) => product * side, 1);
  const equations = equationsOf(job, buttons);
  const costs = job.costs ?? Array(buttons).fill(1);
  const input = JSON.stringify({ colors: job.colors ?? 2, buttons, costs, equations, timeLimit, withCore });
  const script = join(ROOT, "bench/rivals/cp-sat.py");
  const { status, stdout, stderr, error } = spawnSync(process.env.PYTHON ?? "python3", [script], {
    input,
    encoding: "utf8",
  });
  if (status === 0) return JSON.parse(stdout);
  if (!error && !stderr.includes("ModuleNotFoundError")) throw new Error(`CP-SAT failed: ${stderr}`);
  throw new Unavailable("install ortools-python from conda-forge, and set PYTHON to its interpreter");
}
