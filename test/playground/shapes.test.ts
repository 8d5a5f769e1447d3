// Each way in besides the square grid, played to a win in Chromium on a phone's screen.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Puzzle } from "../../src/index.ts";
import { PATIENCE } from "../support/browsers.ts";
import { findProgram } from "../support/outside.ts";
import {
  CLIPBOARD,
  click,
  clickMarks,
  isSeen,
  lights,
  link,
  says,
  usePlayground,
  violations,
  win,
} from "./page.ts";

const program = findProgram("chromium");
const PHONES = [
  { width: 390, height: 720 },
  { width: 375, height: 553 },
];

/** Checks that the status and `more` are in view on each phone, and that axe-core finds nothing. */
async function audit(page, ...more) {
  for (const phone of PHONES) {
    await page.setViewportSize(phone);
    await page.evaluate("scrollTo(0, 0)");
    for (const selector of ["[role=status]", ...more])
      expect(await isSeen(page, selector), selector).toBe(true);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(phone.width);
  }
  expect(await violations(page)).toEqual([]);
}

const field = (page, label) => page.getByLabel(label, { exact: true });

async function enter(page, label, text) {
  await field(page, label).fill(text);
  await field(page, label).press("Enter");
}

async function paste(page, text) {
  await click(page, "Paste a board…");
  await page.locator("dialog textarea").fill(text);
  await click(page, "Use as board");
}

