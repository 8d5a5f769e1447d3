import fc from "fast-check";
import { expect, test } from "vitest";
import { makeLayout } from "../../src/board/layout.ts";
import { minCore } from "../../src/solver/routes/peel/min-core.ts";
import { draftChase, matrixToPeel } from "../../src/solver/routes/peel/plan.ts";
import { withArena } from "../../src/wasm/arena.ts";
import { cellsOf } from "../oracle.ts";
import { dice, NAMED_RULES } from "../support/puzzles.ts";

test("no grid is refused for a larger core than its chase really leaves", () => {
  const side = (max) => fc.oneof(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max }));
  const shapes = fc.oneof(
    fc.tuple(side(90), side(90)),
    fc.tuple(side(16), side(16), side(40)),
    fc.tuple(side(40), side(9), side(9)),
  );
  fc.assert(
    fc.property(shapes, fc.constantFrom(...NAMED_RULES), fc.nat(), (shape, rule, seed) => {
      const roll = dice(seed);
      const cells = cellsOf(shape);
      const some = () => Array.from({ length: roll(2) * roll(12) }, () => cells[roll(cells.length)]);
      const layout = makeLayout(shape, null, {
        rule,
        wrap: shape.map(() => roll(3) === 0),
        locked: some(),
      });
      const { incidence, idle } = layout;
      const noCells = makeLayout(shape, null, { locked: some() }).idle;
      fc.pre(incidence.kind === "stencil");
      const plan = withArena((arena) =>
        draftChase(arena, matrixToPeel(arena, layout, noCells), layout, noCells, Infinity),
      );
      expect(minCore(incidence, noCells, idle).side).toBeLessThanOrEqual(
        Math.min(plan.cells.core, plan.buttons.core),
      );
    }),
    { numRuns: 3000 },
  );
});
