import { sizeOf } from "../../display/sizes.ts";
import type { Board } from "../../index.ts";
import type { Game } from "./game.ts";
import { ifFound, sequenceFor } from "./in-order.ts";

/** The fewest presses of a level, per cell along the side of a square of its size. `any` draws from all boards. */
const DIFFICULTIES = { easy: 0.6, medium: 1.2, hard: 2.2, any: 0 };
export type Difficulty = keyof typeof DIFFICULTIES;

export interface Level {
  board: Board;
  par?: number;
}

const MS_PER_ATTEMPT = 400;
const ATTEMPTS_IN_ORDER = 20;

/** A level for any presses may need more of lit cells alone, or be out of their reach. */
export function newLevel(game: Game, difficulty: Difficulty): Level {
  if (!game.setup.onlyLit) return freeLevel(game, difficulty);
  for (let left = ATTEMPTS_IN_ORDER; left > 0; left--) {
    const { board } = freeLevel(game, difficulty);
    const result = sequenceFor(game.setup, board, MS_PER_ATTEMPT);
    if (result?.solvable) return { board, par: result.optimal ? result.count : undefined };
  }
  throw new Error("no level was found that presses of lit cells can win. Try another rule or goal");
}

function freeLevel({ puzzle, setup: { goal } }: Game, difficulty: Difficulty): Level {
  let par = Math.round(DIFFICULTIES[difficulty] * Math.sqrt(sizeOf(puzzle.shape)));
  while (par > 0) {
    const start = performance.now();
    const board = ifFound(() => puzzle.generate({ goal, presses: par, timeLimit: MS_PER_ATTEMPT }));
    if (board) return { board, par };
    // A quick refusal proves that no board has this par. After one that timed out, the par drops faster.
    par -= Math.ceil(par / (performance.now() - start < MS_PER_ATTEMPT ? 10 : 3));
  }
  const board = ifFound(() => puzzle.generate({ goal }));
  if (board) return { board };
  throw new Error(
    "this puzzle has no levels: every board that can be solved is at its goal already. " +
      "Try a larger board, or another rule or goal",
  );
}
