// Puzzles that are described with flags: symbols, buttons, graphs, locks, costs, and boards that are not square.
import { describe, expect, test } from "vitest";
import { allSolutions, cellsOf, countOf } from "../oracle.ts";
import { readPng } from "./png.ts";
import { workbench } from "./run.ts";

const { folder, output, refusal, run, write } = workbench();
const pressesOf = (line, input) => JSON.parse(output(line, input)).presses.flat();

const DIALS = {
  shape: [5],
  colors: 4,
  rule: {
    buttons: [
      [0, 1],
      [0, 1, 2],
      [2, 3],
      [3, 4],
      [4, 0],
    ],
  },
};
const BUTTONS = ["--buttons", "1,2 1,2,3 3,4 4,5 5,1"];

describe("dials", () => {
  const [shortest] = allSolutions(DIALS, [0, 2, 2, 0, 3], [2, 2, 2, 2, 2]);

  test.each([
    ["NESW", "N S S N W", "S"],
    ["NESW", "nssnw", "SSSSS"],
    ["1234", "1,3,3,1,4", "3"],
    ["off,dim,on,blinding", "off on on off blinding", "on"],
    ["↑→↓←", "↑↓↓↑←", "↓"],
  ])("in %s, as flags and as a job", (symbols, board, goal) => {
    expect(pressesOf(["--symbols", symbols, ...BUTTONS, "--goal", goal, "--json"], board)).toEqual(shortest);
    const list = symbols.includes(",") ? symbols.split(",") : symbols;
    const job = { board, symbols: list, rule: DIALS.rule, goal: +goal || goal };
    expect(pressesOf("--json", JSON.stringify(job))).toEqual(shortest);
  });

  test("are read from a spreadsheet, whose further words are refused", () => {
    const flags = ["--symbols", "NESW", ...BUTTONS, "--goal", "S", "--json"];
    expect(pressesOf(flags, "sep=;\r\nN;S;S;N;W\r\n")).toEqual(shortest);
    expect(refusal(flags, "N,S,S,N,W,Remarks")).toMatch(/expected rows of --symbols$/);
  });

  test("are drawn in their symbols, each as wide as a terminal shows it", () => {
    expect(output("--symbols 🟥🟩", "🟩🟩\n🟩🟥")).toMatch(/^ {3}1 {3}2\n1 \[🟩\] 🟩\n2 {2}🟩 {2}🟥\n/);
    expect(output("--fill 3 --size 2cells --symbols 1234 --goal 3")).toMatch(/\n 3 {2}3\n\n0 presses/);
  });

  test("on a lone line of square length are one axis, in a pack too", () => {
    const flags = ["--buttons", "(1, 2), (2, 3), (3,4) (4)", "--count"];
    expect(output(flags, "1001")).toBe("3\n");
    expect(output([...flags, "--each"], "First\n1001\n\nSecond\n0001\n")).toBe("3\n1\n");
  });

  test("that turn both ways say which to turn back", () => {
    expect(output("--colors 5 --two-way", "220/200/000")).toMatch(
      /\[2\]back×2[\s\S]*\n2 presses, proven shortest.\nTurn back \(row,column\): \(1,1\)×2\n$/,
    );
    const steps = output("--colors 5 --two-way --steps", "220/200/000");
    expect(steps).toMatch(/press 1 of 2: row 1, column 1, back\n.*\n1 \[1\]back +1 +0\n/);
    expect(steps).toMatch(/press 2 of 2: row 1, column 1, back\n.*\n1 \[0\]back +0 +0\n/);
    expect(output("--count", '{"board": "220/200/000", "colors": 5, "twoWay": true}')).toBe("2\n");
  });

  test("that turn both ways are merged from shards with no flags", () => {
    const shard = output("--colors 5 --two-way --shard 0/1 --json", "220/200/000");
    expect(output("merge -", shard)).toMatch(/\n2 presses, proven shortest.\nTurn back .*: \(1,1\)×2\n$/);
  });

  test.each(["", "--json"])("are generated in their symbols, at the par that is asked for %s", (json) => {
    const flags = ["--symbols", "N E S W", ...BUTTONS, "--locked", "2", "--goal", "S"];
    const level = output(["generate", ...flags, "--presses", "5", "--seed", "a", ...(json ? [json] : [])]);
    const values = level.match(/[NESW]/g).map((symbol) => "NESW".indexOf(symbol));
    const [fewest] = allSolutions({ ...DIALS, locked: [[1]] }, values, [2, 2, 2, 2, 2]);
    expect([countOf(fewest), pressesOf([...flags, "--json"], level)]).toEqual([5, fewest]);
  });

  test.each([
    [
      ["--buttons", "1,2 2,3"],
      {
        rule: {
          buttons: [
            [0, 1],
            [1, 2],
          ],
        },
      },
    ],
    [
      ["--buttons", "1,2 2,3 1,3 1,2"],
      {
        rule: {
          buttons: [
            [0, 1],
            [1, 2],
            [0, 2],
            [0, 1],
          ],
        },
      },
    ],
    [
      ["--buttons", "1,2 2,3 1,3 1,2", "--symbols", "NESW"],
      {
        colors: 4,
        rule: {
          buttons: [
            [0, 1],
            [1, 2],
            [0, 2],
            [0, 1],
          ],
        },
      },
    ],
    [["--size", "3cells", "--locked", "2 2", "--colors", "3"], { colors: 3, locked: [[1]] }],
    [
      ["--edges", "-", "--locked", "1"],
      {
        rule: {
          edges: [
            [0, 1],
            [1, 2],
          ],
        },
        locked: [[0]],
      },
    ],
  ])("info %j gives the share of boards that trying each gives", (flags, options) => {
    const spec = { shape: [3], colors: 2, ...options };
    const boards = cellsOf(Array(3).fill(spec.colors));
    const solvable = boards.filter((board) => allSolutions(spec, board).length > 0);
    const { solvableShare } = JSON.parse(output(["info", ...flags, "--json"], "1 2\n2 3\n"));
    const [base, power = 1] = solvableShare.slice("1/".length).split("^");
    expect(base ** power).toBe(boards.length / solvable.length);
  });

  test("on a grid are chased in their symbols", () => {
    const plain = output("chase --colors 3", "000/000/120");
    const [, left] = /last row: (.*)/.exec(plain);
    const spelled = left.replace(/\d/g, (value) => "RGB"[value]);
    expect(output("chase --symbols RGB", "RRR/RRR/GBR")).toContain(`last row: ${spelled}\n`);
    expect(output("chase --symbols RGB --size 3x3 --residual", spelled)).toBe(
      output("chase --colors 3 --size 3x3 --residual", left),
    );
  });

  test("in a pack are not taken for plain boards", () => {
    expect(output("--each --count --symbols 10", "11\n11\n\n00\n01\n\n11\n11\n")).toBe("0\n1\n0\n");
  });
});

