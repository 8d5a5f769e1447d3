import fc from "fast-check";
import { expect, test } from "vitest";
import { totalOf } from "../../src/display/sizes.ts";
import { Board } from "../../src/index.ts";
import { resume, savedOf } from "../../src/playground/hooks/saved-game.ts";
import { adviceFor } from "../../src/playground/model/advice.ts";
import { firstCell } from "../../src/playground/model/boards.ts";
import { press, startGame, withResult } from "../../src/playground/model/game.ts";
import { newLevel } from "../../src/playground/model/level.ts";
import { writeLink } from "../../src/playground/model/link.ts";
import { nearestSolvable } from "../../src/playground/model/nearest.ts";
import { PRESETS } from "../../src/playground/model/presets.ts";
import { timeLeft } from "../../src/playground/model/progress.ts";
import { proofInWords } from "../../src/playground/model/proof.ts";
import {
  canUndo,
  changed,
  chooseDrawnRule,
  chooseGoal,
  chooseRule,
  chooseTool,
  edit,
  fillHoles,
  found,
  messageOf,
  open,
  openSession,
  pressCell,
  redo,
  refit,
  report,
  restart,
  searchWanted,
  spread,
  step,
  stopSearch,
  toggleHelp,
  touch,
  undo,
} from "../../src/playground/model/session.ts";
import { RULE_LABELS, withShape } from "../../src/playground/model/setup.ts";

const setupOf = (start, rest) => ({ start, rule: "cross", wrap: false, colors: 2, goal: "off", ...rest });
const cellsOf = (shape) => fc.array(fc.tuple(...shape.map((side) => fc.nat(side - 1))), { maxLength: 12 });
const scrambled = (shape, colors, cells) =>
  cells.reduce((game, cell) => press(game, cell), startGame(setupOf(Board.filled(shape, 0), { colors })))
    .board;

test.each([2, 3, 4])("with %i colours, marks stay right and bounds true whatever is pressed", (colors) => {
  fc.assert(
    fc.property(cellsOf([4, 4]), cellsOf([4, 4]), (scramble, moves) => {
      const start = startGame(setupOf(scrambled([4, 4], colors, scramble), { colors }));
      const { puzzle, board, plan } = moves.reduce(
        (game, cell) => press(game, cell),
        withResult(start, start.puzzle.solve(start.board)),
      );
      expect(puzzle.apply(board, plan.presses).values()).toEqual(Array(16).fill(0));
      expect(plan.count).toBe(totalOf(plan.presses));
      expect(plan.lowerBound).toBeLessThanOrEqual(puzzle.solve(board).count);
    }),
    { numRuns: 30 },
  );
});

test("a stray press starts a new search, a marked one does not, and a late result is dropped", () => {
  const asking = changed(openSession(startGame(PRESETS[0].setup)), toggleHelp("solution"));
  const answer = found(asking.game, asking.game.puzzle.solve(asking.game.board), Infinity);
  const solved = changed(asking, answer);
  const { presses } = solved.game.plan;
  const stray = [0, 1, 2, 3, 4].map((column) => [0, column]).find((cell) => !presses.get(cell));
  expect(searchWanted(changed(solved, pressCell(firstCell(presses))))).toBe(0);
  expect(searchWanted(changed(solved, pressCell(stray)))).toBe(Infinity);
  expect(changed(changed(asking, pressCell(stray)), answer).game.plan).toBeUndefined();
});

test.each([
  [[5, 5], 2],
  [[4, 4], 2],
  [[2, 6], 2],
  [[3, 7, 7], 2],
  [[5, 5], 3],
  [[4, 4], 4],
])("following the hand method wins on %j with %i colours", (shape, colors) => {
  fc.assert(
    fc.property(cellsOf(shape), (scramble) => {
      const game = startGame(setupOf(scrambled(shape, colors, scramble), { colors }));
      let session = changed(openSession(game), toggleHelp("hand"));
      const stages = [];
      while (!session.game.won && stages.length < 1000) {
        const { marks, hand } = adviceFor(session, 0);
        stages.push(hand.name);
        session = changed(session, pressCell(firstCell(marks.board)));
      }
      expect(session.game.board.values().some(Boolean)).toBe(false);
      expect(stages.join("")).toMatch(/^(chase)*(top)*(finish)*$/);
    }),
    { numRuns: 10 },
  );
});

