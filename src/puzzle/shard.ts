import { isPlain } from "../algebra/objective.ts";
import type { Vector } from "../algebra/ring.ts";
import type { Layout } from "../board/layout.ts";
import { scramble } from "../random/random.ts";
import type { Slice } from "../solver/search/slices.ts";
import { suitsBranching } from "../solver/search/sparse/branching.ts";
import type { CheckedGoal } from "../solver/solver.ts";
import type { Solved } from "./types.ts";

/** Raise this whenever a search cuts its slices differently, so that old and new shards do not merge. */
const CUT = 3;

/** Branching came after cut 3. Only the puzzles that it suits are cut anew, so stored work on all others still counts. */
export function cutOf({ incidence, buttons, colors }: Layout): number {
  return CUT + Number(suitsBranching(incidence, buttons, colors));
}

export type ShardName = Omit<NonNullable<Solved["shard"]>, "complete">;

/** What marks a result as one slice of this very job. */
export function shardName(
  layout: Layout,
  board: Vector,
  goal: CheckedGoal,
  [index, total]: Slice,
): ShardName {
  // A merge has only results, and cannot count or draw turns back without the colours.
  const turns = layout.objective.twoWay ? `-two-way-${layout.colors}` : "";
  return { index, total, id: jobId(layout, board, goal, [cutOf(layout), total]) + turns };
}

/** Tells this board, goal and puzzle, and the numbers of `salt`, from any other. Stored shards and checkpoints hold it. */
export function jobId(
  layout: Layout,
  board: Vector,
  goal: CheckedGoal,
  salt: readonly number[] = [],
): string {
  const { shape, colors, incidence, objective, holes, idle } = layout;
  const parts: ArrayLike<number>[] = [
    [...salt, colors],
    shape,
    holes ?? [],
    idle ?? [],
    board,
    goal.free ?? [],
  ];
  for (const target of goal.targets)
    parts.push(...(typeof target === "number" ? [[target, 0], []] : [[], target]));
  if (incidence.kind === "stencil") parts.push([0, ...incidence.wrap.map(Number)], incidence.steps);
  if (incidence.kind === "csr") parts.push([1], incidence.starts, incidence.items);
  if (!isPlain(objective)) parts.push([2, Number(objective.twoWay)], objective.weights ?? []);
  return digest(parts);
}

/** 96 bits in hex. It guards against mix-ups, not forgery, and Web Crypto has no synchronous digest. */
export function digest(parts: readonly ArrayLike<number>[]): string {
  const words = [0x243f6a88, 0x85a308d3, 0x13198a2e].map((seed) => {
    let hash = seed;
    for (const part of parts) {
      hash = scramble(hash ^ part.length) + seed;
      for (let i = 0; i < part.length; i++) hash = scramble(hash ^ part[i]) + seed;
    }
    return (hash >>> 0).toString(16).padStart(8, "0");
  });
  return words.join("");
}