test("a goal is a file if there is one of that name, and else is typed in place", () => {
  expect(output("--goal 00/01 --count", "11/11")).toBe("1\n");
  expect(output("--goal # --count", "00/01")).toBe("1\n");
  expect(output("--goal 11 --colors 12 --count", "2x2\n10 10\n10 11")).toBe("1\n");
  write("1", "00\n01\n");
  expect(output("--goal 1 --count", "00/01")).toBe("0\n");
});

test("locked buttons count from 1", () => {
  const [shortest] = allSolutions(
    {
      shape: [2, 3],
      locked: [
        [0, 0],
        [1, 2],
      ],
    },
    [1, 1, 0, 1, 0, 0],
  );
  expect(pressesOf(["--locked", "1,1 2,3", "--json"], "110/100")).toEqual(shortest);
  expect(output(["--buttons", "1,2 1 2", "--locked", "1", "--count"], "11")).toBe("2\n");
  const game = "3x3:d074191345d1644c17058,5d0";
  expect([run("--locked 2,2", game).status, run("--locked 1,2", game).status]).toEqual([1, 0]);
});

describe("an edge list", () => {
  const edges = [
    [0, 1],
    [1, 2],
    [2, 3],
    [1, 4],
  ];
  const [shortest] = allSolutions({ shape: [5], rule: { edges } }, [1, 1, 1, 1, 1]);

  test.each([
    ["1 2\n2 3\n3 4\n2 5\n"],
    ["# a tree\r\n0,1\r\n1,2\r\n2,3\r\n1,4"],
    ['"from";"to"\n"1";"2"\n2-3\n(3, 4)\n2 -- 5 % last\n'],
    ["```\n1.0,2.0\n２，３\n3 4\n2 5\n```"],
    ["5 4\n1 2\n2 3\n3 4\n2 5\n", "--header"],
    ["5\n0 1\n1 2\n2 3\n1 4\n"],
    ["5 2\n1 2\n2 3\n3 4\n"],
    ["5 4\n1 2 0.5\n2 3 7\n3 4 1\n2 5 1\n"],
    ["source,target,weight\nann,bo,1\nbo,cy,1\ncy,di,2\nbo,ed,1\n"],
    ["1 2 {'weight': 3}\n2 3 {}\n3 4 {}\n2 5 {}"],
    ["AB BC\nCD BE"],
    ["sep=,\nMy graph\nfrom,to\n1,2\n2,3\n3,4\n2,5"],
    ["A-B\nB-C\nC-D\nB-E"],
    ["c tree\np edge 5 4\ne 1 2\ne 2 3\ne 3 4\ne 2 5"],
    // The upper triangle is 1 01 001 0100.
    [">>graph6<<DhO\n"],
  ])("%j", (text, flags = "") => {
    expect(JSON.parse(output(`--edges - --fill 1 --json ${flags}`, text)).presses).toEqual(shortest);
  });

  test.each([
    ["5 4\n1 2\n2 3\n3 4\n2 5\n", /--header or --no-header/],
    ["first,second\nann,bo\nbo,cy", /--header or --no-header/],
    ["5\n1 2\n2 3\n", /--from 0 or --from 1/],
    ["p edge 3 3\ne 1 2\ne 2 3", /3 edges, but found 2/],
    ["1 2 4\n2 1 3\n3 2 4\n4 1 3", /lists of neighbours/],
    ["from,to", /no edges/],
    ["from,to\n,5\n1,2\n2,5", /expected an edge/],
    ["0 1 0\n1 0 1\n0 1 0", /matrix/],
  ])("%j is refused", (text, message) => {
    expect(refusal("--edges - --fill 1", text)).toMatch(message);
  });

  test("that counts from 0 is locked and answered so", () => {
    write("path.txt", "0 1\n1 2\n");
    expect(output("--edges path.txt --locked 2", "110")).toMatch(/^ 0 {2}1 {2}2\n[\s\S]*Press cells: 0\n$/);
  });
});

