import { expect, test } from "vitest";
import { read } from "../formats/spellings.ts";
import { workbench } from "./run.ts";

const { run } = workbench();
const PLUS = [0, 1, 0, 1, 1, 1, 0, 1, 0];
const ROWS = [
  [1, 1],
  [1, 0],
];
const levelsIn = (file) => read(JSON.stringify(file), { each: true });

test("results carry names, wrong pars are reported, and other keys get one notice", () => {
  const file = JSON.stringify({
    version: 3,
    size: 3,
    levels: [
      { id: 7, name: "Plus", par: 1, grid: PLUS, stars: 3 },
      { id: 8, par: "4", Grid: PLUS, stars: 2, timeLimit: 0, locked: true },
      { title: "Corner", par: 2, size: 4, cells: "1000000000000000" },
    ],
  });
  expect(run("--each --count", file)).toEqual({
    status: 1,
    stdout: "1\n1\nImpossible\n",
    stderr:
      'flipsolve: ignored the keys "version", "stars", "timeLimit" and "locked"\n' +
      'flipsolve: board 2 ("8"): its par is 4, but it needs 1 press\n' +
      'flipsolve: board 3 ("Corner"): its par is 2, but it has no solution\n',
  });
  expect(run("--each", file).stdout.match(/^Board.*/gm)).toEqual([
    "Board 1: Plus",
    "Board 2: 8",
    "Board 3: Corner",
  ]);
  const results = run("--each --json", file)
    .stdout.trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(results.map(({ name }) => name)).toEqual(["Plus", "8", "Corner"]);
  expect(run("--each --count --nearest", file)).toEqual({
    status: 1,
    stdout: "0\n0\n1\n",
    stderr: run("--each --count", file).stderr,
  });
  expect(run("", file).stderr).toMatch(/several puzzles.*--each/);
});

test("options beside the levels hold for all, and a level's own override them", () => {
  const levels = [
    { board: "11/11" },
    { board: "11/11" },
    { board: "11/11", rule: "cross" },
    { board: "11/11" },
  ];
  expect(run("--each --count", JSON.stringify({ rule: "king", levels })).stdout).toBe("1\n1\n4\n1\n");
});

test("names and keys stay text in a terminal", () => {
  const name = "\x1b[2J\x9b31m\u202e\n\u{e0041}é";
  const file = JSON.stringify([
    { name, [name]: 1, par: 9, board: ROWS },
    { name, board: "12/11" },
  ]);
  for (const flags of ["", "--count", "--json"]) {
    const { stdout, stderr } = run(`--each ${flags}`, file);
    expect((stdout + stderr).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cf}]/u);
    expect(stderr.trim().split("\n").length).toBe(3);
    if (flags === "--json") expect(JSON.parse(stdout.split("\n")[0]).name).toBe(name);
  }
});

test.each([
  [{ grid: ROWS }, /found "board" and "grid"/],
  [{ size: 3 }, /2x2, but expected 3x3/],
  [{ board: [1, 0, 1, 1, 0, 0] }, /no "size"/],
  [{ board: [0, 4], size: 3 }, /2 cells, but expected 3x3/],
  [{ rows: 5, cols: 5 }, /2x2, but expected 5x5/],
  [{ board: 5 }, /found no board/],
])("a level with %j is refused, and the next is read", (keys, message) => {
  const [first, second] = levelsIn([{ id: "a", board: ROWS, ...keys }, { board: ROWS }]);
  expect(first).toMatch(/board 1 \("a"\): /);
  expect(first).toMatch(message);
  expect(second).toEqual(ROWS);
});

test("a game's own keys are not taken for slips", () => {
  const keys = {
    no: 1,
    hard: true,
    stars: 3,
    unlocked: false,
    color: "#f00",
    cost: 50,
    time: 60,
    width: 640,
    lights: 3,
  };
  expect(levelsIn([{ board: ROWS, ...keys }])).toEqual([ROWS]);
});

