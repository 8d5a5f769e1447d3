// `--image` and `--checkpoint` lose no file.
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hasBash } from "../support/outside.ts";
import { workbench } from "./run.ts";

const { folder, output, refusal, run, shell, write } = workbench();
const at = (name) => join(folder, name);
const read = (name) => readFileSync(at(name), "latin1");
const drafts = () => readdirSync(folder).filter((name) => name.startsWith("."));
const BOARD = "110\n100\n000\n";
const JOB = "--size 5x5 --fill 1 --count";
const PNG = /^\x89PNG/;
const bash = hasBash();

test.each(["board", "board.1", "board.png"])("--image leaves %s, which is no PNG", (name) => {
  write(name, BOARD);
  expect(refusal(`${name} --image ${name}`)).toBe(
    `${name}: exists and is not a PNG picture, so it is left as it is`,
  );
  expect(read(name)).toBe(BOARD);
});

test("--image replaces an empty file and an earlier picture", () => {
  write("picture", "");
  output("--image picture", BOARD);
  const first = read("picture");
  output(`${JOB} --image picture`);
  expect([first, read("picture")]).toEqual([expect.stringMatching(PNG), expect.stringMatching(PNG)]);
  expect(read("picture")).not.toBe(first);
});

test("--image leaves a file that appears during the search", () => {
  expect(run(`${JOB} --image both --checkpoint both`)).toMatchObject({ status: 2, stdout: "15\n" });
  expect(JSON.parse(read("both")).count).toBe(15);
});

test.runIf(bash)("--image writes into a pipe", () => {
  shell(`mkfifo pipe; cat pipe > piped & $FLIPSOLVE ${JOB} --image pipe; wait`);
  expect(read("piped")).toMatch(PNG);
});

describe.each([
  ["image", PNG],
  ["checkpoint", /^\{.*"count":15/],
])("--%s", (flag, content) => {
  test("leaves FILE.tmp, even if that is the input or the run is refused", () => {
    write(`${flag}.tmp`, BOARD);
    output(`${flag}.tmp --${flag} ${flag}`);
    refusal(`${flag}.tmp --${flag} ${flag} --goal 10/01`);
    expect([read(`${flag}.tmp`), drafts()]).toEqual([BOARD, []]);
  });

  test.runIf(bash)("writes through links to a file that is not there yet", () => {
    mkdirSync(at(`${flag}-deep/inner`), { recursive: true });
    symlinkSync(`${flag}-deep/inner`, at(`${flag}-short`));
    symlinkSync("../real", at(`${flag}-short/second`));
    symlinkSync(`${flag}-short/second`, at(`${flag}-link`));
    output(`${JOB} --${flag} ${flag}-link`);
    expect(readlinkSync(at(`${flag}-link`))).toBe(`${flag}-short/second`);
    expect(read(`${flag}-deep/real`)).toMatch(content);
    symlinkSync(`${flag}-loop`, at(`${flag}-loop`));
    expect(refusal(`${JOB} --${flag} ${flag}-loop`)).toContain("symbolic links");
  });

  test.runIf(bash).each([0o600, 0o666])("keeps the mode %i", (mode) => {
    write(`${flag}-mode`, "");
    chmodSync(at(`${flag}-mode`), mode);
    output(`${JOB} --${flag} ${flag}-mode`);
    expect(read(`${flag}-mode`)).toMatch(content);
    expect(statSync(at(`${flag}-mode`)).mode & 0o777).toBe(mode);
  });

  test.runIf(bash)("keeps the earlier file whole if a write fails", () => {
    output(`${JOB} --${flag} ${flag}-full`);
    const earlier = read(`${flag}-full`);
    const { stdout, stderr } = shell(`ulimit -f 0; $FLIPSOLVE ${JOB} --${flag} ${flag}-full`);
    expect([stdout, stderr]).toEqual(["15\n", expect.stringContaining("too large")]);
    expect([read(`${flag}-full`), drafts()]).toEqual([earlier, []]);
  });

  test.runIf(bash)("refuses the file that the answer is printed to", () => {
    const { status, stderr } = shell(`$FLIPSOLVE ${JOB} --${flag} ${flag}-out > ${flag}-out`);
    expect([status, stderr]).toEqual([2, `flipsolve: ${flag}-out: is also where the answer is printed\n`]);
  });

  test("makes no file for a board with no solution", () => {
    expect(run(`--count --${flag} ${flag}-none`, "10").status).toBe(1);
    expect([existsSync(at(`${flag}-none`)), drafts()]).toEqual([false, []]);
  });
});
