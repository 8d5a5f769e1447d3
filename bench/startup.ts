import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { randomBits } from "../src/benchmark/inputs.ts";
import { lightsOutSolver } from "../src/benchmark/rivals/boards.ts";
import { meanTime } from "../src/benchmark/timing.ts";
import { inTurns, trialOf, wrongAnswer } from "./harness/contender.ts";
import type { Report, Workload } from "./harness/report.ts";
import { ROOT } from "./harness/root.ts";

const FLIP_GAME = "bwwb\nbbwb\nbwwb\nbwww\n";
const PACK_SIZE = 1_000_000;
/** Loaded before the command, this prints its peak memory in KiB. On Linux `maxRSS` starts from the parent's. */
const PEAK_PRINTER = `const fs = require("node:fs");
  process.on("exit", () => {
    const status = fs.existsSync("/proc/self/status") ? fs.readFileSync("/proc/self/status", "utf8") : "";
    fs.writeSync(2, \`\${status.match(/VmHWM:\\s*(\\d+)/)?.[1] ?? process.resourceUsage().maxRSS}\`);
  });`;
/** Certificates and preloads would slow the empty Node too, and flatter every ratio. */
const ENVIRONMENT = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined };
const SPAWNING = { env: ENVIRONMENT, encoding: "utf8", maxBuffer: 2 ** 28 } as const;

function scratchFile(name: string, content: string): string {
  const path = join(ROOT, "build/bench", name);
  writeFileSync(path, content);
  return path;
}

/** The milliseconds of a whole process, from its start to its exit. */
function timeNode(words: string[], expected: string): Promise<number> {
  const run = (): string => spawnSync(process.execPath, words, SPAWNING).stdout;
  return meanTime(trialOf(`node ${words.join(" ")}`, run, (printed) => printed === expected));
}

/** Times the import of `name` and one `solve` of the lit 5×5 board inside a new process, so without Node's own start. */
function firstAnswer(entry: string, name: string, solve: string): () => number {
  const program = scratchFile(
    `first-${name}.mjs`,
    `const start = process.uptime();
    const { ${name} } = await import("${entry}");
    const { count } = ${solve};
    const time = 1000 * (process.uptime() - start);
    console.log(count, time);`,
  );
  return () => {
    const [count, time] = spawnSync(process.execPath, [program], SPAWNING).stdout.split(" ").map(Number);
    if (count !== 15) throw wrongAnswer(entry);
    return time;
  };
}

/** The peak megabytes of a process that is given `input` through a pipe. */
function peakOfNode(words: string[], input: Buffer, expected: string): number {
  const preload = ["--require", scratchFile("peak.cjs", PEAK_PRINTER)];
  const { stdout, stderr } = spawnSync(process.execPath, [...preload, ...words], { ...SPAWNING, input });
  if (stdout !== expected) throw wrongAnswer(`node ${words.join(" ")}`);
  return (1024 * Number(stderr)) / 1e6;
}

export const startup: Workload = {
  name: "startup",
  about: "whole processes against Node on an empty module",

  async run(report: Report): Promise<void> {
    const command = join(ROOT, "dist/cli.js");
    const empty = [scratchFile("empty.mjs", "")];
    const compare = async (
      job: string,
      words: string[],
      expected: string,
      repeats: number,
    ): Promise<void> => {
      const runs = { flipsolve: () => timeNode(words, expected), "an empty Node": () => timeNode(empty, "") };
      const [ours, rival] = await inTurns(runs, repeats);
      report.cost(await report.time(job, ours), await report.time(job, rival));
    };

    const program = `import { solve } from "flipsolve";
      process.getBuiltinModule("fs").writeSync(1, \`\${solve(${JSON.stringify(FLIP_GAME)}, { goal: "uniform" }).count}\`);`;
    await compare("import and solve one board", [scratchFile("one.mjs", program)], "4", 40);

    const job = "import and solve 5×5, in the process";
    const entries = {
      "flipsolve/small": firstAnswer("flipsolve/small", "Game", "new Game([5, 5]).solve(Array(25).fill(1))"),
      "the main entry": firstAnswer("flipsolve", "solve", "solve(Array(25).fill(1), { shape: [5, 5] })"),
    };
    const [small, main] = await inTurns(entries, 40);
    report.cost(await report.time(job, small), await report.time(job, main));

    const one = [command, scratchFile("one.txt", FLIP_GAME), "--goal", "uniform", "--count"];
    await compare("the command, one board", one, "4\n", 40);

    // The expected counts come from a solver that shares no code with the command.
    const { words } = randomBits(PACK_SIZE, 25, 1);
    const rowsOf = (word: number): string =>
      [...word.toString(2).padStart(25, "0")].reverse().join("").replace(/.{5}/g, "$&\n");
    const pack = `${Array.from(words, rowsOf).join("\n")}\n`;
    const counts = Array.from(lightsOutSolver()(words).counts, (count) => (count < 0 ? "Impossible" : count));
    const expected = `${counts.join("\n")}\n`;
    const each = [command, "--each", "--count"];
    await compare("--each, 1,000,000 5×5 boards", [...each, scratchFile("pack.txt", pack)], expected, 9);
    for (const millions of [1, 10]) {
      const peak = peakOfNode(each, Buffer.alloc(millions * pack.length, pack), expected.repeat(millions));
      report.figure(`--each, ${millions},000,000 5×5 boards`, peak, "MB at its peak");
    }
  },
};
