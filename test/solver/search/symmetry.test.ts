import { expect, test } from "vitest";
import { finish } from "../../../src/base/work.ts";
import { symmetriesOf } from "../../../src/solver/search/binary/symmetry.ts";
import { LoadedCode, Subproblem } from "../../../src/solver/search/subproblem.ts";
import { withArena } from "../../../src/wasm/arena.ts";
import { componentsOf, times, vectorOf } from "./codes.ts";

// Slices are cut by the symmetries that are found, so none may be missed. The counts are the orders of the boxes' groups.
test.each([
  [[7], 2],
  [[1, 7], 2],
  [[4, 6], 4],
  [[6, 6], 8],
  [[5, 1, 5], 8],
  [[2, 3, 4], 8],
  [[3, 4, 3], 16],
  [[4, 4, 4], 48],
])("a full board of %j has %i motions, each of which keeps neighbours together", (shape, order) => {
  const cells = shape.reduce((product, side) => product * side);
  const [code] = componentsOf([vectorOf(cells, () => true)], shape, []);
  const found = withArena((arena) => {
    const loaded = new LoadedCode(arena, code);
    const symmetries = finish(symmetriesOf(new Subproblem(loaded, loaded.space.zero(), 0, () => Infinity)));
    return symmetries.map((permutation) => [...arena.takeWords(permutation, cells)]);
  });
  const identity = times(cells, (cell) => cell);
  expect([found.length + 1, new Set([identity, ...found].map(String)).size]).toEqual([order, order]);

  const placeOf = (cell) =>
    shape.map((side, axis) => Math.floor(cell / shape.slice(axis + 1).reduce((a, b) => a * b, 1)) % side);
  const distance = (a, b) => placeOf(a).reduce((sum, at, axis) => sum + Math.abs(at - placeOf(b)[axis]), 0);
  const distances = (images) => images.flatMap((a) => images.map((b) => distance(a, b))).join();
  for (const images of found) expect(distances(images)).toBe(distances(identity));
});
