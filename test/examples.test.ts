import { spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { root } from "./support/project.ts";

test.each([
  ["easy", 4],
  ["hard", 15],
])("taking every hint wins the %s game at par, after a slip", async (difficulty, par) => {
  const game = spawn(process.execPath, ["examples/game.js", difficulty, "7"], { cwd: root });
  const lines = [];
  game.stdin.write("9 9\n");
  for await (const line of createInterface({ input: game.stdout })) {
    lines.push(line);
    if (line.startsWith("Try ")) game.stdin.write(`${line.slice(4)}\n`);
    if (line.includes('"hint"')) game.stdin.write("hint\n");
  }
  expect(lines).toContain("Rows and columns run from 1 to 5, as in: 2 3");
  expect(lines.at(-1)).toBe(`All off in ${par} presses: par!`);
});

test("the game is under 60 lines", () => {
  expect(readFileSync(`${root}/examples/game.js`, "utf8").trimEnd().split("\n").length).toBeLessThan(60);
});

test("the checker names the unsolvable and the mislabelled level of a pack", () => {
  const { status, stdout } = spawnSync(process.execPath, ["examples/check-pack.js", "examples/pack.txt"], {
    cwd: root,
    encoding: "utf8",
  });
  expect(stdout).toBe(
    '"Corner, par 3" has no solution\n"Full house, par 12" needs 15 presses\n2 of 4 levels are faulty\n',
  );
  expect(status).toBe(1);
});
