import { expect, test } from "vitest";
import { Board, Puzzle } from "../../src/index.ts";
import { press, startGame } from "../../src/playground/model/game.ts";
import { readLink, writeLink } from "../../src/playground/model/link.ts";
import { fieldsNamedIn, linkIn, paste } from "../../src/playground/model/paste.ts";
import { PRESETS } from "../../src/playground/model/presets.ts";
import { openSession, pressCell } from "../../src/playground/model/session.ts";

function pasted(text, { place = "start", preset = "Lights Out", ...fields } = {}) {
  const session = openSession(startGame(PRESETS.find(({ name }) => name === preset).setup));
  return paste(place, { text, size: "", on: "", colors: 2, ...fields })(session);
}

test("a pasted board brings its own size", () => {
  expect(pasted("101").game.board.toArray()).toEqual([[1, 0, 1]]);
  expect(pasted("OXXO", { size: "2 × 2", on: "X" }).game.board.values()).toEqual([0, 1, 1, 0]);
  expect(() => pasted("OX\nXO")).toThrow(/line 1, column 1: .* with the Lit symbol field/);
  expect(() => pasted("1001", { size: "big" })).toThrow(/such as 5x5/);
});

test.each([
  ["row", [1, 0], "000111"],
  ["column", [0, 1], "010010"],
  ["rows-and-columns", [4], "001001"],
  [{ tiles: ["+|+", "+++"], legend: { "+": "cross", "|": "column" } }, [0, 1], "010010"],
])("a pasted puzzle keeps the rule %j", (rule, button, after) => {
  const { game } = pasted(JSON.stringify({ board: ["000", "000"], rule }));
  expect(press(game, button).board.values().join("")).toBe(after);
});

test("only the Colours field changes the colours", () => {
  const text = "1 0 1\n0 1 7\n1 1 1";
  expect(() => pasted(text)).toThrow(/line 2, column 5: found 7.* the Colours field to 8/);
  const { board, setup } = pasted(text, { colors: 9 }).game;
  expect([board.get([1, 2]), setup.colors]).toEqual([7, 9]);
});

test("a paste says so when the board or goal that stays is refitted", () => {
  const square = "00000/00000/00000/00000/11111";
  expect(pasted("10/01", { place: "goal" }).problem).toMatch(/board was cleared and resized from 5×5 to 2×2/);
  expect(pasted("10/01", { place: "goal" }).game.board.values()).toEqual([0, 0, 0, 0]);
  expect(pasted("10/01", { place: "goal", preset: "Cube" }).problem).toMatch(/to Cross, and the board was/);
  expect(pasted("10/01", { preset: "Reach a pattern" }).problem).toMatch(/goal was resized from 7×7 to 2×2/);
  expect(pasted(square, { place: "goal", preset: "Three colours" }).problem).toMatch(/to 2 colours/);
  expect(pasted(square, { place: "goal" }).problem).toBeUndefined();
  expect(pasted("10/01").problem).toBeUndefined();
});

test("a row sets the dials, and a grid leaves their settings behind", () => {
  const onDials = (text, colors) => pasted(text, { preset: "Switches and dials", colors }).game.setup;
  expect(onDials("1 2 3 0 1", 4)).toMatchObject({ rule: { names: [..."NESW"] }, goal: "uniform" });
  expect(onDials("10/01", 2)).toMatchObject({ rule: "cross", goal: "off" });
});

test("an edge list is a graph with every cell lit", () => {
  const text = "5 4\n1 2\n2 3\n3 4\n2 5";
  expect(() => pasted(text, { isGraph: true })).toThrow(/counts.*the First line field/);
  const { game } = pasted(text, { isGraph: true, header: true });
  expect(game.setup.rule.switches.map(({ turns }) => turns.join("")).join()).toBe(
    "11000,11101,01110,00110,01001",
  );
  expect(game.board.values()).toEqual([1, 1, 1, 1, 1]);
  expect(() => pasted("1 2\n2 x", { isGraph: true })).toThrow(/^line 2: found "2 x", but expected an edge/);
  expect(() => pasted("1 99999999999", { isGraph: true })).toThrow(/more than this page draws/);
});