test("the hand method says so when no top row clears the last", () => {
  const game = startGame(setupOf(Board.filled([5, 5], 0).with([4, 0], 1)));
  expect(adviceFor(changed(openSession(game), toggleHelp("hand")), 0).tone).toBe("impossible");
});

test("levels get longer with difficulty, up to the 6 presses that the Flip Game allows", () => {
  const game = startGame(PRESETS.find(({ name }) => name === "Flip Game").setup);
  const levels = ["easy", "medium", "hard"].map((difficulty) => newLevel(game, difficulty));
  expect(levels.map(({ board }) => game.puzzle.solve(board, { goal: "uniform" }).count)).toEqual([2, 5, 6]);
  expect(levels.map(({ par }) => par)).toEqual([2, 5, 6]);
});

test("a change of size keeps the lights, the goal and a drawn rule", () => {
  const rest = { goal: Board.from("01/00"), rule: { offsets: [[0, 1]] } };
  const cube = withShape(setupOf(Board.from("1_/01"), rest), [2, 1, 3]);
  expect(cube.start.toArray()).toEqual([[[1, null, 0]], [[0, 0, 0]]]);
  expect(cube.goal.toArray()).toEqual([[[0, 1, 0]], [[0, 0, 0]]]);
  expect(cube.rule).toEqual({ offsets: [[0, 0, 1]] });
  expect(withShape(cube, [2, 2]).rule).toEqual(rest.rule);
});

test("a refused change says why and loses nothing", () => {
  const before = openSession(startGame(PRESETS[0].setup));
  const refused = changed(
    before,
    edit((setup) => withShape(setup, [2000, 2000, 2000])),
  );
  expect(refused).toEqual({ ...before, problem: expect.stringContaining("more than this page draws") });
});

test("a puzzle that has no levels says what to change", () => {
  const game = startGame(setupOf(Board.filled([1, 1], 0), { goal: "uniform" }));
  for (const difficulty of ["easy", "hard", "any"])
    expect(() => newLevel(game, difficulty)).toThrow(/no levels.*larger board/);
});

const sessionOn = (text, rest) => openSession(startGame(setupOf(Board.from(text), rest)));

test.each(["solution", "hint", "hand"])("asking for %s while editing lets a click press and win", (help) => {
  const asked = [chooseTool("lights"), toggleHelp(help)].reduce(changed, sessionOn("010/111/010"));
  expect(adviceFor(changed(asked, touch("start", [1, 1])), 0).title).toBe("Solved in 1 move");
  expect(changed(asked, chooseTool("holes")).help).toBe("none");
});

test("a drawn goal starts under Edit, and a click in play leaves it alone", () => {
  const drawn = [chooseGoal("drawn"), touch("goal", [0, 1])].reduce(changed, sessionOn("11/00"));
  expect(drawn.game.setup.goal.values()).toEqual([0, 1, 0, 0]);
  const playing = changed(drawn, chooseTool("play"));
  expect(changed(playing, touch("goal", [0, 0]))).toBe(playing);
});

test("undo and redo take a refusal away", () => {
  const undone = [pressCell([0, 0]), report("No."), undo].reduce(changed, sessionOn("11/00"));
  expect(undone.problem).toBeUndefined();
  expect([report("No."), redo].reduce(changed, undone).problem).toBeUndefined();
});

test.each([
  [0, "Not proven shortest. "],
  [1, "Not proven shortest: at least 1 is needed. "],
  [2, "Not proven shortest: at least 2 are needed. "],
])("a lower bound of %i reads “%s”", (lowerBound, words) => {
  const session = changed(sessionOn("11/00"), toggleHelp("solution"));
  const game = { ...session.game, plan: { presses: Board.from("11/10"), count: 3, lowerBound } };
  expect(adviceFor({ ...session, game }, 0).detail).toContain(words);
});