describe.runIf(program)("on a phone", () => {
  const openPage = usePlayground(program);
  const open = (fragment = "", options = {}) => openPage(fragment, { viewport: PHONES[0], ...options });

  test("dials are entered by ticks and by trial, and the list wins", async () => {
    const page = await open();
    const listed = (...lines) =>
      expect
        .poll(() => page.locator(".press-list li").allTextContents(), { timeout: PATIENCE })
        .toEqual(lines);
    await click(page, "Switches and dials");
    await click(page, "Solve");
    await says(page, "6 presses to go");
    await enter(page, "Dials", "2");
    await enter(page, "Switches", "3");
    await field(page, "Goal").selectOption("All at N");
    // Switch 1 turns both dials. Switch 3 is to turn the second, and switch 2 takes S, E to E, E.
    await field(page, "Switch 3 turns dial 2").check();
    await page.locator(".trial summary").click();
    await field(page, "Switch pressed").selectOption("Switch 2");
    for (const [label, state] of [
      ["Before, dial 1", "S"],
      ["Before, dial 2", "E"],
      ["After, dial 1", "E"],
    ])
      await field(page, label).selectOption({ label: state });
    await click(page, "Set switch 2");
    await listed("Switch 1: 3 times");
    await enter(page, "Cost of switch 1", "9");
    await listed("Switch 2: once", "Switch 3: 3 times");
    await field(page, "Switches turn both ways").check();
    await listed("Switch 2: once", "Switch 3: once, backwards");
    await field(page, "Switch 2 is locked").check();
    await listed("Switch 1: once, backwards");
    await says(page, "1 press to go, costing 9");
    await audit(page, ".press-list");
    await page.getByRole("button", { name: "Switch 1 backwards" }).click();
    await says(page, "Solved in 1 move");
  });

  test("dials are copied and pasted by their names, and won by keys", async () => {
    const page = await open(
      "#v=2&size=1x2&colors=4&rule=switches&turns=1.0_0.1&twoway=1&names=1+2+3+4&goal=off&board=01",
      CLIPBOARD,
    );
    await click(page, "Copy as text");
    await page.getByText("Board copied").waitFor();
    expect(await page.evaluate("navigator.clipboard.readText()")).toBe("1 2");
    await paste(page, "2 2");
    await page.keyboard.press("n");
    await says(page, "Pressed switch 1 backwards");
    await page.keyboard.press("h");
    await says(page, "Switch 2: once, backwards");
    await page.keyboard.press("Enter");
    await says(page, "Solved in 2 moves");
    await click(page, "Clear ticks");
    expect(await page.locator(".dial-table :checked:not(option)").count()).toBe(0);
    await paste(page, "110\n100\n000");
    await win(page);
    await says(page, "Solved in 1 move");
  });

  test("a paste, its answer and a cell to check come into view from the foot of the page", async () => {
    const page = await open("", { viewport: PHONES[1] });
    expect(await isSeen(page, ".from-outside")).toBe(true);
    await click(page, "Paste a board…");
    expect(await isSeen(page, "dialog .primary")).toBe(true);
    await page.locator("dialog textarea").fill("1100\n1000\n0000\n0010");
    await click(page, "Use as board");
    expect(await isSeen(page, '[data-cell="0,0"]')).toBe(true);
    await click(page, "Solve");
    await page.locator(".nearest").waitFor();
    await expect.poll(() => isSeen(page, ".cell:has(.suspect)"), { timeout: PATIENCE }).toBe(true);
  });

  test("a paste with two readings gets the field that settles it", async () => {
    const page = await open("");
    await paste(page, '[{"size": 2, "start": [1, 2]}]');
    await page.getByLabel("Keys", { exact: true }).fill("lit=start");
    await click(page, "Use as board");
    await page.getByLabel("Cells count from").selectOption("1");
    await click(page, "Use as board");
    await expect.poll(() => page.locator("[data-cell]").count(), { timeout: PATIENCE }).toBe(4);
  });

  test("pasted hexagons lie staggered, and are won", async () => {
    const page = await open("", { colorScheme: "dark" });
    await paste(page, " 1 0\n1 0 1\n 0 1");
    await click(page, "Solve");
    await says(page, "2 presses to go");
    await audit(page);
    const [above, below] = await Promise.all(
      ["0,1", "1,1"].map((at) => page.locator(`[data-cell="${at}"]`).boundingBox()),
    );
    expect((below.x - above.x) / above.width).toBeCloseTo(0.5, 1);
    expect(await clickMarks(page)).toBe(2);
    await says(page, "Solved in 2 moves");
  });

  test("the cube is pressed over its edges, and won", async () => {
    const page = await open();
    await click(page, "Cube");
    await enter(page, "Side", "1");
    await page.getByRole("button", { name: "up face" }).click();
    expect(await lights(page)).toBe("000001");
    await click(page, "Solve");
    await says(page, "5 presses to go");
    await audit(page, '[data-cell="0,0,0"]', '[data-cell="5,0,0"]');
    await clickMarks(page);
    await says(page, "Solved in 6 moves");
  });

  test("a board with no solution names a cell to check, and is won once that is changed", async () => {
    // Of the 4×4 boards that differ from this in one cell, only the plus in its corner can be solved.
    const page = await open(`${link("4x4", "1100100000000010")}).`);
    await click(page, "Solve");
    await page.getByText("Check this cell: row 4, column 3. Making it off").waitFor();
    await audit(page, ".nearest");
    expect(await page.locator(".cell:has(.suspect)").getAttribute("data-cell")).toBe("3,2");
    await click(page, "Change it");
    await clickMarks(page);
    await says(page, "Solved in 1 move");
  });

  test("where several cells could be the slip, all are marked, and the player picks", async () => {
    // A plus in the corner, and a slip in the far one. On 5×5 no witness tells the four corners apart.
    const page = await open(`${link("5x5", "1100010000000000000000001")}.`);
    await click(page, "Solve");
    await page.getByText("One of these 4 cells").waitFor();
    await audit(page, ".nearest");
    expect(await page.locator(".cell:has(.suspect)").count()).toBe(4);
    await click(page, "Make row 5, column 5 off");
    await clickMarks(page);
    await says(page, "Solved in 1 move");
  });

  test("on hard levels the mistyped cell is always among those marked", async () => {
    const page = await open();
    const puzzle = new Puzzle([5, 5]);
    // A slip in the middle, or on a diagonal next to it, leaves the board solvable.
    for (const slip of [0, 1, 2, 5, 7, 10, 13, 19, 23, 24]) {
      const typed = puzzle.generate({ seed: slip, presses: 13 }).values();
      typed[slip] ^= 1;
      await page.evaluate((hash) => location.assign(hash), link("5x5", typed.join("")));
      await says(page, "Switch every light off");
      await click(page, "Solve");
      await page.locator(`[data-cell="${Math.floor(slip / 5)},${slip % 5}"] .suspect`).waitFor();
      expect(await page.locator(".suspect").count()).toBeLessThanOrEqual(8);
    }
  });

  test("Flip's random shapes, a machine and a graph are pasted and won", async () => {
    const page = await open();
    await paste(page, "3x2:811204081,44");
    await click(page, "Solve");
    await says(page, "1 press to go");
    await audit(page);
    await clickMarks(page);
    await says(page, "Solved in 1 move");
    await paste(page, "[#.#] (0,1) (1,2) (2)");
    for (const name of ["Switch 1 turns", "Switch 2 turns"]) await page.getByRole("button", { name }).click();
    await says(page, "Solved in 2 moves");
    await click(page, "Paste a board…");
    await page.getByLabel("A graph").check();
    await page.locator("dialog textarea").fill("1 2\n2 3");
    await click(page, "Use as board");
    await page.getByRole("button", { name: "Switch 2 turns 1, 2, 3" }).click();
    await says(page, "Solved in 1 move");
  });

  test("sliders, dials of two sizes and lit cells alone are won in order", async () => {
    const page = await open();
    await click(page, "Sliders");
    // A slip in the names leaves two states for a moment, which must not cut the dials or their goal.
    for (const names of ["1, 2 3 4 5", "1 2 3 4 5"]) {
      await page.getByLabel("State names").fill(names);
      await page.keyboard.press("Enter");
    }
    expect(await field(page, "Goal, dial 1").locator("option:checked").innerText()).toBe("3");
    await page.getByRole("button", { name: "Switch 2 turns" }).click();
    await says(page, "Switch 2 would take dial 2 past its stop at 5.");
    await page.keyboard.press("s");
    await says(page, "Proven shortest. Press in this order");
    await audit(page, ".press-list li");
    while ((await page.locator(".owed").count()) > 0) await page.keyboard.press("Enter");
    await says(page, "It cannot be done in fewer");

    await page.evaluate("location.hash = 'v=2&size=1x2&colors=3&rule=switches&turns=1.1&goal=off&board=12'");
    await field(page, "States, dial 1").selectOption("4");
    await click(page, "Solve");
    await page.getByText("1. Switch 1: 7 times").waitFor();
    expect(await page.locator(".owed .count").textContent()).toBe(" ×7");
    await field(page, "Stops at the ends").check();
    await says(page, "cannot be solved");

    await paste(page, "010\n101\n011");
    await field(page, "Only lit cells can be pressed").check();
    await page.locator('[data-cell="0,0"]').click();
    await says(page, "Row 1, column 1 is not lit");
    await click(page, "Solve");
    await says(page, "Press in this order");
    await audit(page, ".press-list li");
    await clickMarks(page);
    await says(page, "It cannot be done in fewer");
  });

  test("pasted tiles, and whole rows and columns, are won", async () => {
    const page = await open();
    await paste(
      page,
      '{"board": "111/010", "rule": {"tiles": ["-++", "+++"], "legend": {"-": "row", "+": {"offsets": [[0, 0]]}}}}',
    );
    await win(page);
    await says(page, "Solved in 2 moves");
    await paste(page, '{"board": "101/010/010", "rule": "rows-and-columns"}');
    await page.locator('[data-cell="0,0"]').click();
    await says(page, "Press an arrow");
    await click(page, "Hint");
    await says(page, "Press row 1");
    await audit(page);
    await click(page, "all of row 1, press");
    await click(page, "all of column 2");
    await says(page, "Solved in 2 moves");
  });

  test("a saved picture of small cells tells one press from two, and shows the goal", async () => {
    const page = await open(link("1x400", "21r398x0", "colors=3&rule=at0.0&goal=r399x0h"));
    await click(page, "Solve");
    await says(page, "3 presses to go");
    const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Save PNG")]);
    const { height, colors } = await page.evaluate(`(async () => {
      const image = await createImageBitmap(new Blob([new Uint8Array([${[...readFileSync(await download.path())]}])]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen.drawImage(image, 0, 0);
      const points = [[2, 2], [7, 2], [12, 2], [20, 25], [170, 25], [12, image.height - 2], [1997, image.height - 2]];
      return { height: image.height, colors: points.map((at) => String(pen.getImageData(...at, 1, 1).data)) };
    })()`);
    const [once, twice, unmarked, ...key] = colors;
    const [wanted, free] = key.splice(2);
    expect([wanted, wanted === free]).toEqual([unmarked, false]);
    expect(new Set([once, twice, unmarked]).size).toBe(3);
    expect([height > 5, key]).toEqual([true, [once, twice]]);
  });
});