test("a pasted link is opened, and a board of # is not taken for one", () => {
  const fragment = "v=1&size=1x2&rule=king&goal=on&board=10";
  for (const text of [
    fragment,
    `#${fragment}`,
    ` https://example.org/play/#${fragment}\n`,
    `(https://example.org/#${fragment}).`,
    encodeURIComponent(`https://example.org/#${fragment}`),
  ])
    expect(pasted(text).game.setup).toMatchObject({ rule: "king", goal: "on" });
  expect(() => pasted("#v=1&size=0")).toThrow(/link cannot be opened/);
  expect(linkIn("#.#/.#.")).toBeUndefined();
});

const FLIP_GAME = { preset: "Flip Game" };

test.each([
  ["quoted CSV", '"0";"1";"0"\r\n"1";"1";"1"\r\n'],
  ["NumPy in a code block", "```\narray([[0., 1., 0.],\n       [1., 1., 1.]])\n```"],
])("%s is a board, and the puzzle keeps its goal", (_, text) => {
  const { board, setup } = pasted(text, FLIP_GAME).game;
  expect([board.toString(), setup.goal]).toEqual(["2x3\n010\n111", "uniform"]);
});

test("a JSON job is a whole puzzle, and the Colours field only fills in for it", () => {
  const job = { board: "102/011", colors: 3, rule: "king", wrap: [true, true], goal: "111/22_" };
  const { setup } = pasted(JSON.stringify(job)).game;
  expect(setup).toMatchObject({ colors: 3, rule: "king", wrap: true });
  expect([setup.start.values(), setup.goal.values()]).toEqual([
    [1, 0, 2, 0, 1, 1],
    [1, 1, 1, 2, 2, null],
  ]);
  const bare = pasted('{"board": "13/00"}', { ...FLIP_GAME, colors: 4 }).game.setup;
  expect(bare).toMatchObject({ colors: 4, rule: "cross", wrap: false, goal: "off" });
  const asGoal = pasted('{"board": "10/01", "rule": "king"}', { place: "goal" }).game.setup;
  expect([asGoal.rule, asGoal.goal.values()]).toEqual(["cross", [1, 0, 0, 1]]);
});

test("a job on one axis is played as a row, and has a link", () => {
  const { game } = pasted('{"board": "011", "rule": {"offsets": [[0], [1]]}, "goal": "110"}');
  expect(press(game, [0, 1]).board.toArray()).toEqual([[0, 0, 0]]);
  expect(readLink(writeLink(game)).setup.goal.toArray()).toEqual([[1, 1, 0]]);
});

test("a game ID with crosses is won as in the game, whatever the page was set to", () => {
  const { game } = pasted("3x3:d074191345d1644c17058,5d0", { ...FLIP_GAME, colors: 3 });
  expect(game.setup).toMatchObject({ rule: "cross", colors: 2, goal: "off" });
  expect([game.won, press(game, [1, 1]).won]).toEqual([false, true]);
  // Three wide and two high: the rows of its matrix are 110100, 111010, 011001, 100110, 010111 and 001011.
  expect(pasted("3x2:d3a6665cb,d0").game.board.toString()).toBe("2x3\n110\n100");
});

/** The game that a paste gives, by way of its link. */
const linked = (text, fields = {}) => readLink(writeLink(pasted(text, fields).game));

test.each([
  { board: "100/01_", locked: [[0, 1]] },
  { board: "100/010/001", wrap: [true, false] },
  {
    board: "1000/0102",
    colors: 3,
    rule: {
      offsets: [
        [0, 0],
        [0, 3],
        [1, 0],
      ],
    },
  },
  { board: "10100", wrap: true },
  { board: "10100", rule: "lines" },
  { board: "10/01", rule: { edges: [[0, 3]] } },
  { board: "_10/101/01_", rule: "hex" },
  { board: "100100", shape: [6, 1, 1], rule: "cube" },
])("each cell of %j is pressed as the library presses it", ({ board, shape, ...options }) => {
  const start = Board.from(board, { shape });
  const puzzle = new Puzzle(start, options);
  const game = linked(JSON.stringify({ board: start, ...options }));
  for (const cell of Board.filled(start.shape, 1).cells()) {
    if (start.get(cell) === null) continue;
    const pressed = pressCell(cell.length === 1 ? [0, ...cell] : cell)(openSession(game));
    if (`${options.locked}` === `${cell}`) expect(pressed.remark).toBe("Row 1, column 2 is locked.");
    else expect(pressed.game.board.values()).toEqual(puzzle.press(start, cell).values());
  }
});