test.each([
  [0, 2, undefined, "Searching…"],
  [0, 5, undefined, undefined],
  [1e-12, 5, undefined, undefined],
  [0.25, 10, undefined, "Searching…"],
  [0.25, 10, 30, "About 30 seconds left"],
])(
  "a search with %d done after %i s, and a steady estimate of %s, has left: %s",
  (fraction, seconds, secondsLeft, words) => {
    expect(timeLeft({ fraction, seconds, secondsLeft })).toBe(words);
  },
);

const after = (session, ...changes) => changes.reduce(changed, session);
const textOf = (board) =>
  board
    .values()
    .map((value) => value ?? "_")
    .join("");
const answered = (session) =>
  changed(
    session,
    found(
      session.game,
      session.game.puzzle.solve(session.game.board, { goal: session.game.setup.goal }),
      Infinity,
    ),
  );

test.each([
  ["Play", chooseTool("play")],
  ["Hint", toggleHelp("hint")],
])("after %s, Undo stops at the board that was entered, and Edit goes further", (_, leave) => {
  const entered = after(sessionOn("00/00"), chooseTool("lights"), touch("start", [0, 0]), leave);
  expect(canUndo(entered)).toBe(false);
  const undone = after(entered, pressCell([1, 1]), undo, undo, undo);
  expect(textOf(undone.game.board)).toBe("1000");
  expect(textOf(after(undone, chooseTool("lights"), undo).game.board)).toBe("0000");
});

test("Undo takes back the opening of a puzzle, until that has been played", () => {
  const opened = after(sessionOn("10/00"), open(sessionOn("111").game));
  expect(textOf(after(opened, undo).game.board)).toBe("1000");
  expect(textOf(after(opened, pressCell([0]), undo, undo).game.board)).toBe("111");
});

test("stepping the size or the colours down and up again loses nothing", () => {
  const rule = { offsets: [[0, 1]] };
  const before = sessionOn("12/_2", { colors: 3, goal: Board.from("20/1_"), rule });
  const cut = after(before, refit({ shape: [1, 2] }), refit({ colors: 2 }));
  expect([cut.game.board, cut.game.setup.goal].map(textOf)).toEqual(["11", "10"]);
  const { setup } = after(cut, refit({ shape: [2, 2] }), refit({ colors: 3 })).game;
  expect([setup.start, setup.goal].map(textOf)).toEqual(["12_2", "201_"]);
  expect(textOf(after(cut, pressCell([0, 0]), refit({ shape: [1, 3] })).game.board)).toBe("100");
});

test("a drawn goal and a drawn rule come back after named ones", () => {
  const drawn = sessionOn("00/00", { goal: Board.from("1_/01"), rule: { offsets: [[0, 1]] } });
  const named = after(drawn, chooseGoal("on"), chooseGoal("off"), chooseRule("king"), chooseRule("cross"));
  const { goal, rule } = after(named, chooseGoal("drawn"), chooseDrawnRule([[0, 0]])).game.setup;
  expect([textOf(goal), rule]).toEqual(["1_01", { offsets: [[0, 1]] }]);
  const cube = after(named, refit({ shape: [2, 1, 2] }), chooseGoal("drawn"), chooseDrawnRule([])).game.setup;
  expect([textOf(cube.goal), cube.rule]).toEqual(["1_00", { offsets: [[0, 0, 1]] }]);
});

test.each([
  { rule: "king", wrap: true, onlyLit: true },
  { rule: { offsets: [[0, 0, 1]] }, wrap: true },
  { rule: { buttons: Array.from({ length: 12 }, (_, i) => [i]) } },
])("passing through every rule and back loses nothing of %j", (rest) => {
  const before = sessionOn("2x2x3\n101\n01_\n\n110\n001", {
    goal: Board.from("2x2x3\n111\n000\n\n0_0\n101"),
    ...rest,
  });
  const back = typeof rest.rule === "string" ? chooseRule(rest.rule) : chooseDrawnRule([]);
  const passed = after(before, ...Object.keys(RULE_LABELS).map(chooseRule));
  expect(passed.game.board.shape).toEqual([6, 2, 2]);
  expect(writeLink(after(passed, back).game)).toBe(writeLink(before.game));
});

