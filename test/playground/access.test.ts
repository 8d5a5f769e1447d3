import { describe, expect, test } from "vitest";
import { findProgram } from "../support/outside.ts";
import { click, says, usePlayground, violations } from "./page.ts";

const program = findProgram("chromium");

describe.runIf(program)("axe-core", () => {
  const open = usePlayground(program);

  test.each([
    ["light", 1280],
    ["dark", 390],
  ])("finds nothing in any view, %s and %i pixels wide", async (colorScheme, width) => {
    const page = await open("#broken", { colorScheme, viewport: { width, height: 900 } });
    async function audit(view, ...buttons) {
      for (const button of buttons) await click(page, button);
      if (buttons.includes("Solve")) await says(page, /to go|cannot/);
      expect(await violations(page), view).toEqual([]);
    }
    await audit("a broken link");
    await audit("colours and marks", "Three colours", "Solve");
    await audit("a drawn goal and the hand method", "Reach a pattern", "Guide me");
    await page.evaluate("location.hash = 'v=1&size=2x1x1&rule=cross&goal=uniform&board=10'");
    await audit("layers and witnesses", "Solve");
    await audit("dials", "Switches and dials", "Solve");
    await audit("the canvas", "Hard to prove");
    await audit("the list of puzzles", "More puzzles…");
    await page.keyboard.press("Escape");
    await audit("the dialog", "Paste a board…", "Use as board");
    await audit("the benchmark", "Cancel", "Benchmark");
  });
});
