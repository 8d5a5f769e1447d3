import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { Board, Puzzle, type Result } from "flipsolve";
import { meanTime } from "../src/benchmark/timing.ts";
import { inTurns, trialOf, wrongAnswer } from "./harness/contender.ts";
import { peakMemory } from "./harness/memory.ts";
import type { Report, Workload } from "./harness/report.ts";
import { asButtons, FEWEST_39, type Job, onWorkers, scrambled, solved } from "./search.ts";

const CALLS = 200;
const KILLS = 5;
const LIBRARY = fileURLToPath(import.meta.resolve("flipsolve"));

interface Batch {
  readonly puzzle: Puzzle;
  readonly boards: readonly Board[];
}

/** With a lock, 200×200 is too big to be solved in place. */
function batchOf(side: number, locked: number[][] = []): Batch {
  const puzzle = new Puzzle([side, side], { locked });
  return { puzzle, boards: Array.from({ length: CALLS }, (_, seed) => puzzle.generate({ seed })) };
}

function areRight({ puzzle, boards }: Batch, results: readonly Result[]): boolean {
  const off = Board.filled(puzzle.shape, 0);
  return results.every(
    (each, i) => each.solvable && each.optimal && puzzle.apply(boards[i], each.presses).equals(off),
  );
}

const allAtOnce = ({ puzzle, boards }: Batch): Promise<Result[]> =>
  Promise.all(boards.map((board) => puzzle.solveAsync(board)));

async function compareCalls(report: Report, what: string, batch: Batch): Promise<void> {
  const timed = (run: () => Result[] | Promise<Result[]>) => (): Promise<number> =>
    meanTime(trialOf("flipsolve", run, (results) => areRight(batch, results)));
  const loop = (): Result[] => batch.boards.map((board) => batch.puzzle.solve(board));
  const runs = { solveAsync: timed(() => allAtOnce(batch)), "a loop of solve": timed(loop) };
  const [ours, rival] = await inTurns(runs, 7);
  const name = `${CALLS} calls at once, ${what}`;
  report.cost(await report.time(name, ours), await report.time(name, rival));
}

async function compareWorkers(report: Report, what: string, job: Job, count: number): Promise<void> {
  await onWorkers(job, 2, count);
  const name = `${what}, 2 workers`;
  const runs = {
    "2 workers": () => onWorkers(job, 2, count),
    "1 worker": () => onWorkers(job, 1, count),
    // These share nothing, so they show what the machine's second core is worth.
    "half of two proofs at once": async () =>
      Math.max(...(await Promise.all([onWorkers(job, 1, count), onWorkers(job, 1, count)]))) / 2,
  };
  const [two, one, apart] = await inTurns(runs, 3);
  const single = await report.time(name, one);
  report.speedUp(await report.time(name, two), single);
  report.speedUp(await report.time(`${what}, two proofs at once`, apart), single);
}

/** The gzipped bytes of the file that a Vite build loads first, for a page that uses `name`. */
async function firstLoad(folder: string, name: string): Promise<number> {
  const { build } = await import("vite");
  const input = join(folder, `${name}.js`);
  writeFileSync(input, `import { ${name} } from ${JSON.stringify(LIBRARY)};\nglobalThis.used = ${name};`);
  const options = { write: false, rolldownOptions: { input } };
  const built = await build({ root: folder, configFile: false, logLevel: "warn", build: options });
  if (!("output" in built)) throw new Error("Vite made no single build");
  return gzipSync(built.output[0].code).length;
}