test("a file is refused whole if it is unclear which levels or options it has", () => {
  const levels = [{ board: ROWS }];
  expect(levelsIn({ easy: levels, hard: levels })).toEqual([expect.stringMatching(/"easy" and "hard"/)]);
  expect(levelsIn({ worlds: [{ levels }] })).toEqual([
    expect.stringMatching(/no board among the keys "worlds"/),
  ]);
  expect(levelsIn({ size: 5, levels })).toEqual([expect.stringMatching(/2x2, but expected 5x5/)]);
  expect(levelsIn({ colours: 3, levels })).toEqual([expect.stringMatching(/"colours" may change/)]);
  expect(levelsIn({ board: ROWS, levels })).toEqual([expect.stringMatching(/"board" and "levels"/)]);
});

test("an array of bare boards needs a size, which says whether they are layers", () => {
  const file = JSON.stringify([ROWS, ROWS]);
  expect(run("--each --count", file)).toMatchObject({
    stdout: "",
    stderr: expect.stringContaining("--size"),
  });
  expect(read(file, { each: true, shape: [2, 2] })).toEqual([ROWS, ROWS]);
  expect(read("[[1,1,1,0],[1,1,1,0]]", { each: true, shape: [2, 2] })).toEqual([ROWS, ROWS]);
  expect(read(file, { each: true, shape: [2, 2, 2] })).toEqual([[ROWS, ROWS]]);
  expect(read(file)).toEqual([[ROWS, ROWS]]);
});

test.each([
  "stateCount",
  "endStops",
  "colours",
  "Wrap",
  "rules",
  "symbol",
  "two_way",
  "num_states",
  "colourCount",
  "isToroidal",
  "wrapEdges",
  "ruleSet",
  "targetState",
  "goalBoard",
])("the key %s is refused until --keys is given", (key) => {
  const file = JSON.stringify([{ board: ROWS }, { board: ROWS, [key]: 3 }]);
  expect(read(file, { each: true })).toEqual([expect.stringMatching(`"${key}".*\`keys\``)]);
  expect(read(file, { each: true, keys: new Map([["board", "board"]]) })).toEqual([ROWS, ROWS]);
});

test("--keys renames keys and keeps the usual ones, and an ignored par is pointed out", () => {
  const file = JSON.stringify({ rule: "king", list: [{ start: "11/11", best: 2 }] });
  expect(run("--each --count --keys board=start,par=best", file)).toEqual({
    status: 1,
    stdout: "1\n",
    stderr: "flipsolve: board 1: its par is 2, but it needs 1 press\n",
  });
  expect(run("--each --keys board=start,par=bets", file).stderr).toMatch(/no key "bets"/);
  expect(run("--each --keys bord=start", file).stderr).toMatch(/did you mean board/);
  expect(run("--each", '[{"board":"11/10","minMoves":1}]').stderr).toMatch(
    /if "minMoves" is the par.*--keys/,
  );
});

test.each([
  [[0, 1, 2], undefined, ROWS],
  [[1, 2, 3], 1, ROWS],
  [
    [2, 4],
    undefined,
    [
      [0, 1],
      [0, 1],
    ],
  ],
  [[1, 2, 3], undefined, expect.stringContaining("`from`")],
  [[1, 4], 0, expect.stringContaining("from 0 to 3")],
  [[0, 0], 0, expect.stringContaining("different numbers")],
])("the lit cells %j, from %s", (lit, from, expected) => {
  expect(read(JSON.stringify([{ size: 2, on: lit }]), { keys: new Map([["lit", "on"]]), from })).toEqual([
    expected,
  ]);
});

test("JSON may have comments and trailing commas, but strings keep theirs", () => {
  const file =
    '/* pack\n [1] */\n{ "levels": [ // easy ]\n { "name": "a,] //b", "grid": [[1,1,],[1,0],], /* } */ },\n], }\n';
  expect(run("--each", file).stdout).toMatch(/^Board 1: a,\] \/\/b\n[\s\S]*1 press/);
});
