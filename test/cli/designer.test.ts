import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Puzzle } from "../../src/index.ts";
import { allSolutions, countOf, eliminate } from "../oracle.ts";
import { root } from "../support/project.ts";
import { workbench } from "./run.ts";

const { run, output, refusal, write } = workbench();
const legend = { "+": "cross", "-": "row", "|": "column" };
const rule = { tiles: ["_+-", "+|+", "-+_"], legend };
const spec = { shape: [3, 3], rule, colors: 3, locked: [[1, 0]], holes: [0, 8] };
const job = JSON.stringify({ board: "_00/000/00_", rule, colors: 3, locked: spec.locked, goal: "uniform" });

describe("toJSON", () => {
  test.each([
    [[3], {}],
    [[2, 2], { rule: "rows-and-columns", colors: 3, twoWay: true, locked: [[1]], costs: [1, null, 2, 3] }],
    [[2], { rule: { matrix: [[1, -1]] }, colors: 5 }],
    [
      [3],
      {
        rule: {
          edges: [
            [2, 0],
            [1, 2],
          ],
        },
        locked: [[0]],
      },
    ],
    [[1, 2], { rule: { tiles: "+-", legend }, wrap: [false, true] }],
  ])("gives %j and %j back, whatever is done to either copy", (shape, options) => {
    const given = structuredClone(options);
    const puzzle = new Puzzle(shape, { wrap: undefined, ...given });
    const spoil = (value) => {
      for (const key of Object.keys(value)) {
        if (Object(value[key]) === value[key]) spoil(value[key]);
        value[key] = 7;
      }
    };
    spoil(given);
    spoil(puzzle.toJSON());
    expect(puzzle.toJSON()).toStrictEqual({ shape, ...options });
  });
});

describe("a level file", () => {
  test("from a job has its options, its holes and true pars, and passes its own check", () => {
    const text = output("generate - --presses 1-4 --number 4 --seed a --level-file", job);
    const { levels, ...options } = JSON.parse(text);
    expect(options).toEqual({ shape: [3, 3], rule, colors: 3, locked: [[1, 0]], goal: "uniform" });
    for (const { id, par, board } of levels) {
      expect([board[0][0], board[2][2], par]).toEqual([null, null, id]);
      expect(countOf(allSolutions(spec, board.flat(), "uniform")[0])).toBe(par);
    }
    expect(run("--each --count", text)).toEqual({ status: 0, stdout: "1\n2\n3\n4\n", stderr: "" });
  });

  test.each([
    "--size 3x2 --rule rows-and-columns --colors 4 --two-way --locked 1",
    "--size 3x3 --rule hex --goal 1_0/000/001 --presses 2",
    "--size 4cells --wrap --goal on",
    "--size 2x2x2 --rule column",
    "--buttons A,-B,Cx2 --symbols low,mid,high,top --goal mid",
  ])("of %s passes its own check", (flags) => {
    const text = output(`generate ${flags} --number 3 --seed 1 --level-file`);
    const stdout = JSON.parse(text)
      .levels.map(({ par }) => `${par}\n`)
      .join("");
    expect(run("--each --count", text)).toEqual({ status: 0, stdout, stderr: "" });
  });

  test("that a release wrote still opens, and its puzzle still writes the same", () => {
    const text = readFileSync(join(root, "test/fixtures/level-file.json"), "utf8");
    const { levels, goal, shape, ...options } = JSON.parse(text);
    expect(run("--each --count", text)).toEqual({ status: 0, stdout: "1\n2\n3\n4\n", stderr: "" });
    const again = output("generate - --presses 1-4 --number 4 --seed a --level-file", job);
    expect(JSON.parse(again)).toEqual({ shape, ...options, goal, levels });
  });

  test("has no unproven par", () => {
    expect(refusal("generate --size 39x39 --time-limit 0 --level-file")).toMatch(/level 1 was not proven/);
  });
});

