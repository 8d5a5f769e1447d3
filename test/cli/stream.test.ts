import { once } from "node:events";
import { createInterface } from "node:readline";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inputOf } from "../../src/formats/input.ts";
import { itemsIn, jobsIn } from "../../src/formats/table.ts";
import { Board } from "../../src/index.ts";
import { eliminate } from "../oracle.ts";
import { dice } from "../support/puzzles.ts";
import { workbench } from "./run.ts";

const EACH = { defaultColors: 2, each: true };

/** Gives `text` in chunks of `sizes`, over and over. `given` is how much it has given. */
function sourceOf(text, sizes) {
  let turn = 0;
  const source = {
    given: 0,
    more() {
      const start = source.given;
      source.given = Math.min(start + sizes[turn++ % sizes.length], text.length);
      return start < text.length ? text.slice(start, source.given) : undefined;
    },
  };
  return source;
}

const streamPack = ({ more }, given) => itemsIn(inputOf(more), { ...given, batches: true });

/** A line for each board or error. A batch is valid only until the next item, so this reads as it goes. */
function listed(items) {
  const lines = [];
  for (const item of items) {
    if (item instanceof Error) lines.push(`${item.line}:${item.column}: ${item.message}`);
    else if (item.board) lines.push(`${item.board}`);
    const size = item.words?.length / item.count;
    for (let i = 0; i < item.count; i++)
      lines.push(`${Board.fromBits(item.shape, item.words.subarray(i * size, (i + 1) * size))}`);
  }
  return lines;
}

function expectSameAsWhole(text, options, sizes) {
  const given = { ...EACH, ...options };
  expect(listed(streamPack(sourceOf(text, sizes), given)), JSON.stringify(text.slice(-300))).toEqual(
    listed(jobsIn(text, given)),
  );
}

/** Layouts, with `c` for a cell. */
const PLAIN = [
  "cc\ncc",
  "ccc\nccc\nccc",
  "ccccc\n".repeat(7).trim(),
  "c c c\nc c c\nc c c",
  "c c\nc c\nc c",
  "c\nc\nc",
  "2x3\nccc\nccc",
  "2x2x2\ncc\ncc\n\ncc\ncc",
  "ccc/ccc",
  "cc|cc\ncc|cc",
  "c,c,c\nc,c,c",
];
const OTHERS = [
  ...[
    "c",
    "ccc",
    "cccc",
    "c\nc",
    "c c\nc c",
    "c/c",
    "cc\nc",
    "ccc\nccc\ncc",
    "ccc\ncac\nccc",
    "c_\ncc",
    "c2\ncc",
    "2 3\nccc\nccc\n3 2\ncc\ncc\ncc",
    "2\ncc\ncc\n2\ncc\ncc",
    "| c | c |\n| c | c |",
    "db %101\ndb %011",
  ],
  ...["Level 1", "Level 2\ncc\ncc", "Easy\n---\nccc", "#1\n2x2\ncc\ncc", "Big 3x3\ncc\ncc", "cc\ncc\nEnd"],
  ...[
    "2x2",
    "2",
    "2 2\nc c",
    "2 2 2\nc c\nc c",
    "2x2x2\ncc\ncc",
    "3x3\ncc\ncc",
    "99999x99999\ncc\ncc",
    "10\ncccccccccc",
  ],
  ...[
    "[[1, 0], [0, 1]]",
    "[[1., 0.], [0., 1.]]",
    "[[1, 0],",
    ",1,0\n,0,1",
    '"1","0"\n"0","1"',
    "1.0 0.0\n0.0 1.0",
  ],
  ...[
    "Layer 1\ncc\ncc",
    "Layer 2\ncc\ncc",
    "```",
    " cc\n cc",
    "cc \ncc",
    "\ufeffcc\ncc",
    "●○\n○●",
    "cc\rcc",
    "\x1a",
  ],
];

function packOf(roll, length, oddsOfOthers) {
  const pick = (list) => list[roll(list.length)];
  const lineBreak = pick(["\n", "\n", "\r\n"]);
  let [layout, pair, text] = [pick(PLAIN), "01", pick(["", "", "\n"])];
  for (let i = 0; i < length; i++) {
    const isOdd = roll(oddsOfOthers) === 0;
    if (roll(5) === 0) [layout, pair] = [pick(PLAIN), pick(["01", "01", ".#", "wb", "OX"])];
    text += (isOdd ? pick(OTHERS) : layout).replace(/c/g, () => pair[roll(2)]);
    if (i === length - 1) text += pick(["", "\n", "\n\n", "\n\n\n"]);
    else text += roll(oddsOfOthers) === 0 ? pick(["\n", "\n\n\n", "\n     \t\n"]) : "\n\n";
  }
  return text.replaceAll("\n", lineBreak);
}

const options = fc.oneof(
  { weight: 4, arbitrary: fc.constant({}) },
  fc.constantFrom({ on: "X" }, { on: "0" }, { on: "1" }, { colors: 3 }, { colors: 12 }),
  fc.constantFrom({ shape: [2, 2] }, { shape: [2, 2, 2] }, { shape: [1, 3, 3] }, { shape: [4] }),
);
const chunkSizes = fc.array(fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 9000 })), {
  minLength: 1,
});

