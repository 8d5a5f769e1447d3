import { expect, test } from "vitest";
import { hasBash, hasShared, sharedPath } from "../support/outside.ts";
import { workbench } from "./run.ts";

const { output, refusal, run, shell, write } = workbench();
const ROWS = "0111\r\n0010\r\n";
const PRESSES = [
  [0, 0, 1, 0],
  [0, 0, 0, 0],
];
const utf16 = (text) => Buffer.from(text, "utf16le");
const pressesOf = (input, flags = "") => JSON.parse(output(`--json ${flags}`, input)).presses;

test.each([
  ["UTF-16 with a mark", utf16(`\ufeff第一关\r\n${ROWS}`)],
  ["big-endian UTF-16", utf16(`\ufeff${ROWS}`).swap16()],
  ["a title in Windows-1252, and a DOS ending", Buffer.from(`Rätsel 1\r\n${ROWS}\x1a`, "latin1")],
  ["quoted CSV", '\ufeffsep=;\r\n"Level 1; easy";;;\r\n"0";"1";"1";"1"\r\n"0";"0";"1";"0"\r\n;;;\r\n'],
  ["CSV of one column", '"0,1,1,1"\n"0,0,1,0"\n'],
  ["CSV of decimals, from column B", ",0.0,1.0,1.0,1.0\n,0.0,0.0,1.0,0.0\n"],
  ["a code block", `\`\`\`text\n${ROWS}\`\`\`\n`],
  ["a title in GBK", Buffer.from(`\xb5\xda\xd2\xbb\xb9\xd8\n${ROWS}`, "latin1")],
  ["NumPy's print of floats", "[[0. 1. 1. 1.]\n [0. 0. 1. 0.]]"],
  ["NumPy's repr", "array([[0, 1, 1, 1],\n       [0, 0, 1, 0]], dtype=uint8)\n"],
  ["NumPy's savetxt", "0.0e+00 1.0e+00 1.0e+00 1.0e+00\n0.00 0.00 1.00 0.00\n"],
  ["an assignment", "const board = [[0,1,1,1],\n[0,0,1,0]];\n"],
  ["an assignment of an array", "a = np.array([[0.,1.,1.,1.],[0.,0.,1.,0.]])"],
  ["a JSON array of rows", '["0111",\n "0010"]'],
  ["an indented JSON job", JSON.stringify({ board: "OOOO/OOOO", on: "X", goal: "OXXX/OOXO" }, null, 2)],
])("%s is read", (_, input) => {
  expect(pressesOf(input)).toEqual(PRESSES);
});

test.each([
  ["utf-16le", utf16(ROWS)],
  ["utf-16be", utf16(ROWS).swap16()],
  ["windows-1252", Buffer.from("Rätsel 1\r\n·xxx\r\n··x·\r\n", "latin1")],
  ["gbk", Buffer.from(ROWS.replaceAll("0", "\xa1\xf5").replaceAll("1", "\xa1\xf6"), "latin1")],
  ["gb2312", Buffer.from(ROWS.replaceAll("0", "\xb0\xd7").replaceAll("1", "\xba\xda"), "latin1")],
])("cells in %s need --encoding, over which a byte-order mark wins", (encoding, input) => {
  expect(refusal("", input)).toContain("--encoding");
  expect(pressesOf(input, `--encoding ${encoding}`)).toEqual(PRESSES);
  expect(pressesOf(`\ufeff${ROWS.replaceAll("1", "●")}`, `--encoding ${encoding}`)).toEqual(PRESSES);
});

test("a JSON job takes rows of 0 and 1 as a matrix, and never as buttons", () => {
  const job = (key) => `{"board":[1,2,0],"colors":3,"rule":{"${key}":[[1,1,0],[1,1,1],[0,1,1]]}}`;
  expect(output("--count", job("matrix"))).toBe("4\n");
  expect(output("", job("matrix"))).toContain("Press buttons: ");
  expect(refusal("--count", job("buttons"))).toContain("{ matrix }");
  expect(pressesOf('{"board": "1101", "rule": {"matrix": [[0, 0, 1, 0], [1, 1, 0, 1]]}}')).toEqual([0, 1]);
});