test.each([{ offsets: [[0, 1]] }, { buttons: [[0], [0, 1], [], [3]] }])(
  "a reload keeps the tool, and %j put aside",
  (rule) => {
    const before = sessionOn("10/00", { goal: Board.from("1_/01"), rule });
    const left = after(before, chooseGoal("on"), chooseRule("king"), chooseTool("holes"));
    const back = after(sessionOn("1"), resume(JSON.parse(JSON.stringify(savedOf(left, "")))));
    expect(back.tool).toBe("holes");
    expect(writeLink(after(back, chooseGoal("drawn"), chooseDrawnRule([])).game)).toBe(
      writeLink(before.game),
    );
  },
);

test("what Stop kept survives a stray press, Undo and Restart, and no search starts unasked", () => {
  const asking = after(sessionOn("010/111/010"), pressCell([0, 0]), toggleHelp("solution"));
  const best = { solvable: true, presses: Board.from("100/010/000"), count: 2, lowerBound: 0 };
  const stopped = after(asking, found(asking.game, best, 0), stopSearch);
  for (const changes of [[restart], [undo], [pressCell([2, 2]), restart]]) {
    const session = after(stopped, ...changes);
    expect([textOf(session.game.plan.presses), searchWanted(session)]).toEqual(["000010000", 0]);
  }
  expect(searchWanted(after(stopped, pressCell([2, 2])))).toBe(0);
  expect(searchWanted(after(stopped, toggleHelp("solution"), toggleHelp("solution")))).toBe(Infinity);
});

test.each(["Lights Out", "3D 7×7×3"])(
  "the guide takes %s through its table, and a slip never sends it back",
  (name) => {
    let session = after(
      openSession(startGame(PRESETS.find((each) => each.name === name).setup)),
      toggleHelp("hand"),
    );
    const stage = () => adviceFor(session, 0).hand.name;
    const stages = new Set();
    for (; !session.game.won; session = changed(session, step)) {
      stages.add(stage());
      const { shape } = session.game.board;
      for (const slip of [shape.map(() => 0), shape.map((side) => side - 1)]) {
        const [before, isMarked] = [stage(), adviceFor(session, 0).marks.board.get(slip) > 0];
        if (isMarked) continue;
        session = changed(session, pressCell(slip));
        expect(session.remark).toContain("not marked");
        session = changed(session, pressCell(slip));
        expect(stage()).toBe(before);
      }
    }
    expect([...stages]).toEqual(["chase", "top", "finish"]);
  },
);

test.each([
  [[4, 4], 2, "uniform"],
  [[5, 5], 2, "off"],
  [[5, 5], 3, "off"],
  [[19, 19], 2, "off"],
  [[30, 30], 2, "off"],
])("on a scrambled %j board of %i colours, the mistyped cell is always marked", (shape, colors, goal) => {
  const { puzzle } = startGame(setupOf(Board.filled(shape, 0), { colors }));
  const slips = fc.tuple(fc.nat(), fc.tuple(...shape.map((side) => fc.nat(side - 1))));
  const property = fc.property(slips, ([seed, cell]) => {
    const right = puzzle.generate({ seed, goal });
    const typed = right.with(cell, (right.get(cell) + 1) % colors);
    fc.pre(!puzzle.solve(typed, { goal, timeLimit: 0 }).solvable);
    expect(nearestSolvable(startGame(setupOf(typed, { colors, goal }))).suspects).toContainEqual(cell);
  });
  fc.assert(property, { seed: 1, numRuns: 8 });
});

test("a message ends in one stop", () => {
  expect(["did you mean goal?", "no.", "no"].map(messageOf)).toEqual(["Did you mean goal?", "No.", "No."]);
});

test("Fill all holes fills the goal's too", () => {
  const { setup } = after(sessionOn("1_/00", { goal: Board.from("11/_0") }), fillHoles).game;
  expect([setup.start, setup.goal].map(textOf)).toEqual(["1000", "1100"]);
});

