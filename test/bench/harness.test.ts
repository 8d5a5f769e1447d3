import { beforeEach, expect, test, vi } from "vitest";
import { inProcess, inRounds } from "../../bench/harness/contender.ts";
import { native, plainC } from "../../bench/harness/native.ts";
import { Report } from "../../bench/harness/report.ts";
import { countBits } from "../../src/algebra/bits.ts";
import { randomBits } from "../../src/benchmark/inputs.ts";
import { findProgram } from "../support/outside.ts";

const QUICK = { repeats: 3, time: 0 };
const taking = (name, ...samples) => ({ name, sample: () => samples });

beforeEach(() => {
  vi.spyOn(console, "error").mockImplementation(() => {});
});

test("ratios are of medians, against the fastest rival, and show their spread", async () => {
  const report = new Report();
  const ours = await report.time("job", taking("ours", 1, 1.7, 2, 2.3, 90));
  const rival = await report.time("job", taking("slow", 50), taking("quick", 4, 4.8, 6, 7.2, 8));
  report.speedUp(ours, rival);
  report.cost(ours, rival);
  expect(report.figures.map(({ value }) => value)).toEqual([3, 1 / 3]);
  expect(report.toString()).toMatch(
    /\| job +\| 2 ms \(30%\) +\| 6 ms \(40%\) +\| 3× as fast as quick +\| 50% +\|/,
  );
});

test("samples leave out the warm-up and the checks, and go on until the time is spent", async () => {
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  const lengths = [50, 4, 6, 8, 12, 99];
  const contender = inProcess(
    "job",
    () => (now += lengths.shift()),
    () => (now += 1000),
    { repeats: 2, time: 30, items: 2 },
  );
  expect(await contender.sample()).toEqual([2, 3, 4, 6]);
  clock.mockRestore();
});

test("one wrong answer among right ones ends the run", async () => {
  let runs = 0;
  const contender = inProcess(
    "flaky",
    async () => ++runs,
    (answer) => answer !== 3,
    QUICK,
  );
  await expect(new Report().time("job", contender)).rejects.toThrow("flaky gave a wrong answer");
});

test("contenders in rounds alternate, and one that cannot run is still skipped", async () => {
  let clock = 0;
  const ticking = (name) => ({ name, sample: () => [++clock] });
  const absent = native("Absent", plainC("absent"), { input: [], isRight: () => true });
  const [one, other, skipped] = await inRounds([ticking("one"), ticking("other"), absent], 2);
  expect([...one.sample(), ...other.sample()]).toEqual([1, 3, 2, 4]);
  expect(await new Report().time("job", skipped)).toBeUndefined();
});

test("a rival that cannot be built is skipped by name, with the command that installs it", async () => {
  const report = new Report();
  const program = {
    source: "first-rows",
    flags: ["-include", "absent.h"],
    install: "apt-get install absent",
  };
  const rival = await report.time("job", native("Absent", program, { input: [], isRight: () => true }));
  report.speedUp(await report.time("job", taking("ours", 1)), rival);
  expect(report.figures).toEqual([]);
  expect(report.toString()).toMatch(/Skipped Absent: .*apt-get install absent/);
});

test.skipIf(!findProgram("cc"))("a C rival's answers are checked", () => {
  // All off, one corner lit, and all lit: 0 presses, impossible, and 15.
  const input = [Uint32Array.of(0, 1, 2 ** 25 - 1)];
  const expecting = (counts) =>
    native("first rows", plainC("first-rows"), {
      ...QUICK,
      input,
      isRight: (answer) => Int32Array.from(answer).join() === counts,
    });
  expect(expecting("0,-1,15").sample()).toHaveLength(3);
  expect(() => expecting("0,-1,14").sample()).toThrow("first rows gave a wrong answer");
});

test.skipIf(!findProgram("cc")).each(["-march=native", "-O2"])(
  "the transform in C, built with %s, finds the lightest of all sums",
  (flag) => {
    const [buttons, patterns] = [62, 18];
    const { words } = randomBits(1 + patterns, buttons, 1);
    const sum = words.slice(0, 2);
    let fewest = countBits(sum);
    for (let step = 1; step < 2 ** patterns; step++) {
      const row = 32 - Math.clz32(step & -step);
      for (const i of [0, 1]) sum[i] ^= words[2 * row + i];
      fewest = Math.min(fewest, countBits(sum));
    }
    const answers = [];
    const program = { ...plainC("walsh-hadamard"), flags: [flag] };
    const isRight = ([count]) => answers.push(count) > 0;
    native("transform", program, { repeats: 0, time: 0, args: [buttons], input: [words], isRight }).sample();
    expect(answers).toEqual([fewest]);
  },
);