test("the stream gives the boards and errors of the whole text, wherever that is cut", () => {
  fc.assert(
    fc.property(fc.nat(), options, chunkSizes, (seed, given, sizes) => {
      const roll = dice(seed);
      expectSameAsWhole(packOf(roll, roll(12), 2 + roll(8)), given, sizes);
    }),
    { numRuns: 1500 },
  );
});

test("so it does far into a pack, with the lines of its errors counted from the top", () => {
  fc.assert(
    fc.property(fc.nat(), chunkSizes, (seed, sizes) => {
      const roll = dice(seed);
      expectSameAsWhole(`${packOf(roll, 400, 1e9)}\n\n${packOf(roll, 1 + roll(5), 2)}`, {}, sizes);
    }),
    { numRuns: 20 },
  );
});

test.each([
  ["JSON jobs below a stray block", `11\n10\n\n${'{"board": "11/10"}\n'.repeat(6)}`],
  ["boards longer than a chunk", `${`${"01".repeat(200)}\n`.repeat(400)}\n`.repeat(3)],
  ["empty lines alone", "\n\n\n"],
])("the stream reads %s as the whole text is read", (_, text) => {
  expectSameAsWhole(text, {}, [5000]);
});

test.each(PLAIN.filter((layout) => !layout.startsWith("c\n")))(
  "boards like %j are packed in batches, long before the input ends",
  (layout) => {
    const roll = dice(1);
    const text = Array.from({ length: 2000 }, () => `${layout.replace(/c/g, () => roll(2))}\n\n`).join("");
    const source = sourceOf(text, [1000]);
    const [, second] = streamPack(source, EACH);
    expect([second.count > 10, source.given]).toEqual([true, 1000]);
  },
);

test("a board that turns ambiguous once a bad one below is cut off does not end the pack", () => {
  const items = listed(jobsIn("10/10\n01/2\n\n01\n00\n", { ...EACH, colors: 12 }));
  expect(items.map((item) => item.slice(0, 4))).toEqual(["1:1:", "2:4:", "2x2\n"]);
});

test("the command counts a long pack as the oracle does, and numbers the boards after a batch", () => {
  const boards = Array.from({ length: 64 }, (_, bits) =>
    Array.from({ length: 6 }, (_, i) => (bits >> i) & 1),
  );
  const pack = boards
    .map((board) => `${board.slice(0, 3).join("")}\n${board.slice(3).join("")}\n\n`)
    .join("");
  const { run, write } = workbench();
  write("goal.txt", "111\n111\n");
  const counts = boards.map(
    (board) =>
      `${eliminate({ shape: [2, 3] }, board, "on").shortest?.filter(Boolean).length ?? "Impossible"}\n`,
  );
  const expected = { status: 1, stdout: counts.join("").repeat(400), stderr: "" };
  expect(run("--each --count --goal on", pack.repeat(400))).toEqual(expected);
  expect(run("--each --count --goal goal.txt", `${pack.repeat(400)}11\n11\n\n10\n01\n\n`)).toEqual({
    stdout: `${expected.stdout}Refused\nRefused\n`,
    status: 2,
    stderr: expect.stringMatching(
      /^flipsolve: board 25601: goal.txt.*\nflipsolve: board 25602: goal.txt.*\n$/,
    ),
  });
});

test("with --count, a time limit of 0 still asks for no proof", () => {
  const lit = `${"11111\n".repeat(5)}\n`;
  expect(workbench().output("--each --count --time-limit 0", lit.repeat(3))).toMatch(/^(<=\d+\n){3}$/);
});

test("a program can talk to the command through a pipe, bad boards included", async () => {
  const child = workbench().start("--each --count");
  const [answers, complaints] = [child.stdout, child.stderr].map((input) =>
    createInterface({ input })[Symbol.asyncIterator](),
  );
  const ask = async (text, lines = answers) => {
    child.stdin.write(text);
    return (await lines.next()).value;
  };
  expect(await ask("11\n10\n\n")).toBe("1");
  expect(await ask("11\n11\n\n")).toBe("4");
  expect(await ask("111\n111\n11\n\n", complaints)).toMatch(/stdin:9:1: found a row of 2 cells/);
  expect(await ask("")).toBe("Refused");
  expect(await ask("Level 4\n11\n10\n\n")).toBe("1");
  expect(await ask("11/11\n\n")).toBe("4");
  child.stdin.end();
  expect(await once(child, "exit")).toEqual([2, null]);
});

test("JSON jobs are answered as they arrive", async () => {
  const child = workbench().start("--each --json");
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const ask = async (job) => {
    child.stdin.write(`${JSON.stringify(job)}\n`);
    return JSON.parse((await answers.next()).value);
  };
  expect(await ask({ board: "110", rule: { edges: [[0, 1]] } })).toMatchObject({ count: 1 });
  expect(await ask({ board: "12" })).toEqual({ error: expect.stringMatching(/^stdin:2: .*found 2/) });
  expect(await ask({ board: "11/11" })).toMatchObject({ count: 4 });
  child.stdin.end();
  expect(await once(child, "exit")).toEqual([2, null]);
});