test("a JSON job has the options of solve, and flags override them", () => {
  const buttons = [
    [0, 1],
    [0, 1, 2],
    [2, 3],
    [3, 4],
    [4, 0],
  ];
  const dials = JSON.stringify({ board: [0, 2, 2, 0, 3], colors: 4, rule: { buttons }, goal: "uniform" });
  expect(pressesOf(dials)).toEqual([1, 0, 1, 2, 2]);
  expect(output("", dials)).toContain("Press buttons: 1 3 4×2 5×2");
  expect(pressesOf('{"board": "1101", "rule": {"edges": [[0, 1], [0, 3]]}}')).toEqual([1, 0, 0, 0]);
  expect(output("--each --count --goal off", '{"board": "110", "goal": "on"}\n{"board": "000"}\n')).toBe(
    "1\n0\n",
  );
});

test("a game ID of Flip gives width before height, a matrix row per click, and the highest bit first", () => {
  // Each click flips its own cell, and a click on the second cell the last one too.
  const matrix = ["100000", "010001", "001000", "000100", "000010", "000001"].join("");
  const id = `3x2:${BigInt(`0b${matrix}`).toString(16)},44`;
  expect(output("", id)).toContain("1  . [#] .\n2  .  .  #\n\n1 press");
  expect(output("--count", `https://example.org/flip.html#${id.replace(":", "%3A")}\n`)).toBe("1\n");
});

test.skipIf(!hasShared("cases/raw"))("the Advent of Code sample takes 2, 3 and 2 presses", () => {
  expect(output(`${sharedPath("cases/raw/aoc-2025-day10.in")} --each --count`)).toBe("2\n3\n2\n");
});

test("one bad line of a format with a puzzle a line is named, and the others are solved", () => {
  const { status, stdout, stderr } = run("--each --count", "[.#] (1)\n\n[.#] (2)\n[##] (0) (1) {1,1}\n");
  expect([status, stdout]).toEqual([2, "1\nRefused\n2\n"]);
  expect(stderr).toContain("stdin:3: found a button for light 2");
});

test.each([
  ["bwb\nwbw\nwxb", 'stdin:3:2: found "x", but this board is written with "b" and "w"'],
  ["102\n011", "stdin:1:3: found 2, but expected a value from 0 to 1; set --colors to 3"],
  ["OX\nXO", "with --on"],
  ["1001", "say which with --size"],
  ["10\n01\n\n11\n00", "flipsolve --each"],
  ["", "stdin:1:1: found no board"],
  ["0\x1b[2J 1\n0 1", "\\u001b[2J"],
  ['"1,0","0,0"\n"0,0","1,0"', "stdin:1:1"],
  ['"1,0"\n"0,0"', "stdin:1:1"],
  ["[[1.5 0.]\n [0. 1.]]", 'found "1.5"'],
  ["1.00.0 1.0\n1.0 1.0", "stdin:1:1"],
  ['"x","","x"\n"x","x",""', "empty cell"],
  ['{"board": "10", "goals": "on"}', "did you mean goal?"],
  ['{"board": "110", "timeLimit": "none"}', "expected milliseconds"],
  ['{"rule": "king"}', 'no "board"'],
  ['{"board": "10\\n0"}', '"board": line 2'],
  ['{"board": [1, 0]\n "x"', "line 2, column 2"],
  [`{"board": ${"[".repeat(100_000)}`, "nested too deep"],
  ["2x2:ff,f", "the matrix has 2 hexadecimal digits, but a 2x2 game has 4"],
  ["5x5c#1234", "random seed"],
  ["[.#] (0)\n[##] (1)", "--each"],
  [Buffer.from("89504e470d0a1a0a0000000d494844520000000100000001", "hex"), "binary"],
])("bad input %# is refused", (input, message) => {
  expect(refusal("", input)).toContain(message);
});

