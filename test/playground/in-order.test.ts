// The page's model on puzzles whose presses come in order, against a search written out here.
import fc from "fast-check";
import { expect, test } from "vitest";
import { Board } from "../../src/index.ts";
import { adviceFor } from "../../src/playground/model/advice.ts";
import { owed, startGame } from "../../src/playground/model/game.ts";
import { sequenceFor } from "../../src/playground/model/in-order.ts";
import { newLevel } from "../../src/playground/model/level.ts";
import { readLink, writeLink } from "../../src/playground/model/link.ts";
import { paste } from "../../src/playground/model/paste.ts";
import { PRESETS } from "../../src/playground/model/presets.ts";
import {
  changed,
  found,
  openSession,
  pressCell,
  refit,
  step,
  toggleHelp,
} from "../../src/playground/model/session.ts";
import { boardText, listOf, namesFor, withNames } from "../../src/playground/model/switches.ts";

const opened = (name) => openSession(startGame(PRESETS.find((preset) => preset.name === name).setup));
const FIELDS = { size: "", on: "", colors: 2 };
const pasted = (job) => paste("start", { ...FIELDS, text: JSON.stringify(job) })(opened("Lights Out"));

/** As the page does it, by way of a link. */
function answered(session) {
  const { setup, board } = readLink(writeLink(session.game));
  return changed(session, found(session.game, sequenceFor(setup, board, Infinity), Infinity));
}

/** The fewest presses to all zeros. `movesFrom` lists the boards that one press gives. */
function fewest(start, movesFrom) {
  const distances = new Map([[`${start}`, 0]]);
  for (const [key, distance] of distances) {
    const values = key.split(",").map(Number);
    if (!values.some(Boolean)) return distance;
    for (const next of movesFrom(values))
      if (!distances.has(`${next}`)) distances.set(`${next}`, distance + 1);
  }
  return undefined;
}

/** Checks the answer to a pasted job, plays it by Step, and says whether there was one. */
function isWonIn(job, count) {
  let session = answered(pasted(job));
  expect(session.game.plan?.count).toBe(count);
  for (let left = count; left > 0; left--) session = changed(session, step);
  const { won, moves } = readLink(writeLink(session.game));
  expect([won, moves]).toEqual([count !== undefined, count ?? 0]);
  return won && moves > 1;
}

const three = (item) => fc.array(item, { minLength: 3, maxLength: 3 });