describe("costs", () => {
  const costs = [9, 1, 1, 9, 9, 2];
  const costOf = (presses) => countOf(presses.map((times, i) => times * costs[i]));
  const least = Math.min(...allSolutions({ shape: [2, 3] }, [1, 1, 0, 1, 0, 0]).map(costOf));

  test.each(["9 1 1\n9 9 2\n", "[[9,1,1],[9,9,2]]", "9,1,1,9,9,2", "9\r\n1\r\n1\r\n9\r\n9\r\n2"])(
    "%j",
    (text) => {
      write("costs.txt", text);
      expect(output("--costs costs.txt --count", "110/100")).toBe(`${least}\n`);
    },
  );

  test("are in text, in JSON, and in each answer of a pack", () => {
    expect(output("--costs costs.txt", "110/100")).toContain(` at a cost of ${least}, proven cheapest.`);
    expect(JSON.parse(output("--json", JSON.stringify({ board: "110/100", costs }))).cost).toBe(least);
    expect(output("--costs costs.txt --each --count", "110\n100\n\n".repeat(3))).toBe(`${least}\n`.repeat(3));
  });

  test.each(["--costs costs.txt", "--two-way", "--costs costs.txt --two-way"])(
    "shards with %s merge",
    (flags) => {
      const job = `--colors 4 --json ${flags}`;
      const shards = [0, 1, 2].map((i) => output(`${job} --shard ${i}/3`, "110/100")).join("");
      expect(JSON.parse(output("merge - --json", shards))).toEqual(JSON.parse(output(job, "110/100")));
    },
  );
});

