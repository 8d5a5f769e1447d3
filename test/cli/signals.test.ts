// Signals to a long search. Linux shows in /proc how far the command has come.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { findProgram } from "../support/outside.ts";
import { dice } from "../support/puzzles.ts";
import { cli, workbench } from "./run.ts";

const { folder, start, write } = workbench();
const script = process.platform === "linux" && findProgram("script");
const ENDLESS = "--size 79x79 --fill 1 --time-limit 100 --count".split(" ");
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });
const proc = (pid, name) => readFileSync(`/proc/${pid}/${name}`, "utf8");

/** Leaves a file when the process begins to listen for the signals that stop a search. */
const TELL = `process.on("newListener", (name) => {
  if (name === "SIGTERM") require("node:fs").writeFileSync(__dirname + "/listening-" + process.pid, "");
});`;

/** Starts a long search with no terminal under `ulimit -v cap`, and waits until it listens for signals. */
async function searching(cap, job = ENDLESS) {
  write("tell.cjs", TELL);
  const node = [process.execPath, "--require", join(folder, "tell.cjs")];
  const command = spawn("sh", ["-c", `ulimit -v ${cap}; exec "$@"`, "sh", ...node, cli, ...job], {
    detached: true,
  });
  onTestFinished(() => void command.kill("SIGKILL"));
  // The pipes close only when no process holds them, so an orphan would hold up the outcome.
  const outcome = Promise.all([once(command, "close"), text(command.stdout), text(command.stderr)]).then(
    ([[status, signal], stdout, stderr]) => ({ status: status ?? signal, stdout, stderr }),
  );
  const solver = await eventually(() => {
    const { pid } = command;
    const solver = cap === "unlimited" ? pid : Number.parseInt(proc(pid, `task/${pid}/children`), 10);
    if (solver !== pid) expect(proc(solver, "cmdline")).toContain("--disable-wasm-trap-handler");
    expect(existsSync(join(folder, `listening-${solver}`))).toBe(true);
    return solver;
  });
  return { pid: command.pid, solver, outcome };
}

const bestSoFar = (status) => ({
  status,
  stdout: expect.stringMatching(/^<=\d+\n$/),
  stderr: expect.stringContaining("not proven shortest"),
});

describe.runIf(process.platform === "linux")("a long search", () => {
  describe.each(["unlimited", 4_000_000])("under ulimit -v %s", (cap) => {
    test.each([
      ["SIGINT", 130],
      ["SIGTERM", 143],
    ])("prints the best so far on %s, and exits with %i", async (signal, status) => {
      const { pid, outcome } = await searching(cap);
      process.kill(pid, signal);
      expect(await outcome).toEqual(bestSoFar(status));
    });

    test("with no terminal, as under nohup, goes on after SIGHUP", async () => {
      const { pid, solver, outcome } = await searching(cap);
      process.kill(-pid, "SIGHUP");
      for (const each of [pid, solver])
        await eventually(() => expect(proc(each, "status")).toMatch(/^ShdPnd:\s0+$/m));
      // The first signal that stops a search gives the exit status.
      process.kill(pid, "SIGTERM");
      expect(await outcome).toEqual(bestSoFar(143));
    });
  });

  test("with --nearest prints the fewest wrong cells so far", async () => {
    const roll = dice(1);
    write("noise.txt", Array.from({ length: 79 * 79 }, () => roll(2)).join(""));
    const flags = "--size 79x79 --rule cross-no-self --nearest --time-limit 100 --count".split(" ");
    const { pid, outcome } = await searching("unlimited", [join(folder, "noise.txt"), ...flags]);
    process.kill(pid, "SIGINT");
    expect(await outcome).toEqual({
      ...bestSoFar(130),
      stderr: expect.stringContaining("not proven nearest"),
    });
  });

  test("in order ends on Ctrl-C, with nothing printed if it has no sequence", async () => {
    // Each press keeps the parity of the sliders' sum, which the search does not notice.
    const ring = Array.from({ length: 9 }, (_, i) => `${i + 1},${((i + 1) % 9) + 1}`).join(" ");
    const flags = "--colors 8 --fill 2 --goal 3 --stops --two-way --time-limit 100".split(" ");
    const { pid, outcome } = await searching("unlimited", [...flags, "--buttons", ring]);
    process.kill(pid, "SIGINT");
    expect(await outcome).toEqual({ status: 130, stdout: "", stderr: "" });
  });

  test("answers a Ctrl-C that reaches the command and its child", async () => {
    const { pid, outcome } = await searching(4_000_000);
    process.kill(-pid, "SIGINT");
    expect(await outcome).toEqual(bestSoFar(130));
  });

  test.runIf(script).each([
    ["a file, which gets the best so far", "> saved.txt", /^<=\d+\n129\n$/],
    ["that terminal", "", /^129\n$/],
  ])("exits with 129 when its terminal closes and its output goes to %s", async (_, redirection, saved) => {
    write("saved.txt", "");
    // Like a login shell, this passes the hang-up on to its job.
    write(
      "job.sh",
      `"${process.execPath}" "${cli}" ${ENDLESS.join(" ")} ${redirection} &
      trap 'kill -HUP $!' HUP; wait; wait $!; echo $? >> saved.txt`,
    );
    const env = { ...process.env, TERM: "xterm" };
    const terminal = spawn("script", ["-qc", "exec sh job.sh", "/dev/null"], { cwd: folder, env });
    await once(terminal.stdout, "data");
    terminal.kill("SIGKILL");
    await eventually(() => expect(readFileSync(join(folder, "saved.txt"), "utf8")).toMatch(saved));
  });

  test.runIf(script)(
    "ends a worker that is just starting before it lets go of a terminal that hung up",
    () => {
      write(
        "hang-up.cjs",
        `const workers = [];
      process.on("worker", (worker) => workers.push(worker) === 1 && process.kill(process.pid, "SIGHUP"));
      process.on("exit", () => console.log(workers.map(({ threadId }) => (threadId < 0 ? "ended" : "running")).join()));`,
      );
      const line = `exec "${process.execPath}" --require ./hang-up.cjs "${cli}" ${ENDLESS.join(" ")} --workers 1 > ended.txt`;
      expect(spawnSync(script, ["-qec", line, "/dev/null"], { cwd: folder }).status).toBe(129);
      expect(readFileSync(join(folder, "ended.txt"), "utf8")).toMatch(/^<=\d+\nended\n$/);
    },
  );

  test("with no terminal also outlives a SIGHUP that comes before the search", async () => {
    const command = start("--count");
    onTestFinished(() => void command.kill("SIGKILL"));
    await eventually(() => expect(proc(command.pid, "status")).toMatch(/^SigCgt:.*[13579bdf]$/m));
    command.kill("SIGHUP");
    command.stdin.end("110/100/000");
    expect(await Promise.all([text(command.stdout), once(command, "close")])).toEqual(["1\n", [0, null]]);
  });

  test("leaves no orphan when it is killed", async () => {
    const { pid, outcome } = await searching(4_000_000);
    process.kill(pid, "SIGKILL");
    expect(await outcome).toEqual({ status: "SIGKILL", stdout: "", stderr: "" });
  });

  test("tells how its child died", async () => {
    const { solver, outcome } = await searching(4_000_000);
    process.kill(solver, "SIGKILL");
    expect((await outcome).status).toBe(137);
  });
});
