import { makeLayout } from "../../../src/board/layout.ts";
import { readGoal, readVector } from "../../../src/puzzle/inputs.ts";
import { findShortest } from "../../../src/solver/search/driver.ts";
import { treeDecomposition } from "../../../src/solver/search/sparse/tree-decomposition.ts";
import { LoadedCode, Subproblem } from "../../../src/solver/search/subproblem.ts";
import { Solver } from "../../../src/solver/solver.ts";
import { withArena } from "../../../src/wasm/arena.ts";
import { applyPresses, buttonsOf, sizeOf } from "../../oracle.ts";
import { boardOf, dice, goalOf } from "../../support/puzzles.ts";
import { vectorOf } from "./codes.ts";

/** The search of a job with only the given methods, whether or not they would be chosen; by default the others. */
export function jobOf({ shape, holes = [], ...options }, board, goal) {
  const marks = holes.length > 0 ? vectorOf(sizeOf(shape), (i) => holes.includes(i)) : null;
  const solver = new Solver(makeLayout(shape, marks, options));
  const { layout, ring } = solver;
  const checked = readGoal(goalOf(shape, goal), solver);
  const equations = solver.equations(checked);
  const { starts } = solver.starts(readVector(boardOf(shape, board), layout, ring), checked, equations);
  const checks = {
    incidence: layout.incidence,
    cells: layout.cells,
    ignored: equations.ignored,
    idle: layout.idle,
  };
  const listed = (presses) => Array.from({ length: layout.buttons }, (_, i) => ring.get(presses, i));
  const code = (methods, more) => ({
    ...equations.code,
    ...(methods ? { checks, methods } : { checks: undefined }),
    ...more,
  });
  const search = (own, slice = [0, 1]) => {
    const found = findShortest(own, starts, { timeLimit: Infinity, slice });
    return { ...found, presses: listed(found.presses) };
  };
  /** Runs one method on the first target for a number of reckoned milliseconds, or to its end. */
  const advance = (method, ms) =>
    withArena((arena) => {
      const loaded = new LoadedCode(arena, code([]));
      const subproblem = new Subproblem(loaded, loaded.space.put(starts[0]), 0, () => Infinity);
      const steps = method(subproblem).search({ subproblem, slice: [0, 1], report() {} });
      let step = steps.next();
      for (let spent = 0; !step.done && spent < ms * 1e6; step = steps.next()) spent += step.value;
      const { cost, lowerBound, best } = subproblem;
      return { cost, lowerBound, presses: listed(loaded.space.take(best)), isSettled: step.value === true };
    });
  return { starts, code, search, advance, listed };
}

/** The tables as they are when they have claimed the slices. */
export const cutting = (subproblem) => ({
  ...treeDecomposition(subproblem),
  cuts: true,
  claimsSlices: undefined,
});

/** A solvable job whose goal leaves about `free` cells to any value. */
export function freeJob(plain, free, seed) {
  const roll = dice(seed);
  const colors = plain.colors ?? 2;
  const cells = sizeOf(plain.shape);
  const presses = buttonsOf(plain).map(() => roll(colors));
  const board = applyPresses(plain, Array(cells).fill(0), presses);
  return { board, goal: board.map(() => (roll(cells) < free ? null : 0)) };
}
