import { expect, test } from "vitest";
import { makeLayout } from "../../src/board/layout.ts";
import { tableFor } from "../../src/solver/routes/table.ts";
import { EnumerationTable } from "../../src/solver/routes/tables/enumeration.ts";
import { InverseTable } from "../../src/solver/routes/tables/lookup.ts";
import { SmallTable } from "../../src/solver/routes/tables/small.ts";
import { Solver } from "../../src/solver/solver.ts";

const solverOf = (shape, options = {}) => new Solver(makeLayout(shape, null, options));

test.each([
  [[4, 4], {}, EnumerationTable, "polynomial"],
  [[5, 5], {}, InverseTable, "polynomial"],
  [[19, 19], {}, undefined, "polynomial"],
  [[33, 1, 33], {}, undefined, "polynomial"],
  [[3, 7, 7], {}, InverseTable, "peel"],
  [[6, 6], { rule: "lines", wrap: true }, InverseTable, "lines"],
  [[40, 40], { wrap: true }, undefined, "polynomial"],
  [[40, 40], { rule: "diagonal" }, undefined, "polynomial"],
  [[40, 40], { rule: "cross-no-self", wrap: [true, false] }, undefined, "polynomial"],
  [[12, 12, 12], { rule: "king" }, undefined, "kronecker"],
  [[40, 40], { locked: [[0, 0]] }, undefined, "peel"],
  [[5, 5], { colors: 3 }, SmallTable, "peel"],
  [[20, 20], { colors: 3 }, undefined, "peel"],
])("%j with %j has its table and its route", (shape, options, table, system) => {
  const { whole } = solverOf(shape, options);
  expect([tableFor(whole)?.constructor, whole.route.name]).toEqual([table, system]);
});

test("holes in the goal take a plain board to the peel route", () => {
  const equations = solverOf([5, 5]).equations({ targets: [0], free: Uint32Array.of(1) });
  expect(equations.route.name).toBe("peel");
});

test("the first boards of a small puzzle need no system, and then a faster table takes over", () => {
  const solver = solverOf([5, 5]);
  const solveLit = () =>
    solver.solve(Uint32Array.of(2 ** 25 - 1), { targets: [0], free: null }, { timeLimit: 1, slice: [0, 1] });
  expect([solveLit().count, solver.whole.isPrepared]).toEqual([15, false]);
  expect(solver.whole.tableForOne()).toBeInstanceOf(SmallTable);
  for (let i = 0; i < 40; i++) expect(solveLit().count).toBe(15);
  expect(solver.whole.tableForOne()).toBeInstanceOf(InverseTable);
});

test("a table is made once enough boards have come, and for a big puzzle never", () => {
  const { whole } = solverOf([8, 8]);
  expect([1, 3, 1].map((boards) => whole.lookupTable(boards) !== null)).toEqual([false, false, true]);
  const big = solverOf([20, 20], { colors: 3 }).whole;
  big.effects = () => expect.unreachable();
  expect(big.lookupTable(1e6)).toBeNull();
});
