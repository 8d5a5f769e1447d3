import { expect, test } from "vitest";
import { finish, STEP_NS } from "../../src/base/work.ts";
import { makeLayout } from "../../src/board/layout.ts";
import { Solver } from "../../src/solver/solver.ts";
import { withArena } from "../../src/wasm/arena.ts";
import { takeVector, vectorBytes } from "../../src/wasm/vectors.ts";
import { applyPresses, buttonsOf } from "../oracle.ts";
import { dice } from "../support/puzzles.ts";

const solverOf = ({ shape, ...options }) => new Solver(makeLayout(shape, null, options));

/** Writes these generators over dirty memory, each after a write that was dropped, and checks what follows them. */
function written({ system, layout: { colors } }, indices, pausesBeforeDrop) {
  const bytes = vectorBytes(system.buttons, colors);
  return withArena((arena) => {
    const write = system.patternWriter(arena);
    const target = arena.alloc(bytes + 48) + 16;
    const top = arena.alloc(0);
    return indices.map((index) => {
      arena.u8.fill(0xa5, target - 16, target + bytes + 32);
      const dropped = write(system.nullity - 1 - index, target);
      for (let pauses = pausesBeforeDrop(); pauses > 0; pauses--) dropped.next();
      dropped.return();
      finish(write(index, target));
      const around = [...arena.takeBytes(target - 16, 16), ...arena.takeBytes(target + bytes, 32)];
      expect([around, arena.alloc(0)]).toEqual([Array(48).fill(0xa5), top]);
      return takeVector(arena, target, system.buttons, colors);
    });
  });
}

test.each([
  ["polynomial", { shape: [5, 5] }],
  ["polynomial", { shape: [1, 65] }],
  ["polynomial", { shape: [65, 65] }],
  ["polynomial", { shape: [17, 128] }],
  ["polynomial", { shape: [5, 131] }],
  ["polynomial", { shape: [35, 299] }],
  ["lines", { shape: [7, 33], rule: "lines" }],
  ["lines", { shape: [6, 65], rule: "lines" }],
  ["lines", { shape: [31, 4], rule: "lines" }],
  ["stencil", { shape: [23, 23, 17] }],
  ["stencil", { shape: [17, 17, 29] }],
  ["stencil", { shape: [90, 96], rule: "knight", wrap: true }],
  ["polynomial", { shape: [15, 129], wrap: true }],
  ["polynomial", { shape: [66, 66], wrap: true }],
  ["polynomial", { shape: [65, 65], rule: "diagonal" }],
  ["polynomial", { shape: [5, 131], rule: "diagonal" }],
  ["kronecker", { shape: [65, 65], rule: "king" }],
  ["kronecker", { shape: [5, 6, 8], rule: "king", wrap: [false, true, false] }],
  ["peel", { shape: [65, 65], rule: "king", locked: [[0, 0]] }],
  ["peel", { shape: [9, 15], rule: "lines", locked: [[0, 0]] }],
  ["peel", { shape: [7, 13], rule: "lines", colors: 6 }],
  ["peel", { shape: [11, 11], rule: "king", colors: 12 }],
  ["peel", { shape: [3, 11], rule: { offsets: [[0, 9]] }, colors: 3 }],
])("the %s route writes distinct quiet patterns in any order: %j", (route, spec) => {
  const { whole, ring } = solverOf(spec);
  const { system } = whole;
  expect([whole.route.name, system.nullity > 0]).toEqual([route, true]);
  const roll = dice(system.nullity);
  const indices = Array.from({ length: system.nullity }, (_, i) => i).sort(() => roll(3) - 1);
  const patterns = written(whole, indices, () => roll(8));
  const buttons = buttonsOf(spec);
  const blank = Array(system.buttons).fill(0);
  for (const pattern of patterns.slice(0, 12)) {
    const presses = blank.map((_, i) => ring.get(pattern, i));
    expect(applyPresses(spec, blank, presses, buttons).join("")).toBe(blank.join(""));
  }
  expect(new Set(patterns.map(String)).size).toBe(system.nullity);
  expect(patterns.map(String)).toEqual(
    indices.map((index) => String(solverOf(spec).whole.system.pattern(index))),
  );
});

test.each([
  { shape: [5119, 5119] },
  { shape: [143, 40319] },
  { shape: [3, 2000001], rule: "lines" },
  { shape: [47, 47, 599] },
  { shape: [4998, 4998], wrap: true },
  { shape: [4998, 4998], rule: "cross-no-self" },
  { shape: [2999, 2999], rule: "diagonal" },
  { shape: [900, 900], rule: "cross-no-self", locked: [[0, 0]] },
  { shape: [599, 599], rule: "king", colors: 3 },
  { shape: [500_000, 2], rule: "king" },
  { shape: [2, 5000], rule: "king", locked: [[0, 0]] },
])("a big pattern is written in short steps, and survives being dropped: %j", (spec) => {
  const solver = solverOf(spec);
  const { system } = solver.whole;
  let pauses = 3;
  const patterns = written(solver.whole, [0, system.nullity - 1], () => (pauses *= 3));
  for (const pattern of patterns) {
    expect(solver.ring.weight(pattern)).toBeGreaterThan(0);
    expect(solver.ring.weight(solver.press(solver.spread(0), pattern))).toBe(0);
  }
  const steps = withArena((arena) => {
    const target = arena.alloc(vectorBytes(system.buttons, solver.ring.colors) + 32);
    return [...solverOf(spec).whole.system.patternWriter(arena)(0, target)];
  });
  expect(steps.length).toBeGreaterThan(2);
  expect(Math.max(...steps)).toBeLessThanOrEqual(STEP_NS);
});
