import fc from "fast-check";
import { expect, test } from "vitest";
import { geometryOf } from "../../src/display/geometry.ts";
import { Board } from "../../src/index.ts";
import { countColor, MARK } from "../../src/playground/board/palette.ts";
import { moved } from "../../src/playground/board/scene.ts";
import { adviceFor } from "../../src/playground/model/advice.ts";
import { costOf, isShortest, press, startGame, withResult } from "../../src/playground/model/game.ts";
import { readLink, writeLink } from "../../src/playground/model/link.ts";
import { nearestSolvable, repaired } from "../../src/playground/model/nearest.ts";
import { PRESETS } from "../../src/playground/model/presets.ts";
import { changed, openSession, refit, step } from "../../src/playground/model/session.ts";
import { withNames } from "../../src/playground/model/switches.ts";

const DIALS = PRESETS.find(({ name }) => name === "Switches and dials").setup;
const three = (item) => fc.array(item, { minLength: 3, maxLength: 3 });
const puzzles = fc
  .record({
    colors: fc.integer({ min: 2, max: 5 }),
    dials: three(fc.nat(59)),
    switches: three(
      fc.record({
        turns: three(fc.integer({ min: -2, max: 2 })),
        cost: fc.nat(4),
        locked: fc.nat(4).map((n) => n === 4),
      }),
    ),
    twoWay: fc.boolean(),
    goal: fc.constantFrom("off", "on", "uniform"),
  })
  .map(({ colors, dials, switches, twoWay, goal }) => ({
    start: Board.from([dials.map((value) => value % colors)]),
    rule: { switches, twoWay },
    wrap: false,
    colors,
    goal,
  }));

/** By trying every way to press: the least cost of a solution, and the fewest dials that can be left wrong. */
function tryAll({ start, rule: { switches, twoWay }, colors, goal }) {
  let [cost, wrong] = [Infinity, Infinity];
  for (let code = 0; code < colors ** 3; code++) {
    const times = switches.map(({ locked }, i) => (locked ? 0 : Math.floor(code / colors ** i) % colors));
    const end = start
      .values()
      .map(
        (value, dial) =>
          switches.reduce((sum, { turns }, i) => sum + times[i] * turns[dial], value + 60) % colors,
      );
    const targets = { off: [0], on: [1], uniform: end }[goal];
    const left = Math.min(...targets.map((target) => end.filter((value) => value !== target).length));
    const paid = times.reduce(
      (sum, n, i) => sum + switches[i].cost * (twoWay ? Math.min(n, colors - n) : n),
      0,
    );
    wrong = Math.min(wrong, left);
    if (left === 0) cost = Math.min(cost, paid);
  }
  return { cost, wrong };
}

const searched = (game) => withResult(game, game.puzzle.solve(game.board, { goal: game.setup.goal }));

test("switches get the cheapest answer and Step plays it, or else the fewest dials to check", () => {
  const seen = new Set();
  const property = fc.property(puzzles, (setup) => {
    const { cost, wrong } = tryAll(setup);
    const game = searched(readLink(writeLink(startGame(setup))));
    seen.add(wrong === 0);
    if (wrong > 0) {
      const correction = nearestSolvable(game);
      expect([correction.size, correction.isFewest]).toEqual([wrong, true]);
      expect(correction.repairs.length).toBeGreaterThanOrEqual(wrong === 1 ? correction.suspects.length : 1);
      for (const repair of correction.repairs)
        expect(tryAll({ ...setup, start: repaired(game.board, repair) }).wrong).toBe(0);
      return;
    }
    expect(costOf(game.plan)).toBe(cost);
    let session = openSession(game);
    for (let left = game.plan.count; left > 0; left--) session = changed(session, step);
    expect([session.game.won, isShortest(session.game.plan)]).toEqual([true, true]);
    expect(readLink(writeLink(session.game))).toMatchObject({ won: true, moves: session.game.moves });
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
  expect(seen.size).toBe(2);
});

test("after any press, the plan still wins and its bound still holds", () => {
  const property = fc.property(puzzles, fc.nat(2), fc.boolean(), (setup, button, back) => {
    const before = searched(startGame(setup));
    fc.pre(before.plan !== undefined && !setup.rule.switches[button].locked);
    const { board, plan } = press(before, [button], back && setup.rule.twoWay ? -1 : 1);
    const rest = { ...setup, start: board };
    expect(startGame(rest, plan.presses).won).toBe(true);
    expect(plan.lowerBound).toBeLessThanOrEqual(tryAll(rest).cost);
    expect(costOf(plan)).toBeGreaterThanOrEqual(tryAll(rest).cost);
  });
  fc.assert(property, { seed: 1 });
});

test("the list says how often and which way", () => {
  const presses = Board.from([1, 0, 2, 3, 0]);
  const pressList = (setup) => {
    const game = { ...startGame(setup), plan: { presses, count: 6, lowerBound: 6 } };
    return adviceFor({ ...openSession(game), help: "solution" }, 0).list;
  };
  expect(pressList(DIALS)).toEqual(["Switch 1: once", "Switch 3: twice", "Switch 4: 3 times"]);
  expect(pressList({ ...DIALS, rule: { ...DIALS.rule, twoWay: true } })[2]).toBe("Switch 4: once, backwards");
});

test("stepping the counts down and up loses nothing", () => {
  const steps = [
    { switches: 2 },
    { shape: [1, 2] },
    { colors: 2 },
    { shape: [1, 5] },
    { switches: 5 },
    { colors: 4 },
  ];
  const { game } = steps.map(refit).reduce(changed, openSession(startGame(DIALS)));
  expect(writeLink(game)).toBe(writeLink(startGame(DIALS)));
});

test("new states get free names", () => {
  const named = withNames(DIALS, "1, 2, 3", 3);
  expect(changed(openSession(startGame(named)), refit({ colors: 5 })).game.setup.rule.names.join("")).toBe(
    "12345",
  );
  expect(() => withNames(DIALS, "up up")).toThrow(/different names/);
});

test.each([
  ["hex", [4, 5]],
  ["cube", [6, 2, 2]],
  ["cross", [5, 2, 3]],
])("under %s, a cell is found where it is drawn", (rule, shape) => {
  const layout = geometryOf(shape, rule);
  for (const cell of Board.filled(shape, 1).cells()) {
    const [x, y] = layout.pointOf(cell);
    for (const [dx, dy] of [
      [0.05, 0.5],
      [0.95, 0.5],
      [0.5, 0.02],
      [0.5, 0.98],
    ])
      expect(layout.cellAt(x + dx, y + dy)).toEqual(cell);
  }
  expect(layout.cellAt(-1, 0.5)).toBeUndefined();
});

test("the arrows follow the cube's net", () => {
  const scene = { board: Board.filled([6, 2, 2], 0), colors: 2, rule: "cube" };
  expect(moved(scene, [2, 0, 1], "ArrowUp")).toEqual([0, 1, 1]);
  expect(moved(scene, [2, 0, 1], "ArrowRight")).toEqual([3, 0, 0]);
  expect(moved(scene, [0, 0, 1], "ArrowRight")).toEqual([0, 0, 1]);
});

test("no two counts share a colour", () => {
  expect(new Set([MARK, ...Array.from({ length: 253 }, (_, i) => countColor(i + 2))]).size).toBe(254);
});
