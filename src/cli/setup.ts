// Joins a job with the flags, into a prepared puzzle and the options to solve it with.

import { indexOf } from "../display/geometry.ts";
import { buttonCountOf } from "../display/sizes.ts";
import { type InOrder, inOrderOf, type Job } from "../formats/format.ts";
import { Board, type Goal, Puzzle, type PuzzleOptions, type Shape, type SolveOptions } from "../index.ts";
import { DEFAULT_TIME_LIMIT, type Flags, requireSize } from "./flags.ts";
import { costFile, costsOf, graphFile, lockedCells, ruleOf } from "./input/buttons.ts";
import { goalReader } from "./input/goal.ts";
import { readJob } from "./input/jobs.ts";
import type { Look } from "./output/look.ts";
import { Refusal } from "./refusal.ts";

/** A pack may hold any number of layouts, and a prepared puzzle can be large. */
const MAX_KEPT = 64;

/** A puzzle, and how its boards and presses are shown. */
export interface Described {
  readonly puzzle: Puzzle;
  /** What `puzzle` was made with. */
  readonly puzzleOptions: PuzzleOptions;
  readonly look: Look;
  /** The buttons are not the board's cells. */
  readonly freeButtons: boolean;
}

export interface Setup extends Described {
  readonly options: SolveOptions & { readonly timeLimit: number };
  /** The fewest wrong cells are asked for, not a solution. */
  readonly nearest: boolean;
  readonly inOrder?: InOrder;
}

export interface Design extends Described {
  readonly goal?: Goal;
  /** The job's board, which has the puzzle's holes. */
  readonly board?: Board;
}

/** The shape that the flags give, for a command that reads no board. Lists of cells make one axis by themselves. */
export function shapeOf(flags: Flags, asker: string): Shape {
  const { size, edges, buttons } = flags;
  if (!size && edges) return [graphFile(edges, flags).cells];
  if (!size && buttons) return [buttons.flat().reduce((most, { cell }) => Math.max(most, cell), 1)];
  return requireSize(flags, asker);
}

/** The puzzle that the flags describe, over what a file says of it. */
export function describe(flags: Flags, layout: Shape | Board, job: Partial<Job> = {}): Described {
  const shape = layout instanceof Board ? layout.shape : layout;
  const { options: written = {}, buttonsAreCells } = job;
  const { wrap = written.wrap, colors = written.colors, "two-way": twoWay = written.twoWay } = flags;
  const rule = ruleOf(flags, shape, colors) ?? written.rule;
  const ownButtons = buttonCountOf(rule, shape);
  const freeButtons =
    ownButtons !== undefined && flags.edges === undefined && !(buttonsAreCells && rule === written.rule);
  const buttonShape = freeButtons ? [ownButtons] : shape;
  const firstCell =
    flags.edges !== undefined && shape.length === 1 ? graphFile(flags.edges, flags).firstCell : 1;
  const costs = flags.costs === undefined ? written.costs : costsOf(flags.costs, buttonShape, flags);
  let locked =
    flags.locked === undefined
      ? written.locked
      : lockedCells(flags.locked, buttonShape, firstCell).map((cell) =>
          ownButtons === undefined ? cell : [indexOf(buttonShape, cell)],
        );
  // The library sees only a list of buttons, and would press those on holes.
  if (flags.edges !== undefined && ownButtons !== undefined && layout instanceof Board)
    locked = [locked ?? [], holesIn(layout).map((cell) => [cell])].flat();
  const puzzleOptions = { rule, wrap, colors, twoWay, locked, costs };
  const look = { colors, symbols: flags.symbols ?? job.symbols, rule, twoWay, firstCell };
  return { puzzle: new Puzzle(layout, puzzleOptions), puzzleOptions, look, freeButtons };
}

/** The puzzle and goal of a command that solves no board: those of a job if one is named, and else of the flags. */
export function designOf(flags: Flags, path: string | undefined, asker: string): Design {
  const job = path === undefined ? undefined : readJob(path, flags, true);
  const { board, on, symbols, staggered, options } = job ?? {};
  refuseInOrder(job, asker);
  const described = describe(flags, board ?? shapeOf(flags, asker), job);
  const { puzzle, look } = described;
  const goal = goalReader(flags)(puzzle.shape, look.colors, { on, symbols, staggered }) ?? options?.goal;
  return { ...described, goal, board };
}

export function refuseInOrder(job: Job | undefined, asker: string): void {
  if (job?.options?.inOrder) throw new Refusal(`${asker} takes no "stops", "pressable" or list of "colors"`);
}

/** Gives each job its setup. Boards of one layout share one, so that their puzzle is prepared once. */
export function setupsFor(flags: Flags): (job: Job) => Setup {
  const goalFor = goalReader(flags);
  // A bad file is refused once, before any board.
  if (flags.edges !== undefined) graphFile(flags.edges, flags);
  if (flags.costs !== undefined) costFile(flags.costs, flags);
  const kept = new Map<string, Setup>();
  let keptFor: Job["options"] | undefined;

  return (job) => {
    const { board, options: written, on, symbols, staggered, solid } = job;
    if (written !== keptFor || kept.size >= MAX_KEPT) kept.clear();
    keptFor = written;
    const layout = board.shape.join() + (solid || !flags.each ? "" : holesOf(board));
    let setup = kept.get(layout);
    if (setup === undefined) {
      const described = describe(flags, board, job);
      const shard = flags.shard ?? written?.shard;
      // A shard that stops early proves nothing, and its scheduler has a limit of its own.
      const timeLimit = flags["time-limit"] ?? written?.timeLimit ?? (shard ? Infinity : DEFAULT_TIME_LIMIT);
      const goal = goalFor(board.shape, described.look.colors, { on, symbols, staggered }) ?? written?.goal;
      const nearest = flags.nearest ?? written?.nearest ?? false;
      if (nearest && shard) throw new Refusal("--nearest and --shard cannot be used together");
      if (nearest && flags.checkpoint)
        throw new Refusal("--nearest and --checkpoint cannot be used together");
      const stated = written?.inOrder;
      const { stops = stated?.stops, pressable = stated?.pressable } = flags;
      const inOrder = inOrderOf(flags.colors ? flags.sizes : stated?.colors, stops, pressable);
      setup = { ...described, nearest, inOrder, options: { goal, timeLimit, shard } };
      kept.set(layout, setup);
    }
    return setup;
  };
}

/** The indices of a board's holes. */
export function holesIn(board: Board): number[] {
  return holesOf(board) ? board.values().flatMap((value, i) => (value === null ? [i] : [])) : [];
}

/** The board's text without its values: the same for boards with the same holes. */
function holesOf(board: Board): string {
  const text = board.toString();
  return text.includes("_") ? text.replace(/\d/g, "0") : "";
}