async function inScratchFolder(job: (folder: string) => void | Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "flipsolve-"));
  try {
    await job(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const probeOf = (side: number, locked?: number[][]) => async (): Promise<boolean> => {
  const batch = batchOf(side, locked);
  return areRight(batch, await allAtOnce(batch));
};

export const workers: Workload = {
  name: "workers",
  about: "two workers against one",

  async run(report: Report): Promise<void> {
    const random65 = scrambled([65, 65], "cross");
    await compareWorkers(report, "39×39 as buttons", asButtons(scrambled([39, 39], "cross")), FEWEST_39);
    await compareWorkers(report, "random 65×65", random65, solved(random65, Number.POSITIVE_INFINITY).count);
  },
};

export const pool: Workload = {
  name: "pool",
  about: "many calls of solveAsync at once, and what a page loads first",
  probes: { "100×100": probeOf(100), "200×200 with a lock": probeOf(200, [[0, 0]]) },

  async run(report: Report): Promise<void> {
    await compareCalls(report, "100×100", batchOf(100));
    await compareCalls(report, "200×200 with a lock", batchOf(200, [[0, 0]]));
    for (const probe of Object.keys(pool.probes ?? {})) {
      const megabytes = peakMemory(pool, probe).total / 1e6;
      report.figure(`${CALLS} calls at once, ${probe}`, megabytes, "MB");
    }

    await inScratchFolder(async (folder) => {
      const [puzzle, solve] = [await firstLoad(folder, "Puzzle"), await firstLoad(folder, "solve")];
      console.error(`  Vite loads ${puzzle} gzipped bytes first for Puzzle, and ${solve} for solve`);
      report.figure("what Vite loads first for Puzzle", (puzzle - solve) / 1000, "KB more than for solve");
    });
  },
};

/** Runs the command until it ends, or for `seconds` and then kills it. The shell tells its processor time. */
function runCommand(
  words: readonly string[],
  seconds?: number,
): { printed: string; processorSeconds: number } {
  const kill = seconds === undefined ? "" : `sleep ${seconds}; kill -9 $!;`;
  const command = [process.execPath, join(LIBRARY, "../cli.js"), ...words];
  const script = `"$@" & ${kill} wait $! 2>/dev/null; times`;
  const lines = execFileSync("sh", ["-c", script, "sh", ...command], { encoding: "utf8" })
    .trim()
    .split("\n");
  const times = [...lines[lines.length - 1].matchAll(/(\d+)m([\d.]+)s/g)];
  const processorSeconds = times.reduce((sum, [, minutes, rest]) => sum + 60 * +minutes + +rest, 0);
  return { printed: lines.slice(0, -2).join("\n"), processorSeconds };
}

export const checkpoints: Workload = {
  name: "checkpoints",
  about: "a proof that is killed and resumed, against one that is not (takes a minute, so only when named)",
  onlyWhenNamed: true,

  run: (report: Report): Promise<void> =>
    inScratchFolder((folder) => {
      const file = join(folder, "board.txt");
      writeFileSync(file, scrambled([33, 33], "lines").board.toString());
      const words = [file, "--rule", "lines", "--time-limit", "none", "--workers", "2", "--json"];
      const start = performance.now();
      const whole = runCommand(words);
      const seconds = (performance.now() - start) / 1000;
      const resumed = [...words, "--checkpoint", join(folder, "checkpoint.json")];
      // The runs differ in length, so that the kills fall at different moments between two saves.
      const runs = Array.from({ length: KILLS }, (_, i) => runCommand(resumed, seconds / 8 + i / KILLS));
      if (runs.some(({ printed }) => printed !== "")) throw new Error("the proof ended before the last kill");
      runs.push(runCommand(resumed));
      if (!JSON.parse(whole.printed).optimal || runs[KILLS].printed !== whole.printed)
        throw wrongAnswer("flipsolve");
      const spent = runs.reduce((sum, { processorSeconds }) => sum + processorSeconds, 0);
      console.error(
        `  processor time: ${spent.toFixed(1)} s in six runs, ${whole.processorSeconds.toFixed(1)} s in one`,
      );
      const name = `random 33×33, lines, killed ${KILLS} times`;
      report.figure(name, spent / whole.processorSeconds, "× the processor time of one run");
    }),
};
