import type { Vector } from "../algebra/ring.ts";
import { type Board, boardOf } from "../board/board.ts";
import { makeGrid } from "../board/grid.ts";
import type { Layout } from "../board/layout.ts";
import type { Shortest } from "../solver/search/driver.ts";
import type { Answer } from "../solver/solver.ts";
import { costOf } from "../solver/system.ts";
import type { ShardName } from "./shard.ts";
import type { Result, Solved } from "./types.ts";

/** Takes over `values`, which must be zero at holes. */
export function cellBoard({ shape, holes }: Layout, values: Vector): Board {
  return boardOf(makeGrid(shape, values, holes));
}

/** Takes over `presses`, which must be zero at holes. */
export function pressBoard({ buttonShape, buttonHoles }: Layout, presses: Vector): Board {
  return boardOf(makeGrid(buttonShape, presses, buttonHoles));
}

export function solvedOf(layout: Layout, best: Shortest, shard: ShardName | undefined): Solved {
  const { count, canonical, lowerBound, complete } = best;
  const presses = pressBoard(layout, best.presses);
  const optimal = lowerBound === costOf(best);
  const solved: Solved = { solvable: true, count, presses, optimal, canonical, lowerBound };
  if (best.cost !== undefined) solved.cost = best.cost;
  if (shard) solved.shard = { ...shard, complete };
  return solved;
}

export function resultOf(layout: Layout, answer: Answer, shard: ShardName | undefined): Result {
  if ("presses" in answer) return solvedOf(layout, answer, shard);
  const witnesses = answer.witnesses.map((witness) => cellBoard(layout, witness));
  return { solvable: false, reason: reasonOf(layout.colors, witnesses.length), witnesses };
}

function reasonOf(colors: number, targets: number): string {
  if (colors === 2) {
    return targets === 1
      ? "Every press flips an even number of the witness cells, but an odd number of them differ from the goal."
      : "Every press flips an even number of the cells of each colour's witness, but an odd number of them differ from that colour.";
  }
  const [witness, goal] =
    targets === 1 ? ["the witness", "the goal"] : ["each colour's witness", "that colour"];
  return `Every press changes the sum of the cells, weighted by ${witness}, by 0 modulo ${colors}, but reaching ${goal} takes another change.`;
}