test.each([
  ["lights", 0, "11_1"],
  ["lights", 1, "00_0"],
  ["holes", 0, "____"],
  ["holes", 2, "0100"],
])("a drag in %s from cell %i paints %s, as one step to undo", (tool, column, painted) => {
  const row = [0, 1, 2, 3].map((each) => [0, each]);
  const before = after(openSession(startGame(setupOf(Board.from([[0, 1, null, 0]])))), chooseTool(tool));
  const dragged = after(
    before,
    touch("start", row[column]),
    ...row.map((cell) => spread("start", row[column], [cell])),
  );
  expect(textOf(dragged.game.board)).toBe(painted);
  expect(textOf(after(dragged, undo).game.board)).toBe("01_0");
});

test("Step with no help showing presses one cell for each time that it is asked, and marks none", () => {
  const waiting = after(sessionOn("110/101/011"), step);
  expect([waiting.game.moves, searchWanted(waiting)]).toEqual([0, 1000]);
  const once = answered(waiting);
  expect(textOf(once.game.board)).toBe("000001011");
  expect(adviceFor(once, 0)).toMatchObject({ title: "Pressed row 1, column 1", marks: undefined });
  expect(after(once, step).game.won).toBe(true);
  expect(answered(after(waiting, step, step)).game).toMatchObject({ won: true, moves: 2 });
  expect(answered(after(waiting, pressCell([1, 1]))).game.moves).toBe(1);
});

const EVEN = "Every press flips an even number of the marked cells.";
test.each([
  [[1, 0], {}, `${EVEN} One of them is lit, so they can never all be off.`],
  [[1, 0], { goal: "on" }, `${EVEN} One of them is off, so they can never all be lit.`],
  [
    [0, 0],
    { goal: Board.from([[0, 1]]) },
    "One of them differs from the goal, so they can never all match it.",
  ],
  [[1, 0], { goal: "uniform" }, "never all be off. The other colour has such a proof too."],
  [[1, 1, 0, 1, 0], {}, `${EVEN} 3 of them are lit, an odd number, so they can never all be off.`],
])("Step on %j with %j says why there is no solution", (row, rest, words) => {
  const session = answered(after(openSession(startGame(setupOf(Board.from([row]), rest))), step));
  expect(adviceFor(session, 0).detail).toContain(words);
});

test("with more colours, the proof gives the remainder that is and the one that is needed", () => {
  const { game } = sessionOn("21/00", { colors: 3 });
  expect(proofInWords(game, Board.from("12/00"), 1)).toMatch(
    /divide by 3.*It is 1 and would have to be 0, so they can never all be 1/,
  );
});

test("the guide starts at its first step, even where one chase is enough", () => {
  const start = scrambled([3, 7, 7], 2, [[1, 3, 3]]);
  const { hand, detail } = adviceFor(after(openSession(startGame(setupOf(start))), toggleHelp("hand")), 0);
  expect([hand.name, detail]).toEqual(["chase", expect.stringMatching(/every layer.*the cell under it/)]);
});

test("the chase table keeps its ticks to the end", () => {
  let session = after(sessionOn("00000/00000/00000/00000/10001"), toggleHelp("hand"));
  const { lines } = adviceFor(session, 0).hand;
  expect(lines).toHaveLength(1);
  for (; !session.game.won; session = changed(session, step))
    expect(adviceFor(session, 0).hand.lines).toEqual(lines);
});

test("with three colours the guide names no table", () => {
  const guided = after(sessionOn("000/000/100", { colors: 3 }), toggleHelp("hand"));
  expect(adviceFor(guided, 0)).toMatchObject({
    hand: { name: "top" },
    detail: expect.not.stringContaining("table"),
  });
});

test("a puzzle that is too large to solve says what to change", () => {
  const huge = edit(() => setupOf(Board.filled([150, 150, 150], 1), { rule: "knight", colors: 3 }));
  expect(after(sessionOn("10"), huge).problem).toMatch(/too large.*try fewer rows.*the limit is/);
});