describe("a job", () => {
  test("may be a board, whose holes and symbols are kept, or what toJSON gives", () => {
    expect(output("generate - --symbols NESW --seed 1", "_N/NN")).toMatch(/^2x2\n_ [NESW]\n[NESW] [NESW]\n$/);
    const exported = JSON.stringify(new Puzzle([4, 5], { rule: "king" }));
    expect(output("generate - --seed 1", exported)).toBe(output("generate --size 4x5 --rule king --seed 1"));
    expect(refusal("info -", '{"rule":"king"}')).toMatch(/no "board" or "shape"/);
    expect(refusal("info -", '[{"board":"10/01"},{"board":"11/01"}]')).toMatch(
      /several puzzles, but expected one/,
    );
  });

  test.each([
    [
      {
        rule,
        locked: [
          [0, 0],
          [1, 0],
        ],
      },
      6,
    ],
    [{ rule: "rows-and-columns", locked: [[0]] }, 5],
    [{ rule: "cross" }, 7],
  ])("gives info the share of its boards, holes aside: %j", (options, buttons) => {
    const board = [null, 0, 0, 0, 0, 0, 0, 0, null];
    const { nullity } = eliminate({ shape: [3, 3], holes: [0, 8], ...options }, board);
    const text = JSON.stringify({ shape: [3, 3], board, goal: "_10/000/00_", ...options });
    const info = JSON.parse(output("info - --json --census", text));
    expect(info).toMatchObject({ nullity, solvableShare: `1/2^${7 - buttons + nullity}` });
    expect(countOf(info.census)).toBe(2 ** (buttons - nullity));
  });
});

describe("buttons", () => {
  test("of rows and columns are named so", () => {
    const flags = "--rule rows-and-columns";
    expect(output(flags, "0100/1011/0100")).toMatch(/\nPress rows: 2\nPress columns: 2\n$/);
    expect(output(`${flags} --steps`, "0001/0001/1110")).toMatch(/1 of 2: row 3\n[\s\S]*2 of 2: column 4\n/);
    expect(output(`${flags} --colors 5 --two-way`, "200/200/200")).toMatch(/\nTurn back columns: 1×2\n$/);
    expect(output("--help")).toMatch(
      /lines +the cell's row and its column[\s\S]*rows-and-columns +one row or/,
    );
  });

  test.each([
    ["AB abc B,C", "1,2 1,2,3 2,3"],
    ["-1,3 2x3 (A, −Bx2)", "1,1,1,1,3 2,2,2 1,2,2,2"],
    ["C×2,A 2*4,2,1 1", "3,3,1 1 1"],
  ])("%s are %s", (short, long) => {
    const [a, b] = [short, long].map((buttons) =>
      output(["generate", "--colors", "5", "--buttons", buttons, "--seed", "a", "--number", "5"]),
    );
    expect(a).toBe(b);
  });

  test.each([
    ["A-C", /for button 1/],
    ["A -BC", /for button 2/],
    ["1x0", /for button 1/],
    ["AD", /steps cell 4, but expected 1 to 3/],
    ["1x2", /lists a cell twice/],
  ])("%s are refused", (buttons, message) => {
    expect(refusal(["--buttons", buttons], "101")).toMatch(message);
  });

  test("of a graph spare their own vertex under cross-no-self", () => {
    write("path.txt", "1 2\n2 3\n3 4\n2 1\n4 4\n");
    const flags = "--edges path.txt --no-header --from 1 --rule cross-no-self";
    expect(output(flags, "1 0 1 0")).toMatch(/1 press, proven shortest.\nPress cells: 2\n$/);
    expect(output(flags, "10/10")).toMatch(/Press \(row,column\): \(1,2\)\n$/);
    expect(run(`${flags} --count`, "1 _ 1 0").stdout).toBe("Impossible\n");
    expect(run(`${flags} --count --locked 1,2`, "10/10").stdout).toBe("Impossible\n");
    expect(refusal("--edges path.txt --rule king", "1010")).toMatch(/cannot be used together/);
  });
});
