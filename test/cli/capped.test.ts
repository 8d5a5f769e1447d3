import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { root } from "../support/project.ts";

/** Runs Node with 2 GB of address space. */
function capped(words, input = "") {
  return spawnSync("sh", ["-c", 'ulimit -v 2000000; exec "$@"', "sh", process.execPath, ...words], {
    cwd: root,
    input,
    encoding: "utf8",
  });
}

describe.skipIf(process.platform !== "linux")("under a cap on memory", () => {
  test("the command still solves, and names a limit that is passed", () => {
    expect(capped(["dist/cli.js", "judge", "poj1753"], "bwwb\nbbwb\nbwwb\nbwww\n")).toMatchObject({
      status: 0,
      stdout: "4\n",
    });
    expect(capped(["dist/cli.js", "info", "--size", "182x182x182"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("32,768"),
    });
  });

  test("the library says which flag it needs", () => {
    const program =
      'import { solve } from "flipsolve"; try { solve([1, 1]) } catch (error) { console.log(error.code, error.message) }';
    expect(capped(["--input-type=module", "-e", program]).stdout).toMatch(
      /^UNSUPPORTED .*--disable-wasm-trap-handler/,
    );
  });
});