test("a game ID with random shapes keeps its grid", () => {
  // The rows of its matrix are 100000, 010001, 001000, 000100, 000010 and 000001.
  const game = linked("3x2:811204081,44");
  expect([game.board.toString(), press(game, [0, 1]).won]).toEqual(["2x3\n010\n001", true]);
});

test("listed buttons, graphs, costs and two-way buttons become switches", () => {
  const turns = (text) => linked(text).setup.rule.switches.map((each) => each.turns.join(""));
  expect(turns("[#.#] (0,1) (1,2) (2)")).toEqual(["110", "011", "001"]);
  expect(linked("[#.#] (0,1) (1,2) (2)").setup.goal.values()).toEqual([1, 0, 1]);
  expect(turns('{"board": "101", "rule": {"edges": [[0, 2]]}}')).toEqual(["101", "010", "101"]);
  const job = {
    board: "NW",
    symbols: "NESW",
    rule: {
      matrix: [
        [1, -1],
        [0, 2],
      ],
    },
    costs: [3, 0],
    locked: [[1]],
    twoWay: true,
  };
  expect(linked(JSON.stringify(job)).setup.rule).toEqual({
    switches: [
      { turns: [1, -1], cost: 3, locked: false },
      { turns: [0, 2], cost: 0, locked: true },
    ],
    twoWay: true,
    names: ["N", "E", "S", "W"],
  });
  const { switches } = linked('{"board": "1_/01", "costs": [[2, null], [3, 4]]}').setup.rule;
  expect(switches.map(({ cost, locked }) => locked || cost)).toEqual([2, true, 3, 4]);
});

test("hexagons, symbols and one puzzle of several are read as the fields say", () => {
  const { board, setup } = pasted(" 1 0\n1 0 1\n 0 1", { hexagons: true }).game;
  expect([board.toString(), setup.rule]).toEqual(["3x3\n_10\n101\n01_", "hex"]);
  expect(() => pasted(" 1 0\n1 0 1\n 0 1")).toThrow(/the Hexagons box/);
  const dials = pasted("W N N E S", { symbols: "NESW", preset: "Switches and dials" }).game;
  expect([dials.board.values(), dials.setup.rule.switches.length]).toEqual([[3, 0, 0, 1, 2], 5]);
  expect(pasted("10/01", { preset: "Cube" }).problem).toMatch(/rule was changed to Cross/);
  for (const text of ["10\n01\n\n11\n01", '{"levels": [{"grid": ["10", "01"]}, {"grid": ["11", "01"]}]}']) {
    expect(() => pasted(text)).toThrow(/Puzzle number field/);
    expect(pasted(text, { number: 2 }).game.board.values()).toEqual([1, 1, 0, 1]);
    expect(() => pasted(text, { number: 3 })).toThrow("found 2 puzzles, so there is no number 3");
  }
});

test.each([
  [`[${".".repeat(101)}] (0,1)`, /101 dials, but this page plays up to 100; the flipsolve command/],
  [`{"board": "${"1".repeat(1025)}", "wrap": true}`, /1,025 cells with this rule/],
  ['{"board": "10/01", "rule": "rook"}', /rule is "rook"/],
  ['{"board": "10", "goals": "on"}', /did you mean goal/],
  ['{"board": "10"}\n{"board": "01"}', /several puzzles/],
  ["\n5x5c#1234", /^line 2: found a random seed/],
])("bad paste %# is refused", (text, message) => {
  expect(() => pasted(text)).toThrow(message);
});

test("a text with two readings names the field that settles it", () => {
  const table = "0,1,2\n1,1,0\n1,0,2";
  const levels = '[{"size": 2, "on": [1, 2]}]';
  const asks = (text, fields) => {
    try {
      return pasted(text, fields).game.board.values();
    } catch (error) {
      return fieldsNamedIn(error.message);
    }
  };
  expect(asks(table, { colors: 3 })).toEqual(["header"]);
  expect(asks(table, { colors: 3, header: true })).toEqual([1, 1, 0, 1, 0, 2]);
  expect(asks(levels)).toEqual(["keys"]);
  expect(asks(levels, { keys: "lit=on" })).toEqual(["from"]);
  expect(asks(levels, { keys: "lit=on", from: 1 })).toEqual([1, 1, 0, 0]);
});
