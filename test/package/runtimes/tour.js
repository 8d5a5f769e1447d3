// What each runtime is asked to do with the installed package. It returns plain data for the test to judge.
import { Board, Puzzle, solve, solveAsync } from "flipsolve";
import { BitMatrix } from "flipsolve/gf2";
import { Game } from "flipsolve/small";

/** `solveAsync`, and whether timers ran meanwhile, which they do only if a worker has the job. */
async function watched(board, options) {
  let onWorkers = false;
  const timer = setTimeout(() => (onWorkers = true), 0);
  const result = await solveAsync(board, options);
  clearTimeout(timer);
  return { result, onWorkers };
}

function codeOf(call) {
  try {
    call();
  } catch (error) {
    return error.code;
  }
}

export async function tour() {
  const lit = (side) => Board.filled([side, side], 1);
  const king = await watched(lit(199), { rule: "king", timeLimit: Infinity });
  const shared = await watched(lit(61), { timeLimit: Infinity, workers: 2 });
  const stopped = await watched(lit(79), { timeLimit: 100, workers: 2 });
  const game = new Game([5, 5]);
  return {
    game: [
      game.solve(Array(25).fill(1)).count,
      game.solve(game.generate({ presses: 9, seed: "tour" })).count,
    ],
    flipGame: solve("bwwb/bbwb/bwwb/bwww", { goal: "uniform" }).count,
    text: [Board.from("10/01").toString(), BitMatrix.from(["11", "01"]).toString()],
    king: [king.result.count, [...king.result.presses.cells()].length],
    shared: [shared.result.count, [...shared.result.presses.cells()].length, shared.result.optimal],
    provenInTime: [solve(lit(79), { timeLimit: 50 }).optimal, stopped.result.optimal],
    noLevel: codeOf(() => new Puzzle([9, 9]).generate({ presses: 70, seed: 1, timeLimit: 50 })),
    onWorkers: [king.onWorkers, shared.onWorkers, stopped.onWorkers],
  };
}