test.each([
  ['{"board":"11/1\n{"board":"11/10"}\n{"board":"11/11"}', /stdin:1: .*JSON/],
  ["[#.x#] (0) (3)\n[#] (0)\n[####] (0) (1) (2) (3)", /stdin:1: .*machine/],
])("the one bad board of %j is named, and the other two are solved", (input, message) => {
  const { status, stdout, stderr } = run("--each --count", input);
  expect([status, stdout]).toEqual([2, /stdin:1:/.test(stderr) ? "Refused\n1\n4\n" : "1\nRefused\n4\n"]);
  expect(stderr).toMatch(message);
});

test.each([
  ["11\n10\n\n99999x99999\n11\n10\n\n11\n11", /99999x99999/],
  ["11/10\n11/00 (hard)\n11/11", /stdin:2:1: .*title/],
  ["11\n10\n\nRGB\nGBR\n\n11\n11", /stdin:5:1: .*title/],
  ['11\n10\n\n{"board":[[1,1],[1,1]]}\n\n11\n11', /stdin:4:1: .*title/],
])("the pack %j ends where it is unclear how many boards some lines hold", (input, message) => {
  expect(run("--each --count", input)).toEqual({
    status: 2,
    stdout: "1\n",
    stderr: expect.stringMatching(message),
  });
});

test("a goal file has the lit symbol of the job, and may stand in a code block", () => {
  write("fenced.txt", "```\n.X\nXX\n```\n");
  write("black.txt", "bb\nbb");
  expect(output("--count --goal fenced.txt", '{"board":[".X","XX"],"on":"."}')).toBe("0\n");
  expect(refusal("--on O --goal black.txt", "OX\nXX")).toContain('found "b", but --on is "o"');
});

test("layers may have labels, in order", () => {
  const layers = (a, b) => `Layer ${a}\n11\n10\n\nLayer ${b}\n10\n00`;
  expect(output("--count --size 2x2x2", layers(1, 2))).toBe("1\n");
  expect(output("--count --each", `2x2x2\n${layers(1, 2)}\n\n2x2x2\n${layers(0, 1)}`)).toBe("1\n1\n");
  expect(run("--size 2x2x2", layers(2, 1))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("in order"),
  });
});

test.each([
  ["--size 5x5", "3x3:d074191345d1644c17058,5d0", "3x3, but expected 5x5"],
  ["--size 2x2", "[#..#] (0) (3)", "4 cells, but expected 2x2"],
  ["--on .", "[#..#] (0) (3)", "# is lit"],
  ["--size 2", "11\n10", "write --size 2x2"],
  ["--image a.jpg", "11\n10", "ends in .png"],
])("%s is refused for %j", (flags, input, message) => {
  expect(refusal(flags, input)).toContain(message);
});

test("a machine is drawn with its goal", () => {
  expect(output("--size 3", "[#.#] (0) (2)")).toContain("Goal\n 1  2  3\n #  .  #\n\n2 presses");
});

test("a missing file, a directory and an unprintable name each get one line", () => {
  write("goal.txt", "10\n0");
  expect(refusal("absent.txt")).toBe("absent.txt: no such file or directory");
  expect(refusal(".")).toBe(".: is a directory, not a file");
  expect(refusal("a\x1b[2J.txt")).toContain("a\\u001b[2J.txt");
  expect(refusal("--goal goal.txt", "10\n01")).toContain("goal.txt:2:1:");
});

test.runIf(hasBash())("endless input is refused", () => {
  expect(shell('"$FLIPSOLVE" /dev/zero')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("binary"),
  });
  expect(shell('yes 0101 | "$FLIPSOLVE"')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("too large"),
  });
});

test.each([
  ["x\tx\t\nx\t\t\n", "2x3", /that are off.* give --size$/],
  ["Layer 1\n11\n10\nLayer 2\n10\n00\n", "2x2x2", /labels of layers.* give --size$/],
])("%j is refused with the advice that makes it readable", (text, size, advice) => {
  expect(refusal("--count", text)).toMatch(advice);
  expect(run(`--count --size ${size}`, text).status).toBeLessThan(2);
});

test("empty rows between all the rows of a CSV are skipped, unless only lit cells are written", () => {
  expect(run("--count", "1,1\n,\n1,0\n,\n")).toEqual({ status: 0, stdout: "1\n", stderr: "" });
  expect(refusal("--count", "1,1\n,\n1,1\n,\n")).toContain("--size");
});