test("pasted dials with stops or sizes get the fewest presses, and Step plays them", () => {
  const seen = new Set();
  const dials = three(fc.tuple(fc.integer({ min: 2, max: 5 }), fc.nat(59)));
  const turns = three(three(fc.constantFrom(0, 0, 1, -1, 1, -1, 3)));
  const property = fc.property(dials, turns, fc.boolean(), fc.boolean(), (each, matrix, stops, twoWay) => {
    const [colors, board] = [each.map(([size]) => size), each.map(([size, value]) => value % size)];
    fc.pre(stops || new Set(colors).size > 1);
    const count = fewest(board, (values) =>
      matrix
        .flatMap((row) =>
          (twoWay ? [1, -1] : [1]).map((way) => values.map((value, i) => value + way * row[i])),
        )
        .filter((next) => !stops || next.every((value, i) => value >= 0 && value < colors[i]))
        .map((next) => next.map((value, i) => (value + 60) % colors[i])),
    );
    seen.add(`${stops} ${isWonIn({ board, rule: { matrix }, colors, stops, twoWay }, count)}`);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
  expect(seen.size).toBe(4);
});

test.each([
  ["cross", ["+++", "+++"]],
  [{ tiles: ["+-+", "|++"], legend: { "+": "cross", "-": "row", "|": "column" } }, ["+-+", "|++"]],
])("under %j every 2×3 board gets the fewest presses of lit cells", (rule, tiles) => {
  const reaches = (from, to) => {
    const [down, across] = [
      Math.abs(Math.floor(from / 3) - Math.floor(to / 3)),
      Math.abs((from % 3) - (to % 3)),
    ];
    return { "+": down + across < 2, "-": down === 0, "|": across === 0 }[tiles.join("")[from]];
  };
  const wins = Array.from({ length: 64 }, (_, code) => {
    const board = [0, 1, 2, 3, 4, 5].map((i) => (code >> i) & 1);
    const count = fewest(board, (values) =>
      values.flatMap((lit, from) => (lit ? [values.map((value, to) => value ^ reaches(from, to))] : [])),
    );
    return isWonIn({ board, shape: [2, 3], rule, pressable: "lit" }, count);
  });
  expect(wins).toContain(true);
});

test("a press that is not allowed says why and changes nothing, and a stray one drops the sequence", () => {
  const sliders = answered(changed(opened("Sliders"), toggleHelp("solution")));
  const refused = changed(sliders, pressCell([1]));
  expect([refused.game, refused.remark]).toEqual([
    sliders.game,
    "Switch 2 would take dial 2 past its stop at 5.",
  ]);
  expect(adviceFor(sliders, 0).list[0]).toMatch(/^1\. Switch \d: /);
  const lit = answered(pasted({ board: "010/111/010", pressable: "lit" }));
  expect(changed(lit, pressCell([0, 0])).remark).toMatch(/^Row 1, column 1 is not lit/);
  expect([lit.game.plan.count, changed(lit, pressCell([0, 1])).game.plan]).toEqual([1, undefined]);
});

test.each([
  [{ board: [4], colors: 5, rule: { matrix: [[1]] }, stops: true, twoWay: true }, -4, "4 times, backwards"],
  [{ board: [1, 1], colors: [17, 19], rule: { matrix: [[1, 1]] } }, 17 * 19 - 1, "322 times"],
])("the mark and the hint count a whole run of presses, as the list does: %j", (job, times, words) => {
  const session = answered(changed(pasted(job), toggleHelp("solution")));
  expect([owed(session.game, [0]), adviceFor(session, 0).list]).toEqual([times, [`1. Switch 1: ${words}`]]);
  const hinted = changed(session, toggleHelp("hint"));
  expect(adviceFor(hinted, 0).title).toBe(`Switch 1: ${words}`);
  const { game, help } = changed(hinted, step);
  expect([owed(game, [0]), help]).toEqual([times - Math.sign(times), "hint"]);
});

test("the mark on a lit cell counts its run of presses", () => {
  const session = changed(pasted({ board: [[1]], colors: 4, pressable: "lit" }), toggleHelp("solution"));
  expect(adviceFor(answered(session), 0).marks.board.values()).toEqual([3]);
});

test.each([
  [{ board: "10/01", pressable: "alternating" }, /alternating.*flipsolve command/],
  [{ board: "10/01", pressable: "lit", stops: true }, /flipsolve command/],
  [{ board: "10/01", stops: true, costs: [1, 2, 3, 4] }, /found costs/],
  [{ board: "10/01", pressable: "lit", rule: "rows-and-columns" }, /not cells/],
  [{ board: "10/01", pressable: "dark" }, /pressable is "dark"/],
  [{ board: "10/01", stops: "yes" }, /stops is "yes"/],
  [{ board: "20", colors: [2, 3] }, /found 2/],
  [{ board: "1".repeat(289), pressable: "lit" }, /289 cells/],
  [{ board: "10/01", goal: 5 }, /found 5 in the goal, but expected 0 to 1/],
])("bad job %# is refused", (job, message) => {
  expect(() => pasted(job)).toThrow(message);
});

test("a hole needs no tile", () => {
  const { game } = pasted({
    board: "11/1_",
    rule: { tiles: ["-|", "|_"], legend: { "-": "row", "|": "column" } },
  });
  expect(game.setup.rule.buttons).toEqual([[0, 1], [1], [0, 2], []]);
});

test("a level for lit cells has the par of lit cells", () => {
  const { game } = pasted({ board: "111/111/111", pressable: "lit" });
  const { board, par } = newLevel(game, "hard");
  const isNear = (a, b) => Math.abs(Math.floor(a / 3) - Math.floor(b / 3)) + Math.abs((a % 3) - (b % 3)) < 2;
  const movesFrom = (values) =>
    values.flatMap((lit, a) => (lit ? [values.map((value, b) => value ^ isNear(a, b))] : []));
  expect(par).toBe(fewest(board.values(), movesFrom));
});

test("passing through the sizes of a dial loses nothing", () => {
  const before = opened("Sliders");
  const sized = [2, 7].reduce((session, size) => changed(session, refit({ sizes: [5, size, 5, 5] })), before);
  expect(sized.game.setup).toMatchObject({ colors: 7, rule: { sizes: [5, 7, 5, 5] } });
  expect(writeLink(changed(sized, refit({ sizes: [5, 5, 5, 5] })).game)).toBe(writeLink(before.game));
});

test("names with spaces are kept, copied and pasted", () => {
  const setup = withNames(
    PRESETS.find(({ name }) => name === "Switches and dials").setup,
    "red,  light blue, blue",
    3,
  );
  const text = boardText(setup, Board.from([[1, 2, 0, 1, 1]]));
  expect(text).toBe("light blue, blue, red, light blue, light blue");
  const { game } = paste("start", { ...FIELDS, text, symbols: listOf(namesFor(setup, text)) })(
    openSession(startGame(setup)),
  );
  expect([game.board.values(), game.setup.rule.names]).toEqual([
    [1, 2, 0, 1, 1],
    ["red", "light blue", "blue"],
  ]);
});
