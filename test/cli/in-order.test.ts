import { expect, test } from "vitest";
import { reachesGoal } from "../in-order/oracle.ts";
import { workbench } from "./run.ts";

const { output, refusal, run, write } = workbench();
const SLIDERS = [..."--symbols 12345 --goal 3 --two-way --stops --buttons".split(" "), "1,2,3 2,3 -1,3"];
const sliders = {
  start: [1, 4, 1],
  sizes: [5, 5, 5],
  steps: [
    [1, 1, 1],
    [0, 1, 1],
    [-1, 0, 1],
  ],
  stops: true,
  twoWay: true,
  pressable: "any",
  isGoal: (board) => board.every((value) => value === 2),
};

test("the list of presses, with its runs joined, can be played, and is that of --json", () => {
  const [summary, list] = output(SLIDERS, "2 5 2").split("Press buttons in this order: ");
  expect(summary).toMatch(/ 2 +5 +2\n\n13 presses, proven shortest.\n$/);
  const sequence = list.split(",").flatMap((item) => {
    const [, number, back, times = 1] = /^(\d)( back)?(?: ×(\d))?$/.exec(item.trim());
    return Array(+times).fill({ button: [number - 1], back: back !== undefined });
  });
  expect(list).toContain("×");
  expect(reachesGoal(sliders, sequence)).toBe(true);
  const json = JSON.parse(output([...SLIDERS, "--json"], "2 5 2"));
  expect(json).toEqual({ solvable: true, sequence, count: 13, optimal: true, lowerBound: 13 });
});

test("buttons are named as the rule has them, in lines that fit a terminal", () => {
  expect(output("--pressable lit", "010/111/010")).toMatch(/Press \(row,column\) in this order: \(2,2\)\n$/);
  expect(output("--rule rows-and-columns --stops --two-way", "01/01")).toMatch(
    /Press in this order: column 2 back\n$/,
  );
  expect(output("--stops", "00/00")).toMatch(/0 presses, as the board is already solved.\n$/);
  const lines = output("--size 6x6 --fill 1 --pressable lit").split("shortest.\n")[1].trimEnd().split("\n");
  expect(lines.length).toBeGreaterThan(2);
  expect(lines.filter((line) => line.length > 80 || line.length < 7)).toEqual([]);
});

test("--steps turns each dial within its own size", () => {
  const text = output(["--colors", "3,4", "--buttons", "1,-2", "--steps"], "1 2");
  expect(text.replace(/ 1 {2}2\n(?= \d)/g, "").replace(/\s+/g, " ")).toBe(
    "Start 1 2 After press 1 of 2: button 1 2 1 After press 2 of 2: button 1 0 0 2 presses, proven shortest. ",
  );
  expect(output("--pressable lit --steps", "010/111/01_")).toMatch(
    /After press 1 of 1: row 2, column 2\n.*\n.*\n2 {2}\. \[\.\] \./,
  );
});

test("no sequence is Impossible, with status 1", () => {
  const stdout = "Impossible. No sequence of allowed presses reaches the goal.\n";
  expect(run("--stops", "11/10")).toEqual({ status: 1, stdout, stderr: "" });
});

test("each job and level has its own options, which flags override", () => {
  const board = ["1111", "0010", "0000"];
  const jobs = [
    { board, pressable: "lit" },
    { board, pressable: "any", stops: false },
    {
      board: [0, 1, 1],
      colors: [3, 4, 5],
      rule: {
        buttons: [
          [0, 1],
          [1, 2],
          [2, 0],
        ],
      },
    },
  ];
  const plain = output("--count", board.join("\n"));
  expect(output("--each --count", jobs.map((job) => JSON.stringify(job)).join("\n"))).toBe(`10\n${plain}5\n`);
  expect(output("--count --pressable any", JSON.stringify(jobs[0]))).toBe(plain);
  expect(output("--each --count --pressable lit", "1111/0010/0000\n".repeat(3))).toBe("10\n10\n10\n");
  const levels = {
    pressable: "lit",
    levels: [
      { board, par: 10, steps: 3 },
      { board, par: 9 },
    ],
  };
  expect(run("--each --count", JSON.stringify(levels))).toMatchObject({
    status: 1,
    stdout: "10\n10\n",
    stderr: expect.stringContaining("board 2: its par is 9, but it needs 10"),
  });
});

test("a search that outlasts its first run ends on a thread", () => {
  const ring = Array.from({ length: 9 }, (_, i) => `${i + 1},${((i + 1) % 9) + 1}`).join(" ");
  const flags = "--colors 6 --fill 2 --goal 3 --stops --two-way --count --time-limit none".split(" ");
  expect(run([...flags, "--buttons", ring])).toEqual({ status: 1, stdout: "Impossible\n", stderr: "" });
});

test.each([
  ["--stops --nearest", "--nearest cannot be used with --stops"],
  ["--stops --shard 0/2", "--shard cannot"],
  ["--pressable lit --image a.png", "--image cannot"],
  ["--pressable lit --workers 2", "--workers cannot"],
  ["--colors 3,4,5 --checkpoint a", "--checkpoint cannot"],
  ["--stops --costs costs.txt", "--costs cannot"],
  ["--pressable unlit", "any, lit or alternating"],
  ["--colors 3,4", "expected 3 numbers, one for each cell"],
  ["--colors 3,1,4", '--colors is "1"'],
  ["--colors 3,2,4", "found 2, but expected a value from 0 to 1"],
  ["info --colors 3,4,5 --size 3cells", "only solve takes"],
  ["info job.json", 'info takes no "stops"'],
  ["generate job.json", 'generate takes no "stops"'],
  ["chase job.json", 'chase takes no "stops"'],
])("%s is refused", (line, message) => {
  write("costs.txt", "1 2 3");
  write("job.json", '{"board": ["10", "01"], "stops": true}');
  expect(refusal(line, line.includes("3,2,4") ? "0 2 1" : "0 1 1")).toContain(message);
});