test.each([
  [["--buttons", "0,1 1,2"], /button 1 steps cell 0, but expected 1 to 6/],
  [["--buttons", "1,2 7"], /button 2 steps cell 7/],
  [["--buttons", "1,2, 2,3"], /--buttons is "1,2, 2,3"/],
  ["--buttons 1,1", /button 1 lists a cell twice/],
  ["--buttons 1 --rule king", /cannot be used together/],
  ["--locked 3,1", /holds 3,1, but expected row,column from 1,1 to 2,3/],
  ["--locked 1", /holds 1, but/],
  ["--symbols 012 --colors 4", /--colors is 4, but --symbols lists 3/],
  ["--symbols 0-1", /expected every symbol and no range/],
  ["--symbols 01 --on 1", /cannot be used together/],
  ["--symbols a\x1b", /symbols is \["a", "\\u001b"\]/],
  ["--symbols 123", /^stdin:1:3: found "0", but expected one of "1", "2", "3"/],
  ["--fill 0 --size 2x2 --symbols 12", /--fill is "0", but expected one of 1, 2/],
  ["--goal 2", /--goal is "2", but expected a value from 0 to 1/],
  ["--goal 11/11", /^--goal:1:1: found a board of 2x2, but expected 2x3/],
  ["--goal 11 --colors 12 --fill 0 --size 2cells", /one value or one for each cell/],
  ["--goal boxes/goal.txt", /no such file/],
  ["--edges -", /--edges and the board cannot both come from standard input/],
  ["--edges bad.txt", /^bad.txt:2: found "2 3 7", but expected an edge/, "1 2\n2 3 7"],
  ["--edges bad.txt", /graph of 9 cells, but the board has 6/, "1 2\n2 9"],
  ["--edges bad.txt", /^bad.txt:1: found "#DIV/, "#DIV/0!,2\n2,3"],
  ["--edges bad.txt", /found no edges/, "\n"],
  ["--costs bad.txt", /^bad.txt: found 5 costs, but expected 6/, "1 2 3 4 5"],
  ["--costs bad.txt", /^bad.txt:2: found "-1", but expected a cost/, "1 2 3\n4 -1 6"],
  ["--costs bad.txt", /found "1.5"/, "1.5 2 3 4 5 6"],
  ["--costs bad.txt", /found "1000001"/, "1000001 2 3 4 5 6"],
  ["--costs bad.txt", /rows of 2 costs, but the board is 2x3/, "1 2\n3 4\n5 6"],
  ["--rule cube", /six square faces/],
])("%j is refused", (line, message, file = "") => {
  write("bad.txt", file);
  expect(refusal(line, "110/100")).toMatch(message);
});

describe("hexagons and cubes", () => {
  test("staggered rows with no rule are refused", () => {
    expect(refusal("--count", "1 1\n 1 0\n")).toContain("--rule hex");
    expect(refusal("", " 1 0\n1 0 1\n 0 1\n")).toMatch(/--rule hex/);
    expect(run("--count --rule cross", "1 1\n 1 0\n").stderr).toBe("");
    expect(run("--count", "2 2\n  1 1\n  1 0\n").stderr).toBe("");
  });

  test("wrap on staggered rows says which edges it joins", () => {
    expect(run("--rule hex --wrap --count", "1 1\n 1 0\n1 1\n").stderr).toMatch(/whole rhombus/);
    expect(run("--rule hex --wrap --count", "11/10/11").stderr).toBe("");
  });

  test("the boards of a pack keep their own outlines, and a bad one spoils no other", () => {
    const pack = " 1 1\n1 1 1\n 1 1\n\n 1 1\n1 1 1\n1 1 1\n\n1 1 0\n 1 0 0\n  0 0 0\n";
    const { stdout, stderr } = run("--rule hex --each --count", pack);
    expect([stdout, stderr]).toEqual([
      "1\nRefused\n1\n",
      expect.stringMatching(/^flipsolve: stdin:7:1: .*half a cell/),
    ]);
  });

  test("generate, info and merge take them", () => {
    for (const puzzle of ["--rule hex --size 4x4", "--rule cube --size 6x2x2"]) {
      const level = output(`generate ${puzzle} --presses 3 --seed 1`);
      expect(output(`${puzzle} --count`, level)).toBe("3\n");
    }
    const quiet = allSolutions({ shape: [6, 1, 1], rule: "cube" }, Array(6).fill(0));
    expect(JSON.parse(output("info --rule cube --size 6x1x1 --json")).nullity).toBe(Math.log2(quiet.length));
    const shard = output("--rule cube --size 6x3x3 --fill 1 --shard 0/1 --json");
    expect(output("merge - --rule cube", shard)).toMatch(/2: left +3: front/);
  });

  test("a picture has hexagons", () => {
    const { presses } = JSON.parse(output("--rule hex --size 5x7 --fill 1 --json --image hex.png"));
    const { width, isBlack } = readPng(folder, "hex.png");
    const pitch = width / 9;
    const radius = pitch / Math.sqrt(3);
    // Near its top corner, a hexagon reaches into the row above.
    const top = (row, column) =>
      isBlack(Math.floor((column + (row + 1) / 2) * pitch), Math.floor((1.5 * row + 0.2) * radius));
    expect(presses.map((cells, row) => cells.map((_, column) => top(row, column)))).toEqual(presses);
  });

  test("a picture has the net", () => {
    const board = output("generate --rule cube --size 6x2x2 --presses 5 --seed 2");
    const { presses } = JSON.parse(output("--rule cube --json --image cube.png", board));
    const { width, isBlack } = readPng(folder, "cube.png");
    const cell = (width - 1) / 11;
    const corners = [
      [3, 0],
      [0, 3],
      [3, 3],
      [6, 3],
      [9, 3],
      [3, 6],
    ];
    const face = ([x, y]) =>
      [0, 1].map((row) => [0, 1].map((at) => isBlack((x + at) * cell + 9, (y + row) * cell + 9)));
    expect(corners.map(face)).toEqual(presses);
  });
});
